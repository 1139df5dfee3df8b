"""The folders in `format_1/` were written by release 0.1.0, with the commands below."""

import shutil
from pathlib import Path

import pandas as pd
import pyarrow.parquet as pq
import pytest
from pandas.testing import assert_frame_equal

from experiments import read_table

QUICKLY = "--seed 1 --workers 1 --no-plots"
LATER_OUTCOMES = ("upset", "tied", "sincere_winner", "mean_error")  # blank in the stored rows
COMMANDS = {
    # Five of these runs failed with a MemoryError.
    "dogs": "pavlov --set repeats=1,3 --set interference=false,true --set max_steps=4 --runs 3 "
    "--tables steps --agent-class flaky:Flaky",
    "elections": "election --set voters=neural,fixed --set confidence=1,inf --set n_agents=20 "
    "--runs 4 --paired",
    "learners": "media-bias --set network=type_a --set priors=figure --set max_steps=3000 "
    "--runs 2 --tables dwell_times,behavior",
}


@pytest.fixture(autouse=True)
def _old_folders(lab):
    shutil.copytree(Path(__file__).with_name("format_1"), lab.folder, dirs_exist_ok=True)
    Path("flaky.py").write_text("from agents import Dog\nclass Flaky(Dog): pass")


def tables_in(folder):
    return {path.stem: pd.read_parquet(path) for path in Path(folder).glob("*.parquet")}


def assert_same_as_fresh(lab, name, command):
    assert lab.run(f"sweep {command} {QUICKLY} --out fresh") == 0
    for table, rows in tables_in("fresh").items():
        assert_same_but_for_later_outcomes(tables_in(name)[table], rows)
    assert_same_but_for_later_outcomes(*(pd.read_csv(f"{n}/summary.csv") for n in (name, "fresh")))


def assert_same_but_for_later_outcomes(grown, fresh):
    assert list(grown) == list(fresh)
    later = [name for name in fresh if name.startswith(LATER_OUTCOMES)]
    assert_frame_equal(grown.drop(columns=later), fresh.drop(columns=later))
    for name in set(later).intersection(LATER_OUTCOMES):
        assert grown[name].dropna().tolist() == fresh[name][grown[name].notna()].tolist() != []


@pytest.mark.parametrize("name", COMMANDS)
def test_it_opens_whole_and_goes_on(lab, performed, name):
    stored = tables_in(name)
    for table, rows in stored.items():
        assert_frame_equal(read_table(name, table), rows)
    command = f"{COMMANDS[name]} --runs 5"
    assert lab.run(f"sweep {command} {QUICKLY} --out {name}") == 0
    succeeded = stored["runs"].error.isna().sum()
    assert len(performed) == len(read_table(name)) - succeeded
    assert_same_as_fresh(lab, name, command)


@pytest.mark.parametrize(
    ("name", "more", "retyped"),
    [
        ("dogs", "--set repeats=4 --agent-class flaky:Flaky", False),
        ("dogs", "--set repeats=4", True),
        ("elections", "--set confidence=2 --runs 6", False),
        ("learners", "--runs 3", False),
    ],
)
def test_it_grows(lab, name, more, retyped):
    start = f"{COMMANDS[name]} --out {name}" if retyped else name
    assert lab.run(f"sweep {start} {more} {QUICKLY}") == 0
    assert_same_as_fresh(lab, name, f"{COMMANDS[name]} {more}")


def test_one_made_of_several_grids_is_worked_out_from_its_rows(lab, monkeypatch):
    monkeypatch.setattr("experiments.storage.first_release.MOST_POINTS_FOR_A_CELL", 0)
    assert lab.run(f"sweep elections --runs 5 {QUICKLY}") == 0
    assert_same_as_fresh(lab, "elections", f"{COMMANDS['elections']} --runs 5")


def test_one_whose_runs_no_longer_replay_opens_whole_and_takes_no_more(lab, capsys):
    [piece] = Path("elections/runs.parquet").iterdir()
    table = pq.read_table(piece)
    winners = table["winner"].to_pylist()
    winners[7] += 1
    pq.write_table(table.set_column(table.column_names.index("winner"), "winner", [winners]), piece)
    command = f"sweep {COMMANDS['elections']} {QUICKLY} --out elections"
    assert lab.run(f"{command} --runs 5") == 2
    assert "other values of winner" in capsys.readouterr().err
    assert lab.run("sweep elections --csv --no-plots") == 0
    assert pd.read_csv("elections/runs.csv").winner.tolist() == winners
    assert lab.run(command) == 0
    assert read_table("elections").winner.tolist() == winners
