"""Hidden inputs for the two functions."""

# Rows in the first matrix, rows in the second, and features.
SHAPES = ((4, 7, 3), (6, 2, 9), (5, 5, 5), (3, 3, 2), (1, 4, 2), (3, 1, 1), (1, 1, 4))


def two_matrices(rng, shape, scale=1):
    """With a gamma to suit their scale, so that the kernel values are neither all 0 nor all 1."""
    n, m, width = shape
    A, B = (scale * rng.normal(size=(rows, width)).round(2) for rows in (n, m))
    return A, B, round(rng.uniform(0.2, 0.8), 2) / width / scale**2


def whole_numbers(rng):
    return rng.integers(-3, 4, (5, 3)), rng.integers(-3, 4, (4, 3)), 0.07
