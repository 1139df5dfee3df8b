"""Python's built-in functions of numbers, and `math`."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from engine.compiler import library
from engine.compiler.arrays import absolute, array_absolute
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import (
    convert,
    number,
    real,
    truth,
)
from engine.compiler.operators import scalar_operation
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Refusal,
    Value,
    is_a,
    is_array,
    literal,
    tuple_of,
)
from engine.kinds import BOOL, FLOAT, INT, Scalar


@handles(abs)
def _abs(scope: Scope, x: Value) -> Value | None:
    return array_absolute(scope, x) if is_array(x.kind) else absolute(scope, x)


@handles(float)
def _float(scope: Scope, x: Value) -> Value:
    if x.constant in ("inf", "-inf", "nan"):
        return literal(float(x.constant))
    return replace(real(scope, x), kind=FLOAT)


@handles(bool)
def _bool(scope: Scope, x: Value) -> Value:
    return truth(scope, x)


def _to_whole(rounding: str) -> Callable[..., Value]:
    def handler(scope: Scope, x: Value) -> Value:
        x = number(scope, x)
        if x.kind.name != "float":
            return convert(scope, x, INT)
        return Value(
            f'truncated(libm("llvm.{rounding}.f64", ({x},)))' if rounding else f"truncated({x})",
            INT,
        )

    return handler


handles(int, math.trunc)(_to_whole(""))
handles(math.floor)(_to_whole("floor"))
handles(math.ceil)(_to_whole("ceil"))


@handles(round)
def _round(scope: Scope, x: Value, ndigits: Value | None = None) -> Value:
    if ndigits is None:
        return _to_whole("rint")(scope, x)
    if not (is_a(x.kind, "float") and ndigits.constant in range(23)):
        raise Refusal("rounding to these digits")
    if x.kind.numpy:
        return call_function(scope, np.round, [x, ndigits])
    x, scale = scope.named(number(scope, x)), literal(10.0**ndigits.constant)
    error = Value(f'libm("llvm.fma.f64", ({x}, {scale}, -({x} * {scale})))', FLOAT)
    return call_function(scope, library.rounded, [x, scale, error])


@handles(math.isclose)
def _isclose(scope: Scope, a: Value, b: Value, **tolerances: Value) -> Value:
    return call_function(scope, library.is_close, [real(scope, a), real(scope, b)], tolerances)


@handles(pow)
def _pow(scope: Scope, base: Value, exp: Value) -> Value:
    return scalar_operation(scope, "**", base, exp)


@handles(divmod)
def _divmod(scope: Scope, x: Value, y: Value) -> Value:
    x, y = scope.named(x), scope.named(y)
    return tuple_of([scalar_operation(scope, symbol, x, y) for symbol in ("//", "%")])


def _math(code: str, count: int = 1, result: Scalar = FLOAT) -> Callable[..., Value]:
    def handler(scope: Scope, *numbers: Value) -> Value:
        if len(numbers) != count:
            raise Refusal("a function of `math` with these arguments")
        return Value(code.format(", ".join(real(scope, each).code for each in numbers)), result)

    return handler


for (
    _name
) in "exp expm1 log1p log2 log10 sin cos tan asin acos atan sinh cosh tanh atanh erf erfc".split():  # noqa: SIM905
    handles(getattr(math, _name))(_math(f'finite(libm("{_name}", ({{}},)))'))
for _name in "isnan", "isinf", "isfinite":
    handles(getattr(math, _name))(_math(f"math.{_name}({{}})", result=BOOL))
for _name in "pow", "atan2", "fmod":
    handles(getattr(math, _name))(_math(f'finite(libm("{_name}", ({{}})))', 2))
handles(math.sqrt)(_math('finite(libm("llvm.sqrt.f64", ({},)))'))
handles(math.copysign)(_math('libm("llvm.copysign.f64", ({}))', 2))
handles(math.hypot)(_math('finite(libm("hypot", ({})))', 2))
handles(math.fabs)(_math("absolute({})"))


@handles(math.log)
def _log(scope: Scope, x: Value, base: Value | None = None) -> Value:
    logs = [_math('finite(libm("log", ({},)))')(scope, each) for each in (x, base) if each]
    return scalar_operation(scope, "/", *logs) if base else logs[0]
