"""The parameters that choose a network, which every model on a network shares."""

from __future__ import annotations

import math
import os
from collections.abc import Hashable, Sequence, Sized
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Literal

import networks
from models.input_files import read_once
from models.parameters import ParameterError, Parameters, parameter
from networks.limits import MAX_LINKS, MAX_NODES
from networks.notation import FIGURE_LINKS, from_notation, is_notation

if TYPE_CHECKING:
    from networks import Network

# Each generator, with the parameters that it takes.
GENERATORS = {
    "barabasi_albert": ("attachment",),
    "erdos_renyi": ("mean_degree",),
    "stochastic_block": ("mean_degree", "n_blocks", "mixing"),
    "small_world": ("mean_degree", "rewiring"),
    "nearest": ("ties", "tie_counts"),
    "geometric": ("radius",),
    "lattice": (),
    "complete": (),
}


def network_parameter(default: str) -> Any:
    return parameter(
        default,
        "Who is linked to whom",
        choices=(*GENERATORS, *FIGURE_LINKS),
        also='a network file, a networkx graph, or signed links such as "1+2 2-3"',
        takes_file=True,
    )


def size_parameter(default: int, meaning: str) -> Any:
    return parameter(default, meaning, symbol="n", low=1, high=MAX_NODES)


def _generator_parameter(name: str, default: Any, meaning: str, **details: Any) -> Any:
    users = tuple(generator for generator, taken in GENERATORS.items() if name in taken)
    return parameter(default, meaning, only={"network": users}, **details)


class NetworkParameters(Parameters):
    # Nodes that are in the network but are not counted by n_agents, such as a cascade's source.
    extra_nodes: ClassVar[int] = 0

    network: Any = network_parameter("barabasi_albert")
    n_agents: int = size_parameter(100, "Number of agents")
    attachment: int = _generator_parameter(
        "attachment", 3, "Links that each newcomer makes", symbol="m", low=1, high=MAX_NODES
    )
    mean_degree: float = _generator_parameter(
        "mean_degree", 6, "Links per agent, on average", low=0, high=MAX_NODES
    )
    n_blocks: int = _generator_parameter(
        "n_blocks", 2, "Number of communities", low=2, high=MAX_NODES
    )
    mixing: float = _generator_parameter(
        "mixing", 0.1, "Share of an agent's links that leave its community", low=0, high=1
    )
    rewiring: float = _generator_parameter(
        "rewiring", 0.1, "Chance that a link on the ring is moved at random", low=0, high=1
    )
    ties: int = _generator_parameter(
        "ties", 10, "Nearest neighbours that each agent links to", low=1, high=MAX_NODES
    )
    tie_counts: Literal["varied", "fixed"] = _generator_parameter(
        "tie_counts", "varied", "Whether the number of ties varies between agents", rare=True
    )
    radius: float = _generator_parameter(
        "radius", 0.188, "Distance within which agents are linked, in a unit square", low=0, high=2
    )

    @cached_property
    def given_network(self) -> Network | None:
        """The network, unless each run generates its own."""
        value = self.network
        if isinstance(value, str) and value in GENERATORS:
            return None
        if isinstance(value, str) and is_notation(value):
            return from_notation(value)
        if isinstance(value, networks.Network):
            return value
        is_path = isinstance(value, str | os.PathLike)
        if not (Path(value).exists() if is_path else hasattr(value, "is_multigraph")):
            raise self.not_allowed("network", value)
        try:
            if is_path:
                return read_once(networks.load_network, value)
            return networks.Network.from_graph(value)
        except ValueError as error:
            raise ParameterError("network", f"network: {error}") from None

    @property
    def n_nodes(self) -> int:
        return self.n_agents + self.extra_nodes

    @property
    def labels(self) -> Sequence[Hashable]:
        return range(self.n_nodes) if self.given_network is None else self.given_network.labels

    def node_number(self, name: str, label: Any) -> int:
        """The place in node order of a label given for parameter `name`; 7 also finds "7"."""
        if isinstance(label, float) and label.is_integer():
            label = int(label)
        for candidate in (label, str(label)):
            if candidate in self._node_numbers:
                return self._node_numbers[candidate]
        raise ParameterError(name, f"{name} names {label!r}, which is not a node of the network")

    @cached_property
    def _node_numbers(self) -> dict[Hashable, int]:
        numbers: dict[Hashable, int] = {label: place for place, label in enumerate(self.labels)}
        return {str(label): place for label, place in numbers.items()} | numbers

    def build_network(self, key: int, **options: Any) -> Network:
        if self.given_network is not None:
            return self.given_network
        from networks.generators import GENERATORS as MAKERS

        settings = {name: getattr(self, name) for name in GENERATORS[self.network]}
        return MAKERS[self.network](self.n_nodes, key, **settings, **options)

    def inapplicable(self) -> dict[str, str]:
        reasons = super().inapplicable()
        if self.given_network is not None:
            fixed = self.given_network.size - self.extra_nodes
            if not (self.given("n_agents") and self.n_agents == fixed):
                reasons["n_agents"] = f"the network fixes it at {fixed:,}"
        return reasons

    def size_from(self, values: Sized | None) -> None:
        """Let an array with a row per agent set `n_agents`, unless that was given."""
        if values is not None and len(values) and not self.given("n_agents"):
            self.derive(n_agents=len(values))

    def settle(self) -> None:
        if self.given_network is not None:
            self.derive(n_agents=self.given_network.size - self.extra_nodes)
            self.require(self.n_agents > 0, "network", "has too few nodes")
            return
        nodes = self.n_nodes
        taken = GENERATORS[self.network]
        for name, most in ("attachment", nodes), ("mean_degree", nodes), ("ties", self.n_agents):
            if name in taken:
                problem = f"is too large for n_agents={self.n_agents}: the most is {most - 1}"
                self.require(getattr(self, name) <= most - 1, name, problem)
        if "mean_degree" in taken:
            self.require(nodes > 1, "n_agents", "is too few: this network needs at least 2")
        if self.network == "stochastic_block":
            self._check_blocks()
        if self.network == "small_world":
            even = self.mean_degree > 0 and self.mean_degree % 2 == 0
            self.require(even, "mean_degree", "must be 2, 4, 6, ... on a small world")
        links = self.expected_links()
        problem = f"would make about {links:,.0f} links, and the limit is {MAX_LINKS:,}"
        self.require(links <= MAX_LINKS, taken[0] if taken else "n_agents", problem)

    def _check_blocks(self) -> None:
        nodes = self.n_nodes
        self.require(self.n_blocks <= nodes, "n_blocks", f"is more than the {nodes:,} nodes")
        size, larger = divmod(nodes, self.n_blocks)
        inside = size - 1 + larger * (size + 1) / nodes  # others in a node's block, on average
        outside, leaving = nodes - 1 - inside, self.mixing * self.mean_degree
        room = f"a node has {inside:.3g} others in its block and {outside:.3g} outside it"
        fits = self.mean_degree - inside <= leaving <= outside
        self.require(fits, "mean_degree", f"is too large for mixing={self.mixing}: {room}")

    def expected_links(self) -> float:
        """About how many links the network will have."""
        if self.given_network is not None:
            return self.given_network.n_links
        nodes = self.n_nodes
        degree = {
            "barabasi_albert": 2 * self.attachment,
            "erdos_renyi": self.mean_degree,
            "stochastic_block": self.mean_degree,
            "small_world": self.mean_degree,
            "nearest": 1.3 * self.ties,
            "geometric": math.pi * self.radius**2 * nodes,
            "lattice": 4,
            "complete": nodes,
        }[self.network]
        return nodes * min(degree, nodes - 1) / 2
