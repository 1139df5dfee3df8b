"""`summary.csv`: a row per cell, with each outcome's mean and 95% interval."""

from typing import NamedTuple

import numpy as np
import pandas as pd
import pyarrow as pa

from experiments.analysis.moments import Batches, as_values, moments
from experiments.designs.cells import Design
from experiments.statistics import Moments, student_interval, wilson_interval
from experiments.storage.columns import as_column
from experiments.storage.spans import Span, count
from experiments.storage.store import Store
from experiments.storage.tabulate import result_column
from models.outcomes import Kind, Outcome


class Summary(NamedTuple):
    table: pd.DataFrame
    outcomes: dict[str, Outcome]  # those that have a mean, the most telling first
    moments: Moments  # by cell and outcome
    failures: str  # a few lines on the runs that failed, or nothing if none did

    def has_values(self, outcome: str) -> bool:
        return bool(np.isfinite(self.table[f"{outcome}_mean"]).any())


def summarise(store: Store) -> Summary:
    design, rows, spans, failed = store.design, store.runs.rows(), store.stored(), store.failed()
    outcomes = _outcomes(rows.schema, design)
    cells = np.argsort(design.numbers)[[span.cell for span in spans]]

    def batches() -> Batches:
        for places, batch in rows.batches(spans, list(outcomes)):
            yield cells[places], as_values(batch, list(outcomes))

    found = moments(batches, len(design.cells), len(outcomes))
    errors = _runs_by_cell(failed, design)
    columns = {name: as_column(design.column(name)).to_pandas() for name in design.names}
    columns |= {"runs": _runs_by_cell(spans, design) - errors, "errors": errors}
    for which, (name, outcome) in enumerate(outcomes.items()):
        counts, means, variances = (each[:, which] for each in found)
        if outcome.kind == "rate":
            low, high = wilson_interval(np.rint(means * counts), counts)
        else:
            low, high = student_interval(means, variances, counts)
        columns |= estimate_columns(name, means, low, high, counts)
    return Summary(pd.DataFrame(columns), outcomes, found, _failures(store, failed))


def estimate_columns(name: str, *statistics: np.ndarray) -> dict[str, np.ndarray]:
    suffixes = ("mean", "low", "high", "n")
    return {f"{name}_{suffix}": each for suffix, each in zip(suffixes, statistics, strict=True)}


def _outcomes(schema: pa.Schema, design: Design) -> dict[str, Outcome]:
    """Text and arrays have no mean. Where no kind was declared, the column's type tells it."""
    found = {result_column(name, design): each for name, each in design.outline.outcomes.items()}
    results = schema.names[schema.get_field_index("error") + 1 :]
    found |= {name: Outcome(name) for name in results if name not in found}
    kinds = {name: _kind_of(schema.field(name).type) for name in results}
    return {
        name: each._replace(kind=each.kind or kinds[name])
        for name, each in found.items()
        if "label" not in (each.kind, kinds.get(name, "label"))
    }


def _kind_of(column: pa.DataType) -> Kind:
    if pa.types.is_boolean(column):
        return "rate"
    is_number = pa.types.is_integer(column) or pa.types.is_floating(column)
    return "number" if is_number or pa.types.is_null(column) else "label"


def _runs_by_cell(spans: list[Span], design: Design) -> np.ndarray:
    runs = np.zeros(len(design.cells), int)
    for span in spans:
        runs[span.cell] += span.size
    return runs[design.numbers]


def _failures(store: Store, failed: list[Span]) -> str:
    if not failed:
        return ""
    [row] = store.read("runs", [failed[0]._replace(stop=failed[0].start + 1)]).to_pylist()
    names = (*store.design.names, "replicate", "seed")
    run = ", ".join(f"{name}={row[name]}" for name in names if row[name] is not None)
    return (
        f"{count(failed):,} of the runs failed, and running this again will retry them. See the "
        f"columns error and traceback. The first, with {run}: {row['error']}\n"
        f"{row.get('traceback') or ''}"
    ).rstrip()
