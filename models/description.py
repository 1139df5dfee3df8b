"""What can be known of a model from its classes alone, without running it."""

import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from types import CodeType, FunctionType
from typing import Any

from agents.base import NodeAgent
from engine.declarations import Declaring, State, declared_in
from models import interventions
from models.outcomes import Outcome, interventions_of, outcomes_of
from models.parameters import Parameter, ParameterError
from models.schema import Schema

# Every model's own, so that no parameter, outcome or attribute of a subclass may be called so.
TAKEN = ("steps", "running", "seed", "rng", "random", "parameters", "link_table", "datacollector")
_KEYWORDS = ("agent_class", "collect_every", "compiled", "agents", "grid", "schema", "labels")


@dataclass(frozen=True)
class Description:
    model_class: Any
    agent_class: Any  # None if a parameter chooses it

    @cached_property
    def outcomes(self) -> dict[str, Outcome]:
        return outcomes_of(self.model_class)

    @cached_property
    def interventions(self) -> dict[str, str]:
        return interventions_of(self.model_class)

    @cached_property
    def schema(self) -> Schema:
        model_class, declared = self.model_class, {}
        for base in reversed(model_class.__mro__):
            for name in vars(base).get("without", ()):
                declared.pop(name, None)
            declared |= {
                each.name: each for each in vars(base).values() if isinstance(each, Parameter)
            }
        for name, each in list(declared.items()):
            if not each.keyword and not isinstance(getattr(model_class, name), Parameter):
                del declared[name]  # a property or a method has taken its place
        for name in declared_in(self.agent_class or NodeAgent):
            if isinstance(each := getattr(self.agent_class, name), Parameter):
                if name in declared or hasattr(model_class, name):
                    raise TypeError(
                        f"{self.agent_class.__name__} declares {name}, which the model has already"
                    )
                declared[name] = each
        if self.interventions:
            declared |= interventions.parameters_for(self.interventions, declared)
        else:
            declared = {
                name: each for name, each in declared.items() if name not in interventions.NAMES
            }
        for name in "max_steps", *interventions.NAMES:  # these come last
            if name in declared:
                declared[name] = declared.pop(name)
        self._check_names(declared)
        implied = dict(getattr(self.agent_class, "implies", {}))
        return Schema(
            declared,
            model_class.parameters_class,
            {k: v for k, v in implied.items() if k in declared},
        )

    @cached_property
    def overridden_states(self) -> set[str]:
        declared = declared_in(self.agent_class or NodeAgent)
        states = {name for name, each in declared.items() if isinstance(each, State)}
        return {
            name for name in states if getattr(getattr(self.agent_class, name), "overridden", True)
        }

    @cached_property
    def recorded_outcomes(self) -> tuple[str, ...]:
        """The model's own columns, and then every outcome that a user has added."""
        owner = _owner(self.model_class, "recorded")
        added = [name for name in self.outcomes if name not in outcomes_of(owner)]
        return (*(name for name in owner.recorded if name in self.outcomes), *added)

    @cached_property
    def own_attributes(self) -> set[str]:
        """The model's attributes that are not a user's own."""
        bases = _owner(self.model_class, "recorded").__mro__
        annotated = (name for base in bases for name in inspect.get_annotations(base))
        return {*annotated, *self.schema.declared, *TAKEN, "time", "agent_id_counter"}

    @cached_property
    def may_stop_early(self) -> bool:
        return "running" in self._names_in_run or "max_steps" not in self.schema.declared

    def acts_only_at_setup(self, name: str) -> bool:
        if self.schema.declared[name].at_setup:
            return True
        is_read = (
            name in self._names_in_run
            or self.schema.declared[name].on_change
            or name == "max_steps"
        )
        return not is_read and name in self._names_reached(["__init__", "prepare"])

    @cached_property
    def _names_in_run(self) -> set[str]:
        measures = (each.method for each in self.outcomes.values())
        return self._names_reached(["step", "advance", "summary", *measures, *self.interventions])

    def _names_reached(self, starts: list[str]) -> set[str]:
        """Every name in these methods, in the methods that they name, and so on."""
        classes = [*self.model_class.__mro__, *(self.agent_class or NodeAgent).__mro__]
        classes = [
            cls
            for cls in classes
            if cls.__module__.partition(".")[0] not in ("mesa", "engine")
            and cls.__module__ != "models.base"
        ]
        names, seen = set(starts), set()
        waiting = [vars(cls).get(name) for name in starts for cls in classes]
        while waiting:
            member = waiting.pop()
            if isinstance(member, property | State | staticmethod | classmethod):
                waiting += [
                    getattr(member, part, None) for part in ("fget", "fset", "check", "__func__")
                ]
            elif (
                isinstance(member := getattr(member, "py_func", member), FunctionType)
                and member not in seen
            ):
                seen.add(member)
                for name in set(_names_in(member.__code__)) - {"__init__"}:
                    names.add(name)
                    waiting += [
                        member.__globals__.get(name),
                        *(vars(cls).get(name) for cls in classes),
                    ]
        return names

    def _check_names(self, declared: dict[str, Parameter]) -> None:
        bases = [
            base for base in self.model_class.__mro__ if base.__module__.partition(".")[0] != "mesa"
        ]
        taken = {name for name in TAKEN for base in bases if name in vars(base)}
        for name in taken | declared.keys() & {*TAKEN, *_KEYWORDS}:
            raise TypeError(f"every model has its own {name}: give yours another name")
        for name, each in declared.items():
            for other in each.only.keys() - declared.keys():
                raise TypeError(f"{name} applies only under {other}, which is not a parameter")


def describe(model_class: Any, agent_class: Any = None) -> Description:
    """With the model's own agent class, unless another is given."""
    agent_class = agent_class or model_class.agent_class
    stock = model_class.stock_agent
    if agent_class is not None and not (
        isinstance(agent_class, type) and issubclass(agent_class, stock)
    ):
        problem = f"is not allowed: it must be a subclass of {stock.__name__}."
        raise ParameterError.bad_value("agent_class", agent_class, problem)
    return _describe(model_class, agent_class, Declaring.patches)


@lru_cache(maxsize=256)
def _describe(model_class: Any, agent_class: Any, _patches: int) -> Description:
    return Description(model_class, agent_class)


def _owner(cls: type, name: str) -> Any:
    return next(base for base in cls.__mro__ if name in vars(base))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
        elif isinstance(constant, str) and constant.isidentifier():
            yield constant  # as in do("talk")
