"""The learner of the media-bias model."""

import math
from typing import Self

import numpy as np

from agents.base import NodeAgent
from engine.declarations import State
from engine.population import FixedList
from engine.vectors import smaller, smallest, total
from rules import eras, learning


def _distribution(_agent: NodeAgent, belief: np.ndarray) -> np.ndarray:
    mass = total(belief)
    if not (0 < mass < math.inf and smallest(belief) >= 0):
        raise ValueError("it must be finite numbers, none negative and not all zero")
    # Dividing what already sums to 1 would only disturb its last digits.
    return belief if abs(mass - 1) < 1e-12 else belief / mass


class BayesianLearner(NodeAgent):
    """Holds a `belief`: a probability for each value in `model.theta`.

    A belief that is assigned is normalised, so an override may simply reweight it.
    """

    belief = State(0.0, _distribution, shape=(None,), lanes=True)
    is_partisan = State(False)  # it never updates, so the model does not call its verbs
    follows_rival = State(False)  # it sees the rival outlet's signals
    is_locked = State(False)  # see models/media_bias/shortcuts.py

    # The open era: when it began, the belief then, each bin's least value since, and the drift
    # that will break it. Each stable era that has broken has voted for one of `eras.TYPES`.
    era_start = State(0)
    era_anchor = State(0.0, shape=(None,), lanes=True)
    era_lowest = State(0.0, shape=(None,), lanes=True)
    era_limit = State(0.0)
    era_votes = State(0, shape=(len(eras.TYPES),))

    recorded = ("belief",)

    def read_outlet(self, signal: int) -> None:
        self.observe(self.model.rival_signal if self.follows_rival else signal)

    def observe(self, signal: int) -> None:
        """Update on the public signal, by Bayes's rule."""
        self.belief = learning.observe(self.belief, self.model.likelihood(signal))

    def confer(self) -> None:
        """Move towards allies and away from opponents, who all show their half-step beliefs."""
        belief = self.belief
        pressure = 0.0 * belief
        weights: float = 0
        for link in self.links:
            pressure = pressure + learning.pull(belief, link.other.belief, link.signed_weight)
            weights += link.weight
        moved = learning.confer(belief, pressure, self.model.learning_rate, weights)
        self.belief = moved / total(moved)

    def follow_era(self) -> None:
        """If the belief has drifted too far, the era is over, and another begins."""
        model = self.model
        if not eras.has_broken(self.belief, self.era_anchor, self.era_limit):
            self.era_lowest = smaller(self.belief, self.era_lowest)
            return
        length = eras.era_length(self.era_start, model.steps)
        if length >= model.min_dwell:
            bins, truth = model.bins, model.true_bin
            vote = eras.era_type(self.era_anchor, self.belief, self.era_lowest, bins, truth)
            self.era_votes[vote] += 1
            model.log_era(self.index, self.era_start, length)
        self.open_era(model.steps)

    def open_era(self, step: int) -> None:
        self.era_start, self.era_limit = step, eras.drift_limit(self.belief, self.model.tolerance)
        self.era_anchor = self.era_lowest = self.belief

    @property
    def allies(self) -> list[Self]:
        return FixedList(link.other for link in self.links if link.sign > 0)

    @property
    def opponents(self) -> list[Self]:
        return FixedList(link.other for link in self.links if link.sign < 0)
