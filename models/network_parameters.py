"""The parameters that choose a network, which every model on a network shares."""

from __future__ import annotations

import logging
import math
import os
from collections.abc import Hashable, Sequence, Sized
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

import numpy as np

import networks
from models import interventions
from models.input_files import read_once
from models.parameters import ParameterError, parameter
from models.schema import Parameters
from networks.generators import GENERATORS as MAKERS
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


def size_parameter(default: int, meaning: str) -> Any:
    return parameter(default, meaning, symbol="n", low=1, high=MAX_NODES, at_setup=True)


def _generator_parameter(name: str, default: Any, meaning: str, **details: Any) -> Any:
    users = tuple(generator for generator, taken in GENERATORS.items() if name in taken)
    return parameter(default, meaning, only={"network": users}, at_setup=True, **details)


def _file_parameter(meaning: str, also: str) -> Any:
    return parameter(None, meaning, also=also, at_setup=True, rare=True)


class NetworkChoices:
    network = parameter(
        "barabasi_albert",
        "Who is linked to whom",
        choices=(*GENERATORS, *FIGURE_LINKS),
        also='a network file, a networkx graph, or signed links such as "1+2 2-3"',
        takes_file=True,
        at_setup=True,
    )
    n_agents = size_parameter(100, "Number of agents")
    attachment = _generator_parameter(
        "attachment", 3, "Links that each newcomer makes", symbol="m", low=1, high=MAX_NODES
    )
    mean_degree = _generator_parameter(
        "mean_degree", 6.0, "Links per agent, on average", low=0, high=MAX_NODES
    )
    n_blocks = _generator_parameter("n_blocks", 2, "Number of communities", low=2, high=MAX_NODES)
    mixing = _generator_parameter(
        "mixing", 0.1, "Share of an agent's links that leave its community", low=0, high=1
    )
    rewiring = _generator_parameter(
        "rewiring", 0.1, "Chance that a link on the ring is moved at random", low=0, high=1
    )
    ties = _generator_parameter(
        "ties", 10, "Nearest neighbours that each agent links to", low=1, high=MAX_NODES
    )
    tie_counts = _generator_parameter(
        "tie_counts",
        "varied",
        "Whether the number of ties varies between agents",
        choices=("varied", "fixed"),
        rare=True,
    )
    radius = _generator_parameter(
        "radius", 0.188, "Distance within which agents are linked, in a unit square", low=0, high=2
    )
    directed = parameter(
        False,
        "Whether a link from a to b means only that a listens to b; 'reversed' if a speaks to b",
        choices=(False, True, "reversed"),
        at_setup=True,
        rare=True,
    )
    weighted = parameter(False, "Keep the sizes of the links' weights", at_setup=True, rare=True)
    network_columns = _file_parameter(
        "The file's columns for source, target and perhaps value", "two or three names or numbers"
    )
    network_part = _file_parameter(
        "The file's sheet, or one network of several", "a name or a number"
    )


class NetworkParameters(Parameters):
    # Nodes that are in the network but are not counted by n_agents, such as a cascade's source.
    extra_nodes: ClassVar[int] = 0
    uses_signs: ClassVar[bool] = True
    uses_weights: ClassVar[bool] = True

    @cached_property
    def given_network(self) -> Network | None:
        """The network, unless each run generates its own."""
        value = self.network
        if self._is_generated:
            return None
        try:
            if isinstance(value, networks.Network):
                return value.both_ways() if self.directed and not value.directed else value
            if self._is_typed:
                return from_notation(value, self.directed)
            if self._is_file and Path(value).expanduser().exists():
                columns = self.network_columns
                columns = tuple(columns) if isinstance(columns, list) else columns
                options = self.directed, self.weighted, columns, self.network_part
                return read_once(_load, value, *options)
            if hasattr(value, "is_multigraph"):
                return networks.Network.from_graph(value, self.directed, self.weighted)
        except ValueError as error:
            raise ParameterError("network", f"network: {error}") from None
        raise self.not_allowed("network", value)

    @property
    def _is_typed(self) -> bool:
        return isinstance(self.network, str) and is_notation(self.network)

    @property
    def _is_generated(self) -> bool:
        return isinstance(self.network, str) and self.network in GENERATORS

    @property
    def _is_file(self) -> bool:
        is_text = isinstance(self.network, str | os.PathLike)
        return is_text and not (self._is_generated or self._is_typed)

    @property
    def n_nodes(self) -> int:
        return self.n_agents + self.extra_nodes

    @property
    def labels(self) -> Sequence[Hashable]:
        return range(self.n_nodes) if self.given_network is None else self.given_network.labels

    def build_network(self, key: int, **options: Any) -> Network:
        if self.given_network is not None:
            return self.given_network
        settings = {name: getattr(self, name) for name in GENERATORS[self.network]}
        network = MAKERS[self.network](self.n_nodes, key, **settings, **options)
        return network.both_ways() if self.directed else network

    def ruled_out(self) -> dict[str, str]:
        reasons = super().ruled_out()
        if not self._is_file:
            reasons["network_columns"] = reasons["network_part"] = "the network is not a file"
        is_unweighted = isinstance(self.network, networks.Network) and self.network.weights is None
        if self.weighted and (self._is_generated or self._is_typed or is_unweighted):
            reasons["weighted"] = "this network brings no weights"
        if self.weighted and not self.uses_weights:
            reasons["weighted"] = "this model's rules have no place for weights"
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
        for name, declared in self.schema.declared.items():
            can_set_size = declared.by_node and not self.extra_nodes
            if can_set_size and isinstance(getattr(self, name), list | tuple | np.ndarray):
                self.size_from(getattr(self, name))
        self._settle_network()
        self._say_if_signs_are_lost()
        interventions.check(self)
        super().settle()

    def _say_if_signs_are_lost(self) -> None:
        network = self.given_network
        if not self.uses_signs and network is not None and network.signs is not None:
            _say_plain_ties(network)

    def _settle_network(self) -> None:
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


def _load(path: Path, directed: Any, weighted: bool, columns: Any, part: Any) -> Network:
    return networks.load_network(
        path, directed=directed, weighted=weighted, columns=columns, part=part
    )


@lru_cache(maxsize=4)  # once, though every cell of a sweep asks
def _say_plain_ties(network: Network) -> None:
    if hostile := np.count_nonzero(network.signs == -1) // (1 if network.directed else 2):
        message = "This model has no opponents, so it treats hostile links (%s) as plain ties."
        logging.getLogger("models").warning(message, f"{hostile:,}")
