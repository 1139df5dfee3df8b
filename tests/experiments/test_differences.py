"""Differences from a baseline: their intervals, and which cell is compared with which."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from scipy import stats

import experiments
from experiments import SweepError
from experiments.statistics import difference_interval

sweep = partial(experiments.sweep, seed=1, workers=1, plots=False, progress=False)
TRIALS = 1000
LEAST_COVERAGE = 0.95 - 3 * np.sqrt(0.95 * 0.05 / TRIALS)


def coverage(draw, truth, paired):
    rng = np.random.default_rng(1)
    found = (difference_interval(*draw(rng), paired) for _ in range(TRIALS))
    return np.mean([each.low <= truth <= each.high for each in found])


@pytest.mark.parametrize("paired", [False, True])
@pytest.mark.parametrize(
    ("one", "other", "runs"),
    [(0.5, 0.3, 20), (0.02, 0, 50), (0.004, 0.001, 500), (0.001, 0.001, 100), (0.99, 0.9, 100)],
)
def test_intervals_cover_a_difference_of_rates(one, other, runs, paired):
    def draw(rng):
        luck = rng.random(runs)
        return luck < one, (luck if paired else rng.random(runs)) < other

    assert coverage(draw, one - other, paired) >= LEAST_COVERAGE


@pytest.mark.parametrize("paired", [False, True])
def test_intervals_cover_a_difference_of_numbers_and_no_more(paired):
    def draw(rng):
        base = rng.normal(0, 1, 8 if paired else 30)
        return rng.normal(2 + base if paired else 2, 4, 8), base

    assert coverage(draw, 2, paired) == pytest.approx(0.95, abs=0.95 - LEAST_COVERAGE)


def test_intervals_agree_with_independent_answers():
    # Newcombe (1998), Statistics in Medicine 17, 873: 56/70 - 48/80, by method 10.
    found = difference_interval(np.arange(70) < 56, np.arange(80) < 48)
    assert found[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=5e-5)
    # Where pairs disagree one way only, the upper end is that of the rate at which they do.
    found = difference_interval(np.arange(40) < 13, np.arange(40) < 10, paired=True)
    assert found.high == pytest.approx(stats.binomtest(3, 40).proportion_ci(method="wilson").high)
    one, other = np.random.default_rng(1).normal(size=(2, 9)) * [[1], [5]]
    welch = stats.ttest_ind(one, other[1:], equal_var=False).confidence_interval()
    student = stats.ttest_rel(one[1:], other[1:]).confidence_interval()
    other[0] = np.nan
    assert difference_interval(one, other)[1:3] == pytest.approx(welch)
    assert difference_interval(one, other, paired=True)[1:3] == pytest.approx(student)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("paired", [False, True])
def test_too_little_to_go_on(paired):
    assert np.isnan(difference_interval([], [], paired)[:3]).all()
    np.testing.assert_equal(difference_interval([5], [3], paired), (2, np.nan, np.nan, 1))
    assert difference_interval([5, 5], [3, 3], paired) == (2, 2, 2, 2)


@pytest.mark.parametrize("paired", [False, True])
def test_each_cell_is_compared_with_its_own_baseline(lab, monkeypatch, paired):
    monkeypatch.setattr("experiments.storage.rows.BATCH_ROWS", 7)
    options = {"runs": 20, "paired": paired, "out": "out"}
    sweep("election", {"n_agents": 12, "radius": 0.4, "tamper": [True, False]}, **options)
    grid = {"n_agents": 12, "radius": [0.2, 0.4], "tamper": [True, False]}
    rows = sweep("election", grid, baseline={"tamper": False}, **options)
    table = pd.read_csv("out/differences.csv")
    assert table[["radius", "tamper"]].to_numpy().tolist() == [[0.2, True], [0.4, True]]
    for (_, cells), (_, row) in zip(rows.groupby("radius"), table.iterrows(), strict=True):
        for name in ("target_won", "ghost_fan_confidence"):
            expected = difference_interval(cells[name][:20], cells[name][20:], paired)
            found = [row[f"{name}_{part}"] for part in ("mean", "low", "high", "n")]
            assert found == pytest.approx(expected)


@pytest.mark.parametrize(
    ("grid", "baseline", "pairs"),
    [
        ({"voters": ["neural", "fixed"], "confidence": [1, 2]}, "voters=neural", [(1, 0), (2, 0)]),
        (
            {"voters": ["neural", "fixed"], "confidence": [1, 2]},
            *({"voters": "fixed", "confidence": 2}, [(0, 2), (1, 2)]),
        ),
        ({"voters": ["neural", "fixed"], "confidence": [1, 2]}, "confidence=1", [None, (2, 1)]),
        (
            [
                {"condition": "sparse", "radius": 0.1, "repeats": [1, 2]},
                {"condition": "dense", "radius": 0.3, "repeats": [2, 1]},
            ],
            *("condition=sparse", [(2, 1), (3, 0)]),
        ),
    ],
)
def test_which_cells_are_compared(lab, grid, baseline, pairs):
    values = sweep("election", grid, baseline=baseline, out="out").mean_confidence
    expected = [values[pair[0]] - values[pair[1]] if pair else np.nan for pair in pairs]
    np.testing.assert_allclose(pd.read_csv("out/differences.csv").mean_confidence_mean, expected)


def test_a_file_or_a_flag_gives_a_baseline_and_its_plot(lab):
    Path("a.toml").write_text(
        'model = "pavlov"\nruns = 3\nbaseline = {repeats = 1}\nparameters.repeats = [1, 2, 3]'
    )
    assert lab.run("sweep a.toml --workers 1 --outcome bell_response") == 0
    assert pd.read_csv("results/a/differences.csv").repeats.tolist() == [2, 3]
    assert imread("results/a/plots/differences_bell_response.png").std() > 0
    assert lab.run("sweep results/a --baseline repeats=2 --no-plots") == 0
    assert pd.read_csv("results/a/differences.csv").repeats.tolist() == [1, 3]


@pytest.mark.parametrize(
    ("baseline", "message"),
    [
        ("voters=fixed", "more than one baseline. Give the baseline a value of confidence"),
        ("confidence=3", "must be one of its values"),
        ("confidence=1,2", "one value of each"),
        ("tamper=false", "does not vary"),
        ("n_agents=9", "no cell differs"),
        ("voter=fixed", "Did you mean 'voters'"),
    ],
)
def test_a_mistaken_baseline_is_refused_before_any_run(lab, baseline, message):
    grid = {"voters": ["neural", "fixed"], "confidence": [1, 2], "n_agents": 9}
    with pytest.raises(ValueError, match=message):
        sweep("election", grid, baseline=baseline, out="out")
    assert not Path("out").exists()


def test_a_baseline_needs_a_folder():
    with pytest.raises(SweepError, match="needs out"):
        sweep("pavlov", {"repeats": [1, 2]}, baseline="repeats=1")


def test_no_intervention_is_a_baseline_unlisted_and_a_budget_of_nothing_makes_no_difference(lab):
    grid = "--set intervention=mute,inoculate --set budget=0,1 --set who=random,hubs"
    options = "--set n_agents=50 --paired --runs 5 --seed 1 --workers 1 --no-plots --out out"
    assert lab.run(f"sweep echo-chamber {grid} --baseline intervention=none {options}") == 0
    assert pd.read_csv("out/summary.csv").intervention.tolist().count("none") == 1
    gaps = pd.read_csv("out/differences.csv")
    assert len(gaps) == 8
    assert (gaps.query("budget == 0").filter(like="_mean") == 0).all(axis=None)
    assert (gaps.query("budget == 1 and intervention == 'mute'").undecided_mean > 0.5).all()
