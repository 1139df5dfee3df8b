"""Takes a model's steps: compiled where that can be done, and in Python where it cannot.

Python is the definition of what a model means. Which driver runs depends only on the code and on
the kinds of its values, and never on timing, the cache or a run's length.
"""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from operator import attrgetter
from types import SimpleNamespace
from typing import Any

import numpy as np
from numba.core.errors import NumbaError

from engine import entries, sources
from engine.agent import RowAgent
from engine.checkpoint import Checkpoint
from engine.columns import Column
from engine.compiler.machine.intrinsics import SCRATCH, Fault, Request
from engine.compiler.program import Program
from engine.compiler.values import Refusal
from engine.kernel import Kernel, Memory
from engine.population import Population

FIRST_MEMORY, MOST_MEMORY = 2**22, 2**34  # bytes
MOST_VERSIONS = 32  # of one entry that are kept, for one model and one agent class

Entry = Callable[[Any, Any], None]
_FAULTS = (Fault, ZeroDivisionError, IndexError)
_shared = threading.local()


class NotCompiled(RuntimeError):
    """`compiled=True` was asked for, and this says what stands in the way."""


class Driver:
    """`compiled` is True to insist, False for Python alone, or None for whichever can be done.

    The model has `agents`, `link_table`, `random`, `steps`, `running`, `step` and `range_of`.
    """

    def __init__(self, population: Population, compiled: bool | None) -> None:
        self.population, self.model, self.compiled = population, population.model, compiled
        self.replays = 0  # faults in compiled code that Python did not repeat
        self._problem: str | None = None  # that has already sent some of the run to Python
        self._memory: Memory | None = None  # if the thread's is too small
        self._is_replaying = False

    @property
    def why_not_compiled(self) -> str | None:
        if self.compiled is False:
            return "compiled=False was given"
        refusal = self.step_kernel().refusal
        return self._problem or (str(refusal) if refusal else None)

    def runs_only(self, digests: frozenset[str]) -> bool:
        """Whether the step is compiled, and reaches no function but those with these digests."""
        if self.compiled is False:
            return False
        kernel = self.step_kernel()
        return not kernel.refusal and kernel.digests <= digests

    def step_kernel(self) -> Kernel:
        return self._find(entries.take_steps, self._roots(stop=0))[0]

    def set_up(self) -> None:
        """Give each agent its class's starting values, and call its `__init__`."""
        self.follow_class()
        if self.population.agent_class.__init__ is not RowAgent.__init__:  # type: ignore[misc]
            self.call(entries.set_up)
            self.population.finish_set_up()

    def follow_class(self) -> None:
        for name, value in self.population.new_starts().items():
            self.model.agents.set(name, value)

    def advance(self, stop: int) -> None:
        """Take at least one step, and go no further than step `stop`."""
        stopped = self._attempt(entries.take_steps, self._roots(stop=stop))
        if stopped and stopped.good_steps > self.model.steps:
            self.advance(stopped.good_steps)  # the next call will come to the fault at once
        elif stopped:
            self._in_python(stopped, lambda: entries.take_step(self.model))

    def call(self, entry: Entry, **given: Any) -> None:
        """Call `entry(model, given)` as a part of the run: all of it, or none if it raises."""
        roots = self._roots(**given)
        if self.population.acting is not None:  # the step that this is part of can be undone
            entry(self.model, roots.given)
        elif stopped := self._attempt(entry, roots):
            self._in_python(stopped, lambda: entry(self.model, roots.given))

    def try_phase(self, agents: Any, how: str, name: str, arguments: Any, keywords: Any) -> bool:
        """Run `agents.how(name, ...)` compiled, if that can be done. Python's code calls this."""
        given = {f"argument_{place}": value for place, value in enumerate(arguments)}
        given |= {f"keyword_{key}": value for key, value in keywords.items()}
        entry = entries.phase(how, name, len(arguments), tuple(keywords))
        return not self._attempt(entry, self._roots(agents=agents, **given))

    def measure(self, names: tuple[str, ...]) -> list[Any]:
        """What these methods of the model return. Those that compile make no agent objects."""
        found: dict[str, Any] = {}
        if self.compiled is not False and (quick := self._compilable(names)):
            roots = self._roots()
            if not self._attempt(entries.measures(quick), roots):
                found = vars(roots.given)
        return [
            found[name] if name in found else _as_plain(getattr(self.model, name)())
            for name in names
        ]

    def report(self, problem: str) -> None:
        if self.compiled:
            raise NotCompiled(problem)
        _log_once(problem)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_memory": None}

    def _known(self) -> dict[Any, Any]:
        return _known_for((type(self.model), self.population.agent_class))

    def _roots(self, **given: Any) -> SimpleNamespace:
        return SimpleNamespace(model=self.model, given=SimpleNamespace(**given), shapes={})

    def _find(self, entry: Entry, roots: SimpleNamespace) -> tuple[Kernel, Any]:
        """The translation that applies now, and the values that it is to be given."""
        self.population.settle()
        versions = self._known().setdefault(entry, [])
        if found := self._first_that_applies(versions, roots):
            return found
        with sources.LOCK:  # and another thread may have done this meanwhile
            return self._first_that_applies(versions, roots) or self._add(entry, versions, roots)

    def _first_that_applies(self, versions: list[Kernel], roots: SimpleNamespace) -> Any:
        for kernel in versions[::-1]:
            if values := kernel.guards.read(roots, self.population):
                return kernel, values
        return None

    def _add(self, entry: Entry, versions: list[Kernel], roots: SimpleNamespace) -> Any:
        roots.constants = SimpleNamespace()
        trusted: frozenset[str] = getattr(self.model, "shipped_code", frozenset())
        kernel = Kernel(Program(entry, self.population, roots, trusted))
        if (values := kernel.guards.read(roots, self.population)) is None:
            where = f"class {type(self.model).__name__}"
            kernel.refusal = Refusal("a value that is new at each look", where)
        else:
            versions.append(kernel)
            del versions[:-MOST_VERSIONS]
        return kernel, values

    def _compilable(self, names: tuple[str, ...]) -> tuple[str, ...]:
        known = self._known()
        if names not in known:
            kernels = (self._find(entries.measures((name,)), self._roots())[0] for name in names)
            known[names] = tuple(
                name for name, kernel in zip(names, kernels, strict=True) if not kernel.refusal
            )
        return known[names]

    def _attempt(self, entry: Entry, roots: SimpleNamespace) -> "_Stopped | None":
        """Run an entry compiled. If that cannot be done, nothing has changed, and this says why."""
        if self.compiled is False or self._is_replaying or self.population.acting is not None:
            return _Stopped(None)
        population = self.population
        while True:
            kernel, values = self._find(entry, roots)
            if kernel.refusal:
                return _Stopped(str(kernel.refusal))
            kernel.widen_columns(population)
            in_place = [get(roots) for get in kernel.in_place]
            checkpoint = Checkpoint(
                population, kernel.written_columns, in_place, kernel.changes_links
            )
            memory = self._memory or _threads_memory()
            try:
                kernel.run(roots, population, values, memory)
            except BaseException as error:
                checkpoint.restore()
                if isinstance(error, NumbaError):
                    logging.getLogger("engine").debug("Numba says: %s", error)
                    kernel.refusal = Refusal("something that numba refuses", _place(kernel, error))
                elif not isinstance(error, (Request, *_FAULTS)):
                    raise
                elif not (
                    isinstance(error, Request) and self._grant(kernel, error.args[0], roots, memory)
                ):
                    problem = f"{_place(kernel, error)}: {_UNUSUAL}"
                    return _Stopped(problem, is_fault=True, good_steps=memory.notes("note_step")[0])
            else:
                return None

    def _grant(self, kernel: Kernel, request: int, roots: SimpleNamespace, memory: Memory) -> bool:
        if request == SCRATCH:
            if memory.size < MOST_MEMORY:
                self._memory = Memory(max(4 * memory.size, 64 * self.population.size))
            return memory.size < MOST_MEMORY
        what, name = kernel.requests[request]
        if what == "call":
            attrgetter(name)(roots)()
            return True
        # A new array attribute, whose shape the first assignment has shown.
        shape = tuple(length for length in memory.notes("note_shape", 3) if length >= 0)
        column: Any = self.population.columns.get(name)
        if name in roots.shapes or (what == "column" and column.assigned.any()):
            return False
        roots.shapes[name] = shape
        if what == "column":
            self.population.replace(name, Column.empty(column.kind, self.population.size, shape))
        return True

    def _in_python(self, stopped: "_Stopped", work: Callable[[], None]) -> None:
        if stopped.problem and not stopped.is_fault:
            self.report(stopped.problem)
        with self._all_or_nothing(is_replay=stopped.is_fault):
            work()
            self.population.settle()
            if stopped.problem and stopped.is_fault:
                self.replays += 1
                self.report(stopped.problem)
        self._problem = self._problem or stopped.problem

    @contextmanager
    def _all_or_nothing(self, is_replay: bool) -> Iterator[None]:
        self.population.settle()
        checkpoint, outer = Checkpoint.of_everything(self.population), self._is_replaying
        self._is_replaying = is_replay or outer
        try:
            yield
        except BaseException:
            checkpoint.restore()
            raise
        finally:
            self._is_replaying = outer


class _Stopped:
    """Why compiled code did not do its work."""

    def __init__(self, problem: str | None, is_fault: bool = False, good_steps: int = -1) -> None:
        self.problem, self.is_fault, self.good_steps = problem, is_fault, good_steps


_UNUSUAL = (
    "a value that compiled code does not handle, such as a whole number past 64 bits, "
    "sent a step to Python"
)


def _as_plain(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.copy() if value.ndim else value.item()
    return value.item() if isinstance(value, np.generic) else value


def _place(kernel: Kernel, error: BaseException) -> str:
    function = error.args[0] if isinstance(error, Fault) and error.args else None
    users = [place for place in kernel.places.values() if not place.startswith("class ")]
    return kernel.places.get(function) or (users or [*kernel.places.values()])[-1]  # type: ignore[arg-type]


@lru_cache(maxsize=128)
def _known_for(_classes: tuple[Any, Any]) -> dict[Any, Any]:
    """By entry, its translations so far; by names of measures, those that compile."""
    return {}


def _threads_memory() -> Memory:
    if not hasattr(_shared, "memory"):
        _shared.memory = Memory(FIRST_MEMORY)
    return _shared.memory


@cache
def _log_once(problem: str) -> None:
    logging.getLogger("engine").warning("%s.", problem)
