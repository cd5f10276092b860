"""The pictures in this notebook. You do not need to read this file."""

import time

import matplotlib.pyplot as plt
import numpy as np
from scipy.sparse import csr_matrix
from sklearn.datasets import make_circles, make_moons
from sklearn.model_selection import cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler, normalize
from sklearn.svm import SVC, SVR, LinearSVC

BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
CLASSES = {0: (BLUE, "o"), 1: (ORANGE, "^")}
MOONS = make_moons(120, noise=0.3, random_state=0)
RINGS = make_circles(100, noise=0.2, factor=0.45, random_state=1)


def kernel_curves(gammas):
    _, ax = plt.subplots(figsize=(6, 3.2), layout="constrained")
    distances = np.linspace(0, 5, 300)
    for gamma, colour, style in zip(gammas, (BLUE, ORANGE, GREEN), ("-", "--", "-."), strict=True):
        heights = np.exp(-gamma * distances**2)
        ax.plot(distances, heights, style, color=colour, linewidth=2, label=f"gamma = {gamma}")
    ax.set(xlabel="distance d", ylabel="kernel value K", xlim=(0, 5))
    ax.legend()
    plt.show()


def sum_of_bumps():
    X, y = np.array([[1.0], [2.4], [3.8], [5.6], [7.4], [8.6]]), np.array([0, 0, 1, 1, 0, 1])
    model = SVC(gamma=0.8, C=10).fit(X, y)
    grid = np.linspace(-1, 11, 400)
    _, (left, right) = plt.subplots(1, 2, figsize=(10, 3.4), layout="constrained", sharey=True)
    for centre, weight in zip(model.support_vectors_[:, 0], model.dual_coef_[0], strict=True):
        bump = weight * np.exp(-model.gamma * (grid - centre) ** 2)
        left.plot(grid, bump, color=ORANGE if weight > 0 else BLUE)
    total = model.decision_function(grid[:, None])
    right.plot(grid, total, color="black")
    for label, (colour, marker) in CLASSES.items():
        right.fill_between(grid, total, where=(total > 0) == label, color=colour, alpha=0.2)
        for ax in (left, right):
            spots = X[y == label, 0]
            ax.scatter(
                spots, 0 * spots, 50, colour, marker=marker, label=f"class {label}", zorder=3
            )
    left.set(title="each support vector's term", xlabel="feature x", ylabel="value")
    right.set(title="their sum plus the intercept: f(x)", xlabel="feature x")
    left.legend(loc="upper left")
    plt.show()


def agreement(function, model, X):
    parts = model.support_vectors_.copy(), model.dual_coef_[0].copy(), model.intercept_[0]
    try:
        yours = function(X.copy(), *parts, model.gamma)
        if yours is None or yours is ...:
            print("svm_decision is not written yet.")
            return
        same = np.isclose(np.reshape(yours, len(X)), model.decision_function(X), atol=1e-5)
        print(f"svm_decision agrees with SVC.decision_function on {same.sum()} of {len(X)} points.")
    except Exception as error:
        print(f"svm_decision failed with {type(error).__name__}; see its check above.")


def support_vectors(model, X, y, marked_rows, query):
    _, ax = plt.subplots(figsize=(9, 5), layout="constrained")
    _boundary(ax, model, X, y, size=32)
    ax.scatter(*query, 200, "black", marker="*", label="query", zorder=3)
    line = {"arrowstyle": "-", "linewidth": 0.7, "shrinkB": 4}
    for row, shift in zip(marked_rows, ((26, -24), (4, -36)), strict=True):
        ax.annotate(f"row {row}", X[row], shift, textcoords="offset points", arrowprops=line)
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    plt.show()


def moons(gamma=1, C=1):
    model, train, cv = explored(gamma, C)
    _, ax = plt.subplots(figsize=(8.5, 4.6), layout="constrained")
    _boundary(ax, model, *MOONS, size=16)
    kept = f"{len(model.support_)} of {len(MOONS[0])} are support vectors"
    ax.set(title=f"gamma = {gamma}, C = {C}\ntrain {train:.2f}, CV {cv:.2f}; {kept}")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1))


def explored(gamma, C):
    """The explorer's model, its training accuracy and its mean CV accuracy."""
    model = SVC(gamma=gamma, C=C).fit(*MOONS)
    return model, model.score(*MOONS), cross_val_score(model, *MOONS, cv=5).mean()


def gamma_models(shuffle):
    return [SVC(gamma=gamma, C=3).fit(*RINGS) for gamma in _shuffled([0.2, 5, 80], shuffle)]


def c_models(shuffle):
    return [SVC(gamma=2, C=C).fit(*RINGS) for C in _shuffled([0.1, 10, 10000], shuffle)]


def _shuffled(values, shuffle):
    return np.random.RandomState(shuffle).permutation(values)


def unknown_gammas(shuffle):
    _three_pictures(gamma_models(shuffle), margins=False)


def unknown_cs(shuffle):
    _three_pictures(c_models(shuffle), margins=True)


def _three_pictures(models, margins):
    fig, axes = plt.subplots(1, 3, figsize=(10.5, 4.1), layout="constrained", sharey=True)
    for ax, model, place in zip(axes, models, ("left", "middle", "right"), strict=True):
        _boundary(ax, model, *RINGS, size=12, margins=margins)
        ax.set(title=place)
        ax.label_outer()
    fig.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=5)
    plt.show()


def _boundary(ax, model, X, y, size, margins=True):
    xs, ys = np.meshgrid(*np.linspace(X.min(axis=0) - 0.4, X.max(axis=0) + 0.4, 130).T)
    f = model.decision_function(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape)
    ax.contourf(xs, ys, f, [-1e12, 0, 1e12], colors=[BLUE, ORANGE], alpha=0.16)
    for label, (colour, marker) in CLASSES.items():
        ax.scatter(*X[y == label].T, size, colour, marker=marker, label=f"class {label}", zorder=2)
    ax.contour(xs, ys, f, [0], colors="black", linewidths=1.4)
    ax.plot([], [], color="black", label="boundary, f = 0")
    if margins:
        ax.contour(xs, ys, f, [-1, 1], colors="dimgrey", linewidths=0.8, linestyles="dashed")
        ax.plot([], [], "--", color="dimgrey", linewidth=0.8, label="margin's edges, f = ±1")
        _rings(ax, model.support_vectors_, 4.5 * size)
    ax.set(xlabel="feature 1", ylabel="feature 2", aspect="equal")


def _rings(ax, points, size):
    style = {"facecolors": "none", "edgecolors": "black", "linewidths": 0.7}
    ax.scatter(*points.T, size, label="support vector", zorder=3, **style)


def heat_map(table, gammas, Cs):
    try:
        scores = np.array(table, dtype=float)
    except (TypeError, ValueError):
        scores = np.empty(0)
    if scores.shape != (len(gammas), len(Cs)):
        print("Once cv_table has a row for each gamma and a column for each C, it is drawn here.")
        return
    _, ax = plt.subplots(figsize=(5, 3.6), layout="constrained")
    ax.imshow(scores, "cividis", aspect="auto")
    middle = (scores.min() + scores.max()) / 2
    for (row, column), score in np.ndenumerate(scores):
        colour = "black" if score > middle else "white"
        ax.text(column, row, f"{score:.2f}", color=colour, ha="center", va="center")
    ax.set_xticks(range(len(Cs)), map(str, Cs))
    ax.set_yticks(range(len(gammas)), map(str, gammas))
    ax.set(title="your mean CV accuracies", xlabel="C", ylabel="gamma")
    plt.show()


def tubes(flippers, masses, epsilons):
    _, axes = plt.subplots(1, len(epsilons), figsize=(10, 3.6), layout="constrained", sharey=True)
    grid = np.linspace(170, 233, 200)
    for ax, epsilon in zip(axes, epsilons, strict=True):
        model = make_pipeline(StandardScaler(), SVR(epsilon=epsilon)).fit(flippers, masses)
        curve, kept = model.predict(grid[:, None]), model[-1].support_
        ax.fill_between(grid, curve - epsilon, curve + epsilon, color=BLUE, alpha=0.2, label="tube")
        ax.scatter(flippers, masses, 6, "grey")
        _rings(ax, np.c_[flippers, masses][kept], 24)
        ax.plot(grid, curve, color=BLUE, linewidth=2, label="prediction", zorder=4)
        ax.set(title=f"epsilon = {epsilon} kg: {len(kept)} support vectors")
        ax.set(xlabel="flipper length (mm)", ylabel="body mass (kg)")
        ax.label_outer()
    axes[0].legend(loc="upper left")
    plt.show()


def documents(count, vocabulary=5000, length=40):
    """Simulated word counts, in rows of length 1. Each topic favours its own half of the words."""
    rng = np.random.RandomState(0)
    topics = np.arange(count) % 2
    frequencies = 1 / (np.arange(vocabulary // 2) + 20)
    pairs = rng.choice(vocabulary // 2, (count, length), p=frequencies / frequencies.sum())
    words = 2 * pairs + (topics[:, None] ^ (rng.uniform(size=pairs.shape) < 0.3))
    places = np.repeat(np.arange(count), length), words.ravel()
    return normalize(csr_matrix((np.ones(words.size), places), (count, vocabulary))), topics


def race(model, sizes, held_out=300):
    """For each number of training documents: milliseconds to fit, and held-out accuracy."""
    X, y = documents(max(sizes) + held_out)
    results = []
    for size in sizes:
        start = time.perf_counter()
        model.fit(X[:size], y[:size])
        elapsed = time.perf_counter() - start
        results.append((1000 * elapsed, model.score(X[-held_out:], y[-held_out:])))
    return np.transpose(results)


def text_race():
    sizes = [300, 600, 1200]
    _, axes = plt.subplots(1, 2, figsize=(10, 3.3), layout="constrained")
    entrants = [("RBF SVM", SVC(), ORANGE, "o-"), ("linear SVM", LinearSVC(), BLUE, "s--")]
    for name, model, colour, style in entrants:
        for ax, values in zip(axes, race(model, sizes), strict=True):
            ax.plot(sizes, values, style, color=colour, label=name)
            ax.set(xlabel="training documents (simulated, 5000 features)", xticks=sizes)
    axes[0].set(ylabel="milliseconds to fit")
    axes[1].set(ylabel="accuracy on new documents", ylim=(0.5, 1.03))
    axes[0].legend()
    plt.show()
