"""The four parameters that choose an intervention, and its being applied at the right step."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from agents.base import NodeAgent
from engine import entries
from engine.schedule import Agents
from models import reach
from models.mesa_versions import PortableModel
from models.parameters import Parameter, ParameterError, in_words, parameter, suggest

NAMES = ("intervention", "budget", "who", "at_step")


class Intervening(PortableModel):
    """A part of `OpinionModel`. Only a model that has interventions has these parameters."""

    intervention = parameter(
        "none", "What is done to some of the agents", choices=("none",), also="its interventions"
    )
    budget = parameter(0.1, "Share of the agents that the intervention reaches", low=0, high=1)
    who = parameter(
        "random",
        "Whom it reaches: anyone, the most or least listened to, or those on most shortest paths",
        choices=reach.WAYS,
        also="attribute=value, from the network's nodes",
    )
    at_step = parameter(
        0, "It is applied after this step; 0 is before the first", low=0, high=10**9
    )

    _is_intervention_pending: bool
    _reached: Any = ()

    @property
    def reached(self) -> np.ndarray:
        """The places, in node order, of all whom any intervention has reached so far."""
        return np.unique(np.array(self._reached, int))

    def intervene(self, name: str, agents: Iterable[NodeAgent] | NodeAgent) -> None:
        """Apply an intervention to these agents now."""
        known = self._description.interventions
        if name not in known:
            hint = suggest(name, known) or (f" Choose {in_words(known)}." if known else "")
            problem = f"is not one of this model's.{hint}"
            raise ParameterError.bad_value("intervention", name, problem)
        chosen = [agents] if isinstance(agents, NodeAgent) else list(agents)
        for agent in chosen:
            if agent not in self.agents:
                raise ValueError(f"{agent!r} is not one of this model's agents: see model.agent_at")
        self._apply(name, list(dict.fromkeys(agent.index for agent in chosen)))

    def open_to_intervention(self) -> np.ndarray:
        """The places of the agents whom a budget is a share of."""
        return np.arange(len(self.agents))

    def _intervene_if_due(self) -> None:
        if self._is_intervention_pending:
            self._check_that_it_will_come()
            if self.steps == self.at_step:
                self._apply(self.intervention, reach.reached(self, self.open_to_intervention()))
                self._is_intervention_pending = False

    def _check_that_it_will_come(self) -> None:
        problem = f"is past the end of this run, which stopped at step {self.steps:,}"
        self.parameters.require(self.running or self.at_step <= self.steps, "at_step", problem)

    def _apply(self, name: str, places: Any) -> None:
        if len(places):
            self._driver.call(entries.for_each(name), agents=Agents(self._population, places))
            self._reached = np.concatenate((self._reached, places))

    def _plan_intervention(self, values: Mapping[str, Any], earlier: Any) -> None:
        """One of the four parameters has been assigned. A new intervention may follow an old."""
        was_applied = earlier.intervention != "none" and not self._is_intervention_pending
        if was_applied and ("intervention" not in values or self.intervention == "none"):
            name = next(name for name in NAMES if name in values)
            problem = f"cannot change: {earlier.intervention!r} has been applied already"
            raise ParameterError(name, f"{name} {problem}")
        self._is_intervention_pending = self.intervention != "none"
        if not self._is_intervention_pending:
            return
        if self.at_step < self.steps:
            problem = f"has passed: the run has reached step {self.steps:,}"
            self.parameters.require("at_step" not in values, "at_step", problem)
            now = {"at_step": self.steps}
            self._put(**now, parameters=self.parameters.changed(now))
        self._check_that_it_will_come()


def parameters_for(
    titles: Mapping[str, str], declared: Mapping[str, Parameter]
) -> dict[str, Parameter]:
    """The four parameters, for a model with these interventions."""
    choice = replace(declared["intervention"], choices=("none", *titles), also="")
    choice.checked(choice.default)
    only = {"intervention": tuple(titles)}
    return {"intervention": choice} | {
        name: replace(declared[name], only=only) for name in NAMES[1:]
    }


def check(parameters: Any) -> None:
    """All that can be known to be wrong before a run."""
    if getattr(parameters, "intervention", "none") == "none":
        return
    last = getattr(parameters, "max_steps", None)
    problem = f"is past the end of the run, at step {last or 0:,}"
    parameters.require(last is None or parameters.at_step <= last, "at_step", problem)
    reach.count_within(parameters.budget, parameters.n_agents)
    if not (isinstance(parameters.who, str) and parameters.who in reach.WAYS):
        if not (isinstance(parameters.who, str) and "=" in parameters.who):
            raise parameters.not_allowed("who", parameters.who)
        if parameters.given_network is not None and parameters.at_step == 0:
            reach.matching(parameters.who, parameters.given_network.attributes)
