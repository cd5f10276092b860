"""`standardize` is judged by rules, so that either `ddof` is right, in the examples too."""

import numpy as np
import pandas as pd
from scipy import stats

from nearmark import Property

standardize = Property(
    "standardize",
    points=5,
    objectives=["O6"],
    public=[
        ([[20.0, 100.0], [30.0, 700.0], [70.0, 400.0]], [[40.0, 1000.0], [10.0, 250.0]]),
        ([[1, -8, 30], [2, 0, 10], [4, 3, 90], [9, 1, 20]], [[5, 2, 0]]),
    ],
    forbid=["sklearn.preprocessing"],
)


def two_tables(rng, rows, other_rows, width, powers=(0, 2)):
    """Skewed columns, each with its own centre and scale. The other rows lie elsewhere."""
    scales = 10 ** rng.uniform(*powers, width)
    centres = scales * rng.uniform(2, 9, width) * rng.choice([1, -1], width)
    train = centres + scales * rng.gamma(2, size=(rows, width))
    return train, centres + scales * rng.normal(4, 3, (other_rows, width))


@standardize.hidden("tables of other shapes")
def shapes(rng):
    for shape in ((12, 5, 4), (6, 1, 2), (5, 9, 1), (4, 4, 4), (3, 2, 7)):
        yield two_tables(rng, *shape)


@standardize.hidden("very large and very small features")
def scales(rng):
    for powers in ((-1.5, -1), (4, 6), (-1, 5)):
        yield two_tables(rng, 15, 4, 3, powers)


@standardize.hidden("whole numbers")
def whole_numbers(rng):
    for shape in ((8, 3, 2), (20, 6, 5)):
        yield tuple(table.astype(int) for table in two_tables(rng, *shape, (1, 3)))


@standardize.rule("it must return two tables, shaped like X_train and then X_other", public=True)
def has_both_shapes(result, X_train, X_other):
    widths = [[len(row) for row in table] for table in result]
    return widths == [[len(row) for row in table] for table in (X_train, X_other)]


@standardize.rule("each column of the scaled X_train must have mean 0", public=True)
def is_centred(result, X_train, X_other):
    columns = np.transpose(result[0])
    return all(np.isfinite(column).all() and abs(column.mean()) < 1e-3 for column in columns)


@standardize.rule("each column of the scaled X_train must have standard deviation 1", public=True)
def has_unit_spread(result, X_train, X_other):
    columns = np.transpose(result[0])
    return any(all(abs(column.std(ddof=ddof) - 1) < 2e-3 for column in columns) for ddof in (0, 1))


def follows_the_line(scaled, values, scaled_train, train):
    """Whether each column lies on the rising line through its lowest and highest training value."""
    slope = np.ptp(scaled_train, axis=0) / np.ptp(train, axis=0)
    line = np.min(scaled_train, axis=0) + slope * (values - train.min(axis=0))
    return np.allclose(scaled, line, rtol=2e-3, atol=2e-3)


@standardize.rule(
    "each column of X_train may only be shifted and stretched, never flipped or reordered",
    public=True,
)
def keeps_the_pattern(result, X_train, X_other):
    return follows_the_line(result[0], X_train, result[0], X_train)


@standardize.rule("X_other must be shifted and stretched exactly as X_train is", public=True)
def treats_both_alike(result, X_train, X_other):
    return follows_the_line(result[1], X_other, result[0], X_train)


@standardize.reference
def by_training_statistics(X_train, X_other):
    centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
    return (X_train - centre) / spread, (X_other - centre) / spread


@standardize.also_right
def with_pandas_and_its_ddof(X_train, X_other):
    train, other = pd.DataFrame(X_train), pd.DataFrame(X_other)
    return [(table - train.mean()) / train.std() for table in (train, other)]


@standardize.also_right
def column_by_column(X_train, X_other):
    train, other = X_train.astype(float), X_other.astype(float)
    for j, column in enumerate(X_train.T):
        for table in (train, other):
            table[:, j] = (table[:, j] - np.mean(column)) / np.std(column, ddof=1)
    return train.tolist(), other.tolist()


@standardize.also_right
def guarded_by_an_epsilon(X_train, X_other):
    spread = X_train.std(axis=0, keepdims=True) + 1e-5
    both = (np.vstack([X_train, X_other]) - X_train.mean(axis=0)) / spread
    return np.split(both, [len(X_train)])


@standardize.also_right
def with_scipy(X_train, X_other):
    return stats.zscore(X_train), stats.zmap(X_other, X_train)


def scaled(X, by, ddof=0, axis=0):
    return (X - by.mean(axis=axis)) / by.std(axis=axis, ddof=ddof)


ALL_ROWS = "Your statistics come from both tables together, so X_other has leaked into them. Which rows may a model learn from?"
REFITTED = "X_other is scaled by its own statistics, so the same age would get different scores in the two tables."
ONE_MEAN = "You use one mean and one deviation for the whole table. Each column needs its own: look up `axis`."
ONE_TABLE = (
    "You return a single table. The caller needs a pair of them, as in `return first, second`."
)
OVERWRITTEN = "You write into the caller's arrays. `-=`, `/=` and `X[:, j] = ...` all do; build new arrays instead."


@standardize.mistake(ALL_ROWS)
def all_rows(X_train, X_other):
    both = np.vstack([X_train, X_other])
    return scaled(X_train, both), scaled(X_other, both)


@standardize.mistake(ALL_ROWS)
def all_rows_other_ddof(X_train, X_other):
    both = np.vstack([X_train, X_other])
    return scaled(X_train, both, 1), scaled(X_other, both, 1)


@standardize.mistake(REFITTED)
def refitted(X_train, X_other):
    return scaled(X_train, X_train), scaled(X_other, X_other)


@standardize.mistake(REFITTED)
def refitted_other_ddof(X_train, X_other):
    return scaled(X_train, X_train, 1), scaled(X_other, X_other, 1)


@standardize.mistake(ONE_MEAN)
def one_mean(X_train, X_other):
    return scaled(X_train, X_train, axis=None), scaled(X_other, X_train, axis=None)


@standardize.mistake(ONE_MEAN)
def one_mean_other_ddof(X_train, X_other):
    return scaled(X_train, X_train, 1, None), scaled(X_other, X_train, 1, None)


@standardize.mistake(OVERWRITTEN)
def in_place(X_train, X_other):
    centre, spread = X_train.mean(axis=0), X_train.std(axis=0)
    for table in (X_train, X_other):
        table -= centre
        table /= spread
    return X_train, X_other


@standardize.mistake(OVERWRITTEN)
def assigned_into(X_train, X_other):
    X_train[:], X_other[:] = scaled(X_train, X_train), scaled(X_other, X_train)
    return X_train, X_other


@standardize.mistake(OVERWRITTEN)
def asarray_is_no_copy(X_train, X_other):
    train, other = np.asarray(X_train, float), np.asarray(X_other, float)
    train[:], other[:] = scaled(train, train), scaled(other, train)
    return train, other


@standardize.mistake(
    "Your scores lose their decimals when the input holds whole numbers. A copy of an integer "
    "array can hold only integers."
)
def integer_copies(X_train, X_other):
    train, other = X_train.copy(), X_other.copy()
    train[:], other[:] = scaled(X_train, X_train), scaled(X_other, X_train)
    return train, other


@standardize.mistake("You use one `ddof` for X_train and another for X_other. Keep to one.")
def two_ddofs(X_train, X_other):
    return scaled(X_train, X_train), scaled(X_other, X_train, 1)


@standardize.mistake(
    "X_other comes back as it went in. You may be taking its statistics from an X_train that is "
    "already scaled, or not scaling it at all."
)
def statistics_taken_too_late(X_train, X_other):
    X_train = scaled(X_train, X_train)
    return X_train, scaled(X_other, X_train)


@standardize.mistake("You divide by the variance. How is the standard deviation related to it?")
def by_the_variance(X_train, X_other):
    return [(X - X_train.mean(axis=0)) / X_train.var(axis=0) for X in (X_train, X_other)]


@standardize.mistake("The columns are centred, but each still has its old spread.")
def only_centred(X_train, X_other):
    return [X - X_train.mean(axis=0) for X in (X_train, X_other)]


@standardize.mistake("The columns have the right spread, but nothing was subtracted from them.")
def only_divided(X_train, X_other):
    return [X / X_train.std(axis=0) for X in (X_train, X_other)]


@standardize.mistake("Division binds more tightly than subtraction. Check your brackets.")
def no_brackets(X_train, X_other):
    return [X - X_train.mean(axis=0) / X_train.std(axis=0) for X in (X_train, X_other)]


@standardize.mistake("Every score has the wrong sign. Which is subtracted from which?")
def flipped(X_train, X_other):
    return -scaled(X_train, X_train), -scaled(X_other, X_train)


@standardize.mistake("This is min-max scaling. Standardizing uses two other statistics.")
def min_max(X_train, X_other):
    return [(X - X_train.min(axis=0)) / np.ptp(X_train, axis=0) for X in (X_train, X_other)]


@standardize.mistake("You standardize each row, which mixes its features. A feature is a column.")
def by_rows(X_train, X_other):
    return scaled(X_train.T, X_train.T).T, scaled(X_other.T, X_other.T).T


@standardize.mistake("Each result should have the shape of its own input. Did you swap the two?")
def other_first(X_train, X_other):
    return scaled(X_other, X_train), scaled(X_train, X_train)


@standardize.mistake(ONE_TABLE)
def train_only(X_train, X_other):
    return scaled(X_train, X_train)


@standardize.mistake(ONE_TABLE)
def stacked(X_train, X_other):
    return scaled(np.vstack([X_train, X_other]), X_train)


@standardize.mistake(ONE_TABLE)
def other_only(X_train, X_other):
    return scaled(X_other, X_train)
