"""Where tasks are performed: in this process, in others on this machine, or on a Dask cluster."""

import logging
import os
import pickle
import signal
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from typing import Any, ClassVar

import loky
import psutil

from experiments.errors import SweepError
from experiments.running.work import Report, Task, perform, perform_pickled

IDLE_SECONDS = 300  # for which a worker waits for another sweep
CONNECT_SECONDS = 10

_SCHEDULER_LOST = "the connection to the Dask scheduler was lost"


class WorkerDied(Exception):
    """A task was lost with its worker."""


class Engine(ABC):
    @property
    @abstractmethod
    def slots(self) -> int:
        """How many tasks to keep under way."""

    @abstractmethod
    def submit(self, task: Task) -> Future: ...

    @abstractmethod
    def report(self, future: Future) -> Report:
        """What came of a task. Raises WorkerDied if nothing did."""

    @abstractmethod
    def close(self) -> None:
        """Abandon any task still under way."""


class InProcess(Engine):
    slots = 1

    def submit(self, task: Task) -> Future:
        future: Future = Future()
        future.set_result(perform(task))
        return future

    def report(self, future: Future) -> Report:
        return future.result()

    def close(self) -> None:
        pass


class LocalProcesses(Engine):
    """Each worker is a pool of its own, because one death breaks a whole pool."""

    _idle: ClassVar[list[Any]] = []  # shared, so that later sweeps find their workers warm

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._busy: dict[Future, Any] = {}

    @property
    def slots(self) -> int:
        return self._workers

    def submit(self, task: Task) -> Future:
        while True:
            try:
                pool = self._idle.pop()
            except IndexError:
                pool = _new_worker()
            with suppress(loky.BrokenProcessPool):  # it died while idle
                future = pool.submit(perform_pickled, pickle.dumps(task))
                self._busy[future] = pool
                return future

    def report(self, future: Future) -> Report:
        died = isinstance(future.exception(), loky.BrokenProcessPool)
        pool = self._busy.pop(future)
        if died or future.exception():
            pool.shutdown(kill_workers=True)
        else:
            self._idle.append(pool)
        if died:
            raise WorkerDied
        return pickle.loads(future.result())

    def close(self) -> None:
        for pool in self._busy.values():
            pool.shutdown(kill_workers=True)


class DaskCluster(Engine):
    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise SweepError('a scheduler needs Dask: pip install "dask[distributed]"') from None
        try:
            self._client = distributed.Client(
                address, timeout=CONNECT_SECONDS, set_as_default=False
            )
        except (OSError, ValueError) as error:
            raise SweepError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self._killed = distributed.KilledWorker
        self._slots, self._counted = 0, -float("inf")

    @property
    def slots(self) -> int:
        # Workers come and go. A second task for each thread hides the network's delay.
        if time.monotonic() - self._counted > 2:
            with self._while_connected():
                threads = sum(self._client.nthreads().values())
            if not threads and not self._slots:
                logging.getLogger(__name__).warning("Waiting for a Dask worker to join.")
            self._slots = 2 * max(1, threads)
            self._counted = time.monotonic()
        return self._slots

    def submit(self, task: Task) -> Future:
        # A local function travels whole, so the scheduler need not have the project installed.
        def opinion_lab(task: bytes) -> bytes:
            from experiments.running.work import perform_pickled

            return perform_pickled(task)

        with self._while_connected():
            return self._executor.submit(opinion_lab, pickle.dumps(task))

    def report(self, future: Future) -> Report:
        if future.cancelled():
            raise ConnectionError(_SCHEDULER_LOST)
        if isinstance(future.exception(), ImportError):
            raise SweepError(f"install Opinion Lab on every Dask worker: {future.exception()}")
        if isinstance(future.exception(), self._killed):
            raise WorkerDied
        return pickle.loads(future.result())

    def close(self) -> None:
        self._client.close()

    @contextmanager
    def _while_connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running":
                raise
            raise ConnectionError(_SCHEDULER_LOST) from error


def _new_worker() -> Any:
    return loky.ProcessPoolExecutor(
        max_workers=1,
        timeout=IDLE_SECONDS,
        initializer=_serve,
        initargs=(os.getpid(),),
        env={"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"},
    )


def _serve(parent: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to handle
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    with suppress(psutil.NoSuchProcess):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(0.5)
    os._exit(1)
