"""The four parameters that apply an intervention, and the choice of whom it reaches."""

import logging
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

import numpy as np

from engine.streams import permutation
from models.parameters import Parameter, ParameterError, in_words, parameter, suggest
from networks.network import Network

NAMES = ("intervention", "budget", "who", "at_step")
WAYS = ("random", "hubs", "leaves", "brokers")
BETWEENNESS_WORK = 1_000_000  # nodes and links visited; past that, it is sampled
FEWEST_PIVOTS = 16


class InterventionChoices:
    """Only a model that has interventions has these."""

    intervention = parameter(
        "none", "What is done to some of the agents", choices=("none",), also="…"
    )
    budget = parameter(0.1, "Share of the agents that the intervention reaches", low=0, high=1)
    who = parameter(
        "random",
        "Whom it reaches: anyone, the most or least listened to, or those on most shortest paths",
        choices=WAYS,
        also="attribute=value, from the network's nodes",
    )
    at_step = parameter(
        0, "It is applied after this step; 0 is before the first", low=0, high=10**9
    )


def parameters_for(
    titles: Mapping[str, str], declared: Mapping[str, Parameter]
) -> dict[str, Parameter]:
    choice = replace(declared["intervention"], choices=("none", *titles), also="")
    choice.checked(choice.default)
    only = {"intervention": tuple(titles)}
    return {"intervention": choice} | {
        name: replace(declared[name], only=only) for name in NAMES[1:]
    }


def check(parameters: Any) -> None:
    """All that can be known to be wrong before a run."""
    if getattr(parameters, "intervention", "none") == "none":
        return
    last = getattr(parameters, "max_steps", None)
    problem = f"is past the end of the run, at step {last or 0:,}"
    parameters.require(last is None or parameters.at_step <= last, "at_step", problem)
    size = parameters.n_agents
    problem = f"reaches nobody among {size:,} agents: it must be 0, or over {0.5 / size:.3g}"
    parameters.require(parameters.budget == 0 or round(parameters.budget * size), "budget", problem)
    if parameters.who not in WAYS:
        if not (isinstance(parameters.who, str) and "=" in parameters.who):
            raise parameters.not_allowed("who", parameters.who)
        if parameters.given_network is not None and parameters.at_step == 0:
            _matching(parameters.who, parameters.given_network.attributes)


def reached(model: Any, eligible: np.ndarray) -> np.ndarray:
    """The places of those whom the intervention reaches. A larger budget adds to them."""
    count, who = round(model.budget * len(eligible)), model.who
    order = eligible[permutation(model.stream("intervention"), len(eligible))]
    if who in ("hubs", "leaves", "brokers") and count:
        scores = _betweenness(model) if who == "brokers" else _audiences(model.link_table)
        order = order[np.argsort(scores[order] * (1 if who == "leaves" else -1), kind="stable")]
    elif who not in WAYS:
        order = order[_matching(who, model.grid.attributes)[order]]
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


def _matching(who: str, attributes: Mapping[str, list[Any]]) -> np.ndarray:
    name, _, wanted = (part.strip() for part in who.partition("="))
    if name not in attributes:
        known = f" They have {in_words(map(repr, attributes))}." if attributes else ""
        problem = f"names an attribute that the nodes lack.{suggest(name, attributes) or known}"
        raise ParameterError.bad_value("who", who, problem)
    texts = [None if value is None else _as_text(value) for value in attributes[name]]
    if _as_text(wanted) not in texts:
        some = ", ".join(
            sorted({str(value) for value in attributes[name] if value is not None})[:8]
        )
        raise ParameterError.bad_value(
            "who", who, f"reaches nobody: {name} has values such as {some}"
        )
    return np.array(texts, object) == _as_text(wanted)


def _as_text(value: Any) -> str:
    """So that 1 finds 1.0, and true finds True."""
    text = str(value).removesuffix(".0")
    return text.lower() if text.lower() in ("true", "false") else text


@lru_cache(maxsize=64)
def _say_fewer(who: str, found: int, count: int) -> None:
    message = "Only %s agents have %s, so the intervention reaches them, and not %s."
    logging.getLogger("models").warning(message, f"{found:,}", who, f"{count:,}")
