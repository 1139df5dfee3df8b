"""What can be known of a model from its classes alone, without running it."""

import inspect
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from agents.base import NodeAgent
from engine.declarations import Declaring, State, declared_in
from models import interventions
from models.mentions import names_reached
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
        declared = self._models_parameters() | self._agents_parameters()
        if self.interventions:
            declared |= interventions.parameters_for(self.interventions, declared)
        else:
            for name in interventions.NAMES:
                if declared.get(name) is vars(interventions.Intervening)[name]:
                    del declared[name]
        for name in "max_steps", *interventions.NAMES:  # these come last
            if name in declared:
                declared[name] = declared.pop(name)
        self._check_names(declared)
        implies = getattr(self.agent_class, "implies", {})
        implied = {name: value for name, value in implies.items() if name in declared}
        return Schema(declared, self.model_class.parameters_class, implied)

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
        if self.schema.declared[name].on_change or name == "max_steps":
            return False
        return name in self._names_in_setup and name not in self._names_in_run

    @cached_property
    def _names_in_setup(self) -> set[str]:
        starts = ["__init__", "choose_agent_class", "build_network", "prepare"]
        return names_reached(starts, self._own_classes)

    @cached_property
    def _names_in_run(self) -> set[str]:
        measures = (each.method for each in self.outcomes.values())
        starts = ["step", "advance", "summary", *measures, *self.interventions]
        return names_reached(starts, self._own_classes)

    @property
    def _own_classes(self) -> list[type]:
        """The model's and the agent's, down to those that every model and agent derives from."""
        bases = [*self.model_class.__mro__, *(self.agent_class or NodeAgent).__mro__]
        shared = {*_owner(self.model_class, "_begin").__mro__, *NodeAgent.__mro__}
        return [base for base in bases if base not in shared]

    def _models_parameters(self) -> dict[str, Parameter]:
        declared: dict[str, Parameter] = {}
        for base in reversed(self.model_class.__mro__):
            for name in vars(base).get("without", ()):
                declared.pop(name, None)
            own = (each for each in vars(base).values() if isinstance(each, Parameter))
            declared |= {each.name: each for each in own}
        # A property or a method may have taken one's place.
        return {
            name: each
            for name, each in declared.items()
            if each.keyword or isinstance(getattr(self.model_class, name), Parameter)
        }

    def _agents_parameters(self) -> dict[str, Parameter]:
        agent_class = self.agent_class or NodeAgent
        members = {name: getattr(agent_class, name) for name in declared_in(agent_class)}
        declared = {name: each for name, each in members.items() if isinstance(each, Parameter)}
        for name in declared:
            if hasattr(self.model_class, name):
                problem = f"declares {name}, which the model has already"
                raise TypeError(f"{agent_class.__name__} {problem}")
        return declared

    def _check_names(self, declared: dict[str, Parameter]) -> None:
        bases = [base for base in self._own_classes if base in self.model_class.__mro__]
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
    fits = isinstance(agent_class, type) and issubclass(agent_class, stock)
    if agent_class is not None and not fits:
        problem = f"is not allowed: it must be a subclass of {stock.__name__}."
        raise ParameterError.bad_value("agent_class", agent_class, problem)
    return _describe(model_class, agent_class, Declaring.patches)


@lru_cache(maxsize=256)
def _describe(model_class: Any, agent_class: Any, _patches: int) -> Description:
    return Description(model_class, agent_class)


def _owner(cls: type, name: str) -> Any:
    return next(base for base in cls.__mro__ if name in vars(base))
