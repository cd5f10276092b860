"""New by-hand numbers for each seed."""

import numpy as np

from nearmark import fresh

from .by_hand import SPECIES


@fresh
def seven_penguins(rng):
    points, query = rng.integers(1, 10, (7, 2)), rng.integers(3, 8, 2)
    squared = ((points - query) ** 2).sum(axis=1)
    order = np.argsort(squared)
    spots = np.vstack([points, query])
    crowded = (np.abs(spots[:, None] - spots).sum(axis=2) < 2).sum() > len(spots)
    if crowded or 0 in np.diff([0, *squared[order][:4]]):
        return None
    # One species is nearest, another wins among three, and the third wins overall.
    labels = np.empty(7, dtype=object)
    labels[order] = rng.permutation(SPECIES)[[0, 1, 1, 2, 0, 2, 2]]
    return {
        "points": [tuple(point) for point in points],
        "point_labels": [str(label) for label in labels],
        "query_point": tuple(query),
    }


@fresh
def five_voters(rng):
    distances = np.sort(rng.choice([0.2, 0.25, 0.4, 0.5, 0.8, 1, 1.25, 2, 2.5, 4, 5, 10], 5, False))
    labels = rng.permutation(["Adelie", "Gentoo"])[[0, *rng.permutation([0, 1, 1, 1])]]
    minority = labels == labels[0]
    overturned = sum(1 / distances[minority]) > sum(1 / distances[~minority])
    return {"voter_labels": labels, "voter_distances": distances} if overturned else None


@fresh
def five_flippers(rng):
    query = rng.integers(195, 206)
    gaps = [*rng.choice([1, 2, 4, 5, 8, 10], 3, replace=False), *rng.integers(12, 22, 2)]
    flippers = np.sort(query + np.multiply(gaps, [1, -1, rng.choice([1, -1]), 1, -1]))
    masses = (0.05 * flippers - 5.8 + rng.normal(0, 0.35, 5)).round(1)
    return {"flippers_mm": flippers, "masses_kg": masses, "query_flipper": query}
