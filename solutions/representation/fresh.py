"""New by-hand numbers for each seed."""

import numpy as np

from nearmark import fresh

from .by_hand import CUSTOMERS


@fresh
def three_customers(rng):
    means = np.array([rng.integers(40, 47), 1000 * rng.integers(60, 71)])
    deviations = np.array([10, rng.choice([20000, 25000])])
    # One score is negative and one positive, so that a slip in the signs shows.
    sign = rng.choice([1, -1])
    newcomer = means + sign * np.array([rng.integers(6, 15), -1000 * rng.integers(8, 21)])
    # One customer is nearest in income, one in age, and one is fairly near in both.
    gaps = [
        (-sign * rng.integers(20, 27), rng.choice([1000, -1000])),
        (rng.choice([1, -1]), sign * 1000 * rng.integers(34, 41)),
        (rng.choice([3, 4, 5, -3, -4, -5]), rng.choice([1000, -1000]) * rng.integers(6, 11)),
    ]
    rows = [tuple(row) for row in newcomer + rng.permutation(gaps)]
    return {
        "customers": dict(zip(CUSTOMERS, rows, strict=True)),
        "newcomer": tuple(newcomer),
        "means": tuple(means),
        "deviations": tuple(deviations),
    }


@fresh
def two_cars(rng):
    first, second = rng.integers(-15, 16, (2, 2)) / 10
    fuels = rng.permutation([1, 2, 3, 4])[:2].tolist()
    if abs(fuels[0] - fuels[1]) < 2 or np.any(first == second):
        return None
    return {"first_car": (*first, fuels[0]), "second_car": (*second, fuels[1])}


@fresh
def box(rng):
    rows, k = rng.choice([200, 250, 400, 500]), rng.choice([10, 15, 20, 25])
    return {"search": {"rows": rows, "features": rng.integers(8, 21), "k": k}}
