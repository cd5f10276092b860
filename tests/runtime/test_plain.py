"""Plain data carries a value whole, carries no behaviour, and is bounded."""

import json
from contextlib import suppress

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from nearmark.runtime.plain import MAX_ITEMS, Opaque, TooLargeError, reduce, restore

scalars = st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text(max_size=5)
values = st.recursive(
    scalars,
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.tuples(inner, inner)
        | st.sets(scalars, max_size=3)
        | st.dictionaries(scalars, inner, max_size=3)
    ),
    max_leaves=8,
)
FIELDS = "array dtype shape tuple set keys values series table labels estimator params opaque"
forgeries = st.recursive(
    st.none() | scalars | st.sampled_from(["float64", "str", "object"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from(FIELDS.split()), inner, max_size=4)
    ),
)


def carried(value):
    return restore(json.loads(json.dumps(reduce(value))))


@given(values)
def test_python_values_survive(value):
    assert carried(value) == value


@given(arrays(st.sampled_from([bool, "int32", "float64", "U3"]), array_shapes(min_side=0)))
def test_arrays_survive(array):
    back = carried(array)
    np.testing.assert_array_equal(back, array)
    assert (back.shape, back.dtype.kind) == (array.shape, array.dtype.kind)


def test_tables_survive():
    table = pd.DataFrame({"k": [1, 3], "name": ["a", "b"], "score": [0.5, np.nan]}, index=[7, 2])
    pd.testing.assert_frame_equal(carried(table), table)


def test_an_object_arrives_as_its_class_name_alone():
    assert carried(ZeroDivisionError()) == Opaque("ZeroDivisionError")


@given(forgeries)
def test_forged_data_is_restored_to_plain_values_or_refused(forged):
    with suppress(ValueError):
        assert json.dumps(reduce(restore(forged)))


def test_size_and_depth_are_bounded_on_both_sides():
    loop = []
    loop.append(loop)
    for value in (np.zeros(MAX_ITEMS + 1), "x" * MAX_ITEMS, range(10**12), loop):
        with pytest.raises(TooLargeError):
            reduce(value)
    with pytest.raises(TooLargeError):
        restore({"array": [], "dtype": "float64", "shape": [10**9, 0]})
