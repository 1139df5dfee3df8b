"""What a worker does: the runs of one task. It needs nothing from the disk but the project."""

import errno
import hashlib
import time
import traceback
from collections.abc import Callable
from typing import NamedTuple

from engine.driver import NotCompiled
from experiments.errors import SweepError
from experiments.running.job import Job
from experiments.storage.report import Report
from experiments.storage.spans import Span
from models.parameters import SEED_LIMIT
from models.schema import Parameters

MOST_SECONDS = 1.0  # after which a worker hands back what it has done, and the rest is dealt again

OnStart = Callable[[int, int], None]  # is told each run's cell and replicate


class SweepNotCompiled(SweepError, NotCompiled):
    """`compiled=True` cannot be met. That ends the sweep, as every run would fail alike."""


class Part(NamedTuple):
    span: Span
    parameters: Parameters
    agent: str
    key: str  # what its seeds follow from


class Task(NamedTuple):
    job: Job
    parts: list[Part]


def seed_key(master_seed: int, mark: str = "") -> str:
    """What a cell's seeds follow from. Paired cells give no mark, and so share theirs."""
    return f"{master_seed} {mark or 'paired'}"


def run_seed(key: str, replicate: int) -> int:
    bits = hashlib.blake2b(f"{key} {replicate}".encode(), digest_size=8).digest()
    return int.from_bytes(bits) % SEED_LIMIT


def perform(task: Task, on_start: OnStart | None = None) -> Report:
    job, report = task.job, _empty_report(task)
    began = time.perf_counter()
    for (cell, start, stop), parameters, agent, key in task.parts:
        for replicate in range(start, stop):
            seed = run_seed(key, replicate)
            if on_start:
                on_start(cell, replicate)
            try:
                model = job.run(parameters, agent, seed)
                if replicate == start and job.compiled is None and not model.compiled:
                    report.not_compiled.add(str(model.why_not_compiled))
                report.add(seed, *job.results(model))
                # A model refers to itself, so finished ones would pile up with their arrays.
                model.__dict__.clear()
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
    [(span, *_, key)] = task.parts
    report = _empty_report(task)
    report.spans.append(span)
    report.add(run_seed(key, span.start), {}, {}, error, trace)
    return report


def _empty_report(task: Task) -> Report:
    return Report(tables={name: [] for name in task.job.tables})


def _raise_if_it_ends_the_sweep(fault: BaseException | None) -> None:
    """Ctrl-C, which numba may wrap in a SystemError, a full disk, and `compiled=True` unmet."""
    if isinstance(fault, NotCompiled):
        raise SweepNotCompiled(str(fault)) from None
    while fault:
        if isinstance(fault, KeyboardInterrupt) or getattr(fault, "errno", None) == errno.ENOSPC:
            raise fault
        fault = fault.__cause__
