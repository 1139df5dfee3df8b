"""Whom an intervention reaches, for a `budget` and a `who`."""

import logging
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from engine.streams import permutation
from models.parameters import ParameterError, in_words, suggest
from networks.network import Network

WAYS = ("random", "hubs", "leaves", "brokers")
BETWEENNESS_WORK = 1_000_000  # nodes and links visited; past that, it is sampled
FEWEST_PIVOTS = 16


def count_within(budget: float, size: int) -> int:
    count = round(budget * size)
    if budget and not count:
        problem = f"reaches nobody among {size:,} agents: it must be 0, or over {0.5 / size:.3g}"
        raise ParameterError.bad_value("budget", budget, problem)
    return count


def reached(model: Any, eligible: np.ndarray) -> np.ndarray:
    """The places of those whom the intervention reaches. A larger budget adds to them."""
    count, who = count_within(model.budget, len(eligible)), model.who
    order = eligible[permutation(model.stream("intervention"), len(eligible))]
    if who in ("hubs", "leaves", "brokers") and count:
        scores = _betweenness(model) if who == "brokers" else _audiences(model.link_table)
        order = order[np.argsort(scores[order] * (1 if who == "leaves" else -1), kind="stable")]
    elif who not in WAYS:
        order = order[matching(who, model.grid.attributes)[order]]
        if count and not len(order):
            raise ParameterError.bad_value("who", who, "reaches nobody")
        if len(order) < count:
            _say_fewer(who, len(order), count)
    return order[:count]


def _audiences(links: Any) -> np.ndarray:
    if not links.directed:
        return links.ends - links.starts
    return np.bincount(links.as_they_stand()[1], minlength=len(links.starts))


def _betweenness(model: Any) -> np.ndarray:
    is_as_given = model.parameters.given_network is not None and not model.link_table.edits
    if is_as_given:
        return _betweenness_once(model.parameters.given_network)
    return _betweenness_of(model.grid.network())


def _betweenness_of(network: Network) -> np.ndarray:
    """By the number of links on a path, whatever their signs and weights."""
    import networkx as nx

    graph = nx.empty_graph(network.size, nx.DiGraph if network.directed else nx.Graph)
    graph.add_edges_from(np.column_stack(network.links()[:2]).tolist())
    pivots = max(BETWEENNESS_WORK // (network.size + network.n_links), FEWEST_PIVOTS)
    scores = nx.betweenness_centrality(graph, pivots if pivots < network.size else None, seed=0)
    return np.round(list(scores.values()), 12)  # so that equals tie, and go in random order


_betweenness_once = lru_cache(maxsize=4)(_betweenness_of)


def matching(who: str, attributes: Mapping[str, list[Any]]) -> np.ndarray:
    """Whether each node fits `attribute=value`."""
    name, _, wanted = (part.strip() for part in who.partition("="))
    if name not in attributes:
        known = f" They have {in_words(map(repr, attributes))}." if attributes else ""
        problem = f"names an attribute that the nodes lack.{suggest(name, attributes) or known}"
        raise ParameterError.bad_value("who", who, problem)
    texts = [None if value is None else _as_text(value) for value in attributes[name]]
    if _as_text(wanted) not in texts:
        values = sorted({str(value) for value in attributes[name] if value is not None})
        problem = f"reaches nobody: {name} has values such as {', '.join(values[:8])}"
        raise ParameterError.bad_value("who", who, problem)
    return np.array(texts, object) == _as_text(wanted)


def _as_text(value: Any) -> str:
    """So that 1 finds 1.0, and true finds True."""
    text = str(value).removesuffix(".0")
    return text.lower() if text.lower() in ("true", "false") else text


@lru_cache(maxsize=64)
def _say_fewer(who: str, found: int, count: int) -> None:
    message = "Only %s agents have %s, so the intervention reaches them, and not %s."
    logging.getLogger("models").warning(message, f"{found:,}", who, f"{count:,}")
