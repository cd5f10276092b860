"""The `distances` references agree with SciPy, and its data shows what the text says."""

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial import distance

from support.unit import solved

NUMBERS = st.floats(-1e3, 1e3).map(lambda x: round(x, 3))


def pairs(dtype, elements):
    vectors = st.integers(1, 12).map(lambda length: arrays(dtype, length, elements=elements))
    return vectors.flatmap(lambda vector: st.tuples(vector, vector))


@pytest.mark.parametrize(
    ("name", "theirs"),
    [
        ("euclidean_distance", distance.euclidean),
        ("manhattan_distance", distance.cityblock),
        ("cosine_distance", distance.cosine),
    ],
)
@given(pair=pairs(float, NUMBERS))
def test_distance_agrees_with_scipy(name, theirs, pair):
    assume(name != "cosine_distance" or (pair[0].any() and pair[1].any()))
    assert solved("distances")[name](*pair) == pytest.approx(theirs(*pair), abs=1e-9)


@given(pair=pairs(int, st.integers(0, 3)), as_text=st.booleans())
def test_hamming_is_scipys_fraction_as_a_count(pair, as_text):
    arguments = [vector.astype(str) if as_text else vector for vector in pair]
    count = solved("distances")["hamming_distance"](*arguments)
    assert count == round(distance.hamming(*pair) * len(pair[0]))


@given(st.data(), st.integers(1, 5))
def test_distance_matrix_agrees_with_cdist(data, width):
    matrices = arrays(float, st.tuples(st.integers(1, 6), st.just(width)), elements=NUMBERS)
    A, B = data.draw(matrices), data.draw(matrices)
    np.testing.assert_allclose(solved("distances")["distance_matrix"](A, B), distance.cdist(A, B))


def test_euclidean_reproduces_the_figures_of_the_cpsc_330_course_book():
    def between(u, v):
        return solved("distances")["euclidean_distance"](np.array(u), np.array(v))

    assert between((-104.8253, 38.8340), (-112.0741, 33.4484)) == pytest.approx(9.0305, abs=5e-5)
    assert between((30, 50000), (31, 60000)) == pytest.approx(10000.00005, abs=5e-6)
    assert between((30, 50000), (45, 50100)) == pytest.approx(101.118742, abs=5e-7)


@pytest.mark.parametrize(("grams", "species"), [(1, "Gentoo"), (1000, "Adelie")])
def test_the_unit_of_mass_clearly_changes_the_nearest_species(grams, species):
    notebook = solved("distances")
    distances = np.linalg.norm((notebook["known"] - notebook["mystery"]) / [1, 1, 1, grams], axis=1)
    nearest, next_nearest = np.sort(distances)[:2]
    assert notebook["others"].species[distances.argmin()] == species
    assert next_nearest > 1.02 * nearest


def test_the_text_states_the_sizes_of_its_data():
    notebook = solved("distances")
    assert (len(notebook["penguins"]), len(notebook["cities"])) == (333, 58)
