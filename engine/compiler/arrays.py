"""NumPy's operators and functions that go item by item: in lanes, or else in loops."""

import ast
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from engine import vectors
from engine.compiler import library
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import (
    allocated,
    convert,
    in_lanes,
    in_memory,
    item_at,
    negated,
    number,
    real,
    truth,
)
from engine.compiler.loops import as_items
from engine.compiler.operators import scalar_operation, unary
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Deferred,
    Refusal,
    Value,
    Walk,
    in_words,
    is_a,
    is_array,
    literal,
)
from engine.kinds import BOOL, FLOAT, INT, Items, Lanes, Scalar, wider

OnItems = Callable[..., Value]


def as_array(scope: Scope, value: Value) -> Value:
    """`np.asarray`, except that a number stays one."""
    if isinstance(value.kind, Scalar):
        return number(scope, value)
    if is_array(value.kind):
        return value
    if isinstance(value.kind, Deferred | Walk):
        raise Refusal("giving NumPy an iterator")
    items = as_items(scope, value)
    item = items.kind.item or FLOAT
    if not (isinstance(item, Scalar) and item.is_number and not item.optional):
        raise Refusal(f"an array that holds {in_words(item)}")
    kind = replace(items.kind, item=replace(item, numpy=False), form="array", writable=items.fresh)
    return replace(items, kind=kind) if items.kind.item else allocated(scope, kind, "(0,)")


def lanes_of(kind: Any) -> int:
    return (
        kind.count
        if isinstance(kind, Lanes)
        else getattr(kind, "lanes", 0) * (getattr(kind, "ndim", 0) == 1)
    )


def elementwise(
    scope: Scope, operands: list[Value], on_items: OnItems, on_lanes: str = ""
) -> Value:
    """`on_lanes` is the code for vectors, with a {} for each operand, if there is any."""
    operands = [as_array(scope, operand) for operand in operands]
    arrays = [operand for operand in operands if not isinstance(operand.kind, Scalar)]
    if not arrays:
        result = on_items(*operands)
        return Value(result.code, replace(result.kind, numpy=True))
    counts = {lanes_of(array.kind) for array in arrays} - {0}
    dimensions = {getattr(array.kind, "ndim", 1) for array in arrays}
    if len(dimensions) > 1:
        raise Refusal("broadcasting between dimensions")
    lanes = max(counts) if len(counts) == 1 else 0
    if on_lanes and lanes:
        codes = [
            real(scope, x) if isinstance(x.kind, Scalar) else in_lanes(scope, x, lanes)
            for x in operands
        ]
        return Value(on_lanes.format(*codes), Lanes(lanes), fresh=True)
    operands = [scope.named(in_memory(scope, operand)) for operand in operands]
    first, *others = (operand for operand in operands if not isinstance(operand.kind, Scalar))
    for other in others:
        scope.emit(f"require({first}.shape == {other}.shape)")
    place = scope.fresh_name("i")
    with scope.apart() as lines:
        item = on_items(
            *(x if isinstance(x.kind, Scalar) else item_at(scope, x, place) for x in operands)
        )
    kind = Items(
        Scalar(item.kind.name), ndim=first.kind.ndim, lanes=lanes * (item.kind.name == "float")
    )
    result = allocated(scope, kind, f"{first}.shape")
    scope.nest(f"for {place} in range({result}.size):", [*lines, f"put({result}, {place}, {item})"])
    return result


def array_operation(scope: Scope, symbol: str, one: Value, other: Value) -> Value:
    if symbol == "@":
        return call_function(scope, np.dot, [one, other])
    if symbol == "**" and other.constant in (2, 0.5):  # as NumPy does
        return (_square if other.constant == 2 else _UNARY[np.sqrt])(scope, one)

    def on_items(x: Value, y: Value) -> Value:
        # NumPy goes on with infinity or NaN where Python would raise.
        if symbol == "/":
            return Value(f"divide({real(scope, x)}, {real(scope, y)})", FLOAT)
        if symbol == "**" and "float" in (x.kind.name, y.kind.name):
            return Value(f'libm("pow", ({real(scope, x)}, {real(scope, y)}))', FLOAT)
        return scalar_operation(scope, symbol, x, y)

    on_lanes = (
        "divide({}, {})" if symbol == "/" else f"({{}} {symbol} {{}})" * (symbol in ("+", "-", "*"))
    )
    return elementwise(scope, [one, other], on_items, on_lanes)


def array_unary(scope: Scope, op: ast.unaryop, array: Value) -> Value:
    def on_items(x: Value) -> Value:
        return (
            negated(x)
            if isinstance(op, ast.Invert) and is_a(x.kind, "bool")
            else unary(scope, op, x)
        )

    return elementwise(scope, [array], on_items, "(-1.0 * {})" * isinstance(op, ast.USub))


def _of_floats(code: str, result: Scalar = FLOAT, on_lanes: str = "") -> Callable[..., Value]:
    def handler(scope: Scope, *operands: Value) -> Value:
        def on_items(*items: Value) -> Value:
            return Value(code.format(*(scope.named(real(scope, item)) for item in items)), result)

        if len(operands) != 1 + ("{1}" in code):
            raise Refusal("a NumPy function with these arguments")
        return elementwise(scope, list(operands), on_items, on_lanes)

    return handler


_LIBM = {"arctan": "atan", "arcsin": "asin", "arccos": "acos", "sqrt": "llvm.sqrt.f64"}
_LIBM |= {name: name for name in ("exp", "expm1", "log", "log2", "log10", "log1p")}
_LIBM |= {name: name for name in ("sin", "cos", "tan", "sinh", "cosh", "tanh")}
_UNARY = {getattr(np, name): _of_floats(f'libm("{c}", ({{0}},))') for name, c in _LIBM.items()}
_UNARY |= {
    getattr(np, name): _of_floats(f"math.{name}({{0}})", BOOL)
    for name in ("isnan", "isinf", "isfinite")
}
for _function, _handler in _UNARY.items():
    handles(_function)(_handler)
handles(np.hypot)(_of_floats('libm("hypot", ({0}, {1}))'))
handles(np.arctan2)(_of_floats('libm("atan2", ({0}, {1}))'))
handles(vectors.smaller)(_of_floats("smaller({0}, {1})", on_lanes="smaller({}, {})"))
handles(vectors.zero_below)(_of_floats("zero_below({0}, {1})", on_lanes="zero_below({}, {})"))


def _rounding(name: str) -> Callable[..., Value]:
    def handler(scope: Scope, x: Value) -> Value:
        def on_items(item: Value) -> Value:
            if item.kind.name != "float":  # NumPy's versions differ on the result's type
                raise Refusal(f"NumPy's {name} of a whole number")
            return Value(f'libm("llvm.{name}.f64", ({item},))', FLOAT)

        return elementwise(scope, [x], on_items)

    return handler


handles(np.floor)(_rounding("floor"))
handles(np.ceil)(_rounding("ceil"))
_rint = handles(np.rint)(_rounding("rint"))


@handles(np.round, ("array", "round"))
def _round(scope: Scope, a: Value, decimals: Value | None = None) -> Value | None:
    if decimals is None:
        return _rint(scope, a)
    if decimals.constant not in range(23):
        raise Refusal("rounding to these digits")
    scale = literal(10.0**decimals.constant)
    return array_operation(scope, "/", _rint(scope, array_operation(scope, "*", a, scale)), scale)


def absolute(scope: Scope, value: Value) -> Value:
    value = number(scope, value)
    if value.kind.name == "float":
        return Value(f"absolute({value})", value.kind)
    value = scope.named(convert(scope, value, wider(value.kind, INT)))
    return Value(f"max({value}, minus(0, {value}))", value.kind)


@handles(np.abs)
def array_absolute(scope: Scope, x: Value) -> Value:
    return elementwise(scope, [x], partial(absolute, scope), "absolute({})")


@handles(np.square)
def _square(scope: Scope, x: Value) -> Value:
    x = scope.named(x)
    return array_operation(scope, "*", x, x)


@handles(np.power)
def _power(scope: Scope, x: Value, y: Value) -> Value:
    return array_operation(scope, "**", x, y)


@handles(np.sign)
def _sign(scope: Scope, x: Value) -> Value:
    return elementwise(scope, [x], lambda item: call_function(scope, library.sign, [item]))


def _extreme(name: str) -> Callable[..., Value]:
    def handler(scope: Scope, x: Value, y: Value) -> Value:
        def on_items(one: Value, other: Value) -> Value:
            kind = wider(one.kind, other.kind)
            function = name if kind.name == "float" else name[:3]
            return Value(
                f"{function}({convert(scope, one, kind)}, {convert(scope, other, kind)})", kind
            )

        return elementwise(scope, [x, y], on_items, f"{name}({{}}, {{}})")

    return handler


_minimum, _maximum = (
    handles(np.minimum)(_extreme("minimum")),
    handles(np.maximum)(_extreme("maximum")),
)


@handles(np.clip, ("array", "clip"))
def _clip(scope: Scope, a: Value, a_min: Value, a_max: Value) -> Value:
    for limit, keep in (a_min, _maximum), (a_max, _minimum):
        a = a if limit.constant is None else keep(scope, a, limit)
    return a


@handles(np.where)
def _where(scope: Scope, condition: Value, x: Value, y: Value) -> Value:
    def on_items(test: Value, one: Value, other: Value) -> Value:
        return scope.choose(truth(scope, test), lambda: one, lambda: other)

    return elementwise(scope, [condition, x, y], on_items)
