"""Repeated averaging: DeGroot (1974), Friedkin and Johnsen (1990), and Altafini (2013)."""

from agents import State
from models import parameter
from models.classics.opinions import ContinuousModel, Holder
from models.network_parameters import NetworkParameters


class Averager(Holder):
    prejudice = State(0.0)  # its opinion before the first step
    recorded = Holder.recorded

    def average(self) -> None:
        if self.model.steps == 1:
            self.prejudice = self.opinion
        if not self.neighbors:
            return
        total, weights = self.opinion, 1.0
        for link in self.links:
            heard = link.other.opinion if link.sign > 0 else 1 - link.other.opinion
            total += link.weight * heard
            weights += link.weight
        stubbornness = self.model.stubbornness
        self.opinion = stubbornness * self.prejudice + (1 - stubbornness) * total / weights


class DeGrootModel(ContinuousModel):
    """All at once, everyone takes the mean of their own opinion and their neighbours'.

    Weights count, one's own being 1, and an opponent's opinion x counts as 1 − x.
    """

    agent_class = Averager
    parameters_class = NetworkParameters  # with signs and weights
    stubbornness = parameter(
        0.0, "Weight that an agent keeps on its first opinion", symbol="s", low=0, high=1
    )

    def step(self) -> None:
        self.agents.do_together("average")
