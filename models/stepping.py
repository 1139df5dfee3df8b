"""How a model takes its steps: what goes on around the `step` that its class writes."""

from typing import Any

from engine.driver import Driver
from models.arguments import as_count
from models.mesa_versions import PortableModel
from models.recorder import Recorder

NEVER = 2**62  # a step that no run reaches


class Stepping(PortableModel):
    """A part of `OpinionModel`."""

    datacollector: Any
    _driver: Driver

    def run(self, steps: int | None = None) -> None:
        """Take that many more steps, or go to the end. After Ctrl-C, the run can go on."""
        stop = self.last_step or NEVER
        if steps is not None:
            stop = min(stop, self.steps + as_count("steps", steps))
        while self.running and self.steps < stop:
            if isinstance(self.datacollector, Recorder) and not self.has_scheduled_events():
                self._run_to_next_record(stop)
            else:
                self._step_once()

    def run_model(self) -> None:
        self.run()

    def advance(self, stop: int) -> None:
        """Take at least one step, and go no further than step `stop`. This itself is not compiled,
        so an override may do anything between stretches of steps."""
        self._driver.advance(stop)

    @property
    def last_step(self) -> int | None:
        """The run's greatest length, if it has one."""
        return self.__dict__.get("max_steps")

    @property
    def compiled(self) -> bool:
        """Whether the agents' set-up and the whole step are compiled."""
        return self.why_not_compiled is None

    @property
    def why_not_compiled(self) -> str | None:
        return self._driver.why_not_compiled

    def _run_to_next_record(self, stop: int) -> None:
        """Knowing where the run is heading, the recorder skips steps that it would thin out."""
        recorder = self.datacollector
        horizon = self.steps + 1 if self._description.may_stop_early else stop
        due = min(stop, recorder.next_due(horizon) or stop)
        try:
            self._advance(due)
        except BaseException:
            recorder.record()
            raise
        if not self.running or self.steps == stop:
            recorder.record()
        elif self.steps == due:
            recorder.record(horizon=max(horizon, self.steps + 1))

    def _step_once(self) -> None:
        """`model.step()`: the class's step, with the counting and the recording around it."""
        if self.has_scheduled_events():
            self._advance_time(self.time + 1)
        else:
            self._do_step()

    def _do_step(self) -> None:
        """Mesa 3.5's events and its `run_for` come in here."""
        if self.running:
            collected = _rows_in(self.datacollector)
            self._advance(self.steps + 1)
            # A step in the usual Mesa way has called the collector itself.
            if self.datacollector is not None and _rows_in(self.datacollector) == collected:
                self.datacollector.collect(self)

    def _advance(self, stop: int) -> None:
        self._driver.follow_class()
        self._intervene_if_due()
        self.set_clock(self.steps + 1)
        try:
            self.advance(min(stop, self.at_step) if self._is_intervention_pending else stop)
        finally:
            self.set_clock(self.steps)
        if self.steps >= (self.last_step or NEVER):
            self.running = False
        self._intervene_if_due()

    def _follow_max_steps(self, _values: Any, earlier: Any) -> None:
        problem = f"is behind the run, which has reached step {self.steps:,}"
        self.parameters.require(self.max_steps >= self.steps, "max_steps", problem)
        was_cut_short = not self.running and self.steps < earlier.max_steps
        self.running = self.steps < self.max_steps and not was_cut_short


def _rows_in(collector: Any) -> Any:
    if collector is None or isinstance(collector, Recorder):
        return None
    return [len(rows) for rows in (*collector.model_vars.values(), collector._agent_records)]
