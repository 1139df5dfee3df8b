"""What every model is: agents on a network, with parameters, outcomes and a record of its steps."""

import copy
import gc
import inspect
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, NoReturn, Self

import numpy as np

import networks
from agents.base import NodeAgent
from engine import entries
from engine.declarations import Declaring
from engine.driver import Driver
from engine.links import Links
from engine.population import Population
from engine.randomness import Random
from engine.schedule import Agents
from engine.streams import stream
from models import interventions
from models.arguments import as_count, as_seed
from models.description import Description, describe
from models.mesa_versions import PortableModel
from models.network_parameters import NetworkChoices, NetworkParameters
from models.parameters import ParameterError, in_words, parameter, suggest
from models.recorder import Recorder
from models.schema import Parameters
from networks.grid import Grid, links_of
from networks.network import Network

LARGE = 100_000  # agents
_FIXED = ("step", "agent_class", "parameters", "link_table", "grid", "node_labels")
_HEADING = "Parameters:"


def length_parameter(default: int, meaning: str, **details: Any) -> Any:
    return parameter(default, meaning, low=1, high=10**9, **details)


class _ModelClass(Declaring):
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
        model._begin()  # only now has a subclass's own __init__ finished
        return model


class OpinionModel(
    NetworkChoices, interventions.InterventionChoices, PortableModel, metaclass=_ModelClass
):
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
    tables: ClassVar[tuple[str, ...]] = ()  # methods that return a DataFrame, for sweeps to keep
    rows_of_long_run: ClassVar[int] = 128  # that are recorded by default

    parameters: Any
    link_table: Links
    datacollector: Any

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
        own, seed = vars(self), as_seed(rng)
        agent_class = agent_class or own.pop("agent_class", None)
        if parameters is None or kwargs or own:
            schema = describe(type(self), agent_class).schema
            assigned = {name: own.pop(name) for name in own.keys() & schema.declared.keys()}
            parameters = schema.parse(
                assigned | (parameters.as_given() if parameters else {}) | kwargs
            )
        if compiled not in (None, True, False):
            raise ParameterError.bad_value("compiled", compiled, "must be True, False or None")
        agent_class = agent_class or self.agent_class or self.choose_agent_class(parameters)
        own.update(parameters.as_attributes, parameters=parameters, agent_class=agent_class)
        own.update(seed=seed, random=Random(seed), steps=0, running=True, step=self._step_once)
        own["_description"] = description = describe(type(self), agent_class)
        for name in parameters.given_names & description.overridden_states:
            raise ParameterError(name, f"{name} cannot apply: {agent_class.__name__} sets its own")
        if own.get("n_agents", 0) > LARGE:
            gc.collect()  # earlier models hold a lot in few objects, so Python would be slow to look

        network = self.build_network()
        population = Population(self, agent_class, network.size)
        own.update(_network=network, node_labels=network.labels, link_table=links_of(network))
        own.update(_population=population, _everyone=Agents(population))
        own.update(_driver=Driver(population, compiled), _is_pending=False)
        every = None if collect_every is None else as_count("collect_every", collect_every)
        own["datacollector"] = Recorder(self, every)
        self.prepare()
        self._driver.set_up()

    @classmethod
    def from_parameters(cls, parameters: Parameters, **options: Any) -> Self:
        """With values that have been checked already. `options` are `rng` and the like."""
        if cls.__init__ is OpinionModel.__init__:
            return cls(parameters=parameters, **options)
        return cls(
            **parameters.as_given(),
            **{name: value for name, value in options.items() if value is not None},
        )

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

    def advance(self, stop: int) -> None:
        """Take at least one step, and go no further than step `stop`."""
        self._driver.advance(stop)

    def open_to_intervention(self) -> np.ndarray:
        """The places of the agents whom a budget is a share of."""
        return np.arange(len(self.agents))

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
        return {
            name: self.values_of(name) for name in self.agent_class.recorded_names(self._population)
        }

    def exported_values(self) -> dict[str, np.ndarray]:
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

    # Running

    @property
    def compiled(self) -> bool:
        """Whether the agents' set-up and the whole step are compiled."""
        return self.why_not_compiled is None

    @property
    def why_not_compiled(self) -> str | None:
        return self._driver.why_not_compiled

    @property
    def last_step(self) -> int | None:
        """The run's greatest length, if it has one."""
        return vars(self).get("max_steps")

    def run(self, steps: int | None = None) -> None:
        """Take that many more steps, or go to the end. After Ctrl-C, the run can go on."""
        stop = min(
            self.last_step or 2**62,
            2**62 if steps is None else self.steps + as_count("steps", steps),
        )
        recorder = self.datacollector
        while self.running and self.steps < stop:
            if not isinstance(recorder, Recorder) or self.has_scheduled_events():
                self._step_once()
                continue
            horizon = self.steps + 1 if self._description.may_stop_early else stop
            due = min(stop, recorder.next_due(horizon) or stop)
            try:
                self._advance(due)
            except BaseException:
                recorder.record()
                raise
            if self.steps == due or not self.running:
                recorder.record(
                    horizon=max(horizon, self.steps + 1) if self.running and due < stop else 0
                )

    def run_model(self) -> None:
        self.run()

    def summary(self) -> dict[str, Any]:
        """The outcomes so far: the columns of a sweep."""
        return self._measure(self._description.outcomes)

    def intervene(self, name: str, agents: Iterable[NodeAgent] | NodeAgent) -> None:
        """Apply an intervention to these agents now."""
        known = self._description.interventions
        if name not in known:
            hint = suggest(name, known) or (f" Choose {in_words(known)}." if known else "")
            raise ParameterError.bad_value(
                "intervention", name, f"is not one of this model's.{hint}"
            )
        chosen = [agents] if isinstance(agents, NodeAgent) else list(agents)
        for agent in chosen:
            if agent not in self.agents:
                raise ValueError(f"{agent!r} is not one of this model's agents: see model.agent_at")
        self._apply(name, list(dict.fromkeys(agent.index for agent in chosen)))

    def branch(self, rng: Any = None, **parameters: Any) -> Self:
        """An independent copy from this step on, with these parameters changed.

        With no arguments it repeats this run's future. With `rng`, every stream draws another.
        """
        shared = self._network, self.parameters, self.node_labels, *self._network.adjacency
        twin = copy.deepcopy(self, {id(each): each for each in shared})
        if rng is not None:
            seed = as_seed(rng)
            vars(twin).update(seed=seed, random=Random(seed), rng=np.random.default_rng(seed))
        twin._assign(parameters)
        twin._intervene_if_due()
        return twin

    def export_network(self, path: str | Path) -> None:
        """Write the network with its agents' present states, as GraphML or GEXF for Gephi."""
        network = self.grid.network()
        states = {
            name: column.tolist()
            for name, column in self.exported_values().items()
            if column.ndim == 1
        }
        # Where a node's own attribute has a state's name, both are kept.
        own = {
            f"node_{name}" if name in states else name: each
            for name, each in network.attributes.items()
        }
        network.attributes = {
            name: list(map(_as_scalar, each)) for name, each in (own | states).items()
        }
        networks.write_network(network.to_graph(), path)

    def draw(self, attribute: str | None = None, ax: Any = None) -> Any:
        """A matplotlib figure of the network as it now is, coloured by an attribute of the agents."""
        from models.drawing import draw

        return draw(self, attribute, ax)

    # Assignment

    def __setattr__(self, name: str, value: Any) -> None:
        own = vars(self)
        if "_description" in own and "_is_joining" not in own:
            if name in self.parameters.schema.declared:
                self._assign({name: value})
                return
            if name in _FIXED or name in self.without:
                raise AttributeError(f"a model's {name} cannot be assigned")
        if isinstance(value, np.generic):
            value = value.item()
        elif type(value) is np.ndarray and value.flags.writeable and value is not own.get(name):
            value = value.copy()
        object.__setattr__(self, name, value)

    def range_of(self, name: str) -> tuple[float, ...] | None:
        """For the compiler: a parameter's limits; nothing if Python must assign it; else None."""
        declared = self.parameters.schema.declared.get(name)
        if declared is None:
            return () if name in _FIXED or name in self.without else None
        is_simple = not (
            self._on_change(name) or declared.only or declared.choices or declared.also
        )
        return (
            declared.limits if is_simple and not self._description.acts_only_at_setup(name) else ()
        )

    def _assign(self, values: dict[str, Any]) -> None:
        own, declared = vars(self), self.parameters.schema.declared
        for name in values.keys() & declared.keys():
            if self._description.acts_only_at_setup(name):
                problem = "acts only at set-up, so it cannot be changed: make a new model"
                raise ParameterError(name, f"{name} {problem}")
        before, parameters = dict(own), self.parameters.changed(values)
        own.update({name: parameters.as_attributes[name] for name in values}, parameters=parameters)
        try:
            for method in dict.fromkeys(filter(None, map(self._on_change, values))):
                getattr(self, method)(values, before["parameters"])
        except ParameterError:
            own.update(before)
            raise

    def _on_change(self, name: str) -> str:
        """The method that must follow an assignment to this parameter, if any."""
        if name in interventions.NAMES and self._description.interventions:
            return "_plan_intervention"
        return (
            "_follow_max_steps"
            if name == "max_steps"
            else self.parameters.schema.declared[name].on_change
        )

    def _follow_max_steps(self, _values: Any, earlier: Any) -> None:
        problem = f"is behind the run, which has reached step {self.steps:,}"
        self.parameters.require(self.max_steps >= self.steps, "max_steps", problem)
        was_cut_short = not self.running and self.steps < earlier.max_steps
        self.running = self.steps < self.max_steps and not was_cut_short

    def _plan_intervention(self, values: Any, earlier: Any) -> None:
        if (
            earlier.intervention != "none"
            and not self._is_pending
            and values.get("intervention", "none") == "none"
        ):
            name = next(name for name in interventions.NAMES if name in values)
            raise ParameterError(
                name, f"{name} cannot change: {earlier.intervention!r} has been applied already"
            )
        if self.at_step < self.steps and self.intervention != "none":
            problem = f"has passed: the run has reached step {self.steps:,}"
            self.parameters.require("at_step" not in values, "at_step", problem)
            vars(self).update(
                at_step=self.steps, parameters=self.parameters.changed({"at_step": self.steps})
            )
        self._is_pending = self.intervention != "none"

    # The steps themselves

    def _begin(self) -> None:
        if "_driver" not in vars(self):
            raise TypeError(f"{type(self).__name__}.__init__ must call super().__init__(**kwargs)")
        if vars(self).get("intervention", "none") != "none":
            self._is_pending = True
            self._intervene_if_due()
        if self._driver.compiled and self.why_not_compiled:
            self._driver.report(self.why_not_compiled)
        if isinstance(self.datacollector, Recorder):
            self.datacollector.record()

    def _step_once(self) -> None:
        """`model.step()`: the class's step, with the counting and the recording around it."""
        if self.has_scheduled_events():
            self._advance_time(self.time + 1)
        else:
            self._do_step()

    def _do_step(self) -> None:
        """Mesa 3.5's events and its `run_for` come in here."""
        if self.running:
            collected = _rows_in(self.datacollector)
            self._advance(self.steps + 1)
            # A step in the usual Mesa way has called the collector itself.
            if self.datacollector is not None and _rows_in(self.datacollector) == collected:
                self.datacollector.collect(self)

    def _advance(self, stop: int) -> None:
        self._driver.follow_class()
        self._intervene_if_due()
        self.set_clock(self.steps + 1)
        try:
            self.advance(min(stop, self.at_step) if self._is_pending else stop)
        finally:
            self.set_clock(self.steps)
        if self._is_pending and not self.running:
            problem = f"is past the end of this run, which stopped at step {self.steps:,}"
            raise ParameterError.bad_value("at_step", self.at_step, problem)
        if self.steps >= (self.last_step or 2**62):
            self.running = False
        self._intervene_if_due()

    def _intervene_if_due(self) -> None:
        if self._is_pending and self.steps == self.at_step:
            self._apply(self.intervention, interventions.reached(self, self.open_to_intervention()))
            self._is_pending = False

    def _apply(self, name: str, places: Any) -> None:
        if len(places):
            self._driver.call(entries.for_each(name), agents=Agents(self._population, places))

    def _measure(self, names: Iterable[str]) -> dict[str, Any]:
        outcomes = self._description.outcomes
        found = self._driver.measure(tuple([outcomes[name].method for name in names]))
        return dict(zip(names, found, strict=True))

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_description"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _description=describe(type(self), state["agent_class"]))


_NO_STEP = OpinionModel.step


def _rows_in(collector: Any) -> Any:
    if collector is None or isinstance(collector, Recorder):
        return None
    return [len(rows) for rows in (*collector.model_vars.values(), collector._agent_records)]


def _as_scalar(value: Any) -> Any:
    return value if isinstance(value, int | float | str | np.generic | None) else str(value)
