"""The code that reads a column, and that writes a column or a field, widening it if need be."""

from dataclasses import replace
from typing import Any

from engine.columns import padded
from engine.compiler.calls import call_function
from engine.compiler.conversions import convert, copied, in_lanes, in_memory, narrowed
from engine.compiler.fields import MOST_DIMENSIONS, Attribute, Field
from engine.compiler.loops import as_items
from engine.compiler.moves import without_normalising
from engine.compiler.scope import Effect, Scope
from engine.compiler.values import Refusal, Value, in_words, is_array, literal
from engine.compiler.world import LINKS
from engine.declarations import State
from engine.kinds import FLOAT, Items, Lanes, Scalar, wider
from engine.population import UNSET


def read_column(scope: Scope, agent: Value, attribute: Attribute) -> Value:
    kind, column = attribute.kind, attribute.column
    if isinstance(kind, Scalar):
        return Value(f"w.{attribute.name}[{agent}]", kind)
    state, is_own = scope.program.world.population.states.get(column), agent.kind.acting
    lengths = _lengths(attribute, state)
    stride = padded(kind.lanes) if kind.lanes else " * ".join(lengths)
    of = frozenset([f"agent.{column}", *[f"other.{column}"] * (not is_own)])
    kind = replace(kind, of=of, writable=is_own or not (state and state.check))
    return Value(f"view(w.{attribute.name}, {agent} * {stride}, ({', '.join(lengths)},))", kind)


def _lengths(attribute: Attribute, state: State | None) -> list[str]:
    """Those that cannot differ between runs are written out, which lets LLVM unroll."""
    kind = attribute.kind
    fixed = (kind.lanes,) if kind.lanes else state.shape if state else (None,) * kind.ndim
    return [str(length or f"w.{attribute.name}_{axis}") for axis, length in enumerate(fixed)]


def write_column(scope: Scope, agent: Value, name: str, value: Value, is_last_act: bool) -> None:
    world = scope.program.world
    attribute, state = world.attribute(name), world.population.states.get(name)
    if attribute.holds_objects:
        raise Refusal(f"the attribute {name}, which holds a Python object,")
    if state:
        value = _checked(scope, agent, attribute, state, value)
    else:
        _widen(scope, attribute, name, value)
    if attribute.is_contested:
        with scope.under(f"if {agent} == w.acting:"):
            scope.emit(f"w.{attribute.name}_is_held = True")
    put_in_column(scope, agent, attribute, without_normalising(scope, agent, attribute, value))
    if attribute.is_partial:
        scope.emit(f"w.{attribute.name}_is_set[{agent}] = True")
    scope.affect(Effect(f"agent.{name}", False, agent.kind.acting), is_last_act)


def put_in_column(scope: Scope, agent: Value, attribute: Attribute, value: Value) -> None:
    """Unchecked."""
    scope.program.learn(attribute, "is_written", True)
    if isinstance(attribute.kind, Scalar):
        scope.emit(f"w.{attribute.name}[{agent}] = {convert(scope, value, attribute.kind)}")
    else:
        request = ("column", attribute.column) if attribute.seen is None else None
        _copy(scope, read_column(scope, agent, attribute), value, request)


def write_field(scope: Scope, field: Field, value: Value, limits: Any, is_last_act: bool) -> None:
    """`limits` are a parameter's least and greatest values."""
    name = field.path.rpartition(".")[2]
    if field.seen is not UNSET and not (isinstance(field.kind, Scalar) or is_array(field.kind)):
        raise Refusal(f"assigning {name}, which holds a Python object,")
    if limits is None:
        _widen(scope, field, name, value)
    elif limits and isinstance(field.kind, Scalar) and field.kind.is_number:
        value = scope.named(narrowed(scope, value, field.kind))
        low, high = (literal(float(limit)) for limit in limits)
        scope.emit(f"require({low} <= {value} <= {high})")
    else:
        raise Refusal(f"assigning the parameter {name}")
    field.is_assigned = True
    if isinstance(field.kind, Scalar):
        scope.emit(f"w.{field.name} = {convert(scope, value, field.kind)}")
    elif field.path.startswith("model.") and field.path.count(".") == 1:
        request = ("field", field.path) if field.seen is UNSET else None
        _copy(scope, scope.program.world.read(field), value, request)
    else:
        raise Refusal("giving back an array")
    if field.seen is UNSET:
        scope.emit(f"w.{field.name}_is_set = True")
    note_write(scope, Effect(field.path, False), is_last_act)


def note_write(scope: Scope, effect: Effect, is_last_act: bool = False) -> None:
    family, _, name = effect.target.partition(".")
    world = scope.program.world
    if effect.in_place and family == "agent":
        scope.program.learn(world.attributes[name], "is_written", True)
    elif effect.in_place and family == "model":
        world.fields[effect.target].is_edited = True
    if effect.target.startswith("model.link_table."):
        scope.program.learn(scope.program, "changes_links", True)
        scope.affect(Effect(LINKS, False))
    scope.affect(effect, is_last_act)


def _widen(scope: Scope, holder: Attribute | Field, name: str, value: Value) -> None:
    kind = value.kind
    if isinstance(kind, Scalar):
        kind = replace(kind, numpy=False, acting=False)
    elif is_array(kind) and getattr(kind, "ndim", 1) <= MOST_DIMENSIONS:
        item = FLOAT if isinstance(kind, Lanes) else replace(kind.item, numpy=False)
        of = frozenset([holder.path] if isinstance(holder, Field) else [])
        kind = Items(
            item, ndim=getattr(kind, "ndim", 1), of=of, lanes=getattr(holder.kind, "lanes", 0)
        )
    else:
        raise Refusal(f"keeping {in_words(kind)} in the attribute {name}")
    both = wider(holder.kind or kind, kind)
    if both is None:
        raise Refusal(f"{name} holding both {in_words(holder.kind)} and {in_words(kind)}")
    scope.program.learn(holder, "kind", both)


def _checked(scope: Scope, agent: Value, attribute: Attribute, state: State, value: Value) -> Value:
    def as_declared(value: Value) -> Value:
        if state.shape:
            return _like(scope, read_column(scope, agent, attribute), value)
        value = narrowed(scope, value, state.item)
        if state.small and not (value.is_constant and abs(value.constant) <= 127):
            value = scope.named(value)
            scope.emit(f"require(-127 <= {value} <= 127)")
        return value

    value = as_declared(value)
    if state.check is None:
        return value
    effects = len(scope.effects)
    with scope.apart() as lines:
        checked = as_declared(call_function(scope, state.check, [agent, value]))
    if scope.facts.is_trusted and len(scope.effects) == effects:
        return value
    scope.lines += lines
    return checked


def _like(scope: Scope, target: Value, value: Value) -> Value:
    """A sequence as an array with the target's shape and items."""
    kind = target.kind
    if not isinstance(value.kind, Lanes):
        value = as_items(scope, value)
    if getattr(value.kind, "ndim", 1) != kind.ndim:
        raise Refusal("assigning an array of another shape")
    item = getattr(value.kind, "item", FLOAT)
    if (
        not isinstance(item, Scalar)
        or item.optional
        or wider(item, kind.item) is None
        or wider(item, kind.item).name != kind.item.name
    ):
        raise Refusal(f"storing {in_words(item)} in an array of {kind.item.name}s")
    if kind.lanes and kind.ndim == 1 and getattr(value.kind, "count", kind.lanes) == kind.lanes:
        return in_lanes(scope, value, kind.lanes)
    value = scope.named(in_memory(scope, value))
    if item.name != kind.item.name:
        value = copied(scope, value, kind.item)
    return replace(value, kind=replace(value.kind, form="array", writable=False))


def _copy(scope: Scope, target: Value, value: Value, request: tuple[str, str] | None) -> None:
    value = _like(scope, target, value)
    if isinstance(value.kind, Lanes):
        scope.emit(f"store({target}, {value})")
        return
    target = scope.named(target)
    if request:  # the array has yet to be made, and only now is its shape known
        with scope.under(f"if {target}.shape != {value}.shape:"):
            scope.emit(f"note_shape(w, {value}.shape)")
            scope.emit(scope.program.request(*request))
    else:
        scope.emit(f"require({target}.shape == {value}.shape)")
    scope.emit(f"copy_into({target}, {value})")
