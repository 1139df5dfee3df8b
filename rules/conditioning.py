"""Pavlov's dog (election paper, Section 3.3). A stimulus is (food, bell, picture)."""

from typing import NamedTuple

import numpy as np

from engine.jit import compiled, inlined
from rules import neural
from rules.neural import Triple

BELL = (0.0, 1.0, 0.0)
NOTHING = (0.0, 0.0, 0.0)


class Dogs(NamedTuple):
    """There is one dog, so each array has one row."""

    weights: np.ndarray
    activity: np.ndarray
    salivation: np.ndarray


@inlined
def stimulus_at(step: int, interference: bool) -> Triple:
    """Food comes with the bell and the picture in turn; interference is the bell with no food."""
    if interference and step % 10 == 0:
        return BELL
    return (1.0, 1.0, 0.0) if step % 2 else (1.0, 0.0, 1.0)


@inlined
def salivation(reflex: float, food: float) -> float:
    """The larger of the network's reflex y and the brain's answer, which is whether food came."""
    return max(reflex, food)


@inlined
def return_value(reflex: float, food: float) -> float:
    """y − food: the slope of the squared error ½(y − food)²."""
    return reflex - food


def probe(weights: np.ndarray, stimulus: Triple) -> float:
    """The salivation at a stimulus, with nothing learned."""
    return salivation(neural.respond(weights, stimulus, np.empty(neural.ACTIVITY)), stimulus[0])


@compiled
def take_steps(
    dogs: Dogs, start: int, stop: int, interference: bool, rate: float, repeats: int
) -> None:
    weights, activity = dogs.weights[0], dogs.activity[0]
    for step in range(start + 1, stop + 1):
        stimulus = stimulus_at(step, interference)
        reflex = neural.respond(weights, stimulus, activity)
        dogs.salivation[0] = salivation(reflex, stimulus[0])
        neural.train(weights, activity, return_value(reflex, stimulus[0]), rate, repeats)
