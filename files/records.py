"""What a network file says, in any format."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np

from files.source import MAX_TABLE_BYTES, FileError, Part, as_seen, counted, quoted
from files.weights import NO_VALUES, Values

# The source, the target and perhaps the value, by heading or by number from 0.
ColumnChoice = Sequence[str | int] | str


class Limits(NamedTuple):
    nodes: int
    links: int
    bytes: int = MAX_TABLE_BYTES

    @property
    def rows(self) -> int:
        return max(self.nodes, self.links)

    def check(self, *, nodes: int = 0, links: int = 0, line: int | None = None) -> None:
        for count, limit, noun in ((nodes, self.nodes, "node"), (links, self.links, "link")):
            if count > limit:
                raise FileError(
                    f"lists {counted(count, noun)}, and the limit is {limit:,}; "
                    "use a smaller network or a part of this one",
                    line,
                )


class Request(NamedTuple):
    """How the user wants a file to be read."""

    limits: Limits
    weighted: bool = False
    columns: ColumnChoice | None = None
    part: Part = None


@dataclass
class Records:
    """Links as the source lists them, between nodes numbered in the order of `labels`."""

    kind: str
    labels: list[Any]
    first: np.ndarray
    second: np.ndarray
    values: Values = NO_VALUES
    mutual: bool | np.ndarray = False  # whether each record, or every one, goes both ways
    positions: np.ndarray | None = None
    attributes: dict[str, list[Any]] = field(default_factory=dict)
    name: str = ""
    notes: tuple[str, ...] = ()

    @property
    def signed(self) -> bool:
        """Signs or a negative weight make a network signed. Positive weights make plain ties."""
        numbers = self.values.numbers
        return numbers is not None and (self.values.are_signs or bool((numbers < 0).any()))

    def as_listed(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        return self.first, self.second, self.values.numbers

    def one_way(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """The records, with each mutual one listed from both ends."""
        back, numbers = np.broadcast_to(self.mutual, len(self.first)), self.values.numbers
        return (
            np.concatenate((self.first, self.second[back])),
            np.concatenate((self.second, self.first[back])),
            None if numbers is None else np.concatenate((numbers, numbers[back])),
        )

    def folded(self) -> Records:
        """A symmetric matrix is undirected, and lists each link twice without doubling it."""
        first, second, numbers = self.as_listed()
        by_row, by_column = np.lexsort((second, first)), np.lexsort((first, second))
        sizes = np.ones(len(first)) if numbers is None else numbers
        mirrored = (first, second), (second, first), (sizes, sizes)
        if not all(np.array_equal(one[by_row], other[by_column]) for one, other in mirrored):
            return self
        half = first <= second
        values = self.values._replace(numbers=None if numbers is None else numbers[half])
        return replace(self, first=first[half], second=second[half], values=values, mutual=True)

    def require_sizes(self) -> None:
        if not self.values.have_sizes and len(self.first):
            raise FileError(
                "weighted=True, but the links have no weights; give each a number named weight, "
                "or leave weighted out"
            )

    def take_positions(self) -> tuple[str, ...]:
        """Place the nodes by their attributes x and y. Returns a note if only some have them."""
        keys = [key for axis in "xy" for key in self.attributes if key.lower() == axis]
        if len(keys) != 2:
            return ()
        columns = [self.attributes.pop(key) for key in keys]
        with suppress(TypeError, ValueError):
            if np.isfinite(positions := np.array(columns, float).T).all():
                self.positions = positions
                return ()
        return ("ignored positions, because not every node has one",)

    def rename_agent(self) -> tuple[str, ...]:
        """Make way for Mesa, which keeps its agents under `agent`. Returns a note if it did."""
        if "agent" not in self.attributes:
            return ()
        name = "given_agent"
        while name in self.attributes:
            name += "_"
        self.attributes[name] = self.attributes.pop("agent")
        return (f"renamed the attribute 'agent' to {name!r}, since Mesa keeps its agents there",)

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
