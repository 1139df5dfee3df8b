"""Streams a sweep's reports to disk, and knows which runs are there already."""

import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pyarrow as pa

from experiments.designs.cells import Design
from experiments.errors import SweepError
from experiments.running.work import MOST_TABLE_ROWS, Report, Span
from experiments.storage.columns import as_column
from experiments.storage.pieces import Block, Pieces

MOST_HELD_RUNS = 10_000
SAVE_SECONDS = (1, 30)  # at the start of a sweep, and once it has run for long


class Store:
    """A piece of `runs` is written after those of the other tables, and vouches for them."""

    def __init__(self, out: Path, design: Design, tables: tuple[str, ...]) -> None:
        self.runs = Pieces(out / "runs.parquet")
        self._tables = {name: Pieces(out / f"{name}.parquet") for name in tables}
        self._design = design
        self._parameters = {name: as_column(design.column(name)) for name in design.names}
        self._number = self.runs.last_number()
        for pieces in (self.runs, *self._tables.values()):
            pieces.tidy(self._number)
        for pieces in self._tables.values():
            if [each[:3] for each in pieces.blocks()] != [each[:3] for each in self.runs.blocks()]:
                raise SweepError(
                    f"{pieces.folder} does not match the runs: some files have been removed. "
                    f"Put them back, or delete {out} to start again."
                )
        self._held: list[Report] = []
        self._held_runs = self._held_rows = 0
        self._began = self._saved = time.monotonic()

    def missing(self, runs: int) -> Iterator[Span]:
        stored: dict[int, list[Block]] = {}
        for block in self.runs.blocks():
            stored.setdefault(block.cell, []).append(block)
        for cell in range(len(self._design.cells)):
            start = 0
            for block in (*stored.get(cell, ()), Block(cell, runs, runs, 0)):
                if start < min(block.start, runs):
                    yield Span(cell, start, min(block.start, runs))
                start = block.stop

    def add(self, report: Report) -> None:
        if report.seeds:
            self._held.append(report)
            self._held_runs += len(report.seeds)
            self._held_rows += sum(sum(map(_length, each)) for each in report.tables.values())
        now = time.monotonic()
        patience = np.clip((now - self._began) / 100, *SAVE_SECONDS)
        # If the next report takes as long as this one did, will it come too late?
        is_due = now + report.seconds - self._saved > patience
        if is_due or self._held_runs >= MOST_HELD_RUNS or self._held_rows >= MOST_TABLE_ROWS:
            self.save()

    def save(self) -> None:
        reports, self._held = self._held, []
        self._held_runs = self._held_rows = 0
        if not reports:
            return
        whole = Report()
        for report in reports:
            whole.extend(report)
        cells = np.repeat([span.cell for span in whole.spans], [span.size for span in whole.spans])
        replicates = np.concatenate([np.arange(span.start, span.stop) for span in whole.spans])
        order = np.lexsort((replicates, cells))
        keys = self._keys(cells, replicates, whole.seeds).take(order)
        spans = sorted(whole.spans)
        self._number += 1
        for name, pieces in self._tables.items():
            frames = [whole.tables[name][index] for index in order]
            pieces.add(self._number, *self._table(keys, spans, frames))
        outcomes = self._outcomes([whole.summaries[index] for index in order])
        errors = pa.array(whole.errors, pa.string()).take(order)
        runs = self._joined(keys.append_column("error", errors), outcomes)
        self.runs.add(self._number, runs, [Block(*span, span.size) for span in spans])
        self._saved = time.monotonic()

    def merge(self) -> None:
        for pieces in (*self._tables.values(), self.runs):
            pieces.merge()

    def _keys(self, cells: np.ndarray, replicates: np.ndarray, seeds: list[int]) -> pa.Table:
        parameters = {name: column.take(cells) for name, column in self._parameters.items()}
        return pa.table({**parameters, "replicate": replicates, "seed": seeds})

    def _outcomes(self, summaries: list[dict[str, Any]]) -> dict[str, pa.Array]:
        names = dict.fromkeys(
            name for keys in dict.fromkeys(map(tuple, summaries)) for name in keys
        )
        return {name: as_column([each.get(name) for each in summaries]) for name in names}

    def _table(
        self, keys: pa.Table, spans: list[Span], frames: list[Any]
    ) -> tuple[pa.Table, list[Block]]:
        lengths = list(map(_length, frames))
        made = [frame for frame in frames if frame is not None]
        # An empty frame's types are guesses, so it counts only if there is no other.
        made = [frame for frame in made if len(frame)] or made[:1] or [pd.DataFrame()]
        whole = pd.concat(made, ignore_index=True)
        columns = {str(name): as_column(column) for name, column in whole.items()}
        rows = np.add.reduceat(lengths, np.cumsum([0, *(span.size for span in spans[:-1])]))
        blocks = [Block(*span, count) for span, count in zip(spans, rows.tolist(), strict=True)]
        return self._joined(keys.take(np.repeat(np.arange(len(keys)), lengths)), columns), blocks

    def _joined(self, keys: pa.Table, results: dict[str, pa.Array]) -> pa.Table:
        for name, column in results.items():
            keys = keys.append_column(result_column(name, self._design), column)
        return keys


def result_column(name: str, design: Design) -> str:
    """A parameter keeps its name, so that a row can be given back to the model."""
    return f"{name}_result" if name in (*design.names, "replicate", "seed", "error") else name


def _length(frame: Any) -> int:
    return 0 if frame is None else len(frame)
