"""The model under study, with its agent classes: what a grid may hold, and what comes out."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Any, Self

import agents
from experiments.errors import SweepError
from models import user_files
from models.catalog import ModelLike, find_model
from models.description import Description
from models.outcomes import Outcome
from models.parameters import Parameter, ParameterError, in_words, suggest
from models.schema import Parameters, Schema

# What a grid may hold besides parameters.
CONDITION = "condition"  # the user's name for a grid or a row
AGENT_CLASS = "agent_class"
_EXTRAS = {name: Parameter(None, "", "data", name=name) for name in (CONDITION, AGENT_CLASS)}

MESA_TABLES = {"steps": "get_model_vars_dataframe", "agents": "get_agent_vars_dataframe"}
_OUR_COLUMNS = ("replicate", "error", "traceback", "runs", "errors")


@dataclass
class Outline:
    """All that an analysis needs to know of a model. A folder keeps it, so as to need no code."""

    name: str
    title: str
    outcomes: dict[str, Outcome]
    declared: dict[str, Parameter]
    default_agent: str = "default"  # what tables show for the model's own agent class

    @property
    def names(self) -> list[str]:
        """All that a grid may hold."""
        return [*(_EXTRAS | self.declared)]

    def is_label(self, name: str) -> bool:
        return name == CONDITION and name not in self.declared

    def declaration(self, name: str) -> Parameter:
        if name in ("seed", "rng"):
            raise ParameterError(name, f"{name} cannot be swept: set the sweep's seed and its runs")
        if name in _OUR_COLUMNS and name in self.declared:
            raise ParameterError(name, f"a sweep has its own column {name}: rename the parameter")
        if found := self.declared.get(name) or _EXTRAS.get(name):
            return found
        return Schema(self.declared, Parameters, {}).draft({name: None})  # raises, with a hint

    def as_json(self, names: list[str]) -> dict[str, Any]:
        """With enough of these parameters to label a plot and to read a baseline."""
        kept = (self.declared[name] for name in names if name in self.declared)
        return {
            "title": self.title,
            "outcomes": {name: each[:2] for name, each in self.outcomes.items()},
            "parameters": {
                each.name: {
                    "kind": "data" if each.choices else each.kind,
                    **{key: getattr(each, key) for key in ("symbol", "also", "takes_file")},
                }
                for each in kept
            },
        }

    @classmethod
    def from_json(cls, name: str, stored: dict[str, Any]) -> Self:
        outcomes = {key: Outcome(*each) for key, each in stored["outcomes"].items()}
        declared = {
            key: Parameter(None, "", name=key, **each) for key, each in stored["parameters"].items()
        }
        return cls(name, stored["title"], outcomes, declared)


class Subject(Outline):
    """An agent class may declare parameters, so `declared` grows as `meet` is given a grid's."""

    def __init__(self, model: ModelLike, agent_class: type | str | None = None) -> None:
        with _loading():
            self.name, self.title, self.model = find_model(model)
        self.default_agent = getattr(self.model.agent_class, "__name__", "default")
        self.agent_class = self._find_agent_class(agent_class)  # of the whole sweep
        self.agent_classes = {"": self.agent_class}  # and, by name, those of its cells
        self._met: dict[Any, str] = {None: ""}
        description = self.description("")
        self.outcomes, self.declared = description.outcomes, dict(description.schema.declared)

    @property
    def tables(self) -> tuple[str, ...]:
        return (*MESA_TABLES, *self.model.tables)

    def description(self, agent: str) -> Description:
        return self.model.describe(self.agent_classes[agent])

    def meet(self, value: Any) -> str:
        """Take in a value of `agent_class`, and return its name: nothing for the model's own."""
        if not isinstance(value, type | str | None):
            raise ParameterError.bad_value(AGENT_CLASS, value, "must be a class, or MODULE:CLASS")
        if value not in self._met:
            if self.agent_class:
                raise SweepError("give agent_class for the whole sweep or in its grid, not both")
            self._met[value] = self._take_in(self._find_agent_class(value))
        return self._met[value]

    def reference_to(self, value: Any) -> str | None:
        """Text for a value of `agent_class`. Raises ValueError if no text could find it again."""
        if not (agent := self.meet(value)):
            return None
        if reference := user_files.reference_to(self.agent_classes[agent]):
            return reference
        raise ValueError(f"{agent} is in no file of its own")

    def is_default(self, name: str, value: Any) -> bool:
        if name == AGENT_CLASS:
            return value in (None, self.default_agent, self.model.agent_class)
        declared, plain = self.declaration(name), str | int | float | Enum
        is_plain = isinstance(value, plain) and isinstance(declared.default, plain)
        return is_plain and declared.checked(value) == declared.default

    def check_tables(self, wanted: Iterable[str]) -> tuple[str, ...]:
        names = {wanted} if isinstance(wanted, str) else set(wanted)
        for name in names.difference(self.tables):
            hint = suggest(name, self.tables) or f" Choose {in_words(self.tables)}."
            raise SweepError(f"{self.name} has no table {name!r}.{hint}")
        return tuple(sorted(names))

    def _take_in(self, cls: Any) -> str:
        if cls in (None, self.model.agent_class):
            return ""
        self.declared |= self.model.describe(cls).schema.declared
        name = cls.__name__
        if self.agent_classes.setdefault(name, cls) is not cls or name == self.default_agent:
            raise SweepError(f"two agent classes are called {name}: give one another __name__")
        return name

    def _find_agent_class(self, given: Any) -> Any:
        """A bare name is of a class in the model's own file, or of one of ours."""
        if not isinstance(given, str):
            return given
        if given == self.default_agent:
            return None
        if user_files.split(given)[1]:
            with _loading():
                return user_files.find_class(given)
        for module in sys.modules.get(self.model.__module__), agents:
            if isinstance(found := getattr(module, given, None), type):
                return found
        raise SweepError(f"agent class {given!r} must be MODULE:CLASS, as in my_voters:Stubborn")


@contextmanager
def _loading() -> Iterator[None]:
    try:
        yield
    except user_files.LoadError as error:
        raise SweepError(str(error)) from error.__cause__
