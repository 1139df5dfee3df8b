"""Eras of stability, tracked as a run goes (Low and Melatos 2022, Eq. 8 and Appendix D).

An era begins at an anchor, the agent's belief at that step, and lasts while the belief stays close
to it. The labels and the vote on an era's type are our own: the paper sorts its cases by eye.
"""

import numpy as np

from engine.jit import inlined
from rules.lanes import largest, magnitude

TYPES = ("A", "B", "C", "other")
TYPE_MAJORITY = 0.6


@inlined
def drift_limit(anchor: np.ndarray, tolerance: float) -> float:
    """The right side of Eq. 8:  δ max x(t, θ)."""
    return tolerance * largest(anchor)


@inlined
def has_broken(belief: np.ndarray, anchor: np.ndarray, limit: float) -> bool:
    """Eq. 8 fails:  max |x(t′, θ) − x(t, θ)| has reached the limit."""
    return largest(magnitude(belief - anchor)) >= limit


@inlined
def era_length(anchor_step: int, break_step: int) -> int:
    """Appendix D: the steps after the anchor's at which Eq. 8 held."""
    return break_step - anchor_step - 1


@inlined
def era_type(
    anchor: np.ndarray, belief: np.ndarray, lowest: np.ndarray, theta: np.ndarray, true_bias: float
) -> int:
    """Which of `TYPES` a stable era votes for, from the belief that broke it.

    Home is the anchor's peak, and the rival is the other bin that moved most. The era is A if the
    agent was locked out of the rival (`lowest` is each bin's least value during the era), C if the
    two straddle the true bias, and B if the rival is the true bias.
    """
    home, rival, moved_most = 0, 0, -1.0
    for index in range(len(theta)):
        if anchor[index] > anchor[home]:
            home = index
    for index in range(len(theta)):
        moved = abs(belief[index] - anchor[index])
        if index != home and moved > moved_most:
            rival, moved_most = index, moved
    truth = nearest_bin(theta, true_bias)
    if lowest[rival] == 0:
        return 0
    if (home - truth) * (rival - truth) < 0:
        return 2
    return 1 if rival == truth else 3


@inlined
def nearest_bin(theta: np.ndarray, bias: float) -> int:
    nearest = 0
    for index in range(len(theta)):
        if abs(theta[index] - bias) < abs(theta[nearest] - bias):
            nearest = index
    return nearest


def labels(
    stable_eras: np.ndarray, open_lengths: np.ndarray, min_eras: int, min_dwell: int
) -> np.ndarray:
    """Intermittent after `min_eras` stable eras; else stable if the open era is long enough."""
    settled = np.where(open_lengths >= min_dwell, "stable", "turbulent")
    return np.where(stable_eras >= min_eras, "intermittent", settled)


def agent_types(votes: np.ndarray) -> np.ndarray:
    """For each row of votes, the type that has `TYPE_MAJORITY` of them, or else "other"."""
    decisive = votes.max(axis=1) / np.maximum(votes.sum(axis=1), 1) >= TYPE_MAJORITY
    return np.where(decisive, np.array(TYPES)[votes.argmax(axis=1)], "other")
