"""Indexing and slicing, and the edits that a sequence allows."""

import ast
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from engine.compiler import library
from engine.compiler.calls import MOVERS, call_function, handles
from engine.compiler.conversions import (
    convert,
    copied,
    in_memory,
    item_at,
    number,
    parts_of,
    put_at,
    real,
    truth,
    whole,
)
from engine.compiler.loops import (
    as_items,
    collected,
    count_in,
    item_kind,
    make_room,
    shortened,
    walk,
)
from engine.compiler.operators import matching
from engine.compiler.scope import Effect, Scope, translate
from engine.compiler.state import note_write
from engine.compiler.values import (
    Deferred,
    Known,
    Refusal,
    Tally,
    Value,
    Walk,
    in_words,
    is_a,
    is_array,
    literal,
    tuple_of,
)
from engine.kinds import INT, Items, Lanes, Scalar, Tuple, wider


class Index(NamedTuple):
    """One value, or a slice's start, stop and step."""

    parts: list[Value]

    @property
    def is_slice(self) -> bool:
        return len(self.parts) > 1

    @property
    def is_whole(self) -> bool:
        return self.is_slice and all(part.constant is None for part in self.parts)

    def pinned(self, scope: Scope) -> "Index":
        return Index(list(map(scope.pinned, self.parts)))


def read_index(scope: Scope, node: ast.expr) -> list[Index]:
    """An index for each dimension."""
    groups = [
        [part or ast.Constant(None) for part in (each.lower, each.upper, each.step)]
        if isinstance(each, ast.Slice)
        else [each]
        for each in (node.elts if isinstance(node, ast.Tuple) else [node])
    ]
    values = iter(scope.values([part for group in groups for part in group]))
    return [Index([next(values) for _ in group]) for group in groups]


@translate.register
def _subscript(node: ast.Subscript, scope: Scope) -> Value:
    items = scope.value(node.value)
    return get_item(scope, *scope.followed_by(items, lambda: read_index(scope, node.slice)))


def get_item(scope: Scope, items: Value, indices: list[Index]) -> Value:
    kind, (index, *rest) = items.kind, indices
    if (
        isinstance(kind, Known)
        and isinstance(kind.thing, dict)
        and not any(i.is_slice for i in indices)
    ):
        keys = [each.parts[0] for each in indices]
        return _look_up(scope, items, tuple_of(keys) if rest else keys[0])
    if rest:
        if not is_array(kind) or getattr(kind, "ndim", 1) < len(indices):
            raise Refusal(f"several indices on {in_words(kind)}")
        if index.is_whole and kind.ndim == 2 and not rest[0].is_slice:
            return _read_only(call_function(scope, library.column, [items, rest[0].parts[0]]))
        if not is_a(index.parts[0].kind, "int") or index.is_slice:
            raise Refusal("this kind of indexing")
        return get_item(scope, get_item(scope, items, [index]), rest)
    if (
        isinstance(kind, Tuple)
        and kind.cls is not range
        and all(x.is_constant for x in index.parts)
    ):
        parts, where = parts_of(scope, items), [part.constant for part in index.parts]
        if index.is_slice and all(isinstance(each, int | None) for each in where) and where[2] != 0:
            return tuple_of(parts[slice(*where)])
        if where[0] in range(-len(parts), len(parts)) and isinstance(where[0], int):
            return parts[where[0]]
    if isinstance(kind, Tally) and kind.cls is not set and not index.is_slice:
        return count_in(scope, items, *index.parts)
    if isinstance(kind, Walk | Deferred | Tally):
        raise Refusal(f"indexing {in_words(kind)}")
    if index.is_slice:
        return _slice(scope, scope.named(as_items(scope, items)), *index.parts)
    [place] = index.parts
    if is_array(kind) and isinstance(place.kind, Items) and place.kind.ndim == 1:
        chooser = library.masked if is_a(place.kind.item, "bool") else library.gathered
        return call_function(scope, chooser, [in_memory(scope, items), place])
    if is_array(kind) and is_a(place.kind, "bool"):
        raise Refusal("indexing an array with a truth value")
    way = walk(scope, items, is_brief=True)
    place = Value(f"within({whole(scope, place)}, {way.length})", INT)
    repeats_place = not (isinstance(kind, Items) and isinstance(kind.item, Scalar))
    return way.at((scope.named(place) if repeats_place else place).code)


def _slice(scope: Scope, items: Value, start: Value, stop: Value, step: Value) -> Value:
    kind = items.kind
    if step.constant == -1 and start.constant is stop.constant is None and kind.ndim == 1:
        backwards = copied(scope, items)
        call_function(scope, library.reverse, [backwards])
        return _read_only(backwards) if is_array(kind) else backwards
    if step.constant is not None or isinstance(kind.item, Tuple):
        raise Refusal(
            "a slice with a step" if step.constant is not None else "a slice of this list"
        )
    length = Value(f"len({items})", INT)
    first, last = (
        scope.named(
            otherwise
            if end.constant is None
            else call_function(scope, library.clamped, [whole(scope, end), length])
        )
        for end, otherwise in ((start, literal(0)), (stop, length))
    )
    lengths = [f"{items}.shape[{axis}]" for axis in range(1, kind.ndim)]
    shape = ", ".join([f"max({last} - {first}, 0)", *lengths])
    kind = replace(
        kind, lanes=kind.lanes * (kind.ndim > 1), form=kind.form.replace("agents", "list")
    )
    part = Value(f"view({items}, {' * '.join([first.code, *lengths])}, ({shape},))", kind)
    return part if is_array(kind) else copied(scope, part)


def _read_only(items: Value) -> Value:
    """For a copy of what NumPy would give as a view."""
    return Value(items.code, replace(items.kind, writable=False))


@handles(("dict", "get"))
def _get(scope: Scope, table: Value, key: Value, default: Value | None = None) -> Value:
    return _look_up(scope, table, key, default or literal(None))


def _look_up(scope: Scope, table: Value, key: Value, default: Value | None = None) -> Value:
    entries, key = scope.program.world.entries(scope, table.kind.thing), scope.named(key)
    if key.is_constant and key.constant in table.kind.thing:
        return entries[list(table.kind.thing).index(key.constant)][1]
    if not entries:
        raise Refusal("an empty dict")
    return matching(scope, key, entries, default)


def _view(part: Callable[[Value, Value], Value]) -> Callable[..., Value]:
    def handler(scope: Scope, table: Value) -> Value:
        return tuple_of(
            [part(*each) for each in scope.program.world.entries(scope, table.kind.thing)]
        )

    return handler


handles(("dict", "keys"))(_view(lambda key, _value: key))
handles(("dict", "values"))(_view(lambda _key, value: value))
handles(("dict", "items"))(_view(lambda key, value: tuple_of([key, value])))


# Edits


def editable(scope: Scope, node: ast.expr) -> Value:
    """A sequence that is about to be edited. A variable in lanes goes to memory next pass."""
    value = scope.value(node)
    if isinstance(value.kind, Lanes) and isinstance(node, ast.Name):
        scope.variables.mark(scope.variables.web(node.id), "edited")
    return value


def widen_list(scope: Scope, node: ast.expr, value: Value) -> None:
    """A list in a variable takes the widest kind that is put in it."""
    if isinstance(node, ast.Name) and node.id in scope.variables:
        web = scope.variables.web(node.id)
        if isinstance(web.kind, Items) and (web.kind.form, web.kind.ndim) == ("list", 1):
            scope.variables.widen(web, replace(web.kind, item=item_kind(value.kind)))


def note_edit(scope: Scope, items: Value) -> None:
    kind = items.kind
    if not (isinstance(kind, Items) and kind.writable and kind.form in ("array", "list")):
        raise Refusal(f"editing {in_words(kind)} that is read-only, or is not the model's own,")
    for target in {name for name in kind.of if not name.startswith("other.")} or ["memory"]:
        is_own = target.replace("agent.", "other.", 1) not in kind.of
        note_write(scope, Effect(target, True, is_own))


def set_item(scope: Scope, items: Value, indices: list[Index], value: Value) -> None:
    *outer, index = indices
    if outer:
        items = (
            get_item(scope, items, outer) if not any(i.is_slice for i in outer) else literal(None)
        )
    note_edit(scope, items)
    items, [place, *_] = scope.named(items), index.parts
    if is_array(items.kind) and isinstance(place.kind, Items) and is_a(place.kind.item, "bool"):
        call_function(scope, library.fill_masked, [items, place, number(scope, value)])
    elif index.is_slice or items.kind.ndim > 1:
        if not is_array(items.kind):
            raise Refusal("assigning to a slice of a list")
        overwrite(scope, get_item(scope, items, [index]), value)
    else:
        if is_array(items.kind):
            value = _cast(scope, value, items.kind.item)
        elif wider(items.kind.item, value.kind) != items.kind.item:
            raise Refusal(f"putting {in_words(value.kind)} in this list")
        if is_array(items.kind) and is_a(place.kind, "bool"):
            raise Refusal("indexing an array with a truth value")
        put_at(scope, items, scope.temporary(f"within({whole(scope, place)}, len({items}))"), value)


def overwrite(scope: Scope, target: Value, value: Value, may_round: bool = True) -> None:
    """`target[...] = value`."""
    note_edit(scope, target)
    target, item = scope.named(target), target.kind.item
    if isinstance(value.kind, Scalar):
        value = scope.named(_cast(scope, value, item))
        with scope.counting(f"{target}.size") as place:
            put_at(scope, target, place, value)
        return
    value = scope.named(as_items(scope, value))
    given = value.kind.item
    if value.kind.ndim != target.kind.ndim or not is_a(given, "bool", "int", "float"):
        raise Refusal("assigning an array of another shape")
    if not may_round and wider(given, item).name != item.name:
        raise Refusal(f"storing {in_words(given)} in an array of {item.name}s")
    scope.emit(f"require({target}.shape == {value}.shape)")
    if (given.name, given.optional, value.kind.narrow) == (item.name, False, target.kind.narrow):
        scope.emit(f"copy_into({target}, {value})")
    else:
        with scope.counting(f"{target}.size") as place:
            put_at(scope, target, place, _cast(scope, item_at(scope, value, place), item))


def _cast(scope: Scope, value: Value, item: Scalar) -> Value:
    """As NumPy stores a number in an array."""
    value = number(scope, value)
    if item.name == "int":
        return (
            Value(f"truncated({value})", INT)
            if value.kind.name == "float"
            else convert(scope, value, INT)
        )
    return real(scope, value) if item.name == "float" else truth(scope, value)


@handles(("array", "fill"))
def _fill(scope: Scope, array: Value, value: Value) -> None:
    overwrite(scope, array, number(scope, value))


def _moved(scope: Scope, name: str) -> Value:
    """A list that is about to change its length. Only its one variable can follow it."""
    variables = scope.variables
    web = variables.web(name)
    variables.mark(web, "grows")
    if "borrowed" in web.marks or web.kind.ndim > 1:
        raise Refusal(f"changing the length of {name}, a list that was made elsewhere,")
    for in_place in False, True:
        scope.affect(Effect(variables.origin(web), in_place), is_last_act=True)
    for loop in scope.loops:
        loop.keeps_memory = True
    return variables.read(name)


def _append(scope: Scope, name: str, value: Value) -> None:
    widen_list(scope, ast.Name(name), value)
    value, items = scope.pinned(value), _moved(scope, name)
    count = scope.temporary(f"len({items})", "count")
    with scope.under(f"if {count} == {items}_room:"):
        make_room(scope, items, count, f"{items}_room")
    scope.emit(f"{items} = {shortened(items, f'{count} + 1')}")
    put_at(scope, items, count, value)


def _extend(scope: Scope, name: str, values: Value) -> None:
    parts = ast.walk(values.kind.node) if isinstance(values.kind, Deferred) else ()
    if isinstance(values.kind, Walk) or any(getattr(each, "id", "") == name for each in parts):
        raise Refusal("extending a list from an iterator that may be watching it")
    way = walk(scope, scope.pinned(collected(scope, values)))
    with scope.counting(scope.pinned(way.length)) as place:
        _append(scope, name, way.at(place))


def _pop(scope: Scope, name: str, index: Value | None = None) -> Value:
    index = scope.pinned(whole(scope, index or literal(-1)))
    items = _moved(scope, name)
    place = Value(scope.temporary(f"within({index}, len({items}))"), INT)
    taken = scope.pinned(item_at(scope, items, place))
    with scope.counting(f"len({items}) - 1 - {place}") as later:
        put_at(
            scope, items, f"({place} + {later})", item_at(scope, items, f"({place} + {later} + 1)")
        )
    scope.emit(f"{items} = {shortened(items, f'len({items}) - 1')}")
    return taken


def _remove(scope: Scope, name: str, value: Value) -> None:
    _pop(scope, name, call_function(scope, library.index_of, [scope.variables.read(name), value]))


MOVERS.update(append=_append, extend=_extend, pop=_pop, remove=_remove)
