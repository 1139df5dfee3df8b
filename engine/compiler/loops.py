"""Going through a sequence of any kind, and making a list of what comes out."""

import ast
import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from engine.compiler import library
from engine.compiler.calls import call_function
from engine.compiler.conversions import (
    allocated,
    convert,
    in_memory,
    item_at,
    kept,
    parts_of,
    put_at,
)
from engine.compiler.scope import Scope, assign
from engine.compiler.values import (
    Deferred,
    Everyone,
    Known,
    LinksOf,
    Refusal,
    Tally,
    Value,
    Walk,
    dtype_name,
    in_words,
    is_a,
    is_array,
    literal,
    start_of,
    tuple_of,
)
from engine.kinds import AGENT, INT, Items, Lanes, Scalar, Tuple, wider
from engine.links import Link

SHORT = 64  # turns of a loop that are not worth counting


@dataclass
class Loop:
    node: Any
    breaks: list[Any] = field(default_factory=list)  # what reaches each `break`
    continues: list[Any] = field(default_factory=list)
    has_ended: str = ""  # the flag that a `break` clears, for an `else`
    keeps_memory: bool = False  # a turn's scratch memory is still needed after it


@contextmanager
def looping(scope: Scope, node: Any, header: str, can_end: bool = True) -> Iterator[Loop]:
    """The body of a loop, which starts from whatever its own end may have left."""
    variables, ends = scope.variables, scope.facts.loop_ends
    before, allocations = variables.reaching or {}, scope.allocations
    variables.merge([before, ends.get(start_of(node))])
    top = variables.reaching
    scope.loops.append(loop := Loop(scope.statement))
    try:
        with scope.apart() as lines:
            yield loop
    finally:
        scope.loops.pop()
    variables.merge([top, variables.reaching, *loop.continues])
    end = variables.reaching or {}
    scope.program.has_learned |= ends.get(start_of(node), before) != end and end != top
    ends[start_of(node)] = end
    if scope.allocations > allocations and not (
        loop.keeps_memory or variables.carries_memory(before, end)
    ):
        lines.insert(0, f"w.top = {scope.temporary('w.top', 'top')}")
    scope.nest(header, lines)
    variables.merge([end if can_end else None, *loop.breaks])


def walk(scope: Scope, value: Value, is_brief: bool = False) -> Walk:
    """`is_brief` says that nothing can happen between now and the last look at an item."""
    match value.kind:
        case Walk() as way:
            return way
        case Everyone():
            return Walk(Value("w.size", INT), lambda place: Value(place, AGENT))
        case LinksOf():
            agent = scope.pinned(replace(value, kind=AGENT))
            others = scope.pinned(scope.program.world.neighbors(scope, agent))
            start = scope.pinned(scope.program.world.row_start(agent))

            def link(place: str) -> Value:
                other = item_at(scope, others, place)
                return tuple_of(
                    [agent, other, Value(f"({start} + {place})", INT), literal(-1)], Link
                )

            return Walk(Value(f"len({others})", INT), link)
        case Tuple(cls=cls) if cls is range:
            return _walk_range(scope, *parts_of(scope, scope.pinned(value)))
        case Tuple():
            return walk(scope, listed(scope, parts_of(scope, value), "tuple"))
        case Known(dict() as table):
            keys = [key for key, _ in scope.program.world.entries(scope, table)]
            return walk(scope, tuple_of(keys))
        case Items() | Lanes():
            items = in_memory(scope, value if is_brief else kept(scope, value))
            items = scope.named(items) if is_brief else scope.pinned(items)
            at = item_at if items.kind.ndim == 1 else row_at
            return Walk(Value(f"len({items})", INT), lambda place: at(scope, items, place))
        case Deferred(ast.GeneratorExp()):
            return walk(scope, collected(scope, value))
        case Tally(cls=cls) if cls is not set:
            return walk_part(scope, value, 0)
        case Tally(rows) if is_a(key := rows.item.items[0], "bool", "int") and not key.optional:
            return walk(scope, call_function(scope, library.in_set_order, [rows_of(value)]))
        case Tally():
            raise Refusal("going through a set, whose order differs from one process to the next,")
    raise Refusal(f"going through {in_words(value.kind)}")


def rows_of(tally: Value) -> Value:
    return Value(tally.code, tally.kind.rows)


def count_in(scope: Scope, tally: Value, wanted: Value) -> Value:
    kind = wider(tally.kind.rows.item.items[0], wanted.kind)
    if not is_a(kind, "bool", "int", "word", "agent"):
        raise Refusal(f"looking for {in_words(wanted.kind)} in {in_words(tally.kind)}")
    wanted = scope.named(convert(scope, wanted, kind))
    code = Value(f"int64({wanted})", INT)
    return call_function(scope, library.count_in, [rows_of(tally), wanted, code])


def walk_part(scope: Scope, tally: Value, part: int) -> Walk:
    """Through its items (0) or their counts (1)."""
    way = walk(scope, rows_of(tally))
    return Walk(way.length, lambda place: parts_of(scope, way.at(place))[part])


def _walk_range(scope: Scope, start: Value, stop: Value, step: Value) -> Walk:
    if start.is_constant and stop.is_constant and step.is_constant and step.constant:
        length = literal(len(range(start.constant, stop.constant, step.constant)))
    elif (start.constant, step.constant) == (0, 1):
        length = Value(f"max({stop}, 0)", INT)
    elif step.constant == 1:
        length = Value(f"max(minus({stop}, {start}), 0)", INT)
    else:
        length = call_function(scope, library.range_length, [start, stop, step])
    offset, times = f"{start} + " * (start.constant != 0), f" * {step}" * (step.constant != 1)
    return Walk(
        length, lambda place: Value(f"({offset}{place}{times})" if offset or times else place, INT)
    )


def row_at(scope: Scope, table: Value, place: Any) -> Value:
    kind = table.kind
    lengths = [f"{table}.shape[{axis}]" for axis in range(1, kind.ndim)]
    code = f"view({table}, {' * '.join([str(place), *lengths])}, ({', '.join(lengths)},))"
    return Value(code, replace(kind, ndim=kind.ndim - 1, form=kind.form.replace("rows", "array")))


@contextmanager
def turns(scope: Scope, node: Any, way: Walk) -> Iterator[tuple[Loop, Value]]:
    """A loop through a sequence."""
    place = scope.fresh_name("i")
    with (
        counted(scope, way.length) as ticks,
        looping(scope, node, f"for {place} in range({way.length}):") as loop,
    ):
        yield loop, way.at(place)
        scope.lines[:0] = ticks()


@contextmanager
def counted(scope: Scope, length: Value) -> Iterator[Callable[[], list[str]]]:
    """Count a loop's work, so that Ctrl-C is seen however long it runs.

    Yields what gives the first lines of its body, once the rest of the body is known. An innermost
    loop through memory cannot be long, and is quicker if it is only counted, all at once.
    """
    earlier, is_short = scope.long_loops, length.is_constant and length.constant <= SHORT
    is_in_memory = length.code.startswith(("len(", "max(len(", "w.size"))
    if is_in_memory:
        scope.emit(f"w.fuel -= {length}")
    yield lambda: ["tick(w, 1)"] * (scope.long_loops > earlier or not (is_short or is_in_memory))
    scope.long_loops += not is_short


@contextmanager
def each(
    scope: Scope, source: Value, until: str = "", first: Walk | None = None
) -> Iterator[Value]:
    """Emit the body once for each item, with a generator expression unrolled around it.

    `until` is a flag that ends it. `first` is the outermost walk, if that has been made already.
    """
    node = source.kind.node if isinstance(source.kind, Deferred) else None
    with ExitStack() as stack:
        if not isinstance(node, ast.GeneratorExp):
            way = first or walk(scope, source)
            with scope.counting(way.length) as place:
                yield way.at(place)
                _leave_if(scope, until)
            return
        targets = [
            name.id
            for part in node.generators
            for name in ast.walk(part.target)
            if isinstance(name, ast.Name)
        ]
        for depth, part in enumerate(node.generators):
            way = first if first and not depth else walk(scope, scope.value(part.iter))
            if not depth:
                stack.enter_context(scope.variables.private(targets))
            loop, item = stack.enter_context(turns(scope, part.target, way))
            loop.keeps_memory = True
            stack.callback(_leave_if, scope, until)
            assign(part.target, scope, item)
            for condition in part.ifs:
                test = scope.test(condition)
                loop.continues.append(scope.variables.reaching)
                stack.enter_context(scope.under(f"if {test}:"))
        yield scope.value(node.elt)


def _leave_if(scope: Scope, flag: str) -> None:
    if flag:
        scope.nest(f"if {flag}:", ["break"])


def item_kind(kind: Any) -> Any:
    """The kind, if a list can hold it."""
    parts = kind.items if isinstance(kind, Tuple) else (kind,)
    if not parts or not all(isinstance(part, Scalar) for part in parts):
        raise Refusal(f"a list that holds {in_words(kind)}")
    return kind


def listed(scope: Scope, values: list[Value], form: str = "list") -> Value:
    """A sequence of these very values."""
    if values and all(isinstance(value.kind, Items | Lanes) for value in values):
        rows = [scope.named(in_memory(scope, value)) for value in values]
        name, count = _first_row(scope, rows[0]), literal(len(rows))
        for place, row in enumerate(rows):
            table = _put_row(scope, name, count, literal(place), row, rows[0].kind)
        return table
    item = None
    for value in values:
        if (item := wider(item or value.kind, item_kind(value.kind))) is None:
            raise Refusal("a list of values of different kinds")
    items = allocated(scope, Items(item, form), f"({len(values)},)")
    for place, value in enumerate(values):
        put_at(scope, items, place, value)
    return items


def collected(scope: Scope, source: Value, form: str = "list") -> Value:
    """`list(source)`, in scratch memory."""
    node = source.kind.node if isinstance(source.kind, Deferred) else None
    parts = node.generators if isinstance(node, ast.GeneratorExp) else None
    first = walk(scope, scope.value(parts[0].iter) if parts else source)
    most = scope.pinned(first.length)
    name, count = scope.fresh_name("list"), Value(scope.temporary(0, "count"), INT)
    room = scope.temporary(most, "room") if parts and len(parts) > 1 else ""
    with scope.apart() as lines, each(scope, source, first=first) as item:
        if isinstance(item.kind, Items | Lanes) and not room:
            row = scope.named(in_memory(scope, item))
            items = _put_row(scope, name, most, count, row, row.kind)
        else:
            items = Value(name, Items(item_kind(item.kind), form))
            if room:
                with scope.under(f"if {count} == {room}:"):
                    make_room(scope, items, count.code, room)
            put_at(scope, items, count, item)
        scope.emit(f"{count} += 1")
    if items.kind.ndim == 2:
        scope.emit(f"{name} = {allocated(scope, items.kind, '(0, 0)')}")
    else:
        scope.emit(f"{name} = {allocated(scope, items.kind, f'({most},)')}")
    scope.lines += _without_branch(lines)
    return Value(shortened(items, count), items.kind, fresh=True)


def _without_branch(lines: list[str]) -> list[str]:
    """Where a filter keeps a value that is cheap to read, store it anyway and count it if wanted.

    The processor could not guess which way such a branch goes.
    """
    simple = r"[\w.]+(?:\[\w+\])?"
    pattern = rf"    if (.+):\n        (put\(\w+, (\w+), {simple}\))\n        \3 \+= 1$"
    return re.sub(rf"(?m)^{pattern}(?!\n)", r"    \2\n    \3 += int64(\1)", "\n".join(lines)).split(
        "\n"
    )


def shortened(items: Value, count: Any) -> str:
    """The code of the same memory, with another length."""
    is_table = items.kind.ndim == 2 or isinstance(items.kind.item, Tuple)
    return f"view({items}, 0, ({count}, {f'{items}.shape[1]' * is_table}))"


def make_room(scope: Scope, items: Value, count: str, room: str) -> None:
    """Move a full list to twice the room."""
    scope.emit(f"{room} = 2 * {room} + 8")
    larger = allocated(scope, items.kind, f"({room},)")
    scope.emit(f"copy_into({larger}, {shortened(items, count)})")
    scope.emit(f"{items} = {shortened(larger, count)}")


def _first_row(scope: Scope, row: Value) -> str:
    return scope.temporary(f"scratch(w, {dtype_name(row.kind)}, (0, 0))", "list")


def _put_row(scope: Scope, name: str, most: Value, place: Value, row: Value, like: Items) -> Value:
    """A list of arrays or of lists is a table of copies, and so cannot be edited."""
    if (
        row.kind.ndim > 1
        or not isinstance(row.kind.item, Scalar)
        or row.kind.item.name != like.item.name
    ):
        raise Refusal("a list of sequences of this kind")
    kind = Items(
        like.item, "rows" if is_array(like) else "list", 2, writable=False, lanes=like.lanes
    )
    with scope.under(f"if {place} == 0:"):
        scope.emit(f"{name} = {allocated(scope, kind, f'({most}, len({row}))')}")
    scope.emit(f"require(len({row}) == {name}.shape[1])")
    scope.emit(f"copy_into({row_at(scope, Value(name, kind), place)}, {row})")
    return Value(name, kind)


def as_items(scope: Scope, value: Value) -> Value:
    """Any sequence, in memory. If that takes a copy, it cannot be edited."""
    if isinstance(value.kind, Items | Lanes):
        return in_memory(scope, value)
    if isinstance(value.kind, Tally):
        raise Refusal(f"using {in_words(value.kind)} as a sequence")
    items = collected(scope, value)
    return Value(items.code, replace(items.kind, writable=False))
