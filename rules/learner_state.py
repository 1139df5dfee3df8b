"""The arrays of a media-bias run, and what can be read off them."""

from typing import NamedTuple

import numpy as np

from engine.jit import compiled
from engine.streams import uniform
from rules import eras


class Learners(NamedTuple):
    beliefs: np.ndarray  # agents × bins
    anchors: np.ndarray  # agents × bins: the belief with which the open era began
    lowest: np.ndarray  # agents × bins: each bin's least value in the open era
    anchor_steps: np.ndarray  # agents
    limits: np.ndarray  # agents: the drift that breaks the open era
    votes: np.ndarray  # agents × eras.TYPES, one vote per stable era
    era_log: np.ndarray  # a row of (agent, anchor step, length) for each stable era that broke
    logged: np.ndarray  # one entry: the rows of era_log in use


class Peers(NamedTuple):
    """The signed network. Unsigned integers spare the loop a check for negative indices."""

    starts: np.ndarray  # uint32
    neighbors: np.ndarray  # uint32
    signs: np.ndarray  # float64
    weights: np.ndarray  # agents: how much each peer counts; 0 for a partisan


class Setting(NamedTuple):
    theta: np.ndarray  # bins
    likelihoods: np.ndarray  # signals × bins
    true_bias: float
    tolerance: float
    min_dwell: int


def new_learners(beliefs: np.ndarray) -> Learners:
    size = len(beliefs)
    return Learners(
        beliefs=beliefs,
        anchors=np.zeros_like(beliefs),
        lowest=np.zeros_like(beliefs),
        anchor_steps=np.zeros(size, np.int64),
        limits=np.zeros(size),
        votes=np.zeros((size, len(eras.TYPES)), np.int64),
        era_log=np.empty((2 * size + 1024, 3), np.int32),
        logged=np.zeros(1, np.int64),
    )


@compiled
def draw_signals(key: int, chances: np.ndarray, step: int, count: int) -> np.ndarray:
    """The signals of the `count` steps after `step`. Signal s has probability `chances[s]`."""
    signals = np.zeros(count, np.uint8)
    below = 0.0
    for chance in chances[:-1]:
        below += chance
        for index in range(count):
            signals[index] += uniform(key, step + index) >= below
    return signals


@compiled
def moments(beliefs: np.ndarray, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each belief's mean, its deviation and its peak's bin."""
    size = len(beliefs)
    means, deviations, peaks = np.empty(size), np.empty(size), np.empty(size, np.int64)
    for agent in range(size):
        mean, variance, peak, height = 0.0, 0.0, 0, 0.0
        for index in range(len(theta)):
            mean += beliefs[agent, index] * theta[index]
            if beliefs[agent, index] > height:
                peak, height = index, beliefs[agent, index]
        for index in range(len(theta)):
            variance += beliefs[agent, index] * (theta[index] - mean) ** 2
        means[agent], deviations[agent], peaks[agent] = mean, np.sqrt(variance), peak
    return means, deviations, peaks


@compiled
def belief_total(belief: np.ndarray) -> float:
    """The sum, or NaN if any entry is negative."""
    mass = 0.0
    for value in belief:
        mass += value if value >= 0 else np.nan
    return mass
