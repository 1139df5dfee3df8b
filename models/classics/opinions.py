"""What the classic models share: an opinion for each agent, its outcomes, and zealots."""

from typing import ClassVar

import numpy as np

from agents import NodeAgent, State
from models import OpinionModel, intervenes, outcome, parameter
from models.network_parameters import NetworkParameters
from models.schema import Parameters

CLUSTER_GAP = 0.01


def admitted(agent: "Holder", opinion: float) -> float:
    return agent.admit(opinion)


class Holder(NodeAgent):
    """Holds an opinion from 0 to 1."""

    is_zealot = State(False)
    opinion = State(0.0, admitted)
    recorded = ("opinion",)

    def __init__(self, model: OpinionModel, index: int) -> None:
        super().__init__(model, index)
        self.opinion = self.first_opinion() if model.opinions is None else model.opinions[index]

    def first_opinion(self) -> float:
        return self.random.random()

    def admit(self, opinion: float) -> float:
        """What the agent holds when it, or anyone else, assigns this opinion."""
        return self.opinion if self.is_zealot else opinion


class Chooser(Holder):
    """Holds the opinion 0 or the opinion 1."""

    opinion = State(0, admitted, small=True)

    def first_opinion(self) -> int:
        return self.random.randrange(2)

    def admit(self, opinion: float) -> float:
        if opinion not in (0, 1):
            raise ValueError("it must be 0 or 1")
        return super().admit(opinion)


class PlainTies(NetworkParameters):
    uses_signs = uses_weights = False


class ClassicModel(OpinionModel):
    """A step is as many updates as there are agents."""

    parameters_class: ClassVar[type[Parameters]] = PlainTies
    opinions = parameter(
        None, "Starting opinions; if left out, random", low=0, high=1, by_node="opinion", rare=True
    )
    zealot_opinion = parameter(
        1.0, "The opinion that zealots keep", low=0, high=1, for_intervention="zealot"
    )

    @intervenes("Takes one opinion and keeps it")
    def zealot(self, agent: Holder) -> None:
        agent.is_zealot = False
        agent.opinion = self.zealot_opinion
        agent.is_zealot = True

    @outcome("Mean opinion")
    def mean_opinion(self) -> float:
        return self.values_of("opinion").mean()

    @outcome("Spread of opinions")
    def spread(self) -> float:
        return self.values_of("opinion").std()


class ContinuousModel(ClassicModel):
    @outcome("Clusters of opinion")
    def clusters(self) -> int:
        return len(self.cluster_sizes())

    @outcome("Agents in the largest cluster", kind="share")
    def largest_cluster(self) -> float:
        return self.cluster_sizes().max() / len(self.agents)

    def cluster_sizes(self) -> np.ndarray:
        """Of the groups that are parted by gaps in opinion."""
        opinions = np.sort(self.values_of("opinion"))
        ends = np.flatnonzero(np.diff(opinions) > CLUSTER_GAP) + 1
        return np.diff([0, *ends, len(opinions)])
