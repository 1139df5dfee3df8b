"""A user's model, with no page code."""

from agents import NodeAgent
from models import OpinionModel, intervenes, outcome, parameter


def chance_from(tellers, rate):
    return 1 - (1 - rate) ** tellers


class Gossip(NodeAgent):
    def __init__(self, model, index):
        super().__init__(model, index)
        self.state = "teller" if index < 3 else "unaware"
        self.heard = 0

    def listen(self):
        tellers = sum(other.state == "teller" for other in self.neighbors)
        self.heard += tellers
        if self.state == "unaware" and self.random.random() < chance_from(tellers, self.model.rate):
            self.state = "teller"


class Rumour(OpinionModel):
    """A rumour spreads."""

    agent_class = Gossip
    rate = parameter(0.1, "Chance of passing it on", low=0, high=1)

    def step(self):
        self.agents.do_together("listen")

    @intervenes("Knows better")
    def warn(self, agent):
        agent.state = "sceptic"

    @outcome("Tellers", kind="share")
    def reach(self):
        return sum(each.state == "teller" for each in self.agents) / len(self.agents)
