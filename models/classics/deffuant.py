"""Bounded confidence in pairs: Deffuant and others (2000), and Sîrbu and others (2019)."""

from models import parameter
from models.classics.opinions import ContinuousModel, Holder

SMALLEST_GAP = 1e-4  # or an equal opinion would be infinitely likely to be shown


class Compromiser(Holder):
    def meet(self) -> None:
        if not self.neighbors:
            return
        other = self.pick_neighbor()
        gap = other.opinion - self.opinion
        if abs(gap) <= self.model.bound:
            self.opinion += self.model.rate * gap
            other.opinion -= self.model.rate * gap

    def pick_neighbor(self) -> Holder:
        bias = self.model.algorithmic_bias
        if bias == 0:
            return self.random.choice(self.neighbors)
        gaps = [max(abs(other.opinion - self.opinion), SMALLEST_GAP) for other in self.neighbors]
        return self.random.choices(self.neighbors, weights=[gap**-bias for gap in gaps])[0]


class DeffuantModel(ContinuousModel):
    """In random order, each meets a neighbour. If they nearly agree, both move closer."""

    agent_class = Compromiser
    bound = parameter(0.2, "Widest gap that two people will bridge", symbol="ε", low=0, high=1)
    rate = parameter(0.5, "Share of the gap by which each moves", symbol="μ", low=0, high=1)
    algorithmic_bias = parameter(
        0.0,
        "How much likelier one is to meet a neighbour of a near opinion",
        symbol="γ",
        low=0,
        high=50,
    )

    def step(self) -> None:
        self.agents.shuffle_do("meet")
