from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC, SVR

from nearmark import Tolerance, Value

from . import hints


def both_scores(X_train, y_train, X_scored, y_scored):
    models = [SVC(), make_pipeline(StandardScaler(), SVC())]
    return [model.fit(X_train, y_train).score(X_scored, y_scored) for model in models]


# One bird in 100 may lie so near a boundary that solvers disagree on it.
scaling = Value(
    "scaling_scores",
    points=2,
    objectives=["O10"],
    tolerance=Tolerance(absolute=0.012),
    within=(0, 1),
)


@scaling.reference
def without_and_with(X_train, y_train, X_test, y_test):
    return both_scores(X_train, y_train, X_test, y_test)


@scaling.also_right
def standardized_by_hand(X_train, y_train, X_test, y_test):
    mean, deviation = X_train.mean(axis=0), X_train.std(axis=0, ddof=1)
    model = SVC().fit((X_train - mean) / deviation, y_train)
    raw = SVC().fit(X_train, y_train).score(X_test, y_test)
    return raw, model.score((X_test - mean) / deviation, y_test)


@scaling.mistake("These are the scores on the training birds.")
def on_train(X_train, y_train):
    return both_scores(X_train, y_train, X_train, y_train)


@scaling.mistake("Your scores are right. Look again at the order in which they are wanted.")
def swapped(X_train, y_train, X_test, y_test):
    return both_scores(X_train, y_train, X_test, y_test)[::-1]


@scaling.mistake(
    "Both your scores are the unscaled model's. Do the standardized features reach the second SVM?"
)
def never_scaled(X_train, y_train, X_test, y_test):
    return [SVC().fit(X_train, y_train).score(X_test, y_test)] * 2


@scaling.mistake("The second model learned from standardized birds, and was asked about raw ones.")
def test_rows_left_raw(X_train, y_train, X_test, y_test):
    models = [SVC().fit(X, y_train) for X in (X_train, StandardScaler().fit_transform(X_train))]
    return [model.score(X_test, y_test) for model in models]


@scaling.mistake(hints.PERCENT)
def percent(X_train, y_train, X_test, y_test):
    return [100 * score for score in both_scores(X_train, y_train, X_test, y_test)]


def two_predictions(svr, flippers, masses):
    return make_pipeline(StandardScaler(), svr).fit(flippers, masses).predict([[225], [350]])


masses = Value(
    "svr_masses", points=2, objectives=["O8"], tolerance=Tolerance(absolute=0.015), within=(0, 10)
)


@masses.reference
def scaled_svr(flippers, mass_kg):
    return two_predictions(SVR(gamma=0.5, C=1, epsilon=0.3), flippers, mass_kg)


@masses.also_right
def solved_more_exactly_and_rounded(flippers, mass_kg):
    return two_predictions(SVR(gamma=0.5, epsilon=0.3, tol=1e-8), flippers, mass_kg).round(2)


@masses.mistake("This SVR measures distances in millimetres. Which step should come before it?")
def unscaled(flippers, mass_kg):
    return SVR(gamma=0.5, epsilon=0.3).fit(flippers, mass_kg).predict([[225], [350]])


@masses.mistake("This tube has scikit-learn's default width. Which argument sets it?")
def default_epsilon(flippers, mass_kg):
    return two_predictions(SVR(gamma=0.5), flippers, mass_kg)


@masses.mistake("This model has scikit-learn's default gamma.")
def default_gamma(flippers, mass_kg):
    return two_predictions(SVR(epsilon=0.3), flippers, mass_kg)


@masses.mistake("This model was fitted to grams. Our C and epsilon are meant for kilograms.")
def in_grams(flippers, mass_kg):
    return two_predictions(SVR(gamma=0.5, epsilon=0.3), flippers, 1000 * mass_kg)


@masses.mistake("The model learned from standardized lengths, and was asked about raw ones.")
def queries_left_raw(flippers, mass_kg):
    model = SVR(gamma=0.5, epsilon=0.3).fit(StandardScaler().fit_transform(flippers), mass_kg)
    return model.predict([[225], [350]])
