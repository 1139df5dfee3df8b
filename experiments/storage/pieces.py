"""A table on disk: a folder of Parquet pieces, which are merged into one when a sweep ends."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from experiments.storage.atomic import replacing
from experiments.storage.rows import BATCH_ROWS, CONTENTS_KEY, Rows
from experiments.storage.spans import Finder, Span, joined

# Rows, and the number of the cell that each is from.
Batch = tuple[np.ndarray, pa.Table]


class Pieces:
    """`000007.parquet` is the seventh piece, and `000007-all.parquet` replaces the first seven."""

    def __init__(self, out: Path, name: str) -> None:
        self.folder = out / f"{name}.parquet"

    def path(self, number: int) -> Path:
        return self.folder / f"{number:06}.parquet"

    def paths(self) -> list[Path]:
        """The pieces that count, oldest first."""
        paths = self._every_path()
        merged = [index for index, path in enumerate(paths) if _is_merged(path)]
        return paths[max(merged, default=0) :]

    def last_number(self) -> int:
        return max(map(_number, self.paths()), default=0)

    def is_merged(self) -> bool:
        return all(map(_is_merged, self.paths()))

    def rows(self) -> Rows:
        return Rows(self.paths())

    def add(self, number: int, spans: list[Span], cells: np.ndarray, table: pa.Table) -> None:
        _write(self.path(number), table.schema, spans, [(cells, table)])

    def merge(self, spans: list[Span], amend: Callable[[np.ndarray, pa.Table], pa.Table]) -> None:
        """Make one piece of these runs' rows, in this order. `amend` may change the columns."""
        rows, cells = self.rows(), np.array([span.cell for span in spans], int)
        schema = amend(cells[:0], rows.schema.empty_table()).schema
        batches = ((cells[at], amend(cells[at], batch)) for at, batch in rows.batches(spans))
        _write(self.folder / f"{self.last_number():06}-all.parquet", schema, spans, batches)
        self.tidy()

    def tidy(self) -> None:
        """Remove the pieces that a merged one has replaced."""
        for path in set(self._every_path()) - set(self.paths()):
            path.unlink()

    def _every_path(self) -> list[Path]:
        paths = self.folder.glob("[0-9]" * 6 + "*.parquet")
        return sorted(paths, key=lambda path: (_number(path), len(path.name)))


def _write(path: Path, schema: pa.Schema, spans: list[Span], batches: Iterable[Batch]) -> None:
    spans = joined(spans)
    find, sizes = Finder(spans), np.zeros(len(spans), int)
    # Arrays seldom repeat a number, and looking for repeats takes most of the time.
    plain = [field.name for field in schema if not pa.types.is_nested(field.type)]
    with replacing(path) as file, pq.ParquetWriter(file, schema, use_dictionary=plain) as writer:
        for cells, table in batches:
            np.add.at(sizes, find(cells, table["replicate"].to_numpy()), 1)
            writer.write_table(table, BATCH_ROWS)
        contents = [(*span, size) for span, size in zip(spans, sizes.tolist(), strict=True)]
        writer.add_key_value_metadata({CONTENTS_KEY: json.dumps(contents)})


def _number(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def _is_merged(path: Path) -> bool:
    return path.stem.endswith("-all")
