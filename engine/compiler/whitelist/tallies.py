"""Sets and Counters, with which a verb counts what its neighbours hold. Neither can be edited."""

import statistics
from collections import Counter

from engine.compiler import library
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import parts_of, whole
from engine.compiler.loops import collected, count_in, rows_of, walk, walk_part
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Known,
    Refusal,
    Tally,
    Value,
    Walk,
    is_a,
    literal,
    static,
    tuple_of,
)
from engine.kinds import BOOL, INT


def _tally(scope: Scope, iterable: Value, cls: type) -> Value:
    if isinstance(iterable.kind, Known | Tally):  # a Counter of a mapping takes its values
        raise Refusal(f"a {cls.__name__} of a dict or a set")
    items = scope.pinned(collected(scope, iterable))
    if items.kind.ndim > 1 or not is_a(items.kind.item, "bool", "int", "word", "agent"):
        raise Refusal(f"a {cls.__name__} of anything but whole numbers, states or agents")
    if is_a(items.kind.item, "agent"):
        scope.program.world.require_plain_agents("__eq__", "__hash__")
    way = walk(scope, items)
    codes = collected(scope, static(Walk(way.length, lambda i: Value(f"int64({way.at(i)})", INT))))
    rows = call_function(scope, library.tally, [items, codes])
    return Value(rows.code, Tally(rows.kind, cls))


@handles(set)
def _set(scope: Scope, iterable: Value) -> Value:
    return _tally(scope, iterable, set)


@handles(Counter)
def _counter(scope: Scope, iterable: Value, /) -> Value:
    return _tally(scope, iterable, Counter)


@handles(statistics.mode)
def _mode(scope: Scope, data: Value) -> Value:
    best = call_function(scope, library.commonest, [rows_of(_counter(scope, data))])
    return parts_of(scope, best)[0]


@handles(("counter", "most_common"))
def _most_common(scope: Scope, counter: Value, n: Value | None = None) -> Value:
    rows = scope.named(rows_of(counter))
    most = whole(scope, n) if n else Value(f"len({rows})", INT)
    return call_function(scope, library.most_common, [rows, most])


@handles(("counter", "get"))
def _get(scope: Scope, counter: Value, key: Value, default: Value | None = None, /) -> Value:
    count = scope.named(count_in(scope, counter, key))
    is_known = Value(f"({count} > 0)", BOOL)
    return scope.choose(is_known, lambda: count, lambda: default or literal(None))


@handles(("counter", "values"))
def _values(scope: Scope, counter: Value) -> Value:
    return static(walk_part(scope, counter, 1))


@handles(("counter", "items"))
def _items(scope: Scope, counter: Value) -> Value:
    way = walk(scope, rows_of(counter))
    return static(Walk(way.length, lambda place: tuple_of(parts_of(scope, way.at(place))[:2])))
