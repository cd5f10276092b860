import numpy as np
from sklearn.base import clone
from sklearn.metrics import accuracy_score
from sklearn.neighbors import KNeighborsClassifier

from nearmark import Property

from .cross_val_cases import THREE_FOLDS, TWO_FOLDS, fold_accuracies, problem


def with_a_model(answer, model_settings, X, y, folds):
    return answer(KNeighborsClassifier(**model_settings), X, y, folds)


cross_val = Property(
    "cross_val_accuracy",
    points=4,
    objectives=["O5"],
    probe=with_a_model,
    public=[THREE_FOLDS, TWO_FOLDS],
    arrays=False,
    forbid=["sklearn.model_selection"],
)


@cross_val.hidden("five equal folds")
def five_folds(rng):
    yield problem(rng, (40, 2), 5, [0, 1], n_neighbors=3)


@cross_val.hidden("other numbers and sizes of folds")
def other_folds(rng):
    yield problem(rng, (23, 1), 3, [0, 1], n_neighbors=1)
    yield problem(rng, (27, 3), 6, [-4, 70], n_neighbors=3)


@cross_val.hidden("other models and labels")
def other_models(rng):
    yield problem(rng, (38, 5), 4, ["yes", "no"], n_neighbors=7, metric="chebyshev")


# A public rule's code goes to students, so these two state the examples' scores as numbers.
@cross_val.rule("this example's folds score 1, 1 and 0, so the result must be 2/3", public=True)
def first_example(score, settings, X, y, folds):
    return len(X) != 7 or abs(score - 2 / 3) < 1e-6


@cross_val.rule("this example's folds score 0.6 and 1, so the result must be 0.8", public=True)
def second_example(score, settings, X, y, folds):
    return len(X) != 9 or abs(score - 0.8) < 1e-6


@cross_val.rule("it must be the mean of the folds' validation accuracies")
def is_the_mean(score, settings, X, y, folds):
    return abs(score - fold_accuracies(settings, X, y, folds).mean()) < 1e-6


# With a probe, each answer below returns the function that a student would have written.
def mean_over_folds(model, X, y, folds):
    scores = []
    for train, validation in folds:
        model.fit(X[train], y[train])
        scores.append(model.score(X[validation], y[validation]))
    return np.mean(scores)


@cross_val.reference
def fitted_in_place():
    return mean_over_folds


@cross_val.also_right
def cloned():
    def answer(model, X, y, folds):
        total = 0
        for train, validation in folds:
            copy = clone(model).fit(X[train], y[train])
            total += accuracy_score(y[validation], copy.predict(X[validation]))
        return total / len(folds)

    return answer


@cross_val.also_right
def counted_by_hand():
    def answer(model, X, y, folds):
        hits = [model.fit(X[a], y[a]).predict(X[b]) == y[b] for a, b in folds]
        print(hits)
        return float(sum(sum(fold) / len(fold) for fold in hits) / len(hits))

    return answer


def each_fold(model, X, y, folds):
    return [np.mean(model.fit(X[a], y[a]).predict(X[b]) == y[b]) for a, b in folds]


def combined_by(combine):
    return lambda *arguments: combine(each_fold(*arguments))


def on_other_rows(rows):
    """`rows(train, validation)` gives the rows to fit on, and the rows to score."""
    return lambda model, X, y, folds: np.mean(each_fold(model, X, y, [rows(*f) for f in folds]))


@cross_val.mistake("This is the last fold's score alone. What happens to the earlier ones?")
def last_fold():
    return lambda model, X, y, folds: each_fold(model, X, y, folds[-1:])[0]


@cross_val.mistake("This is the first fold's score alone. Is your `return` inside the loop?")
def first_fold():
    return lambda model, X, y, folds: each_fold(model, X, y, folds[:1])[0]


@cross_val.mistake("Only the last fold's score is in your total. Do you add to it, or replace it?")
def total_overwritten():
    return lambda model, X, y, folds: each_fold(model, X, y, folds[-1:])[0] / len(folds)


@cross_val.mistake("You divide by five, however many folds there are.")
def divided_by_five():
    return combined_by(lambda scores: sum(scores) / 5)


@cross_val.mistake("Your divisor is one too small. Is it the last index, rather than the count?")
def divided_by_last_index():
    return combined_by(lambda scores: sum(scores) / (len(scores) - 1))


@cross_val.mistake("This is the sum of the folds' scores. One step remains.")
def never_divided():
    return combined_by(sum)


@cross_val.mistake("This is a percentage. The question asks for a fraction, between 0 and 1.")
def percent():
    return combined_by(lambda scores: 100 * np.mean(scores))


@cross_val.mistake("These are the folds' own scores. Return one number that sums them up.")
def not_averaged():
    return each_fold


@cross_val.mistake(
    "You pool all the rows, so a larger fold counts for more. Score each fold first."
)
def pooled():
    def answer(model, X, y, folds):
        return np.average(each_fold(model, X, y, folds), weights=[len(b) for _, b in folds])

    return answer


@cross_val.mistake("Each model is scored on the rows that it was fitted on.")
def scored_on_train():
    return on_other_rows(lambda train, validation: (train, train))


@cross_val.mistake(
    "The model is fitted on all the rows, so it has seen those that it is scored on."
)
def fitted_on_everything():
    return on_other_rows(lambda train, validation: (np.r_[train, validation], validation))


@cross_val.mistake(
    "You make a model of your own. Use the one that is passed in, with its settings."
)
def own_model():
    return lambda model, X, y, folds: np.mean(each_fold(KNeighborsClassifier(), X, y, folds))


@cross_val.mistake("You fit on the validation part and score on the training part.")
def parts_swapped():
    return on_other_rows(lambda train, validation: (validation, train))


ROUNDED = "Your result is close, but it looks rounded. Return it with all its digits."


@cross_val.mistake(ROUNDED)
def two_decimals():
    return combined_by(lambda scores: round(np.mean(scores), 2))


@cross_val.mistake(ROUNDED)
def four_decimals():
    return combined_by(lambda scores: round(np.mean(scores), 4))
