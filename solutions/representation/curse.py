import math

import numpy as np
from scipy.spatial.distance import cdist
from sklearn.dummy import DummyClassifier
from sklearn.neighbors import KNeighborsClassifier

from nearmark import Function, Value

noisy = Value("noisy_scores", points=2, objectives=["O7"], decimals=3, within=(0, 1))


def both_scores(X, y, scored=slice(500, None)):
    models = [KNeighborsClassifier(n_neighbors=5), DummyClassifier(strategy="most_frequent")]
    return [model.fit(X[:500], y[:500]).score(X[scored], y[scored]) for model in models]


@noisy.reference
def thirty_noise_features(signal, noise, inside):
    return both_scores(np.hstack([signal, noise[:, :30]]), inside)


@noisy.mistake("Your table has 30 columns in all. It should have 30 beside the two useful ones.")
def thirty_in_all(signal, noise, inside):
    return both_scores(np.hstack([signal, noise[:, :28]]), inside)


@noisy.mistake("You added every noise feature. How many does the question ask for?")
def all_the_noise(signal, noise, inside):
    return both_scores(np.hstack([signal, noise]), inside)


@noisy.mistake("This is k-NN on the two useful features alone. Did the noise reach it?")
def no_noise(signal, inside):
    return both_scores(signal, inside)


@noisy.mistake("This is k-NN on the noise alone. The two useful features stay in the table.")
def no_signal(noise, inside):
    return both_scores(noise[:, :30], inside)


@noisy.mistake("These are the scores on the rows that the models were fitted on.")
def on_train(signal, noise, inside):
    return both_scores(np.hstack([signal, noise[:, :30]]), inside, slice(500))


@noisy.mistake("The dummy does not toss a coin. Are the two classes equally common?")
def dummy_assumed(signal, noise, inside):
    return [both_scores(np.hstack([signal, noise[:, :30]]), inside)[0], 0.5]


@noisy.mistake("Your scores are right. Look again at the order in which they are wanted.")
def dummy_first(signal, noise, inside):
    return both_scores(np.hstack([signal, noise[:, :30]]), inside)[::-1]


ratio = Function(
    "distance_ratio",
    points=3,
    objectives=["O7"],
    public=[
        ([[7, 9], [1, 3], [4, 5]], [1, 1]),
        ([[0.0, 2.0, 1.0], [-4.0, 5.0, 9.0], [3.0, 3.0, 3.0], [1.0, 0.0, -1.0]], [1.0, 1.0, -2.0]),
    ],
)


@ratio.hidden("few and many features")
def widths(rng):
    for rows, width in ((9, 1), (6, 6), (30, 3), (8, 120)):
        yield rng.uniform(0, 1, (rows, width)), rng.uniform(0, 1, width)


@ratio.hidden("negative, large and small values")
def scales(rng):
    for scale in (0.5, 40, 1e5):
        yield rng.normal(-scale, scale, (12, 5)), rng.normal(0, scale, 5)


@ratio.hidden("a single row, and a query that equals a row")
def extremes(rng):
    X = rng.normal(0, 5, (7, 4))
    yield X[:1], X[1]
    yield X, X[3]


def distances(X, query):
    return np.linalg.norm(X - query, axis=1)


@ratio.reference
def smallest_over_largest(X, query):
    lengths = np.sqrt(((X - query) ** 2).sum(axis=1))
    return lengths.min() / lengths.max()


@ratio.also_right
def sorted_in_plain_python(X, query):
    ordered = sorted(math.dist(row, query) for row in X)
    return ordered[0] / ordered[-1]


@ratio.also_right
def with_cdist(X, query):
    column = cdist(X, [query])
    return min(column) / max(column)


@ratio.mistake("Your ratio is upside down: it should never be more than 1.")
def inverted(X, query):
    return distances(X, query).max() / distances(X, query).min()


@ratio.mistake("This is the ratio of the squared distances. The square roots do not cancel.")
def squared(X, query):
    return (distances(X, query).min() / distances(X, query).max()) ** 2


@ratio.mistake("These are Manhattan distances. The question asks for Euclidean ones.")
def manhattan(X, query):
    lengths = np.abs(X - query).sum(axis=1)
    return lengths.min() / lengths.max()


@ratio.mistake("You get one number for each column. You need one for each row: check your `axis`.")
def down_the_columns(X, query):
    lengths = np.linalg.norm(X - query, axis=0)
    return lengths.min() / lengths.max()


@ratio.mistake("You always get 1. Without an `axis`, all the rows are summed into one distance.")
def no_axis(X, query):
    lengths = np.linalg.norm(X - query)
    return lengths.min() / lengths.max()


@ratio.mistake("These are distances from the origin. Where does the query come in?")
def from_the_origin(X, query):
    return distances(X, 0).min() / distances(X, 0).max()


@ratio.mistake("You take the first and last rows, which need not be the nearest and farthest.")
def never_sorted(X, query):
    return distances(X, query)[0] / distances(X, query)[-1]


@ratio.mistake("You divide two row numbers. `argmin` says where the smallest is, not what it is.")
def positions(X, query):
    return distances(X, query).argmin() / distances(X, query).argmax()


@ratio.mistake("You skip a row that equals the query. Here it counts, at distance 0.")
def exact_match_skipped(X, query):
    lengths = distances(X, query)
    return lengths[lengths > 0].min() / lengths.max()
