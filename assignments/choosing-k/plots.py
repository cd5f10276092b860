"""The pictures in this notebook. You do not need to read this file."""

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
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
    axes[0].set(ylabel="accuracy", ylim=(0.35, 0.65))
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


def chequerboard(X):
    return (5 * X).astype(int).sum(axis=1) % 2 == 1


def diagonal(X):
    return X.sum(axis=1) > 1


def simulated():
    """Two problems on the same 400 points: (X, y, the CV error for each of ODD_KS)."""
    rng = np.random.default_rng(7)
    X = rng.uniform(size=(400, 2))
    labels = [chequerboard(X), diagonal(X) ^ (rng.random(400) < 0.3)]
    return [(X, y, 1 - fold_scores(X, y, ODD_KS).mean(axis=0)) for y in labels]


def two_problems():
    _, axes = plt.subplots(2, 2, figsize=(8.5, 6.6), layout="constrained", height_ratios=[3, 2])
    axes[0, 0].set(title="Chequerboard, every label right")
    axes[0, 1].set(title="One border, noisy labels (30% flipped)")
    patterns = (chequerboard, diagonal)
    for (top, bottom), pattern, (X, y, errors) in zip(axes.T, patterns, simulated(), strict=True):
        _shade(top, pattern)
        _scatter(top, X, y, size=14)
        top.set(xlabel="feature 1", ylabel="feature 2", aspect="auto")
        best = ODD_KS[errors.argmin()]
        bottom.plot(ODD_KS, errors, color=BLUE)
        bottom.axvline(len(X) ** 0.5, color="black", linestyle=":", label=r"$\sqrt{n} = 20$")
        bottom.scatter(best, errors.min(), 150, ORANGE, "*", zorder=3, label=f"lowest: k = {best}")
        _log_axis(bottom, [1, 3, 10, 30, 100, 250])
        bottom.set(ylabel="CV error", ymargin=0.1)
    axes[1, 0].legend(loc="upper left")
    axes[1, 1].legend(loc="lower left")
    plt.show()


def _shade(ax, pattern):
    centres = (np.arange(200) + 0.5) / 200
    regions = pattern(np.dstack(np.meshgrid(centres, centres)).reshape(-1, 2)).reshape(200, 200)
    colours = ListedColormap([BLUE, ORANGE])
    ax.imshow(regions, colours, alpha=0.15, extent=(0, 1, 0, 1), origin="lower")


def elbow_views():
    """One made-up error curve, cut off at two places: (ks, errors)."""
    return [(ks, 0.1 + 0.3 / np.sqrt(ks)) for ks in (np.arange(1, 20, 2), np.arange(1, 200, 2))]


def two_elbows():
    _, axes = plt.subplots(1, 2, figsize=(9, 3.2), layout="constrained")
    titles = ["Where is the bend?", "The same curve, drawn further. And now?"]
    for ax, title, (ks, errors) in zip(axes, titles, elbow_views(), strict=True):
        ax.plot(ks, errors, ".-", color=BLUE)
        ax.set(title=title, xlabel="k", ylabel="CV error")
    axes[0].set_xticks(range(1, 20, 2))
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
