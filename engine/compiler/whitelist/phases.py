"""The methods of `model.agents`, and of any selection from it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from engine.compiler import library
from engine.compiler.attributes import constant_text, get_attribute, set_attribute
from engine.compiler.calls import call, call_function, handles
from engine.compiler.conversions import (
    allocated,
    copied,
    frozen,
    item_at,
    kept,
    put_at,
    truth,
    whole,
)
from engine.compiler.loops import collected, counted, row_at, walk
from engine.compiler.moves import is_steady, unnormalised
from engine.compiler.scope import Effect, Scope
from engine.compiler.state import put_in_column, read_column, write_column
from engine.compiler.values import Everyone, Held, Refusal, Value, Walk, is_a, literal, static
from engine.kinds import AGENT, BOOL, Items, Scalar
from engine.randomness import shuffling_key

AGENTS = Items(AGENT, "agents")
Turn = Callable[[Value], list[Effect]]  # emits an agent's turn, and says what it did


def _turn(
    scope: Scope,
    verb: Value,
    arguments: tuple[Value, ...],
    keywords: dict[str, Value],
    is_held: bool = False,
) -> Turn:
    """The arguments are worked out once, and not once for each agent."""
    given = [scope.pinned(kept(scope, value)) for value in arguments]
    named = {name: scope.pinned(kept(scope, value)) for name, value in keywords.items()}
    world = scope.program.world

    def take(agent: Value) -> list[Effect]:
        earlier = len(scope.effects)
        with scope.apart() as lines:
            if is_a(verb.kind, "word"):
                method = get_attribute(scope, agent, constant_text(verb))
                scope.calls_held_turn = is_held
                try:
                    result = call(scope, method, given, named)
                finally:
                    scope.calls_held_turn = False
            else:
                result = call(scope, verb, [agent, *given], named)
            if "(" in result.code and not result.is_constant:
                scope.emit(result.code)  # it may fault
        effects = scope.effects[earlier:]
        # An array that has a check and was edited in place is checked as the turn ends.
        edited = [world.attributes[name] for name in _columns([e for e in effects if e.in_place])]
        checked = [
            each
            for each in edited
            if getattr(world.population.states.get(each.column), "check", None)
        ]
        before = [copied(scope, read_column(scope, agent, each)) for each in checked]
        scope.lines += lines
        for attribute, old in zip(checked, before, strict=True):
            row = read_column(scope, agent, attribute)
            with scope.under(f"if not {call_function(scope, library.same, [old, row])}:"):
                write_column(scope, agent, attribute.column, row, False)
        return scope.effects[earlier:]

    return take


def _columns(effects: list[Effect]) -> list[str]:
    return sorted(
        {e.target.removeprefix("agent.") for e in effects if e.target.startswith("agent.")}
    )


@contextmanager
def _each_turn(scope: Scope, way: Walk) -> Iterator[str]:
    """The loop of a phase. Yields the place in it."""
    place, allocations = scope.fresh_name("i"), scope.allocations
    with scope.apart() as before, counted(scope, way.length) as ticks, scope.apart() as lines:
        yield place
        is_idle, lines[:0] = len(lines) == 1, ticks()
    if scope.allocations > allocations:
        lines.insert(0, f"w.top = {scope.temporary('w.top', 'top')}")
    if not is_idle:
        scope.lines += before
        scope.nest(f"for {place} in range({way.length}):", lines)
    scope.affect(Effect("phase", False))


def _acting(scope: Scope, way: Walk, place: str) -> Value:
    # Whose turn it is matters only to checked arrays, and knowing it can mean two copies of a verb.
    matters = any(
        each.shape and each.check for each in scope.program.world.population.states.values()
    )
    return Value(scope.temporary(way.at(place), "agent"), replace(AGENT, acting=matters))


@handles(("agents", "do"))
def _do(scope: Scope, agents: Value, verb: Value, /, *arguments: Value, **keywords: Value) -> Value:
    agents, take = scope.pinned(agents), _turn(scope, verb, arguments, keywords)
    way = walk(scope, agents)
    with _each_turn(scope, way) as place:
        take(_acting(scope, way, place))
    return agents


@handles(("agents", "shuffle_do"))
def _shuffle_do(
    scope: Scope, agents: Value, verb: Value, /, *arguments: Value, **keywords: Value
) -> Value:
    agents, *given = map(scope.pinned, (agents, *arguments))
    named = {name: scope.pinned(value) for name, value in keywords.items()}
    _do(scope, _shuffle(scope, agents), verb, *given, **named)
    return agents


@handles(("agents", "do_together"))
def _do_together(
    scope: Scope, agents: Value, verb: Value, /, *arguments: Value, **keywords: Value
) -> Value:
    """After each turn, the agent's new values are put aside and its old ones put back."""
    agents, take = scope.pinned(agents), _turn(scope, verb, arguments, keywords, is_held=True)
    way, agent = walk(scope, agents), Value(scope.fresh_name("agent"), replace(AGENT, acting=True))
    with scope.apart() as loop, _each_turn(scope, way) as place:
        with scope.apart() as turn:
            effects = take(agent)
        if Effect("phase", False) in effects:
            raise Refusal("a phase within do_together")
        holds = [_Hold(scope, name, effects) for name in _columns(effects)]
        scope.emit(f"{agent} = w.acting = {way.at(place)}")
        for hold in holds:
            hold.before_turn(agent)
        scope.lines += turn
        for hold in holds:
            hold.after_turn(agent, place)
    for hold in holds:
        hold.allocate(way.length)
    scope.lines += loop
    with scope.counting(way.length) as place:
        agent = _acting(scope, way, place)
        for hold in holds:
            hold.commit(agent, place)
    return agents


class _Hold:
    """One attribute's held-back values, in `do_together`."""

    def __init__(self, scope: Scope, name: str, effects: list[Effect]) -> None:
        self._scope, self._attribute = scope, scope.program.world.attributes[name]
        writes = [effect for effect in effects if effect.target == f"agent.{name}"]
        # If others write to it too, only what the agent itself wrote may be held back.
        self._is_contested = not all(effect.is_own for effect in writes)
        if self._is_contested:
            if any(effect.in_place for effect in writes):
                raise Refusal(f"editing another agent's {name} in place, within do_together,")
            scope.program.learn(self._attribute, "is_contested", True)
        self._is_unnormalised = unnormalised(self._attribute) in effects
        kind = self._attribute.kind
        values = (
            Items(kind, "list") if isinstance(kind, Scalar) else replace(kind, ndim=kind.ndim + 1)
        )
        self._values = Value(scope.fresh_name("held"), values)
        needs_flags = self._is_contested or self._attribute.is_partial
        self._flags = (
            Value(scope.fresh_name("is_held"), Items(BOOL, "list")) if needs_flags else None
        )

    def allocate(self, count: Value) -> None:
        example = read_column(self._scope, Value("0", AGENT), self._attribute)
        lengths = "".join(
            f"{example}.shape[{axis}], " for axis in range(self._values.kind.ndim - 1)
        )
        for array, shape in (self._values, f"({count}, {lengths})"), (self._flags, f"({count},)"):
            if array:
                self._scope.emit(f"{array} = {allocated(self._scope, array.kind, shape)}")

    def before_turn(self, agent: Value) -> None:
        scope, name = self._scope, self._attribute.name
        old = read_column(scope, agent, self._attribute)
        self._old = scope.pinned(old if isinstance(old.kind, Scalar) else frozen(scope, old))
        if self._attribute.is_partial:
            self._was_set = scope.temporary(f"w.{name}_is_set[{agent}]")
        if self._is_contested:
            scope.emit(f"w.{name}_is_held = False")

    def after_turn(self, agent: Value, place: str) -> None:
        scope, attribute = self._scope, self._attribute
        new = read_column(scope, agent, attribute)
        if isinstance(new.kind, Scalar):
            put_at(scope, self._values, place, new)
        elif new.kind.lanes:
            scope.emit(f"store({row_at(scope, self._values, place)}, {frozen(scope, new)})")
        else:
            scope.emit(f"copy_into({row_at(scope, self._values, place)}, {new})")
        put_in_column(scope, agent, attribute, self._old)
        is_set = f"w.{attribute.name}_is_set[{agent}]"
        if self._flags:
            is_held = f"w.{attribute.name}_is_held" if self._is_contested else is_set
            put_at(scope, self._flags, place, Value(is_held, BOOL))
        if attribute.is_partial:
            scope.emit(f"{is_set} = {self._was_set}")

    def commit(self, agent: Value, place: str) -> None:
        scope, attribute = self._scope, self._attribute
        with scope.apart() as lines:
            at = item_at if isinstance(attribute.kind, Scalar) else row_at
            value = at(scope, self._values, place)
            if self._is_unnormalised:
                row = frozen(scope, value)
                value = replace(row, code=f"divide({row}, lanes_total({row}))")
            put_in_column(scope, agent, attribute, value)
            if attribute.is_partial:
                scope.emit(f"w.{attribute.name}_is_set[{agent}] = True")
        if self._flags:
            scope.nest(f"if {item_at(scope, self._flags, place)}:", lines)
        else:
            scope.lines += lines


@handles(("agents", "shuffle"))
def _shuffle(scope: Scope, agents: Value) -> Value:
    model = static(Held("model", type(scope.program.world.roots.model)))
    agents, source = scope.pinned(agents), get_attribute(scope, model, "random")
    return _shuffled_by(scope, agents, call_function(scope, shuffling_key, [source]))


@handles(("agents", "shuffled_by"))
def _shuffled_by(scope: Scope, agents: Value, key: Value) -> Value:
    way = walk(scope, agents)
    order = allocated(scope, AGENTS, f"({way.length},)")
    scope.emit(f"fill_permutation(int64({whole(scope, key)}), {order})")
    if not isinstance(agents.kind, Everyone):
        with scope.counting(way.length) as place:
            put_at(scope, order, place, way.at(item_at(scope, order, place).code))
    return order


@handles(("agents", "select"))
def _select(scope: Scope, agents: Value, filter_func: Value) -> Value:
    way, allocations = walk(scope, agents), scope.allocations
    with scope.apart() as lines:
        chosen, count = allocated(scope, AGENTS, f"({way.length},)"), scope.temporary(0, "count")
        with scope.counting(way.length) as place:
            agent = scope.named(way.at(place))
            is_chosen = truth(scope, call(scope, filter_func, [agent], {}))
            is_once = isinstance(agents.kind, Everyone) and is_steady(scope, is_chosen, agent)
            # Stored in any case, since the processor could not guess a branch.
            scope.lines += [f"put({chosen}, {count}, {agent})", f"{count} += int64({is_chosen})"]
    selection = Value(f"view({chosen}, 0, ({count},))", AGENTS, fresh=True)
    if is_once:
        scope.allocations = allocations
        return scope.program.select_once(lines, selection)
    scope.lines += lines
    return selection


@handles(("agents", "get"))
def _get(scope: Scope, agents: Value, attr_names: Value) -> Value:
    way, name = walk(scope, agents), constant_text(attr_names)
    return collected(
        scope, static(Walk(way.length, lambda place: get_attribute(scope, way.at(place), name)))
    )


@handles(("agents", "agg"))
def _agg(scope: Scope, agents: Value, attribute: Value, func: Value) -> Value:
    return call(scope, func, [_get(scope, agents, attribute)], {})


@handles(("agents", "set"))
def _set(scope: Scope, agents: Value, attr_name: Value, value: Value) -> Value:
    agents, value = scope.pinned(agents), scope.pinned(kept(scope, value))
    way = walk(scope, agents)
    with scope.counting(way.length) as place:
        set_attribute(scope, way.at(place), constant_text(attr_name), value)
    return agents


@handles(("agents", "sort"))
def _sort(scope: Scope, agents: Value, key: Value, ascending: Value | None = None) -> Value:
    items = scope.pinned(collected(scope, agents))
    way = walk(scope, items)

    def rank(place: str) -> Value:
        if is_a(key.kind, "word"):
            return get_attribute(scope, way.at(place), constant_text(key))
        return call(scope, key, [way.at(place)], {})

    keys = collected(scope, static(Walk(way.length, rank)))
    descending = Value(f"(not {truth(scope, ascending or literal(False))})", BOOL)
    return replace(call_function(scope, library.in_order, [items, keys, descending]), kind=AGENTS)
