import math

import numpy as np

from nearmark import Value

stratified = Value("malignant_in_test", points=1, objectives=["O5"], within=(0, 10_000))


@stratified.reference
def share_of_the_class(hospital):
    return round(hospital["malignant"] * hospital["test share"])


@stratified.mistake("That would make the classes equal. Stratifying keeps their proportions.")
def half_of_the_test_set(hospital):
    return round((hospital["benign"] + hospital["malignant"]) * hospital["test share"] / 2)


@stratified.mistake("This is the size of the whole test set. How much of it is malignant?")
def whole_test_set(hospital):
    return round((hospital["benign"] + hospital["malignant"]) * hospital["test share"])


@stratified.mistake("That many malignant tumours stay in the training set. Where do the rest go?")
def left_for_training(hospital):
    return round(hospital["malignant"] * (1 - hospital["test share"]))


@stratified.mistake("You have counted the other class.")
def benign(hospital):
    return round(hospital["benign"] * hospital["test share"])


score = Value("cv_by_hand", points=1, objectives=["O5"], decimals=3, within=(0, 1))


@score.reference
def mean_of_accuracies(fold_sizes, fold_correct):
    return np.mean(np.divide(fold_correct, fold_sizes))


@score.mistake(
    "You pooled all the rows, so the larger folds count for more. Score each fold first."
)
def pooled(fold_sizes, fold_correct):
    return sum(fold_correct) / sum(fold_sizes)


@score.mistake("This is the best fold's accuracy. What about the other three?")
def best_fold(fold_sizes, fold_correct):
    return np.max(np.divide(fold_correct, fold_sizes))


@score.mistake("This is the share of wrong predictions. Accuracy counts the right ones.")
def error_rate(fold_sizes, fold_correct):
    return 1 - np.mean(np.divide(fold_correct, fold_sizes))


@score.mistake("You divided by five. How many folds are there here?")
def five_folds(fold_sizes, fold_correct):
    return np.sum(np.divide(fold_correct, fold_sizes)) / 5


def nearest_odd(number):
    return 2 * int(number // 2) + 1


root = Value("root_rule_k", points=1, objectives=["O5"], within=(1, 10_000))


@root.reference
def root_of_training_rows(study):
    return nearest_odd(math.sqrt(study["rows"] * (1 - study["test share"])))


@root.mistake("Your n includes the test rows. Can they ever be neighbours?")
def root_of_all_rows(study):
    return nearest_odd(math.sqrt(study["rows"]))


@root.mistake("Your n is the number of test rows. Which rows do the neighbours come from?")
def root_of_test_rows(study):
    return nearest_odd(math.sqrt(study["rows"] * study["test share"]))


@root.mistake("The rule does not use the number of features. What does n count?")
def root_of_features(study):
    return nearest_odd(math.sqrt(study["features"]))


@root.mistake(
    "This is the nearest whole number, but it is even. Which odd one is nearest the root?"
)
def not_odd(study):
    return round(math.sqrt(study["rows"] * (1 - study["test share"])))


def first_small_step(errors):
    return int(np.argmax(-np.diff(errors) <= 0.01))


elbow = Value("elbow_k", points=1, objectives=["O5"], within=(1, 1000))


@elbow.reference
def before_the_small_step(elbow_ks, elbow_errors):
    return elbow_ks[first_small_step(elbow_errors)]


@elbow.mistake("This k has the lowest error. Does every step on the way there gain enough?")
def lowest_error(elbow_ks, elbow_errors):
    return elbow_ks[np.argmin(elbow_errors)]


@elbow.mistake("How much did the step to this k gain? The rule takes a step only if it pays.")
def after_the_small_step(elbow_ks, elbow_errors):
    return elbow_ks[first_small_step(elbow_errors) + 1]


@elbow.mistake("This is where the steepest step ends. Does the next step still gain enough?")
def after_the_steepest_step(elbow_ks, elbow_errors):
    return elbow_ks[np.argmin(np.diff(elbow_errors)) + 1]


@elbow.mistake("This is where the last large step ends. Would the rule have stopped before it?")
def after_the_last_large_step(elbow_ks, elbow_errors):
    return elbow_ks[np.flatnonzero(-np.diff(elbow_errors) > 0.01)[-1] + 1]
