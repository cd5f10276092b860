import math

import numpy as np

from nearmark import Value

from . import hints

similarity = Value("similarity_by_hand", points=1, objectives=["O8"], decimals=3)


@similarity.reference
def gaussian_of_distance(example_u, example_v, example_gamma):
    return math.exp(-example_gamma * math.dist(example_u, example_v) ** 2)


@similarity.mistake(hints.NOT_SQUARED)
def not_squared(example_u, example_v, example_gamma):
    return math.exp(-example_gamma * math.dist(example_u, example_v))


@similarity.mistake(hints.SIGMA_FORM)
def gamma_as_sigma(example_u, example_v, example_gamma):
    return math.exp(-(math.dist(example_u, example_v) ** 2) / (2 * example_gamma**2))


@similarity.mistake(hints.SIGN_LOST)
def positive_exponent(example_u, example_v, example_gamma):
    return math.exp(example_gamma * math.dist(example_u, example_v) ** 2)


@similarity.mistake(hints.NO_EXPONENTIAL)
def exponent_only(example_u, example_v, example_gamma):
    return -example_gamma * math.dist(example_u, example_v) ** 2


@similarity.mistake(hints.GAMMA_SQUARED)
def gamma_squared(example_u, example_v, example_gamma):
    return math.exp(-((example_gamma * math.dist(example_u, example_v)) ** 2))


@similarity.mistake(hints.MANHATTAN)
def manhattan(example_u, example_v, example_gamma):
    return math.exp(-example_gamma * np.abs(np.subtract(example_u, example_v)).sum() ** 2)


@similarity.mistake("This is the distance between the two. The kernel is made from it: how?")
def the_distance(example_u, example_v):
    return math.dist(example_u, example_v)


decision = Value("decision_by_hand", points=1, objectives=["O8"], decimals=2)


@decision.reference
def weighted_sum(kernel_values, coefficients, offset):
    return np.dot(kernel_values, coefficients) + offset


@decision.mistake(hints.NO_INTERCEPT)
def no_intercept(kernel_values, coefficients):
    return np.dot(kernel_values, coefficients)


@decision.mistake(hints.INTERCEPT_SUBTRACTED)
def intercept_subtracted(kernel_values, coefficients, offset):
    return np.dot(kernel_values, coefficients) - offset


@decision.mistake(hints.INTERCEPT_REPEATED)
def intercept_repeated(kernel_values, coefficients, offset):
    return np.dot(kernel_values, coefficients) + 4 * offset


@decision.mistake(hints.SIGNS_ONLY)
def equal_say(kernel_values, coefficients, offset):
    return np.dot(kernel_values, np.sign(coefficients)) + offset


@decision.mistake(hints.SIGNS_DROPPED)
def signs_dropped(kernel_values, coefficients, offset):
    return np.dot(kernel_values, np.abs(coefficients)) + offset


@decision.mistake(hints.AVERAGED)
def averaged(kernel_values, coefficients, offset):
    return np.dot(kernel_values, coefficients) / 4 + offset


@decision.mistake("The least similar support vector is left out. Does an SVM have a k?")
def three_most_similar(kernel_values, coefficients, offset):
    return np.dot(kernel_values[:3], coefficients[:3]) + offset


counts = Value("distance_counts", points=1, objectives=["O10"])


@counts.reference
def stored_rows_times_queries(job):
    return [job["training rows"] * job["queries"], job["support vectors"] * job["queries"]]


@counts.mistake("Your k-NN count is right. Which rows appear in the SVM's decision function?")
def svm_keeps_everything(job):
    return [job["training rows"] * job["queries"]] * 2


@counts.mistake("k-NN keeps k neighbours, but how many rows must it measure to find them?")
def only_k_measured(job):
    return [job["k"] * job["queries"], job["support vectors"] * job["queries"]]


@counts.mistake("This is the work for one query. Can it be reused for the next?")
def one_query(job):
    return [job["training rows"], job["support vectors"]]


@counts.mistake("The SVM does measure distances when it predicts. What is inside the kernel?")
def svm_measures_nothing(job):
    return [job["training rows"] * job["queries"], 0]


@counts.mistake("Your counts are right. Look again at the order in which they are wanted.")
def swapped(job):
    return [job["support vectors"] * job["queries"], job["training rows"] * job["queries"]]
