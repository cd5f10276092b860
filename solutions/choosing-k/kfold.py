import random

import numpy as np

from nearmark import Property

kfold = Property(
    "kfold_indices",
    points=4,
    objectives=["O5"],
    public=[(6, 3), (7, 2), (11, 4), (10, 5)],
    forbid=["sklearn.model_selection"],
)


@kfold.hidden("folds of equal size")
def equal_folds(rng):
    for n_folds in (2, 5, rng.integers(6, 11)):
        yield int(n_folds * rng.integers(4, 15)), int(n_folds)


@kfold.hidden("rows left over")
def remainders(rng):
    for n_folds, left_over in ((3, 1), (5, 2), (7, 6), (10, 5), (12, 7)):
        yield n_folds * int(rng.integers(3, 12)) + left_over, n_folds


@kfold.hidden("nearly as many folds as rows")
def tiny_folds(rng):
    n = int(rng.integers(8, 16))
    yield from ((2, 2), (n, n), (n, n - 1), (2 * n - 1, n))


@kfold.rule("there must be `n_folds` pairs, each of them (train, validation)", public=True)
def a_pair_for_each_fold(folds, n, n_folds):
    return len(folds) == n_folds and all(len(pair) == 2 for pair in folds)


@kfold.rule("every index must be a whole number from 0 to n - 1", public=True)
def indices_in_range(folds, n, n_folds):
    return all(set(part) <= set(range(n)) for pair in folds for part in pair)


@kfold.rule("no row may be in both parts of one pair", public=True)
def parts_are_apart(folds, n, n_folds):
    return all(set(train).isdisjoint(validation) for train, validation in folds)


@kfold.rule("every row must be in exactly one validation part", public=True)
def each_row_validated_once(folds, n, n_folds):
    return sorted(row for _, validation in folds for row in validation) == list(range(n))


@kfold.rule("each training part must hold all the other rows, once each", public=True)
def the_rest_train(folds, n, n_folds):
    return all(sorted([*train, *validation]) == list(range(n)) for train, validation in folds)


@kfold.rule("the validation parts may differ in size by at most one", public=True)
def sizes_are_even(folds, n, n_folds):
    sizes = [len(validation) for _, validation in folds]
    return max(sizes) - min(sizes) <= 1


@kfold.reference
def kfold_indices(n, n_folds):
    rows = np.arange(n)
    return [(np.setdiff1d(rows, part), part) for part in np.array_split(rows, n_folds)]


@kfold.also_right
def dealt_like_cards(n, n_folds):
    return [
        [[row for row in range(n) if row % n_folds != fold], range(fold, n, n_folds)]
        for fold in range(n_folds)
    ]


@kfold.also_right
def shuffled(n, n_folds):
    rows = random.Random(n).sample(range(n), n)
    for fold in range(n_folds):
        start, stop = fold * n // n_folds, (fold + 1) * n // n_folds
        yield rows[:start] + rows[stop:], rows[start:stop]


def with_the_rest(n, parts):
    return [(np.setdiff1d(np.arange(n), part), part) for part in parts]


def blocks(n, n_folds):
    return np.array_split(np.arange(n), n_folds)


LEFT_OVER = "When `n_folds` does not divide `n`, the rows left over are never validated. Which folds could take them?"


@kfold.mistake(LEFT_OVER)
def remainder_only_trains(n, n_folds):
    return with_the_rest(n, blocks(n - n % n_folds, n_folds))


@kfold.mistake(LEFT_OVER)
def remainder_dropped(n, n_folds):
    kept = n - n % n_folds
    return with_the_rest(kept, blocks(kept, n_folds))


@kfold.mistake("One fold takes all the rows that are left over. How could they be shared out?")
def remainder_in_the_last_fold(n, n_folds):
    return with_the_rest(n, np.split(np.arange(n), n // n_folds * np.arange(1, n_folds)))


@kfold.mistake(
    "You round every fold's size up, so the last ones run short. How many folds need an extra row?"
)
def size_rounded_up(n, n_folds):
    return with_the_rest(n, np.split(np.arange(n), -(-n // n_folds) * np.arange(1, n_folds)))


@kfold.mistake("Each training part holds every row, even those that it will be scored on.")
def trains_on_everything(n, n_folds):
    return [(np.arange(n), part) for part in blocks(n, n_folds)]


@kfold.mistake("A row at the edge of each fold is on both sides. Look at where your slices end.")
def edge_row_shared(n, n_folds):
    return [(np.r_[: part[0], part[-1] : n], part) for part in blocks(n, n_folds)]


@kfold.mistake("You train only on the rows after the fold. What about those before it?")
def only_later_rows_train(n, n_folds):
    return [(np.arange(part[-1] + 1, n), part) for part in blocks(n, n_folds)]


@kfold.mistake("The parts are right. Look again at their order within each pair.")
def validation_first(n, n_folds):
    return [pair[::-1] for pair in with_the_rest(n, blocks(n, n_folds))]


@kfold.mistake("Your rows are numbered from 1. What is the index of an array's first row?")
def counted_from_one(n, n_folds):
    return [(train + 1, part + 1) for train, part in with_the_rest(n, blocks(n, n_folds))]


@kfold.mistake("These are the validation parts alone. Each needs its training part beside it.")
def no_training_parts(n, n_folds):
    return blocks(n, n_folds)


@kfold.mistake("You always make five folds. Where does `n_folds` come in?")
def always_five(n, n_folds):
    return with_the_rest(n, blocks(n, 5))


@kfold.mistake("Only the first pair comes back. Is your `return` inside the loop?")
def returns_in_the_loop(n, n_folds):
    return with_the_rest(n, blocks(n, n_folds))[:1]


@kfold.mistake(
    "Some rows are validated twice and others never. If you shuffle, do so once, before you cut."
)
def shuffled_for_each_fold(n, n_folds):
    rng = np.random.default_rng(0)
    return with_the_rest(n, [rng.permutation(n)[part] for part in blocks(n, n_folds)])
