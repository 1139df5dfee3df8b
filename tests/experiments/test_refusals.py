"""A folder that a sweep may not add to is refused, and left as it was."""

import sys
from pathlib import Path

import pytest

from experiments import SweepError, read_table, sweep
from experiments.running import work
from tests.copying import copy_project

SWEEP = "sweep pavlov --set repeats=1,2 --seed 1 --workers 1 --no-plots --no-compiled --out out"
READS_FROM_OUTSIDE = """\
from pathlib import Path
from scipy import stats
from agents import Dog

SPREAD = stats.uniform(0, 1)

class Mine(Dog):
    def __init__(self, model, index):
        super().__init__(model, index)
        self.weights = self.weights * SPREAD.mean() * float(Path("pull").read_text())
"""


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
        sweep("pavlov", [{"repeats": 1, "max_steps": 2}, {"repeats": 2, "max_steps": 1}], **options)


@pytest.mark.parametrize("path", ["signals.csv", "~/signals.csv"])
def test_a_changed_input_file(lab, refusal, monkeypatch, path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(lab.folder))
    command = f"sweep media-bias --set signals={path} --workers 1 --no-plots --out out"
    Path("signals.csv").write_text("1\n0\n1\n")
    assert lab.run(command) == 0
    Path("signals.csv").write_text("1\n1\n0\n")
    assert "signals.csv, which has since changed" in refusal(command)


def test_a_changed_agent_class(lab, refusal):
    assert lab.run(f"{SWEEP} --agent-class dogs:Unlucky") == 0
    Path("dogs.py").write_text(Path("dogs.py").read_text().replace("no bone", "no biscuit"))
    assert "has since changed (Unlucky)" in refusal(f"{SWEEP} --agent-class dogs:Unlucky")


@pytest.mark.parametrize(
    ("change", "more", "message"),
    [
        ("SPREAD = stats.uniform(1, 1)", "--runs 9", "other values of bell_response"),
        ("SPREAD = stats.uniform(1, 1)", "", "other values of bell_response"),
        ("Path('pull').write_text('0.2')", "--runs 9", "other values of bell_response"),
        ("Path('pull').unlink()", "--runs 9", "now fails with FileNotFoundError"),
    ],
)
def test_a_change_that_only_a_replay_can_see(lab, refusal, change, more, message):
    Path("pull").write_text("0.1")
    Path("mine.py").write_text(READS_FROM_OUTSIDE)
    command = f"{SWEEP} --agent-class mine:Mine --set max_steps=3"
    assert lab.run(command) == 0
    exec(change, vars(sys.modules["mine"]))
    assert message in refusal(f"{command} {more}")


def test_a_replay_is_a_small_share_of_the_runs_and_spreads_over_the_cells(lab, monkeypatch):
    command = f"{SWEEP} --set repeats=3,4 --set max_steps=1"
    assert lab.run(f"{command} --runs 50") == 0
    keys, run_seed = [], work.run_seed
    monkeypatch.setattr(work, "run_seed", lambda *key: keys.append(key) or run_seed(*key))
    assert lab.run(f"{command} --runs 51") == 0
    replayed = [cell for cell, replicate in keys if replicate < 50]
    assert len(replayed) == len(set(replayed)) == 4


def test_a_changed_rule_counts_though_no_run_shows_it_and_a_comment_does_not(lab):
    command = f"{SWEEP} --agent-class dogs:Unlucky"
    assert lab.run(command) == 0
    copy_project(copy := lab.folder / "copy")
    dog = copy / "agents/dog.py"
    dog.write_bytes(dog.read_bytes().replace(b'"""', b'"""Woof. ', 1) + b"# A comment.\n")
    assert lab.start_command(f"{command} --runs 2", root=copy).wait() == 0
    dog.write_bytes(dog.read_bytes() + b"EDITED = True\n")
    before = lab.snapshot("out")
    process = lab.start_command(f"{command} --runs 3", root=copy)
    assert process.wait() == 2
    assert "has since changed (agents/dog.py)" in process.stderr.read()
    assert lab.snapshot("out") == before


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
