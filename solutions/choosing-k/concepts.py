from nearmark import Choice, SelectAll

sorted_rows = Choice(
    "sorted_rows",
    points=1,
    objectives=["O5"],
    answer="D",
    hints={
        "A": "It would be, with shuffled rows. Here, which species are in each round's training part?",
        "B": "Two thirds of the rows are used for fitting. But which species is in the fold being scored?",
        "C": "That is what guessing among three species gets. Can k-NN give a label that it has never seen?",
    },
)

curve_reading = SelectAll(
    "curve_reading",
    points=2,
    objectives=["O4"],
    answer="ABE",
    hints={
        "A": "Overfitting shows as a gap between the two lines. Where is the gap widest?",
        "B": "What accuracy would always answering with the commoner class get? Find that on the plot.",
        "C": "An overfitted model does well on its own training rows. Does the one with k = 251?",
        "D": "The two lines all but meet at several values of k. Are those models all good?",
        "E": "Compare the difference between the CV scores at k = 7 and k = 15 with the width of the band.",
        "F": "Find where the band is narrowest. Can a model be steadily bad?",
    },
)

next_step = Choice(
    "next_step",
    points=1,
    objectives=["O4"],
    answer="A",
    hints={
        "B": "A larger k averages over more rows, and further ones. Which kind of error does averaging reduce?",
        "C": "To see a peak, you must see the score come down again. What does the table say about k = 15?",
        "D": "The training score usually falls as k grows. Which row of the table is about unseen examples?",
    },
)

why_two_ks = Choice(
    "why_two_ks",
    points=1,
    objectives=["O4"],
    answer="A",
    hints={
        "B": "The chequerboard does best with a small k. Which kind of error is small when k is small?",
        "C": "The noisy problem does best with a large k. Is that a more flexible model, or a less flexible one?",
        "D": "Both problems have about 200 rows of each class. What would a large k do to one small square?",
    },
)

shortcuts = SelectAll(
    "shortcuts",
    points=2,
    objectives=["O5"],
    answer="ACE",
    hints={
        "A": "List what you needed to know in order to apply the square-root rule. Were the labels on the list?",
        "B": "In the elbow that you found by hand, did the error fall any further after you stopped?",
        "C": "Look again at the two panels that show one error curve. Does the bend stay in one place?",
        "D": "Whether you take the bend or the minimum, which rows would have made the choice?",
        "E": "The rule is not always right. Does it do harm as one candidate, if cross-validation is the judge?",
    },
)

weighted_training_score = Choice(
    "weighted_training_score",
    points=1,
    objectives=["O4"],
    answer="B",
    hints={
        "A": "If the model were that good, what would its CV score be? Compare the one that you found.",
        "C": "If k made no difference, would your seven CV scores differ? What is special about a training row?",
        "D": "The weights are 1/d, and nothing is learned. What is d for a training row's nearest neighbour?",
    },
)

why_scores_differ = SelectAll(
    "why_scores_differ",
    points=2,
    objectives=["O5"],
    answer="ABD",
    hints={
        "A": "In the picture, only the split changes from line to line. How much does the test score move?",
        "B": "Think of the coin-tossing models. Which rows picked our winner, and which score do they give?",
        "C": "Look at the diagram of the folds. In any one round, is a fold used both to fit and to validate?",
        "D": "What share of the training set does each round of cross-validation fit on? And the final model?",
        "E": "A k-NN model searches the rows that were passed to `.fit`. Which were those?",
    },
)
