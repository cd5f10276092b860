import numpy as np
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.svm import SVC

from nearmark import Tolerance, Value

from . import hints

POSITIONS = "These are positions in the table. Which values of gamma and C do they stand for?"


def fold_scores(X, y, gammas, Cs):
    return np.array([[cross_val_score(SVC(gamma=g, C=C), X, y, cv=5) for C in Cs] for g in gammas])


# One row in 100 may lie so near a boundary that solvers disagree on it.
table = Value(
    "cv_table", points=3, objectives=["O9"], tolerance=Tolerance(absolute=0.015), within=(0, 1)
)


@table.reference
def mean_over_folds(X_tune, y_tune, gammas, Cs):
    return fold_scores(X_tune, y_tune, gammas, Cs).mean(axis=2)


@table.also_right
def with_grid_search(X_tune, y_tune, gammas, Cs):
    search = GridSearchCV(SVC(), {"gamma": gammas, "C": Cs}, cv=5).fit(X_tune, y_tune)
    return search.cv_results_["mean_test_score"].reshape(len(Cs), len(gammas)).T.round(2).tolist()


@table.mistake("Rows and columns have changed places. Which dial should give the rows?")
def transposed(X_tune, y_tune, gammas, Cs):
    return fold_scores(X_tune, y_tune, gammas, Cs).mean(axis=2).T


@table.mistake("These models were scored on the rows that they were fitted on.")
def training_scores(X_tune, y_tune, gammas, Cs):
    return [
        [SVC(gamma=g, C=C).fit(X_tune, y_tune).score(X_tune, y_tune) for C in Cs] for g in gammas
    ]


@table.mistake("Each entry is the score of its best fold. How should the five be combined?")
def best_fold(X_tune, y_tune, gammas, Cs):
    return fold_scores(X_tune, y_tune, gammas, Cs).max(axis=2)


@table.mistake("Your four columns are the same. Does C reach the model?")
def c_ignored(X_tune, y_tune, gammas):
    return fold_scores(X_tune, y_tune, gammas, [1]).mean(axis=2).repeat(4, axis=1)


@table.mistake(hints.PERCENT)
def percent(X_tune, y_tune, gammas, Cs):
    return 100 * fold_scores(X_tune, y_tune, gammas, Cs).mean(axis=2)


def row_then_column(table):
    scores = np.round(table, 9)  # so that rounding error cannot settle a tie
    row = scores[:, 0].argmax()
    return row, scores[row].argmax()


def highest_cell(table):
    return np.unravel_index(np.round(table, 9).argmax(), np.shape(table))


def values_at(cell, gammas, Cs):
    return [float(gammas[cell[0]]), float(Cs[cell[1]])]


CANDIDATES = [0.01, 0.1, 1, 10, 100, 1000]

in_turn = Value("one_at_a_time", points=1, objectives=["O9"], one_of=CANDIDATES)


@in_turn.reference
def gamma_then_c(cv_table, gammas, Cs):
    return values_at(row_then_column(cv_table), gammas, Cs)


@in_turn.mistake(
    "This is the best cell of the whole table. With C held at 1, which cells can you see?"
)
def looked_everywhere(cv_table, gammas, Cs):
    return values_at(highest_cell(cv_table), gammas, Cs)


@in_turn.mistake(
    "Your gamma is right. Look along its row: is the largest C the one that scores best?"
)
def largest_c(cv_table, gammas, Cs):
    return values_at((row_then_column(cv_table)[0], -1), gammas, Cs)


@in_turn.mistake(POSITIONS)
def positions_in_turn(cv_table):
    return row_then_column(cv_table)


together = Value("best_pair", points=1, objectives=["O9"], one_of=CANDIDATES)


@together.reference
def best_of_all(cv_table, gammas, Cs):
    return values_at(highest_cell(cv_table), gammas, Cs)


@together.mistake("This is where tuning one dial at a time ends. Does any other cell beat it?")
def tuned_in_turn(cv_table, gammas, Cs):
    return values_at(row_then_column(cv_table), gammas, Cs)


@together.mistake("Your values are right. Look again at the order in which they are wanted.")
def c_first(cv_table, gammas, Cs):
    return values_at(highest_cell(cv_table), gammas, Cs)[::-1]


@together.mistake(POSITIONS)
def positions_of_best(cv_table):
    return highest_cell(cv_table)
