"""Performs tasks on a Dask cluster, whose workers may come and go."""

import logging
import math
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress

import distributed

from experiments.errors import SweepError
from experiments.running.courier import Courier
from experiments.running.engines import Engine
from experiments.running.handshake import check_versions, connect, watch_arrivals
from experiments.running.work import Task
from experiments.running.workers import WorkerDied
from experiments.storage.report import Report

RECOUNT_SECONDS = 2

_SCHEDULER_LOST = "the connection to the Dask scheduler was lost"


class DaskCluster(Engine):
    def __init__(self, address: str, courier: Courier, timeout: float | None) -> None:
        self._client = connect(address)
        self._arrivals = watch_arrivals(self._client)
        self._executor = self._client.get_executor(pure=False)
        self._courier, self._timeout = courier, timeout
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
            return self._executor.submit(opinion_lab, self._courier.send(task), self._timeout)

    def report(self, future: Future) -> Report:
        if future.cancelled():
            raise ConnectionError(_SCHEDULER_LOST)
        if isinstance(future.exception(), ImportError):
            raise SweepError(f"install this Opinion Lab on every Dask worker: {future.exception()}")
        if isinstance(future.exception(), distributed.KilledWorker):
            raise WorkerDied
        return self._courier.receive(future.result())

    def close(self) -> None:
        with suppress(Exception):  # the scheduler may have gone
            self._client.unregister_scheduler_plugin(self._arrivals)
        self._client.close()

    def _count_workers(self) -> None:
        with self._while_connected():
            self._threads = self._client.nthreads()
            for _, (worker, packages) in self._client.get_events(self._arrivals):
                check_versions(f"the Dask worker at {worker}", packages)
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
