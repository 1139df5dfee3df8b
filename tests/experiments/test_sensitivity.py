"""Sobol's indices, against functions whose indices are known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from pandas.testing import assert_frame_equal

from experiments import Between, SweepError, sensitivity
from experiments.running.subject import Runner

QUICKLY = {"seed": 1, "workers": 1, "progress": False}
GRID = {"weight_range": Between(1, 2), "radius": Between(0, 1), "learning_rate": Between(1, 2)}

# Ishigami's function with a = 7 and b = 0.1: the variance of x₁ alone, x₂ alone, and x₁ with x₃.
V1, V2, V13 = (1 + 0.1 * np.pi**4 / 5) ** 2 / 2, 7**2 / 8, 0.1**2 * np.pi**8 * (1 / 18 - 1 / 50)


@pytest.fixture
def outcome_is(monkeypatch):
    """Puts a function of three numbers from -π to π, and a generator, in the model's place."""

    def use(function):
        def run(_, parameters, seed):
            x = [2 * np.pi * (getattr(parameters, name) - GRID[name].low - 0.5) for name in GRID]
            return {"mean_confidence": function(*x, np.random.default_rng(seed))}, {}

        monkeypatch.setattr(Runner, "__call__", run)

    return use


@pytest.mark.parametrize(("noise", "runs"), [(0, 1), (3, 1), (3, 3)])
def test_ishigami(outcome_is, noise, runs):
    outcome_is(
        lambda x, y, z, rng: (
            np.sin(x) * (1 + 0.1 * z**4) + 7 * np.sin(y) ** 2 + rng.normal(0, noise)
        )
    )
    found = sensitivity("election", GRID, outcome="mean_confidence", runs=runs, **QUICKLY)
    assert list(found.index) == list(GRID)
    for index, variances in {
        "first_order": [V1, V2, 0],
        "total": [V1 + V13, V2, V13],
        "seed_share": [noise**2] * 3,
    }.items():
        exact = np.array(variances) / (V1 + V2 + V13 + noise**2)
        widths = found[f"{index}_high"] - found[f"{index}_low"]
        assert (abs(found[index] - exact) <= widths).all()  # four standard errors
        assert widths.max() < 0.2
        assert found[index].between(found[f"{index}_low"], found[f"{index}_high"]).all()


@pytest.mark.parametrize("function", [lambda *_: 1.0, lambda x, *_: x if x < 2 else np.nan])
def test_an_outcome_without_indices_is_said_to_have_none(outcome_is, function):
    outcome_is(function)
    with pytest.raises(SweepError, match="no sensitivity indices"):
        sensitivity("election", GRID, outcome="mean_confidence", samples=16, **QUICKLY)


def test_the_command_gives_the_same_with_a_chart(lab, capsys):
    command = "sweep pavlov --set max_steps=1:9 --sample saltelli --samples 16 --seed 1 --workers 1"
    assert lab.run(command) == 0
    assert "the seed" in capsys.readouterr().out
    table = pd.read_csv("results/pavlov/sensitivity.csv", index_col=["outcome", "parameter"])
    found = sensitivity("pavlov", {"max_steps": Between(1, 9)}, samples=16, **QUICKLY)
    assert_frame_equal(table.loc["bell_response"], found)
    assert imread("results/pavlov/plots/sensitivity_bell_response.png").std() > 0


@pytest.mark.parametrize(
    ("more", "options", "message"),
    [
        ({}, {"samples": 100}, "power of two here, such as 128"),
        ({}, {"samples": 2**15}, "limit is 100,000"),
        ({}, {"outcome": "ghost_one"}, "Did you mean 'ghost_won'"),
        ({}, {"paired": True}, "cannot be paired"),
        ({"tamper": [True, False]}, {}, "bounds or a single value"),
    ],
)
def test_mistakes(lab, more, options, message):
    with pytest.raises(SweepError, match=message):
        sensitivity("election", GRID | more, out="out", **{"samples": 2} | options)
    assert not Path("out").exists()
