"""Sets of runs, held as stretches of replicates so that their size does not grow with the runs."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np


class Span(NamedTuple):
    """Replicates `start` to `stop - 1` of the cell with this number."""

    cell: int
    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start


def count(spans: Iterable[Span]) -> int:
    return sum(span.size for span in spans)


def joined(spans: Iterable[Span]) -> list[Span]:
    """The same runs in the same order, in as few spans as will hold them."""
    fewer: list[Span] = []
    for span in spans:
        if fewer and (fewer[-1].cell, fewer[-1].stop) == (span.cell, span.start):
            span = fewer.pop()._replace(stop=span.stop)
        fewer.append(span)
    return fewer


def without(spans: Iterable[Span], holes: Iterable[Span]) -> list[Span]:
    """The runs of `spans` that are not in `holes`, in the same order."""
    by_cell: dict[int, list[Span]] = {}
    for hole in joined(sorted(holes)):
        by_cell.setdefault(hole.cell, []).append(hole)
    return [rest for span in spans for rest in _around(span, by_cell.get(span.cell, []))]


def within(spans: list[Span], others: Iterable[Span]) -> list[Span]:
    """The runs of `spans` that are also in `others`, in the same order."""
    return without(spans, without(spans, others))


class Finder:
    """Finds which of many spans each of many runs is in."""

    def __init__(self, spans: list[Span]) -> None:
        # The last span holds no run and sorts first, so every search has somewhere to land.
        self.cells, self.starts, self._stops = np.array([*spans, (-1, 0, 0)], np.int64).T
        self._order = np.lexsort((self.starts, self.cells))
        self._firsts = _key(self.cells, self.starts)[self._order]

    def __call__(self, cells: np.ndarray, replicates: np.ndarray) -> np.ndarray:
        """Each run's place in the list of spans, or -1."""
        found = self._order[np.searchsorted(self._firsts, _key(cells, replicates), "right") - 1]
        return np.where((self.cells[found] == cells) & (replicates < self._stops[found]), found, -1)


def _key(cells: np.ndarray, replicates: np.ndarray) -> np.ndarray:
    return cells * 2**32 + replicates


def _around(span: Span, holes: list[Span]) -> Iterator[Span]:
    start = span.start
    first, beyond = (bisect_left(holes, (span.cell, edge)) for edge in (span.start, span.stop))
    for hole in holes[max(first - 1, 0) : beyond]:
        if start < hole.start:
            yield Span(span.cell, start, hole.start)
        start = max(start, hole.stop)
    if start < span.stop:
        yield Span(span.cell, start, span.stop)
