from nearmark import Choice, Value, Written

what_to_report = Choice(
    "what_to_report",
    points=1,
    objectives=["O5"],
    answer="B",
    hints={
        "A": "Once the test rows have picked a winner, are they still unseen? Think of the coin-tossing models.",
        "C": "The CV score picked the winner from several candidates. Which score had no part in the choice?",
        "D": "The rows would be different, but the same rows would still both choose the model and judge it.",
    },
)

line = Value("leaky_line", points=1, objectives=["O5"], within=(1, 6))


@line.reference
def cross_validates_on_all_rows():
    return 3


@line.mistake(
    "Stratifying only keeps the classes in proportion. Which later line ignores the split?"
)
def the_split():
    return 1


@line.mistake("This line makes unfitted models, and touches no data. Which lines do touch data?")
def the_candidates():
    return 2


@line.mistake("Taking the highest score is right. But from which rows did those scores come?")
def the_choice():
    return 4


@line.mistake("Refitting the winner on the training set is right. How did it become the winner?")
def the_refit():
    return 5


@line.mistake("One score at the end is what the test set is for. Were its rows used before that?")
def the_test():
    return 6


copied_rows = Choice(
    "copied_rows",
    points=1,
    objectives=["O4", "O5"],
    answer="C",
    hints={
        "A": "A copy tells the model nothing new about tumours. Why might it help k = 1 in particular?",
        "B": "Only training rows were copied, and a CV score does not use the test set. Which rows judge it?",
        "D": "More data usually allows a larger k. When a copied row is validated, what is its nearest neighbour?",
    },
)

reply_to_colleague = Written(
    "reply_to_colleague",
    objectives=["O5"],
    rubric={
        "Explains that the same rows chose k and scored it, so the best of many noisy scores "
        "includes luck and is likely to be too high": 1,
        "Proposes choosing k by cross-validation, or on a validation set, within the training data": 1,
        "Proposes refitting and scoring once on rows that had no part in the choice: new rows, or "
        "the old test set with the caveat that it has been looked at": 1,
    },
    model_answer="""
        Those 80 rows both chose k and graded it, so they are no longer a fair test. Each of the hundred
        scores is partly luck, and taking the highest selects for good luck, so the accuracy on the
        client's data will probably be below 95%. We should compare the values of k by cross-validation
        on the training set alone, and take the one with the best mean validation score. Then we should
        refit that model on the whole training set, and score it once on rows that played no part in any
        choice. As we have already studied our test set, newly collected rows would be best, and with as
        few as 80 we should say that the figure could be off by several points.
    """,
)
