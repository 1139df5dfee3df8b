"""Ends a worker whose run has hung, and leaves a note of which run it was and where it stood.

Compiled code answers no signal and may hold Python's lock, so the timer is `faulthandler`'s,
which needs neither.
"""

import faulthandler
import itertools
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from experiments.storage.spans import Span

# Time spent in these modules and functions, which compile or import, is not the run's.
_SET_UP = ("numba.", "importlib._bootstrap", "engine.compiler.", "engine.kernel._entry")


class RunHung(Exception):
    """Its arguments are the run, as a span, then the error and the traceback."""


@contextmanager
def watching(timeout: float, note: Path) -> Iterator[Callable[[int, int], None]]:
    """Gives a function to call with each run's cell and replicate, as the run starts."""
    with note.open("x", encoding="utf-8") as file:
        watchdog = _Watchdog(timeout, file)
        try:
            yield watchdog.start_run
        finally:
            watchdog.stop()
    note.unlink()


def raise_if_hung(note: Path) -> None:
    """For the parent of a worker that has died."""
    text = note.read_text("utf-8") if note.exists() else ""
    run, timed_out, stacks = text.partition("\nTimeout")
    if timed_out:
        cell, replicate, timeout = run.split()
        # The main thread comes last, with its innermost call first.
        calls = stacks.rpartition("first):\n")[2].splitlines()
        own = list(itertools.takewhile(lambda call: not call.endswith(" in perform"), calls))
        error = f"TimeoutError: the run took more than the timeout of {timeout} s"
        trace = "\n".join(["Traceback (most recent call last):", *reversed(own), error, ""])
        raise RunHung(Span(int(cell), int(replicate), int(replicate) + 1), error, trace)


class _Watchdog:
    def __init__(self, timeout: float, file: TextIO) -> None:
        self._timeout, self._file = timeout, file
        self._deadline: float | None = None
        self._lock, self._stopped = threading.Lock(), threading.Event()
        self._thread = threading.Thread(target=self._allow_for_set_up, args=[threading.get_ident()])
        self._thread.start()

    def start_run(self, cell: int, replicate: int) -> None:
        with self._lock:
            self._set(time.monotonic() + self._timeout)
            self._file.seek(0)
            self._file.write(f"{cell} {replicate} {self._timeout:g}".ljust(60) + "\n")
            self._file.flush()

    def stop(self) -> None:
        self._stopped.set()
        self._thread.join()
        faulthandler.cancel_dump_traceback_later()

    def _set(self, deadline: float) -> None:
        self._deadline = deadline
        left = max(deadline - time.monotonic(), 1e-3)
        faulthandler.dump_traceback_later(left, file=self._file, exit=True)

    def _allow_for_set_up(self, runner: int) -> None:
        before = time.monotonic()
        while not self._stopped.wait(min(self._timeout / 20, 0.05)):
            stack = traceback.walk_stack(sys._current_frames()[runner])
            calls = [f"{each.f_globals.get('__name__')}.{each.f_code.co_name}" for each, _ in stack]
            with self._lock:
                now = time.monotonic()
                if self._deadline and any(name.startswith(_SET_UP) for name in calls):
                    self._set(self._deadline + now - before)
            before = now
