"""Users' models and agent classes, with parameters and outcomes of their own."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pandas.testing import assert_frame_equal

import experiments
from agents import Voter
from engine.driver import NotCompiled
from experiments import SweepError, read_table
from experiments.cli import main
from models import OpinionModel, outcome, parameter
from models.user_files import find_class

sweep = partial(experiments.sweep, seed=1, workers=1, plots=False, progress=False, compiled=False)
QUICKLY = "--seed 1 --workers 1 --no-compiled"
COUNTING = """\
import enum
import numpy as np
from agents import NodeAgent
from models import OpinionModel, outcome, parameter

Mood = enum.Enum("Mood", "calm cross")

class Counter(NodeAgent):
    def __init__(self, model, index):
        super().__init__(model, index)
        self.count = 0

    def act(self):
        self.count += self.model.stride

class Doubler(Counter):
    factor = parameter(2, "What each stride is multiplied by", low=0, high=5)

    def act(self):
        self.count += self.factor * self.model.stride

class Squarer(Doubler):
    factor = parameter(3, "What is squared", low=0, high=9)

    def act(self):
        self.count += self.factor**2

class Counting(OpinionModel):
    agent_class, network, n_agents, max_steps = Counter, "complete", 2, 3
    stride = parameter(1, "What is added in a step", symbol="s")
    mood = parameter(Mood.calm, "How they feel", choices=Mood)

    def step(self):
        self.agents.do("act")

    @outcome("The count")
    def count(self):
        return self.agents[0].count

    @outcome("Ends even")
    def even(self):
        return self.count() % 2 == 0

    @outcome("Half, if whole")
    def half(self):
        return self.count() / 2 if self.even() else None

    @outcome("Nothing")
    def nothing(self):
        return None

    @outcome("In words")
    def words(self):
        return "=many" if self.count() > 3 else "few"

    @outcome("Its last digit", kind="label")
    def digit(self):
        return self.count() % 10

    @outcome("The first agent")
    def first(self):
        return self.agents[0]

    @outcome("The mood at the end")
    def last_mood(self):
        return self.mood

    @outcome("Every count")
    def counts(self):
        return self.values_of("count")

    @outcome("A table")
    def table(self):
        return np.eye(2) * self.count()
"""


@pytest.fixture(autouse=True)
def _counting(lab):
    Path("counting.py").write_text(COUNTING)


@pytest.mark.parametrize("workers", [1, 2])
def test_each_kind_of_outcome_is_kept_and_those_that_can_be_are_averaged(lab, workers):
    command = f"sweep counting.py --set stride=1,2 --set mood=cross --runs 4 --csv {QUICKLY}"
    assert lab.run(f"{command} --workers {workers}") == 0
    runs = pd.read_csv("results/counting/runs.csv").drop(columns=["replicate", "seed", "error"])
    assert runs.iloc[-1].dropna().to_dict() == {
        **{"stride": 2, "mood": "cross", "count": 6, "even": True, "half": 3, "words": "'=many"},
        **{"digit": 6, "first": 0, "last_mood": "cross", "counts_0": 6, "counts_1": 6},
        **{"table_0_0": 6, "table_0_1": 0, "table_1_0": 0, "table_1_1": 6},
    }
    summary = pd.read_csv("results/counting/summary.csv")
    np.testing.assert_equal(
        summary.filter(like="_mean").to_dict("list"),
        {
            "count_mean": [3, 6],
            "even_mean": [0, 1],
            "half_mean": [np.nan, 3],
            "nothing_mean": [np.nan] * 2,
        },
    )
    assert summary.even_high[0] == pytest.approx(0.4899, abs=1e-4)  # Wilson's, for 0 of 4
    plots = {path.stem for path in Path("results/counting/plots").iterdir()}
    assert plots == {"count", "even", "half"}


def test_a_name_a_class_a_path_and_an_experiment_file_give_the_same_rows(lab, monkeypatch):
    expected = sweep("counting.py", {"stride": [1, 2]}, runs=2)
    for model in Path("counting.py"), "counting.py:Counting", find_class("counting:Counting"):
        assert_frame_equal(sweep(model, {"stride": [1, 2]}, runs=2), expected)
    Path("a.toml").write_text(
        'model = "counting.py"\ncompiled = false\nplots = false\nparameters.stride = [1, 2]'
    )
    monkeypatch.chdir(lab.orders)
    assert lab.run("sweep ../a.toml --seed 1 --workers 1") == 0
    assert lab.run("sweep results/a --runs 2 --workers 1 --no-plots") == 0
    assert_frame_equal(read_table("results/a"), expected)


def test_help_has_the_parameters_of_the_model_and_of_its_agent_classes(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["sweep", "--help", "counting.py", "--set", "agent_class=Doubler"])
    shown = capsys.readouterr().out
    for part in "stride = 1", "What is added in a step (s).", "factor = 2", "Ends even":
        assert part in shown


def test_agent_classes_in_a_grid_have_their_own_parameters_and_the_stock_agents_seeds(lab):
    classes = "Counter,counting:Doubler,counting.py:Squarer"
    command = f"sweep counting.py --set factor=2,3 --set agent_class={classes} --runs 2 {QUICKLY}"
    assert lab.run(f"{command} --baseline agent_class=Counter --outcome count --out out") == 0
    rows = read_table("out").fillna({"factor": 0}).set_index(["agent_class", "factor"])
    assert rows["count"].to_dict() == {
        ("Counter", 0): 3,
        **{("Doubler", 2): 6, ("Doubler", 3): 9, ("Squarer", 2): 12, ("Squarer", 3): 27},
    }
    seeds = rows.seed.groupby(level=[0, 1]).agg(list)
    stock = sweep("counting.py", runs=2).seed.tolist()
    assert seeds["Counter", 0] == seeds["Doubler", 2] == seeds["Squarer", 3] == stock
    assert pd.read_csv("out/differences.csv").count_mean.tolist() == [3, 9, 6, 24]


def test_the_models_own_agent_is_a_baseline_unlisted():
    rows = sweep("counting.py", {"agent_class": "Doubler"}, baseline={"agent_class": None}, out="o")
    assert rows.agent_class.tolist() == ["Doubler", "Counter"]
    assert pd.read_csv("o/differences.csv").count_mean.tolist() == [3]


def test_an_array_is_one_value_of_a_parameter_whose_default_is_one():
    class Summing(OpinionModel):
        terms = parameter(np.zeros(2), "What is added up")

        @outcome("Their sum")
        def total(self):
            return self.terms.sum()

    assert sweep(Summing, {"terms": np.array([1, 2]), "max_steps": 1}).total.tolist() == [3]


def test_a_design_files_rows_are_each_checked_by_their_own_class(lab, capsys):
    rows = "Factor,Agent class\n9,counting:Squarer\n,Counter\n5,counting:Doubler\n"
    Path("design.csv").write_text(rows)
    command = f"sweep counting.py --design design.csv {QUICKLY} --no-plots"
    assert lab.run(command) == 0
    assert read_table("results/counting")["count"].tolist() == [243, 3, 15]
    Path("design.csv").write_text(rows.replace("5", "9"))
    assert lab.run(command) == 2
    assert "line 4: factor=9.0 is not allowed" in capsys.readouterr().err


def test_a_folder_gains_an_agent_class_and_is_analysed_when_its_files_have_gone(lab, performed):
    assert lab.run(f"sweep counting.py --set agent_class=Squarer {QUICKLY} --no-plots --out o") == 0
    assert lab.run("sweep o --set agent_class=Doubler,Squarer --workers 1 --no-plots") == 0
    assert (len(performed), read_table("o")["count"].tolist()) == (2, [27, 6])
    Path("counting.py").unlink()
    assert lab.run("sweep o --baseline agent_class=counting:Doubler --outcome count") == 0
    assert pd.read_csv("o/differences.csv").count_mean.tolist() == [21]


def test_an_edited_model_needs_a_new_folder():
    sweep("counting.py", out="out")
    Path("counting.py").write_text(COUNTING.replace("> 3", "> 300"))
    with pytest.raises(SweepError, match=r"has since changed \(Counting\)"):
        sweep("counting.py", out="out")


def test_a_parameter_is_left_out_where_the_agent_class_sets_its_own():
    class Fanatic(Voter):
        confidence = 1000

    grid = {"agent_class": [Voter, Fanatic], "confidence": [1, 2], "n_agents": 5}
    rows = sweep("election", grid)
    assert rows.mean_confidence.tolist() == [1, 2, 1000]
    assert rows.confidence.isna().tolist() == [False, False, True]


def test_functions_are_values_and_a_model_may_add_a_reporter():
    class Applying(OpinionModel):
        rule = parameter(abs, "What is done to -3")

        def __init__(self, **kwargs):
            super().__init__(**kwargs)
            self.datacollector.model_reporters["steps"] = "steps"

        @outcome("What comes of it")
        def result(self):
            return self.rule(-3)

    rows = sweep(Applying, {"rule": [abs, lambda x: x + 1, lambda x: x + 2], "max_steps": 1})
    assert rows.result.tolist() == [3, -2, -1]
    assert rows.rule[:2].tolist() == ["abs", "<lambda>"]
    assert rows.rule.is_unique


def test_a_model_with_no_outcome_still_gives_its_tables():
    sweep(OpinionModel, {"max_steps": [1, 2]}, out="out", tables=["agents"], plots=True)
    assert pd.read_csv("out/summary.csv").runs.tolist() == [1, 1]
    with pytest.raises(SweepError, match="no outcome to average"):
        experiments.sensitivity(OpinionModel, {})


def test_insisting_on_compiled_code_stops_the_sweep(lab, capsys):
    with pytest.raises(NotCompiled, match=r"dogs\.py"):
        sweep("pavlov", agent_class="dogs:Unlucky", compiled=True)
    assert lab.run("sweep pavlov --agent-class dogs:Unlucky --compiled --workers 2") == 2
    assert "dogs.py" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("grid", "options", "message"),
    [
        ({"factor": 1}, {}, "there is no parameter 'factor'"),
        ({"agent_class": ["Doubler", "Squarer"], "factor": 9}, {}, "from 0 to 5"),
        ({"agent_class": "Doubler"}, {"agent_class": "Squarer"}, "not both"),
        ({"agent_class": [dict]}, {}, "must be a subclass of NodeAgent"),
        ({"agent_class": 3}, {}, "must be a class"),
        ({"agent_class": [type("A", (Voter,), {}) for _ in "12"]}, {}, "two agent classes"),
        ({}, {"compiled": "yes"}, "must be True, False or None"),
        ({}, {"outcome": "counts", "out": "out"}, "counts cannot be averaged"),
    ],
)
def test_mistakes(grid, options, message):
    with pytest.raises(ValueError, match=message):
        sweep("counting.py", grid, **options)
