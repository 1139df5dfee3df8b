"""Deals a sweep's missing runs out to an engine, in tasks sized by how long runs are taking."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait

from experiments.errors import SweepError
from experiments.running.engines import Engine
from experiments.running.watchdog import RunHung
from experiments.running.work import Task, failure
from experiments.running.workers import WorkerDied
from experiments.storage.report import Report
from experiments.storage.spans import Span, count, without

TASK_SECONDS = 0.25
MOST_RUNS = 10_000  # in a task
ATTEMPTS = 3  # at a run whose worker dies

Perform = Callable[[list[Span]], Iterator[Report]]  # has these runs done


class Dispatcher:
    def __init__(
        self, engine: Engine, spans: Iterable[Span], task_of: Callable[[list[Span]], Task]
    ) -> None:
        self._engine, self._task_of = engine, task_of
        self._waiting = deque(spans)
        self._left = count(self._waiting)
        self._retries: list[list[Span]] = []
        self._deaths: Counter[Span] = Counter()
        self._size = 1

    def reports(self) -> Iterator[Report]:
        """Reports as they come in, and an empty one now and then while none does."""
        under_way: dict[Future, list[Span]] = {}
        ready: list[Report] = []
        while self._waiting or self._retries or under_way:
            if self._engine.slots == 1:  # its next task may hold this process up for long
                yield from ready
                ready = []
            while len(under_way) < self._engine.slots and (spans := self._next_task()):
                under_way[self._engine.submit(self._task_of(spans))] = spans
            yield from ready
            done, _ = wait(under_way, timeout=0.5, return_when=FIRST_COMPLETED)
            ready = [self._receive(future, under_way.pop(future)) for future in done] or [Report()]
        yield from ready

    def _next_task(self) -> list[Span]:
        if self._retries:
            return self._retries.pop()
        # Tasks shrink towards the end, so that the workers finish together.
        spans = _take(self._waiting, min(self._size, -(-self._left // self._engine.slots)))
        self._left -= count(spans)
        return spans

    def _receive(self, future: Future, spans: list[Span]) -> Report:
        try:
            report = self._engine.report(future)
        except WorkerDied:
            return self._retry(spans)
        except RunHung as hung:
            run, error, trace = hung.args
            report = failure(self._task_of([run]), error, trace)
            report.seconds = TASK_SECONDS  # so tasks start small again, and a hang loses little
        undone = without(spans, report.spans)
        self._waiting.extendleft(reversed(undone))
        self._left += count(undone)
        fitting = int(len(report.seeds) * TASK_SECONDS / max(report.seconds, 1e-6))
        self._size = max(1, min(fitting, 8 * self._size, MOST_RUNS))
        return report

    def _retry(self, spans: list[Span]) -> Report:
        """Try again in halves, which corners a run that kills every worker it is given to."""
        if (size := count(spans)) > 1:
            rest = deque(spans)
            first = _take(rest, size // 2)
            self._retries += [list(rest), first]
            return Report()
        self._deaths[spans[0]] += 1
        if self._deaths[spans[0]] < ATTEMPTS:
            self._retries.append(spans)
            return Report()
        try:
            self._engine.report(self._engine.submit(self._task_of([])))
        except WorkerDied:
            raise SweepError("workers die as they start, before any run") from None
        error = f"WorkerDied: this run's worker died {ATTEMPTS} times, perhaps for lack of memory"
        return failure(self._task_of(spans), error)


def _take(spans: deque[Span], wanted: int) -> list[Span]:
    """Remove the first `wanted` runs."""
    taken = []
    while spans and wanted:
        span = spans.popleft()
        if span.size > wanted:
            spans.appendleft(span._replace(start=span.start + wanted))
            span = span._replace(stop=span.start + wanted)
        taken.append(span)
        wanted -= span.size
    return taken
