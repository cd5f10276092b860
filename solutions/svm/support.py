import numpy as np
from sklearn.svm import SVC

from nearmark import Tolerance, Value

rows = Value("class_one_support", points=2, objectives=["O8"])


@rows.reference
def by_label(small_svm, y_small):
    return {int(row) for row in small_svm.support_ if y_small[row] == 1}


@rows.also_right
def by_sign_of_coefficient(small_svm):
    return small_svm.support_[small_svm.dual_coef_[0] > 0][::-1]


@rows.mistake("These are the support vectors of both classes. Which of them have the label 1?")
def both_classes(small_svm):
    return small_svm.support_


@rows.mistake("These support vectors belong to the other class.")
def class_zero(small_svm, y_small):
    return [row for row in small_svm.support_ if y_small[row] == 0]


@rows.mistake("These are positions within `support_`. Which rows of `X_small` are listed there?")
def positions(small_svm, y_small):
    return np.flatnonzero(y_small[small_svm.support_] == 1)


@rows.mistake("These are all the rows of class 1. Did the model keep every one?")
def whole_class(y_small):
    return np.flatnonzero(y_small == 1)


@rows.mistake("You went by the predicted class. Is every support vector classified correctly?")
def by_prediction(small_svm):
    return small_svm.support_[small_svm.predict(small_svm.support_vectors_) == 1]


def refits(X, y, left_out=([], [22], [5]), **settings):
    return [SVC(**settings).fit(np.delete(X, rows, 0), np.delete(y, rows)) for rows in left_out]


def at_the_star(models):
    return [model.decision_function([[0.75, -0.75]])[0] for model in models]


# Rounding to two decimals and the solver's tolerance together stay well within this.
removal = Value("after_removal", points=2, objectives=["O8"], tolerance=Tolerance(absolute=0.015))


@removal.reference
def three_fits(X_small, y_small):
    return at_the_star(refits(X_small, y_small, gamma=1, C=3))


@removal.also_right
def solved_more_exactly_and_rounded(X_small, y_small):
    return np.round(at_the_star(refits(X_small, y_small, gamma=1, C=3, tol=1e-8)), 2)


@removal.also_right
def left_as_arrays(X_small, y_small):
    return [m.decision_function([[0.75, -0.75]]) for m in refits(X_small, y_small, gamma=1, C=3)]


@removal.mistake("These are predicted classes. Which method gives the value of f?")
def predicted_classes(X_small, y_small):
    return [m.predict([[0.75, -0.75]])[0] for m in refits(X_small, y_small, gamma=1, C=3)]


@removal.mistake("These models have scikit-learn's default gamma and C.")
def default_settings(X_small, y_small):
    return at_the_star(refits(X_small, y_small))


@removal.mistake("Your values are right. Look again at the order in which they are wanted.")
def swapped(X_small, y_small):
    return at_the_star(refits(X_small, y_small, ([], [5], [22]), gamma=1, C=3))


@removal.mistake(
    "All three of your models saw every row. `np.delete` returns a copy: do you fit on it?"
)
def nothing_removed(X_small, y_small):
    return at_the_star(refits(X_small, y_small, ([], [], []), gamma=1, C=3))


@removal.mistake(
    "All three values come from the last fit. Fitting a model again overwrites it: make three."
)
def one_model_refitted(X_small, y_small):
    return at_the_star(refits(X_small, y_small, ([5], [5], [5]), gamma=1, C=3))
