"""New by-hand numbers for each seed."""

import math

import numpy as np

from nearmark import fresh

from .concepts import ISLANDS
from .neighbours import CITIES


@fresh
def one_penguin(rng):
    island, mass, bill = rng.choice(ISLANDS), rng.integers(60, 100), rng.integers(350, 520)
    return {"record": {"island": island, "body_mass_g": 50 * mass, "bill_length_mm": bill / 10}}


@fresh
def two_vectors(rng):
    return {"first": rng.integers(-3, 8, 4), "second": rng.integers(-3, 8, 4)}


@fresh
def two_surveys(rng):
    one = rng.integers(1, 6, rng.integers(7, 11))
    two = np.where(rng.random(len(one)) < 0.35, one, rng.integers(1, 6, len(one)))
    return {"survey_one": one, "survey_two": two} if 1 < sum(one != two) < len(one) else None


@fresh
def two_reviews(rng):
    reviews = rng.integers(0, 9, (2, 3))
    whole_lengths = all(
        length > 1 and length % 1 == 0 for length in np.linalg.norm(reviews, axis=1)
    )
    if whole_lengths and np.count_nonzero(reviews) > 4 and np.cross(*reviews).any():
        return {"review_one": reviews[0], "review_two": reviews[1]}
    return None


@fresh
def landing_place(rng):
    place = (rng.integers(-123, -70), rng.integers(28, 54))
    cities = {
        str(name): CITIES[name] for name in sorted(rng.choice(list(CITIES), 5, replace=False))
    }
    straight = sorted(math.dist(city, place) for city in cities.values())
    walked = sorted(np.abs(np.subtract(city, place)).sum() for city in cities.values())
    if straight[0] < 12 and straight[1] - straight[0] > 0.2 and walked[0] < walked[1]:
        return {"five_cities": cities, "balloon": place}
    return None
