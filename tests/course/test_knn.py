"""The `knn` references agree with scikit-learn, and its data shows what the text says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors

from support.unit import solved


@st.composite
def problems(draw):
    """Continuous features, so no two distances tie. The last query is a training row."""
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    rows, width = draw(st.integers(1, 30)), draw(st.integers(1, 6))
    X = rng.normal(size=(rows, width)) * draw(st.sampled_from([0.01, 1, 1000]))
    queries = np.vstack([rng.normal(size=(draw(st.integers(0, 4)), width)) * X.std(), X[-1:]])
    return rng, X, queries, draw(st.integers(1, rows))


@given(problems())
def test_nearest_neighbours_agrees(problem):
    _, X, queries, k = problem
    theirs = NearestNeighbors(n_neighbors=k, algorithm="kd_tree").fit(X).kneighbors(queries)[1]
    ours = [solved("knn")["nearest_neighbours"](X, query, k) for query in queries]
    np.testing.assert_array_equal(ours, theirs)


@pytest.mark.parametrize(("suffix", "weights"), [("", "uniform"), ("_weighted", "distance")])
@given(problem=problems(), labels=st.sampled_from([[0, 1], [-5, 7, 300], ["a", "bb", "c", "d"]]))
@pytest.mark.filterwarnings("ignore:The number of unique classes")
def test_classifier_picks_a_class_that_scikit_learn_ranks_first(suffix, weights, problem, labels):
    rng, X, queries, k = problem
    y = rng.choice(labels, len(X))
    model = KNeighborsClassifier(k, weights=weights, algorithm="kd_tree").fit(X, y)
    shares = model.predict_proba(queries)
    ours = solved("knn")[f"knn_classify{suffix}"](X, y, queries, k)
    np.testing.assert_allclose(shares[model.classes_ == ours[:, None]], shares.max(axis=1))


@pytest.mark.parametrize(("suffix", "weights"), [("", "uniform"), ("_weighted", "distance")])
@given(problem=problems())
def test_regressor_agrees(suffix, weights, problem):
    rng, X, queries, k = problem
    y = rng.normal(size=len(X))
    model = KNeighborsRegressor(k, weights=weights, algorithm="kd_tree").fit(X, y)
    ours = solved("knn")[f"knn_regress{suffix}"](X, y, queries, k)
    np.testing.assert_allclose(ours, model.predict(queries), atol=1e-9)


def scores(k, nudge=0):
    notebook = solved("knn")
    X, y = notebook["X_train"], notebook["y_train"]
    model = KNeighborsClassifier(k).fit(X + nudge, y)
    return model.score(X, y), model.score(notebook["X_test"], notebook["y_test"])


def test_the_penguins_show_overfitting_and_underfitting():
    (train_1, test_1), (train_9, test_9), (_, test_170) = scores(1), scores(9), scores(170)
    assert train_1 == 1 > train_9
    assert test_9 > test_1 + 0.015
    assert test_9 > test_170 + 0.1


def test_k_equal_to_n_is_the_dummy():
    knn, dummy = solved("knn")["all_neighbours"]
    assert knn == dummy < 0.5


def test_the_graded_keys_do_not_depend_on_how_a_platform_breaks_ties():
    notebook = solved("knn")
    nudges = np.random.default_rng(0).normal(0, 1e-7, (30, *notebook["X_train"].shape))
    assert {scores(15, nudge)[1] for nudge in nudges} == {notebook["test_accuracy"]}
    distances = np.sort(np.linalg.norm(notebook["X_train"] - [47.3, 15.5], axis=1))
    assert distances[7] > distances[6] + 0.05
