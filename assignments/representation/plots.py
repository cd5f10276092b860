"""The pictures in this notebook. You do not need to read this file."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.base import clone
from sklearn.dummy import DummyClassifier
from sklearn.metrics import r2_score
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

BLUE, ORANGE, GREEN, GREY = "#0072b2", "#d55e00", "#009e73", "#b0b6c0"
ADDED = [0, 2, 5, 10, 20, 50, 100, 200]


def neighbourhoods():
    rng = np.random.default_rng(1)
    X = np.c_[rng.uniform(20, 70, 300), rng.uniform(20000, 110000, 300)]
    query = np.array([36, 70000])
    _, axes = plt.subplots(1, 2, figsize=(9.5, 3.8), layout="constrained", sharey=True)
    views = {"in years and dollars": 1, "after standardizing": X.std(axis=0)}
    for ax, (title, spread) in zip(axes, views.items(), strict=True):
        nearest = np.linalg.norm((X - query) / spread, axis=1).argsort()[:15]
        ax.scatter(*X.T, 10, GREY, label="other customers")
        ax.scatter(*X[nearest].T, 36, ORANGE, marker="^", label="the 15 nearest")
        ax.scatter(*query, 200, "black", marker="*", label="query")
        ax.set(title=f"Nearest {title}", xlabel="age (years)", ylabel="income (dollars)")
        ax.label_outer()
    axes[1].legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def spreads(X, names):
    deviations = pd.Series(X.std(axis=0), names).sort_values()
    _, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
    ax.bar_label(ax.barh(deviations.index, deviations, color=BLUE), fmt="%.1f", padding=3)
    ax.set(xlabel="standard deviation, in the feature's own units")
    ax.margins(x=0.12)
    plt.show()


def prices(houses, price):
    _, axes = plt.subplots(2, 2, figsize=(10, 6.2), layout="constrained", sharey=True)
    rng = np.random.default_rng(0)
    for ax, (name, column) in zip(axes.flat, houses.items(), strict=True):
        ax.set(xlabel=name)
        if name == "floor_area":
            ax.scatter(column, price, 6, BLUE, alpha=0.5)
            continue
        values, places = np.unique(column, return_inverse=True)
        ax.scatter(places + rng.uniform(-0.2, 0.2, len(places)), price, 6, BLUE, alpha=0.35)
        means = price.groupby(column).mean().to_numpy()
        ax.plot(means, "D", color=ORANGE, markersize=6, label="mean price")
        ax.set_xticks(range(len(values)), values, rotation=45 * (name == "postal_code"))
    axes[1, 1].tick_params(axis="x", labelsize=8)
    for ax in axes[:, 0]:
        ax.set(ylabel="price ($100,000s)")
    axes[0, 1].legend(loc="upper left")
    plt.show()


def predictions(train, test, yours=...):
    models = {
        "raw columns": KNeighborsRegressor(),
        "all four standardized": make_pipeline(StandardScaler(), KNeighborsRegressor()),
    }
    guesses = {name: model.fit(*train).predict(test[0]) for name, model in models.items()}
    if yours is not ...:
        try:
            model = clone(yours, safe=False).fit(train[0].copy(), train[1].copy())
            guesses["your model"] = np.reshape(model.predict(test[0].copy()), len(test[1]))
        except Exception as error:
            print(f"Your model failed with {type(error).__name__}; see its check above.")
    size = (3.4 * len(guesses), 3.6)
    _, axes = plt.subplots(1, len(guesses), figsize=size, layout="constrained", sharey=True)
    for ax, (name, guess) in zip(axes, guesses.items(), strict=True):
        ax.axline((0, 0), slope=1, color=GREY)
        ax.scatter(test[1], guess, 8, ORANGE if name == "your model" else BLUE)
        ax.set(title=f"{name}: R² = {r2_score(test[1], guess):.2f}", xlim=(0, 11), ylim=(0, 11))
        ax.set(xlabel="true price ($100,000s)", ylabel="predicted price ($100,000s)")
        ax.title.set_size(11)
        ax.label_outer()
    plt.show()


def lost_neighbours(signal, noise, inside):
    _, axes = plt.subplots(1, 3, figsize=(10, 3.9), layout="constrained", sharey=True)
    query = np.linalg.norm(signal[500:] - [0.5, 0.3], axis=1).argmin() + 500
    for ax, added in zip(axes, (0, 10, 200), strict=True):
        X = np.hstack([signal, noise[:, :added]])
        nearest = np.linalg.norm(X[:500] - X[query], axis=1).argsort()[:15]
        for label, name, colour, marker in ((1, "inside", BLUE, "o"), (0, "outside", ORANGE, "^")):
            points = signal[:500][inside[:500] == label]
            ax.scatter(*points.T, 9, colour, marker=marker, alpha=0.5, label=name)
        ax.scatter(*signal[nearest].T, 60, "none", edgecolors="black", label="the 15 nearest")
        ax.scatter(*signal[query], 170, "#f0e442", marker="*", edgecolors="black", label="query")
        ax.set(title=f"{added} noise features", aspect="equal", xlim=(-3, 3), ylim=(-3, 3))
        ax.set(xlabel="useful feature 1", ylabel="useful feature 2")
        ax.label_outer()
    ax.figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    plt.show()


def accuracies(signal, noise, inside):
    """Three curves of test accuracy: with noise, with repeat readings, and the dummy's."""

    def curve(model, extra):
        tables = (np.hstack([signal, extra[:, :added]]) for added in ADDED)
        return [model.fit(X[:500], inside[:500]).score(X[500:], inside[500:]) for X in tables]

    readings = 0.95 * np.tile(signal, noise.shape[1] // 2) + 0.3 * noise
    knn, dummy = KNeighborsClassifier(), DummyClassifier(strategy="most_frequent")
    return curve(knn, noise), curve(knn, readings), curve(dummy, noise)


def curse(signal, noise, inside):
    with_noise, with_readings, dummy = accuracies(signal, noise, inside)
    _, ax = plt.subplots(figsize=(7, 3.8), layout="constrained")
    ax.plot(ADDED, with_readings, "s-", color=GREEN, label="k-NN, adding rough repeat readings")
    ax.plot(ADDED, with_noise, "o-", color=ORANGE, label="k-NN, adding noise")
    ax.plot(ADDED, dummy, "--", color="black", label="dummy")
    ax.set(xlabel="features added to the two useful ones", ylabel="test accuracy", ylim=(0.45, 1))
    ax.legend(loc="center right")
    plt.show()


def distances_by_width(widths):
    """For each width, the distances from 20 random queries to 500 random rows."""
    rng = np.random.default_rng(0)
    for width in widths:
        X, queries = rng.uniform(size=(500, width)), rng.uniform(size=(20, width))
        yield np.array([np.linalg.norm(X - query, axis=1) for query in queries])


def concentration():
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.5), layout="constrained")
    widths = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000]
    tables = dict(zip(widths, distances_by_width(widths), strict=True))
    for width, colour in ((2, BLUE), (50, ORANGE), (500, GREEN)):
        lengths = tables[width][0]
        counts, _, _ = left.hist(lengths, np.arange(0, 11, 0.1), color=colour)
        left.text(np.median(lengths), counts.max() + 3, f"{width} features", ha="center")
    left.set(xlabel="distance from one query", ylabel="number of rows", xlim=(-0.7, 11))
    left.margins(y=0.12)
    ratios = [np.mean(table.min(axis=1) / table.max(axis=1)) for table in tables.values()]
    right.semilogx(widths, ratios, "o-", color=BLUE)
    right.set(xlabel="number of features", ylabel="nearest / farthest (mean of 20 queries)")
    right.set(ylim=(-0.03, 1))
    plt.show()
