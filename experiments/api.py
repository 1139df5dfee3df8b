"""Sweeps from Python."""

import os
import tempfile
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.analysis.sensitivity import UNDEFINED
from experiments.designs.baseline import Baseline
from experiments.designs.grids import Grid
from experiments.designs.recipe import Recipe
from experiments.designs.sampling import Sampling
from experiments.designs.subject import Subject
from experiments.errors import SweepError
from experiments.outputs import SENSITIVITY, Outputs
from experiments.running.experiment import Experiment
from experiments.running.runner import carried_out
from models.catalog import ModelLike

Folder = str | os.PathLike[str]


def sweep(
    model: ModelLike,
    grid: Grid | pd.DataFrame | None = None,
    *,
    runs: int = 1,
    seed: int | None = None,
    out: Folder | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
    timeout: float | None = None,
    paired: bool = False,
    sample: str | None = None,
    samples: int | None = None,
    agent_class: type | str | None = None,
    compiled: bool | None = None,
    tables: Iterable[str] = (),
    collect_every: int | None = None,
    baseline: Baseline | None = None,
    outcome: str | None = None,
    csv: bool = False,
    plots: bool = True,
    progress: bool = True,
) -> pd.DataFrame:
    """Run each cell of a grid `runs` times, and return a row for each run.

    model: a shipped model's name, a class, or a file such as "compromise.py".
    grid: values by parameter. Lists and ranges are crossed; a list of grids is their union. Each
        row of a DataFrame is a cell. The key `condition` names a grid or a row, and the key
        `agent_class` takes classes to compare.
    seed: the master seed. If there is none, it is drawn, and kept in the result's `attrs`.
    out: the folder for the results. Runs that it already holds are not done again.
    workers: how many processes; by default, one for each core. With 1, it is this process.
    scheduler: the address of a Dask scheduler, to use instead.
    timeout: the seconds after which a run is stopped, and counts as failed.
    paired: give replicate k of every cell the same seed.
    sample: "lhs", "sobol" or "saltelli", to draw `samples` points for the `Between` parameters.
    agent_class: another class for the agents of every cell.
    compiled: False runs everything in Python, and True raises if anything must.
    tables: more tables for `read_table`: "steps", "agents", or the model's own.
    collect_every: keep each k-th step in those two. By default, long runs are thinned out.
    baseline: such as {"tamper": False}, to write each cell less its baseline to differences.csv.
    outcome: the one to plot, instead of the model's first four.
    csv: also write each table as a CSV file.
    """
    subject = Subject(model, agent_class)
    recipe = Recipe.of({} if grid is None else grid, subject, Sampling(sample, samples))
    with _folder(out, tables=tables, baseline=baseline, outcome=outcome, csv=csv) as folder:
        experiment = Experiment(
            subject,
            recipe.with_baseline(baseline, subject),
            folder,
            runs=runs,
            seed=seed,
            paired=paired,
            compiled=compiled,
            tables=tables,
            collect_every=collect_every,
        )
        outputs = Outputs(
            folder, experiment.fit.whole, baseline, outcome, csv, plots and out is not None
        )
        with carried_out(experiment, workers, scheduler, timeout, progress) as store:
            findings = outputs.write(store)
            rows = store.read("runs", experiment.asked()).to_pandas()
    if findings.failures:
        warnings.warn(findings.failures, RuntimeWarning, stacklevel=2)
    rows = rows.drop(columns=[n for n in store.design.names if n not in experiment.wanted.names])
    rows.attrs["seed"] = experiment.seed
    return rows


def sensitivity(
    model: ModelLike,
    grid: Grid,
    *,
    outcome: str | None = None,
    samples: int = 1024,
    out: Folder | None = None,
    plots: bool = True,
    **options: Any,
) -> pd.DataFrame:
    """Sobol's indices: a row for each `Between` parameter, with its share of an outcome's variance.

    `first_order` is the share that the parameter explains alone, and `total` includes its
    interactions with the others. `seed_share`, the same in each row, is what no parameter
    explains. Each has a 95% interval, from `_low` to `_high`.

    outcome: by default, the model's first.
    samples: a power of two. With k parameters, there are `samples` × (k + 3) cells.
    The other keywords are those of `sweep`.
    """
    outcomes = Subject(model).outcomes
    averaged = (name for name, each in outcomes.items() if each.kind != "label")
    if not (outcome := outcome or next(averaged, None)):
        raise SweepError("the model has no outcome to average: mark a method with @outcome")
    kept = {name: options.get(name) for name in ("tables", "baseline", "csv")}
    with _folder(out, **kept) as folder:
        options |= {"out": folder, "plots": plots and out is not None, "outcome": outcome}
        rows = sweep(model, grid, sample="saltelli", samples=samples, **options)
        indices = pd.read_csv(folder / SENSITIVITY)
    indices = indices.drop(columns="outcome").set_index("parameter")
    if indices.empty or indices["total"].isna().all():
        raise SweepError(UNDEFINED.format(outcome))
    indices.attrs = {"seed": rows.attrs["seed"], "outcome": outcome}
    return indices


@contextmanager
def _folder(out: Folder | None, **kept_there: Any) -> Iterator[Path]:
    """`out`, or else a folder that lasts as long as the call."""
    if out is not None:
        yield Path(out).expanduser()
        return
    for name in (name for name, value in kept_there.items() if value):
        raise SweepError(f"what {name} asks for goes in the sweep's folder, so it needs out")
    with tempfile.TemporaryDirectory(prefix="sweep-") as scratch:
        yield Path(scratch)
