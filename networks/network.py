"""A network as plain arrays: what a run needs, without the cost of a networkx graph."""

from __future__ import annotations

import copy
import logging
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np

if TYPE_CHECKING:
    import networkx as nx

    from files.records import Records

# True: a link from a to b means that a listens to b. "reversed": it means that a speaks to b.
Direction = bool | Literal["reversed"]

_LOW_HALF = 2**32 - 1


class Adjacency(NamedTuple):
    """Node i listens to `neighbors[starts[i]:starts[i + 1]]`, which are in ascending order."""

    starts: np.ndarray  # int64, one per node and one more
    neighbors: np.ndarray  # int32, one per directed link and two per undirected one


class Network:
    """A network with no self-loops. Nodes are numbered from 0 in node order.

    `signs` (+1 ally, −1 opponent) and `weights` (positive sizes) run alongside
    `adjacency.neighbors`, and each is None if the network has none. `positions` is a nodes × 2
    array, if the nodes have places of their own. Each of `attributes` is a list in node order,
    with None where a node has no value. A network is never changed once made, so runs can share it.
    """

    def __init__(
        self,
        adjacency: Adjacency,
        *,
        directed: bool = False,
        signs: np.ndarray | None = None,
        weights: np.ndarray | None = None,
        labels: Sequence[Hashable] | None = None,
        positions: np.ndarray | None = None,
        attributes: dict[str, list[Any]] | None = None,
        name: str = "",
    ) -> None:
        self.adjacency = adjacency
        self.size = len(adjacency.starts) - 1
        self.directed = directed
        self.signs = signs
        self.weights = weights
        self.labels = range(self.size) if labels is None else labels
        self.positions = positions
        self.attributes = attributes or {}
        self.name = name

    @classmethod
    def from_links(
        cls,
        size: int,
        first: np.ndarray,
        second: np.ndarray,
        values: np.ndarray | None = None,
        *,
        directed: bool = False,
        signed: bool = True,
        weighted: bool = False,
        **details: Any,
    ) -> Network:
        """Build a network from records of pairs of node numbers, with the `details` of `Network`.

        The values of one pair's records are summed, whichever way they point unless `directed`.
        The sum's sign is the link's if `signed`, its size is the link's weight if `weighted`, and
        a sum of zero is no link. Self-loops are dropped.
        """
        apart = first != second
        pairs = pair_keys(first, second, directed)[apart]
        if values is None:
            pairs.sort()
            pairs, sums = pairs[run_starts(pairs)], None
        else:
            pairs, sums = _sum_records(pairs, np.asarray(values, float)[apart], weighted)
        if not directed:
            pairs, sums = _from_both_ends(pairs, sums, weighted)
        starts = np.searchsorted(pairs, np.arange(size + 1) << 32)
        return cls(
            Adjacency(starts, pairs.astype(np.int32)),
            directed=directed,
            signs=np.sign(sums).astype(np.int8) if signed and sums is not None else None,
            weights=abs(sums) if weighted and sums is not None else None,
            **details,
        )

    @classmethod
    def from_records(cls, records: Records, directed: Direction, weighted: bool) -> Network:
        """The network that a file or a graph describes."""
        if directed not in (False, True, "reversed"):
            raise ValueError(f"directed must be False, True or 'reversed', not {directed!r}")
        if weighted not in (False, True):
            raise ValueError(f"weighted must be False or True, not {weighted!r}")
        if weighted:
            records.require_sizes()
        first, second, values = records.one_way() if directed else records.as_listed()
        if directed == "reversed":
            first, second = second, first
        return cls.from_links(
            len(records.labels),
            first,
            second,
            values,
            directed=bool(directed),
            signed=records.signed,
            weighted=weighted,
            labels=records.labels,
            positions=records.positions,
            attributes=records.attributes,
            name=records.name,
        )

    @classmethod
    def from_graph(
        cls, graph: nx.Graph, directed: Direction = False, weighted: bool = False
    ) -> Network:
        """Copy a networkx graph, by the rules that a file is read by."""
        from files.documents import read_graph

        records = read_graph(graph, weighted)
        for note in records.rename_agent():
            logging.getLogger("networks").warning("The graph: %s.", note)
        return cls.from_records(records, directed, weighted)

    def to_graph(self, with_links: bool = True) -> nx.Graph:
        """A new Graph or DiGraph, with links' `sign` and `weight`, and nodes' attributes."""
        import networkx as nx

        graph = nx.DiGraph() if self.directed else nx.Graph()
        if self.name:
            graph.name = self.name
        graph.add_nodes_from(self.labels)
        columns = dict(self.attributes)
        if self.positions is not None:
            columns["pos"] = list(map(tuple, self.positions.tolist()))
        for name, column in columns.items():
            for label, value in zip(self.labels, column, strict=True):
                if value is not None:
                    graph.nodes[label][name] = value
        if not with_links:
            return graph

        first, second, signs = self.links()
        ends = [list(map(self.labels.__getitem__, end.tolist())) for end in (first, second)]
        if signs is None and self.weights is None:
            graph.add_edges_from(zip(*ends, strict=True))
        for name, values in ("sign", signs), ("weight", self.link_weights()):
            if values is not None:
                graph.add_weighted_edges_from(zip(*ends, values.tolist(), strict=True), name)
        return graph

    def both_ways(self) -> Network:
        """As a directed network, in which each of these links is two."""
        network = copy.copy(self)
        network.directed = True
        return network

    @property
    def n_links(self) -> int:
        return len(self.adjacency.neighbors) // (1 if self.directed else 2)

    def row(self, index: int) -> slice:
        """Where a node's neighbours are in `adjacency.neighbors`, `signs` and `weights`."""
        starts = self.adjacency.starts
        return slice(starts[index], starts[index + 1])

    def links(self) -> tuple[np.ndarray, np.ndarray, np.ndarray | None]:
        """Each link once: the listener or else the lower node, the other, and its sign if any."""
        owners, once = self._each_link_once()
        signs = None if self.signs is None else self.signs[once]
        return owners[once], self.adjacency.neighbors[once], signs

    def link_weights(self) -> np.ndarray | None:
        """Each link's weight, in the order of `links()`."""
        return None if self.weights is None else self.weights[self._each_link_once()[1]]

    def with_signs(self, signs: np.ndarray) -> Network:
        """The same network with one new sign per link, in the order of `links()`."""
        first, second, _ = self.links()
        weights = self.link_weights()
        return Network.from_links(
            self.size,
            first,
            second,
            signs if weights is None else signs * weights,
            directed=self.directed,
            weighted=weights is not None,
            labels=self.labels,
            positions=self.positions,
            attributes=self.attributes,
            name=self.name,
        )

    def _each_link_once(self) -> tuple[np.ndarray, np.ndarray]:
        """Whose row each neighbour is in, and which of them stand for a link."""
        starts, neighbors = self.adjacency
        owners = np.repeat(np.arange(self.size, dtype=np.int32), np.diff(starts))
        return owners, (owners < neighbors) | self.directed


def pair_keys(first: np.ndarray, second: np.ndarray, directed: bool) -> np.ndarray:
    """Each pair as one integer, so that sorting brings its records together."""
    if not directed:
        first, second = np.minimum(first, second), np.maximum(first, second)
    return first.astype(np.int64) << 32 | second.astype(np.int64)


def run_starts(ordered: np.ndarray) -> np.ndarray:
    """Where each run of equal values begins."""
    begins = np.ones(len(ordered), bool)
    begins[1:] = ordered[1:] != ordered[:-1]
    return np.flatnonzero(begins)


def _sum_records(
    pairs: np.ndarray, values: np.ndarray, exact: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The distinct pairs whose values do not cancel, and their sums."""
    # Only a stable order, which is slower, gives a sum the same last digit on every processor.
    order = np.argsort(pairs, stable=exact)
    pairs, values = pairs[order], values[order]
    firsts = run_starts(pairs)
    sums = np.add.reduceat(values, firsts)
    # 0.1 + 0.2 − 0.3 is zero to whoever typed it, though not in binary.
    linked = abs(sums) > 1e-12 * np.add.reduceat(abs(values), firsts)
    return pairs[firsts[linked]], sums[linked]


def _from_both_ends(
    pairs: np.ndarray, sums: np.ndarray | None, weighted: bool
) -> tuple[np.ndarray, np.ndarray | None]:
    """The pairs and their reverses in order, with their sums, or else only those sums' signs."""
    ends = np.concatenate((pairs, (pairs & _LOW_HALF) << 32 | pairs >> 32))
    if sums is None:
        ends.sort()
        return ends, None
    if weighted:
        order = np.argsort(ends)
        return ends[order], np.tile(sums, 2)[order]
    # A sign can ride in the lowest bit, and sorting is several times quicker than finding an order.
    ends = np.sort(ends << 1 | np.tile(sums < 0, 2))
    return ends >> 1, 1 - 2 * (ends.astype(np.int8) & 1)
