"""Fits a design to the one that a folder holds, which it may extend or be a part of."""

import itertools
from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from experiments.designs.cells import Design


class Fit(NamedTuple):
    whole: Design  # what the folder is to hold
    asked: list[int]  # the numbers of the cells that were asked for, in the order given

    @property
    def is_part(self) -> bool:
        return len(self.asked) < len(self.whole.cells)


def fit(wanted: Design, stored: Design) -> Fit | None:
    """None if each has cells that the other lacks: that is another experiment."""
    known = dict(zip(_identities(stored), stored.numbers, strict=True))
    unused = itertools.count(len(known))
    asked = [known[each] if each in known else next(unused) for each in _identities(wanted)]
    if set(asked) >= set(stored.numbers):
        names = list(dict.fromkeys([*wanted.names, *stored.names]))
        return Fit(replace(wanted, numbers=asked, names=names), asked)
    return Fit(stored, asked) if max(asked) < len(known) else None


def _identities(design: Design) -> list[tuple[str, int]]:
    """Cells share a mark if they differ only in the name of a file or a condition."""
    seen: Counter[str] = Counter()
    identities = []
    for cell in design.cells:
        identities.append((cell.mark, seen[cell.mark]))
        seen[cell.mark] += 1
    return identities
