"""The agents' attributes, as columns, and the Python objects that stand for their rows.

The columns are the truth. An object is made only when Python asks for it, and keeps what it has
read in its own `__dict__`, where the next read is as quick as any, until the column changes.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count, repeat
from typing import Any

import numpy as np

from engine.columns import Column, in_lanes
from engine.declarations import Declaring, State, declared_in
from engine.kinds import NONE, NOTHING, Items, Member, Scalar, kind_of, wider, word_number
from engine.links import Link

MOST_WORDS = 4096  # past that, new strings are not states, and stay Python objects
UNSET: Any = type("Unset", (), {"__repr__": lambda _: "unset"})()


class FixedList(list[Any]):
    """A list that says how to change the links, instead of quietly changing nothing."""

    def _refuse(self, *_arguments: Any, **_options: Any) -> Any:
        raise TypeError(
            "this list shows the links and cannot be changed: use link() and unlink(), "
            "or take a copy with list()"
        )

    append = clear = extend = insert = pop = remove = reverse = sort = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)


class Population:
    def __init__(self, model: Any, agent_class: type, size: int) -> None:
        self.model, self.agent_class, self.size = model, agent_class, size
        self.columns: dict[str, Column] = {}
        self.words: dict[int, Any] = {}
        self.states = _states(agent_class, Declaring.patches)
        self.lane_counts: set[int] = set()  # the lengths of the rows that are worked on in lanes
        self.acting: Any = None  # the agent whose turn it is
        self._objects: dict[int, Any] = {}
        self._readers: defaultdict[str, set[int]] = defaultdict(set)  # whose objects hold a value
        self._lent: dict[tuple[int, str], tuple[np.ndarray, bytes]] = {}
        self._overwritten: dict[str, Any] | None = None  # by the acting agent, in `do_together`
        self._hiding: set[str] = set()  # columns with the name of a class attribute
        self._neighbors: dict[int, Any] = {}
        self._links: dict[int, Any] = {}
        self._edits_seen = 0  # of the links, when those lists were made
        self._shown: set[str] = set()  # arrays that objects may hold as read-only copies
        self._started: dict[str, str] = {}  # the serial of each overridden start that was applied
        for name, state in self.states.items():
            if None not in state.shape:
                data = np.zeros((size, *filter(None, state.shape)), state.dtype)
                if state.start != 0 and not state.overridden:
                    data.fill(self.encode(state.item, state.start))
                self.columns[name] = self._declared(state, data)

    def agent(self, index: int) -> Any:
        if (agent := self._objects.get(index)) is None:
            agent = self._objects[index] = object.__new__(self.agent_class)
            agent.__dict__.update(model=self.model, index=index, unique_id=index + 1)
            agent.__dict__["_population"] = self
            for name in self._hiding:
                self._show(name, [index])
        return agent

    def neighbors(self, index: int) -> list[Any]:
        links = self.model.link_table
        if links.edits != self._edits_seen:
            self._neighbors, self._links, self._edits_seen = {}, {}, links.edits
        if (found := self._neighbors.get(index)) is None:
            others = links.others[links.row(index)].tolist()
            found = self._neighbors[index] = FixedList(map(self.agent, others))
        return found

    def links(self, index: int) -> list[Any]:
        neighbors = self.neighbors(index)
        if (found := self._links.get(index)) is None:
            agent, table = self.agent(index), self.model.link_table
            places = count(table.starts.item(index))
            parts = zip(repeat(agent), neighbors, places, repeat(table.edits))
            found = self._links[index] = FixedList(map(Link._make, parts))
        return found

    # One agent's attributes

    def load(self, agent: Any, name: str) -> Any:
        index, column = agent.index, self.columns.get(name)
        value = UNSET if column is None else self._get(column, index)
        if value is UNSET:
            declared = getattr(self.agent_class, name, None)
            if fallback := hasattr(declared, "fallback") and declared.fallback():  # type: ignore[union-attr]
                return fallback(agent)
            raise AttributeError(f"{type(agent).__name__!r} object has no attribute {name!r}")
        if isinstance(column.kind, Items):  # type: ignore[union-attr]
            if name in self.states and self.states[name].check and agent is not self.acting:
                value.flags.writeable = False  # no turn would end, to check an edit
                self._shown.add(name)
            else:
                self._lent[index, name] = value, value.tobytes()
        self._remember(agent, name, value)
        return value

    def store(self, agent: Any, name: str, value: Any) -> None:
        index, column = agent.index, self.columns.get(name)
        if isinstance(value, np.generic):
            value = value.item()
        if name in self.states:
            value = self.states[name].checked(agent, value, self.columns[name].data.shape[1:])
        if self._overwritten is not None and agent is self.acting:
            self._overwritten.setdefault(name, self._get(column, index) if column else UNSET)
        if column and column.plain is type(value) and -(2**63) < value < 2**63:
            column.data[index] = value
            if column.assigned is not None:
                column.assigned[index] = True
            self._remember(agent, name, value)
        else:
            self._put(name, index, value)

    def settle(self) -> None:
        """Take back the arrays that were lent, with whatever was changed in place."""
        while self._lent:
            (index, name), (array, as_lent) = self._lent.popitem()
            agent = self._objects[index]
            array.flags.writeable = False  # or a later edit would be lost without a word
            vars(agent).pop(name, None)
            if array.tobytes() != as_lent:
                self.store(agent, name, array)

    def take_turns(self, agents: Iterable[Any], act: Callable[[Any], Any]) -> None:
        outer = self.acting
        self.settle()
        try:
            for self.acting in agents:
                for name in self._shown:  # its own copy must be one that it can edit
                    self.acting.__dict__.pop(name, None)
                act(self.acting)
                if self._lent:
                    self.settle()
        finally:
            self.acting = outer

    def take_turns_together(self, agents: Iterable[Any], act: Callable[[Any], Any]) -> None:
        """Hold back each agent's writes to itself until all have acted."""
        held, outer = [], self._overwritten

        def act_unseen(agent: Any) -> None:
            overwritten: dict[str, Any] = {}
            self._overwritten = overwritten
            act(agent)
            self.settle()
            for name, old in overwritten.items():
                held.append((name, agent.index, self._get(self.columns[name], agent.index)))
                self._put(name, agent.index, old)

        try:
            self.take_turns(agents, act_unseen)
        finally:
            self._overwritten = outer
        for write in held:
            self._put(*write)

    # Whole columns

    def fill(self, name: str, values: np.ndarray) -> None:
        """Make these values, unchecked, a declared attribute's. They are not copied."""
        self.settle()
        self.replace(name, self._declared(self.states[name], values))

    def replace(self, name: str, column: Column) -> None:
        if name not in self.columns and _is_hidden_by_class(self.agent_class, name):
            self._hiding.add(name)
        self.columns[name] = column
        if self._objects:
            self.forget([name])

    @contextmanager
    def swapped(self, values: dict[str, np.ndarray]) -> Iterator[dict[str, np.ndarray]]:
        """Work for a while on other arrays for these declared attributes, which it yields."""
        usual = {name: self.columns[name] for name in values}
        for name, array in values.items():
            self.replace(name, self._declared(self.states[name], array))
        final: dict[str, np.ndarray] = {}
        try:
            yield final
        finally:
            for name, column in usual.items():
                final[name] = self.columns[name].data
                self.replace(name, column)

    def forget(self, names: Iterable[str]) -> None:
        """Drop what the objects remember of columns that have changed behind their backs."""
        for name in names if self._objects else ():
            for index in self._readers.pop(name, ()):
                vars(self._objects[index]).pop(name, None)
            if name in self._hiding:
                self._show(name, self._objects)

    def restore(self, saved: dict[str, Column | None]) -> None:
        for array, _ in self._lent.values():
            array.flags.writeable = False
        self._lent.clear()
        self._neighbors, self._links = {}, {}
        for name, column in saved.items():
            if column is None:
                self.columns.pop(name, None)
            else:
                self.columns[name] = column
        self.forget(saved)

    def finish_set_up(self) -> None:
        for name, column in list(self.columns.items()):
            if column.assigned is not None and column.assigned.all():
                self.columns[name] = Column(column.kind, column.data)
            elif column.assigned is not None and not column.assigned.any():
                del self.columns[name]

    def new_starts(self) -> dict[str, Any]:
        """Plain values that a subclass or a patch has put in place of a declaration, just once."""
        self.states = _states(self.agent_class, Declaring.patches)
        starts = {}
        for name, state in self.states.items():
            if state.serial and state.serial != self._started.get(name):
                starts[name], self._started[name] = state.start, state.serial
        return starts

    def array(self, name: str) -> np.ndarray | None:
        """The column itself, if that is what reading the attribute of each agent would give."""
        self.settle()
        column = self.columns.get(name)
        if column is None or column.assigned is not None or is_computed(self.agent_class, name):
            return None
        return column.data if column.plain or isinstance(column.kind, Items) else None

    def values(self, name: str) -> np.ndarray:
        """A new array of what each agent has, for a table. An agent stands as its node's label."""
        if (array := self.array(name)) is not None:
            return array.copy()
        column = self.columns.get(name)
        if (
            column
            and column.assigned is None
            and isinstance(column.kind, Scalar)
            and not is_computed(self.agent_class, name)
        ):
            raws, places = np.unique(column.data, return_inverse=True)
            if column.kind.name == "agent":
                labels = self.model.node_labels
                return as_column([None if raw < 0 else labels[raw] for raw in raws.tolist()])[
                    places
                ]
            return as_column([self.decode(column.kind, raw) for raw in raws.tolist()])[places]
        found = (getattr(self.agent(index), name, None) for index in range(self.size))
        return as_column([each.pos if isinstance(each, Member) else each for each in found])

    def encode(self, kind: Scalar, value: Any) -> Any:
        if value is None:
            return NOTHING[kind.name]
        if kind.name == "word":
            return self.word_number(value)
        return value.index if kind.name == "agent" else value

    def word_number(self, word: Any) -> int:
        self.words[number := word_number(word)] = word
        return number

    def decode(self, kind: Scalar, raw: Any) -> Any:
        if kind == NONE or (kind.optional and raw == NOTHING[kind.name]):
            return None
        if kind.name == "word":
            return self.words[raw]
        return self.agent(raw) if kind.name == "agent" else raw

    def kind_of(self, value: Any) -> Scalar | Items | None:
        kind = kind_of(value)
        is_agent = isinstance(kind, Scalar) and kind.name == "agent"
        return None if is_agent and value._population is not self else kind

    def state_of(self, agent: Any) -> dict[str, Any]:
        """What a copy of this object needs: all else can be read from the columns again."""
        kept = {"model", "index", "unique_id", "_population", *self._hiding}
        return {name: value for name, value in vars(agent).items() if name in kept}

    def __getstate__(self) -> dict[str, Any]:
        self.settle()
        self.forget(list(self._readers))
        # Or pickle would follow them, ever deeper, through the network.
        self._neighbors, self._links = {}, {}
        # A declaration's check may be a lambda, and the class has it anyway.
        return {name: value for name, value in vars(self).items() if name != "states"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, states=_states(state["agent_class"], Declaring.patches))

    def _declared(self, state: State, values: np.ndarray) -> Column:
        kind: Any = state.kind
        if state.lanes and (kind := in_lanes(values.shape[-1])).lanes:
            self.lane_counts.add(kind.lanes)
        return Column(kind, np.ascontiguousarray(values, state.dtype))

    def _remember(self, agent: Any, name: str, value: Any) -> None:
        agent.__dict__[name] = value
        self._readers[name].add(agent.index)

    def _show(self, name: str, indices: Iterable[int]) -> None:
        """Python would find the class's value first, so these objects must hold their own."""
        column = self.columns.get(name)
        for index in indices if column else ():
            if (value := self._get(column, index)) is not UNSET:  # type: ignore[arg-type]
                self._remember(self._objects[index], name, value)

    def _get(self, column: Column, index: int) -> Any:
        if column.assigned is not None and not column.assigned[index]:
            return UNSET
        if column.plain or column.kind is None:
            return column.data.item(index)
        if isinstance(column.kind, Items):
            return column.data[index].copy()
        return self.decode(column.kind, column.data.item(index))

    def _put(self, name: str, index: int, value: Any) -> None:
        self._lent.pop((index, name), None)  # if it was put aside, it is nobody's attribute now
        agent = self.agent(index)
        vars(agent).pop(name, None)
        column = self.columns[name] if value is UNSET else self._column_for(name, value)
        if column.assigned is not None:
            column.assigned[index] = value is not UNSET
        if value is UNSET:
            return
        if isinstance(column.kind, Scalar):
            value = self.encode(column.kind, value)
        elif column.kind is None and isinstance(value, np.ndarray):
            value = value.copy()
        column.data[index] = value
        if name in self._hiding:
            self._show(name, [index])

    def _column_for(self, name: str, value: Any) -> Column:
        """The column, made or widened so as to hold this value."""
        if name in self.states:
            return self.columns[name]
        kind, column = self.kind_of(value), self.columns.get(name)
        is_new_word = isinstance(value, str) and word_number(value) not in self.words
        if is_new_word and len(self.words) > MOST_WORDS:
            kind = None
        if isinstance(kind, Items) and _is_hidden_by_class(self.agent_class, name):
            kind = None  # it could not be lent
        shape = value.shape if isinstance(kind, Items) else ()
        if column is None:
            self.replace(name, Column.empty(kind, self.size, shape))
        elif column.kind is not None and (column.kind, column.data.shape[1:]) != (kind, shape):
            both = kind and column.data.shape[1:] == shape and wider(column.kind, kind)
            if both != column.kind:
                self._take_back(name)
                self.replace(name, column.widened(both) if both else self._as_objects(column))
        return self.columns[name]

    def _take_back(self, name: str) -> None:
        for index, _ in [key for key in self._lent if key[1] == name]:
            array, _ = self._lent.pop((index, name))
            self.columns[name].data[index] = array
            array.flags.writeable = False

    def _as_objects(self, column: Column) -> Column:
        objects = Column(None, np.empty(self.size, object), column.assigned)
        for index in range(self.size):
            if (value := self._get(column, index)) is not UNSET:
                objects.data[index] = value
        return objects


def as_column(values: list[Any]) -> np.ndarray:
    """Numbers, with NaN for None, or else objects."""
    types = set(map(type, values))
    if types <= {bool, int, float} or (types - {type(None)} and types <= {int, float, type(None)}):
        return np.array(values, float if type(None) in types else None)
    if types == {np.ndarray} and len({each.shape for each in values}) == 1:
        return np.array(values)
    return np.fromiter(values, object, len(values))


@lru_cache(maxsize=64)
def _states(agent_class: type, _patches: int) -> dict[str, State]:
    return {
        name: each for name, each in declared_in(agent_class).items() if isinstance(each, State)
    }


def is_computed(agent_class: type, name: str) -> bool:
    """Whether the class has a property, or the like, of this name."""
    return hasattr(type(getattr(agent_class, name, None)), "__set__")


def _is_hidden_by_class(agent_class: type, name: str) -> bool:
    return hasattr(agent_class, name) and not hasattr(getattr(agent_class, name), "fallback")
