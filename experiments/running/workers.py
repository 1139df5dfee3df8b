"""A process that performs tasks, and can die or hang without harm to the others."""

import os
import signal
import tempfile
import threading
import time
import uuid
from contextlib import suppress
from pathlib import Path
from typing import Any, ClassVar

import loky
import psutil

from experiments.running.garbage import collect_garbage_seldom
from experiments.running.watchdog import raise_if_hung, watching

IDLE_SECONDS = 300  # for which a process waits for another sweep


class WorkerDied(Exception):
    """A task was lost with its worker."""


class Worker:
    """A pickled task, under way. Each process is a pool of its own, as one death breaks a pool."""

    _idle: ClassVar[list[Any]] = []  # shared, so that later sweeps find their processes warm

    def __init__(self, task: bytes, timeout: float | None) -> None:
        self._note = Path(tempfile.gettempdir(), f"opinion-lab-{uuid.uuid4().hex}")
        while True:
            try:
                self._pool = self._idle.pop()
            except IndexError:
                self._pool = _new_pool()
            with suppress(loky.BrokenProcessPool):  # it died while idle
                self.future = self._pool.submit(_perform, task, timeout, self._note)
                return

    def result(self) -> bytes:
        """Wait for the pickled report. Raises WorkerDied or RunHung if there is none."""
        if not (fault := self.future.exception()):
            self._idle.append(self._pool)
            return self.future.result()
        try:
            raise_if_hung(self._note)
        finally:
            self.kill()
        raise WorkerDied if isinstance(fault, loky.BrokenProcessPool) else fault

    def kill(self) -> None:
        self._pool.shutdown(kill_workers=True)
        self._note.unlink(missing_ok=True)


def _perform(task: bytes, timeout: float | None, note: Path) -> bytes:
    from experiments.running.courier import answer  # late, as a Dask worker only passes tasks on

    if timeout is None:
        return answer(task)
    with watching(timeout, note) as on_start:
        return answer(task, on_start)


def _new_pool() -> Any:
    return loky.ProcessPoolExecutor(
        max_workers=1,
        timeout=IDLE_SECONDS,
        initializer=_serve,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )


def _serve(parent: int) -> None:
    collect_garbage_seldom()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
