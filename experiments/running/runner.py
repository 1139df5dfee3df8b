"""Runs an experiment into its folder."""

import os
import sys
import tempfile
import warnings
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import loky
import pandas as pd
from tqdm import tqdm

from experiments.analysis.summary import Summary, summarise, write_csv
from experiments.designs.grids import Grid
from experiments.errors import SweepError
from experiments.running.dispatch import Dispatcher
from experiments.running.engines import DaskCluster, Engine, InProcess, LocalProcesses
from experiments.running.experiment import Experiment, whole_number
from experiments.running.work import Part, Span, Task
from experiments.storage import manifest
from experiments.storage.results import read_table
from experiments.storage.store import Store

MAX_WORKERS = 1024


def sweep(
    model: str,
    grid: Grid | None = None,
    *,
    runs: int = 1,
    seed: int | None = None,
    out: str | os.PathLike[str] | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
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
        summary = carry_out(experiment, workers, scheduler, plots and out is not None, progress)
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
    plots: bool = True,
    progress: bool = True,
) -> Summary:
    """Do the missing runs, and write the summary and the plots, in bounded memory."""
    out, design = experiment.out, experiment.design
    with closing(_engine(workers, scheduler)) as engine:
        job = experiment.job
        if experiment.user_code and not isinstance(engine, InProcess):
            job = replace(job, agent_class=experiment.user_code.pickled())

        def task_of(spans: list[Span]) -> Task:
            parts = [
                Part(s, design.cells[s.cell].parameters, experiment.key(s.cell)) for s in spans
            ]
            return Task(job, experiment.sources, parts)

        with manifest.claiming(out, experiment.manifest()):
            store = Store(out, design, job.tables)
            missing = list(store.missing(experiment.runs))
            total = len(design.cells) * experiment.runs
            stored = total - sum(span.size for span in missing)
            with _progress_bar(job.model, stored, total, progress) as bar:
                try:
                    for report in Dispatcher(engine, missing, task_of).reports():
                        store.add(report)
                        bar.update(len(report.seeds))
                finally:
                    store.save()
            store.merge()
            summary = summarise(store.runs, design)
            write_csv(summary.table, out / "summary.csv")
            if plots:
                from experiments.plots.outcomes import draw_plots

                draw_plots(summary, design, out / "plots", experiment.sampled)
    return summary


def _engine(workers: int | None, scheduler: str | None) -> Engine:
    if scheduler is not None:
        if workers is not None:
            raise SweepError("give workers or a scheduler, not both: a cluster has its own workers")
        return DaskCluster(scheduler)
    if workers is None:
        return LocalProcesses(loky.cpu_count())
    count = whole_number("workers", workers, 1, MAX_WORKERS)
    return InProcess() if count == 1 else LocalProcesses(count)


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
