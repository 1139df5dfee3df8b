"""The media-bias model's compiled loop. The science is in `learning` and `eras`."""

from typing import Any

import numpy as np

from engine.jit import compiled, inlined, signed, unsigned
from rules import eras, learning
from rules.lanes import prefetch, rows_of, smaller
from rules.learner_packing import Packed, unpack
from rules.learner_state import Learners, Peers, Setting

AGENTS_IN_CACHE = 16_000  # with more, it pays to fetch the beliefs of peers early
LOOK_AHEAD = unsigned(16)  # links


def take_steps(
    state: Learners, packed: Packed, peers: Peers, setting: Setting, step: int, signals: np.ndarray
) -> int:
    """Take a step for each signal, or until the era log is full. Returns the step reached."""
    # Numba compiles for a tuple's length, which is how the loop learns its width.
    width = (0,) * len(packed.bins) if packed.in_lanes else None
    reached = _take_steps(state, packed, peers, setting, step, signals, width)
    unpack(state, packed, packed.free, step)
    return reached


@compiled
def _take_steps(
    state: Learners,
    packed: Packed,
    peers: Peers,
    setting: Setting,
    start: int,
    signals: np.ndarray,
    width: Any,
) -> int:
    beliefs, half_step = rows_of(packed.beliefs, width), rows_of(packed.half_step, width)
    anchors, lowest = rows_of(packed.anchors, width), rows_of(packed.lowest, width)
    likelihoods = rows_of(packed.likelihoods, width)
    starts, neighbors, signs, weights = peers
    free, anchor_steps, limits = packed.free, state.anchor_steps, state.limits
    room = len(state.era_log) - len(free)
    outgrows_cache, n_links = len(weights) > AGENTS_IN_CACHE, unsigned(len(neighbors))

    for agent in free:
        half_step[agent] = learning.observe(beliefs[agent], likelihoods[signals[0]])
    for taken in range(1, len(signals) + 1):
        step = start + taken
        # Short passes, so that the processor can work on several agents at once.
        for agent in free:
            first, last = unsigned(starts[agent]), unsigned(starts[agent + unsigned(1)])
            if outgrows_cache:
                for link in range(first + LOOK_AHEAD, min(last + LOOK_AHEAD, n_links)):
                    prefetch(half_step, neighbors[link])
            beliefs[agent] = learning.confer(
                half_step[agent], half_step, neighbors, signs, first, last, weights[agent]
            )
        for agent in free:
            beliefs[agent] = learning.normalised(beliefs[agent])
        # The next signal is observed here, since its divisions overlap with the work on eras.
        upcoming = likelihoods[signals[min(taken, len(signals) - 1)]]
        for place in range(len(free)):
            agent = free[place]
            half_step[agent] = learning.observe(beliefs[agent], upcoming)
            if _follow_era(agent, beliefs, anchors, lowest, limits):
                if eras.era_length(anchor_steps[agent], step) >= setting.min_dwell:
                    unpack(state, packed, free[place : place + 1], start)
                    _close_stable_era(state, setting, signed(agent), step)
                _open_era(agent, beliefs, anchors, lowest, limits, setting.tolerance)
                anchor_steps[agent] = step
        if state.logged[0] > room:
            break
    return step


def open_first_eras(state: Learners, setting: Setting) -> None:
    """Every agent's first anchor is its prior."""
    state.anchors[:] = state.lowest[:] = state.beliefs
    _set_limits(state.anchors, setting.tolerance, state.limits)


@compiled
def _set_limits(anchors: np.ndarray, tolerance: float, limits: np.ndarray) -> None:
    for agent in range(len(anchors)):
        limits[agent] = eras.drift_limit(anchors[agent], tolerance)


@compiled
def track_eras(state: Learners, setting: Setting, step: int) -> None:
    """The loop's last phase on its own, for a step that the agents took."""
    beliefs, anchors, lowest, anchor_steps, limits = state[:5]
    for agent in range(len(beliefs)):
        if _follow_era(agent, beliefs, anchors, lowest, limits):
            if eras.era_length(anchor_steps[agent], step) >= setting.min_dwell:
                _close_stable_era(state, setting, agent, step)
            _open_era(agent, beliefs, anchors, lowest, limits, setting.tolerance)
            anchor_steps[agent] = step


@inlined
def _follow_era(agent: int, beliefs: Any, anchors: Any, lowest: Any, limits: np.ndarray) -> bool:
    """Whether the agent's era has broken."""
    belief = beliefs[agent]
    if eras.has_broken(belief, anchors[agent], limits[agent]):
        return True
    lowest[agent] = smaller(belief, lowest[agent])
    return False


@inlined
def _open_era(
    agent: int, beliefs: Any, anchors: Any, lowest: Any, limits: np.ndarray, tolerance: float
) -> None:
    belief = beliefs[agent]
    anchors[agent] = lowest[agent] = belief
    limits[agent] = eras.drift_limit(belief, tolerance)


@compiled
def _close_stable_era(state: Learners, setting: Setting, agent: int, step: int) -> None:
    anchor, belief, lowest = state.anchors[agent], state.beliefs[agent], state.lowest[agent]
    state.votes[agent, eras.era_type(anchor, belief, lowest, setting.theta, setting.true_bias)] += 1
    row, anchor_step = state.logged[0], state.anchor_steps[agent]
    state.era_log[row, 0], state.era_log[row, 1] = agent, anchor_step
    state.era_log[row, 2] = eras.era_length(anchor_step, step)
    state.logged[0] += 1
