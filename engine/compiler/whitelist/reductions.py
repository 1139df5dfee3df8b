"""NumPy's functions from an array to a number, or to another array."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from engine import vectors
from engine.compiler import library
from engine.compiler.arrays import array_operation, as_array, lanes_of
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import (
    copied,
    in_lanes,
    in_memory,
    whole,
)
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Refusal,
    Value,
    is_array,
    literal,
)
from engine.kinds import FLOAT, Scalar


def _flat(scope: Scope, value: Value) -> Value:
    array = in_memory(scope, as_array(scope, value))
    if isinstance(array.kind, Scalar):
        raise Refusal("giving NumPy a number where it takes an array")
    if array.kind.ndim == 1:
        return array
    array = scope.named(array)
    return Value(f"view({array}, 0, ({array}.size,))", replace(array.kind, ndim=1, lanes=0))


def _in_library(
    function: Any, along_axis: dict[int, Any] | None = None, flattens: bool = True
) -> Any:
    def handler(scope: Scope, a: Value, axis: Value | None = None) -> Value:
        array = in_memory(scope, as_array(scope, a))
        dimensions = getattr(array.kind, "ndim", 0)
        if axis and dimensions == 2 and axis.constant in (along_axis or ()):
            return call_function(scope, along_axis[axis.constant], [array])  # type: ignore[index]
        if (axis and (dimensions, axis.constant) != (1, 0)) or (dimensions > 1 and not flattens):
            raise Refusal(f"{function.__name__} along this axis")
        result = call_function(scope, function, [_flat(scope, array)])
        is_number = isinstance(result.kind, Scalar)
        return replace(result, kind=replace(result.kind, numpy=True)) if is_number else result

    return handler


handles(np.sum, ("array", "sum"))(
    _in_library(library.summed, {0: library.column_sums, 1: library.row_sums})
)
handles(np.mean, ("array", "mean"))(
    _in_library(library.mean, {0: library.column_means, 1: library.row_means})
)
for _name, _function in library.OF_ANY_SHAPE.items():
    handles(getattr(np, _name), ("array", _name))(_in_library(_function))
for _numpys, _ours in library.OF_ONE_DIMENSION.items():
    handles(_numpys)(_in_library(_ours, flattens=False))


def _reduction(on_lanes: str, otherwise: Any) -> Callable[..., Value]:
    def handler(scope: Scope, values: Value) -> Value:
        if lanes := lanes_of(values.kind):
            return Value(f"{on_lanes}({in_lanes(scope, values, lanes)})", FLOAT)
        if not (
            is_array(values.kind) and values.kind.ndim == 1 and values.kind.item.name == "float"
        ):
            raise Refusal(f"{on_lanes.removeprefix('lanes_')} of anything but a row of floats")
        return Value(otherwise(scope, values).code, FLOAT)

    return handler


handles(vectors.total)(
    _reduction("lanes_total", lambda _scope, values: Value(f"total({values})", FLOAT))
)
handles(vectors.largest)(_reduction("lanes_largest", _in_library(library.highest)))
handles(vectors.smallest)(_reduction("lanes_smallest", _in_library(library.lowest)))


@handles(np.dot, ("array", "dot"))
def _dot(scope: Scope, a: Value, b: Value) -> Value:
    a, b = as_array(scope, a), as_array(scope, b)
    dimensions = [0 if isinstance(x.kind, Scalar) else getattr(x.kind, "ndim", 1) for x in (a, b)]
    if dimensions == [1, 1] and (lanes_of(a.kind) or lanes_of(b.kind)):
        return Value(
            f"lanes_total({array_operation(scope, '*', a, b)})", replace(FLOAT, numpy=True)
        )
    if (function := library.PRODUCTS.get(tuple(dimensions))) is None:  # type: ignore[arg-type]
        raise Refusal("a product of arrays of these shapes")
    return call_function(scope, function, [in_memory(scope, a), in_memory(scope, b)])


@handles(np.average)
def _average(scope: Scope, a: Value, *, weights: Value | None = None) -> Value:
    arrays = [_flat(scope, each) for each in (a, weights) if each]
    return call_function(scope, library.weighted_mean if weights else library.mean, arrays)


@handles(np.bincount)
def _bincount(scope: Scope, x: Value, *, minlength: Value | None = None) -> Value:
    return call_function(scope, library.bincount, [_flat(scope, x), minlength or literal(0)])


@handles(np.argsort, ("array", "argsort"))
def _argsort(scope: Scope, a: Value, *, kind: Value | None = None) -> Value:
    if getattr(a.kind, "ndim", 1) > 1:
        raise Refusal("argsort of a table")
    is_stable = literal(kind is not None and kind.constant == "stable")
    return call_function(scope, library.sorting_places, [_flat(scope, a), is_stable])


@handles(np.roll)
def _roll(scope: Scope, a: Value, shift: Value) -> Value:
    row = in_memory(scope, as_array(scope, a))
    if getattr(row.kind, "ndim", 0) != 1:
        raise Refusal("rolling anything but a row")
    return call_function(scope, library.rolled, [row, whole(scope, shift)])


@handles(np.array_equal)
def _array_equal(scope: Scope, a1: Value, a2: Value) -> Value:
    return call_function(
        scope, library.same, [in_memory(scope, as_array(scope, a)) for a in (a1, a2)]
    )


@handles(("array", "tolist"))
def _tolist(scope: Scope, array: Value) -> Value:
    copy = copied(scope, in_memory(scope, array))
    return replace(copy, kind=replace(copy.kind, form="list", lanes=0))
