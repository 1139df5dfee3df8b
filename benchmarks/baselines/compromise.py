"""`examples/compromise.py` in plain Mesa, at its quickest: with cached lists of neighbours."""

from typing import Any

import mesa
import networkx as nx
import numpy as np


class Talker(mesa.Agent):
    def __init__(self, model: Any) -> None:
        super().__init__(model)
        self.opinion = self.random.random()
        self.neighbors: list[Talker] = []

    def talk(self) -> None:
        other = self.random.choice(self.neighbors)
        gap = other.opinion - self.opinion
        if abs(gap) < self.model.bound:
            self.opinion += gap / 2
            other.opinion -= gap / 2


def whole_run(seed: int, size: int, steps: int) -> float:
    model = mesa.Model(rng=seed)
    model.bound = 0.2
    talkers = [Talker(model) for _ in range(size)]
    for node, others in nx.barabasi_albert_graph(size, 3, seed=seed).adj.items():
        talkers[node].neighbors = [talkers[other] for other in others]
    for _ in range(steps):
        model.agents.shuffle_do("talk")
    return float(np.std(model.agents.get("opinion")))
