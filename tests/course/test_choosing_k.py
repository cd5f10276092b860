"""The `choosing-k` references agree with scikit-learn, and its data shows what the text says."""

from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.datasets import load_iris
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.tree import DecisionTreeClassifier

from support.unit import plots, solved


@cache
def pictures():
    return plots("choosing-k")


def variables(names):
    return [solved("choosing-k")[name] for name in names.split()]


@given(n_folds=st.integers(2, 12), extra=st.integers(0, 40))
def test_kfold_indices_agrees(n_folds, extra):
    n = n_folds + extra
    ours = solved("choosing-k")["kfold_indices"](n, n_folds)
    np.testing.assert_equal(ours, list(KFold(n_folds).split(range(n))))


@settings(max_examples=15)
@given(seed=st.integers(0, 2**31), n_folds=st.integers(2, 5), tree=st.booleans())
def test_cross_val_accuracy_agrees(seed, n_folds, tree):
    rng = np.random.default_rng(seed)
    X, y = rng.normal(size=(23, 3)), rng.choice(["a", "bb", "c"], 23)
    folds = list(KFold(n_folds, shuffle=True, random_state=seed).split(X))
    model = DecisionTreeClassifier(random_state=0) if tree else KNeighborsClassifier(3)
    theirs = cross_val_score(model, X, y, cv=folds).mean()
    assert solved("choosing-k")["cross_val_accuracy"](model, X, y, folds) == pytest.approx(theirs)


def test_cv_training_and_test_scores_choose_three_different_ks():
    X_train, y_train, X_test, y_test = variables("X_train y_train X_test y_test")
    ks, table, best_k = variables("ks cv_table best_k")
    right = len(X_test) * pictures().accuracies(X_train, y_train, X_test, y_test, ks)
    assert (table.mean_train.idxmax(), ks[right.argmax()], best_k) == (1, 15, 35)
    assert table.mean_cv[best_k] > table.mean_cv.drop(best_k).max() + 0.02
    # Question 6.3: one candidate wins on the test set, by a single tumour in 171.
    ahead = np.round(right - right[ks.index(best_k)])
    assert (len(X_test), list(ahead[ahead > 0])) == (171, [1])


def test_the_plotted_curve_is_the_key_however_a_platform_breaks_ties():
    X_train, y_train, X_test, y_test = variables("X_train y_train X_test y_test")
    ks, table, best_k, accuracy = variables("ks cv_table best_k test_accuracy")
    for X in X_train + np.random.default_rng(0).normal(0, 1e-7, (12, *X_train.shape)):
        folds = pictures().fold_scores(X, y_train, ks)
        train = pictures().fold_scores(X, y_train, ks, on_training_rows=True)
        np.testing.assert_allclose(folds.mean(axis=0), table.mean_cv)
        np.testing.assert_allclose(folds.std(axis=0), table.std_cv)
        np.testing.assert_allclose(train.mean(axis=0), table.mean_train, atol=0.00064)
        assert pictures().accuracies(X, y_train, X_test, y_test, [best_k]) == accuracy


def test_the_readings_of_the_curve():
    table, y_train, best_k = variables("cv_table y_train best_k")
    gap, benign = table.mean_train - table.mean_cv, np.mean(y_train == "benign")
    assert gap[1] > gap.drop(1).max() + 0.1
    assert round(benign, 2) == 0.63
    assert table.mean_cv[251] == pytest.approx(benign, abs=1e-3)
    assert gap.abs().idxmin() == table.std_cv.idxmin() == table.mean_cv.idxmin() == 251 != best_k
    assert abs(table.mean_cv[7] - table.mean_cv[15]) < table.std_cv[15] / 10


def test_distance_weights_prefer_another_k_and_fall_short():
    X, y, ks, table, key = variables("X_train y_train ks cv_table best_weighted_cv")
    X = X + np.random.default_rng(0).normal(0, 1e-7, X.shape)
    models = [KNeighborsClassifier(k, weights="distance") for k in ks]
    means = [cross_val_score(model, X, y).mean() for model in models]
    assert max(means) == pytest.approx(key)
    assert ks[np.argmax(means)] != table.mean_cv.idxmax()
    assert key < table.mean_cv.max() - 0.01
    assert {model.fit(X, y).score(X, y) for model in models} == {1}


def test_consecutive_folds_of_sorted_rows_score_nothing():
    X, y = load_iris(return_X_y=True)
    assert cross_val_score(KNeighborsClassifier(5), X, y, cv=KFold(3)).mean() == 0


def test_copied_rows_make_one_neighbour_win():
    X, y, ks, table = variables("X_train y_train ks cv_table")
    rows = np.r_[: len(y), np.flatnonzero(y == "malignant")]
    means = pictures().fold_scores(X[rows], y[rows], ks).mean(axis=0)
    assert round(means[0], 2) == 0.93 > table.mean_cv.max()
    assert means[0] > means[1:].max() + 0.03


def test_the_lucky_winner_falls_back():
    first, second = pictures().coin_scores()
    assert first.max() > 0.58 > 0.52 > second[first.argmax()]


def test_the_square_root_rule_misses_on_both_sides():
    ks = pictures().ODD_KS
    (_, squares, fine), (_, halves, noisy) = pictures().simulated()
    assert ks[fine.argmin()] < 10 < 50 < ks[noisy.argmin()] < ks[-1]
    for errors, labels in ((fine, squares), (noisy, halves)):
        assert errors[np.isin(ks, [19, 21])].min() > errors.min() + 0.02
        assert labels.sum() == pytest.approx(200, abs=15)


def test_the_bend_moves_with_the_range_that_is_drawn():
    bends = []
    for ks, errors in pictures().elbow_views():
        chord = np.interp(ks, ks[[0, -1]], errors[[0, -1]])
        bends.append(ks[(chord - errors).argmax()])
    assert bends[1] > 3 * bends[0]


def test_test_scores_scatter_both_ways_and_agree_with_cv_on_average():
    cv, test = pictures().repeated(*variables("X y ks")).T
    assert (test - cv).min() < -0.03 < 0.02 < (test - cv).max()
    assert abs((cv - test).mean()) < 0.01
