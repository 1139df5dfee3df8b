"""Following the local majority: de Oliveira (1992)."""

from models import parameter
from models.classics.opinions import Chooser, ClassicModel


class Conformist(Chooser):
    def conform(self) -> None:
        if not self.neighbors:
            return
        lead = 2 * sum(other.opinion for other in self.neighbors) - len(self.neighbors)
        if self.random.random() < self.model.noise or lead == 0:
            self.opinion = self.random.randrange(2)
        else:
            self.opinion = lead > 0


class MajorityModel(ClassicModel):
    """A random agent follows most of its neighbours, and tosses a coin for a tie."""

    agent_class = Conformist
    noise = parameter(0.0, "Chance of tossing a coin instead", low=0, high=1)

    def step(self) -> None:
        for _ in range(len(self.agents)):
            self.random.choice(self.agents).conform()
