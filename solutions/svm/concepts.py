from nearmark import Choice, SelectAll, Written

kernel_facts = SelectAll(
    "kernel_facts",
    points=2,
    objectives=["O8"],
    answer="BE",
    hints={
        "A": "Follow any of the three curves to the right. Does it rise or fall?",
        "B": "How far is an example from itself? Put that into the formula.",
        "C": "At distance 2, which of the three curves is still well above 0?",
        "D": "Do the labels appear in the kernel's formula? Can a power of e be negative?",
        "E": "Does any of the three curves ever turn upwards? What does that say about the order of the examples?",
    },
)

support_facts = SelectAll(
    "support_facts",
    points=2,
    objectives=["O8"],
    answer="BC",
    hints={
        "A": "Count the support vectors in the explorer, with a very large gamma or a very small C.",
        "B": "Does an example on the wrong side meet its target? Look at row 5 in the picture.",
        "C": "What did removing row 22 do? Try fitting on the rows in `small_svm.support_` alone.",
        "D": "Set the explorer to gamma = 1 and C = 1, and look at the topmost points. Are any unringed points nearer to the boundary than they are?",
        "E": "You could list the support vectors before there was any query. When are they chosen?",
    },
)

next_step = Choice(
    "next_step",
    points=1,
    objectives=["O9"],
    answer="C",
    hints={
        "A": "C prices shortfalls on the training rows. Is that where this model makes its mistakes?",
        "B": "The training score is perfect already. Is the model missing detail, or following too much of it?",
        "D": "How much do the other rows shape the boundary now? And is a noisy example likely to be one of them?",
    },
)

grid_lessons = SelectAll(
    "grid_lessons",
    points=2,
    objectives=["O9"],
    answer="CD",
    hints={
        "A": "Read each row from left to right. Does the score ever drop?",
        "B": "Mark the best cell of each row. Do the marks fall in one column?",
        "C": "Compare the two ends of the row for the smallest gamma.",
        "D": "Look at the cell where tuning one dial at a time ended. What beats it, and where is that?",
        "E": "Read along the row for the largest gamma. Does it ever come near the best score?",
    },
)

knn_against_svm = SelectAll(
    "knn_against_svm",
    points=2,
    objectives=["O10"],
    answer="BDF",
    hints={
        "A": "Look back at the decision function. Do all of its terms count equally?",
        "B": "What do both models compute between two rows? Recall your two scores on the penguins.",
        "C": "Is there a dual coefficient for each feature, or for each kept example? Recall your two scores on the penguins.",
        "D": "What does each of the two models have to do in `.fit`?",
        "E": "Which values of k give islands around single points? Which values of gamma do?",
        "F": "Which arguments did `svm_decision` need, and which did `knn_classify` need?",
    },
)

model_for_reviews = Choice(
    "model_for_reviews",
    points=1,
    objectives=["O10"],
    answer="B",
    hints={
        "A": "On the simulated documents, how much accuracy did the curved boundary buy, and at what cost?",
        "C": "How many distances would k-NN measure for each new review?",
        "D": "What happened to the RBF SVM's fitting time each time that the documents doubled?",
        "E": "Look at the reason. Could a linear SVM separate one class from another that surrounds it?",
    },
)

advice_on_tuning = Written(
    "advice_on_tuning",
    objectives=["O9"],
    rubric={
        "Says that gamma sets how far each example's influence reaches, and that a larger gamma moves towards overfitting": 1,
        "Says that C prices shortfalls on the training rows, and that a larger C moves towards overfitting, so fewer training mistakes need not mean a better CV score": 1,
        "Recommends cross-validating pairs of values because the best value of one depends on the other, and supports this with numbers from their own table": 1,
    },
    model_answer="""
        Gamma sets how quickly similarity fades with distance: a larger gamma gives each support vector a
        shorter reach, so the boundary can wrap around single points and overfit. C is the price of a
        training example falling short of its target, and a larger C also moves towards overfitting. The
        mistakes that it removes are on the training rows, not on new ones: at gamma = 0.1, raising C from
        100 to 1000 lowers the CV accuracy from 0.87 to 0.80. As both dials change flexibility, the best
        value of one depends on the other. With C at 1 the best gamma is 1, and no other C improves on its
        0.80, yet gamma = 0.1 with C = 100 reaches 0.87. So cross-validate a grid of pairs, refit the
        winner, and score it once on a test set.
    """,
)
