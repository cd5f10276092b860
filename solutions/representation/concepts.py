from nearmark import Choice, SelectAll, Written

after_standardizing = SelectAll(
    "after_standardizing",
    points=2,
    objectives=["O1", "O6"],
    answer="AD",
    hints={
        "A": "Multiply an income, the mean and the standard deviation all by 100. What becomes of the z-score?",
        "B": "Whose means were subtracted from the test rows? Must the test rows have those same means?",
        "C": "Look at what goes into a z-score. Do the labels appear anywhere in it?",
        "D": "Compare your two answers about the newcomer's nearest customer.",
        "E": "What is the z-score of a value that is three standard deviations above the mean?",
    },
)

treat_floor_area = Choice(
    "treat_floor_area",
    points=1,
    objectives=["O6"],
    answer="B",
    hints={
        "A": "Two houses often differ by 50 square metres. How much can a one-hot column add beside that?",
        "C": "One-hot encoded, is a house of 100 square metres nearer to one of 101 than to one of 230?",
        "D": "Look at price against floor area. A wide range can be mended; lost information cannot.",
    },
)

treat_bedrooms = Choice(
    "treat_bedrooms",
    points=1,
    objectives=["O6"],
    answer="D",
    hints={
        "A": "One-hot encoding makes all different values equally far apart. Is two as far from five as from three?",
        "B": "Could the distance then tell three bedrooms from five?",
        "C": "Then one extra bedroom would outweigh any difference in a standardized feature.",
    },
)

treat_postal_code = Choice(
    "treat_postal_code",
    points=1,
    objectives=["O1", "O6"],
    answer="C",
    hints={
        "A": "Standardizing keeps close codes close. In the picture, do close codes have close prices?",
        "B": "A code is not an amount, but it may still tell you something. Do prices differ by district?",
        "D": "That merges six districts into one. In the picture, do those six have similar prices?",
    },
)

treat_agent_id = Choice(
    "treat_agent_id",
    points=1,
    objectives=["O6"],
    answer="A",
    hints={
        "B": "That removes the false order, but then sharing an agent counts as much as sharing a district. Should it?",
        "C": "Standardizing gives a feature a full say. Is agent 7 more like agent 8 than like agent 19?",
        "D": "k-NN learns no weights for its features. Every column goes into the distance.",
    },
)

defence = Written(
    "defence",
    objectives=["O1", "O6"],
    rubric={
        "Treats floor area and bedrooms as amounts, and explains that without a common scale the "
        "units would decide how much each counts": 1,
        "Explains that a difference between postal codes means nothing though the district matters, "
        "and proposes an encoding that respects both": 1,
        "Leaves the agent out because it says nothing about price, and explains that it would still "
        "affect which houses are nearest, however it was scaled or encoded": 1,
        "Says what makes two houses similar under the representation that they propose": 1,
    },
    model_answer="""
        Floor area and bedrooms are amounts, so I keep both as numbers and standardize them with the
        training statistics; otherwise area would drown bedrooms just because square metres are small
        units. The district matters a great deal to price, but its code is only a name, and
        standardizing would still make 20414 look like 20415, where houses cost less than half as much.
        I one-hot encode it, so that two houses either share a district or do not. Agents are assigned
        by lot, so the id says nothing about price, yet k-NN cannot learn to ignore a column: scaled or
        encoded, it would push good neighbours away for no reason, so I drop it. Two houses are then
        similar when they are in the same district and have about the same area and number of bedrooms.
    """,
)

why_accuracy_falls = Choice(
    "why_accuracy_falls",
    points=1,
    objectives=["O6", "O7"],
    answer="C",
    hints={
        "A": "Look at how the data were made. Do the noise features have a wider spread than the useful ones?",
        "B": "The two useful columns, and the labels, are exactly the same at every point of the curve.",
        "D": "Both curves have the same number of columns at every point. Do both fall?",
    },
)

ratio_near_one = Choice(
    "ratio_near_one",
    points=1,
    objectives=["O7"],
    answer="B",
    hints={
        "A": "The ratio compares two distances, and does not say that either is small. Look at the histograms.",
        "C": "The ratio is computed without the labels. Can it be an accuracy?",
        "D": "If one row were far nearer than the rest, would the top of the fraction be large or small?",
    },
)

lifting_the_curse = SelectAll(
    "lifting_the_curse",
    points=2,
    objectives=["O7"],
    answer="BE",
    hints={
        "A": "What standard deviation does each of these features have already?",
        "B": "Where on the falling curve would that put you?",
        "C": "Redo the box question with 202 features, for 500 rows and for 1,000. How much does the side shrink?",
        "D": "When every row votes, which model in the picture does k-NN become?",
        "E": "Multiplying a column by 100 multiplies its squared differences by 10,000. Which columns decide then?",
    },
)
