"""Bounded confidence in groups: Hegselmann and Krause (2002)."""

from models import parameter
from models.classics.opinions import ContinuousModel, Holder


class Listener(Holder):
    def listen(self) -> None:
        total, count = self.opinion, 1
        for other in self.neighbors:
            is_heard = abs(other.opinion - self.opinion) <= self.model.bound
            # Multiplying by a truth value is quicker than a branch that cannot be guessed.
            total += is_heard * other.opinion
            count += is_heard
        self.opinion = total / count


class HegselmannKrauseModel(ContinuousModel):
    """All at once, everyone takes the mean of their own opinion and their neighbours' near it."""

    agent_class = Listener
    bound = parameter(0.2, "Furthest opinion that an agent listens to", symbol="ε", low=0, high=1)

    def step(self) -> None:
        self.agents.do_together("listen")
