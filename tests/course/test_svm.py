"""The `svm` references agree with scikit-learn, and its data shows what the text says."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import cdist
from sklearn.metrics import pairwise
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR, LinearSVC

from support.unit import assignment, plots, solved

STAR = [[0.75, -0.75]]


@pytest.fixture(scope="module")
def notebook():
    return solved("svm")


@pytest.fixture(scope="module")
def pictures():
    return plots("svm")


@st.composite
def problems(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    width, scale = draw(st.integers(1, 6)), draw(st.sampled_from([0.01, 1, 1000]))
    X = scale * rng.normal(size=(draw(st.integers(2, 25)), width))
    queries = scale * rng.normal(size=(draw(st.integers(1, 5)), width))
    return X, queries, draw(st.floats(0.01, 10)) / scale**2


@given(problems())
def test_rbf_kernel_agrees(problem):
    ours = solved("svm")["rbf_kernel"](*problem)
    np.testing.assert_allclose(ours, pairwise.rbf_kernel(*problem), atol=1e-9)


@given(problems(), st.sampled_from([0.1, 1, 100]))
def test_svm_decision_reproduces_svc(problem, C):
    X, queries, gamma = problem
    model = SVC(gamma=gamma, C=C).fit(X, np.arange(len(X)) % 2)
    parts = model.support_vectors_, model.dual_coef_[0], model.intercept_[0]
    ours = solved("svm")["svm_decision"](queries, *parts, gamma)
    np.testing.assert_allclose(ours, model.decision_function(queries), atol=1e-8)


def other_solvers(rows):
    """Row orders and tolerances, to stand in for other platforms and versions."""
    rng = np.random.default_rng(0)
    return [(rng.permutation(rows), tol) for tol in (1e-7, 1e-3, 1e-3)]


def test_the_support_vectors_do_not_depend_on_the_solver(notebook):
    X, y, model = notebook["X_small"], notebook["y_small"], notebook["small_svm"]
    room = (2 * y - 1) * model.decision_function(X)
    assert np.delete(room, model.support_).min() > 1 + 10 * model.tol
    assert np.abs(model.dual_coef_).min() > 0.5
    for order, tol in other_solvers(len(X)):
        other = SVC(gamma=1, C=3, tol=tol).fit(X[order], y[order])
        assert set(order[other.support_]) == set(model.support_)


def test_only_the_support_vector_matters_to_the_star(notebook):
    X, y, model = notebook["X_small"], notebook["y_small"], notebook["small_svm"]
    assert cdist(STAR, X).argmin() == 22
    assert 22 not in model.support_
    assert 5 in model.support_
    assert y[5] == 0
    assert model.decision_function(X[[5]]) > 1
    whole, without_22, without_5 = notebook["after_removal"]
    assert abs(whole - without_22) < 0.002
    assert abs(whole - without_5) > 0.3
    for order, tol in other_solvers(len(X)):
        for row, key in ((None, whole), (22, without_22), (5, without_5)):
            kept = order[order != row]
            other = SVC(gamma=1, C=3, tol=tol).fit(X[kept], y[kept])
            assert other.decision_function(STAR)[0] == pytest.approx(key, abs=0.005)


def test_the_support_vectors_alone_give_the_same_model(notebook):
    X, y, model = notebook["X_small"], notebook["y_small"], notebook["small_svm"]
    other = SVC(gamma=1, C=3).fit(X[model.support_], y[model.support_])
    np.testing.assert_allclose(other.decision_function(X), model.decision_function(X), atol=0.005)


def plane(model, reach):
    """A grid of points, and the class that the model predicts at each."""
    points = np.stack(np.meshgrid(*[np.linspace(-reach, reach, 90)] * 2), axis=-1)
    return points, model.predict(points.reshape(-1, 2)).reshape(90, 90)


def boundary_length(model):
    _, classes = plane(model, 1.5)
    return sum(np.count_nonzero(np.diff(classes, axis=axis)) for axis in (0, 1))


def test_support_vectors_need_be_neither_few_nor_nearest_the_boundary(pictures):
    X, _ = pictures.MOONS
    for gamma, C in ((300, 1), (1, 0.01)):
        assert len(pictures.explored(gamma, C)[0].support_) > 0.9 * len(X)
    model = pictures.explored(1, 1)[0]
    points, classes = plane(model, 3)
    distances = cdist(X, points[1:][np.diff(classes, axis=0) != 0]).min(axis=1)
    topmost = X[:, 1].argmax()
    assert topmost in model.support_
    assert distances[topmost] > 2 * np.delete(distances, model.support_).min()


def test_the_explorer_shows_both_faults_for_both_dials(pictures):
    _, _, best = pictures.explored(1, 1)
    for blunt in ((0.001, 1), (1, 0.01)):
        assert pictures.explored(*blunt)[1] < best - 0.05
    for twisted in ((300, 1), (1, 100000)):
        _, train, cv = pictures.explored(*twisted)
        assert train > best + 0.04
        assert cv < best - 0.04


@pytest.mark.parametrize("shuffle", range(12))
def test_the_picture_keys_follow_the_pictures(pictures, shuffle):
    keys = {draft.id: draft.solution.function for draft in assignment("svm").drafts}
    assert keys["gammas_pictured"](shuffle) == [m.gamma for m in pictures.gamma_models(shuffle)]
    assert keys["cs_pictured"](shuffle) == [m.C for m in pictures.c_models(shuffle)]


def test_the_pictures_can_be_told_apart(pictures):
    X, y = pictures.RINGS
    small, middle, large = sorted(pictures.gamma_models(0), key=lambda model: model.gamma)
    assert boundary_length(large) > 1.3 * boundary_length(middle)
    assert lumpiness(small) < 0.5 * lumpiness(middle)
    small, middle, large = sorted(pictures.c_models(0), key=lambda model: model.C)
    assert len(small.support_) > 2 * len(middle.support_) > 2 * len(large.support_)
    assert boundary_length(large) > 1.3 * boundary_length(middle)
    assert large.score(X, y) > middle.score(X, y)


def lumpiness(model):
    """How far the boundary is from a circle."""
    points, classes = plane(model, 1.5)
    edge = points[1:][np.diff(classes, axis=0) != 0]
    return np.linalg.norm(edge - points[classes == 1].mean(axis=0), axis=1).std()


def test_one_dial_at_a_time_ends_clearly_worse(notebook):
    table = notebook["cv_table"]
    assert notebook["one_at_a_time"] == [1, 1]
    assert notebook["best_pair"] == [0.1, 100]
    # Each winner leads by more than two entries could be off and still be marked right.
    for scores in (table[:, 0], table[2], table.ravel()):
        second, first = np.sort(scores)[-2:]
        assert first > second + 0.035
    assert table.max() > table[2, 0] + 0.06


def test_the_grid_search_wins_on_new_data_too(notebook):
    rng = np.random.default_rng(0)
    X = rng.uniform(-1.5, 1.5, (3000, 4))
    y = X[:, 0] * X[:, 1] + rng.normal(0, 0.15, 3000) > 0
    in_turn, together = (
        SVC(gamma=gamma, C=C).fit(notebook["X_tune"], notebook["y_tune"]).score(X, y)
        for gamma, C in (notebook["one_at_a_time"], notebook["best_pair"])
    )
    assert together > in_turn + 0.02


def test_the_table_bears_out_the_lessons(notebook):
    table = notebook["cv_table"]
    assert table[1, 3] < table[1, 2] - 0.05
    assert len(set(table[:3].argmax(axis=1))) == 3
    assert table[0, 3] > table[0, 0] + 0.2
    assert table[3].max() < table.max() - 0.2


def test_the_table_does_not_depend_on_the_solver(notebook):
    X, y = notebook["X_tune"], notebook["y_tune"]
    folds = list(StratifiedKFold(5).split(X, y))
    for order, tol in other_solvers(80):
        for (row, column), key in np.ndenumerate(notebook["cv_table"]):
            model = SVC(gamma=notebook["gammas"][row], C=notebook["Cs"][column], tol=tol)
            hits = [model.fit(X[a[order]], y[a[order]]).predict(X[b]) == y[b] for a, b in folds]
            assert np.mean(hits) == pytest.approx(key, abs=0.011)


def test_scaling_matters_whatever_the_solver(notebook):
    raw, scaled = notebook["scaling_scores"]
    assert scaled > raw + 0.2
    X, y = notebook["X_train"], notebook["y_train"]
    for order, tol in other_solvers(len(X)):
        models = SVC(tol=tol), make_pipeline(StandardScaler(), SVC(tol=tol))
        fitted = [model.fit(X[order], y[order]) for model in models]
        scores = [model.score(notebook["X_test"], notebook["y_test"]) for model in fitted]
        assert scores == pytest.approx([raw, scaled], abs=0.011)


def test_far_from_the_data_svr_returns_its_intercept_whatever_the_solver(notebook):
    X, y, key = notebook["flippers"], notebook["mass_kg"], notebook["svr_masses"]
    assert key[1] < key[0] - 1
    for order, tol in other_solvers(len(X)):
        model = make_pipeline(StandardScaler(), SVR(gamma=0.5, epsilon=0.3, tol=tol))
        predictions = model.fit(X[order], y[order]).predict([[225], [350]])
        assert predictions == pytest.approx(key, abs=0.005)
        assert predictions[1] == pytest.approx(model[-1].intercept_[0])


def test_on_the_documents_a_linear_svm_is_as_accurate_and_far_quicker(pictures):
    (rbf_time,), (rbf_accuracy,) = pictures.race(SVC(), [1200])
    linear_times, linear_accuracies = pictures.race(LinearSVC(), [1200] * 3)
    assert linear_accuracies.min() > max(0.9, rbf_accuracy - 0.02)
    assert rbf_time > 5 * linear_times.min()
