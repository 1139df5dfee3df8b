"""A table on disk: a folder of Parquet pieces, which are merged into one when a sweep ends."""

import itertools
import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from experiments.errors import SweepError
from experiments.storage.atomic import replacing
from experiments.storage.columns import common_schema, conform

CONTENTS_KEY = b"opinion_lab.contents"
BATCH_ROWS = 16_384


class Block(NamedTuple):
    """Consecutive rows of a piece, which come from replicates `start` to `stop - 1` of a cell."""

    cell: int
    start: int
    stop: int
    rows: int


class Pieces:
    """`000007.parquet` is the seventh piece, and `000007-all.parquet` replaces the first seven."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def paths(self) -> list[Path]:
        """The pieces that count, oldest first."""
        paths = self._every_path()
        merged = [index for index, path in enumerate(paths) if path.stem.endswith("-all")]
        return paths[max(merged, default=0) :]

    def last_number(self) -> int:
        return max(map(_number, self.paths()), default=0)

    def blocks(self) -> list[Block]:
        return _joined(sorted(block for path in self.paths() for block in _contents(_schema(path))))

    def add(self, number: int, table: pa.Table, blocks: list[Block]) -> None:
        """`blocks` must be in order."""
        with replacing(self.folder / f"{number:06}.parquet") as file:
            pq.write_table(table.replace_schema_metadata(_metadata(blocks)), file)

    def tidy(self, last_number: int) -> None:
        """Remove what a crash left: pieces already merged, and those after `last_number`."""
        wanted = {path for path in self.paths() if _number(path) <= last_number}
        for path in set(self._every_path()) - wanted:
            path.unlink()

    def merge(self) -> None:
        """Put the rows in order of cell and replicate, holding only a few of them at a time."""
        paths = self.paths()
        if len(paths) < 2:
            return
        schemas = {path: _schema(path) for path in paths}
        order = sorted((block, path) for path in paths for block in _contents(schemas[path]))
        schema = common_schema(schemas.values())
        schema = schema.with_metadata(_metadata([block for block, _ in order]))
        number = _number(paths[-1])
        with (
            replacing(self.folder / f"{number:06}-all.parquet") as file,
            pq.ParquetWriter(file, schema) as writer,
        ):
            held: list[pa.Table] = []
            rows = 0
            for table in _rows_in(order, schema):
                held.append(table)
                rows += len(table)
                if rows >= BATCH_ROWS:
                    writer.write_table(pa.concat_tables(held))
                    held, rows = [], 0
            if held:
                writer.write_table(pa.concat_tables(held))
        self.tidy(number)

    def batches(self) -> Iterator[pa.Table]:
        for path in self.paths():
            yield from _batches(path)

    def read(self) -> pa.Table:
        tables = [pq.read_table(path) for path in self.paths()]
        schema = common_schema(table.schema for table in tables)
        return pa.concat_tables(conform(table, schema) for table in tables)

    def _every_path(self) -> list[Path]:
        paths = self.folder.glob("[0-9]" * 6 + "*.parquet")
        return sorted(paths, key=lambda path: (_number(path), len(path.name)))


def _rows_in(order: list[tuple[Block, Path]], schema: pa.Schema) -> Iterator[pa.Table]:
    """Each piece is in order itself, so it is read once, and is open only while it is needed."""
    unread: Counter[Path] = Counter()
    for block, path in order:
        unread[path] += block.rows
    readers: dict[Path, Iterator[pa.Table]] = {}
    held: dict[Path, pa.Table] = {}
    for path, blocks in itertools.groupby(order, key=lambda pair: pair[1]):
        wanted = sum(block.rows for block, _ in blocks)
        unread[path] -= wanted
        while wanted:
            if path not in readers:
                readers[path] = _batches(path)
            table = held.pop(path, None) or conform(next(readers[path]), schema)
            yield table[:wanted]
            if wanted < len(table):
                held[path] = table[wanted:]
            wanted -= min(wanted, len(table))
        if not unread[path]:
            readers.pop(path, None)


def _batches(path: Path) -> Iterator[pa.Table]:
    with pq.ParquetFile(path, pre_buffer=False) as file:
        for batch in file.iter_batches(BATCH_ROWS, use_threads=False):
            yield pa.Table.from_batches([batch])


def _number(path: Path) -> int:
    return int(path.stem.partition("-")[0])


def _schema(path: Path) -> pa.Schema:
    try:
        return pq.read_schema(path)
    except pa.ArrowInvalid:
        raise SweepError(f"{path} is damaged. Delete it, and its runs will be redone.") from None


def _contents(schema: pa.Schema) -> list[Block]:
    return [Block(*block) for block in json.loads(schema.metadata[CONTENTS_KEY])]


def _metadata(blocks: list[Block]) -> dict[bytes, str]:
    return {CONTENTS_KEY: json.dumps(_joined(blocks))}


def _joined(blocks: list[Block]) -> list[Block]:
    joined: list[Block] = []
    for block in blocks:
        if joined and (joined[-1].cell, joined[-1].stop) == (block.cell, block.start):
            last = joined.pop()
            block = last._replace(stop=block.stop, rows=last.rows + block.rows)
        joined.append(block)
    return joined
