"""The columns of a sweep's tables: a run's parameters, `replicate` and `seed`, then its results."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from experiments.designs.cells import Design
from experiments.storage.columns import as_column
from experiments.storage.report import Report

_OURS = ("replicate", "seed", "error", "traceback")


class Tabulator:
    def __init__(self, design: Design) -> None:
        self._design = design
        by_number = np.argsort(design.numbers)
        self._parameters = {
            name: as_column(design.column(name)).take(by_number) for name in design.names
        }

    def tables(self, report: Report) -> Iterator[tuple[str, np.ndarray, pa.Table]]:
        """Each table's name, its rows' cells and its rows, by cell and replicate. Runs are last."""
        spans = report.spans
        cells = np.repeat([span.cell for span in spans], [span.size for span in spans])
        replicates = np.concatenate([np.arange(span.start, span.stop) for span in spans])
        order = np.lexsort((replicates, cells))
        keys = pa.table({"replicate": replicates, "seed": report.seeds})
        for name, frames in report.tables.items():
            frames = [frames[index] for index in order]
            runs = np.repeat(order, [0 if frame is None else len(frame) for frame in frames])
            table = self._beside(keys.take(runs), _stacked(frames))
            yield name, cells[runs], self.keyed(cells[runs], table)
        table = keys.append_column("error", pa.array(report.errors, pa.string()))
        table = self._beside(table, _outcomes(report.summaries))
        if any(report.errors):
            table = table.append_column("traceback", pa.array(report.tracebacks, pa.string()))
        yield "runs", cells[order], self.keyed(cells[order], table.take(order))

    def keyed(self, cells: np.ndarray, table: pa.Table) -> pa.Table:
        """Rows under this design's parameters, which may be more than they were stored with."""
        columns = {name: column.take(cells) for name, column in self._parameters.items()}
        results = table.column_names[table.column_names.index("replicate") :]
        for name in sorted(results, key=lambda name: name == "traceback"):
            if name == "agent":  # 0.1.0 stored no `node` beside it
                node = table["node" if "node" in results else name]
                columns[result_column("node", self._design)] = node
            columns[name if name in _OURS else result_column(name, self._design)] = table[name]
        return pa.table(columns)

    def _beside(self, keys: pa.Table, results: dict[str, pa.Array]) -> pa.Table:
        for name, column in results.items():
            keys = keys.append_column(result_column(name, self._design), column)
        return keys


def result_column(name: str, design: Design) -> str:
    """A parameter keeps its name, so that a row can be given back to the model."""
    return f"{name}_result" if name in (*design.names, *_OURS) else name


def _outcomes(summaries: list[dict[str, Any]]) -> dict[str, pa.Array]:
    names = dict.fromkeys(name for keys in dict.fromkeys(map(tuple, summaries)) for name in keys)
    return {name: as_column([each.get(name) for each in summaries]) for name in names}


def _stacked(frames: list[Any]) -> dict[str, pa.Array]:
    made = [frame for frame in frames if frame is not None]
    # An empty frame's types are guesses, so it counts only if there is no other.
    made = [frame for frame in made if len(frame)] or made[:1] or [pd.DataFrame()]
    whole = pd.concat(made, ignore_index=True)
    return {str(name): as_column(column) for name, column in whole.items()}
