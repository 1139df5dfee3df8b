"""Eras of stability, tracked as a run goes (Low and Melatos 2022, Eq. 8 and Appendix D).

An era begins at an anchor, the agent's belief at that step, and lasts while the belief stays close
to it. The labels and the vote on an era's type are our own: the paper sorts its cases by eye.
"""

import numpy as np

from engine.vectors import largest

TYPES = ("A", "B", "C", "other")
TYPE_MAJORITY = 0.6
LABELS = ("intermittent", "stable", "turbulent")


def drift_limit(anchor: np.ndarray, tolerance: float) -> float:
    """The right side of Eq. 8:  δ max x(t, θ)."""
    return tolerance * largest(anchor)


def has_broken(belief: np.ndarray, anchor: np.ndarray, limit: float) -> bool:
    """Eq. 8 fails:  max |x(t′, θ) − x(t, θ)| has reached the limit."""
    return largest(abs(belief - anchor)) >= limit


def era_length(anchor_step: int, break_step: int) -> int:
    """Appendix D: the steps after the anchor's at which Eq. 8 held."""
    return break_step - anchor_step - 1


def era_type(
    anchor: np.ndarray, belief: np.ndarray, lowest: np.ndarray, bins: np.ndarray, truth: int
) -> int:
    """Which of `TYPES` a stable era votes for, from the belief that broke it.

    Home is the anchor's peak, and the rival is the other bin that moved most. The era is A if the
    agent was locked out of the rival (`lowest` is each bin's least value during the era), C if the
    two straddle the true bias, and B if the rival is the true bias. `bins` numbers the entries.
    """
    moved = abs(belief - anchor)
    home = _highest(anchor, bins)
    moved[home] = -1
    rival = _highest(moved, bins)
    if lowest[rival] == 0:
        return 0
    if (bins[home] - truth) * (bins[rival] - truth) < 0:
        return 2
    return 1 if bins[rival] == truth else 3


def _highest(values: np.ndarray, bins: np.ndarray) -> int:
    return max(range(len(bins)), key=lambda place: (values[place], -bins[place]))


def labels(
    stable_eras: np.ndarray, open_lengths: np.ndarray, min_eras: int, min_dwell: int
) -> np.ndarray:
    """Each agent's place in `LABELS`.

    It is intermittent after `min_eras` stable eras; else stable if its open era is long enough.
    """
    return (stable_eras < min_eras) * (1 + (open_lengths < min_dwell))


def agent_types(votes: np.ndarray) -> np.ndarray:
    """For each row of votes, the place in `TYPES` of one with `TYPE_MAJORITY`, or of "other"."""
    decisive = votes.max(axis=1) / np.maximum(votes.sum(axis=1), 1) >= TYPE_MAJORITY
    return np.where(decisive, votes.argmax(axis=1), TYPES.index("other"))
