"""Sobol's indices, against functions whose indices are known."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from matplotlib.image import imread
from pandas.testing import assert_frame_equal

from experiments import Between, SweepError, sensitivity

QUICKLY = {"seed": 1, "workers": 1, "progress": False}
GRID = {name: Between(-np.pi, np.pi) for name in "xyz"}
ISHIGAMI = """\
from math import nan, sin
from models import OpinionModel, outcome, parameter

class Ishigami(OpinionModel):
    network, n_agents, max_steps = "complete", 1, 1
    x, y, z, noise = parameter(0.0), parameter(0.0), parameter(0.0), parameter(0.0)

    @outcome("Ishigami's function")
    def f(self):
        exact = sin(self.x) * (1 + 0.1 * self.z**4) + 7 * sin(self.y) ** 2
        return exact + self.random.gauss(0, self.noise)

    @outcome("Never varies")
    def constant(self):
        return 1.0

    @outcome("Has no value in some cells")
    def patchy(self):
        return self.x if self.x < 2 else nan
"""

# Ishigami's function with a = 7 and b = 0.1: the variance of x₁ alone, x₂ alone, and x₁ with x₃.
V1, V2, V13 = (1 + 0.1 * np.pi**4 / 5) ** 2 / 2, 7**2 / 8, 0.1**2 * np.pi**8 * (1 / 18 - 1 / 50)


@pytest.fixture
def ishigami(lab):
    Path("ishigami.py").write_text(ISHIGAMI)
    return "ishigami.py"


@pytest.mark.parametrize(("noise", "runs"), [(0, 1), (3, 1), (3, 2)])
def test_ishigami(ishigami, noise, runs):
    found = sensitivity(ishigami, GRID | {"noise": noise}, runs=runs, compiled=False, **QUICKLY)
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


@pytest.mark.parametrize("outcome", ["constant", "patchy"])
def test_an_outcome_without_indices_is_said_to_have_none(ishigami, outcome):
    with pytest.raises(SweepError, match="no sensitivity indices"):
        sensitivity(ishigami, GRID, outcome=outcome, samples=16, compiled=False, **QUICKLY)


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
    grid = {"weight_range": Between(1, 2), "radius": Between(0, 1), "learning_rate": Between(1, 2)}
    with pytest.raises(SweepError, match=message):
        sensitivity("election", grid | more, out="out", **{"samples": 2} | options)
    assert not Path("out").exists()
