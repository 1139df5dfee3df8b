"""A study is one sweep, at two scales. Its results are read back from the sweep's folder."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

import pandas as pd

from experiments import SweepError, read_table, sweep
from experiments.designs.cells import check_design
from experiments.designs.grids import Grid
from experiments.designs.subject import Subject
from experiments.storage.pieces import Pieces
from models.catalog import find_model

Cell = dict[str, Any]


@dataclass(frozen=True, eq=False)
class Study:
    name: str
    model: str
    grid: Grid
    runs: int  # in each cell, by default
    full_runs: int
    tables: tuple[str, ...] = ()

    def start(self, cell: Cell, seed: int) -> Any:
        """The model behind a row, at step 0, for the details that the row does not keep."""
        return find_model(self.model).model(**cell, rng=int(seed), collect_every=0)

    def rerun(self, cell: Cell, seed: int) -> Any:
        model = self.start(cell, seed)
        model.run()
        return model


class Results:
    """The sweeps in one folder. The full scale adds runs to those of the default one."""

    def __init__(self, out: Path, *, full: bool) -> None:
        self.out, self.full = out, full
        self._tables: dict[tuple[Study, str], pd.DataFrame] = {}

    def replicates(self, study: Study) -> int:
        return study.full_runs if self.full else study.runs

    def gather(self, study: Study, seed: int, workers: int | None, scheduler: str | None) -> None:
        """Do the study's missing runs."""
        rows = sweep(
            study.model,
            study.grid,
            runs=self.replicates(study),
            seed=seed,
            out=self._folder(study),
            workers=workers,
            scheduler=scheduler,
            tables=study.tables,
            plots=False,
        )
        if len(errors := rows["error"].dropna()):
            raise SweepError(f"{len(errors):,} runs of {study.name} failed: {errors.iloc[0]}")

    def runs(self, study: Study, where: Mapping[str, Any] | None = None) -> pd.DataFrame:
        """The runs whose parameters have these values, or any of a list of values."""
        rows = self._read(study, "runs")
        for name, values in (where or {}).items():
            rows = rows[rows[name].isin(values if isinstance(values, list) else [values])]
        return rows

    def cell(self, study: Study, cell: Cell) -> pd.DataFrame:
        """The runs with these parameters, and with the defaults of all others."""
        entries = check_design(Subject(study.model), [cell]).cells[0].entries
        rows = self.runs(study)
        swept = rows.columns[: rows.columns.get_loc("replicate")]
        for name in {*swept, *cell}:
            column, entry = rows[name], entries[name]
            # A column that mixes numbers with arrays is stored as text.
            rows = rows[column.isna() if entry is None else column.isin([entry, str(entry)])]
        if rows.empty:
            raise KeyError(f"{study.name} has no runs with {cell}")
        return rows

    def table(self, study: Study, name: str, runs: pd.DataFrame) -> pd.DataFrame:
        """The rows of a further table that belong to these runs."""
        rows = self._read(study, name)
        return rows[rows["seed"].isin(runs["seed"])]

    def table_by_run(
        self, study: Study, name: str, runs: pd.DataFrame
    ) -> Iterator[tuple[int, pd.DataFrame]]:
        """As `table`, but a seed and its rows at a time, for a table too large to hold."""
        stored = Pieces(self._folder(study), name).rows()
        frames = (batch.to_pandas() for _, batch in stored.batches(stored.spans))
        parts = (part for rows in frames for part in rows.groupby("seed", sort=False))
        wanted = set(runs["seed"])
        for seed, own in groupby(parts, itemgetter(0)):  # a run's rows are stored together
            if seed in wanted:
                yield seed, pd.concat(rows for _, rows in own)

    def _folder(self, study: Study) -> Path:
        return self.out / "sweeps" / study.model / study.name

    def _read(self, study: Study, name: str) -> pd.DataFrame:
        if (study, name) not in self._tables:
            rows = read_table(self._folder(study), name)
            self._tables[study, name] = rows[rows["replicate"] < self.replicates(study)]
        return self._tables[study, name]
