"""The pictures in this notebook. You do not need to read this file."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from IPython.display import display
from scipy.spatial.distance import cdist

BLUE, ORANGE, GREEN = "#0072b2", "#d55e00", "#009e73"
SPECIES = {"Adelie": (BLUE, "o"), "Chinstrap": (ORANGE, "^"), "Gentoo": (GREEN, "s")}


def species(penguins):
    _, ax = plt.subplots(figsize=(6.5, 3.6), layout="constrained")
    for name, (colour, marker) in SPECIES.items():
        birds = penguins[penguins.species == name]
        ax.scatter(birds.bill_length_mm, birds.bill_depth_mm, 18, colour, marker=marker, label=name)
    ax.set(xlabel="bill length (mm)", ylabel="bill depth (mm)", title="Each penguin is a point")
    ax.legend(loc="lower left")
    plt.show()


def two_routes():
    _, ax = plt.subplots(figsize=(4.6, 3.6), layout="constrained")
    ax.plot([1, 5], [1, 4], color=BLUE, linewidth=3, label="Euclidean: 5")
    ax.plot([1, 5, 5], [1, 1, 4], "--", color=ORANGE, linewidth=3, label="Manhattan: 4 + 3 = 7")
    ax.scatter([1, 5], [1, 4], 70, "black", zorder=3)
    ax.set(xlim=(0, 6), ylim=(0, 5), aspect="equal", xlabel="feature 1", ylabel="feature 2")
    ax.grid(alpha=0.4)
    ax.legend(loc="upper left")
    plt.show()


def directions():
    _, ax = plt.subplots(figsize=(6.5, 3.6), layout="constrained")
    documents = [
        ("book on penguins", (20, 5), BLUE),
        ("note on penguins", (4, 1), BLUE),
        ("note on banking", (1, 4), ORANGE),
    ]
    for name, point, colour in documents:
        ax.annotate("", point, (0, 0), arrowprops={"arrowstyle": "-|>", "color": colour, "lw": 2})
        ax.annotate(name, point, (4, -11), textcoords="offset points", color=colour)
    ax.set(xlim=(0, 27), ylim=(0, 8), aspect="equal", xlabel='uses of "fish"')
    ax.set(ylabel='uses of "loan"', title="The two notes are near; the penguin texts are aligned")
    plt.show()


def city_map(cities):
    _, ax = plt.subplots(figsize=(7.5, 3.6), layout="constrained")
    for country, colour, marker in (("Canada", ORANGE, "^"), ("USA", BLUE, "o")):
        rows = cities[cities.country == country]
        ax.scatter(rows.longitude, rows.latitude, 22, colour, marker=marker, label=country)
    for city in cities.itertuples():
        if city.name in ("Calgary", "Denver", "Houston", "Los Angeles", "St. John's"):
            place = (city.longitude, city.latitude)
            ax.annotate(city.name, place, (0, -11), textcoords="offset points", ha="center", size=8)
    ax.set(xlabel="longitude", ylabel="latitude", aspect="equal", ylim=(26, 54))
    ax.legend(loc="lower right")
    plt.show()


def neighbourhoods():
    _, axes = plt.subplots(1, 3, figsize=(9.5, 3.5), layout="constrained", sharey=True)
    xs, ys = np.meshgrid(*[np.linspace(-7, 7, 200)] * 2)
    panels = [
        ("Euclidean distance up to 5", "euclidean", (0, 0), 5),
        ("Manhattan distance up to 5", "cityblock", (0, 0), 5),
        ("Cosine distance up to 0.05", "cosine", (3, 2), 0.05),
    ]
    for ax, (title, metric, star, radius) in zip(axes, panels, strict=True):
        reach = cdist(np.c_[xs.ravel(), ys.ravel()], [star], metric).reshape(xs.shape)
        ax.contourf(xs, ys, reach, [-1, radius], colors=BLUE, alpha=0.3)
        ax.scatter(*star, 160, "black", marker="*", zorder=3)
        ax.set(title=title, aspect="equal", xticks=range(-6, 7, 2), yticks=range(-6, 7, 2))
        ax.grid(alpha=0.4)
    plt.show()


def compare_neighbours(others, mystery, in_grams, in_kilograms):
    try:
        rows = [mystery, *(others.iloc[int(np.ravel(i)[0])] for i in (in_grams, in_kilograms))]
    except (TypeError, ValueError, IndexError):
        print("Answer the two questions above with row indices, then run this cell again.")
        return
    names = ["mystery", "your nearest in grams", "your nearest in kilograms"]
    display(pd.DataFrame(rows, index=names).drop(columns=["island", "sex"]))


def shares(measurements):
    _, axes = plt.subplots(1, 2, figsize=(8.5, 2.5), layout="constrained", sharey=True)
    names = ["bill length", "bill depth", "flipper length", "body mass"]
    for ax, unit, grams in zip(axes, ("grams", "kilograms"), (1, 1000), strict=True):
        spread = (measurements / [1, 1, 1, grams]).var()
        bars = ax.barh(names, 100 * spread / spread.sum(), color=BLUE)
        ax.bar_label(bars, fmt="%.2f%%", padding=3)
        ax.set(title=f"Mass in {unit}", xlim=(0, 122), xlabel="share of squared distance (%)")
        ax.set_xticks(range(0, 101, 25))
    plt.show()
