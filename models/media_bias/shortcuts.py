"""Run the learners' own step on fewer bins and fewer agents.

As a run goes on, most bins fall to zero for good, and some agents are locked into one bin for good.
Leaving them out is exact, to the last bit, but only under the rule as it is shipped. So it is done
only if every function that the step reaches is one of those in `shipped.txt`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from engine.jit import compiled, inlined
from engine.vectors import COLUMNS

SHIPPED_FILE = Path(__file__).with_name("shipped.txt")
SHIPPED = frozenset(SHIPPED_FILE.read_text(encoding="utf-8").split())

WIDTHS = (4, 8, 12, 24, 40, 64, 128, 256)  # the step is compiled for each, when first needed
FEWEST_STEPS = 64  # that are worth packing for
FIRST_STRETCH = 256  # steps; later ones grow, since bins die fastest at first
PACKING_COST = 16_384  # about what packing takes, in steps of one agent
MOST_PASSES = 16  # over the links, in the search for locked agents; a long chain could need more

_ROWS = ("belief", "era_anchor", "era_lowest")


@contextmanager
def packed(model: Any, stop: int) -> Iterator[int | None]:
    """Yields the step to go on to, or None if no agent can ever change again."""
    start = model.steps
    cost = PACKING_COST // len(model.agents)
    stop = min(stop, start + max(start // 2, FIRST_STRETCH, min(cost + 2 * start, 16 * cost)))
    if not (start and stop - start >= FEWEST_STEPS and is_shipped(model)):
        yield stop
        return
    population, links, own = model._population, model.link_table, vars(model)
    full = [population.array(name) for name in _ROWS]
    limits, is_partisan = population.array("era_limit"), population.array("is_partisan")
    values = np.ones(len(links.others)) if links.values is None else links.values
    peers = links.starts, links.ends, links.others, values
    is_locked, bins = _what_can_change(full[0], full[1], limits, is_partisan, *peers)
    if is_locked.all():
        yield None
        return
    rows, usual = {}, {name: own[name] for name in ("bins", "likelihoods")}
    if len(bins) < model.n_bins:
        rows = {name: _gathered(each, bins) for name, each in zip(_ROWS, full, strict=True)}
        own.update(bins=bins, likelihoods=_gathered(model.likelihoods, bins))
    try:
        with population.swapped(rows | {"is_locked": is_locked}) as ended:
            yield stop
    finally:
        own.update(usual)
        if rows:
            is_new_era = population.array("era_start") > start
            for name, each in zip(_ROWS, full, strict=True):
                # An older anchor may hold bins that have died since; nothing else can.
                _scatter(ended[name], bins, is_locked, is_new_era | (name != "era_anchor"), each)


def is_shipped(model: Any) -> bool:
    is_sound_table = ((model.likelihoods >= 0) & (model.likelihoods <= 1)).all()
    return bool(is_sound_table) and model._driver.runs_only(SHIPPED)


@compiled
def _what_can_change(
    beliefs: np.ndarray,
    anchors: np.ndarray,
    limits: np.ndarray,
    is_partisan: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    others: np.ndarray,
    values: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """Who is locked, and the bins that matter to anyone else, laid out in lanes."""
    size, n_bins = beliefs.shape
    may_hold, is_locked = np.empty((size, n_bins)), np.empty(size, np.bool_)
    for agent in range(size):
        held = 0
        for index in range(n_bins):
            may_hold[agent, index] = beliefs[agent, index] != 0
            held += (beliefs[agent, index] != 0) + (0 < beliefs[agent, index] < 1)
        is_locked[agent] = held == 1
    _spread_bins(may_hold, is_locked, is_partisan, starts, ends, others, values)

    is_live = np.zeros(n_bins, np.bool_)
    for agent in range(size):
        # A belief that a user has assigned between steps has yet to break its era.
        for index in range(n_bins if is_locked[agent] else 0):
            is_locked[agent] &= abs(beliefs[agent, index] - anchors[agent, index]) < limits[agent]
        # When an era breaks, its rival bin has moved by more than this.
        least_rival = min(limits[agent], 0.5) / (2 * n_bins)
        for index in range(0 if is_locked[agent] else n_bins):
            is_live[index] |= (may_hold[agent, index] > 0) | (anchors[agent, index] >= least_rival)
    return is_locked, _lay_out(is_live)


@inlined
def _spread_bins(
    may_hold: np.ndarray,
    is_locked: np.ndarray,
    is_partisan: np.ndarray,
    starts: np.ndarray,
    ends: np.ndarray,
    others: np.ndarray,
    values: np.ndarray,
) -> None:
    """Add every bin that an agent could come to hold, and unlock whoever gains one.

    By Eq. 3-4, an empty bin stays empty unless the allies who may hold it outweigh the opponents
    who are locked into it.
    """
    size, n_bins = may_hold.shape
    support = np.empty(n_bins)
    for _ in range(MOST_PASSES):
        grew = not is_locked.any()
        if grew:
            break
        for agent in range(size):
            for index in range(n_bins):
                support[index] = 0
            for link in range(starts[agent], starts[agent] if is_partisan[agent] else ends[agent]):
                other, value = others[link], values[link]
                if value > 0 or is_locked[other]:
                    for index in range(n_bins):
                        support[index] += value * may_hold[other, index]
            for index in range(n_bins):
                if support[index] > 0 and not may_hold[agent, index]:
                    may_hold[agent, index], is_locked[agent], grew = 1, False, True
        if not grew:
            return
    for agent in range(size):
        is_locked[agent] = False


@inlined
def _lay_out(is_live: np.ndarray) -> np.ndarray:
    """The bin in each lane, or −1. A bin keeps its column, so that sums keep their order."""
    bins = np.full(max(len(is_live) + COLUMNS, WIDTHS[-1]), -1)
    depths = np.zeros(COLUMNS, np.int64)
    needed = 0
    for index in range(len(is_live)):
        if is_live[index]:
            column = index % COLUMNS
            bins[COLUMNS * depths[column] + column] = index
            depths[column] += 1
            needed = max(needed, COLUMNS * depths[column])
    for width in WIDTHS:
        if width >= needed:
            return bins[:width]
    return bins[:needed]


@compiled
def _gathered(full: np.ndarray, bins: np.ndarray) -> np.ndarray:
    rows = np.zeros((len(full), len(bins)))
    for row in range(len(full)):
        for lane in range(len(bins)):
            if bins[lane] >= 0:
                rows[row, lane] = full[row, bins[lane]]
    return rows


@compiled
def _scatter(
    rows: np.ndarray,
    bins: np.ndarray,
    is_locked: np.ndarray,
    is_whole: np.ndarray,
    full: np.ndarray,
) -> None:
    for row in range(len(full)):
        if not is_locked[row]:
            for index in range(full.shape[1] if is_whole[row] else 0):
                full[row, index] = 0
            for lane in range(len(bins)):
                if bins[lane] >= 0:
                    full[row, bins[lane]] = rows[row, lane]
