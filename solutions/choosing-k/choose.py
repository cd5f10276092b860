import numpy as np
from sklearn.model_selection import cross_val_score
from sklearn.neighbors import KNeighborsClassifier

from nearmark import Value

# These two mistakes happen to give the same score, to three decimals.
ONE_K_OR_ALL_ROWS = "Check two things. Did you try every k, and not only the one that suits equal weights? Did you use only the training rows?"


def cv_means(ks, X, y, weights="uniform"):
    return [cross_val_score(KNeighborsClassifier(k, weights=weights), X, y).mean() for k in ks]


def held_out_scores(ks, X_train, y_train, X_scored, y_scored, weights="uniform"):
    models = [KNeighborsClassifier(k, weights=weights).fit(X_train, y_train) for k in ks]
    return [model.score(X_scored, y_scored) for model in models]


best = Value("best_k", points=2, objectives=["O5"], one_of=[1, 3, 7, 15, 35, 101, 251])


@best.reference
def highest_cv(ks, X_train, y_train):
    return ks[np.argmax(cv_means(ks, X_train, y_train))]


@best.mistake("This k has the best training score. Does that score say how it does on new rows?")
def highest_training_score(ks, X_train, y_train):
    return ks[np.argmax(held_out_scores(ks, X_train, y_train, X_train, y_train))]


@best.mistake(
    "This k does best on the test set, which should have no say. Which of the curve's two lines should decide?"
)
def highest_test_score(ks, X_train, y_train, X_test, y_test):
    return ks[np.argmax(held_out_scores(ks, X_train, y_train, X_test, y_test))]


@best.mistake("This k has the smallest gap and the smallest deviation. But how accurate is it?")
def steadiest(ks):
    return ks[-1]


@best.mistake("This is the winner's position in `ks`. Which k is at that position?")
def position(ks, X_train, y_train):
    return int(np.argmax(cv_means(ks, X_train, y_train)))


@best.mistake("This is where the curve first levels off. Does it go any higher further on?")
def first_bend(ks):
    return ks[1]


weighted = Value("best_weighted_cv", points=2, objectives=["O5"], decimals=3, within=(0, 1))


@weighted.reference
def best_of_seven(ks, X_train, y_train):
    return max(cv_means(ks, X_train, y_train, weights="distance"))


@weighted.mistake(ONE_K_OR_ALL_ROWS)
def only_one_k(X_train, y_train):
    return cv_means([35], X_train, y_train, weights="distance")[0]


@weighted.mistake("This is the best score with equal weights. Did `weights` reach the model?")
def equal_weights(X_train, y_train):
    return cv_means([35], X_train, y_train)[0]


@weighted.mistake("This is a training score. Which rows should each model be scored on?")
def on_training_rows(X_train, y_train):
    return held_out_scores([1], X_train, y_train, X_train, y_train, weights="distance")[0]


@weighted.mistake(ONE_K_OR_ALL_ROWS)
def all_rows(ks, X, y):
    return max(cv_means(ks, X, y, weights="distance"))


@weighted.mistake("This is the last candidate's score. Is it the highest of the seven?")
def last_candidate(ks, X_train, y_train):
    return cv_means(ks[-1:], X_train, y_train, weights="distance")[0]


final = Value("test_accuracy", points=2, objectives=["O5"], decimals=3, within=(0, 1))


@final.reference
def refitted(best_k, X_train, y_train, X_test, y_test):
    return KNeighborsClassifier(best_k).fit(X_train, y_train).score(X_test, y_test)


@final.mistake("This is the accuracy on the rows that the model was fitted on.")
def scored_on_train(best_k, X_train, y_train):
    return KNeighborsClassifier(best_k).fit(X_train, y_train).score(X_train, y_train)


@final.mistake("This is the CV score, which helped to choose k. What does the test set say?")
def cv_score_again(best_k, X_train, y_train):
    return cv_means([best_k], X_train, y_train)[0]


@final.mistake(
    "This is the best test score of any candidate. Score only the model that you had already chosen, fitted on the training rows alone."
)
def best_on_the_test_set(ks, X_train, y_train, X_test, y_test):
    return max(held_out_scores(ks, X_train, y_train, X_test, y_test))


@final.mistake("This model was fitted on the test rows, so it looks for neighbours among them.")
def fitted_on_test(best_k, X_test, y_test):
    return KNeighborsClassifier(best_k).fit(X_test, y_test).score(X_test, y_test)


@final.mistake("Refit on the whole training set, but no more: this model has seen the test rows.")
def fitted_on_all_rows(best_k, X, y, X_test, y_test):
    return KNeighborsClassifier(best_k).fit(X, y).score(X_test, y_test)


@final.mistake("This is a percentage. The question asks for a fraction, between 0 and 1.")
def percent(best_k, X_train, y_train, X_test, y_test):
    return 100 * KNeighborsClassifier(best_k).fit(X_train, y_train).score(X_test, y_test)
