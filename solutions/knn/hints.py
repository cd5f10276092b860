"""Hints that several questions give."""

NOT_NEAREST = (
    "The neighbours that you use are not the nearest ones. Print their distances for one query, "
    "and check that no other training row has a smaller one."
)
FAILS_AT_ALL_ROWS = (
    "This fails when k is the number of training rows. What is the largest index that you ask for?"
)
FAILS_AT_ONE_QUERY = (
    "With a single query, your result stops being a list of predictions. One row in should give a "
    "list or array of length one."
)
FIRST_QUERY_ONLY = "Only the first query gets a prediction. Is your `return` inside the loop?"
SMALL_INTEGER_LABELS = (
    "Your code assumes that labels are small whole numbers, as `np.bincount`, indexing by label and "
    "an array of zeros all do. Labels can be strings, or negative."
)
WEIGHTS_UNUSED = "Every neighbour has the same say in your result. Where do the weights come in?"
WEIGHT_IS_DISTANCE = (
    "Your farthest neighbour has the most say. How should weight change with distance?"
)
SQUARED_WEIGHTS = (
    "Your weights fall off as 1/d squared. Are the distances that you divide by still squared?"
)
MATCH_THROWN_AWAY = (
    "A training row that is identical to the query is being ignored. It is the best evidence that "
    "you have: what does the prompt say it should do?"
)
ZERO_DISTANCE = (
    "When a query is identical to a training row, you divide by zero. Deal with that case before "
    "you compute the weights."
)
ROUNDED = (
    "Your predictions lose their decimals. Is there a `round`, an `int`, a `//`, or a result array "
    "that holds only whole numbers?"
)
DIVIDED_BY_K = (
    "You divided by the number of neighbours. If they all had the same value, would you predict it?"
)
NOT_NORMALISED = "This is a weighted sum, which grows with the weights. What turns it into a mean?"
