"""Carries tasks to other processes, so that they run just the code that this one would."""

import importlib
import logging
import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from secrets import token_hex
from typing import Any, NamedTuple

from experiments.code import patches
from experiments.code.packing import pack, unpack
from experiments.code.sources import differing, source_hashes
from experiments.errors import SweepError
from experiments.running.job import Job
from experiments.running.work import OnStart, Task, perform
from experiments.storage.report import Report

Warnings = dict[str, str]  # each message, and its logger's name


class _Parcel(NamedTuple):
    """The same for all of a sweep's tasks, so a worker opens it once."""

    job: Job
    modules: list[str]
    sources: dict[str, str]
    inventory: patches.Inventory
    patches: dict[str, Any]
    serial: str  # so that no sweep meets globals as an earlier one's runs left them


class _Reply(NamedTuple):
    report: Report
    warnings: Warnings
    unlike: list[str]  # members that the worker has otherwise. If there are any, it did no run.


class Courier:
    def __init__(self, job: Job, inventory: patches.Inventory) -> None:
        modules = job.modules()
        self._parcel = _Parcel(job, modules, source_hashes(modules), inventory, {}, token_hex())
        self._pack()

    def send(self, task: Task) -> bytes:
        return pickle.dumps((self._packed, pack(task.parts, "a parameter's value")))

    def receive(self, pickled: bytes) -> Report:
        report, warnings, unlike = pickle.loads(pickled)
        for message, logger in warnings.items():
            _warn_once(logger, message)
        if unlike:
            self._parcel.patches.update({path: patches.value_at(path) for path in unlike})
            self._pack()
        return report

    def _pack(self) -> None:
        classes = (each.__name__ for each in self._parcel.job.users_classes)
        changed = (path.partition(":")[2] for path in self._parcel.patches)
        self._packed = pack(self._parcel, ", ".join([*classes, *changed]) or "the model")


def answer(sent: bytes, on_start: OnStart | None = None) -> bytes:
    """The worker's side: from what `send` gave, to what `receive` takes."""
    packed, parts = pickle.loads(sent)
    parcel, unlike = _opened(packed)
    if unlike:
        return pickle.dumps(_Reply(Report(), {}, unlike))
    task = Task(parcel.job, unpack(parts))
    with patches.applied(parcel.patches), _holding_warnings() as warnings:
        report = perform(task, on_start)
    # The engine says this once in a process, and a worker outlives its sweeps.
    warnings |= {f"{problem}.": "engine" for problem in report.not_compiled}
    return pickle.dumps(_Reply(report, warnings, []))


@lru_cache(maxsize=1)
def _opened(packed: bytes) -> tuple[_Parcel, list[str]]:
    parcel = unpack(packed)
    for module in parcel.inventory:
        importlib.import_module(module)
    if changed := differing(parcel.sources, source_hashes(parcel.modules)):
        raise SweepError(
            f"a worker's copy of {changed[0]} differs from the one that this sweep began with. "
            "Give every worker the same code, and restart Python after editing it."
        )
    own = patches.inventory(parcel.inventory)
    unlike = (path for name in own for path in differing(own[name], parcel.inventory[name]))
    return parcel, [path for path in unlike if path not in parcel.patches]


@contextmanager
def _holding_warnings() -> Iterator[Warnings]:
    """Each worker would say the same, and a cluster's would say it in a log that nobody reads."""
    held: Warnings = {}

    class Holder(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            held[record.getMessage()] = record.name

    logging.root.addHandler(holder := Holder(logging.WARNING))
    try:
        yield held
    finally:
        logging.root.removeHandler(holder)


@cache
def _warn_once(logger: str, message: str) -> None:
    logging.getLogger(logger).warning("%s", message)
