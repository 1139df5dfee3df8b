"""Pavlov's dog (election paper, Section 3.3). A stimulus is (food, bell, picture)."""

import numpy as np

from rules import neural
from rules.neural import Triple

BELL = (0.0, 1.0, 0.0)
NOTHING = (0.0, 0.0, 0.0)


def stimulus_at(step: int, interference: bool) -> Triple:
    """Food comes with the bell and the picture in turn; interference is the bell with no food."""
    if interference and step % 10 == 0:
        return BELL
    return (1.0, 1.0, 0.0) if step % 2 else (1.0, 0.0, 1.0)


def salivation(reflex: float, food: float) -> float:
    """The larger of the network's reflex y and the brain's answer, which is whether food came."""
    return max(reflex, food)


def return_value(reflex: float, food: float) -> float:
    """y − food: the slope of the squared error ½(y − food)²."""
    return reflex - food


def probe(weights: np.ndarray, stimulus: Triple) -> float:
    """The salivation at a stimulus, with nothing learned."""
    return salivation(neural.respond(weights, stimulus, np.empty(neural.ACTIVITY)), stimulus[0])
