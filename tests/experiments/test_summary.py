"""Intervals, summary.csv and the plots."""

import csv
import json
import math
from pathlib import Path

import matplotlib
import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.image import imread
from scipy import stats

from experiments import Between, sweep
from experiments.designs.recipe import Recipe
from experiments.designs.sampling import Sampling
from experiments.designs.subject import Subject
from experiments.plots.cells import Estimates, draw_cells
from experiments.plots.layout import choose_layout
from experiments.statistics import mean_interval, wilson_interval

seeded = settings(derandomize=True, deadline=None, max_examples=50)


@seeded
@given(st.integers(0, 500), st.integers(0, 500))
def test_wilson_interval_agrees_with_scipy(wins, losses):
    if wins + losses == 0:
        assert np.isnan(wilson_interval(0, 0)).all()
        return
    low, high = wilson_interval(wins, wins + losses)
    expected = stats.binomtest(wins, wins + losses).proportion_ci(method="wilson")
    assert (low, high) == pytest.approx(tuple(expected), abs=1e-12)
    assert 0 <= low <= wins / (wins + losses) <= high <= 1


def test_mean_interval_by_hand():
    half = 4.302653 / math.sqrt(3)  # Student's t with 2 degrees of freedom
    assert mean_interval([1, 2, np.nan, 3]) == pytest.approx((2 - half, 2 + half))
    assert mean_interval([5, 5]) == (5, 5)
    assert np.isnan(mean_interval([5])).all()


def test_the_summary_agrees_with_scipy_on_the_rows(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.storage.rows.BATCH_ROWS", 7)
    grid = {"radius": [0.2, 0.4], "n_agents": 12}
    rows = sweep("election", grid, runs=40, seed=1, out=tmp_path, workers=1, plots=False)
    summary = pd.read_csv(tmp_path / "summary.csv").set_index("radius")
    assert rows.ghost_fan_confidence.isna().any()
    assert "winner_mean" not in summary
    for radius, part in rows.groupby("radius"):
        cell, fans = summary.loc[radius], part.ghost_fan_confidence.dropna()
        assert (cell.runs, cell.errors, cell.ghost_fan_confidence_n) == (40, 0, len(fans))
        wilson = stats.binomtest(part.target_won.sum(), 40).proportion_ci(method="wilson")
        for name, values, interval in [
            ("target_won", part.target_won, wilson),
            ("ghost_fan_confidence", fans, stats.ttest_1samp(fans, 0).confidence_interval()),
        ]:
            found = [cell[f"{name}_{statistic}"] for statistic in ("mean", "low", "high")]
            assert found == pytest.approx([values.mean(), *interval])


def test_users_text_stays_text_in_the_summary_and_the_plots(lab):
    names = ["=SUM(1,2).csv", r"@$\bad{$.csv"]
    for name in names:
        Path(name).write_text("1,2\n2,3\n")
    before = dict(matplotlib.rcParams.copy().find_all("^(?!backend)"))
    rows = sweep("election", {"network": names}, runs=2, out="out", workers=1)
    assert rows.network.unique().tolist() == names
    with Path("out/summary.csv").open(newline="") as file:
        assert [row["network"] for row in csv.DictReader(file)] == [f"'{name}" for name in names]
    assert imread("out/plots/ghost_won.png").std() > 0
    assert dict(matplotlib.rcParams.copy().find_all("^(?!backend)")) == before


def test_the_manifest_is_strict_json_with_every_parameter(tmp_path):
    grid = {"voters": "fixed", "confidence": [2, math.inf]}
    sweep("election", grid, seed=3, out=tmp_path, workers=1, plots=False)
    manifest = json.loads((tmp_path / "manifest.json").read_text(), parse_constant=pytest.fail)
    assert (manifest["format_version"], manifest["seed"]) == (1, 3)
    parameters = manifest["parameters"]
    assert (parameters["confidence"], parameters["n_candidates"]) == ([2, "inf"], 10)
    assert manifest["versions"]["numpy"] == np.__version__


EIGHT = range(1, 9)


def design_of(model, grid, **sampling):
    subject = Subject(model)
    return Recipe.of(grid, subject, Sampling(**sampling)).design(subject, 1)


@pytest.mark.parametrize(
    ("grid", "kind", "axes", "series", "panels"),
    [
        ({}, "dots", "", "", ""),
        ({"tamper": [True, False]}, "dots", "tamper", "", ""),
        ({"tamper": [True, False], "blackout": [0, 3]}, "dots", "tamper blackout", "", ""),
        ({"max_steps": [1, 10, 100], "repeats": [1, 2]}, "lines", "max_steps", "repeats", ""),
        (
            {"voters": ["neural", "fixed"], "confidence": [1, 2, math.inf]},
            *("lines", "confidence", "voters", ""),
        ),
        (
            {"max_steps": EIGHT, "repeats": [1, 2, 3], "tamper": [True, False]},
            *("lines", "max_steps", "repeats", "tamper"),
        ),
        (
            {"max_steps": EIGHT, "repeats": EIGHT, "tamper": [True, False]},
            *("heat_map", "max_steps repeats", "", "tamper"),
        ),
        ({"network": [f"1+2 2+{n}" for n in range(3, 50)]}, "ranking", "network", "", ""),
        (
            [
                {"condition": "ring", "network": nx.cycle_graph(9), "max_steps": EIGHT},
                {"condition": "star", "network": nx.star_graph(8), "max_steps": EIGHT},
            ],
            *("lines", "max_steps", "condition", ""),
        ),
        ({"radius": Between(0.1, 0.2)}, "scatter", "radius", "", ""),
    ],
)
def test_the_plot_fits_the_design(tmp_path, grid, kind, axes, series, panels):
    sampling = {"sample": "lhs", "samples": 5} if kind == "scatter" else {}
    layout = choose_layout(design_of("election", grid, **sampling))
    roles = (layout.axes, layout.series, layout.panels)
    found = [" ".join(factor.name for factor in role) for role in roles]
    assert (layout.kind, *found) == (kind, axes, series, panels)
    sweep(
        "election", grid, runs=2, seed=1, out=tmp_path, workers=1, outcome="ghost_won", **sampling
    )
    assert [path.name for path in tmp_path.glob("plots/*")] == ["ghost_won.png"]
    image = imread(tmp_path / "plots/ghost_won.png")
    assert (image[..., 2] > image[..., 0] + 0.03).any()  # something was drawn in colour


def test_no_intervention_is_drawn_in_each_panel_and_has_none_of_its_own():
    grid = {"intervention": ["none", "inform", "sincere"], "who": ["hubs", "leaves"]}
    design = design_of("election", grid | {"budget": [0.1, 0.2, 0.3, 0.4]})
    panels = choose_layout(design).cells_by_panel(range(len(design.cells)))
    assert [(len(cells), cells.count(0)) for cells in panels] == [(9, 1), (9, 1)]


def test_lines_and_heat_maps_put_each_mean_in_its_place(tmp_path):
    for repeats in ([2, 1], EIGHT):
        grid = {"max_steps": range(9, 0, -1), "repeats": repeats}
        out, design = tmp_path / str(len(repeats)), design_of("pavlov", grid)
        rows = sweep("pavlov", grid, runs=2, seed=1, out=out, workers=1, plots=False)
        outcome = design.outline.outcomes["bell_response"]
        estimates = Estimates.of(pd.read_csv(out / "summary.csv"), "bell_response", outcome)
        axes = draw_cells(choose_layout(design), estimates).axes[0]
        means = rows.pivot_table("bell_response", "repeats", "max_steps").loc[list(repeats)]
        drawn = axes.images[0].get_array() if axes.images else [x.get_ydata() for x in axes.lines]
        np.testing.assert_allclose(drawn, means)
