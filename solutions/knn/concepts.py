from nearmark import Choice, SelectAll, Written

where_it_looks = Choice(
    "where_it_looks",
    points=1,
    objectives=["O3"],
    answer="D",
    hints={
        "A": "Neighbours are useful for their labels. In real use, which examples have known labels?",
        "B": "If the test examples were searched, who would be each one's nearest neighbour?",
        "C": "To search only its own class, the model would need to know the very thing it predicts.",
    },
)

raising_k = SelectAll(
    "raising_k",
    points=2,
    objectives=["O4"],
    answer="BD",
    hints={
        "A": "A flexible model can bend around single points. In which of the four pictures does it?",
        "B": "Compare the boundaries for k = 1 and k = 75. What became of the spikes?",
        "C": "What is the training accuracy at k = 1, and how much higher could it go?",
        "D": "Compare the thin lines for k = 1 and k = 50. Where do different samples agree?",
        "E": "Bias is the error that all the thin lines share. In which panel do they all miss the ends?",
    },
)

perfect_score = Choice(
    "perfect_score",
    points=1,
    objectives=["O4"],
    answer="A",
    hints={
        "B": "The species overlap in the picture, yet the score is perfect. When a training bird is "
        "the query, who is its nearest neighbour?",
        "C": "Compare the test scores for k = 1 and k = 9. Do they rank as the training scores do?",
        "D": "Memorising does not make a model useless: look at the test score for k = 1.",
    },
)

beyond_the_data = Choice(
    "beyond_the_data",
    points=1,
    objectives=["O3"],
    answer="C",
    hints={
        "A": "k-NN fits no trend. Can the mean of three masses exceed the largest of them?",
        "B": "However far away the query is, how many birds go into the mean?",
        "D": "k-NN has no limit on distance. Some three birds are always the nearest.",
    },
)

larger_training_set = SelectAll(
    "larger_training_set",
    points=2,
    objectives=["O3"],
    answer="AB",
    hints={
        "A": "What does a fitted k-NN model consist of?",
        "B": "How many distances does one prediction need, before and after?",
        "C": "Look at what your own `knn_classify` is given each time that it predicts.",
        "D": "Does a smaller k spare you from measuring any of the distances?",
    },
)

advice_on_k = Written(
    "advice_on_k",
    objectives=["O4"],
    rubric={
        "Explains that at k = 1 each training example is its own nearest neighbour, so the perfect "
        "score says nothing about new data": 1,
        "Says that a larger k is less flexible, with lower variance and higher bias": 1,
        "Proposes a comparison on examples that the model was not fitted on, such as held-back "
        "data or cross-validation": 1,
    },
    model_answer="""
        When a training example is the query, its nearest neighbour is itself, at distance 0, so k = 1
        returns its own label whatever the data are like. The perfect score shows only that the model
        stored the training set, noise and all. Raising k makes the model less flexible, not more: each
        prediction averages over more examples, which lowers the variance and raises the bias. On noisy
        data that trade is often worth making, so k = 15 may well do better on new examples. To find out,
        compare the two by cross-validation on the training data, and keep the test set for the end.
    """,
)
