"""Repeat and Explore, held against sweeps and SciPy."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from dashboard.explore import axis_in
from dashboard.lessons import LESSONS
from experiments import sweep

CURVE = "model=deffuant&max_steps=20&explore=bound:0.1:0.3:0.1&outcome=spread&runs=5"


def swept(runs, **grid):
    grid = {"max_steps": 20} | grid
    return sweep("deffuant", grid, runs=runs, seed=1, paired=True, workers=1, progress=False)


def gap(report):
    return next(row["gap"] for row in report["rows"] if row["name"] == report["chosen"])


def test_a_difference_has_the_interval_of_a_paired_t_test(client):
    found = gap(client("model=deffuant&max_steps=20&compare=bound:0.3&outcome=spread").repeat(12))
    first, second = (swept(12, bound=bound)["spread"] for bound in (0.2, 0.3))
    shown = [found["value"], *found["interval"].split(" to ")]
    expected = [(second - first).mean(), *stats.ttest_rel(second, first).confidence_interval()]
    assert [float(each.replace("−", "-")) for each in shown] == pytest.approx(expected, rel=0.005)
    assert "lower in B than in A. That is more than luck: over 12 pairs" in found["sentence"]


@pytest.mark.parametrize(
    ("query", "runs", "said"),
    [
        ("compare=rate:0.49&outcome=mean_opinion&network=complete&bound=1", 1, "One pair"),
        ("compare=max_steps:21&outcome=largest_cluster&bound=0", 3, "for every seed"),
        ("compare=n_agents:101&outcome=mean_opinion", 20, "could be luck"),
    ],
)
def test_no_difference_is_claimed_without_evidence(client, query, runs, said):
    found = gap(client(f"model=deffuant&max_steps=20&{query}").repeat(runs))
    assert said in found["sentence"]
    assert not found["is_clear"]


def test_a_curve_and_its_band_are_a_sweeps(client):
    tab = client(CURVE)
    band, means, _ = tab.explore()["chart"]["option"]["series"]
    rows = swept(5, bound=[0.1, 0.2, 0.3])
    spreads = rows.groupby("bound")["spread"]
    np.testing.assert_allclose(means["data"], spreads.mean().reset_index(), atol=1e-4)
    ends = stats.t.interval(0.95, 4, spreads.mean(), spreads.sem())
    np.testing.assert_allclose(np.array(band["data"])[:, 1:].T, ends)
    np.testing.assert_allclose(
        np.sort(tab.table("explored-runs.csv")["spread"]), np.sort(rows["spread"])
    )


def test_a_point_leads_to_one_of_its_own_runs_and_the_curve_stays(client):
    tab = client(CURVE)
    tab.explore()
    tab.ask("watch", point=2)
    [summary] = tab.advance().summaries
    spreads = swept(5, bound=0.3)["spread"]
    assert summary["spread"] == spreads[(spreads - spreads.mean()).abs().idxmin()]
    assert tab.panel("Explore")["done"] == 5
    tab.change("rate", "0.1")
    assert "chart" not in tab.panel("Explore")


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_setting_on_offer_has_a_range_to_start_from(client, lesson):
    tab = client(f"lesson={lesson}")
    for name in tab.panel("Explore")["form"]["settings"]:
        plan = replace(tab.tab.plan, settings=tab.tab.plan.settings | {"explore": name})
        assert len(axis_in(plan).values()) > 1, name


def test_values_that_cannot_be_run_are_named(client):
    content = client("model=deffuant&max_steps=2&explore=n_agents:2:12:5&runs=1").explore()
    assert content["points"] == ["7", "12"]
    assert "Left out: 2. " in content["chart"]["note"]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("bound:0:1:0.001", "up to 101 points"),
        ("bound:0:1:1e-300", "ordinary numbers"),
        ("bound:0:1:0", "never reach the end"),
        ("bound:0:1:many", "not a number"),
        ("network:1:2:1", "takes no range"),
        ("ties:1:5:1", "no setting that applies"),
    ],
)
def test_a_bad_range_is_refused(client, text, said):
    assert said in client(CURVE).change("explore", text)["problems"]["explore"]


def test_too_many_runs_are_refused(client):
    tab = client("model=deffuant&explore=bound:0:1:0.1&runs=10000")
    assert "up to 50,000" in tab.ask("explore")["problems"]["explore"]
