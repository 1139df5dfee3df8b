"""Imitation: Clifford and Sudbury (1973), with the q-voter of Castellano and others (2009) and
the independence of Nyczka and others (2012)."""

from models import parameter
from models.classics.opinions import Chooser, ClassicModel


class Imitator(Chooser):
    def imitate(self) -> None:
        neighbors, model = self.neighbors, self.model
        if not neighbors:
            return
        if self.random.random() < model.noise:
            self.opinion = self.random.randrange(2)
            return
        heard = self.random.choice(neighbors).opinion
        for _ in range(1, model.panel):
            if self.random.choice(neighbors).opinion != heard:
                return
        self.opinion = heard


class VoterModel(ClassicModel):
    """A random agent draws a panel of its neighbours, and follows them if they all agree."""

    agent_class = Imitator
    panel = parameter(1, "Neighbours drawn, with replacement", symbol="q", low=1, high=1000)
    noise = parameter(0.0, "Chance of tossing a coin instead", low=0, high=1)

    def step(self) -> None:
        for _ in range(len(self.agents)):
            self.random.choice(self.agents).imitate()
