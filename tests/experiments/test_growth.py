"""A folder that has grown is compared, row for row, with a fresh sweep."""

from functools import partial
from pathlib import Path

import networkx as nx
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import experiments
from experiments import Between, SweepError, read_table

sweep = partial(experiments.sweep, seed=1, workers=1, plots=False, progress=False)
QUICKLY = "--workers 1 --no-plots"
SAMPLED = {"radius": Between(0.1, 0.4), "repeats": Between(1, 4), "n_agents": 9}


def assert_same_folders(one, other):
    assert {path.name for path in Path(one).iterdir()} == {p.name for p in Path(other).iterdir()}
    for path in Path(other).glob("*.parquet"):
        assert_frame_equal(pd.read_parquet(Path(one, path.name)), pd.read_parquet(path), rtol=0)
    for path in Path(other).glob("*.csv"):
        assert Path(one, path.name).read_bytes() == path.read_bytes()


@pytest.mark.parametrize(
    ("small", "large", "options", "more"),
    [
        ({"repeats": [1, 3]}, {"repeats": [4, 3, 2, 1]}, {}, {"runs": 3}),
        ({"repeats": [1, 3]}, {"tamper": [False, True], "repeats": [1, 3]}, {"paired": True}, {}),
        ({"radius": 1}, {"radius": [0.5, 1], "target": [None, 2]}, {}, {}),
        (
            {"network": nx.path_graph(5)},
            {"network": [nx.path_graph("abc"), nx.path_graph(5)]},
            *({}, {}),
        ),
        ({"tamper": True}, [{"tamper": False}, {"tamper": True, "condition": "poll"}], {}, {}),
        (SAMPLED, SAMPLED, {"sample": "sobol", "samples": 3}, {"samples": 8}),
        (SAMPLED, SAMPLED, {"sample": "saltelli", "samples": 2}, {"samples": 4}),
        (pd.DataFrame({"repeats": [1, 1]}), pd.DataFrame({"repeats": [1, 2, 1, 1]}), {}, {}),
    ],
)
def test_only_what_is_new_is_run(lab, performed, small, large, options, more):
    options = {"runs": 2, "tables": ["steps"], "csv": True} | options
    first = sweep("election", small, out="grown", **options)
    performed.clear()
    rows = sweep("election", large, out="grown", **options | more)
    assert len(performed) == len(rows) - len(first)
    assert_frame_equal(rows, sweep("election", large, out="fresh", **options | more))
    assert_same_folders("grown", "fresh")


def test_asking_for_a_part_again_returns_it_and_deletes_nothing(lab, performed):
    part = sweep("pavlov", {"repeats": [3, 1]}, runs=2, out="out")
    sweep("pavlov", {"repeats": [1, 2, 3], "max_steps": [5, 200]}, runs=2, out="out")
    before = lab.snapshot("out")
    performed.clear()
    assert_frame_equal(sweep("pavlov", {"repeats": [3, 1]}, runs=2, out="out"), part)
    assert (performed, lab.snapshot("out")) == ([], before)
    assert len(sweep("pavlov", {"repeats": 2}, runs=3, out="out")) == 3
    assert pd.read_csv("out/summary.csv").runs.tolist() == [2, 2, 2, 3, 2, 2]


def test_a_larger_latin_hypercube_is_refused(lab):
    sweep("election", SAMPLED, sample="lhs", samples=4, out="out")
    with pytest.raises(SweepError, match="Latin hypercube does not extend"):
        sweep("election", SAMPLED, sample="lhs", samples=8, out="out")


@pytest.mark.parametrize(
    ("command", "more"),
    [
        (
            "election --set network=links.csv --set tamper=true,false --baseline tamper=no",
            "--runs 3",
        ),
        ("election --set voters=fixed --set confidence=inf,1 --paired --csv", "--set confidence=2"),
        ("election --set radius=0.1:0.3 --sample sobol --samples 2", "--samples 4"),
        ("election --design design.csv --set tamper=true", "--set tamper=false"),
        ("pavlov --agent-class dogs:Unlucky --tables steps --collect-every 50", "--runs 3"),
        ("""media-bias --set max_steps=9 --set partisans={"3":0.4},{}""", "--runs 3"),
    ],
)
def test_a_folder_needs_no_retyping_wherever_it_is_named_from(lab, monkeypatch, command, more):
    Path("links.csv").write_text("1,2\n2,3\n")
    Path("design.csv").write_text("repeats\n1\n1\n")
    assert lab.run(f"sweep {command} --runs 2 --seed 4 {QUICKLY} --out grown") == 0
    assert lab.run(f"sweep {command} --runs 2 --seed 4 {QUICKLY} {more} --out fresh") == 0
    monkeypatch.chdir(lab.orders)
    assert lab.run(f"sweep ../grown {more} {QUICKLY}") == 0
    monkeypatch.chdir(lab.folder)
    if "links.csv" in command:  # which is now shown by its full path
        for table in (read_table, lambda out: pd.read_csv(f"{out}/differences.csv")):
            assert_frame_equal(*(table(out).drop(columns="network") for out in ("grown", "fresh")))
    else:
        assert_same_folders("grown", "fresh")


def test_a_value_of_a_new_parameter_joins_its_default(lab):
    assert lab.run(f"sweep pavlov --out out {QUICKLY}") == 0
    assert lab.run(f"sweep out --set max_steps=5 {QUICKLY}") == 0
    assert read_table("out").max_steps.tolist() == [200, 5]


def test_a_folder_with_a_graph_is_exported_but_not_run_by_the_command(lab, capsys):
    sweep("election", {"network": nx.path_graph(4)}, out="out")
    assert lab.run(f"sweep out --csv {QUICKLY}") == 0
    assert len(pd.read_csv("out/runs.csv")) == 1
    assert lab.run(f"sweep out --runs 2 {QUICKLY}") == 2
    assert "made from Python" in capsys.readouterr().err
