"""Classical test statistics, on a table of students by questions."""

import numpy as np
from numpy.typing import NDArray

MIN_STUDENTS = 20  # With fewer, a correlation's 95% interval is wider than ±0.45.
NO_SPREAD = 1e-9

Scores = NDArray[np.float64]


def discrimination(scores: Scores, column: int) -> float | None:
    """The correlation of one question's score with the total of the others."""
    own = scores[:, column]
    rest = scores.sum(axis=1) - own
    if len(scores) < MIN_STUDENTS or min(own.std(), rest.std()) < NO_SPREAD:
        return None
    return float(np.corrcoef(own, rest)[0, 1])


def reliability(scores: Scores) -> float | None:
    """Cronbach's alpha."""
    students, questions = scores.shape
    if students < MIN_STUDENTS or questions < 2 or scores.sum(axis=1).std() < NO_SPREAD:
        return None
    shared = 1 - scores.var(axis=0).sum() / scores.sum(axis=1).var()
    return float(questions / (questions - 1) * shared)
