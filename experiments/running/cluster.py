"""Performs tasks on a Dask cluster, whose workers may come and go."""

import logging
import math
import pickle
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager

from experiments.errors import SweepError
from experiments.running.engines import Engine
from experiments.running.work import Task
from experiments.running.workers import WorkerDied
from experiments.storage.report import Report

CONNECT_SECONDS = 10
RECOUNT_SECONDS = 2

_SCHEDULER_LOST = "the connection to the Dask scheduler was lost"


class DaskCluster(Engine):
    def __init__(self, address: str, timeout: float | None) -> None:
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
        self._timeout, self._killed = timeout, distributed.KilledWorker
        self._threads: dict[str, int] = {}  # by worker
        self._counted = -math.inf

    @property
    def slots(self) -> int:
        if time.monotonic() - self._counted > RECOUNT_SECONDS:
            self._count_workers()
        return 2 * max(1, sum(self._threads.values()))  # a second task hides the network's delay

    def submit(self, task: Task) -> Future:
        # A local function travels whole, so the scheduler need not have the project installed.
        def opinion_lab(task: bytes, timeout: float | None) -> bytes:
            import multiprocessing

            from experiments.running.workers import Worker

            # Each of Dask's threads gets a process: Python's parser and users' globals are not
            # safe to share, and a hung thread cannot be stopped. A daemon may have no children.
            multiprocessing.current_process().daemon = False
            return Worker(task, timeout).result()

        with self._while_connected():
            return self._executor.submit(opinion_lab, pickle.dumps(task), self._timeout)

    def report(self, future: Future) -> Report:
        if future.cancelled():
            raise ConnectionError(_SCHEDULER_LOST)
        if isinstance(future.exception(), ImportError):
            raise SweepError(f"install this Opinion Lab on every Dask worker: {future.exception()}")
        if isinstance(future.exception(), self._killed):
            raise WorkerDied
        return pickle.loads(future.result())

    def close(self) -> None:
        self._client.close()

    def _count_workers(self) -> None:
        with self._while_connected():
            self._threads = self._client.nthreads()
        if not self._threads and not self.is_waiting:
            logging.getLogger(__name__).warning("No Dask worker is there. Waiting for one to join.")
        self.is_waiting, self._counted = not self._threads, time.monotonic()

    @contextmanager
    def _while_connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if self._client.status == "running":
                raise
            raise ConnectionError(_SCHEDULER_LOST) from error
