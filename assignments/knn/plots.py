"""The pictures in this notebook. You do not need to read this file."""

import time

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.colors import ListedColormap
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
SPECIES = {"Adelie": (BLUE, "o"), "Chinstrap": (ORANGE, "^"), "Gentoo": (GREEN, "s")}


def small_example(points, labels, query):
    _, ax = plt.subplots(figsize=(5.8, 4.2), layout="constrained")
    _scatter(ax, np.array(points), np.array(labels), size=90)
    ax.scatter(*query, 220, "black", marker="*", label="query", zorder=3)
    for point in (*points, query):
        ax.annotate(str(point), point, (7, 7), textcoords="offset points", size=9)
    ax.set(xlim=(0, 10.5), ylim=(0, 10), xticks=range(11), yticks=range(11), aspect="equal")
    ax.set(xlabel="feature 1", ylabel="feature 2", axisbelow=True)
    ax.grid(alpha=0.3)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def agreement(data, *pairs):
    X_train, X_test = data
    # Bills are measured to 0.1 mm, so some distances tie. A nudge settles them for both sides.
    X_train = X_train + np.random.default_rng(0).normal(0, 1e-6, X_train.shape)
    for function, model, y_train in pairs:
        theirs = model.fit(X_train, y_train).predict(X_test)
        try:
            yours = function(X_train.copy(), y_train.copy(), X_test.copy(), model.n_neighbors)
            result = "not written yet" if yours is None else _compare(yours, theirs, model, X_test)
        except Exception as error:
            result = f"failed with {type(error).__name__}; see its check above"
        print(f"{getattr(function, '__name__', 'your function'):<22} {result}")


def _compare(yours, theirs, model, X_test):
    yours = np.ravel(yours)
    if isinstance(model, KNeighborsRegressor):
        same = np.isclose(yours, theirs, rtol=1e-3)
    else:  # Either side of a tied vote is right.
        shares = model.predict_proba(X_test)
        winners = np.isclose(shares, shares.max(axis=1, keepdims=True))
        same = (winners & (model.classes_ == yours[:, None])).any(axis=1)
    return f"agrees with {type(model).__name__} on {same.sum()} of {len(same)} birds"


def boundaries(X_train, y_train, X_test, y_test, ks):
    _, axes = plt.subplots(2, 2, figsize=(9, 6.4), layout="constrained", sharex=True, sharey=True)
    for ax, k in zip(axes.flat, ks, strict=True):
        _boundary(ax, X_train, y_train, X_test, y_test, k)
        ax.label_outer()
    axes[0, 0].legend(loc="lower left", fontsize=8)
    plt.show()


def _boundary(ax, X_train, y_train, X_test, y_test, k):
    model = KNeighborsClassifier(k).fit(X_train, y_train)
    xs, ys = np.meshgrid(np.linspace(31, 61, 170), np.linspace(12.5, 22, 90))
    regions = model.predict_proba(np.c_[xs.ravel(), ys.ravel()]).argmax(axis=1).reshape(xs.shape)
    colours = ListedColormap([colour for colour, _ in SPECIES.values()])
    extent = (31, 61, 12.5, 22)
    ax.imshow(regions, colours, vmin=0, vmax=2, alpha=0.22, extent=extent, origin="lower")
    _scatter(ax, X_train, y_train, size=12)
    train, test = model.score(X_train, y_train), model.score(X_test, y_test)
    ax.set(title=f"k = {k}: train accuracy {train:.2f}, test {test:.2f}", aspect="auto")
    ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)")


def regression_curves(flippers, masses, ks):
    _, axes = plt.subplots(1, len(ks), figsize=(10, 3.4), layout="constrained", sharey=True)
    for ax, k in zip(axes, ks, strict=True):
        _curves(ax, flippers, masses, k)
        ax.label_outer()
    plt.show()


def _curves(ax, flippers, masses, k):
    X, y = np.asarray(flippers, float)[:, None], np.asarray(masses) / 1000
    grid = np.linspace(170, 233, 250)[:, None]
    rng = np.random.default_rng(0)
    ax.scatter(X, y, 6, "#b0b6c0")
    samples = [rng.choice(len(X), 60, replace=False) for _ in range(30)]
    curves = [KNeighborsRegressor(k).fit(X[rows], y[rows]).predict(grid) for rows in samples]
    ax.plot(grid, np.transpose(curves[:4]), color=BLUE, linewidth=0.8, alpha=0.7)
    ax.plot(grid, np.mean(curves, axis=0), color=ORANGE, linewidth=2.5)
    ax.set(title=f"k = {k}", xlabel="flipper length (mm)", ylabel="body mass (kg)")


def boundary_and_curve(X_train, y_train, X_test, y_test, penguins, k):
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.6), layout="constrained")
    _boundary(left, X_train, y_train, X_test, y_test, k)
    X, y = penguins[["flipper_length_mm"]].to_numpy(), penguins["body_mass_g"] / 1000
    grid = np.linspace(170, 233, 250)[:, None]
    right.scatter(X, y, 6, "#b0b6c0")
    right.plot(grid, KNeighborsRegressor(k).fit(X, y).predict(grid), color=BLUE, linewidth=2)
    right.set(title=f"k = {k}: regression on all the birds")
    right.set(xlabel="flipper length (mm)", ylabel="body mass (kg)")


def timings():
    rng = np.random.default_rng(0)
    sizes, fitting, predicting = [5000, 10000, 20000, 40000], [], []
    queries = rng.normal(size=(500, 30))
    for size in sizes:
        X, y = rng.normal(size=(size, 30)), rng.integers(0, 2, size)
        model = KNeighborsClassifier(algorithm="brute")
        fitting.append(_milliseconds(model.fit, X, y))
        predicting.append(_milliseconds(model.predict, queries))
    _, ax = plt.subplots(figsize=(6, 3.2), layout="constrained")
    ax.plot(sizes, predicting, "o-", color=ORANGE, label="predict for 500 queries")
    ax.plot(sizes, fitting, "s-", color=BLUE, label="fit")
    ax.set(xlabel="training rows (random data, 30 features)", ylabel="milliseconds", xlim=0, ylim=0)
    ax.legend()
    plt.show()


def _milliseconds(action, *arguments):
    times = []
    for _ in range(2):
        start = time.perf_counter()
        action(*arguments)
        times.append(time.perf_counter() - start)
    return 1000 * min(times)


def _scatter(ax, X, labels, size):
    for name, (colour, marker) in SPECIES.items():
        ax.scatter(*X[labels == name].T, size, colour, marker=marker, label=name)
