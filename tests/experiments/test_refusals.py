"""A folder that a sweep may not add to is refused, and left as it was."""

import json
import shutil
import sys
from pathlib import Path

import pytest

from experiments import SweepError, read_table, sweep

ROOT = Path(__file__).parents[2]
SWEEP = "sweep pavlov --set repeats=1,2 --seed 1 --workers 1 --no-plots --out out"


@pytest.fixture
def refusal(lab, capsys):
    def refusal(command):
        before = lab.snapshot("out")
        assert lab.run(command) == 2
        assert lab.snapshot("out") == before
        return capsys.readouterr().err

    return refusal


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("--seed 2", "seed 1 and not 2"),
        ("--paired", "paired"),
        ("--set repeats=3", "other values of repeats"),
        ("--set max_steps=9", "other values of max_steps"),
        ("--tables steps", "tables"),
        ("--agent-class dogs:Unlucky", "agent_class"),
    ],
)
def test_another_experiment(lab, refusal, change, message):
    assert lab.run(SWEEP) == 0
    assert message in refusal(f"{SWEEP} {change}")


def test_other_combinations_of_the_same_values(tmp_path):
    options = {"out": tmp_path, "workers": 1, "plots": False}
    sweep("pavlov", [{"repeats": 1, "max_steps": 1}, {"repeats": 2, "max_steps": 2}], **options)
    with pytest.raises(SweepError, match="other combinations"):
        sweep("pavlov", {"repeats": [1, 2], "max_steps": [1, 2]}, **options)


def test_a_changed_input_file(lab, refusal):
    command = "sweep election --set network=links.csv --workers 1 --no-plots --out out"
    Path("links.csv").write_text("1,2\n2,3\n")
    assert lab.run(command) == 0
    Path("links.csv").write_text("1,2\n1,3\n")
    assert "links.csv, which has since changed" in refusal(command)


def test_a_changed_agent_class(lab, refusal):
    assert lab.run(f"{SWEEP} --agent-class dogs:Unlucky") == 0
    Path("dogs.py").write_text(Path("dogs.py").read_text().replace("no bone", "no biscuit"))
    del sys.modules["dogs"]
    assert "has since changed (Unlucky)" in refusal(f"{SWEEP} --agent-class dogs:Unlucky")


def test_a_changed_rule(lab):
    assert lab.run(SWEEP) == 0
    copy = lab.folder / "copy"
    for package in ("agents", "experiments", "files", "models", "networks", "rules"):
        shutil.copytree(ROOT / package, copy / package, ignore=shutil.ignore_patterns("*.nb?"))
    shutil.copy(ROOT / "batch_run.py", copy)
    for name in ("voting.py", "neural.py"):
        with (copy / "rules" / name).open("a") as file:
            file.write("EDITED = True\n")
    before = lab.snapshot("out")
    process = lab.start_command(f"{SWEEP} --runs 2", root=copy)
    assert process.wait() == 2
    assert "has since changed (rules/neural.py)" in process.stderr.read()
    assert lab.snapshot("out") == before
    assert "rules/voting.py" not in json.loads(Path("out/manifest.json").read_text())["sources"]


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("thesis.tex", "", "something other than a sweep"),
        ("manifest.json", '{"name": "an app"}', "is not a sweep's"),
        ("manifest.json", "[", "damaged"),
        ("manifest.json", '{"format_version": 2}', "later release"),
    ],
)
def test_a_folder_of_something_else(lab, refusal, name, text, message):
    Path("out").mkdir()
    Path("out", name).write_text(text)
    assert message in refusal(SWEEP)


def test_reading_what_is_not_there(lab):
    with pytest.raises(SweepError, match="holds no sweep"):
        read_table("out")
    lab.run(SWEEP)
    with pytest.raises(SweepError, match="no table 'steps'"):
        read_table("out", "steps")
