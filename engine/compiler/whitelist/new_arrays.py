"""NumPy's ways to make an array."""

from dataclasses import replace
from typing import Any

import numpy as np

from engine.compiler import library
from engine.compiler.arrays import as_array, lanes_of
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import (
    allocated,
    in_lanes,
    in_memory,
    number,
    parts_of,
    real,
    whole,
)
from engine.compiler.items import overwrite
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Known,
    Refusal,
    Value,
    is_array,
    literal,
)
from engine.kinds import BOOL, FLOAT, INT, Items, Scalar, Tuple

_DTYPES = {float: FLOAT, np.float64: FLOAT, int: INT, np.int64: INT, bool: BOOL, np.bool_: BOOL}


def _item(dtype: Value | None, otherwise: Scalar) -> Scalar:
    if dtype is None:
        return Scalar(otherwise.name)
    if not (
        isinstance(dtype.kind, Known)
        and isinstance(dtype.kind.thing, type)
        and dtype.kind.thing in _DTYPES
    ):
        raise Refusal("an array of any type but float, int and bool")
    return _DTYPES[dtype.kind.thing]


@handles(np.full)
def _full(scope: Scope, shape: Value, fill_value: Value, dtype: Value | None = None) -> Value:
    lengths = parts_of(scope, shape) if isinstance(shape.kind, Tuple) else [shape]
    code = f"({''.join(f'{whole(scope, length)}, ' for length in lengths)})"
    fill_value = number(scope, fill_value)
    array = allocated(scope, Items(_item(dtype, fill_value.kind), ndim=len(lengths)), code)
    overwrite(scope, array, fill_value)
    return array


def _filling(constant: float, new: Any, new_like: Any) -> None:
    @handles(new)
    def _new(scope: Scope, shape: Value, dtype: Value | None = None) -> Value:
        return _full(scope, shape, literal(constant), dtype)

    @handles(new_like)
    def _new_like(scope: Scope, a: Value, dtype: Value | None = None) -> Value:
        array = in_memory(scope, _array(scope, a, dtype))
        overwrite(scope, array, literal(constant))
        return array


_filling(0.0, np.zeros, np.zeros_like)
_filling(0.0, np.empty, np.empty_like)
_filling(1.0, np.ones, np.ones_like)


@handles(np.array, np.copy, ("array", "copy"), ("array", "astype"))
def _array(scope: Scope, a: Value, dtype: Value | None = None) -> Value:
    a = as_array(scope, a)
    if isinstance(a.kind, Scalar):
        raise Refusal("an array of no dimensions")
    item = _item(dtype, getattr(a.kind, "item", FLOAT))
    if item == FLOAT and (lanes := lanes_of(a.kind)):
        return replace(in_lanes(scope, a, lanes), fresh=True)
    a = scope.named(in_memory(scope, a))
    copy = allocated(
        scope,
        replace(a.kind, item=item, lanes=a.kind.lanes * (item == FLOAT), narrow=False),
        f"{a}.shape",
    )
    overwrite(scope, copy, a)
    return copy


@handles(np.asarray)
def _asarray(scope: Scope, a: Value, dtype: Value | None = None) -> Value | None:
    item = getattr(a.kind, "item", FLOAT)
    return (
        a if is_array(a.kind) and _item(dtype, item).name == item.name else _array(scope, a, dtype)
    )


@handles(np.arange)
def _arange(scope: Scope, *limits: Value) -> Value | None:
    return _array(scope, call_function(scope, range, list(limits)))


@handles(np.linspace)
def _linspace(scope: Scope, start: Value, stop: Value, num: Value) -> Value:
    return call_function(scope, library.linspace, [real(scope, start), real(scope, stop), num])
