"""New by-hand numbers for each seed."""

import numpy as np

from nearmark import fresh


@fresh
def another_hospital(rng):
    # Multiples of 20, so that every share below is a whole number of tumours.
    benign, malignant = 20 * rng.integers([15, 3], [40, 10])
    share = rng.choice([0.1, 0.2, 0.25, 0.3])
    return {"hospital": {"benign": benign, "malignant": malignant, "test share": share}}


@fresh
def four_folds(rng):
    small, larger = rng.integers(4, 8), rng.integers(1, 4)
    sizes = small + (np.arange(4) < larger)
    return {"fold_sizes": sizes, "fold_correct": sizes - rng.integers(0, 4, 4)}


@fresh
def a_study(rng):
    rows, share = 100 * rng.integers(6, 60), rng.choice([0.2, 0.25, 0.3])
    if not 0.2 < np.sqrt(rows * (1 - share)) % 2 < 1.8:
        return None  # Two odd numbers would be almost equally near.
    return {"study": {"rows": rows, "test share": share, "features": rng.choice([9, 25, 49])}}


@fresh
def an_error_curve(rng):
    """Large gains, a small one, then a large and a small one that the rule never reaches."""
    large = np.sort(rng.choice(np.arange(14, 60), rng.integers(2, 5), replace=False))[::-1]
    gains = [*large, *rng.integers([2, 13, 2, -15], [8, 20, 8, -4])]
    thousandths = rng.integers(320, 420) - np.cumsum([0, *gains])
    ks = 1 + 2 * np.cumsum([0, *np.sort(rng.integers(1, 9, len(gains)))])
    return {"elbow_ks": ks, "elbow_errors": thousandths / 1000}
