"""The six-sided die of Appendix C."""

import numpy as np
import pandas as pd

from experiments.replication.estimates import Estimate, rate
from experiments.replication.media_bias.studies import DIE, DIE_OPPONENTS
from experiments.replication.studies import Cell, Results


def learning_times(results: Results, cell: Cell) -> pd.DataFrame:
    """Runs × agents, with a gap for an agent that has not settled."""
    behavior = results.table(DIE, "behavior", results.cell(DIE, cell))
    return behavior.pivot(index="seed", columns="agent", values="learning_time")


def first_settling_times(results: Results, cell: Cell) -> np.ndarray:
    """In each run, the step by which every agent had begun a stable era, even one that broke."""
    times = []
    for seed in results.cell(DIE, cell)["seed"]:
        model = DIE.rerun(cell, seed)
        firsts = model.behavior()["learning_time"].to_numpy(copy=True)
        places, starts, _ = model.stable_eras().T
        np.fmin.at(firsts, places, starts)
        times.append(firsts.max())
    return np.array(times)


def all_settle(results: Results, cell: Cell) -> Estimate:
    return rate(learning_times(results, cell).notna().all(axis=1))


def settled_sooner(results: Results, cell: Cell, published: int) -> Estimate:
    """Where the paper's one run falls among ours: the share in which all had settled by then."""
    return rate((learning_times(results, cell) < published).all(axis=1))


def wrong_one_settles_first(results: Results) -> Estimate:
    """Among the runs in which one opponent is right and the other is wrong."""
    runs = results.cell(DIE, DIE_OPPONENTS).query("share_correct == 0.5")
    firsts = []
    for seed in runs["seed"]:
        model = DIE.rerun(DIE_OPPONENTS, seed)
        right = model.beliefs[:, model.true_bin].argmax()
        times = model.behavior()["learning_time"].fillna(model.steps)
        firsts.append(times[1 - right] < times[right])
    return rate(firsts)
