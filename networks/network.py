"""A network as plain arrays: what a run needs, without the cost of a networkx graph."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import networkx as nx

    from networks.bits import BitRows

_LOW_HALF = 2**32 - 1


class Adjacency(NamedTuple):
    """Node i's neighbours are `neighbors[starts[i]:starts[i + 1]]`, in ascending order."""

    starts: np.ndarray  # int64, one per node and one more
    neighbors: np.ndarray  # int32, two per link


class Network:
    """An undirected network with no self-loops. Nodes are numbered from 0 in node order.

    `signs` runs alongside `adjacency.neighbors` (+1 ally, −1 opponent), and is None unless the
    network is signed. `positions` is a nodes × 2 array, if the nodes have places of their own.
    A network is never changed once made, so runs can share it.
    """

    def __init__(
        self,
        rows: Adjacency | BitRows,
        *,
        signs: np.ndarray | None = None,
        labels: Sequence[Hashable] | None = None,
        positions: np.ndarray | None = None,
    ) -> None:
        self._rows = rows
        self.size = len(rows.starts) - 1
        self.signs = signs
        self.labels = range(self.size) if labels is None else labels
        self.positions = positions

    @classmethod
    def from_links(
        cls,
        size: int,
        first: np.ndarray,
        second: np.ndarray,
        weights: np.ndarray | None = None,
        *,
        labels: Sequence[Hashable] | None = None,
        positions: np.ndarray | None = None,
    ) -> Network:
        """Build a network from records of pairs of node numbers, signed if there are weights.

        Records of one pair are summed whichever way they point, the sum's sign is the link's,
        and a sum of zero is no link. Self-loops are dropped.
        """
        apart = first != second
        lower, higher = np.minimum(first, second)[apart], np.maximum(first, second)[apart]
        # A pair is one integer, so that sorting brings its records together.
        pairs = lower.astype(np.int64) << 32 | higher.astype(np.int64)
        if weights is None:
            pairs.sort()
            pairs, opposed = pairs[_firsts(pairs)], np.False_
        else:
            pairs, opposed = _sum_records(pairs, np.asarray(weights, float)[apart])
        # Now each link from both ends, with its sign carried along in the lowest bit.
        reverse = (pairs & _LOW_HALF) << 32 | pairs >> 32
        ends = np.concatenate((pairs << 1 | opposed, reverse << 1 | opposed))
        ends.sort()
        starts = np.searchsorted(ends, np.arange(size + 1) << 33)
        rows = Adjacency(starts, (ends >> 1).astype(np.int32))
        signs = None if weights is None else 1 - 2 * (ends.astype(np.int8) & 1)
        return cls(rows, signs=signs, labels=labels, positions=positions)

    @classmethod
    def from_graph(cls, graph: nx.Graph) -> Network:
        """Copy a networkx graph, with its nodes' `pos`. Signs are found as they are in a file."""
        from files.weights import graph_weights

        number = {label: index for index, label in enumerate(graph)}
        first, second = (
            np.array([number[end] for link in graph.edges() for end in link], np.int32)
            .reshape(-1, 2)
            .T
        )
        weights, has_signs, _ = graph_weights(graph)
        places = [place for _, place in graph.nodes(data="pos")]
        placed = all(np.shape(place) == (2,) for place in places)
        return cls.from_links(
            len(number),
            *signed_or_plain(first, second, weights, has_signs),
            labels=list(number),
            positions=np.array(places, float) if placed else None,
        )

    def to_graph(self) -> nx.Graph:
        """A new networkx graph, with `sign` on signed links and `pos` on placed nodes."""
        import networkx as nx

        graph = nx.Graph()
        graph.add_nodes_from(self.labels)
        if self.positions is not None:
            places = zip(self.labels, map(tuple, self.positions.tolist()), strict=True)
            nx.set_node_attributes(graph, dict(places), "pos")
        first, second, signs = self.links()
        ends = [map(self.labels.__getitem__, end.tolist()) for end in (first, second)]
        if signs is None:
            graph.add_edges_from(zip(*ends, strict=True))
        else:
            graph.add_weighted_edges_from(zip(*ends, signs.tolist(), strict=True), weight="sign")
        return graph

    @cached_property
    def adjacency(self) -> Adjacency:
        return self._rows if isinstance(self._rows, Adjacency) else Adjacency(*self._rows.unpack())

    @cached_property
    def bit_rows(self) -> BitRows:
        """The same links, 64 neighbours to a word."""
        if not isinstance(self._rows, Adjacency):
            return self._rows
        from networks.bits import BitRows, pack_rows

        return BitRows(*pack_rows(*self._rows))

    @property
    def n_links(self) -> int:
        return len(self.adjacency.neighbors) // 2

    def row(self, index: int) -> slice:
        """Where a node's neighbours are in `adjacency.neighbors` and in `signs`."""
        starts = self.adjacency.starts
        return slice(starts[index], starts[index + 1])

    def links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Each link once: its lower node number, its higher one, and its sign if signed."""
        starts, neighbors = self.adjacency
        owners = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(starts))
        once = owners < neighbors
        return owners[once], neighbors[once], None if self.signs is None else self.signs[once]

    def with_signs(self, signs: np.ndarray) -> Network:
        """The same network with one new sign per link, in the order of `links()`."""
        first, second, _ = self.links()
        return Network.from_links(
            self.size, first, second, signs, labels=self.labels, positions=self.positions
        )


def signed_or_plain(
    first: np.ndarray, second: np.ndarray, weights: np.ndarray | None, has_signs: bool
) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
    """Records are signed if they have signs or a negative weight. Positive weights make ties."""
    if weights is None or has_signs or (weights < 0).any():
        return first, second, weights
    return first[weights > 0], second[weights > 0], None


def _firsts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    begins = np.ones(len(ordered), bool)
    begins[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(begins)


def _sum_records(pairs: np.ndarray, weights: np.ndarray) -> tuple[np.ndarray, Any]:
    """The distinct pairs whose weights do not cancel, and whether each sum is negative."""
    order = np.argsort(pairs)
    pairs, weights = pairs[order], weights[order]
    firsts = _firsts(pairs)
    sums = np.add.reduceat(weights, firsts)
    # 0.1 + 0.2 − 0.3 is zero to whoever typed it, though not in binary.
    linked = abs(sums) > 1e-12 * np.add.reduceat(abs(weights), firsts)
    return pairs[firsts[linked]], sums[linked] < 0
