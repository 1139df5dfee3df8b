"""Intermittency among 100 agents, against the share q of links that join opponents.

The agents of one run move together, so every interval comes from resampling whole runs.
"""

from collections.abc import Callable, Sequence
from functools import cache
from math import nan
from typing import Any

import numpy as np
import pandas as pd

from experiments.replication.estimates import Estimate, bootstrap, furthest, mean, rate
from experiments.replication.media_bias import fits
from experiments.replication.media_bias.dwell_times import lengths
from experiments.replication.media_bias.signed_networks import linked
from experiments.replication.media_bias.studies import LARGE_NETWORKS, SHARES
from experiments.replication.studies import Results

KINDS = ("stable", "turbulent")
_PER_KIND = ("mean", "exponential", "log_exponent", "exponential_before_gap")
_COLUMNS = ["q", "seed", "has_ally", *(f"{k}_{part}" for k in KINDS for part in _PER_KIND)]


def shares(lowest: float, highest: float | None = None) -> list[float]:
    return [q for q in SHARES if lowest <= q <= (lowest if highest is None else highest)]


def all_runs(results: Results) -> pd.DataFrame:
    return pd.concat(results.runs(study) for study in LARGE_NETWORKS)


def counts(results: Results, at: Sequence[float]) -> np.ndarray:
    """The number of intermittent agents in each run that has any."""
    runs = all_runs(results).query("n_intermittent > 0")
    return runs["n_intermittent"][runs["opponent_share"].isin(at)].to_numpy()


@cache
def agents(results: Results) -> pd.DataFrame:
    """A row per intermittent agent, with the fits to its dwell times of each kind."""
    rows = []
    for study in LARGE_NETWORKS:
        runs = results.runs(study).query("n_intermittent > 0")
        behavior = results.table(study, "behavior", runs).query("label == 'intermittent'")
        intermittent = behavior.groupby("seed")["agent"].agg(list)
        share_of = runs.set_index("seed")["opponent_share"]
        for seed, eras in results.table_by_run(study, "dwell_times", runs):
            q = share_of[seed]
            graph = study.start({"opponent_share": q}, seed).grid.network().to_graph()
            for agent, own in eras[eras["agent"].isin(intermittent[seed])].groupby("agent"):
                fitted = [part for kind in KINDS for part in _fitted(lengths(own, kind))]
                rows.append((q, seed, bool(linked(graph, agent, +1)), *fitted))
    table = pd.DataFrame(rows, columns=_COLUMNS)
    both = table["stable_exponential"] & table["turbulent_exponential"]
    is_briefer = table["stable_mean"] < table["turbulent_mean"]
    return table.assign(
        both_exponential=both, stable_is_briefer=is_briefer.astype(float).where(both)
    )


def _fitted(dwell_times: np.ndarray) -> tuple[float, bool, float, bool]:
    average = dwell_times.mean() if len(dwell_times) else nan
    fit = fits.exponential_fit(dwell_times)
    size = np.log10(-fit.slope) if fit.is_good else nan
    return average, fit.is_good, size, fits.exponential_fit_before_gap(dwell_times).is_good


def pooled(
    results: Results, quantity: str, at: Sequence[float], statistic: Callable[..., Any] = np.mean
) -> Estimate:
    """A statistic over the intermittent agents that have the quantity: a column, or a sum."""
    table = agents(results)
    table = table[table["q"].isin(at)]
    values = table.astype(float).eval(quantity).dropna()
    by_run = [run.to_numpy() for _, run in values.groupby(table["seed"])]
    return bootstrap(
        np.arange(len(by_run)), lambda drawn: statistic(np.concatenate([by_run[i] for i in drawn]))
    )


def mean_count(results: Results, q: float) -> Estimate:
    return mean(counts(results, [q]))


def lead_of_friendliest(results: Results) -> Estimate:
    """The mean count at q = 0.01, less the highest at any other q."""
    others = (mean_count(results, q) for q in SHARES[1:] if len(counts(results, [q])))
    return mean_count(results, SHARES[0]).minus(furthest(others))


def change_over_plateau(results: Results) -> Estimate:
    """The mean count at q = 0.4 and 0.5, over that at 0.1 and 0.2."""
    runs = all_runs(results).query("n_intermittent > 0")
    runs = runs[runs["opponent_share"].isin([0.1, 0.2, 0.4, 0.5])]
    rows = np.column_stack((runs["opponent_share"] > 0.3, runs["n_intermittent"]))

    def ratio(sample: np.ndarray) -> float:
        hostile, count = sample[:, 0] > 0, sample[:, 1]
        has_both = 0 < hostile.sum() < len(sample)
        return count[hostile].mean() / count[~hostile].mean() if has_both else nan

    return bootstrap(rows, ratio)


def runs_with(results: Results, condition: str, among: str = "q > 0") -> Estimate:
    """The share of runs in which some intermittent agent meets a condition."""
    table = agents(results).query(among)
    return rate(table.eval(condition).groupby(table["seed"]).any() if len(table) else [])
