"""Encoding, and choosing a distance."""

from nearmark import Choice, SelectAll, Value, Written

ISLANDS = ["Biscoe", "Dream", "Torgersen"]

vector = Value("feature_vector", points=1, objectives=["O1"], decimals=2, within=(0, 100))


@vector.reference
def encoded(record):
    one_hot = [int(record["island"] == island) for island in ISLANDS]
    return [record["bill_length_mm"], record["body_mass_g"] / 1000, *one_hot]


@vector.mistake("Look again at the unit in which the mass is wanted.")
def mass_in_grams(record):
    one_hot = [int(record["island"] == island) for island in ISLANDS]
    return [record["bill_length_mm"], record["body_mass_g"], *one_hot]


@vector.mistake(
    "The island is one code number here. One-hot encoding gives each island a position."
)
def island_as_a_code(record):
    return [record["bill_length_mm"], record["body_mass_g"] / 1000, ISLANDS.index(record["island"])]


island_codes = Choice(
    "island_codes",
    points=1,
    objectives=["O1"],
    answer="C",
    hints={
        "A": "A distance subtracts the codes. Work out the difference for each pair of islands.",
        "B": "That is what one-hot encoding does. Are all three differences between the codes equal?",
        "D": "A distance uses differences, not the values themselves. What is 2 minus 0?",
    },
)

longer_document = Choice(
    "longer_document",
    points=1,
    objectives=["O2"],
    answer="B",
    hints={
        "A": "The dot product does grow tenfold. What happens to the length that it is divided by?",
        "C": "The length does grow tenfold. What happens to the dot product above it?",
        "D": "Picture the document's arrow ten times as long. What happens to its angle to the others?",
    },
)

changes_neighbour = SelectAll(
    "changes_neighbour",
    points=2,
    objectives=["O1"],
    answer="BD",
    hints={
        "A": "Add 100 to a feature of both the example and the query. What is their difference now?",
        "B": "Think back to grams and kilograms: what kind of change to the data was that?",
        "C": "If every distance grows by the same factor, which one is the smallest afterwards?",
        "D": "A distance cannot tell a useful feature from a useless one. Which of them does it add in?",
        "E": "A distance is a sum over the features. Does a sum depend on the order of its terms?",
    },
)

metric_for_listeners = Choice(
    "metric_for_listeners",
    points=1,
    objectives=["O2"],
    answer="D",
    hints={
        "A": "Take two people with one taste, of whom one listens 60 times as much. How long is the "
        "straight line between them?",
        "B": "Adding up differences in play counts mostly measures who listens more. Is that taste?",
        "C": "Counts of 200 and 201 would differ just as much as counts of 200 and 0.",
    },
)

metric_for_mushrooms = Choice(
    "metric_for_mushrooms",
    points=1,
    objectives=["O1", "O2"],
    answer="C",
    hints={
        "A": "Squaring the gap between two codes treats it as an amount. What do the codes measure?",
        "B": "This makes smell 1 more like smell 2 than like smell 9. Does the alphabet know smells?",
        "D": "An angle treats the codes as amounts. Would it survive listing the values from Z to A?",
    },
)

always_true = SelectAll(
    "always_true",
    points=2,
    objectives=["O2"],
    answer="AC",
    hints={
        "A": "With only 0s and 1s, how large is the difference at a position where the vectors differ?",
        "B": "Work out both distances between [0, 0] and [5, 0].",
        "C": "Can a walk along the grid ever be shorter than the straight line?",
        "D": "Work out the cosine distance between [1, 2] and [10, 20].",
    },
)

similar_flats = Written(
    "similar_flats",
    objectives=["O1", "O2"],
    rubric={
        "Says that the suggestions will match on rent almost alone, because its differences are "
        "hundreds of times those of the other features": 1,
        "Says that the district codes invent an order and spacing that the districts do not have": 1,
        "Proposes both a comparable scale for the numbers and a fitting encoding of district, such "
        "as one-hot or map coordinates": 1,
    },
    model_answer="""
        The suggested flats will have nearly the same rent and little else in common. Rents differ by
        hundreds of dollars, while bedrooms differ by at most 4, so a gap of $5 outweighs the gap between
        a studio and a four-bedroom flat. The district codes claim that district 1 is close to district 2
        and far from district 12, which reflects only the alphabet. I would standardise rent and bedrooms,
        and replace the code by one-hot columns, or by scaled map coordinates if nearby districts should
        count as alike. That is still not objective: it is a choice about what matters to renters, and
        should be tested against what they find similar.
    """,
)
