"""The run's NetworkGrid. Its graph is a window on the links, so editing it edits the run."""

import math
from collections.abc import Hashable, Iterator, MutableMapping
from functools import cached_property
from typing import Any, NoReturn

import networkx as nx
import numpy as np
from mesa.space import NetworkGrid

from engine.links import Links
from networks.network import Adjacency, Network


def links_of(network: Network) -> Links:
    """A run's links, which begin as this network's."""
    signs, weights = network.signs, network.weights
    values = weights if signs is None else signs * (1.0 if weights is None else weights)
    return Links(*network.adjacency, values, network.directed, weights is not None)


class Grid(NetworkGrid):
    """`start` is the network that the run began on."""

    def __init__(self, start: Network, links: Links, agents: Any) -> None:
        self.start, self.links, self._agents = start, links, agents
        self.link_data: dict[tuple[int, int], dict[str, Any]] = {}  # set through the graph
        self.last_drop: Any = None  # see `_Row.__delitem__`

    @cached_property
    def G(self) -> nx.Graph:
        graph = self.start.to_graph(with_links=False)
        for agent in self._agents:
            graph.nodes[agent.node]["agent"] = [agent]
        graph._node = _Nodes(graph._node)
        graph._adj = _Nodes({node: _Row(self, place) for node, place in self.places.items()})
        if self.links.directed:
            audiences = {node: _Audience(self, place) for node, place in self.places.items()}
            graph._pred = _Nodes(audiences)
        return graph

    @cached_property
    def places(self) -> dict[Hashable, int]:
        return {label: place for place, label in enumerate(self.start.labels)}

    @property
    def attributes(self) -> dict[str, list[Any]]:
        """The nodes' attributes, with any that have been set in the graph."""
        if "G" not in vars(self):
            return self.start.attributes
        nodes = self.G.nodes.values()
        every_name = dict.fromkeys(name for data in nodes for name in data)
        names = [name for name in every_name if name not in ("agent", "pos")]
        return {name: [data.get(name) for data in nodes] for name in names}

    def network(self) -> Network:
        """The links as they now stand."""
        start, links = self.start, self.links
        adjacency, signs, weights = start.adjacency, start.signs, start.weights
        if links.edits:
            listeners, others, values = links.as_they_stand()
            order = np.lexsort((others, listeners))
            starts = np.searchsorted(listeners, np.arange(start.size + 1))
            adjacency = Adjacency(starts, others[order])
            values = np.ones(len(order)) if values is None else values[order]
            if signs is not None or np.signbit(values).any():
                signs = np.where(np.signbit(values), -1, 1).astype(np.int8)
            weights = abs(values) if weights is not None or (abs(values) != 1).any() else None
        return Network(
            adjacency,
            directed=start.directed,
            signs=signs,
            weights=weights,
            labels=start.labels,
            positions=start.positions,
            attributes=self.attributes,
            name=start.name,
        )

    def place_agent(self, *_arguments: Any) -> NoReturn:
        raise NotImplementedError("every agent stays on its node: change its links instead")

    move_agent = remove_agent = place_agent

    def __setattr__(self, name: str, value: Any) -> None:
        if name == "G":
            raise AttributeError("the grid's graph cannot be replaced: add and remove its links")
        super().__setattr__(name, value)


class _Nodes(dict[Any, Any]):
    def _refuse(self, *_arguments: Any) -> NoReturn:
        raise NotImplementedError("nodes cannot be added to a run, or removed from one")

    __setitem__ = __delitem__ = clear = pop = popitem = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return _Nodes, (dict(self),)


class _Row(MutableMapping[Hashable, Any]):
    """Those whom one node listens to, by label, as networkx keeps them."""

    def __init__(self, grid: Grid, place: int) -> None:
        self._grid, self._place = grid, place

    def _others(self) -> np.ndarray:
        return self._grid.links.others[self._grid.links.row(self._place)]

    def _ends(self, label: Hashable) -> tuple[int, int]:
        return self._place, self._grid.places[label]

    def __iter__(self) -> Iterator[Hashable]:
        return map(self._grid.start.labels.__getitem__, self._others().tolist())

    def __len__(self) -> int:
        return len(self._others())

    def __getitem__(self, label: Hashable) -> "_LinkData":
        if self._grid.places[label] not in self._others():
            raise KeyError(label)
        return _LinkData(self._grid, *self._ends(label))

    def __setitem__(self, label: Hashable, data: Any) -> None:
        given, ends = dict(data), self._ends(label)
        self._grid.links.put(*ends, *_sign_and_weight(given))
        _LinkData(self._grid, *ends).update(given)

    def __delitem__(self, label: Hashable) -> None:
        """networkx deletes a link from one end and then from the other. The first does both."""
        grid, ends = self._grid, self._ends(label)
        this_drop = frozenset(ends), grid.links.edits
        last_drop, grid.last_drop = grid.last_drop, None
        if last_drop != this_drop or label in self:
            self[label].kept().clear()  # or KeyError
            grid.links.drop(*ends)
            grid.last_drop = frozenset(ends), grid.links.edits

    def copy(self) -> dict[Hashable, Any]:
        return dict(self)


class _Audience(_Row):
    """Those who listen to one node of a directed network."""

    def _others(self) -> np.ndarray:
        return self._grid.links.audience(self._place)

    def _ends(self, label: Hashable) -> tuple[int, int]:
        return self._grid.places[label], self._place


class _LinkData(MutableMapping[str, Any]):
    """A link's attributes. It shows `sign` and `weight` if it or the starting network has them."""

    def __init__(self, grid: Grid, agent: int, other: int) -> None:
        self._grid, self._ends = grid, (agent, other)

    def kept(self) -> dict[str, Any]:
        """What has been set through the graph."""
        key = self._ends if self._grid.links.directed else (min(self._ends), max(self._ends))
        return self._grid.link_data.setdefault(key, {})

    def copy(self) -> dict[str, Any]:
        start, value = self._grid.start, self._grid.links.value(*self._ends, -1)
        data = dict(self.kept()) if self._grid.link_data else {}
        if start.signs is not None or math.copysign(1, value) < 0 or "sign" in data:
            data["sign"] = int(math.copysign(1, value))
        if start.weights is not None or abs(value) != 1 or "weight" in data:
            data["weight"] = abs(value)
        return data

    def __iter__(self) -> Iterator[str]:
        return iter(self.copy())

    def __len__(self) -> int:
        return len(self.copy())

    def __getitem__(self, name: str) -> Any:
        return self.copy()[name]

    def __setitem__(self, name: str, value: Any) -> None:
        if name in ("sign", "weight"):
            data = self.copy() | {name: value}
            self._grid.links.put(*self._ends, *_sign_and_weight(data))
        self.kept()[name] = value

    def __delitem__(self, name: str) -> None:
        if name in ("sign", "weight"):
            self[name] = 1
        del self.kept()[name]

    def __repr__(self) -> str:
        return repr(self.copy())


def _sign_and_weight(data: dict[str, Any]) -> tuple[float, float]:
    """As in a file, a negative weight means opponents."""
    sign, weight = data.get("sign", 1), data.get("weight", 1)
    return (-1, -weight) if weight < 0 else (sign, weight)
