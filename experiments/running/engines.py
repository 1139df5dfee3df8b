"""Where tasks are performed on this machine: in this process, or in others."""

from abc import ABC, abstractmethod
from concurrent.futures import Future

from experiments.running.courier import Courier
from experiments.running.work import Task, perform
from experiments.running.workers import Worker
from experiments.storage.report import Report


class Engine(ABC):
    is_waiting = False  # for a worker to join

    @property
    @abstractmethod
    def slots(self) -> int:
        """How many tasks to keep under way."""

    @abstractmethod
    def submit(self, task: Task) -> Future: ...

    @abstractmethod
    def report(self, future: Future) -> Report:
        """What came of a task. Raises WorkerDied or RunHung if nothing did."""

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
    def __init__(self, workers: int, courier: Courier, timeout: float | None) -> None:
        self._workers, self._courier, self._timeout = workers, courier, timeout
        self._busy: dict[Future, Worker] = {}

    @property
    def slots(self) -> int:
        return self._workers

    def submit(self, task: Task) -> Future:
        worker = Worker(self._courier.send(task), self._timeout)
        self._busy[worker.future] = worker
        return worker.future

    def report(self, future: Future) -> Report:
        return self._courier.receive(self._busy.pop(future).result())

    def close(self) -> None:
        for worker in self._busy.values():
            worker.kill()
