"""Plain data: the bounded JSON form in which every input and answer travels."""

import json
import math
import numbers
import re
from collections.abc import Iterable, KeysView, Mapping, ValuesView
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

Plain = Any

MAX_ITEMS = 50_000  # numbers and characters in one value
MAX_DEPTH = 12
NUMERIC_DTYPE = re.compile(r"bool|u?int(8|16|32|64)|float(16|32|64)")


class TooLargeError(ValueError):
    """A value is past `MAX_ITEMS` or `MAX_DEPTH`."""


@dataclass(frozen=True)
class Estimator:
    """A scikit-learn style model, known by its class and parameters."""

    name: str
    params: dict[str, Any]


@dataclass(frozen=True)
class Opaque:
    """An object with no plain form. Only its class name survives, so it matches no answer."""

    name: str


def reduce(value: object) -> Plain:
    """Turn any object into JSON-ready data that carries none of its behaviour."""
    return _reduce(value, _Budget(), 0)


def restore(plain: Plain) -> Any:
    """Rebuild a fresh value. The data may be forged: anything malformed is a `ValueError`."""
    try:
        return _restore(plain, _Budget(), 0)
    except (TypeError, KeyError, AttributeError, OverflowError) as error:
        raise ValueError("malformed plain data") from error


def is_data(plain: Plain) -> bool:
    """Whether `restore` gives back the value itself, with no stand-in for any part of it."""
    return not re.search(r'{"(opaque|estimator)": ', json.dumps(plain))


class _Budget:
    def __init__(self) -> None:
        self.left = MAX_ITEMS

    def spend(self, items: int, depth: int) -> None:
        self.left -= items
        if self.left < 0 or depth > MAX_DEPTH:
            raise TooLargeError(f"over {MAX_ITEMS} items, or nested over {MAX_DEPTH} deep")


def _cells(shape: Iterable[int]) -> int:
    # An empty axis counts as 1: shape (10**9, 0) is still a billion lists once unpacked.
    return math.prod(max(length, 1) for length in shape)


@lru_cache(maxsize=64)
def _numeric_name(dtype: "np.dtype[Any]") -> str:
    """numpy takes longer to name a type than to list a small array."""
    return dtype.name if NUMERIC_DTYPE.fullmatch(dtype.name) else ""


def _number(value: Any) -> float:
    if isinstance(value, numbers.Integral):
        whole = int(value)
        if whole.bit_length() < 1024:
            return whole
        return math.inf if whole > 0 else -math.inf
    return float(value)


def _reduce(value: Any, budget: _Budget, depth: int) -> Plain:
    def each(items: Iterable[Any]) -> list[Plain]:
        return [_reduce(item, budget, depth + 1) for item in items]

    budget.spend(1, depth)
    if value is None or value is Ellipsis:
        return None
    if type(value) is float:
        return value
    if isinstance(value, (bool, np.bool_)):
        return bool(value)
    if isinstance(value, (numbers.Real, Decimal)):
        return _number(value)
    if isinstance(value, str):
        budget.spend(len(value), depth)
        return str.__str__(value)
    if isinstance(value, (list, range, KeysView, ValuesView)):
        return each(value)
    if isinstance(value, tuple):
        return {"tuple": each(value)}
    if isinstance(value, (set, frozenset)):
        return {"set": sorted(each(value), key=repr)}
    if isinstance(value, (np.ndarray, pd.Index, pd.api.extensions.ExtensionArray)):
        array = np.asarray(value)
        budget.spend(_cells(array.shape), depth)
        items = array.ravel().tolist()
        if dtype := _numeric_name(array.dtype):
            return {"array": items, "dtype": dtype, "shape": list(array.shape)}
        dtype = "str" if array.dtype.kind == "U" else "object"
        return {"array": each(items), "dtype": dtype, "shape": list(array.shape)}
    if isinstance(value, pd.Series):
        return {"series": each([value.to_numpy(), value.index])}
    if isinstance(value, pd.DataFrame):
        columns = each(column.to_numpy() for _, column in value.items())
        return {"table": columns, "labels": each([list(value.columns), value.index])}
    if isinstance(value, Mapping):
        return {"keys": each(value.keys()), "values": each(value.values())}
    name = type(value).__name__[:80]
    if hasattr(type(value), "get_params"):
        return {"estimator": name, "params": each([value.get_params(deep=False)])[0]}
    return {"opaque": name}


def _restore(plain: Plain, budget: _Budget, depth: int) -> Any:
    def each(items: Iterable[Plain]) -> list[Any]:
        return [_restore(item, budget, depth + 1) for item in items]

    budget.spend(1, depth)
    match plain:
        case None | bool() | float():
            return plain
        case int():
            return _number(plain)
        case str():
            budget.spend(len(plain), depth)
            return plain
        case list():
            return each(plain)
        case {"array": list(items), "dtype": str(dtype), "shape": list(shape)}:
            budget.spend(_cells(shape), depth + len(shape))
            if NUMERIC_DTYPE.fullmatch(dtype):
                return np.array(items, dtype=dtype).reshape(shape)
            array = np.fromiter(each(items), dtype=object, count=len(items)).reshape(shape)
            # numpy pads every string to the longest one.
            if dtype == "str" and len(items) * max(map(len, items), default=0) <= 40 * MAX_ITEMS:
                return array.astype(str)
            return array
        case {"tuple": list(items)}:
            return tuple(each(items))
        case {"set": list(items)}:
            return set(each(items))
        case {"keys": list(keys), "values": list(values)}:
            return dict(zip(each(keys), each(values), strict=True))
        case {"series": [_, _] as parts}:
            return pd.Series(*each(parts))
        case {"table": list(columns), "labels": [_, _] as labels}:
            names, index = each(labels)
            if len(columns) * len(index) > MAX_ITEMS:
                raise TooLargeError
            return pd.DataFrame(dict(enumerate(each(columns))), index=index).set_axis(names, axis=1)
        case {"estimator": str(name), "params": params}:
            return Estimator(name[:80], dict(each([params])[0]))
        case {"opaque": str(name)}:
            return Opaque(name[:80])
    raise ValueError("malformed plain data")
