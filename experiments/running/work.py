"""What a worker does: the runs of one task. It needs nothing from the disk but the project."""

import errno
import hashlib
import pickle
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from experiments.errors import SweepError
from experiments.running.sources import differing, source_hashes
from models.catalog import catalog
from models.parameters import SEED_LIMIT, Parameters

MESA_TABLES = {"steps": "get_model_vars_dataframe", "agents": "get_agent_vars_dataframe"}

# Past either limit, a worker hands back what it has done, and the rest is dealt out again.
MOST_SECONDS = 1.0
MOST_TABLE_ROWS = 200_000


class Span(NamedTuple):
    """Replicates `start` to `stop - 1` of a cell."""

    cell: int
    start: int
    stop: int

    @property
    def size(self) -> int:
        return self.stop - self.start


@dataclass(frozen=True)
class Job:
    """What all of a sweep's runs share."""

    model: str
    agent_class: type | bytes | None  # pickled, if it has to travel
    tables: tuple[str, ...]
    collect_every: int | None
    reads_files: bool

    @property
    def collects(self) -> bool:
        return any(name in MESA_TABLES for name in self.tables)

    @property
    def through_mesa(self) -> bool:
        return self.agent_class is not None or self.collects

    def sources(self) -> dict[str, str]:
        return source_hashes(self.model, self.through_mesa, self.reads_files)


class Part(NamedTuple):
    span: Span
    parameters: Parameters
    key: str  # what its seeds follow from


class Task(NamedTuple):
    job: Job
    sources: dict[str, str]
    parts: list[Part]


@dataclass
class Report:
    """The runs that were done, in the task's order."""

    spans: list[Span] = field(default_factory=list)
    seeds: list[int] = field(default_factory=list)
    errors: list[str | None] = field(default_factory=list)
    summaries: list[dict[str, Any]] = field(default_factory=list)
    tables: dict[str, list[Any]] = field(default_factory=dict)  # a DataFrame or None for each run
    seconds: float = 0

    def extend(self, other: "Report") -> None:
        self.spans += other.spans
        self.seeds += other.seeds
        self.errors += other.errors
        self.summaries += other.summaries
        for name, frames in other.tables.items():
            self.tables.setdefault(name, []).extend(frames)


def run_seed(key: str, replicate: int) -> int:
    bits = hashlib.blake2b(f"{key} {replicate}".encode(), digest_size=8).digest()
    return int.from_bytes(bits) % SEED_LIMIT


def perform_pickled(task: bytes) -> bytes:
    """Engines carry plain bytes, so that each of them hands the model the very same objects."""
    return pickle.dumps(perform(pickle.loads(task)))


def perform(task: Task) -> Report:
    if changed := differing(task.sources, task.job.sources()):
        raise SweepError(
            f"a worker's copy of {changed[0]} differs from the one that this sweep began with. "
            "Give every worker the same code, and restart Python after editing it."
        )
    run = _Runner(task.job)
    report = Report(tables={name: [] for name in task.job.tables})
    began, table_rows = time.perf_counter(), 0
    for (cell, start, stop), parameters, key in task.parts:
        for replicate in range(start, stop):
            seed = run_seed(key, replicate)
            try:
                summary, frames, error = *run(parameters, seed), None
            except (Exception, SystemExit) as fault:
                _raise_if_not_the_runs_own(fault)
                summary, frames, error = {}, {}, f"{type(fault).__name__}: {fault}"
            report.seeds.append(seed)
            report.errors.append(error)
            report.summaries.append(summary)
            for name, kept in report.tables.items():
                kept.append(frames.get(name))
                table_rows += len(frames.get(name, ()))
            report.seconds = time.perf_counter() - began
            if report.seconds > MOST_SECONDS or table_rows > MOST_TABLE_ROWS:
                report.spans.append(Span(cell, start, replicate + 1))
                return report
        report.spans.append(Span(cell, start, stop))
    return report


def failure(task: Task, error: str) -> Report:
    """The report on a task's one run, if no worker lived to give it."""
    [(span, _, key)] = task.parts
    tables: dict[str, list[Any]] = {name: [None] for name in task.job.tables}
    return Report([span], [run_seed(key, span.start)], [error], [{}], tables)


def _raise_if_not_the_runs_own(fault: BaseException | None) -> None:
    """Ctrl-C, which numba may wrap in a SystemError, and a full disk must not become a result."""
    while fault:
        if isinstance(fault, KeyboardInterrupt) or getattr(fault, "errno", None) == errno.ENOSPC:
            raise fault
        fault = fault.__cause__


class _Runner:
    """Imports the model up front, so that a broken installation is not taken for a failed run."""

    def __init__(self, job: Job) -> None:
        info = catalog()[job.model]
        self._tables, self._simulation = job.tables, info.simulation
        self._model = info.model if job.through_mesa else None
        self._collect_every = job.collect_every if job.collects else 0
        given = job.agent_class
        self._agent_class: Any = _unpickled(given) if isinstance(given, bytes) else given

    def __call__(self, parameters: Parameters, seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
        run: Any
        if self._model is None:
            run = self._simulation(parameters, seed)
        else:
            run = self._model(
                parameters,
                rng=seed,
                agent_class=self._agent_class,
                collect_every=self._collect_every,
            )
        run.run()
        return run.summary(), dict(self._frames(run)) if self._tables else {}

    def _frames(self, run: Any) -> Iterator[tuple[str, Any]]:
        for name in self._tables:
            if name in MESA_TABLES:
                frame = getattr(run.datacollector, MESA_TABLES[name])()
                yield name, frame.reset_index("Step").rename(columns={"Step": "step"})
            else:
                yield name, getattr(getattr(run, "simulation", run), name)()


_unpickled = lru_cache(maxsize=1)(pickle.loads)
