"""The pictures in this notebook. You do not need to read this file."""

from functools import cache

import matplotlib.pyplot as plt
import numpy as np
from scipy.spatial.distance import cdist
from sklearn.model_selection import StratifiedKFold, train_test_split

BLUE, ORANGE, GREY = "#0072b2", "#d55e00", "#b0b6c0"
ODD_KS = np.arange(1, 252, 2)


def training_set(X_train, y_train):
    _, ax = plt.subplots(figsize=(6.4, 4), layout="constrained")
    _scatter(ax, X_train, y_train, size=16)
    ax.set(xlabel="mean radius", ylabel="mean texture", title=f"The {len(X_train)} training rows")
    ax.legend()
    plt.show()


def coin_scores():
    """The accuracy of forty guessers, on 100 rows and then on 100 others."""
    return np.random.default_rng(1).binomial(100, 0.5, (2, 40)) / 100


def lucky_winner():
    scores = coin_scores()
    winner, models = scores[0].argmax(), np.arange(1, 41)
    _, axes = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained", sharey=True)
    titles = ["On 100 rows, used to pick a winner", "On 100 new rows"]
    for ax, row, title in zip(axes, scores, titles, strict=True):
        ax.axhline(0.5, color="black", linewidth=0.8)
        ax.scatter(models, row, 20, GREY)
        ax.scatter(winner + 1, row[winner], 170, ORANGE, marker="*", zorder=3)
        ax.set(title=f"{title}: {row[winner]:.2f}", xlabel="coin-tossing model (star: the winner)")
    axes[0].set(ylabel="accuracy")
    plt.show()


def fold_diagram():
    _, ax = plt.subplots(figsize=(8, 2.9), layout="constrained")
    for turn in range(5):
        held_out = np.arange(5) == turn
        colours = np.where(held_out, ORANGE, BLUE)
        bars = ax.barh(turn, 0.96, 0.85, np.arange(5) + 0.02, color=colours)
        words = np.where(held_out, "VALIDATE", "fit")
        ax.bar_label(bars, words, label_type="center", color="white", weight="bold")
    ax.barh(2, 2, 4.85, 5.2, color=GREY)
    ax.text(6.2, 2, "test set:\ntakes no part", ha="center", va="center")
    ax.set_xticks(np.arange(5) + 0.5, [f"fold {number}" for number in range(1, 6)])
    ax.set_yticks(range(5), [f"round {number}" for number in range(1, 6)])
    ax.set(xlim=(0, 7.2), ylim=(4.5, -0.5), frame_on=False)
    ax.set_xlabel("the training set", x=2.5 / 7.2)
    ax.tick_params(length=0)
    plt.show()


def accuracies(X_fit, y_fit, X_scored, y_scored, ks):
    """Two-class k-NN accuracy for each odd k. One sort serves them all, which keeps plots quick."""
    first = y_fit[0]
    votes = (y_fit == first)[cdist(X_scored, X_fit).argsort(axis=1)].cumsum(axis=1)
    wins = 2 * votes[:, np.subtract(ks, 1)] > ks
    return (wins == (y_scored == first)[:, None]).mean(axis=0)


def fold_scores(X, y, ks, on_training_rows=False):
    """A row for each of five stratified folds, and a column for each k."""
    scores = []
    for fit, held_out in StratifiedKFold(5).split(X, y):
        scored = fit if on_training_rows else held_out
        scores.append(accuracies(X[fit], y[fit], X[scored], y[scored], ks))
    return np.array(scores)


def validation_curve(X_train, y_train, ks, table):
    train = fold_scores(X_train, y_train, ks, on_training_rows=True).mean(axis=0)
    folds = fold_scores(X_train, y_train, ks)
    mean, spread = folds.mean(axis=0), folds.std(axis=0)
    _, ax = plt.subplots(figsize=(7.5, 4.6), layout="constrained")
    ax.plot(ks, train, "s--", color=BLUE, markersize=4, label="mean training score")
    ax.plot(ks, mean, "o-", color=ORANGE, markersize=4, label="mean CV score")
    band = {"color": ORANGE, "alpha": 0.15, "linewidth": 0, "label": "CV score ± one deviation"}
    ax.fill_between(ks, mean - spread, mean + spread, **band)
    if table is not ...:
        _rings(ax, ks, table)
    _log_axis(ax, ks)
    ax.set(ylabel="accuracy")
    ax.grid(alpha=0.3)
    ax.legend(loc="lower left")
    plt.show()


def _rings(ax, ks, table):
    try:
        means = np.array([table["mean_train"], table["mean_cv"]], float).reshape(2 * len(ks))
    except (TypeError, KeyError, IndexError, ValueError):
        print("Your table could not be drawn; see its check above.")
    else:
        ax.scatter([*ks, *ks], means, 110, "none", edgecolors="black", label="your table")


@cache
def simulated():
    """Two problems on the same 400 points, by name: (X, y, the CV error for each of ODD_KS)."""
    rng = np.random.default_rng(7)
    X = rng.uniform(size=(400, 2))
    labels = {
        "Chequerboard, every label right": (5 * X).astype(int).sum(axis=1) % 2 == 1,
        "One straight border, noisy labels": (X.sum(axis=1) > 1) ^ (rng.random(400) < 0.3),
    }
    return {name: (X, y, 1 - fold_scores(X, y, ODD_KS).mean(axis=0)) for name, y in labels.items()}


def two_problems():
    _, axes = plt.subplots(2, 2, figsize=(8.5, 6.6), layout="constrained", height_ratios=[3, 2])
    for (top, bottom), (name, (X, y, errors)) in zip(axes.T, simulated().items(), strict=True):
        _scatter(top, X, y, size=14)
        top.set(title=name, xlabel="feature 1", ylabel="feature 2")
        best = ODD_KS[errors.argmin()]
        bottom.plot(ODD_KS, errors, color=BLUE)
        bottom.axvline(len(X) ** 0.5, color="black", linestyle=":", label=r"$\sqrt{n} = 20$")
        bottom.scatter(best, errors.min(), 150, ORANGE, "*", zorder=3, label=f"lowest: k = {best}")
        _log_axis(bottom, [1, 3, 10, 30, 100, 250])
        bottom.set(ylabel="CV error", ylim=(0.1, 0.7))
        bottom.legend(loc="upper left")
    plt.show()


def two_elbows():
    _, (_, _, errors) = simulated().values()
    _, (left, right) = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained", sharey=True)
    for ax in (left, right):
        ax.plot(ODD_KS, errors, ".-", color=BLUE)
    left.set(title="Where is the bend?", xlabel="k", ylabel="CV error")
    right.set(title="And now?")
    _log_axis(right, [1, 3, 10, 30, 100, 250])
    plt.show()


def repeated(X, y, ks):
    """For each of 30 splits, the winner's CV score and its test score."""
    pairs = []
    for seed in range(30):
        split = train_test_split(X, y, test_size=0.3, random_state=seed, stratify=y)
        X_fit, X_held, y_fit, y_held = split
        cv = fold_scores(X_fit, y_fit, ks).mean(axis=0)
        pairs.append((cv.max(), accuracies(X_fit, y_fit, X_held, y_held, ks)[cv.argmax()]))
    return np.array(pairs)


def other_splits(X, y, ks):
    pairs = repeated(X, y, ks)
    _, ax = plt.subplots(figsize=(6, 4), layout="constrained")
    lines = ax.plot(pairs.T, "o-", color=GREY, linewidth=0.8, markersize=4)
    lines[0].set_label("one split")
    ax.plot(pairs.mean(axis=0), "s-", color=ORANGE, linewidth=2.5, label="mean of all 30")
    ax.set_xticks([0, 1], ["the winner's CV score", "its test score"])
    ax.set(xlim=(-0.3, 1.3), ylabel="accuracy")
    ax.legend(loc="lower left")
    plt.show()


def _log_axis(ax, ticks):
    ax.set(xscale="log", xlabel="k (log scale)")
    ax.set_xticks(ticks, map(str, ticks))
    ax.minorticks_off()


def _scatter(ax, X, labels, size):
    for name, colour, marker in zip(np.unique(labels), (BLUE, ORANGE), "o^", strict=True):
        ax.scatter(*X[labels == name].T, size, colour, marker=marker, label=str(name))
