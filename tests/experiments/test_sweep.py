"""`sweep()` from Python: its designs, its seeds and its rows."""

import json
import math
import os
import weakref
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import experiments
from agents import Dog, Voter
from experiments import Between, SweepError, read_table
from experiments.running.work import run_seed
from experiments.running.workers import Worker
from models import ElectionModel, MediaBiasModel, PavlovModel
from models.catalog import find_model

sweep = partial(experiments.sweep, seed=1, workers=1, plots=False, progress=False)


@pytest.mark.parametrize(
    ("model", "grid"),
    [
        ("election", {"voters": ["neural", "fixed"], "confidence": [1, math.inf], "n_agents": 30}),
        ("election", [{"target": [0, 1], "tamper": False}, {"ghost": 2}, {"ghost_rank": 3}]),
        ("echo-chamber", {"network": ["nearest", "lattice"], "ties": [3, 5], "n_agents": 48}),
        ("pavlov", {"interference": [True, False], "learning_rate": np.linspace(0.1, 0.3, 2)}),
        (
            "media-bias",
            {
                "network": ["1+2 2-3", "complete"],
                "n_agents": 5,
                "opponent_share": [0.2, 0.5],
                "partisans": [None, {2: 0.4}],
                "max_steps": 50,
            },
        ),
    ],
)
def test_a_rows_parameters_and_seed_reproduce_it(model, grid):
    rows = sweep(model, grid, runs=2)
    assert rows.error.isna().all()
    names = rows.columns[: rows.columns.get_loc("replicate")]
    for _, row in rows.iterrows():
        again = find_model(model).model(**row[names], rng=row.seed)
        again.run()
        for name, value in again.summary().items():
            np.testing.assert_equal(row[f"{name}_result" if name in names else name], value)


def test_a_parameter_is_left_out_of_cells_where_it_cannot_apply():
    rows = sweep("election", {"voters": ["neural", "fixed"], "confidence": [1, 2]})
    assert rows.voters.tolist() == ["neural", "fixed", "fixed"]
    np.testing.assert_equal(rows.confidence.to_numpy(), [np.nan, 1, 2])


def test_a_runs_seed_follows_from_its_own_parameters_alone():
    wide = sweep("pavlov", {"repeats": [1, 2, 3], "max_steps": [5, 200]}, runs=4)
    narrow = sweep("pavlov", {"max_steps": "200", "repeats": [3.0, 2]}, runs=2)
    implicit = sweep("pavlov", {"repeats": 2}, runs=2)
    assert wide.seed.is_unique
    assert len(wide.merge(narrow)) == 4
    assert len(wide.merge(implicit)) == 2
    assert set(sweep("pavlov", {"repeats": 2}, runs=2, seed=2).seed).isdisjoint(wide.seed)


def test_seeds_stay_as_stored_results_have_them():
    assert sweep("pavlov", {"repeats": 2}, runs=2).seed.tolist() == [
        944068873197256,
        338596419163460,
    ]
    assert sweep("echo-chamber", {"network": nx.karate_club_graph()}).seed.tolist() == [
        860442411293164
    ]


def test_seeds_fit_a_spreadsheet_and_spread_evenly():
    seeds = np.array([run_seed("1 paired", replicate) for replicate in range(20_000)])
    assert len(set(seeds)) == len(seeds)
    assert 0 <= seeds.min() <= seeds.max() < 10**15
    assert np.bincount(seeds // 10**14) == pytest.approx([2000] * 10, abs=200)


def test_paired_cells_share_their_electorates():
    rows = sweep("election", {"tamper": [True, False]}, runs=10, paired=True)
    one, other = (part.reset_index() for _, part in rows.groupby("tamper"))
    assert one.seed.is_unique
    assert_frame_equal(one[["seed", "target", "ghost"]], other[["seed", "target", "ghost"]])


def test_a_drawn_seed_is_recorded_and_used_to_resume(tmp_path):
    first = sweep("pavlov", runs=2, seed=None, out=tmp_path)
    seed = json.loads((tmp_path / "manifest.json").read_text())["seed"]
    assert first.attrs["seed"] == seed != sweep("pavlov", seed=None).attrs["seed"]
    assert_frame_equal(
        sweep("pavlov", runs=5, seed=None, out=tmp_path), sweep("pavlov", runs=5, seed=seed)
    )
    assert_frame_equal(sweep("pavlov", runs=2, seed=None, out=tmp_path), first)


def test_workers_change_nothing_and_are_kept_for_the_next_sweep():
    grid = {"radius": [0.1, 0.2, 0.3], "n_agents": 20}
    expected = sweep("election", grid, runs=200)
    assert_frame_equal(sweep("election", grid, runs=200, workers=2), expected, rtol=0)
    pools = set(Worker._idle)
    assert_frame_equal(sweep("election", grid, runs=200, workers=2), expected, rtol=0)
    assert set(Worker._idle) == pools != set()


@pytest.mark.parametrize("sample", ["lhs", "sobol"])
def test_a_sample_has_one_point_in_each_stratum(sample):
    grid = {"learning_rate": Between(1, 3), "repeats": Between(1, 16), "interference": [0, 1]}
    rows = sweep("pavlov", grid, sample=sample, samples=16)
    for _, part in rows.groupby("interference"):
        assert sorted(((part.learning_rate - 1) * 8).astype(int)) == list(range(16))
        assert sorted(part.repeats) == list(range(1, 17))
    assert_frame_equal(rows, sweep("pavlov", grid, sample=sample, samples=16))


def test_graphs_and_arrays_are_known_by_their_content(tmp_path):
    def grid(last):
        graphs = [nx.grid_2d_graph(2, 2), nx.path_graph("abcd"), nx.path_graph(4)]
        return {"network": graphs, "voters": "fixed", "confidence": np.array([1, 2, 3, last])}

    sweep("election", grid(4), out=tmp_path, tables=["agents"])
    rows = sweep("election", grid(4), runs=2, out=tmp_path, tables=["agents"])
    assert rows.network.nunique() == 3
    agents = read_table(tmp_path, "agents")
    assert {"(0, 1)", "a", "3"} <= set(agents.node)
    assert agents.confidence_result[:4].tolist() == [1, 2, 3, 4]
    with pytest.raises(SweepError, match="other values of confidence"):
        sweep("election", grid(5), out=tmp_path, tables=["agents"])


def test_a_graph_is_read_with_its_cells_direction_and_weights_and_shown_by_its_name():
    graph = nx.DiGraph(name="fan")
    graph.add_weighted_edges_from([(0, 1, 3), (0, 2, 1)])
    grid = {"network": graph, "directed": [False, True, "reversed"], "weighted": [False, True]}
    rows = sweep(
        "degroot", grid | {"opinions": np.array([0, 1, 0]), "max_steps": 1}, compiled=False
    )
    assert set(rows.network) == {"fan"}
    totals = [1 / 3 + 1 / 2, 3 / 5 + 1 / 4, 1 / 3 + 1, 3 / 5 + 1, 1 / 2, 1 / 4]
    assert (3 * rows.mean_opinion).tolist() == pytest.approx(totals)


def test_graphs_that_differ_only_in_their_nodes_attributes_are_two_cells_with_one_seed():
    graphs = [nx.path_graph(3), nx.path_graph(3)]
    for node, graph in enumerate(graphs):
        graph.name = "path"
        graph.nodes[node]["role"] = "boss"
    grid = {"intervention": "zealot", "who": "role=boss", "budget": 0.3, "opinions": np.zeros(3)}
    rows = sweep("degroot", grid | {"network": graphs, "max_steps": 1}, compiled=False)
    assert (rows.network.nunique(), rows.seed.nunique()) == (2, 1)
    assert (3 * rows.mean_opinion).tolist() == pytest.approx([1 + 1 / 3, 2])


def test_tables_hold_what_the_model_gives_for_each_run(tmp_path):
    given = {"network": "type_a", "max_steps": 2000}
    tables = ["steps", "agents", "dwell_times", "behavior"]
    rows = sweep("media-bias", given, runs=3, out=tmp_path, tables=tables, collect_every=500)
    for seed in rows.seed:
        model = MediaBiasModel(**given, rng=seed, collect_every=500)
        model.run()
        steps, agents, dwell, behavior = (
            read_table(tmp_path, name).query(f"seed == {seed}") for name in tables
        )
        assert steps.step.tolist() == [0, 500, 1000, 1500, 2000]
        collector = model.datacollector
        assert list(steps.mean_belief) == list(collector.get_model_vars_dataframe().mean_belief)
        np.testing.assert_equal(
            list(agents.belief), list(collector.get_agent_vars_dataframe().belief)
        )
        assert list(dwell.node) == list(dwell.agent)
        assert list(behavior.node) == list(agents.node[:4])
        assert list(dwell.length) == list(model.dwell_times().length)
        assert list(behavior.label) == list(model.behavior().label)


def test_a_subclass_takes_effect_and_meets_the_stock_agents_seeds():
    class Sincere(Voter):
        def vote(self):
            self.ballot = self.ranking[0]

    rows = sweep("election", {"n_agents": 30}, runs=5, agent_class=Sincere, compiled=False)
    stock = sweep("election", {"n_agents": 30, "voters": "fixed"}, runs=5)
    assert rows.seed.tolist() == stock.seed.tolist()
    assert rows.winner.tolist() != stock.winner.tolist()
    for row in rows.itertuples():
        voters = ElectionModel(n_agents=30, voters="fixed", rng=row.seed).agents
        firsts = np.bincount([voter.ranking[0] for voter in voters], minlength=10)
        assert firsts[row.winner] == firsts.max()


@pytest.mark.parametrize("out", ["~/res", "run-14:30", "s3:a=1/[x]%20"])
def test_a_folders_name_is_only_a_name(lab, monkeypatch, out):
    if os.name == "nt" and ":" in out:
        pytest.skip("Windows allows no colon in a name")
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(lab.orders))
    sweep("pavlov", out=out, tables=["steps"])
    rows = sweep("pavlov", runs=2, out=out, tables=["steps"])
    assert_frame_equal(rows, sweep("pavlov", runs=2))
    assert_frame_equal(read_table(out), rows)
    assert Path(out.replace("~", "orders"), "summary.csv").exists()


def test_a_finished_runs_arrays_are_freed_at_once():
    tables, alive = [], []

    class Watched(PavlovModel):
        def prepare(self):
            super().prepare()
            alive.append(sum(table() is not None for table in tables))
            tables.append(weakref.ref(self.link_table))

    sweep(Watched, {"max_steps": 1}, runs=3, compiled=False)
    assert alive == [0, 0, 0]


def test_failed_runs_are_not_silent():
    class Broken(Dog):
        def step(self):
            raise KeyError("bell")

    with pytest.warns(RuntimeWarning, match="(?s)2 of the runs failed.*KeyError.*in step"):
        assert sweep("pavlov", runs=2, agent_class=Broken).error.count() == 2


def test_an_interrupt_wrapped_by_compiled_code_is_not_taken_for_a_result():
    class Interrupted(Dog):
        def step(self):
            raise SystemError("returned a result with an exception set") from KeyboardInterrupt()

    with pytest.raises(KeyboardInterrupt):
        sweep("pavlov", agent_class=Interrupted)


def test_a_script_with_its_own_class_needs_no_main_guard_and_can_resume(lab):
    script = """\
from agents import Voter
from experiments import sweep
class Loyal(Voter):
    def vote(self):
        self.ballot = FAVOURITE
FAVOURITE, QUICKLY = 4, {"out": "out", "plots": False, "compiled": False}
sweep("election", {"n_agents": 9}, SETTINGS, agent_class=Loyal, **QUICKLY)
"""
    for settings in ("runs=1, workers=2", "runs=3, workers=1"):
        (lab.folder / "script.py").write_text(script.replace("SETTINGS", settings))
        assert lab.start("script.py").wait() == 0
    assert pd.read_parquet("out/runs.parquet").winner.tolist() == [4, 4, 4]


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ({"radios": 0.1}, {}, "Did you mean 'radius'"),
        ({"radius": [0.1, 0.2, 3]}, {}, "radius=3 is not allowed"),
        ({"radius": []}, {}, "radius has no values"),
        ({"confidence": [1, 2]}, {}, "applies to no cell: it needs voters to be 'fixed'"),
        ({"seed": [1, 2]}, {}, "cannot be swept"),
        ({"n_agents": range(1, 10**4), "max_steps": range(1, 10**9)}, {}, "limit is 100,000"),
        ({"radius": Between(0, 1)}, {}, "needs sample"),
        ({"radius": Between(0, 3)}, {"sample": "lhs", "samples": 1}, "radius=3 is not allowed"),
        ({"radius": Between(1, 0)}, {"sample": "lhs", "samples": 1}, "must rise"),
        ({}, {"sample": "lhs", "samples": 4}, "nothing to sample"),
        ([], {}, "the grid must"),
        ({}, {"runs": 0}, "runs=0"),
        ({}, {"seed": -1}, "seed=-1"),
        ({}, {"timeout": 0}, "timeout=0"),
        ({}, {"workers": 0}, "workers=0"),
        ({}, {"tables": ["step"]}, "Did you mean 'steps'"),
        ({}, {"collect_every": 5}, "applies only"),
        ({}, {"agent_class": Dog}, "subclass of Voter"),
    ],
)
def test_a_mistake_stops_the_sweep_before_it_makes_a_folder(tmp_path, grid, options, message):
    with pytest.raises(ValueError, match=message):
        sweep("election", grid, out=tmp_path / "out", **options)
    assert not (tmp_path / "out").exists()
