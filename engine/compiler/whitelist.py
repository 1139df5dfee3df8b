"""Python's built-in functions, `math`, NumPy's generator, and the engine's own."""

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from engine import hints, kinds, streams
from engine.compiler import library
from engine.compiler.arrays import absolute, array_absolute, array_operation, as_array
from engine.compiler.calls import call, call_function, handles
from engine.compiler.conversions import (
    allocated,
    convert,
    in_lanes,
    item_at,
    number,
    real,
    truth,
    whole,
)
from engine.compiler.items import Index, get_item, note_edit
from engine.compiler.loops import as_items, collected, each, walk
from engine.compiler.operators import extreme, scalar_operation
from engine.compiler.primitives import GENERATOR_PARTS
from engine.compiler.scope import Effect, Scope
from engine.compiler.values import (
    Deferred,
    Refusal,
    Value,
    Walk,
    in_words,
    is_a,
    is_array,
    literal,
    static,
    tuple_of,
)
from engine.kinds import BOOL, FLOAT, INT, Items, Lanes, Scalar, Tuple, wider

COMPENSATES_SUMS = sys.version_info >= (3, 12)
LONGEST_WORK = 8  # looks for Ctrl-C, before compiled code comes up for air

# Numbers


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


# Sequences


@handles(range)
def _range(
    scope: Scope, first: Value, second: Value | None = None, step: Value | None = None
) -> Value:
    parts = [first, second, step or literal(1)] if second else [literal(0), first, literal(1)]
    parts = [whole(scope, part) for part in parts]  # type: ignore[arg-type]
    if not (parts[2].is_constant and parts[2].constant):
        parts[2] = scope.named(parts[2])
        scope.emit(f"require({parts[2]} != 0)")
    return tuple_of(parts, range)


@handles(len)
def _len(scope: Scope, items: Value) -> Value:
    if isinstance(items.kind, Lanes):
        return literal(items.kind.count)
    if isinstance(items.kind, Items):
        return Value(f"len({items})", INT)
    if isinstance(items.kind, Tuple) and items.kind.cls is not range:
        return literal(len(items.kind.items))
    if isinstance(items.kind, Deferred | Walk):
        raise Refusal("the length of an iterator")
    return walk(scope, items).length


@handles(list)
def _list(scope: Scope, iterable: Value) -> Value:
    return collected(scope, iterable)


@handles(tuple)
def _tuple(scope: Scope, iterable: Value) -> Value:
    return collected(scope, iterable, "tuple")


@handles(("list", "copy"))
def _copy(scope: Scope, items: Value) -> Value:
    return collected(scope, items)


@handles(enumerate)
def _enumerate(scope: Scope, iterable: Value, start: Value | None = None) -> Value:
    way, offset = walk(scope, iterable), scope.pinned(whole(scope, start or literal(0)))

    def at(place: str) -> Value:
        count = Value(f"plus({offset}, {place})" if start else place, INT)
        return tuple_of([count, way.at(place)])

    return static(Walk(way.length, at))


@handles(zip)
def _zip(scope: Scope, first: Value, *others: Value, strict: Value | None = None) -> Value:
    ways = [walk(scope, each) for each in (first, *others)]
    lengths = [way.length.code for way in ways]
    if strict and others:
        scope.emit(f"require(not {truth(scope, strict)} or {' == '.join(lengths)})")
    length = Value(f"min({', '.join(lengths)})", INT) if others else ways[0].length
    return static(Walk(length, lambda place: tuple_of([way.at(place) for way in ways])))


@handles(map)
def _map(scope: Scope, function: Value, iterable: Value) -> Value:
    way = walk(scope, iterable)
    return static(Walk(way.length, lambda place: call(scope, function, [way.at(place)], {})))


@handles(reversed)
def _reversed(scope: Scope, sequence: Value) -> Value:
    way = walk(scope, sequence)
    return static(Walk(way.length, lambda place: way.at(f"({way.length} - 1 - {place})")))


def _search(stop_at: bool) -> Callable[..., Value]:
    def handler(scope: Scope, iterable: Value) -> Value:
        found = scope.temporary(False, "found")
        with each(scope, iterable, until=found) as item:
            scope.emit(f"{found} = {'not ' * (not stop_at)}{truth(scope, item)}")
        return Value(found if stop_at else f"(not {found})", BOOL)

    return handler


handles(any)(_search(True))
handles(all)(_search(False))


@handles(sum)
def _sum(scope: Scope, iterable: Value, start: Value | None = None) -> Value:
    start = scope.pinned(number(scope, start or literal(0)))
    if getattr(iterable.kind, "item", ...) is None:  # a list that is empty, as far as is known yet
        return start
    total, error = scope.fresh_name("sum"), scope.fresh_name("error")
    with scope.apart() as lines, each(scope, iterable) as item:
        if is_array(item.kind):
            lanes = getattr(item.kind, "count", 0) or item.kind.lanes * (item.kind.ndim == 1)
            kind: Any = Lanes(lanes) if lanes else _add_array(scope, total, start, item)
            if lanes:
                scope.emit(f"{total} = {array_operation(scope, '+', Value(total, kind), item)}")
            is_compensated = False
        else:
            item = number(scope, item)
            kind = wider(wider(start.kind, item.kind), INT)
            is_compensated = COMPENSATES_SUMS and item.kind == FLOAT and not kind.numpy
            if is_compensated:
                pair = call_function(
                    scope, library.add_with_error, [Value(total, FLOAT), Value(error, FLOAT), item]
                )
                scope.emit(f"{total}, {error} = {pair}")
            elif item.kind.name == "bool" and start.is_constant and kind.name == "int":
                scope.emit(f"{total} += int64({item})")  # a count cannot overflow
            else:
                scope.emit(f"{total} = {scalar_operation(scope, '+', Value(total, kind), item)}")
    if isinstance(kind, Items):  # the sum of no arrays is a number, which only Python can give
        opening = f"{total}, {total}_is_set = {scope.program.blank(kind)}, False"
        scope.lines += [opening, *lines, f"require({total}_is_set)"]
        return Value(total, kind, fresh=True)
    if isinstance(kind, Lanes):
        first = in_lanes(
            scope,
            call_function(scope, np.full, [literal(kind.count), real(scope, start)]),
            kind.count,
        )
    else:
        first = convert(scope, start, kind)
    scope.lines += [f"{total} = {first}", *[f"{error} = 0.0"] * is_compensated, *lines]
    if is_compensated:
        scope.nest(f"if {error} != 0 and math.isfinite({error}):", [f"{total} += {error}"])
    return Value(total, kind, fresh=True)


def _add_array(scope: Scope, total: str, start: Value, item: Value) -> Items:
    item = scope.named(item)
    with scope.under(f"if not {total}_is_set:"):
        first = array_operation(scope, "+", start, item)
        scope.emit(f"{total}, {total}_is_set = {first}, True")
    with scope.under("else:"):
        scope.emit(f"{total} = {array_operation(scope, '+', Value(total, first.kind), item)}")
    return first.kind


def _extreme(symbol: str) -> Callable[..., Value]:
    def handler(
        scope: Scope, *given: Value, key: Value | None = None, default: Value | None = None
    ) -> Value:
        if len(given) > 1 and not key:
            best, *others = given
            for other in others:
                best = extreme(scope, symbol, best, other)
            return best
        found, best, best_key = map(scope.fresh_name, ("found", "best", "key"))
        source = given[0] if len(given) == 1 else tuple_of(list(given))
        with scope.apart() as lines, each(scope, source) as item:
            item = scope.named(item)
            rank = scope.named(call(scope, key, [item], {})) if key else item
            is_better = scope.choose(
                Value(found, BOOL),
                lambda: scalar_operation(scope, symbol, rank, Value(best_key, rank.kind)),
                lambda: literal(True),
            )
            scope.nest(f"if {is_better}:", [f"{found}, {best}, {best_key} = True, {item}, {rank}"])
        blanks = (scope.program.blank(value.kind) for value in (item, rank))
        scope.lines += [f"{found}, {best}, {best_key} = False, {', '.join(blanks)}", *lines]
        result = Value(best, item.kind)
        if default:
            return scope.choose(Value(found, BOOL), lambda: result, lambda: default)
        scope.emit(f"require({found})")
        return result

    return handler


handles(min)(_extreme("<"))
handles(max)(_extreme(">"))


@handles(sorted)
def in_order(
    scope: Scope, iterable: Value, *, key: Value | None = None, reverse: Value | None = None
) -> Value:
    keys = items = scope.pinned(collected(scope, iterable))
    if key:
        way = walk(scope, items)
        keys = collected(
            scope, static(Walk(way.length, lambda place: call(scope, key, [way.at(place)], {})))
        )
    return call_function(
        scope, library.in_order, [items, keys, truth(scope, reverse or literal(False))]
    )


@handles(("list", "sort"))
def _sort(scope: Scope, items: Value, **options: Value) -> None:
    note_edit(scope, items)
    items = scope.named(items)
    scope.emit(f"copy_into({items}, {call_function(scope, sorted, [items], options)})")


for _name, _function in {"count": library.count_of, "index": library.index_of}.items():
    handles(("list", _name))(
        lambda scope, items, item, f=_function: call_function(
            scope, f, [as_items(scope, items), item]
        )
    )

# NumPy's generator, which gives NumPy's numbers. Each method's parameters, with what they must meet.

_DISTRIBUTIONS: dict[str, tuple[dict[str, Any], str, Scalar]] = {
    "random": ({}, "True", FLOAT),
    "standard_normal": ({}, "True", FLOAT),
    "uniform": ({"low": 0.0, "high": 1.0}, "0 <= {high} - {low} < math.inf", FLOAT),
    "normal": ({"loc": 0.0, "scale": 1.0}, "{scale} >= 0", FLOAT),
    "exponential": ({"scale": 1.0}, "{scale} >= 0", FLOAT),
    "beta": ({"a": None, "b": None}, "0 < {a} < math.inf and 0 < {b} < math.inf", FLOAT),
    "poisson": ({"lam": 1.0}, "0 <= {lam} < 1e15", INT),
}


def _draw(scope: Scope, rng: Value, method: str, numbers: list[Value], kind: Scalar) -> Value:
    name = scope.program.world.fields[rng.kind.path].name
    parts = ", ".join(f"w.{name}_{part}" for part in range(len(GENERATOR_PARTS)))
    scope.affect(Effect("generator", False))
    source, given = f"generator(({parts}))", ", ".join(map(str, numbers))
    code = (
        f"draw_{method}({source}, {given})" if kind.name == "int" else f"{source}.{method}({given})"
    )
    return Value(scope.temporary(code), kind)


def _distribution(method: str, defaults: dict[str, Any], valid: str, kind: Scalar) -> Any:
    def handler(scope: Scope, rng: Value, *numbers: Value, **named: Value) -> Value:
        given = dict(zip([*defaults, "size"], numbers, strict=False))
        if len(given) < len(numbers) or not named.keys() <= {*defaults, "size"} - given.keys():
            raise Refusal(f"a call to {method} with these arguments")
        given |= named
        values = {
            name: scope.pinned(real(scope, given.get(name) or literal(x)))
            for name, x in defaults.items()
        }
        scope.emit(f"require({valid.format(**values)})")
        if "size" not in given:
            return _draw(scope, rng, method, list(values.values()), kind)
        draws = Walk(
            scope.pinned(whole(scope, given["size"])),
            lambda _: _draw(scope, rng, method, list(values.values()), kind),
        )
        return as_array(scope, collected(scope, static(draws)))

    return handler


for _name, _details in _DISTRIBUTIONS.items():
    handles(("generator", _name))(_distribution(_name, *_details))


@handles(("generator", "integers"))
def _integers(scope: Scope, rng: Value, low: Value, high: Value | None = None) -> Value:
    low, high = (scope.named(whole(scope, x)) for x in ((low, high) if high else (literal(0), low)))
    scope.emit(f"require({low} < {high})")
    return _draw(scope, rng, "integers", [low, high], replace(INT, numpy=True))


@handles(("generator", "choice"))
def _choice(scope: Scope, rng: Value, a: Value) -> Value | None:
    if isinstance(a.kind, Scalar):
        return replace(_integers(scope, rng, a), kind=INT)  # type: ignore[type-var]
    items = scope.pinned(as_items(scope, a))
    items = as_array(scope, items) if getattr(items.kind.item, "is_number", False) else items
    if not (is_a(items.kind.item, "agent") or is_array(items.kind)):
        raise Refusal(f"NumPy's choice of {in_words(items.kind.item)}")
    return get_item(scope, items, [Index([_integers(scope, rng, _len(scope, items))])])  # type: ignore[list-item, arg-type]


# The engine's own


def _native(function: Any, result: Scalar) -> None:
    def handler(scope: Scope, *numbers: Value) -> Value:
        if len(numbers) != function.py_func.__code__.co_argcount:
            raise Refusal(f"a call to {function.__name__} with the wrong arguments")
        codes = ", ".join(f"int64({whole(scope, each)})" for each in numbers)
        return Value(f"{function.__name__}({codes})", result)

    handles(function)(handler)


for _function in streams.substream, streams.pick, streams.below:
    _native(_function, INT)
_native(streams.uniform, FLOAT)


@handles(streams.permutation)
def permutation(scope: Scope, key: Value, count: Value) -> Value:
    order = allocated(scope, Items(INT), f"({whole(scope, count)},)")
    scope.emit(f"fill_permutation(int64({whole(scope, key)}), {order})")
    return order


@handles(kinds.checksum)
def _checksum(_scope: Scope, text: Value) -> Value:
    if text.kind != kinds.WORD:
        raise Refusal(f"{in_words(text.kind)} as the name of a stream")
    return Value(f"({text} & 0xFFFFFFFF)", INT)


@handles(hints.unchecked)
def _unchecked(scope: Scope, array: Value, place: Value) -> Value:
    item = item_at(scope, array, whole(scope, place))
    return Value(item.code, Scalar(item.kind.name))


handles(hints.links_may_change)(lambda scope: literal(scope.program.changes_links))
handles(hints.has_worked_long)(lambda _scope: Value(f"(w.polls >= {LONGEST_WORK})", BOOL))
handles(hints.note_step)(lambda scope, steps: scope.emit(f"note_step(w, ({steps},))"))
handles(library.is_float)(lambda _scope, values: literal(values.kind.item.name == "float"))
