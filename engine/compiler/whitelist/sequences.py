"""Python's built-in functions of sequences, and the methods of a list."""

import math
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import numpy as np

from engine.compiler import library
from engine.compiler.arrays import array_operation
from engine.compiler.calls import call, call_function, handles
from engine.compiler.conversions import (
    convert,
    in_lanes,
    number,
    real,
    truth,
    whole,
)
from engine.compiler.items import note_edit
from engine.compiler.loops import as_items, collected, each, walk, walk_part
from engine.compiler.operators import extreme, scalar_operation
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Deferred,
    Refusal,
    Tally,
    Value,
    Walk,
    is_array,
    literal,
    static,
    tuple_of,
)
from engine.kinds import BOOL, FLOAT, INT, Items, Lanes, Tuple, wider
from engine.population import FixedList

COMPENSATES_SUMS = sys.version_info >= (3, 12)


@handles(range)
def _range(
    scope: Scope, first: Value, second: Value | None = None, step: Value | None = None
) -> Value:
    parts = [first, second, step or literal(1)] if second else [literal(0), first, literal(1)]
    parts = [whole(scope, part) for part in parts]
    if not (parts[2].is_constant and parts[2].constant):
        parts[2] = scope.named(parts[2])
        scope.emit(f"require({parts[2]} != 0)")
    return tuple_of(parts, range)


@handles(len)
def _len(scope: Scope, items: Value) -> Value:
    if isinstance(items.kind, Lanes):
        return literal(items.kind.count)
    if isinstance(items.kind, Items | Tally):
        return Value(f"len({items})", INT)
    if isinstance(items.kind, Tuple) and items.kind.cls is not range:
        return literal(len(items.kind.items))
    if isinstance(items.kind, Deferred | Walk):
        raise Refusal("the length of an iterator")
    return walk(scope, items).length


@handles(list)
def _list(scope: Scope, iterable: Value) -> Value:
    return collected(scope, iterable)


@handles(FixedList)
def _fixed_list(scope: Scope, iterable: Value) -> Value:
    items = collected(scope, iterable)
    return Value(items.code, replace(items.kind, writable=False))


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
    if getattr(sequence.kind, "cls", None) is set:
        raise Refusal("reversing a set")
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


@handles(next)
def _next(scope: Scope, iterator: Value, default: Value | None = None) -> Value:
    if not isinstance(iterator.kind, Deferred):
        raise Refusal("next, except on a generator expression,")
    default = default and scope.pinned(default)
    found, first = scope.fresh_name("found"), scope.fresh_name("first")
    with scope.apart() as lines, each(scope, iterator, until=found) as item:
        scope.emit(f"{found}, {first} = True, {item}")
    scope.lines += [f"{found}, {first} = False, {scope.program.blank(item.kind)}", *lines]
    return _if_found(scope, found, Value(first, item.kind), default)


def _if_found(scope: Scope, found: str, result: Value, default: Value | None) -> Value:
    if default:
        return scope.choose(Value(found, BOOL), lambda: result, lambda: default)
    scope.emit(f"require({found})")
    return result


@handles(math.prod)
def _prod(scope: Scope, iterable: Value) -> Value:
    return call_function(scope, library.product, [as_items(scope, iterable)])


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
            return reduce(partial(extreme, scope, symbol), given)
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
        return _if_found(scope, found, Value(best, item.kind), default)

    return handler


handles(min)(_extreme("<"))
handles(max)(_extreme(">"))


@handles(sorted)
def in_order(
    scope: Scope, iterable: Value, *, key: Value | None = None, reverse: Value | None = None
) -> Value:
    if isinstance(iterable.kind, Tally) and not key:  # so a set's own order cannot matter
        iterable = static(walk_part(scope, iterable, 0))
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
