"""All that a program reads from Python: columns, fields, and what must stay as it was."""

import inspect
import keyword
import re
from dataclasses import dataclass, field
from enum import Enum
from types import FunctionType, ModuleType, SimpleNamespace
from typing import TYPE_CHECKING, Any

import numpy as np

from engine.compiler.fields import Attribute, Field, field_kind
from engine.compiler.machine.numbers import GENERATOR_PARTS
from engine.compiler.machine.slots import HEADER
from engine.compiler.values import (
    Held,
    Known,
    Refusal,
    Value,
    dtype_name,
    literal,
    numba_type,
    static,
    tuple_of,
)
from engine.kinds import AGENT, INT, WORD, Items, Scalar, kind_of, word_number
from engine.population import UNSET, Population

if TYPE_CHECKING:
    from engine.compiler.scope import Scope

LINKS = "links"  # the name, in effects, of the memory that lists of neighbours share


def is_fixed(thing: Any) -> bool:
    """The engine's own functions, and the libraries' modules, are not watched for patches."""
    if isinstance(thing, ModuleType):
        return thing.__name__.partition(".")[0] in ("math", "numpy")
    return isinstance(thing, FunctionType) and is_engines(thing)


def is_engines(function: Any) -> bool:
    return str(function.__module__).partition(".")[0] in ("engine", "mesa", "random")


@dataclass
class World:
    population: Population
    roots: SimpleNamespace  # where paths begin: the `model`, what was `given`, and `constants`
    attributes: dict[str, Attribute] = field(default_factory=dict)
    fields: dict[str, Field] = field(default_factory=dict)
    words: dict[Any, str] = field(default_factory=dict)  # each with its name in the code
    selections: list[str] = field(default_factory=list)  # of agents, that last for a whole call
    # The program is valid only while these hold.
    seen_attributes: dict[tuple[Any, str], tuple[Any, str, Any]] = field(default_factory=dict)
    seen_items: dict[tuple[int, Any], tuple[Any, Any, Any]] = field(default_factory=dict)
    seen_lengths: dict[int, tuple[Any, int]] = field(default_factory=dict)
    not_overridden: dict[str, set[str]] = field(default_factory=dict)  # on the object at a path
    _names: set[str] = field(default_factory=lambda: set(HEADER))

    def look_up(self, owner: Any, name: str) -> Any:
        """An attribute of a class or a module, or UNSET."""
        found = getattr(owner, name, UNSET)
        if is_fixed(owner):
            return found
        key = (
            (owner.__thisclass__, owner.__self__) if type(owner).__name__ == "super" else id(owner)
        )
        if inspect.ismethod(found):  # bound anew each time, so watch what it is made from
            classes = getattr(found.__self__, "__mro__", ())
            for each in classes:
                self.look_up_item(vars(each), name)
            if classes:
                return found
        self.seen_attributes[key, name] = owner, name, found
        return found

    def look_up_item(self, mapping: Any, key: Any) -> Any:
        found = mapping.get(key, UNSET)
        self.seen_items.setdefault((id(mapping), key), (mapping, key, found))
        return found

    def require_plain_agents(self, *methods: str) -> None:
        for name in methods:
            found = self.look_up(self.population.agent_class, name)
            if found is not getattr(object, name, UNSET):
                raise Refusal(f"an agent class with its own {name}")

    def constant(self, scope: "Scope", thing: Any, name: str = "constant") -> Value:
        """A global, a class attribute or a default.

        Floats and arrays come through the world, so that other values need no new compiling.
        """
        if isinstance(thing, tuple) and len(thing) <= 32:
            return tuple_of([self.constant(scope, each, name) for each in thing], type(thing))
        if callable(thing) or inspect.ismodule(thing) or isinstance(thing, dict):
            return static(Known(thing))
        kind = kind_of(thing)
        scope.constants.append(repr(thing) if isinstance(kind, Scalar) else name)
        if kind == WORD:
            return Value(self._word(thing), WORD, thing)
        if isinstance(kind, Scalar) and kind.name not in ("float", "agent"):
            return literal(thing)
        constants = vars(self.roots.constants)
        root = next((key for key, each in constants.items() if each is thing), None)
        if root is None:
            constants[root := f"{name}_{len(constants)}"] = thing
        return self.read(self.field(f"constants.{root}", thing))

    def entries(self, scope: "Scope", table: dict[Any, Any]) -> list[tuple[Value, Value]]:
        """A small dict's keys and values."""
        if len(table) > 64 or type(table) is not dict:
            raise Refusal("a large dict" if len(table) > 64 else f"a {type(table).__name__}")
        self.seen_lengths[id(table)] = table, len(table)
        found = [(key, self.look_up_item(table, key)) for key in table]
        return [(self.constant(scope, key), self.constant(scope, value)) for key, value in found]

    def field(self, path: str, value: Any) -> Field:
        if path not in self.fields:
            kind = UNSET if value is UNSET else field_kind(value, path, self.population)
            name = self._new_name(path.partition(".")[2].replace("link_table.", "links."))
            self.fields[path] = Field(path, name, kind, None if kind is UNSET else kind)
        return self.fields[path]

    def read(self, field: Field) -> Value:
        kind, code = field.kind, f"w.{field.name}"
        if kind is None:
            problem = "which has not been set" if field.seen is UNSET else "a Python object,"
            raise Refusal(f"{field.path.rpartition('.')[2]}, {problem}")
        if isinstance(kind, Items):
            lengths = [f"{code}_{axis}" for axis in range(kind.ndim)]
            lengths[-1] = str(kind.lanes or lengths[-1])
            return Value(f"view({code}, 0, ({', '.join(lengths)},))", kind)
        return Value(code, kind) if isinstance(kind, Scalar) else static(kind)

    def attribute(self, name: str) -> Attribute:
        if name not in self.attributes:
            self.attributes[name] = Attribute.of(self.population, name, self._new_name(name))
        return self.attributes[name]

    def _links_array(self, name: str) -> str:
        array = getattr(self.roots.model.link_table, name)
        return f"w.{self.field(f'model.link_table.{name}', array).name}"

    def row_start(self, agent: Value) -> Value:
        return Value(f"{self._links_array('starts')}[{agent}]", INT)

    def neighbors(self, scope: "Scope", agent: Value) -> Value:
        agent = scope.named(agent)
        others, ends, start = (
            self._links_array("others"),
            self._links_array("ends"),
            self.row_start(agent),
        )
        kind = Items(AGENT, "list", of=frozenset([LINKS]), writable=False)
        return Value(f"view({others}, {start}, ({ends}[{agent}] - {start},))", kind)

    def slots(self) -> dict[str, str]:
        """The numba type of each slot after the header, in the order that a kernel fills them."""
        slots: dict[str, str] = {}
        for each in self.plain_fields() + self.other_fields():
            slots |= _slots_of(each.name, each.kind)
            if each.seen is UNSET:
                slots[f"{each.name}_is_set"] = "boolean"
        for column in self.used_attributes():
            dtype = "int8" if column.is_small else dtype_name(Items(column.item))
            slots[column.name] = f"Pointer({dtype}, {column.name!r})"
            if isinstance(column.kind, Items):
                slots |= {f"{column.name}_{axis}": "int64" for axis in range(column.kind.ndim)}
            if column.is_partial:
                slots[f"{column.name}_is_set"] = f"Pointer(boolean, '{column.name}_is_set')"
        return slots | self.own_slots()

    def own_slots(self) -> dict[str, str]:
        """Those that only compiled code uses."""
        contested = (each for each in self.used_attributes() if each.is_contested)
        slots = {f"{each.name}_is_held": "boolean" for each in contested}
        for name in self.selections:
            slots |= _slots_of(name, Items(AGENT))
        return slots

    def plain_fields(self) -> list[Field]:
        """The words come last."""
        return sorted(
            (each for each in self.fields.values() if each.is_plain),
            key=lambda each: each.kind == WORD,
        )

    def other_fields(self) -> list[Field]:
        """Those that have slots too."""
        return [
            each
            for each in self.fields.values()
            if not each.is_plain and _slots_of(each.name, each.kind)
        ]

    def used_attributes(self) -> list[Attribute]:
        return [each for each in self.attributes.values() if each.kind is not None]

    def _word(self, word: str | Enum) -> str:
        if word not in self.words:
            text = word if isinstance(word, str) else word.name
            stem = re.sub("[^A-Z0-9]+", "_", text.upper())[:24].strip("_")
            self.words[word] = f"WORD__{stem}_{len(self.words)}"
            if sum(word_number(each) == word_number(word) for each in self.words) > 1:
                raise Refusal(f"two states that are both called {text!r}")
        return self.words[word]

    def _new_name(self, wanted: str) -> str:
        name = re.sub(r"\W+", "_", wanted).strip("_")
        name += "_x" * bool(
            re.search(r"(_\d|_is_set|_is_held)$", name)
        )  # those endings are for its parts
        while name in self._names or keyword.iskeyword(name) or not name.isidentifier():
            name = f"the_{name}"
        self._names.add(name)
        return name


def _slots_of(name: str, kind: Any) -> dict[str, str]:
    if isinstance(kind, Scalar):
        return {name: numba_type(kind)}
    if isinstance(kind, Items):
        lengths = {f"{name}_{axis}": "int64" for axis in range(kind.ndim)}
        return {name: f"Pointer({dtype_name(kind)}, {name!r})"} | lengths
    if isinstance(kind, Held) and kind.cls is np.random.Generator:
        return {f"{name}_{part}": "int64" for part in range(len(GENERATOR_PARTS))}
    return {}
