"""What workers hand back, and a store takes in."""

from dataclasses import dataclass, field
from typing import Any

from experiments.storage.spans import Span

MOST_TABLE_ROWS = 200_000  # held in memory, by a worker or by the store


@dataclass
class Report:
    """Some runs' results. Each list but `spans` has an item for each run, in the spans' order."""

    spans: list[Span] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    errors: list[str | None] = field(default_factory=list)
    tracebacks: list[str | None] = field(default_factory=list)
    summaries: list[dict[str, Any]] = field(default_factory=list)
    tables: dict[str, list[Any]] = field(default_factory=dict)  # a DataFrame, or None if it failed
    table_rows: int = 0
    seconds: float = 0
    not_compiled: set[str] = field(default_factory=set)  # why some of the runs were not

    @property
    def is_full(self) -> bool:
        return self.table_rows >= MOST_TABLE_ROWS

    def add(
        self,
        seed: int,
        summary: dict[str, Any],
        frames: dict[str, Any],
        error: str | None = None,
        traceback: str | None = None,
    ) -> None:
        self.seeds.append(seed)
        self.errors.append(error)
        self.tracebacks.append(traceback)
        self.summaries.append(summary)
        for name, kept in self.tables.items():
            kept.append(frames.get(name))
            self.table_rows += len(frames.get(name, ()))

    def extend(self, other: "Report") -> None:
        self.spans += other.spans
        self.seeds += other.seeds
        self.errors += other.errors
        self.tracebacks += other.tracebacks
        self.summaries += other.summaries
        self.table_rows += other.table_rows
        for name, frames in other.tables.items():
            self.tables.setdefault(name, []).extend(frames)
