"""Each fault that a long sweep meets, compared row for row with an unbroken sweep."""

import errno
import json
import os
import shutil
import signal
from pathlib import Path

import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal

from experiments import read_table
from experiments.running import work
from experiments.storage import pieces, store

resource = pytest.importorskip("resource", reason="these faults need POSIX signals and limits")

STOCK = "sweep pavlov --set repeats=1,2,3 --set max_steps=5 --runs 20 --seed 7 --no-plots"
SWEEP = f"{STOCK} --agent-class dogs:Unlucky --tables steps"


@pytest.fixture
def unbroken(lab):
    assert lab.run(f"{SWEEP} --workers 1 --out unbroken") == 0
    return read_table("unbroken")


@pytest.fixture
def performed(monkeypatch):
    """The seeds of the runs that this process does from now on."""
    seeds, run_seed = [], work.run_seed
    monkeypatch.setattr(work, "run_seed", lambda *key: seeds.append(run_seed(*key)) or seeds[-1])
    return seeds


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(store, "MOST_HELD_RUNS", 1)
    monkeypatch.setattr(work, "MOST_TABLE_ROWS", 40)
    monkeypatch.setattr(pieces, "BATCH_ROWS", 16)


def assert_same_as_unbroken(out):
    for table in ("runs.parquet", "steps.parquet"):
        assert_frame_equal(
            pd.read_parquet(Path(out, table)), pd.read_parquet(Path("unbroken", table)), rtol=0
        )
    assert Path(out, "summary.csv").read_bytes() == Path("unbroken/summary.csv").read_bytes()


def assert_resumes(lab, unbroken, performed):
    stored = set(read_table("broken").seed)
    performed.clear()
    assert lab.run(f"{SWEEP} --workers 1 --out broken") == 0
    assert sorted(performed) == sorted(set(unbroken.seed) - stored)
    assert_same_as_unbroken("broken")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("stop", "workers", "status"),
    [(signal.SIGINT, 1, 130), (signal.SIGINT, 2, 130), (signal.SIGKILL, 2, -signal.SIGKILL)],
)
def test_a_stopped_sweep_leaves_no_worker_and_does_only_the_missing_runs(
    lab, unbroken, performed, stop, workers, status
):
    lab.order(unbroken.seed[40], "wait")
    process = lab.start_command(f"{SWEEP} --workers {workers} --out broken")
    lab.waiting_process(unbroken.seed[40])
    children = process.children(recursive=True)
    if stop == signal.SIGKILL:
        lab.wait_for(lambda: list(Path("broken").glob("runs.parquet/0*")))
        process.kill()
    else:
        os.killpg(process.pid, stop)  # as a terminal does
    assert process.wait() == status
    lab.wait_for(lambda: all(map(has_ended, children)))
    assert 0 < len(pd.read_parquet("broken/runs.parquet")) < 60
    lab.cancel(unbroken.seed[40])
    assert_resumes(lab, unbroken, performed)


def test_a_folder_in_use_is_refused_and_a_killed_workers_runs_are_retried(lab, unbroken, capsys):
    lab.order(unbroken.seed[30], "wait")
    process = lab.start_command(f"{SWEEP} --workers 2 --out broken")
    worker = lab.waiting_process(unbroken.seed[30])
    assert lab.run(f"{SWEEP} --workers 1 --out broken") == 2
    assert "in use by another sweep" in capsys.readouterr().err
    worker.kill()
    lab.cancel(unbroken.seed[30])
    assert process.wait() == 0
    assert_same_as_unbroken("broken")


@pytest.mark.parametrize(
    ("what", "workers", "run", "error"),
    [("raise", 1, 25, "ZeroDivisionError: no bone"), ("die", 2, 0, "WorkerDied")],
)
def test_a_failing_run_becomes_a_row_and_the_rest_go_on(
    lab, unbroken, capsys, what, workers, run, error
):
    lab.order(unbroken.seed[run], what)
    assert lab.run(f"{SWEEP} --workers {workers} --out broken") == 1
    assert error in capsys.readouterr().err
    rows = pd.read_parquet("broken/runs.parquet")
    assert rows.error[run].startswith(error)
    assert rows.seed[run] == unbroken.seed[run]
    assert pd.isna(rows.bell_response[run])
    assert_frame_equal(
        rows.drop(index=run, columns="error"), unbroken.drop(index=run, columns="error")
    )
    assert rows.error.count() == 1
    assert set(read_table("broken", "steps").seed) == set(unbroken.seed.drop(run))
    summary = pd.read_csv("broken/summary.csv")
    assert (summary.runs.sum(), summary.errors.sum()) == (59, 1)
    assert lab.run(f"{SWEEP} --workers 1 --out broken") == 1


def test_a_sweep_in_which_every_run_fails_still_reports(lab, unbroken):
    for seed in unbroken.seed:
        lab.order(seed, "raise")
    assert lab.run(f"{SWEEP.replace('--no-plots', '')} --workers 1 --out broken") == 1
    assert pd.read_csv("broken/summary.csv").errors.tolist() == [20, 20, 20]
    assert read_table("broken", "steps").empty


def test_a_write_that_the_system_refuses_loses_nothing(lab, unbroken, performed):
    largest = max(path.stat().st_size for path in Path("unbroken").rglob("*.parquet"))
    assert lab.run(f"{SWEEP} --workers 1 --runs 2 --out broken") == 0
    process = lab.start_command(
        f"{SWEEP} --workers 1 --out broken",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (largest // 2,) * 2),
    )
    assert process.wait() == 3
    assert "Traceback" not in process.stderr.read()
    assert len(read_table("broken")) >= 6
    assert_resumes(lab, unbroken, performed)


@pytest.mark.usefixtures("small_pieces")
@pytest.mark.parametrize("step", ["replace", "unlink"])
def test_a_full_disk_at_any_write_loses_nothing(lab, unbroken, performed, monkeypatch, step):
    """Failing at each rename or removal in turn also leaves every state that a kill could."""
    real, calls, fail_at = getattr(Path, step), [], None

    def failing(path, *arguments, **options):
        if step == "replace" or path.suffix == ".parquet":
            calls.append(path)
            if len(calls) == fail_at:
                raise OSError(errno.ENOSPC, "No space left on device")
        return real(path, *arguments, **options)

    monkeypatch.setattr(Path, step, failing)
    assert lab.run(f"{SWEEP} --workers 1 --out counted") == 0
    assert len(calls) > 10
    for place in (2, 3, 4, 5, len(calls) // 2 + 1, -3, -2, -1):
        shutil.rmtree("broken", ignore_errors=True)
        fail_at, count = place % (len(calls) + 1), len(calls)
        calls.clear()
        assert lab.run(f"{SWEEP} --workers 1 --out broken") == 3
        fail_at = None
        assert_resumes(lab, unbroken, performed)
        calls[:] = [None] * count


def test_raising_runs_does_only_the_new_ones_and_lowering_it_deletes_none(lab, unbroken, performed):
    assert lab.run(f"{SWEEP} --workers 1 --runs 7 --out broken") == 0
    assert_resumes(lab, unbroken, performed)
    assert len(performed) == 3 * 13
    assert lab.run(f"{SWEEP} --workers 1 --runs 2 --out broken") == 0
    assert_same_as_unbroken("broken")


def test_a_table_with_a_file_removed_is_refused(lab, unbroken, capsys):
    next(Path("unbroken/steps.parquet").iterdir()).unlink()
    assert lab.run(f"{SWEEP} --workers 1 --out unbroken") == 2
    assert "does not match the runs" in capsys.readouterr().err


def test_dask_gives_the_same_rows_though_a_worker_is_killed(lab, unbroken):
    pytest.importorskip("distributed")
    local = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
    # Neither the scheduler nor the workers can import dogs.py, and the scheduler has no project.
    Path("elsewhere").mkdir()
    dask = {"cwd": "elsewhere"}
    scheduler = ["-m", "dask", "scheduler", *local, "--port", "0", "--scheduler-file", "dask.json"]
    lab.start(*scheduler, root="", **dask)
    for _ in range(2):
        worker = ["-m", "dask", "worker", *local, "--scheduler-file", "dask.json"]
        lab.start(*worker, "--no-nanny", "--nthreads", "1", "--local-directory", ".", **dask)
    found = Path("elsewhere/dask.json")
    lab.wait_for(lambda: found.exists() and found.read_text().strip().endswith("}"))
    address = json.loads(found.read_text())["address"]

    lab.order(unbroken.seed[30], "wait")
    process = lab.start_command(f"{SWEEP} --scheduler {address} --out broken")
    worker = lab.waiting_process(unbroken.seed[30])
    assert worker.pid in [each.pid for each in lab.started[1:3]]
    worker.kill()
    lab.cancel(unbroken.seed[30])
    assert process.wait() == 0
    assert_same_as_unbroken("broken")
