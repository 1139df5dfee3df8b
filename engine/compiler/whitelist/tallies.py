"""Sets and Counters, with which a verb counts what its neighbours hold. Neither can be edited."""

import ast
import statistics
from collections import Counter

from engine.compiler import library
from engine.compiler.calls import call_function, handles
from engine.compiler.conversions import whole
from engine.compiler.loops import collected, pairs_of, walk, walk_part
from engine.compiler.scope import Scope, translate
from engine.compiler.values import (
    Deferred,
    Known,
    Refusal,
    Tally,
    Value,
    Walk,
    is_a,
    literal,
    static,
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
    pairs = call_function(scope, library.tally, [items, codes])
    return Value(pairs.code, Tally(pairs.kind, cls))


@handles(set)
def _set(scope: Scope, iterable: Value) -> Value:
    return _tally(scope, iterable, set)


@translate.register
def _set_comprehension(node: ast.SetComp, scope: Scope) -> Value:
    generator = ast.copy_location(ast.GeneratorExp(node.elt, node.generators), node)
    return _set(scope, static(Deferred(generator)))


@handles(Counter)
def _counter(scope: Scope, iterable: Value, /) -> Value:
    return _tally(scope, iterable, Counter)


@handles(statistics.mode)
def _mode(scope: Scope, data: Value) -> Value:
    return call_function(scope, library.commonest, [pairs_of(_counter(scope, data))])


@handles(("counter", "most_common"))
def _most_common(scope: Scope, counter: Value, n: Value | None = None) -> Value:
    pairs = scope.named(pairs_of(counter))
    most = whole(scope, n) if n else Value(f"len({pairs})", INT)
    return call_function(scope, library.most_common, [pairs, most])


@handles(("counter", "get"))
def _get(scope: Scope, counter: Value, key: Value, default: Value | None = None, /) -> Value:
    count = scope.named(call_function(scope, library.count_in, [pairs_of(counter), key]))
    is_known = Value(f"({count} > 0)", BOOL)
    return scope.choose(is_known, lambda: count, lambda: default or literal(None))


@handles(("counter", "values"))
def _values(scope: Scope, counter: Value) -> Value:
    return static(walk_part(scope, counter, 1))


@handles(("counter", "items"))
def _items(scope: Scope, counter: Value) -> Value:
    return static(walk(scope, pairs_of(counter)))
