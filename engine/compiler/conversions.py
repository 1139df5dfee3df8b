"""From one kind of value to another, with Python's meaning kept."""

from dataclasses import replace
from typing import TYPE_CHECKING, Any

from engine.compiler.values import (
    Everyone,
    LinksOf,
    Position,
    Refusal,
    Tally,
    Value,
    dtype_name,
    in_words,
    is_a,
    literal,
    tuple_of,
)
from engine.kinds import BOOL, FLOAT, INT, NONE, NOTHING, Items, Lanes, Scalar, Tuple

if TYPE_CHECKING:
    from engine.compiler.scope import Scope


def convert(scope: "Scope", value: Value, kind: Any) -> Value:
    """The value as one of a wider kind."""
    match value.kind, kind:
        case _ if value.kind == kind:
            return value
        case Scalar(), Scalar():
            return _widened(scope, value, kind)
        case Tuple(), Tuple(items):
            pairs = zip(parts_of(scope, value), items, strict=True)
            return tuple_of([convert(scope, *pair) for pair in pairs], kind.cls)
        case Items() as items, Lanes(count):
            return in_lanes(scope, value, count)
        case Lanes(), Items():
            if kind.writable and not value.fresh:
                raise Refusal("editing an array that has two names")
            return replace(in_memory(scope, value), kind=kind)
        case Items() as items, Items():
            if _layout(items) == _layout(kind):
                return replace(value, kind=kind)
            if value.fresh or not kind.writable:
                return replace(copied(scope, value, kind.item), kind=kind)
    raise Refusal(f"treating {in_words(value.kind)} as {in_words(kind)} of another type")


def _layout(kind: Items) -> Any:
    return _bare(kind.item), kind.narrow


def _bare(kind: Any) -> Any:
    if isinstance(kind, Tuple):
        return tuple(map(_bare, kind.items))
    return kind and kind.name


def _widened(scope: "Scope", value: Value, kind: Scalar) -> Value:
    known = value.kind
    if known.name == kind.name:
        return replace(value, kind=kind)
    if known == NONE:
        return Value(f"({NOTHING[kind.name]})", kind)
    if value.is_constant and abs(value.constant) <= 2**53:
        return replace(literal({"int": int, "float": float}[kind.name](value.constant)), kind=kind)
    if known.optional:
        value = scope.named(value)
        return Value(f"({NOTHING['float']} if {is_none(value)} else exact({value}))", kind)
    function = "int64" if kind.name == "int" else "exact" if known.name == "int" else "float64"
    return Value(f"{function}({value})", kind)


def is_none(value: Value) -> Value:
    if isinstance(value.kind, Scalar) and value.kind.optional:
        return Value(f"({value} == {NOTHING[value.kind.name]})", BOOL)
    return literal(value.kind == NONE)


def present(scope: "Scope", value: Value) -> Value:
    """The value, where None would make Python raise."""
    if not (isinstance(value.kind, Scalar) and value.kind.optional):
        return value
    value = scope.named(value)
    return Value(f"provided({value}, not {is_none(value)})", replace(value.kind, optional=False))


def number(scope: "Scope", value: Value) -> Value:
    if not is_a(value.kind, "bool", "int", "float"):
        raise Refusal(f"using {in_words(value.kind)} as a number")
    return present(scope, value)


def whole(scope: "Scope", value: Value) -> Value:
    if not is_a(value.kind, "bool", "int") or (value.kind.name == "bool" and value.kind.numpy):
        raise Refusal(f"using {in_words(value.kind)} as a whole number")
    return convert(scope, present(scope, value), INT)


def real(scope: "Scope", value: Value) -> Value:
    """A number as a float, rounded as Python's arithmetic rounds it."""
    value = number(scope, value)
    if value.is_constant:
        return literal(float(value.constant))
    return value if value.kind.name == "float" else Value(f"float64({value})", FLOAT)


def narrowed(scope: "Scope", value: Value, kind: Scalar) -> Value:
    """The value for something that is declared to be of this kind, and must be exactly that."""
    if not kind.is_number:
        value = value if kind.optional else present(scope, value)
        if is_a(value.kind, kind.name) or (kind.optional and value.kind == NONE):
            return convert(scope, value, kind)
        raise Refusal(f"storing {in_words(value.kind)} as {in_words(kind)}")
    value = number(scope, value)
    if kind.name == "float":
        return real(scope, value)
    if value.kind.name in ("bool", kind.name):
        return convert(scope, value, kind)
    value = scope.named(value)
    cut = f"truncated({value})" if kind.name == "int" else f"({value} != 0)"
    return Value(f"provided({cut}, {cut} == {value})", kind)


def truth(scope: "Scope", value: Value) -> Value:
    kind = value.kind
    if value.is_constant:
        return literal(bool(value.constant))
    match kind:
        case Scalar("none"):
            return literal(False)
        case Scalar("bool"):
            return replace(value, kind=BOOL)
        case Scalar("agent"):
            scope.program.world.require_plain_agents("__bool__", "__len__")
            return negated(is_none(value))
        case Scalar(name, optional):
            empty = scope.program.world.constant(scope, "") if name == "word" else 0
            if not optional:
                return Value(f"({value} != {empty})", BOOL)
            value = scope.named(value)
            return Value(f"({value} != {empty} and not {is_none(value)})", BOOL)
        case Items(form=form) if form != "array":
            return Value(f"(len({value}) > 0)", BOOL)
        case Tally():
            return Value(f"(len({value}) > 0)", BOOL)
        case Everyone():
            return literal(True)
        case LinksOf():
            return Value(f"(len({scope.program.world.neighbors(scope, value)}) > 0)", BOOL)
        case Tuple(cls=cls) if cls is range:
            start, stop, step = parts_of(scope, scope.pinned(value))
            return Value(f"({start} < {stop} if {step} > 0 else {start} > {stop})", BOOL)
        case Tuple(items):
            return literal(bool(items))
    raise Refusal(f"the truth of {in_words(kind)}")


def negated(test: Value) -> Value:
    return literal(not test.constant) if test.is_constant else Value(f"(not {test})", BOOL)


def parts_of(scope: "Scope", value: Value) -> list[Value]:
    if value.parts is not None:
        return list(value.parts)
    value = scope.named(value)
    return [Value(f"{value}[{place}]", kind) for place, kind in enumerate(value.kind.items)]


# Sequences in memory and in lanes


def allocated(scope: "Scope", kind: Items, shape: Any) -> Value:
    """A new sequence in scratch memory. `shape` is the code of a tuple."""
    scope.allocations += 1
    kind = replace(kind, of=frozenset(), writable=True)
    if isinstance(kind.item, Tuple):
        shape = f"({shape}[0], {len(kind.item.items)})"
    return Value(scope.temporary(f"scratch(w, {dtype_name(kind)}, {shape})"), kind, fresh=True)


def item_at(scope: "Scope", items: Value, place: Any) -> Value:
    """Not checked, and counted through all dimensions."""
    kind = items.kind.item
    if kind is None:
        raise Refusal("reading from a list that is always empty")
    if not isinstance(kind, Tuple):
        return Value(
            f"at({items}, {place})",
            replace(kind, numpy=True) if items.kind.form in ("array", "rows") else kind,
        )
    parts = []
    for offset, part in enumerate(kind.items):
        code = f"at({items}, {len(kind.items)} * {place} + {offset})"
        form = {"float": "from_bits({})", "bool": "({} != 0)"}.get(part.name, "{}")
        parts.append(Value(form.format(code), part))
    return tuple_of(parts, kind.cls)


def put_at(scope: "Scope", items: Value, place: Any, value: Value) -> None:
    value = convert(scope, value, items.kind.item)
    if not isinstance(value.kind, Tuple):
        scope.emit(f"put({items}, {place}, {value})")
        return
    for offset, part in enumerate(parts := parts_of(scope, value)):
        code = f"as_bits({part})" if part.kind.name == "float" else f"int64({part})"
        scope.emit(f"put({items}, {len(parts)} * {place} + {offset}, {code})")


def copied(scope: "Scope", value: Value, item: Any = None) -> Value:
    """A new sequence with the same items, widened to `item` if that is given."""
    if isinstance(value.kind, Lanes):
        return replace(value, fresh=True)
    value, kind = scope.named(value), value.kind
    copy = allocated(scope, replace(kind, item=item or kind.item), f"{value}.shape")
    if _layout(copy.kind) == _layout(kind):
        scope.emit(f"copy_into({copy}, {value})")
    elif kind.item is not None:
        count = f"len({value})" if kind.ndim == 1 else f"{value}.size"
        with scope.counting(count) as place:
            put_at(scope, copy, place, item_at(scope, value, place))
    return copy


def in_lanes(scope: "Scope", value: Value, count: int) -> Value:
    if isinstance(value.kind, Lanes):
        return value
    if value.kind.item.name != "float":
        value = copied(scope, value, FLOAT)
    if value.kind.lanes != count:
        value = scope.named(value)
        scope.emit(f"require(len({value}) == {count})")
    return Value(f"load({value}, {count})", Lanes(count), fresh=value.fresh)


def in_memory(scope: "Scope", value: Value) -> Value:
    if not isinstance(value.kind, Lanes):
        return value
    count = value.kind.count
    array = allocated(scope, Items(FLOAT, lanes=count), f"({count},)")
    scope.emit(f"store({array}, {value})")
    return replace(array, kind=replace(array.kind, writable=value.fresh), fresh=value.fresh)


def kept(scope: "Scope", value: Value, until: Position | None = None) -> Value:
    """A value that is safe to use until then, by default to the end of this statement.

    In Python, an array that was put aside is untouched when its attribute is assigned, and a list
    of neighbours when a link is made. Here they share memory, so it takes a copy.
    """
    if not (isinstance(value.kind, Items) and value.kind.of):
        return value
    effects = scope.effects_until(until)
    writes = {effect.in_place for effect in effects if effect.target in value.kind.of}
    if False not in writes:
        return value
    if True in writes:
        raise Refusal("using a sequence that is both changed in place and replaced meanwhile")
    return frozen(scope, value)


def frozen(scope: "Scope", value: Value) -> Value:
    """A copy that cannot be edited, since the edit would not reach the original."""
    if value.kind.lanes and value.kind.ndim == 1:
        return scope.pinned(in_lanes(scope, value, value.kind.lanes))
    copy = copied(scope, value)
    return Value(copy.code, replace(copy.kind, writable=False))
