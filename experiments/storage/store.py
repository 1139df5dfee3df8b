"""Streams a sweep's reports to disk, and knows which runs are there already."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa

from experiments.designs.cells import Design
from experiments.errors import SweepError
from experiments.storage.columns import common_schema
from experiments.storage.pieces import Pieces
from experiments.storage.report import Report
from experiments.storage.rows import Rows
from experiments.storage.spans import Span, joined, without
from experiments.storage.tabulate import Tabulator

MOST_HELD_RUNS = 10_000
SAVE_SECONDS = (1, 30)  # at the start of a sweep, and once it has run for long


class Store:
    """A piece of `runs` is written after those of the other tables, and vouches for them."""

    def __init__(self, out: Path, design: Design, tables: tuple[str, ...]) -> None:
        self.out, self.design = out, design
        self.tables = {name: Pieces(out, name) for name in (*tables, "runs")}
        self.runs = self.tables["runs"]
        self._tabulator = Tabulator(design)
        self._number = self.runs.last_number()
        self._recover()
        self._held = Report()
        self._first_schemas: dict[str, pa.Schema] = {}
        self._began = self._saved = time.monotonic()

    def stored(self) -> list[Span]:
        """Every run that has a row, in the design's order."""
        places = np.argsort(self.design.numbers).tolist()
        return joined(sorted(self.runs.rows().spans, key=lambda s: (places[s.cell], s.start)))

    def failed(self) -> list[Span]:
        def each() -> Iterator[Span]:
            spans = self.stored()
            for places, batch in self.runs.rows().batches(spans, ["error"]):
                failed = batch["error"].is_valid().to_numpy()
                replicates = batch["replicate"].filter(failed).to_pylist()
                for place, replicate in zip(places[failed], replicates, strict=True):
                    yield Span(spans[place].cell, replicate, replicate + 1)

        return joined(each())

    def has_all(self, runs: int) -> bool:
        """Whether this many runs of every cell have succeeded."""
        asked = [Span(cell, 0, runs) for cell in self.design.numbers]
        return not without(asked, self.stored()) and not self.failed()

    def read(self, name: str, spans: list[Span]) -> pa.Table:
        """These runs' rows, as they will be once merged."""
        return pa.concat_tables(self.batches(name, spans))

    def batches(self, name: str, spans: list[Span]) -> Iterator[pa.Table]:
        """As `read`, a part at a time. The first is empty, so there are always the columns."""
        rows, cells = self.tables[name].rows(), np.array([span.cell for span in spans], int)
        yield self._tabulator.keyed(cells[:0], rows.schema.empty_table())
        for places, batch in rows.batches(spans):
            yield self._tabulator.keyed(cells[places], batch)

    def add(self, report: Report) -> None:
        self._held.extend(report)
        now = time.monotonic()
        patience = np.clip((now - self._began) / 100, *SAVE_SECONDS)
        # If the next report takes as long as this one did, will it come too late?
        is_due = now + report.seconds - self._saved > patience
        if is_due or len(self._held.seeds) >= MOST_HELD_RUNS or self._held.is_full:
            self.save()

    def save(self) -> None:
        report, self._held = self._held, Report()
        if not report.seeds:
            return
        self.runs.folder.mkdir(exist_ok=True)
        self._number += 1
        is_wider = False
        for name, cells, table in self._tabulator.tables(report):
            self.tables[name].add(self._number, sorted(report.spans), cells, table)
            is_wider |= self._outgrows_first_piece(name, table.schema)
        if is_wider:
            self.merge()
        self._saved = time.monotonic()

    def merge(self, leaving_out: list[Span] | None = None) -> None:
        """Make each table one piece, in the design's order and with its columns."""
        if not self._number:
            return
        spans = without(self.stored(), leaving_out or [])
        has_failures = bool(without(self.failed(), leaving_out or []))

        def amend(cells: np.ndarray, table: pa.Table) -> pa.Table:
            if "traceback" in table.column_names and not has_failures:
                table = table.drop_columns("traceback")
            return self._tabulator.keyed(cells, table)

        for pieces in self.tables.values():
            pieces.merge(spans, amend)
        self._first_schemas.clear()

    def finish(self) -> None:
        self.save()
        if not all(pieces.is_merged() for pieces in self.tables.values()):
            self.merge()

    def _outgrows_first_piece(self, name: str, schema: pa.Schema) -> bool:
        """pandas takes a folder's columns, and their types, from its first piece alone."""
        if name not in self._first_schemas:
            self._first_schemas[name] = Rows(self.tables[name].paths()[:1]).schema
        first = self._first_schemas[name]
        return set(common_schema([first, schema])) != set(first)

    def _recover(self) -> None:
        """Remove what a crash left behind, but only if every table then matches the runs."""
        # A save that was cut short leaves the next piece of some tables, and none of the runs.
        is_begun = self.runs.folder.is_dir() and not (self.out / "summary.csv").exists()
        torn = [pieces.path(self._number + 1) for pieces in self.tables.values()]
        torn = torn if self._number or is_begun else []
        failed = self.failed()
        succeeded = sorted(without(self.stored(), failed))
        for pieces in self.tables.values():
            spans = Rows([path for path in pieces.paths() if path not in torn]).spans
            if without(joined(sorted(spans)), failed) != succeeded:
                raise SweepError(
                    f"{pieces.folder} does not match the runs: some files have been moved or "
                    f"removed. Put them back, or delete {self.out} to start again."
                )
        for path in torn:
            path.unlink(missing_ok=True)
        for pieces in self.tables.values():
            pieces.tidy()
