"""Operators on single values, with Python's results, or else a fault."""

import ast
import operator
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from engine.compiler import library
from engine.compiler.calls import call_function
from engine.compiler.conversions import convert, is_none, negated, number, parts_of, real
from engine.compiler.scope import Scope
from engine.compiler.values import Refusal, Value, in_words, is_a, is_static, literal
from engine.kinds import BOOL, FLOAT, INT, NONE, NOTHING, Scalar, Tuple, wider

SYMBOLS: dict[type, tuple[str, Callable[..., Any]]] = {
    ast.Add: ("+", operator.add),
    ast.Sub: ("-", operator.sub),
    ast.Mult: ("*", operator.mul),
    ast.Div: ("/", operator.truediv),
    ast.FloorDiv: ("//", operator.floordiv),
    ast.Mod: ("%", operator.mod),
    ast.Pow: ("**", operator.pow),
    ast.MatMult: ("@", operator.matmul),
    ast.BitAnd: ("&", operator.and_),
    ast.BitOr: ("|", operator.or_),
    ast.BitXor: ("^", operator.xor),
    ast.LShift: ("<<", operator.lshift),
    ast.RShift: (">>", operator.rshift),
    ast.Eq: ("==", operator.eq),
    ast.NotEq: ("!=", operator.ne),
    ast.Lt: ("<", operator.lt),
    ast.LtE: ("<=", operator.le),
    ast.Gt: (">", operator.gt),
    ast.GtE: (">=", operator.ge),
}
_FUNCTIONS = dict(SYMBOLS.values())
COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
_CHECKED = {"+": "plus", "-": "minus", "*": "times"}


def scalar_operation(scope: Scope, symbol: str, one: Value, other: Value) -> Value:
    if one.is_constant and other.is_constant and (folded := _folded(symbol, one, other)):
        return folded
    if symbol in ("==", "!="):
        same = equal(scope, one, other)
        result = same if symbol == "==" else negated(same)
    elif symbol in COMPARISONS:
        result = _ordered(scope, symbol, one, other)
    else:
        result = _arithmetic(scope, symbol, number(scope, one), number(scope, other))
    is_numpy = any(getattr(each.kind, "numpy", False) for each in (one, other))
    return replace(result, kind=replace(result.kind, numpy=is_numpy))


def _folded(symbol: str, one: Value, other: Value) -> Value | None:
    if symbol in ("**", "<<", "*") and not (
        is_a(other.kind, "int", "float") and abs(other.constant) < 1e4
    ):
        return None  # it could take long
    try:
        return literal(_FUNCTIONS[symbol](one.constant, other.constant))
    except (ArithmeticError, TypeError, ValueError):
        return None


def _arithmetic(scope: Scope, symbol: str, one: Value, other: Value) -> Value:
    names = {one.kind.name, other.kind.name}
    if names == {"bool"} and symbol in "&|^":
        return Value(f"({one} {symbol} {other})", BOOL)
    if names == {"bool"} and (one.kind.numpy or other.kind.numpy):
        raise Refusal(f"{symbol} on NumPy's truth values")
    is_root = symbol == "**" and other.is_constant and other.constant < 0
    if "float" in names or is_root:
        one, other = (_as_operand(scope, each, symbol) for each in (one, other))
        if symbol == "**":
            return Value(f'finite(libm("pow", ({one}, {other})))', FLOAT)
        if symbol in ("+", "-", "*", "/", "//", "%"):
            return Value(f"({one} {symbol} {other})", FLOAT)
        raise Refusal(f"{symbol} on a float")
    one, other = (convert(scope, each, INT) for each in (one, other))
    if symbol in _CHECKED:
        return Value(f"{_CHECKED[symbol]}({one}, {other})", INT)
    if symbol == "/":
        return Value(f"({convert(scope, one, FLOAT)} / {convert(scope, other, FLOAT)})", FLOAT)
    if symbol == "//" and not (other.is_constant and other.constant > 0):
        one = scope.named(one)  # the least integer over −1 is the one quotient that overflows
        one = Value(f"provided({one}, {one} != {NOTHING['int']})", INT)
    if symbol in ("&", "|", "^", "%", "//"):
        return Value(f"({one} {symbol} {other})", INT)
    if symbol == "@":
        raise Refusal("@ on numbers")
    return call_function(scope, library.INTEGER_OPERATORS[symbol], [one, other])


def _as_operand(scope: Scope, value: Value, symbol: str) -> Value:
    is_factor = symbol == "*" and value.kind.name != "float" and not value.is_constant
    return Value(f"factor(int64({value}))", FLOAT) if is_factor else real(scope, value)


def _ordered(scope: Scope, symbol: str, one: Value, other: Value) -> Value:
    if isinstance(one.kind, Tuple) and isinstance(other.kind, Tuple):
        return _in_order(scope, symbol, *(parts_of(scope, scope.pinned(x)) for x in (one, other)))
    one, other = number(scope, one), number(scope, other)
    kind = wider(wider(one.kind, other.kind), INT)
    return Value(f"({convert(scope, one, kind)} {symbol} {convert(scope, other, kind)})", BOOL)


def _in_order(scope: Scope, symbol: str, ones: list[Value], others: list[Value]) -> Value:
    """Tuples compare by the first of their parts that differ."""
    if not (ones and others):
        return literal(_FUNCTIONS[symbol](len(ones), len(others)))
    return scope.choose(
        equal(scope, ones[0], others[0]),
        lambda: _in_order(scope, symbol, ones[1:], others[1:]),
        lambda: _ordered(scope, symbol, ones[0], others[0]),
    )


def equal(scope: Scope, one: Value, other: Value) -> Value:
    if (
        NONE in (one.kind, other.kind)
        and isinstance(one.kind, Scalar)
        and isinstance(other.kind, Scalar)
    ):
        return is_none(other if one.kind == NONE else one)
    if isinstance(one.kind, Scalar) and isinstance(other.kind, Scalar):
        if is_a(one.kind, "agent") or is_a(other.kind, "agent"):
            scope.program.world.require_plain_agents("__eq__")
        if (kind := wider(one.kind, other.kind)) is None:
            return scope.choose(is_none(one), lambda: is_none(other), lambda: literal(False))
        return Value(f"({convert(scope, one, kind)} == {convert(scope, other, kind)})", BOOL)
    if (
        isinstance(one.kind, Tuple)
        and isinstance(other.kind, Tuple)
        and range not in (one.kind.cls, other.kind.cls)
    ):
        ones, others = parts_of(scope, one), parts_of(scope, other)
        tests = [equal(scope, *pair) for pair in zip(ones, others, strict=False)]
        same = " and ".join(map(str, tests)) or "True"
        return Value(f"({same})", BOOL) if len(ones) == len(others) else literal(False)
    raise Refusal(f"comparing {in_words(one.kind)} with {in_words(other.kind)}")


def matching(
    scope: Scope, key: Value, entries: list[tuple[Value, Value]], default: Value | None = None
) -> Value:
    """The value of the entry with this key. With no default, there must be one."""
    if not entries:
        return default  # type: ignore[return-value]
    (known, value), *rest = entries
    if not rest and default is None:
        scope.emit(f"require({equal(scope, key, known)})")
        return value
    return scope.choose(
        equal(scope, key, known), lambda: value, lambda: matching(scope, key, rest, default)
    )


def identical(scope: Scope, one: Value, other: Value) -> Value:
    if NONE in (one.kind, other.kind):
        return is_none(other if one.kind == NONE else one)
    if is_static(one.kind) and is_static(other.kind):
        return literal(one.kind == other.kind)
    both = one, other
    is_enum = any(
        is_a(x.kind, "word") and x.is_constant and not isinstance(x.constant, str) for x in both
    )
    are_flags = all(x.kind == BOOL for x in both)
    if is_enum or are_flags or all(is_a(x.kind, "agent") for x in both):
        return equal(scope, one, other)
    raise Refusal(f"`is` on {in_words(one.kind)}")


def unary(scope: Scope, op: ast.unaryop, value: Value) -> Value:
    value = number(scope, value)
    if value.kind.name == "bool" and value.kind.numpy:
        raise Refusal("arithmetic on NumPy's truth values")
    kind = wider(value.kind, INT)
    value = convert(scope, value, kind)
    if isinstance(op, ast.UAdd):
        return value
    if isinstance(op, ast.Invert) and kind.name == "float":
        raise Refusal("~ on a float")
    if isinstance(op, ast.Invert):
        return Value(f"(~{value})", kind)
    if value.is_constant:
        return literal(-value.constant)
    return Value(f"(-{value})" if kind.name == "float" else f"minus(0, {value})", kind)


def extreme(scope: Scope, symbol: str, best: Value, other: Value) -> Value:
    """`min` with "<" and `max` with ">": the first stays unless the other beats it."""
    best, other = scope.named(best), scope.named(other)
    return scope.choose(scalar_operation(scope, symbol, other, best), lambda: other, lambda: best)
