"""`summary.csv`: a row per cell, with each outcome's mean and 95% interval."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from experiments.designs.cells import Design
from experiments.statistics import student_interval, wilson_interval
from experiments.storage.atomic import replacing
from experiments.storage.columns import as_column
from experiments.storage.pieces import Pieces
from experiments.storage.store import result_column
from models.catalog import Outcome

_FORMULA_SIGNS = ("=", "+", "-", "@")


class Summary(NamedTuple):
    table: pd.DataFrame
    outcomes: dict[str, Outcome]  # those that have a mean, the most telling first
    first_error: str | None

    @property
    def failures(self) -> str:
        """A sentence on the runs that failed, or nothing if none did."""
        failed = self.table["errors"].sum()
        if not failed:
            return ""
        return f"{failed:,} of the runs failed; see the error column. The first: {self.first_error}"


def summarise(runs: Pieces, design: Design) -> Summary:
    """Reads the merged runs a batch at a time: once for the means, and again for the spread."""
    outcomes = _outcomes(next(runs.batches()).schema, design)
    shape = (len(outcomes), len(design.cells))
    counts, sums, squares = np.zeros(shape, int), np.zeros(shape), np.zeros(shape)
    done, failed = np.zeros((2, len(design.cells)), int)
    first_error = None
    with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
        for cells, batch in _with_cells(runs):
            has_error = batch["error"].is_valid().to_numpy()
            np.add.at(done, cells[~has_error], 1)
            np.add.at(failed, cells[has_error], 1)
            if first_error is None and has_error.any():
                first_error = batch["error"].drop_null()[0].as_py()
            for row, name in enumerate(outcomes):
                where, values = _known(cells, batch[name])
                np.add.at(counts[row], where, 1)
                np.add.at(sums[row], where, values)
        means = sums / counts
        for cells, batch in _with_cells(runs):
            for row, name in enumerate(outcomes):
                where, values = _known(cells, batch[name])
                np.add.at(squares[row], where, (values - means[row, where]) ** 2)
        variances = squares / (counts - 1)

    columns = {name: as_column(design.column(name)).to_pandas() for name in design.names}
    columns |= {"runs": done, "errors": failed}
    for row, (name, outcome) in enumerate(outcomes.items()):
        if outcome.kind == "rate":
            low, high = wilson_interval(sums[row], counts[row])
        else:
            low, high = student_interval(means[row], variances[row], counts[row])
        statistics = {"mean": means[row], "low": low, "high": high, "n": counts[row]}
        columns |= {f"{name}_{suffix}": values for suffix, values in statistics.items()}
    return Summary(pd.DataFrame(columns), outcomes, first_error)


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a table so that a spreadsheet takes none of its text for a formula."""
    text = {name: table[name].map(_as_text) for name in table.select_dtypes(exclude="number")}
    with replacing(path) as file:
        table.assign(**text).to_csv(file, index=False, lineterminator="\r\n")


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value


def _outcomes(schema: pa.Schema, design: Design) -> dict[str, Outcome]:
    found = {result_column(name, design): each for name, each in design.info.outcomes.items()}
    for field in list(schema)[schema.get_field_index("error") + 1 :]:
        if pa.types.is_boolean(field.type):
            found.setdefault(field.name, Outcome(field.name, "rate"))
        elif pa.types.is_integer(field.type) or pa.types.is_floating(field.type):
            found.setdefault(field.name, Outcome(field.name, "number"))
    return {
        name: each for name, each in found.items() if name in schema.names and each.kind != "label"
    }


def _with_cells(runs: Pieces) -> Iterator[tuple[np.ndarray, pa.Table]]:
    blocks = runs.blocks()
    cells = np.array([block.cell for block in blocks])
    ends = np.cumsum([block.rows for block in blocks])
    start = 0
    for batch in runs.batches():
        rows = np.arange(start, start + len(batch))
        yield cells[np.searchsorted(ends, rows, side="right")], batch
        start += len(batch)


def _known(cells: np.ndarray, column: pa.ChunkedArray) -> tuple[np.ndarray, np.ndarray]:
    values = column.cast(pa.float64(), safe=False).to_numpy()
    known = ~np.isnan(values)
    return cells[known], values[known]
