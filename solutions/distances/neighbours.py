"""Who is nearest, and how the metric and the units change that."""

import math

import numpy as np

from nearmark import Property, Tolerance, Value

# From data/cities.csv, to the nearest degree.
CITIES = {
    "Atlanta": (-84, 34),
    "Calgary": (-114, 51),
    "Chicago": (-88, 42),
    "Denver": (-105, 40),
    "Houston": (-95, 30),
    "Phoenix": (-112, 33),
    "Seattle": (-122, 48),
    "Toronto": (-79, 44),
    "Winnipeg": (-97, 50),
}

city = Value(
    "nearest_city",
    points=1,
    objectives=["O2"],
    one_of=list(CITIES),
)


@city.reference
def by_straight_line(five_cities, balloon):
    return min(five_cities, key=lambda name: math.dist(five_cities[name], balloon))


@city.mistake("That city is nearest by Manhattan distance. Did you square each difference?")
def by_manhattan(five_cities, balloon):
    return min(five_cities, key=lambda name: np.abs(np.subtract(five_cities[name], balloon)).sum())


other = Value(
    "nearest_other",
    points=2,
    objectives=["O2"],
    tolerance=Tolerance(absolute=0.005),
    within=(0.1, 30),
)


@other.reference
def second_smallest(city_distances):
    return np.sort(city_distances, axis=1)[:, 1]


@other.also_right
def without_the_diagonal(city_distances):
    return [min(np.delete(row, i)) for i, row in enumerate(city_distances)]


@other.mistake("Every city found itself, at distance 0. How can you pass over the diagonal?")
def itself(city_distances):
    return city_distances.min(axis=1)


@other.mistake("These say which city is nearest. The question asks how far away it is.")
def indices(city_distances):
    return np.argsort(city_distances, axis=1)[:, 1]


@other.mistake("This is the smallest distance in the whole matrix. You need one for each row.")
def overall_minimum(city_distances):
    return city_distances[city_distances > 0].min()


disputed = Property("disputed_point", points=2, objectives=["O1", "O2"])


@disputed.rule(
    "it must be a point [x, y] whose Euclidean distance from the origin is under 5, and whose "
    "Manhattan distance from it is over 5. Work out both for your point",
    public=True,
)
def metrics_disagree(point):
    return len(point) == 2 and math.hypot(*point) < 5 < abs(point[0]) + abs(point[1])


@disputed.reference
def on_the_diagonal():
    return [3, 3]


@disputed.also_right
def in_another_quadrant():
    return (-1.5, 4.25)


@disputed.mistake(
    "That point ties with (5, 0) by Euclidean distance. It has to be strictly nearer."
)
def on_the_circle():
    return [3, 4]


@disputed.mistake(
    "Along an axis, the two distances are equal. In which direction do they differ most?"
)
def on_an_axis():
    return [4, 0]


ROW_DISTANCE = "This is the smallest distance. The question asks which row has it."

grams = Value("nearest_in_grams", points=1, objectives=["O1", "O2"], within=(0, 331))


@grams.reference
def nearest_row(known, mystery):
    return np.argmin(np.linalg.norm(known - mystery, axis=1))


@grams.mistake(ROW_DISTANCE)
def smallest_distance(known, mystery):
    return np.min(np.linalg.norm(known - mystery, axis=1))


@grams.mistake("That is the least similar penguin. Is a neighbour's distance large or small?")
def farthest_row(known, mystery):
    return np.argmax(np.linalg.norm(known - mystery, axis=1))


kilograms = Value("nearest_in_kilograms", points=2, objectives=["O1"], within=(0, 331))


@kilograms.reference
def mass_rescaled(known, mystery):
    return np.argmin(np.linalg.norm((known - mystery) / [1, 1, 1, 1000], axis=1))


@kilograms.mistake(
    "This is the same bird as in grams. Shrinking every column alike changes nothing; only the mass "
    "should be converted."
)
def everything_rescaled(known, mystery):
    return np.argmin(np.linalg.norm(known / 1000 - mystery / 1000, axis=1))


@kilograms.mistake("The known penguins are in kilograms, but the mystery bird is still in grams.")
def query_not_rescaled(known, mystery):
    return np.argmin(np.linalg.norm(known / [1, 1, 1, 1000] - mystery, axis=1))


@kilograms.mistake("The mystery bird is in kilograms, but the known penguins are still in grams.")
def examples_not_rescaled(known, mystery):
    return np.argmin(np.linalg.norm(known - mystery / [1, 1, 1, 1000], axis=1))
