"""What a worker does: the runs of one task. It needs nothing from the disk but the project."""

import errno
import hashlib
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

from experiments.errors import SweepError
from experiments.running.sources import differing
from experiments.running.subject import Job, Runner
from experiments.storage.report import Report
from experiments.storage.spans import Span
from models.parameters import SEED_LIMIT, Parameters

MOST_SECONDS = 1.0  # after which a worker hands back what it has done, and the rest is dealt again


class Part(NamedTuple):
    span: Span
    parameters: Parameters
    key: str  # what its seeds follow from


class Task(NamedTuple):
    job: Job
    sources: dict[str, str]
    parts: list[Part]


def run_seed(key: str, replicate: int) -> int:
    bits = hashlib.blake2b(f"{key} {replicate}".encode(), digest_size=8).digest()
    return int.from_bytes(bits) % SEED_LIMIT


def perform(task: Task, on_start: Callable[[int, int], None] | None = None) -> Report:
    """`on_start` is told each run's cell and replicate."""
    if changed := differing(task.sources, task.job.sources()):
        raise SweepError(
            f"a worker's copy of {changed[0]} differs from the one that this sweep began with. "
            "Give every worker the same code, and restart Python after editing it."
        )
    run, report = Runner(task.job), _empty_report(task)
    began = time.perf_counter()
    for (cell, start, stop), parameters, key in task.parts:
        for replicate in range(start, stop):
            seed = run_seed(key, replicate)
            if on_start:
                on_start(cell, replicate)
            try:
                report.add(seed, *run(parameters, seed))
            except (Exception, SystemExit) as fault:
                _raise_if_it_ends_the_sweep(fault)
                report.add(seed, {}, {}, f"{type(fault).__name__}: {fault}", traceback.format_exc())
            report.seconds = time.perf_counter() - began
            if report.seconds > MOST_SECONDS or report.is_full:
                report.spans.append(Span(cell, start, replicate + 1))
                return report
        report.spans.append(Span(cell, start, stop))
    return report


def failure(task: Task, error: str, trace: str | None = None) -> Report:
    """The report on a task's one run, if no worker lived to give it."""
    [(span, _, key)] = task.parts
    report = _empty_report(task)
    report.spans.append(span)
    report.add(run_seed(key, span.start), {}, {}, error, trace)
    return report


def _empty_report(task: Task) -> Report:
    return Report(tables={name: [] for name in task.job.tables})


def _raise_if_it_ends_the_sweep(fault: BaseException | None) -> None:
    """Ctrl-C, which numba may wrap in a SystemError, and a full disk."""
    while fault:
        if isinstance(fault, KeyboardInterrupt) or getattr(fault, "errno", None) == errno.ENOSPC:
            raise fault
        fault = fault.__cause__
