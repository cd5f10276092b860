"""The table is a property, because two standard deviations are right: numpy's and pandas'."""

import numpy as np
import pandas as pd
from sklearn.model_selection import KFold, cross_validate
from sklearn.neighbors import KNeighborsClassifier

from nearmark import Property

# A rule cannot see the notebook. Every build checks these numbers against the reference.
MEAN_TRAIN = [1, 0.921786, 0.907025, 0.904517, 0.908919, 0.873743, 0.628142]
MEAN_CV = [0.851456, 0.884272, 0.884304, 0.884304, 0.907057, 0.871835, 0.628165]
STD_CV = [0.049621, 0.031861, 0.033673, 0.026238, 0.018597, 0.024363, 0.003876]
ROUNDING = 0.00051
# At k = 3, one training row has a tie for third place. The number above is midway between the two ways.
ONE_TIE = 0.00032

table = Property("cv_table", points=4, objectives=["O4", "O5"])


def close(column, expected, margin):
    return np.allclose(np.array(column, float), expected, rtol=0, atol=margin)


@table.rule(
    "it must have the columns mean_train, mean_cv and std_cv, each with a number for each k in `ks`",
    public=True,
)
def has_the_columns(answer):
    columns = [answer.get(name) for name in ("mean_train", "mean_cv", "std_cv")]
    return all(
        isinstance(column, list)
        and len(column) == 7
        and all(isinstance(number, (int, float)) for number in column)
        for column in columns
    )


@table.rule("mean_cv must be the mean validation score, with `cv=5` on the training set")
def mean_cv_is_right(answer):
    return close(answer["mean_cv"], MEAN_CV, ROUNDING)


@table.rule("mean_train must be the mean of the five training scores")
def mean_train_is_right(answer):
    return close(answer["mean_train"], MEAN_TRAIN, ROUNDING + ONE_TIE)


@table.rule("std_cv must be the standard deviation of the five validation scores")
def std_cv_is_right(answer):
    deviations = [np.multiply(STD_CV, np.sqrt(5 / (5 - ddof))) for ddof in (0, 1)]
    return any(close(answer["std_cv"], expected, ROUNDING) for expected in deviations)


def score_table(ks, X, y, cv=5):
    rows = []
    for k in ks:
        scores = cross_validate(KNeighborsClassifier(k), X, y, cv=cv, return_train_score=True)
        rows.append(
            {
                "mean_train": scores["train_score"].mean(),
                "mean_cv": scores["test_score"].mean(),
                "std_cv": scores["test_score"].std(),
            }
        )
    return pd.DataFrame(rows, index=ks)


@table.reference
def five_folds(ks, X_train, y_train):
    return score_table(ks, X_train, y_train)


@table.also_right
def with_pandas_and_rounded(ks, X_train, y_train):
    rows = []
    for k in ks:
        model = KNeighborsClassifier(k, algorithm="brute")
        scores = pd.DataFrame(cross_validate(model, X_train, y_train, return_train_score=True))
        rows.append(
            [k, scores.test_score.std(), scores.test_score.mean(), scores.train_score.mean()]
        )
    return pd.DataFrame(rows, columns=["k", "std_cv", "mean_cv", "mean_train"]).round(3)


@table.mistake("These scores come from all the rows. Which of them should still be put away?")
def all_rows(ks, X, y):
    return score_table(ks, X, y)


@table.mistake("Your folds are not stratified. Pass `cv=5`, and let scikit-learn make them.")
def plain_folds(ks, X_train, y_train):
    return score_table(ks, X_train, y_train, cv=KFold(5))


def right_table():
    return pd.DataFrame({"mean_train": MEAN_TRAIN, "mean_cv": MEAN_CV, "std_cv": STD_CV})


@table.mistake("The two means have changed places. Which rows does `test_score` describe?")
def means_swapped():
    return right_table().assign(mean_train=MEAN_CV, mean_cv=MEAN_TRAIN)


@table.mistake("These are percentages. The question asks for fractions, between 0 and 1.")
def percent():
    return 100 * right_table()


@table.mistake("Two decimals are too few to tell the candidates apart.")
def two_decimals():
    return right_table().round(2)


@table.mistake("Your last column is the variance. How is the standard deviation related to it?")
def variance():
    return right_table().assign(std_cv=np.square(STD_CV))


@table.mistake("Your last column is the standard error. Give the spread of the scores themselves.")
def standard_error():
    return right_table().assign(std_cv=np.divide(STD_CV, np.sqrt(5)))


@table.mistake(
    "Your mean_train comes from one fit on the whole training set. `cross_validate` can give one for each fold."
)
def one_training_score(ks, X_train, y_train):
    scores = [KNeighborsClassifier(k).fit(X_train, y_train).score(X_train, y_train) for k in ks]
    return right_table().assign(mean_train=scores)


@table.mistake("Your two means are the same. Which entry holds the scores on the training folds?")
def validation_scores_twice():
    return right_table().assign(mean_train=MEAN_CV)
