"""Runs an experiment into its folder."""

import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import loky
from tqdm import tqdm

from experiments.errors import SweepError
from experiments.running.courier import Courier
from experiments.running.dispatch import Dispatcher, Perform
from experiments.running.engines import Engine, InProcess, LocalProcesses
from experiments.running.experiment import Experiment, whole_number
from experiments.running.resuming import resume
from experiments.running.work import Task
from experiments.storage import manifest
from experiments.storage.pieces import Pieces
from experiments.storage.spans import Span, count
from experiments.storage.store import Store

MAX_WORKERS = 1024
MAX_TIMEOUT = 1_000_000

_WAITING = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}, waiting for a worker]"


@contextmanager
def carried_out(
    experiment: Experiment,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    progress: bool = True,
) -> Iterator[Store]:
    """Do the missing runs, in bounded memory, and hold the folder while they are analysed."""
    out, total = experiment.out, count(experiment.asked())
    with _reassuring(out), closing(_engine(experiment, workers, scheduler, timeout)) as engine:
        perform = _performer(experiment, engine)
        with manifest.claiming(out, experiment.stored):
            store, missing = resume(experiment, perform, timeout)
            with _progress_bar(
                experiment.subject.name, total - count(missing), total, progress
            ) as bar:
                try:
                    for report in perform(missing):
                        store.add(report)
                        bar.bar_format = _WAITING if engine.is_waiting else None
                        bar.update(len(report.seeds))
                finally:
                    store.save()
            store.finish()
            yield store


@contextmanager
def _reassuring(out: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, KeyboardInterrupt) as stop:
        if Pieces(out, "runs").paths():
            stop.add_note("Saved runs are kept, and the same command will do the rest.")
        raise


def _performer(experiment: Experiment, engine: Engine) -> Perform:
    def task_of(spans: list[Span]) -> Task:
        return Task(experiment.job, list(map(experiment.part, spans)))

    return lambda spans: Dispatcher(engine, spans, task_of).reports()


def _engine(
    experiment: Experiment, workers: int | None, scheduler: str | None, timeout: float | None
) -> Engine:
    courier = partial(Courier, experiment.job, experiment.inventory)
    if timeout is not None and not (
        isinstance(timeout, int | float) and 0 < timeout <= MAX_TIMEOUT
    ):
        raise SweepError(f"timeout={timeout!r} must be above 0 and at most {MAX_TIMEOUT:,} s")
    if scheduler is not None:
        if workers is not None:
            raise SweepError("give workers or a scheduler, not both: a cluster has its own workers")
        try:
            from experiments.running.cluster import DaskCluster
        except ImportError:
            raise SweepError('a scheduler needs Dask: pip install "dask[distributed]"') from None
        return DaskCluster(scheduler, courier(), timeout)
    if workers is None:
        return LocalProcesses(loky.cpu_count(), courier(), timeout)
    workers = whole_number("workers", workers, 1, MAX_WORKERS)
    # Only another process can be stopped when it hangs.
    if workers == 1 and timeout is None:
        return InProcess()
    return LocalProcesses(workers, courier(), timeout)


def _progress_bar(title: str, stored: int, total: int, shown: bool) -> tqdm:
    is_watched = sys.stderr.isatty() or "ipykernel" in sys.modules  # or else it fills a log
    return tqdm(
        desc=title,
        initial=stored,
        total=total,
        unit=" runs",
        disable=not shown,
        miniters=0,
        mininterval=0.5 if is_watched else 10,
        smoothing=0.1,
    )
