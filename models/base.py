"""What every model is: agents on a network, with parameters, outcomes and a record of its steps."""

import copy
import inspect
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NoReturn, Self

import numpy as np

from agents.base import NodeAgent
from engine.declarations import Declaring
from engine.driver import Driver
from engine.links import Links
from engine.population import Population
from engine.randomness import Random
from engine.schedule import Agents
from engine.streams import stream
from models import memory
from models.arguments import as_count, as_seed
from models.assignment import Assigning
from models.description import Description, describe
from models.exports import export_network
from models.interventions import Intervening
from models.network_parameters import NetworkChoices, NetworkParameters
from models.parameters import ParameterError, parameter
from models.recorder import Recorder
from models.schema import Parameters
from models.stepping import Stepping
from networks.grid import Grid, links_of
from networks.network import Network

_HEADING = "Parameters:"


def length_parameter(default: int, meaning: str, **details: Any) -> Any:
    return parameter(default, meaning, low=1, high=10**9, **details)


class _ModelClass(Declaring):
    """Lists a model's parameters in its docstring, and begins a run once `__init__` is over."""

    def __init__(cls, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        lines = [
            f"    {name}={each.default!r}: {each.meaning}"
            for name, each in describe(cls).schema.declared.items()
        ]
        about = inspect.cleandoc(cls.__doc__ or "").partition(_HEADING)[0].strip()
        cls.__doc__ = "\n".join([about, "", _HEADING, *lines]).strip()

    def __call__(cls, *arguments: Any, **keywords: Any) -> Any:
        model = super().__call__(*arguments, **keywords)
        model._begin()
        return model


class OpinionModel(NetworkChoices, Intervening, Stepping, Assigning, metaclass=_ModelClass):
    """Subclass this, name an `agent_class`, and write `step`. It takes its parameters and:

    rng: the seed. If none is given, one is drawn and kept in `seed`.
    agent_class: another class for the agents.
    collect_every: record each k-th step, or nothing if 0. By default, long runs are thinned out.
    compiled: False runs everything in Python, and True raises if anything must.
    """

    agent_class: Any = NodeAgent
    max_steps = length_parameter(100, "Steps in the run")

    stock_agent: ClassVar[type[NodeAgent]] = NodeAgent  # what any agent class must derive from
    parameters_class: ClassVar[type[Parameters]] = NetworkParameters
    without: ClassVar[tuple[str, ...]] = ()  # inherited parameters that it has no use for
    recorded: ClassVar[tuple[str, ...]] = ()  # of this class's outcomes; a subclass's all are
    drawn: ClassVar[str] = ""  # the attribute that `draw` shows, if not the first that is recorded
    tables: ClassVar[tuple[str, ...]] = ()  # methods that return a DataFrame, for sweeps to keep
    rows_of_long_run: ClassVar[int] = 128  # that are recorded by default

    parameters: Any
    link_table: Links

    def __init__(
        self,
        *,
        rng: Any = None,
        agent_class: type[NodeAgent] | None = None,
        collect_every: int | None = None,
        compiled: bool | None = None,
        parameters: Parameters | None = None,
        **kwargs: Any,  # SolaraViz insists on this name
    ) -> None:
        # This writes to __dict__ because a sweep makes thousands of models in a second.
        own, seed = self.__dict__, as_seed(rng)
        if compiled not in (None, True, False):
            raise ParameterError.bad_value("compiled", compiled, "must be True, False or None")
        every = None if collect_every is None else as_count("collect_every", collect_every)
        agent_class = agent_class or own.pop("agent_class", None)
        if parameters is None or kwargs or own:
            given = parameters.as_given() if parameters else {}
            parameters = self._parse(given | kwargs, agent_class)
        agent_class = agent_class or self.agent_class or self.choose_agent_class(parameters)
        own["_description"] = description = describe(type(self), agent_class)
        for name in parameters.given_names & description.overridden_states:
            raise ParameterError(name, f"{name} cannot apply: {agent_class.__name__} sets its own")
        own.update(parameters.as_attributes, parameters=parameters, agent_class=agent_class)
        own.update(seed=seed, random=Random(seed), steps=0, running=True, step=self._step_once)

        memory.make_room()
        network = self.build_network()
        memory.note(self, network.size, network.n_links)
        population = Population(self, agent_class, network.size)
        own.update(_network=network, node_labels=network.labels, link_table=links_of(network))
        own.update(_population=population, _everyone=Agents(population))
        own.update(_driver=Driver(population, compiled), datacollector=Recorder(self, every))
        own["_is_intervention_pending"] = (
            bool(description.interventions) and parameters.intervention != "none"
        )
        self.prepare()
        self._driver.set_up()

    @classmethod
    def from_parameters(cls, parameters: Parameters, **options: Any) -> Self:
        """With values that have been checked already. `options` are `rng` and the like."""
        if cls.__init__ is OpinionModel.__init__:
            return cls(parameters=parameters, **options)
        options = {name: value for name, value in options.items() if value is not None}
        return cls(**parameters.as_given(), **options)

    @classmethod
    def describe(cls, agent_class: type | None = None) -> Description:
        """The model's parameters, outcomes and interventions."""
        return describe(cls, agent_class)

    # What a subclass may override

    def step(self) -> None:
        """Take one step."""
        if type(self).step is _NO_STEP and self.agent_class.step is not NodeAgent.step:
            raise TypeError("nothing calls the agents' step(): give the model a step() that does")

    def choose_agent_class(self, parameters: Any) -> type[NodeAgent]:
        """If `agent_class` is None."""
        return self.stock_agent

    def build_network(self) -> Network:
        return self.parameters.build_network(self.stream("network"))

    def prepare(self) -> None:
        """Set the model's own attributes, before the agents' `__init__`."""

    def model_values(self) -> dict[str, Any]:
        """A row of the DataCollector's model table. The values must not change afterwards."""
        description = self._description
        attributes = {
            name: value
            for name, value in vars(self).items()
            if type(value) in (bool, int, float, str)
            and name[0] != "_"
            and name not in description.own_attributes
        }
        return self._measure(description.recorded_outcomes) | attributes

    def agent_values(self) -> dict[str, np.ndarray]:
        """The columns of the DataCollector's agent table, as new arrays in node order."""
        names = self.agent_class.recorded_names(self._population)
        return {name: self.values_of(name) for name in names}

    def exported_values(self) -> dict[str, np.ndarray]:
        """The columns that `export_network` writes and that `draw` can show."""
        return self.agent_values()

    # Agents and the grid. No object is made until it is used: a million cost more than their run.

    @property
    def agents(self) -> Agents:
        return self._everyone

    @property
    def agents_by_type(self) -> dict[type, Agents]:
        return {self.agent_class: self.agents}

    @property
    def agent_types(self) -> list[type]:
        return [self.agent_class]

    @cached_property
    def grid(self) -> Grid:
        return Grid(self._network, self.link_table, self.agents)

    def agent_at(self, node: Any) -> Any:
        """The agent on the node with this label."""
        return self.agents[self.parameters.node_number("node", node)]

    def values_of(self, attribute: str) -> np.ndarray:
        """What each agent has, as a new array in node order."""
        if attribute not in self._population.columns:
            getattr(self.agents[0], attribute)  # so that a misspelt name raises
        return self._population.values(attribute)

    def fill(self, attribute: str, values: np.ndarray) -> None:
        """Give a declared attribute of the agents these values, in node order and unchecked."""
        self._population.fill(attribute, values.copy())

    def register_agent(self, *_agent: Any) -> NoReturn:
        raise NotImplementedError("agents cannot be added or removed: every node has one")

    deregister_agent = remove_all_agents = register_agent

    def stream(self, name: str) -> int:
        """The key of a named stream of random numbers, for the functions in `engine.streams`."""
        return stream(self.seed, name)

    # What a run gives

    def summary(self) -> dict[str, Any]:
        """The outcomes so far: the columns of a sweep."""
        return self._measure(self._description.outcomes)

    def branch(self, rng: Any = None, **parameters: Any) -> Self:
        """An independent copy from this step on, with these parameters changed.

        With no arguments it repeats this run's future. With `rng`, every stream draws another.
        """
        shared = self._network, self.parameters, self.node_labels, *self._network.adjacency
        twin = copy.deepcopy(self, {id(each): each for each in shared})
        if rng is not None:
            seed = as_seed(rng)
            twin._put(seed=seed, random=Random(seed), rng=np.random.default_rng(seed))
        twin._assign(parameters)
        twin._intervene_if_due()
        return twin

    def export_network(self, path: str | Path) -> None:
        """Write the network with its agents' present states, as GraphML or GEXF for Gephi."""
        export_network(self, path)

    def draw(self, attribute: str | None = None, ax: Any = None) -> Any:
        """A matplotlib figure of the network as it now is, coloured by the agents' attribute."""
        from models.drawing import draw  # and so matplotlib, which is slow to import

        return draw(self, attribute, ax)

    def _parse(self, values: dict[str, Any], agent_class: type | None) -> Parameters:
        """With any that a subclass's `__init__` assigned before it called ours."""
        own, schema = self.__dict__, describe(type(self), agent_class).schema
        assigned = {name: own.pop(name) for name in own.keys() & schema.declared.keys()}
        return schema.parse(assigned | values)

    def _begin(self) -> None:
        if "_driver" not in vars(self):
            raise TypeError(f"{type(self).__name__}.__init__ must call super().__init__(**kwargs)")
        self._intervene_if_due()
        if self._driver.compiled and self.why_not_compiled:
            self._driver.report(self.why_not_compiled)
        if isinstance(self.datacollector, Recorder):
            self.datacollector.begin()

    def _measure(self, names: Iterable[str]) -> dict[str, Any]:
        outcomes = self._description.outcomes
        found = self._driver.measure(tuple([outcomes[name].method for name in names]))
        return dict(zip(names, found, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_description"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state, _description=describe(type(self), state["agent_class"]))


_NO_STEP = OpinionModel.step
