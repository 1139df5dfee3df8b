"""Flags, typed values, experiment files and help."""

import io
import re
import sys
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from experiments import Between, read_table, sweep
from experiments.cli import demonstration, main
from experiments.designs.notation import split_values
from experiments.designs.subject import Subject
from models import ElectionModel, MediaBiasModel
from models.catalog import SHIPPED

EXAMPLES = sorted(Path(__file__).parents[2].glob("examples/*.toml"))
DECLARED = ElectionModel.describe().schema.declared | MediaBiasModel.describe().schema.declared


@pytest.mark.parametrize(
    ("name", "text", "values"),
    [
        ("ties", "5:20:5", [5, 10, 15, 20]),
        ("ties", "1:3, 10,30:20:-10", [1, 2, 3, 10, 30, 20]),
        ("radius", "0:0.3:0.1", [0, 0.1, 0.2, 0.3]),
        ("radius", "0:1:0.4", [0, 0.4, 0.8]),
        ("confidence", "1,inf", [1, "inf"]),
        ("network", "1+2 2-3,type_a", ["1+2 2-3", "type_a"]),
        ("network", r"C:\data\a.csv", [r"C:\data\a.csv"]),
        ("partisans", '{"3": 0.4, "5": 0.2},{}', [{"3": 0.4, "5": 0.2}, {}]),
        ("signals", "[0,1,1]", [[0, 1, 1]]),
        ("target", '"Smith, J",007,7', ["Smith, J", "007", 7]),
    ],
)
def test_typed_values(name, text, values):
    assert split_values(DECLARED[name], text, sampling=False) == values


def test_bounds_and_a_file_with_a_comma_in_its_name(lab):
    assert split_values(DECLARED["radius"], "0:1", sampling=True) == [Between(0, 1)]
    Path("a,b 1:2.csv").touch()
    assert split_values(DECLARED["network"], "a,b 1:2.csv", sampling=False) == ["a,b 1:2.csv"]


@settings(derandomize=True, deadline=None)
@given(st.integers(-999, 999), st.integers(1, 99), st.integers(0, 50), st.integers(0, 4))
def test_a_range_holds_the_numbers_that_one_would_type(start, step, count, places):
    typed = [str(Decimal(start + index * step).scaleb(-places)) for index in range(count + 1)]
    text = f"{typed[0]}:{typed[-1]}:{Decimal(step).scaleb(-places)}"
    assert split_values(DECLARED["radius"], text, sampling=False) == list(map(float, typed))


def test_flags_a_file_and_python_give_the_same_rows(lab):
    grid = {"voters": "fixed", "confidence": [1, 2, float("inf")], "target": [3, 4]}
    expected = sweep("election", grid, runs=3, seed=5, workers=1)
    flags = "--set voters=fixed --set confidence=1:2:1 --set confidence=inf --set target=3,4"
    assert lab.run(f"sweep election {flags} --runs 3 --seed 5 --workers 1 --no-plots") == 0
    Path("mine.toml").write_text(
        'model = "election"\nseed = 5\nruns = 9\nplots = false\nscheduler = "unused"\n'
        '[parameters]\nvoters = "fixed"\nconfidence = ["1:2:1", inf]\ntarget = 0\n',
        encoding="utf-8-sig",
    )
    assert lab.run("sweep mine.toml --runs 3 --set target=3:4 --workers 1") == 0
    for out in ("results/election", "results/mine"):
        assert_frame_equal(read_table(out), expected)


def test_a_files_paths_start_from_its_folder(lab, monkeypatch):
    Path("study").mkdir()
    Path("study/links.csv").write_text("1,2\n2,3\n")
    Path("study/a.toml").write_text(
        'model = "election"\nout = "out"\nplots = false\nparameters.network = "links.csv"'
    )
    assert lab.run("sweep study/a.toml --workers 1") == 0
    monkeypatch.chdir("study")
    assert lab.run("sweep a.toml --workers 1 --runs 2") == 0
    assert len(read_table("out")) == 2


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("elektion", "Did you mean 'election'"),
        ("election --set radius", "NAME=VALUES"),
        ("election --set radius=", "empty value"),
        ("election --set radius=0:1", "needs a step"),
        ("election --set radius=1:0:0.1", "never reaches"),
        ("election --set radius=0:1:0", "never reaches"),
        ("election --set radius=0:1:1e-30", "limit is 100,000"),
        ("election --set radius=0:1,2 --sample lhs --samples 2", "takes nothing else"),
        ("election --set voters=nueral", "Did you mean 'neural'"),
        ("media-bias --set partisans={3:0.4}", "not valid JSON"),
        ("election --agent-class dogs", "MODULE:CLASS"),
        ("election --agent-class cats:Cat", "No module named 'cats'"),
        ("missing.toml", "cannot read missing.toml"),
    ],
)
def test_mistakes_in_flags(lab, capsys, command, message):
    assert lab.run(f"sweep {command}") == 2
    assert message in capsys.readouterr().err
    assert not Path("results").exists()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "gives the model"),
        (b'modle = "pavlov"', "Did you mean 'model'"),
        (b'model = "pavlov"\nmax_steps = 3', "[parameters]"),
        (b'model = "pavlov"\n[parameters]\nruns = 3', "above [parameters]"),
        (b'model = "pavlov"\nruns = "many"', "runs = 'many'"),
        (b'model = "pavlov"\nruns = 2.5', "whole number"),
        (b"model = pavlov", "line 1"),
        ('model = "pavlov"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_mistakes_in_a_file(lab, capsys, content, message):
    Path("a.toml").write_bytes(content)
    assert lab.run("sweep a.toml") == 2
    assert message in capsys.readouterr().err


def test_a_bare_help_lists_the_models_and_imports_nothing_slow(lab):
    program = "from experiments.cli import main; main()"
    shown, imports = lab.start("-X", "importtime", "-c", program, "sweep", "-h").communicate()
    assert all(name in re.sub(r"-\n +", "-", shown) for name in SHIPPED)
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "models.catalog" in imported
    assert imported.isdisjoint({"numba", "mesa", "pandas", "matplotlib"})


@pytest.mark.parametrize("model", SHIPPED)
def test_help_can_be_redirected_on_windows(monkeypatch, model):
    monkeypatch.setattr(sys, "stdout", file := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    with pytest.raises(SystemExit, match="0"):
        main(["sweep", model, "--help"])
    file.seek(0)
    shown, subject = file.read(), Subject(model)
    assert all(f"\n  {name}" in shown for name in (*subject.declared, *subject.outcomes))


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_examples_run(lab, path):
    fewer = ["--runs", "1", *(["--samples", "8"] if "samples" in path.read_text() else [])]
    assert main(["sweep", str(path), *fewer, "--workers", "1", "--no-plots"]) == 0
    assert len(pd.read_csv(f"results/{path.stem}/summary.csv")) > 1


def test_the_demonstration_says_where_its_plots_are(lab, capsys, monkeypatch):
    brief = {name: (*each[:2], 2) for name, each in demonstration.DEMONSTRATIONS.items()}
    monkeypatch.setattr(demonstration, "DEMONSTRATIONS", brief)
    monkeypatch.setattr("experiments.outputs.MOST_FIGURES", 1)
    Path("results/demonstration").mkdir(parents=True)
    assert main([]) == 0
    assert "demonstration-2" in capsys.readouterr().out
    assert len(list(Path("results/demonstration-2").glob("*/plots/*.png"))) == len(brief)
