"""What a network file says, in any format, and how that becomes a Network and a report."""

from __future__ import annotations

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from files.source import FileError, as_seen, counted, quoted


class Limits(NamedTuple):
    nodes: int
    links: int

    def check(self, *, nodes: int = 0, links: int = 0, line: int | None = None) -> None:
        for count, limit, noun in ((nodes, self.nodes, "node"), (links, self.links, "link")):
            if count > limit:
                raise FileError(
                    f"lists {counted(count, noun)}, and the limit is {limit:,}; "
                    "use a smaller network or a part of this one",
                    line,
                )


@dataclass
class Records:
    """Links as the file lists them, between nodes numbered in the order of `labels`."""

    kind: str
    labels: list[str]
    first: np.ndarray
    second: np.ndarray
    weights: np.ndarray | None = None
    has_signs: bool = False  # signed even if no weight is negative
    positions: np.ndarray | None = None
    notes: tuple[str, ...] = ()

    def check_labels(self) -> None:
        """Refuse one node that a mix of programs has spelled in two ways that look the same."""
        if not self.labels:
            raise FileError("the network has no nodes; check that it was saved in full")
        if all(map(str.isascii, self.labels)):
            return
        spellings: dict[str, str] = {}
        for label in self.labels:
            if (other := spellings.setdefault(as_seen(label), label)) != label:
                raise FileError(
                    f"the label {quoted(label)} is spelled in two ways that look the same "
                    f"({other[:60]!a} and {label[:60]!a}); retype one of them"
                )


def name_nodes(ids: list[str], labels: list[str | None]) -> tuple[list[str], tuple[str, ...]]:
    """Names for nodes that have both ids and labels, and a note if labels had to be passed over.

    Labels are preferred to ids that are mere serial numbers, so long as they tell nodes apart.
    """
    names = [label or id_ for id_, label in zip(ids, labels, strict=True)]
    if names == ids:
        return ids, ()
    if not all(map(re.compile(r"n?-?\d+(\.0)?").fullmatch, ids)):
        return ids, ("named nodes by their ids",)
    if len(set(map(as_seen, names))) < len(names):
        return ids, ("named nodes by their ids, because some share a label",)
    return names, ()


def place_nodes(places: list[tuple[object, object]]) -> tuple[np.ndarray | None, tuple[str, ...]]:
    """Positions from each node's x and y, if all have them, and a note if only some do."""
    if all(place == (None, None) for place in places):
        return None, ()
    try:
        positions = np.array(places, float)
    except (TypeError, ValueError):
        positions = np.array(np.nan)
    if np.isfinite(positions).all() and positions.ndim == 2:
        return positions, ()
    return None, ("ignored positions, because not every node has one",)
