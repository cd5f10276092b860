"""Put similar answers next to each other, so that they are marked alike."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import leaves_list, linkage
from scipy.spatial.distance import squareform
from sklearn.feature_extraction.text import HashingVectorizer, TfidfTransformer
from sklearn.metrics.pairwise import cosine_distances

AT_ONCE = 2500  # Clustering takes the square of this in memory, so a larger class goes in parts.


def similar_together(texts: Sequence[str]) -> list[int]:
    """The texts' positions, in the order to read them."""
    order: list[int] = []
    for start in range(0, len(texts), AT_ONCE):
        part = texts[start : start + AT_ONCE]
        words = TfidfTransformer().fit_transform(
            HashingVectorizer(alternate_sign=False).transform(part)
        )
        distances = squareform(cosine_distances(words), checks=False)
        leaves = leaves_list(linkage(distances, "average")) if part[1:] else np.zeros(1, int)
        order += (start + leaves).tolist()
    return order
