"""What the censuses of three, four and five agents show."""

from collections.abc import Callable
from functools import cache
from math import isnan, nan
from typing import Any

import networkx as nx
import numpy as np
import pandas as pd

from experiments.replication.estimates import Estimate, exact, furthest, rate
from experiments.replication.media_bias.signed_networks import (
    as_graph,
    census_name,
    linked,
    mixed_networks,
    unbalanced_triads,
)
from experiments.replication.media_bias.studies import CENSUS, PAPER_CENSUS_RUNS
from experiments.replication.studies import Results
from rules.eras import TYPES

Structure = Callable[[nx.Graph, int], bool]

TYPE_COUNTS = {name: f"n_type_{name.lower()}" for name in TYPES}
MOST_CASES = 300  # of each type, when runs are replayed to look at their agents
OF_NO_TYPE = "n_intermittent == n_type_other"


def intermittent_runs(results: Results, size: int) -> pd.DataFrame:
    """In order of replicate, so that the first few are a fair sample of all networks."""
    runs = results.runs(CENSUS[size]).query("n_intermittent > 0")
    return runs.sort_values(["replicate", "seed"])


@cache
def networks(results: Results, size: int) -> pd.DataFrame:
    """A row per network, the most often intermittent first: that `rate` with `low` and `high`, the
    runs with an agent of each type, the commonest `type`, and the commonest number of `agents`."""
    rows = []
    for network, runs in results.runs(CENSUS[size]).groupby("network"):
        share, low, high, count = rate(runs["any_intermittent"])
        row = {"network": network, "runs": count, "rate": share, "low": low, "high": high}
        row |= {f"runs_{kind}": np.count_nonzero(runs[n]) for kind, n in TYPE_COUNTS.items()}
        if share:
            row["type"] = max(TYPES, key=lambda kind: runs[TYPE_COUNTS[kind]].sum())
            row["agents"] = runs["n_intermittent"][runs["any_intermittent"]].mode()[0]
        rows.append(row)
    columns = ["network", "runs", "rate", "low", "high", *(f"runs_{kind}" for kind in TYPES)]
    table = pd.DataFrame(rows, columns=[*columns, "type", "agents"]).astype({"agents": "Int64"})
    return table.sort_values("rate", ascending=False, kind="stable")


def intermittent_networks(results: Results, size: int) -> pd.DataFrame:
    return networks(results, size).query("rate > 0").set_index("network")


def runs_to_find(results: Results, size: int) -> np.ndarray:
    """How many runs of each intermittent network it took to see that, in rising order."""
    return np.sort(intermittent_runs(results, size).groupby("network")["replicate"].min()) + 1


def count_all_networks(results: Results) -> Estimate:
    """More runs can only add to it, so a smaller census still bounds it from below."""
    count = count_networks(results, "rate > 0")
    if isnan(count.low):
        return count._replace(low=count.value, high=len(mixed_networks(4)))
    return count


def count_networks(results: Results, where: str) -> Estimate:
    return _of_census(results, len(intermittent_networks(results, 4).query(where)))


def _of_census(results: Results, value: float) -> Estimate:
    """Most networks of four are found by rare runs, so a smaller census gives no interval."""
    runs = len(results.runs(CENSUS[4]))
    at_paper_scale = results.replicates(CENSUS[4]) >= PAPER_CENSUS_RUNS
    return exact(value, runs) if at_paper_scale else Estimate(value, nan, nan, runs)


def type_a_rate(results: Results) -> Estimate:
    return rate(results.runs(CENSUS[4], {"network": census_name("type_a")})["any_intermittent"])


def highest_other_rate(results: Results) -> Estimate:
    runs = results.runs(CENSUS[4])
    others = runs[runs["network"] != census_name("type_a")]
    return furthest(rate(found) for _, found in others.groupby("network")["any_intermittent"])


def replay(run: Any, **changes: Any) -> Any:
    """The model behind a row of any census."""
    return CENSUS[4].rerun({"network": run.network} | changes, run.seed)


@cache
def cases(results: Results, size: int, kind: str, network: str | None = None) -> pd.DataFrame:
    """The first runs that have `agents` of a type, with the `stable` eras of the `agent` that has
    the most, and the `wrong_bias`: of the biases at which the agents end, the furthest off."""
    runs = intermittent_runs(results, size).query(f"{TYPE_COUNTS[kind]} > 0")
    runs = runs if network is None else runs[runs["network"] == census_name(network)]
    rows = []
    for run in runs.head(MOST_CASES).itertuples():
        model = replay(run)
        behavior = model.behavior()
        typed = behavior[behavior["type"] == kind]
        place, agents = typed["eras"].idxmax(), typed["agent"]
        places, _, lengths = model.stable_eras().T
        stable = lengths[places == place]
        peaks = model.beliefs.argmax(axis=1)
        wrong_bias = model.theta[peaks[np.abs(peaks - model.true_bin).argmax()]]
        rows.append((run.network, run.seed, list(agents), agents[place], stable, wrong_bias))
    columns = ["network", "seed", "agents", "agent", "stable", "wrong_bias"]
    return pd.DataFrame(rows, columns=columns)


def has_two_allies_and_an_opponent(graph: nx.Graph, agent: int) -> bool:
    return len(linked(graph, agent, +1)) >= 2 and bool(linked(graph, agent, -1))


def has_ally_with_its_own_opponent(graph: nx.Graph, agent: int) -> bool:
    opponents = linked(graph, agent, -1)
    return any(linked(graph, ally, -1) - opponents for ally in linked(graph, agent, +1))


def has_ally_and_opponent(graph: nx.Graph, agent: int) -> bool:
    return bool(linked(graph, agent, +1) and linked(graph, agent, -1))


def is_in_unbalanced_triad(graph: nx.Graph, agent: int) -> bool:
    return any(agent in triad for triad in unbalanced_triads(graph))


def lacking(results: Results, kind: str, needed: Structure) -> Estimate:
    """The share of a type's runs, among four agents, that do without a structure."""
    return rate(np.logical_not(_some_agent_has(cases(results, 4, kind), needed)))


def type_c_in_triads(results: Results) -> Estimate:
    """The share of Type C networks in which such an agent is in an unbalanced triad."""
    embedded = [
        any(_some_agent_has(cases(results, 4, "C", network), is_in_unbalanced_triad))
        for network in intermittent_networks(results, 4).query("type == 'C'").index
    ]
    return _of_census(results, rate(embedded).value)


def _some_agent_has(runs: pd.DataFrame, needed: Structure) -> list[bool]:
    """One is enough, since its allies may only follow it, as agent 2 does in Figure 2(b)."""
    return [
        any(needed(as_graph(run.network), agent) for agent in run.agents)
        for run in runs.itertuples()
    ]


def untyped_share(results: Results, size: int) -> Estimate:
    """The share of intermittent runs in which no agent is of Type A, B or C."""
    return rate(intermittent_runs(results, size).eval(OF_NO_TYPE))
