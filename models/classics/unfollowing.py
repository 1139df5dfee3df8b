"""Opinions and links that change together: Holme and Newman (2006)."""

import numpy as np

from agents import State
from models import outcome, parameter
from models.classics.opinions import ClassicModel, Holder, admitted


class Follower(Holder):
    """Holds one of the opinions 0, 1, 2, ..."""

    opinion = State(0, admitted)

    def first_opinion(self) -> int:
        return self.random.randrange(self.model.n_opinions)

    def admit(self, opinion: float) -> float:
        if not 0 <= opinion < self.model.n_opinions:
            raise ValueError(f"it must be from 0 to {self.model.n_opinions - 1}")
        return super().admit(opinion)

    def update(self) -> None:
        if not self.neighbors:
            return
        neighbor = self.random.choice(self.neighbors)
        if self.random.random() >= self.model.unfollow:
            self.opinion = neighbor.opinion
            return
        peer = self.random.choice(self.model.agents)
        while peer.opinion != self.opinion:
            peer = self.random.choice(self.model.agents)
        if peer is not self and not self.is_linked(peer):
            self.unlink(neighbor)
            self.link(peer)


class UnfollowingModel(ClassicModel):
    """A random agent copies a neighbour, or moves that link to someone of its own opinion."""

    agent_class = Follower
    recorded = ("mean_opinion", "spread")

    unfollow = parameter(0.5, "Chance of moving the link", symbol="φ", low=0, high=1)
    n_opinions = parameter(10, "Number of opinions", symbol="G", low=2, high=10**6, at_setup=True)
    opinions = parameter(
        None, "Starting opinions, from 0; if left out, random", low=0, by_node="opinion", rare=True
    )
    zealot_opinion = parameter(
        1.0, "The opinion that zealots keep", low=0, for_intervention="zealot"
    )

    def step(self) -> None:
        for _ in range(len(self.agents)):
            self.random.choice(self.agents).update()

    @outcome("Agents in the largest community", kind="share")
    def largest_community(self) -> float:
        """The largest group that links still join."""
        return np.bincount(self.link_table.components()).max() / len(self.agents)
