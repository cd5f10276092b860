import math

import numpy as np

from nearmark import Value

CUSTOMERS = ["P", "Q", "R"]


def nearest(customers, query, spreads=(1, 1)):
    """The name of the nearest customer, once each difference is divided by its spread."""
    gaps = {name: np.subtract(row, query) / spreads for name, row in customers.items()}
    return min(gaps, key=lambda name: np.linalg.norm(gaps[name]))


def nearest_in_age(customers, query):
    return min(customers, key=lambda name: abs(customers[name][0] - query[0]))


raw = Value("nearest_raw", points=1, objectives=["O1"], one_of=CUSTOMERS)


@raw.reference
def in_years_and_dollars(customers, newcomer):
    return nearest(customers, newcomer)


@raw.mistake("That customer is nearest in age. Square both differences: how much does age add?")
def by_age(customers, newcomer):
    return nearest_in_age(customers, newcomer)


@raw.mistake("That customer looks most alike to a person, but the formula sees only raw numbers.")
def by_eye(customers, newcomer):
    return nearest(customers, newcomer, spreads=(10, 20000))


scores = Value("newcomer_scores", points=1, objectives=["O6"], decimals=2)


@scores.reference
def z_scores(newcomer, means, deviations):
    return np.subtract(newcomer, means) / deviations


@scores.mistake("You divided by the standard deviations, but did not subtract anything first.")
def not_centred(newcomer, deviations):
    return np.divide(newcomer, deviations)


@scores.mistake("These are still in years and dollars. How many standard deviations is each?")
def not_divided(newcomer, means):
    return np.subtract(newcomer, means)


@scores.mistake("Check the signs. Should a value above the mean have a positive or negative score?")
def mean_minus_value(newcomer, means, deviations):
    return np.subtract(means, newcomer) / deviations


@scores.mistake("A z-score keeps its sign, which tells a value below the mean from one above it.")
def signs_dropped(newcomer, means, deviations):
    return np.abs(np.subtract(newcomer, means)) / deviations


@scores.mistake("Your scores are right. Look again at the order in which they are wanted.")
def income_first(newcomer, means, deviations):
    return (np.subtract(newcomer, means) / deviations)[::-1]


def scaled_gaps(customers, deviations):
    return np.subtract(customers["P"], customers["Q"]) / deviations


distance = Value("scaled_distance", points=1, objectives=["O1", "O6"], decimals=2)


@distance.reference
def between_z_scores(customers, deviations):
    return math.hypot(*scaled_gaps(customers, deviations))


@distance.mistake("This is the distance in years and dollars. Standardize both customers first.")
def unscaled(customers):
    return math.dist(customers["P"], customers["Q"])


@distance.mistake("This is the squared distance. One step is left.")
def no_root(customers, deviations):
    return np.sum(scaled_gaps(customers, deviations) ** 2)


@distance.mistake("You added the two differences, which is Manhattan distance.")
def manhattan(customers, deviations):
    return np.sum(np.abs(scaled_gaps(customers, deviations)))


scaled = Value("nearest_scaled", points=1, objectives=["O1", "O6"], one_of=CUSTOMERS)


@scaled.reference
def in_deviations(newcomer_scores, customers, means, deviations):
    table = {name: np.subtract(row, means) / deviations for name, row in customers.items()}
    return nearest(table, newcomer_scores)


@scaled.mistake("That customer is nearest in income. How many standard deviations away in age?")
def still_by_income(customers, newcomer):
    return nearest(customers, newcomer)


@scaled.mistake("That customer is nearest in age. After standardizing, income still has a say.")
def now_by_age(customers, newcomer):
    return nearest_in_age(customers, newcomer)


def car_distance(first_car, second_car, from_fuel):
    """The distance, if the fuel adds `from_fuel` to its square."""
    return math.sqrt(math.dist(first_car[:2], second_car[:2]) ** 2 + from_fuel)


one_hot = Value("one_hot_distance", points=1, objectives=["O1"], decimals=2)


@one_hot.reference
def two_columns_differ(first_car, second_car):
    return car_distance(first_car, second_car, 2)


@one_hot.mistake("Write out the four fuel columns for both cars. In how many do they differ?")
def one_column_differs(first_car, second_car):
    return car_distance(first_car, second_car, 1)


@one_hot.mistake("You subtracted one fuel code from the other. After encoding, the codes are gone.")
def codes_subtracted(first_car, second_car):
    return car_distance(first_car, second_car, (first_car[2] - second_car[2]) ** 2)


@one_hot.mistake("This is the distance in age and mileage alone. The fuel columns count too.")
def fuel_left_out(first_car, second_car):
    return car_distance(first_car, second_car, 0)


@one_hot.mistake("This is the squared distance. One step is left.")
def left_squared(first_car, second_car):
    return car_distance(first_car, second_car, 2) ** 2


@one_hot.mistake("You added two distances. All six squared differences go under a single root.")
def two_roots(first_car, second_car):
    return car_distance(first_car, second_car, 0) + math.sqrt(2)


ROOT_NEEDED = (
    "The side, raised to the number of features, must give the share. What undoes a power?"
)

side = Value("box_side", points=1, objectives=["O7"], decimals=2)


@side.reference
def root_of_the_share(search):
    return (search["k"] / search["rows"]) ** (1 / search["features"])


@side.mistake("This is the share of the rows. It equals the side only if there is one feature.")
def the_share(search):
    return search["k"] / search["rows"]


@side.mistake("A square root is right for two features. How many are there here?")
def square_root(search):
    return math.sqrt(search["k"] / search["rows"])


@side.mistake(ROOT_NEEDED)
def power_of_the_share(search):
    return (search["k"] / search["rows"]) ** search["features"]


@side.mistake(ROOT_NEEDED)
def share_per_feature(search):
    return search["k"] / search["rows"] / search["features"]


@side.mistake("This box holds one row on average. How many should it hold?")
def one_row(search):
    return (1 / search["rows"]) ** (1 / search["features"])


@side.mistake("This box is larger than the whole space. Is your share the right way up?")
def share_inverted(search):
    return (search["rows"] / search["k"]) ** (1 / search["features"])
