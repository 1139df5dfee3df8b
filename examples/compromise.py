"""A whole model in one file. Copy it anywhere, and try:

opinion-lab serve compromise.py
opinion-lab sweep compromise.py --set bound=0.05:0.5:0.05 --runs 100
"""

import numpy as np

from agents import NodeAgent
from models import OpinionModel, outcome, parameter


class Talker(NodeAgent):
    def __init__(self, model: OpinionModel, index: int) -> None:
        super().__init__(model, index)
        self.opinion = self.random.random()

    def talk(self) -> None:
        if not self.neighbors:
            return
        other = self.random.choice(self.neighbors)
        gap = other.opinion - self.opinion
        if abs(gap) < self.model.bound:
            self.opinion += gap / 2
            other.opinion -= gap / 2


class Compromise(OpinionModel):
    """People who nearly agree meet half way."""

    agent_class = Talker
    bound = parameter(0.2, "Widest gap that two people will bridge", low=0, high=1)

    def step(self) -> None:
        self.agents.shuffle_do("talk")

    @outcome("Spread of opinions")
    def spread(self) -> float:
        return np.std(self.agents.get("opinion"))
