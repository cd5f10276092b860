"""Compare an answer with the expected value: first its type, then its shape, then its values."""

import math
import unicodedata
from contextlib import suppress
from typing import Any

import numpy as np
import pandas as pd

from .plain import Estimator, Opaque
from .question import Tolerance


class FormError(Exception):
    """The answer has the wrong type or shape. Reads as "<got> where <wanted> is expected"."""


def conform(got: Any, expected: Any, *, any_length: bool = False, typed: bool = False) -> Any:
    """Recast `got` as lists, dicts, sets and scalars laid out like `expected`.

    The container is the student's choice: a list, tuple, array, Series or single column.
    With `typed`, a person typed the value: its spelling, as in `fold`, and quotes are forgiven.
    """
    try:
        return _conform(got, expected, any_length, typed)
    except _ShapeError:
        # With any length allowed, the lengths in `expected` say nothing.
        depth = len(_shape(expected)) if any_length else 0
        wanted = "a flat list or array" if depth == 1 else f"a result with {depth} dimensions"
        raise FormError(
            f"{_size(got)} where {wanted if depth else _size(expected)} is expected"
        ) from None


def equal(got: Any, expected: Any, tolerance: Tolerance) -> bool:
    """Whether two conformed values agree."""
    if isinstance(expected, list):
        pairs = zip(got, expected, strict=True)
        return len(got) == len(expected) and all(equal(*pair, tolerance) for pair in pairs)
    if isinstance(expected, dict):
        return got.keys() == expected.keys() and all(
            equal(got[key], value, tolerance) for key, value in expected.items()
        )
    if isinstance(expected, Estimator):
        return got.name == expected.name and matches(got.params, expected.params, tolerance)
    if isinstance(expected, float) and math.isfinite(expected):
        return bool(abs(got - expected) <= tolerance.absolute + tolerance.relative * abs(expected))
    if isinstance(expected, float) and math.isnan(expected):
        return math.isnan(got)
    if isinstance(expected, int):
        # Counts, indices and labels: 100001 is not nearly 100002.
        return bool(abs(got - expected) <= min(tolerance.absolute, 0.01))
    return bool(got == expected)


def matches(got: Any, expected: Any, tolerance: Tolerance, *, typed: bool = False) -> bool:
    """Whether `got` is the same answer as `expected`, in any accepted form."""
    try:
        got, expected = (conform(value, expected, typed=typed) for value in (got, expected))
    except FormError:
        return False
    return equal(got, expected, tolerance)


def recast(got: Any, like: Any) -> Any:
    """`got` in the same container and number type as `like`, ready for the instructor's code."""
    value = conform(got, like, typed=describe(like) == "a number")
    if isinstance(like, pd.DataFrame):
        return pd.DataFrame(value, index=like.index)
    if isinstance(like, pd.Series):
        return pd.Series(value, index=like.index)
    if isinstance(like, np.ndarray):
        return np.array(value)
    return int(value) if type(like) is int and value == int(value) else value


def is_finite(value: Any) -> bool:
    """Whether a value is free of NaN and infinity."""
    value = _unpack(value)
    if isinstance(value, list):
        return all(map(is_finite, value))
    return not isinstance(value, float) or math.isfinite(value)


def describe(value: Any) -> str:
    """Name a value's type as a student would."""
    value = value[()] if isinstance(value, np.ndarray) and not value.ndim else value
    if isinstance(value, (Estimator, Opaque)):
        return f"an object of class {value.name}"
    names: list[tuple[Any, str]] = [
        (type(None), "None"),
        ((bool, np.bool_), "True or False"),
        ((int, float, np.number), "a number"),
        (str, "text"),
        (pd.DataFrame, "a table"),
        (dict, "a dictionary"),
        (set, "a set"),
    ]
    return next((name for kind, name in names if isinstance(value, kind)), "a list or array")


def literal(value: Any) -> str:
    """A value as a student would type it."""
    if isinstance(value, np.ndarray):
        value = value.tolist()
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(literal, value))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return repr(float(f"{value:.7g}"))
    return describe(value) if isinstance(value, (Estimator, Opaque)) else repr(value)


def fold(text: str) -> str:
    """Typed text without its letter case, accents or stray spaces."""
    letters = unicodedata.normalize("NFKD", " ".join(text.split()).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


class _ShapeError(Exception):
    pass


def _unpack(value: Any) -> Any:
    if isinstance(value, (pd.DataFrame, pd.Series)):
        value = value.to_numpy()
    if isinstance(value, (np.ndarray, np.generic)):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def _shape(value: Any) -> list[int]:
    shape = []
    while isinstance(value := _unpack(value), list):
        shape.append(len(value))
        value = value[0] if value else None
    return shape


def _size(value: Any) -> str:
    if len(shape := _shape(value)) > 1:
        return f"shape {tuple(shape)}"
    return f"a list or array of length {shape[0]}" if shape else "a single value"


def _conform(got: Any, expected: Any, any_length: bool, typed: bool) -> Any:
    def inner(part: Any, like: Any) -> Any:
        return _conform(part, like, any_length, typed)

    if type(got) is type(expected) and _is_scalar(got) and not typed:
        return got
    wrong_type = FormError(f"{describe(got)} where {describe(expected)} is expected")
    if isinstance(expected, (pd.DataFrame, dict)):
        if not isinstance(got, (pd.DataFrame, pd.Series, dict)):
            raise wrong_type
        if missing := [key for key in expected if key not in got]:
            raise FormError(f"{describe(got)} without {missing[0]!r}, which is expected")
        return {
            key: inner(value, expected[key]) if key in expected else _unpack(value)
            for key, value in got.items()
        }
    got, expected = _unpack(got), _unpack(expected)
    if isinstance(expected, set):
        if not isinstance(got, (set, list)):
            raise wrong_type
        like = next(iter(expected), None)
        return {repr(item) if like is None else _hashable(inner(item, like)) for item in got}
    if isinstance(expected, list):
        if not isinstance(got, list):
            raise _ShapeError if _is_scalar(got) else wrong_type
        if len(got) != len(expected) and not any_length:
            raise _ShapeError
        likes = expected + expected[-1:] * len(got)
        return [inner(*pair) for pair in zip(got, likes, strict=False)] if likes else got
    if isinstance(got, list):
        if len(got) != 1:
            raise _ShapeError
        return inner(got[0], expected)
    return _conform_scalar(got, expected, typed, wrong_type)


def _conform_scalar(got: Any, expected: Any, typed: bool, wrong_type: FormError) -> Any:
    if typed and isinstance(got, str):
        got = fold(got)
        if describe(expected) == "a number":
            with suppress(ValueError):
                got = float(got)
    if isinstance(expected, Estimator) and isinstance(got, Estimator):
        return got
    if isinstance(expected, bool) and isinstance(got, (int, float)) and got in (0, 1):
        return bool(got)
    if typed and isinstance(got, bool) and describe(expected) == "a number":
        return int(got)
    if describe(got) != describe(expected):
        raise wrong_type
    return got


def _is_scalar(value: Any) -> bool:
    return isinstance(value, (int, float, str))


def _hashable(value: Any) -> Any:
    return tuple(map(_hashable, value)) if isinstance(value, list) else value
