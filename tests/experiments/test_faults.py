"""Each fault that a long sweep meets, compared row for row with an unbroken sweep."""

import errno
import os
import re
import shutil
import signal
from pathlib import Path

import pandas as pd
import psutil
import pytest
from pandas.testing import assert_frame_equal

from experiments import read_table
from experiments.storage import pieces, report, rows, store

resource = pytest.importorskip("resource", reason="these faults need POSIX signals and limits")

STOCK = "sweep pavlov --set repeats=1,2,3 --set max_steps=5 --runs 20 --seed 7 --no-plots"
SWEEP = f"{STOCK} --agent-class dogs:Unlucky --tables steps --no-compiled"


@pytest.fixture
def unbroken(lab):
    assert lab.run(f"{SWEEP} --workers 1 --out unbroken") == 0
    return read_table("unbroken")


@pytest.fixture
def small_pieces(monkeypatch):
    monkeypatch.setattr(store, "MOST_HELD_RUNS", 1)
    monkeypatch.setattr(report, "MOST_TABLE_ROWS", 40)
    monkeypatch.setattr(pieces, "BATCH_ROWS", 16)
    monkeypatch.setattr(rows, "BATCH_ROWS", 21)


def assert_same_as_unbroken(out):
    for table in ("runs.parquet", "steps.parquet"):
        assert_frame_equal(
            pd.read_parquet(Path(out, table)), pd.read_parquet(Path("unbroken", table)), rtol=0
        )
    assert Path(out, "summary.csv").read_bytes() == Path("unbroken/summary.csv").read_bytes()


def assert_resumes(lab, unbroken, performed):
    stored = read_table("broken")
    stored = set(stored.seed[stored.error.isna()] if len(stored) else ())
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
    [("SIGINT", 1, 130), ("SIGINT", 2, 130), ("SIGKILL", 2, -9)],
)
def test_a_stopped_sweep_leaves_no_worker_and_does_only_the_missing_runs(
    lab, unbroken, performed, stop, workers, status
):
    lab.order(unbroken.seed[40], "wait")
    process = lab.start_command(f"{SWEEP} --workers {workers} --out broken")
    lab.waiting_process(unbroken.seed[40])
    children = process.children(recursive=True)
    if stop == "SIGKILL":
        lab.wait_for(lambda: list(Path("broken").glob("runs.parquet/0*")))
        process.kill()
    else:
        os.killpg(process.pid, signal.SIGINT)  # as a terminal does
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
    ("what", "options", "run", "error", "place"),
    [
        ("raise", "--workers 1", 25, "ZeroDivisionError: no bone", "__init__"),
        ("starve", "--workers 1", 59, "MemoryError", "__init__"),
        ("die", "--workers 2", 0, "WorkerDied", None),
        ("spin", "--workers 1 --timeout 1.5", 47, "TimeoutError", "__init__"),
    ],
)
def test_a_failing_run_becomes_a_row_and_is_retried_next_time(
    lab, unbroken, performed, capsys, what, options, run, error, place
):
    lab.order(unbroken.seed[run], what)
    assert lab.run(f"{SWEEP} {options} --out broken") == 1
    said = capsys.readouterr().err
    assert f"repeats={run // 20 + 1}, max_steps=5, replicate={run % 20}" in said
    assert f"seed={unbroken.seed[run]}: {error}" in said
    runs = pd.read_parquet("broken/runs.parquet")
    assert runs.error[run].startswith(error)
    assert runs.seed[run] == unbroken.seed[run]
    assert pd.isna(runs.bell_response[run])
    if place:
        assert re.search(f'dogs.py", line \\d+,? in {place}', runs.traceback[run])
        assert runs.traceback[run].strip() in said
    assert_frame_equal(
        runs.drop(index=run, columns=["error", "traceback"]),
        unbroken.drop(index=run, columns="error"),
    )
    assert runs.error.count() == 1
    assert set(read_table("broken", "steps").seed) == set(unbroken.seed.drop(run))
    summary = pd.read_csv("broken/summary.csv")
    assert (summary.runs.sum(), summary.errors.sum()) == (59, 1)
    lab.cancel(unbroken.seed[run])
    assert_resumes(lab, unbroken, performed)


def test_time_spent_importing_does_not_count_against_a_run(lab, unbroken):
    Path("orders/slow_to_import.py").write_text("import time\ntime.sleep(3)")
    lab.order(unbroken.seed[0], "dawdle")
    process = lab.start_command(f"{SWEEP} --workers 1 --timeout 1.5 --out broken")
    assert process.wait() == 0
    assert_same_as_unbroken("broken")


def test_a_sweep_in_which_every_run_fails_reports_and_takes_a_mended_class(lab, unbroken):
    for seed in unbroken.seed:
        lab.order(seed, "raise")
    assert lab.run(f"{SWEEP.replace('--no-plots', '')} --workers 1 --out broken") == 1
    assert pd.read_csv("broken/summary.csv").errors.tolist() == [20, 20, 20]
    assert read_table("broken", "steps").empty
    Path("dogs.py").write_text("from agents import Dog\nclass Unlucky(Dog): pass")
    assert lab.run(f"{SWEEP} --workers 1 --out broken") == 0
    assert_same_as_unbroken("broken")


@pytest.mark.usefixtures("small_pieces")
def test_pandas_reads_an_unfinished_sweep_whole_whatever_came_first(lab, unbroken, monkeypatch):
    lab.order(unbroken.seed[0], "raise")
    monkeypatch.setattr(store.Store, "finish", lambda self: signal.raise_signal(signal.SIGINT))
    assert lab.run(f"{SWEEP} --workers 1 --out broken") == 130
    assert len(list(Path("broken/runs.parquet").iterdir())) > 2
    assert pd.read_parquet("broken/runs.parquet").bell_response.count() == 59
    assert_frame_equal(pd.read_parquet("broken/steps.parquet"), read_table("broken", "steps"))


def test_saved_runs_are_spoken_of_only_if_there_are_some(lab, unbroken, capsys, monkeypatch):
    def refuse(*_):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "replace", refuse)
    for out, has_runs in (("broken", False), ("unbroken", True)):
        assert lab.run(f"{SWEEP} --workers 1 --out {out}") == 3
        assert ("Saved runs are kept" in capsys.readouterr().err) == has_runs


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


@pytest.mark.parametrize("runs", [1, 20])
@pytest.mark.parametrize("moved", ["steps.parquet/*", "runs.parquet/*", "runs.parquet"])
def test_moving_a_table_away_costs_no_rows(lab, capsys, moved, runs):
    command = f"{SWEEP} --workers 1 --runs {runs} --out out"
    assert lab.run(command) == 0
    next(Path("out").glob(moved)).rename("moved")
    before = lab.snapshot("out")
    assert lab.run(command) == 2
    assert "does not match the runs" in capsys.readouterr().err
    assert lab.snapshot("out") == before


def test_dask_gives_the_same_rows_though_a_run_hangs_and_its_only_worker_goes(lab, unbroken):
    command = f"{SWEEP} --scheduler {lab.start_scheduler()} --out broken"
    first = lab.start_worker("--nthreads", "2", "--no-nanny")

    lab.order(unbroken.seed[30], "wait")
    assert lab.run(f"{command} --timeout 1.5") == 1
    assert read_table("broken").error.dropna().index.tolist() == [30]
    (lab.orders / f"{unbroken.seed[30]}.pid").unlink()

    process = lab.start_command(command)
    assert lab.waiting_process(unbroken.seed[30]).ppid() == first.pid
    first.kill()
    lab.cancel(unbroken.seed[30])
    assert any("Waiting for one to join" in line for line in process.stderr)
    lab.start_worker("--nthreads", "2")
    assert process.wait() == 0
    assert_same_as_unbroken("broken")
