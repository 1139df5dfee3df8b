"""Runs an experiment into its folder."""

import os
import sys
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path

import loky
import pandas as pd
from tqdm import tqdm

from experiments.analysis.summary import Summary, summarise
from experiments.designs.grids import Grid
from experiments.errors import SweepError
from experiments.running.cluster import DaskCluster
from experiments.running.dispatch import Dispatcher, Perform
from experiments.running.engines import Engine, InProcess, LocalProcesses
from experiments.running.experiment import Experiment, whole_number
from experiments.running.resuming import resume
from experiments.running.user_code import pickled
from experiments.running.work import Part, Task
from experiments.storage import manifest
from experiments.storage.pieces import Pieces
from experiments.storage.results import read_table
from experiments.storage.spans import Span, count
from experiments.storage.spreadsheets import write_csv
from experiments.storage.store import Store

MAX_WORKERS = 1024
MAX_TIMEOUT = 1_000_000

_WAITING = "{l_bar}{bar}| {n_fmt}/{total_fmt} [{elapsed}, waiting for a worker]"


def sweep(
    model: str,
    grid: Grid | None = None,
    *,
    runs: int = 1,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    paired: bool = False,
    sample: str | None = None,
    samples: int | None = None,
    agent_class: type | None = None,
    tables: Iterable[str] = (),
    collect_every: int | None = None,
    plots: bool = True,
    progress: bool = True,
) -> pd.DataFrame:
    """Run each cell of a grid `runs` times, and return a row for each run.

    grid: values by parameter. Lists and ranges are crossed; a list of grids is their union.
    seed: the master seed. If there is none, it is drawn, and kept in the result's `attrs`.
    out: the folder for the results. Runs that it already holds are not done again.
    workers: how many processes; by default, one for each core. With 1, it is this process.
    scheduler: the address of a Dask scheduler, to use instead.
    paired: give replicate k of every cell the same seed.
    sample: "lhs" or "sobol", to draw `samples` points for the parameters given as `Between`.
    tables: more tables for `read_table`: "steps", "agents", or the model's own.
    collect_every: keep each k-th step in those two. By default, long runs are thinned out.
    """
    if out is None and tables:
        raise SweepError("tables are kept in the sweep's folder, so they need out")
    with tempfile.TemporaryDirectory(prefix="sweep-") as scratch:
        experiment = Experiment(
            model,
            {} if grid is None else grid,
            Path(scratch if out is None else out),
            runs=runs,
            seed=seed,
            paired=paired,
            sample=sample,
            samples=samples,
            agent_class=agent_class,
            tables=tables,
            collect_every=collect_every,
        )
        summary = carry_out(
            experiment, workers, scheduler, timeout, plots and out is not None, progress
        )
        rows = read_table(experiment.out)
    if summary.failures:
        warnings.warn(summary.failures, RuntimeWarning, stacklevel=2)
    rows = rows[rows["replicate"] < experiment.runs].reset_index(drop=True)
    rows.attrs["seed"] = experiment.seed
    return rows


def carry_out(
    experiment: Experiment,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    plots: bool = True,
    progress: bool = True,
) -> Summary:
    """Do the missing runs, and write the summary and the plots, in bounded memory."""
    out, design = experiment.out, experiment.design
    with _reassuring(out), closing(_engine(workers, scheduler, timeout)) as engine:
        perform = _performer(experiment, engine)
        with manifest.claiming(out) as stored:
            store, missing = resume(experiment, stored, perform)
            _fill(store, missing, perform, engine, len(design.cells) * experiment.runs, progress)
            summary = summarise(store)
            write_csv(summary.table, out / "summary.csv")
            if plots:
                from experiments.plots.outcomes import draw_plots

                draw_plots(summary, design, out / "plots", experiment.sampled)
    return summary


@contextmanager
def _reassuring(out: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, KeyboardInterrupt) as stop:
        if Pieces(out, "runs").paths():
            stop.add_note("Saved runs are kept, and the same command will do the rest.")
        raise


def _fill(
    store: Store, missing: list[Span], perform: Perform, engine: Engine, total: int, progress: bool
) -> None:
    with _progress_bar(store.design.info.name, total - count(missing), total, progress) as bar:
        try:
            for report in perform(missing):
                store.add(report)
                bar.bar_format = _WAITING if engine.is_waiting else None
                bar.update(len(report.seeds))
        finally:
            store.save()
    store.finish()


def _performer(experiment: Experiment, engine: Engine) -> Perform:
    job, cells = experiment.job, experiment.design.cells
    if experiment.agent_class and not isinstance(engine, InProcess):
        job = replace(job, agent_class=pickled(experiment.agent_class))

    def task_of(spans: list[Span]) -> Task:
        parts = [Part(s, cells[s.cell].parameters, experiment.key(s.cell)) for s in spans]
        return Task(job, experiment.sources, parts)

    return lambda spans: Dispatcher(engine, spans, task_of).reports()


def _engine(workers: int | None, scheduler: str | None, timeout: float | None) -> Engine:
    if timeout is not None and not (
        isinstance(timeout, int | float) and 0 < timeout <= MAX_TIMEOUT
    ):
        raise SweepError(f"timeout={timeout!r} must be above 0 and at most {MAX_TIMEOUT:,} s")
    if scheduler is not None:
        if workers is not None:
            raise SweepError("give workers or a scheduler, not both: a cluster has its own workers")
        return DaskCluster(scheduler, timeout)
    if workers is None:
        return LocalProcesses(loky.cpu_count(), timeout)
    workers = whole_number("workers", workers, 1, MAX_WORKERS)
    # Only another process can be stopped when it hangs.
    return InProcess() if workers == 1 and timeout is None else LocalProcesses(workers, timeout)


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
