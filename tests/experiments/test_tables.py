"""Designs that come in as tables, and results that go out as CSV files."""

import csv
from functools import partial
from pathlib import Path

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import experiments
from experiments import read_table

sweep = partial(experiments.sweep, seed=1, workers=1, plots=False, progress=False)
COMMAND = "sweep election --design design.csv --seed 1 --workers 1 --no-plots --out out"
DESIGN = pd.DataFrame(
    {
        "radius": [0.3, 0.25, 0.3, 0.3],
        "n_agents": [20, 30, 20, 20],
        "tamper": [True, False, True, True],
        "control": ["none", "none", "none", "none"],
        "target": [None, 2, None, None],
    }
)


def test_every_row_is_run_in_order_and_a_repeat_has_seeds_of_its_own():
    rows = sweep("election", DESIGN, runs=2)
    assert rows.radius.tolist() == DESIGN.radius.repeat(2).tolist()
    assert rows.seed.is_unique
    alone = sweep("election", {"radius": 0.3, "n_agents": 20}, runs=2)
    assert rows.seed[:2].tolist() == alone.seed.tolist()
    assert sweep("election", DESIGN, runs=2, paired=True).seed.nunique() == 2
    assert_frame_equal(sweep("election", DESIGN.set_index("radius"), runs=2), rows)


def test_a_cell_of_a_frame_is_one_value_and_may_not_apply():
    design = pd.DataFrame({"voters": ["neural", "neural", "fixed"], "n_agents": 3})
    rows = sweep("election", design.assign(confidence=[1, 2, [1, 2, 3]]))
    assert rows.confidence.isna().tolist() == [True, True, False]
    assert rows.mean_confidence[2] == 2


@pytest.mark.parametrize(
    "text",
    [
        DESIGN.to_csv(),
        DESIGN.to_csv(index=False, na_rep="NA", quoting=csv.QUOTE_NONNUMERIC),
        "\ufeffMy design\n\n" + DESIGN.to_csv(index=False, sep=";", decimal=",").upper(),
        DESIGN.to_csv(index=False, sep="\t").replace("n_agents", "N agents"),
    ],
)
def test_a_file_gives_the_frames_rows(lab, text):
    Path("design.csv").write_text(text, "utf-8")
    assert lab.run(COMMAND) == 0
    assert_frame_equal(read_table("out"), sweep("election", DESIGN))


@pytest.mark.parametrize(
    ("text", "more", "message"),
    [
        ("radius,n_agents\n", "", "no rows"),
        ("radios,n_agents\n0.1,5\n", "", "line 1: there is no parameter 'radios'. Did you mean"),
        ("radius,n_agents\n0.1,5\n0.2,5.5\n", "", "design.csv, line 3: n_agents=5.5 is not"),
        ("radius,Radius\n0.1,0.2\n", "", "two columns are named radius"),
        ("radius\n0.1\n", "--set radius=0.2", "cannot also be set"),
    ],
)
def test_mistakes_in_a_file(lab, capsys, text, more, message):
    Path("design.csv").write_text(text)
    assert lab.run(f"{COMMAND} {more}") == 2
    assert message in capsys.readouterr().err


def test_an_experiment_file_finds_its_design_and_the_design_its_files(lab):
    Path("study/inputs").mkdir(parents=True)
    Path("study/inputs/links.csv").write_text("1,2\n2,3\n")
    Path("study/inputs/design.csv").write_text("condition,network\nmine,links.csv\nfull,complete\n")
    Path("study/a.toml").write_text(
        'model = "election"\ndesign = "inputs/design.csv"\nparameters.tamper = [true, false]'
    )
    assert lab.run("sweep study/a.toml --workers 1 --no-plots") == 0
    assert read_table("results/a").condition.tolist() == ["mine", "mine", "full", "full"]


def test_csv_files_hold_the_tables_with_a_column_for_each_item_of_an_array(lab, monkeypatch):
    monkeypatch.setattr("experiments.storage.rows.BATCH_ROWS", 5)
    grid = {"network": nx.path_graph(["=A1", "Zoë"]), "n_bins": [3, 5], "max_steps": 4}
    rows = sweep("media-bias", grid, runs=2, out="out", tables=["agents", "behavior"], csv=True)
    assert_frame_equal(
        pd.read_csv("out/runs.csv").drop(columns="error"), rows.drop(columns="error")
    )
    agents, flat = read_table("out", "agents"), pd.read_csv("out/agents.csv")
    beliefs = [np.append(each, [np.nan] * (5 - len(each))) for each in agents.belief]
    np.testing.assert_allclose(flat[[f"belief_{index}" for index in range(5)]], beliefs)
    assert set(flat.node) == set(pd.read_csv("out/behavior.csv").node) == {"'=A1", "Zoë"}
