"""Reads the rows of any runs from a table's pieces, in any order, a batch at a time."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from experiments.errors import SweepError
from experiments.storage.columns import common_schema, conform
from experiments.storage.spans import Finder, Span

# In a piece's metadata: (cell, start, stop, rows) for each span of runs, as they lie in the file.
CONTENTS_KEY = b"opinion_lab.contents"
BATCH_ROWS = 16_384


class Rows:
    """The rows are numbered straight through the pieces. A run may have any number of them."""

    def __init__(self, paths: list[Path]) -> None:
        footers = {path: _footer(path) for path in paths}
        contents = [
            each
            for footer in footers.values()
            for each in json.loads(footer.metadata[CONTENTS_KEY])
        ]
        self.spans = [Span(*each[:3]) for each in contents]
        self.edges = _edges([each[3] for each in contents])  # span i's rows begin at edges[i]
        self.schema = common_schema(footer.schema.to_arrow_schema() for footer in footers.values())
        self._groups = [
            (path, footer, index)
            for path, footer in footers.items()
            for index in range(footer.num_row_groups)
        ]
        self._group_edges = _edges([footer.row_group(i).num_rows for _, footer, i in self._groups])

    def batches(
        self, spans: list[Span], columns: list[str] | None = None
    ) -> Iterator[tuple[np.ndarray, pa.Table]]:
        """The rows of these runs, cell after cell, and each row's place in `spans`."""
        rank = {span.cell: index for index, span in enumerate(spans)}
        chosen = [index for index, span in enumerate(self.spans) if span.cell in rank]
        chosen.sort(key=lambda index: (rank[self.spans[index].cell], self.spans[index].start))
        cells = np.array([self.spans[index].cell for index in chosen])
        firsts, edges = self.edges[chosen], _edges(np.diff(self.edges)[chosen])
        find = Finder(spans)
        for start in range(0, edges[-1], BATCH_ROWS):
            places = np.arange(start, min(start + BATCH_ROWS, edges[-1]))
            source = _bins(edges, places)
            batch = self.take(firsts[source] + places - edges[source], columns)
            found = find(cells[source], batch["replicate"].to_numpy())
            yield found[found >= 0], batch.filter(found >= 0)

    def read(self, spans: list[Span]) -> pa.Table:
        batches = [batch for _, batch in self.batches(spans)]
        return pa.concat_tables(batches) if batches else self.schema.empty_table()

    def take(self, numbers: np.ndarray, columns: list[str] | None = None) -> pa.Table:
        """The rows with these numbers, with `replicate` and these columns, or all."""
        names = self.schema.names if columns is None else ["replicate", *columns]
        schema = pa.schema(map(self.schema.field, names))
        groups = _bins(self._group_edges, numbers)
        parts = [schema.empty_table()]
        for group in np.unique(groups):
            path, footer, index = self._groups[group]
            # Given a path, Arrow may take it for a web address, as it does `run-14:30`.
            with path.open("rb") as file:
                piece = pq.ParquetFile(file, metadata=footer, pre_buffer=False)
                table = piece.read_row_group(index, names, use_threads=False)
            wanted = numbers[groups == group] - self._group_edges[group]
            parts.append(conform(table.take(wanted), schema))
        return pa.concat_tables(parts).take(np.argsort(np.argsort(groups, kind="stable")))


def _footer(path: Path) -> pq.FileMetaData:
    with path.open("rb") as file:
        try:
            return pq.read_metadata(file)
        except pa.ArrowInvalid:
            raise SweepError(
                f"{path} is damaged. Delete it, and its runs will be redone."
            ) from None


def _edges(sizes: np.ndarray | list[int]) -> np.ndarray:
    return np.cumsum([0, *sizes])


def _bins(edges: np.ndarray, places: np.ndarray) -> np.ndarray:
    return np.searchsorted(edges, places, side="right") - 1
