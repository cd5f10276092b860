import math
from collections import Counter

import numpy as np

from nearmark import Property, Value

from . import hints

SPECIES = ["Adelie", "Chinstrap", "Gentoo"]


def by_distance(points, labels, query):
    order = sorted(range(len(points)), key=lambda row: math.dist(points[row], query))
    return [labels[row] for row in order]


def winner(labels):
    return Counter(labels).most_common(1)[0][0]


one = Value("vote_of_one", points=1, objectives=["O3"], one_of=SPECIES)


@one.reference
def nearest_label(points, point_labels, query_point):
    return by_distance(points, point_labels, query_point)[0]


@one.mistake("That is the commonest species overall. With k = 1, how many birds have a say?")
def commonest_overall(point_labels):
    return winner(point_labels)


@one.mistake("Several birds of that species are close, but only the very nearest bird counts.")
def nearby_majority(points, point_labels, query_point):
    return winner(by_distance(points, point_labels, query_point)[:3])


three = Value("vote_of_three", points=1, objectives=["O3"], one_of=SPECIES)


@three.reference
def majority_of_three(points, point_labels, query_point):
    return winner(by_distance(points, point_labels, query_point)[:3])


@three.mistake("That is the nearest bird's species. In a plain vote, it has one vote in three.")
def still_the_nearest(points, point_labels, query_point):
    return by_distance(points, point_labels, query_point)[0]


@three.mistake("That species wins if every bird votes. List the squared distances, and keep three.")
def everyone_votes(point_labels):
    return winner(point_labels)


def totals(labels, weights):
    return [np.sum(weights, where=np.equal(labels, name)) for name in ("Adelie", "Gentoo")]


weights = Value("weight_totals", points=1, objectives=["O3"], decimals=2)


@weights.reference
def inverse_distances(voter_labels, voter_distances):
    return totals(voter_labels, 1 / np.array(voter_distances))


@weights.mistake(hints.WEIGHT_IS_DISTANCE)
def distances_added(voter_labels, voter_distances):
    return totals(voter_labels, voter_distances)


@weights.mistake("You added the distances and then inverted. Each neighbour has its own weight.")
def inverse_of_total(voter_labels, voter_distances):
    return 1 / np.array(totals(voter_labels, voter_distances))


@weights.mistake("These are the counts of a plain vote. How much does each neighbour weigh?")
def counted(voter_labels, voter_distances):
    return totals(voter_labels, np.ones(len(voter_distances)))


@weights.mistake("Your totals are right. Look again at the order in which they are wanted.")
def swapped(voter_labels, voter_distances):
    return totals(voter_labels, 1 / np.array(voter_distances))[::-1]


def three_nearest(flippers, masses, query):
    distances = np.abs(np.subtract(flippers, query))
    rows = np.argsort(distances)[:3]
    return np.array(masses)[rows], distances[rows]


mean = Value("mean_by_hand", points=1, objectives=["O3"], decimals=2, within=(0, 100))


@mean.reference
def mean_of_three(flippers_mm, masses_kg, query_flipper):
    return three_nearest(flippers_mm, masses_kg, query_flipper)[0].mean()


@mean.mistake("This is the mean of all five birds. Which three are nearest in flipper length?")
def mean_of_all(masses_kg):
    return np.mean(masses_kg)


@mean.mistake("This is the middle one of the three masses. k-NN regression takes their mean.")
def median_of_three(flippers_mm, masses_kg, query_flipper):
    return np.median(three_nearest(flippers_mm, masses_kg, query_flipper)[0])


weighted_mean = Value(
    "weighted_mean_by_hand", points=1, objectives=["O3"], decimals=2, within=(0, 100)
)


@weighted_mean.reference
def weighted_by_inverse(flippers_mm, masses_kg, query_flipper):
    values, distances = three_nearest(flippers_mm, masses_kg, query_flipper)
    return np.average(values, weights=1 / distances)


@weighted_mean.mistake(hints.DIVIDED_BY_K)
def divided_by_three(flippers_mm, masses_kg, query_flipper):
    return np.mean(np.divide(*three_nearest(flippers_mm, masses_kg, query_flipper)))


@weighted_mean.mistake(hints.NOT_NORMALISED)
def never_divided(flippers_mm, masses_kg, query_flipper):
    return np.sum(np.divide(*three_nearest(flippers_mm, masses_kg, query_flipper)))


@weighted_mean.mistake(hints.WEIGHT_IS_DISTANCE)
def weighted_by_distance(flippers_mm, masses_kg, query_flipper):
    values, distances = three_nearest(flippers_mm, masses_kg, query_flipper)
    return np.average(values, weights=distances)


tied = Property("tied_labels", points=1, objectives=["O3"])


@tied.rule("it must list five of the three species' names, with a tie for first place", public=True)
def five_labels_tie(labels):
    names = [label.strip().capitalize() for label in labels]
    counts = [names.count(species) for species in SPECIES]
    return len(names) == sum(counts) == 5 and counts.count(max(counts)) > 1


@tied.reference
def two_two_one():
    return ["Adelie", "Adelie", "Gentoo", "Gentoo", "Chinstrap"]


@tied.also_right
def in_another_order():
    return ("chinstrap", "gentoo", "adelie", "gentoo", "chinstrap")


@tied.mistake("Five votes cannot split evenly between two species. How many species are there?")
def two_species():
    return ["Adelie", "Adelie", "Adelie", "Gentoo", "Gentoo"]


count = Value("distances_computed", points=1, objectives=["O3"])


@count.reference
def rows_times_queries(job):
    return job["training rows"] * job["queries"]


@count.mistake("Only k are kept, but how many must be measured to know which k those are?")
def k_for_each_query(job):
    return job["k"] * job["queries"]


@count.mistake("This is the work for one query. Can it be reused for the next?")
def one_query(job):
    return job["training rows"]


@count.mistake(
    "This counts subtractions. A distance between two rows counts once, whatever their width."
)
def every_feature(job):
    return job["training rows"] * job["queries"] * job["features"]


@count.mistake("Once a query's distances are known, are they measured again for each neighbour?")
def once_for_each_neighbour(job):
    return job["training rows"] * job["queries"] * job["k"]
