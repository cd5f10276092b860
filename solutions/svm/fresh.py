"""New by-hand numbers, and a new order of pictures, for each seed."""

import numpy as np

from nearmark import fresh


@fresh
def two_examples(rng):
    u, v = rng.integers(0, 7, (2, 3))
    gamma = rng.choice([0.02, 0.05, 0.1, 0.2, 0.25])
    if (u == v).any() or not 0.3 < gamma * np.sum((u - v) ** 2) < 2.5:
        return None
    return {"example_u": tuple(u), "example_v": tuple(v), "example_gamma": gamma}


@fresh
def four_support_vectors(rng):
    """As in a real SVM, the coefficients sum to 0. One large one overturns the plain vote."""
    values = np.sort(rng.choice(np.arange(1, 10), 4, replace=False))[::-1] / 10
    small, side = rng.integers(3, 16, 3), rng.choice([-1, 1])
    coefficients = side * np.insert(small, rng.integers(0, 3), -small.sum()) / 10
    offset = rng.choice([-4, -3, -2, 2, 3, 4]) / 10
    if side * (values @ coefficients + offset) > -0.1:
        return None
    return {"kernel_values": values, "coefficients": coefficients, "offset": offset}


@fresh
def picture_orders(rng):
    return {"gamma_shuffle": rng.integers(1, 1000), "c_shuffle": rng.integers(1, 1000)}


@fresh
def five_models(rng):
    overfit = [(rng.integers(98, 101), cv) for cv in rng.choice(np.arange(56, 76), 2, False)]
    underfit = [(cv + rng.integers(1, 4), cv) for cv in rng.choice(np.arange(56, 71), 2, False)]
    good = [(cv + rng.integers(1, 4), cv) for cv in rng.choice([88, 89, 90], 2, False)]
    pairs = rng.permutation([*overfit, *underfit, *good])[:5] / 100
    return {"score_pairs": dict(enumerate(map(tuple, pairs), start=1))}


@fresh
def prediction_job(rng):
    return {
        "job": {
            "training rows": 1000 * rng.integers(8, 40),
            "support vectors": 100 * rng.integers(6, 30),
            "queries": 100 * rng.integers(2, 7),
            "k": rng.choice([3, 5, 7, 9]),
        }
    }
