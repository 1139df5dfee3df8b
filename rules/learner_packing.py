"""Find the agents and bins that can still change, and pack them for the loop.

As a run goes on, most bins fall to zero for good and some agents are locked into one bin for good.
Leaving them out is exact, to the last bit. Once every agent is locked, the run is frozen.
"""

from typing import NamedTuple

import numpy as np

from engine.jit import compiled, inlined, signed, unsigned
from rules import eras
from rules.lanes import COLUMNS
from rules.learner_state import Learners, Peers, Setting

# The loop is compiled, when first needed, for these numbers of bins. With more, it uses arrays.
WIDTHS = (4, 8, 12, 16, 24, 40, 64, 128, 256)
STEPS_WORTH_A_SEARCH = 100  # for locked agents
MOST_PASSES = 16  # over the links in that search; a long chain could need thousands


class Packed(NamedTuple):
    free: np.ndarray  # the agents that can change
    bins: np.ndarray  # the bin in each lane, or −1 in a spare one
    beliefs: np.ndarray
    half_step: np.ndarray
    anchors: np.ndarray
    lowest: np.ndarray
    likelihoods: np.ndarray
    in_lanes: bool  # or else the loop works on plain arrays


def pack(state: Learners, peers: Peers, setting: Setting, steps: int) -> Packed:
    """Pack what can change, to take so many steps."""
    free, bins = _what_can_change(state, peers, steps >= STEPS_WORTH_A_SEARCH)
    return Packed._make((free, bins, *_copy(state, setting, bins), len(bins) <= WIDTHS[-1]))


def pack_everything(state: Learners, setting: Setting) -> Packed:
    """Pack with no shortcuts."""
    size, n_bins = state.beliefs.shape
    free, bins = np.arange(size, dtype=np.uint32), np.arange(n_bins)
    return Packed._make((free, bins, *_copy(state, setting, bins), False))


@compiled
def _what_can_change(
    state: Learners, peers: Peers, look_for_locks: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The free agents, and the bins that any of them may ever believe in, laid out in lanes."""
    size, n_bins = state.beliefs.shape
    may_hold = np.empty((size, n_bins), np.int32)
    for agent in range(size):
        for index in range(n_bins):
            may_hold[agent, index] = state.beliefs[agent, index] != 0
    held = _counts(may_hold)
    locks_found = look_for_locks and _spread_bins(may_hold, held, peers)

    free, n_free = np.empty(size, np.uint32), 0
    live = np.zeros(n_bins, np.int32)
    for agent in range(size):
        if locks_found and held[agent] == 1 and not _was_just_moved(state, agent):
            continue
        free[n_free] = agent
        n_free += 1
        for index in range(n_bins):
            live[index] |= may_hold[agent, index]
    return free[:n_free], _lay_out(live)


@inlined
def _counts(may_hold: np.ndarray) -> np.ndarray:
    counts = np.zeros(len(may_hold), np.int64)
    for agent in range(len(may_hold)):
        for index in range(may_hold.shape[1]):
            counts[agent] += may_hold[agent, index]
    return counts


@inlined
def _spread_bins(may_hold: np.ndarray, held: np.ndarray, peers: Peers) -> bool:
    """Add every bin that an agent could come to hold. Returns whether that came to an end.

    By Eq. 3-4, an empty bin stays empty unless the allies who may hold it outnumber the opponents
    who are locked into it. An agent that is left with one bin is locked.
    """
    size, n_bins = may_hold.shape
    support = np.empty(n_bins, np.int32)
    for _ in range(MOST_PASSES):
        grew, locked = False, 0
        for agent in range(size):
            for index in range(n_bins):
                support[index] = 0
            if peers.weights[agent] > 0:
                for link in range(peers.starts[agent], peers.starts[agent + 1]):
                    other, sign = peers.neighbors[link], np.int32(peers.signs[link])
                    if sign > 0 or held[other] == 1:
                        for index in range(n_bins):
                            support[index] += sign * may_hold[other, index]
            for index in range(n_bins):
                if support[index] > 0 and not may_hold[agent, index]:
                    may_hold[agent, index] = 1
                    held[agent] += 1
                    grew = True
            locked += held[agent] == 1
        if not (grew and locked):
            return locked > 0
    return False


@inlined
def _was_just_moved(state: Learners, agent: int) -> bool:
    """A belief that a user has assigned between steps has yet to break its era."""
    return eras.has_broken(state.beliefs[agent], state.anchors[agent], state.limits[agent])


@inlined
def _lay_out(live: np.ndarray) -> np.ndarray:
    """The bin in each lane. A bin keeps its column, so that sums keep their order."""
    bins = np.full(max(len(live) + COLUMNS, WIDTHS[-1]), -1)
    depths = np.zeros(COLUMNS, np.int64)
    needed = 0
    for index in range(len(live)):
        if live[index]:
            column = index % COLUMNS
            bins[COLUMNS * depths[column] + column] = index
            depths[column] += 1
            needed = max(needed, COLUMNS * depths[column])
    for width in WIDTHS:
        if width >= needed:
            return bins[:width]
    return bins[:needed]


@compiled
def _copy(state: Learners, setting: Setting, bins: np.ndarray) -> tuple[np.ndarray, ...]:
    """The tables of `Packed`, in one block that starts on a cache line."""
    size = len(state.beliefs)
    rows = 4 * size + len(setting.likelihoods)
    memory = np.zeros(rows * len(bins) + 8)
    skip = (-signed(memory.ctypes.data) % 64) // 8
    block = memory[skip : skip + rows * len(bins)].reshape(rows, len(bins))
    beliefs, half_step = block[:size], block[size : 2 * size]
    anchors, lowest = block[2 * size : 3 * size], block[3 * size : 4 * size]
    likelihoods = block[4 * size :]
    _gather(state.beliefs, bins, beliefs)
    _gather(state.beliefs, bins, half_step)  # which is all that a locked agent ever shows
    _gather(state.anchors, bins, anchors)
    _gather(state.lowest, bins, lowest)
    _gather(setting.likelihoods, bins, likelihoods)
    return beliefs, half_step, anchors, lowest, likelihoods


@inlined
def _gather(full: np.ndarray, bins: np.ndarray, packed: np.ndarray) -> None:
    for row in range(len(full)):
        for lane in range(len(bins)):
            if bins[lane] >= 0:
                packed[row, lane] = full[row, unsigned(bins[lane])]


@compiled
def unpack(state: Learners, packed: Packed, agents: np.ndarray, packed_at: int) -> None:
    for agent in agents:
        # An anchor from before the packing may hold bins that have died since; a newer one cannot.
        if state.anchor_steps[agent] > packed_at:
            for index in range(state.anchors.shape[1]):
                state.anchors[agent, index] = 0
        for lane in range(len(packed.bins)):
            if packed.bins[lane] >= 0:
                index = unsigned(packed.bins[lane])
                state.beliefs[agent, index] = packed.beliefs[agent, lane]
                state.anchors[agent, index] = packed.anchors[agent, lane]
                state.lowest[agent, index] = packed.lowest[agent, lane]
