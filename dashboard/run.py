"""One model on the page, with what is needed to draw it and to explain its latest step."""

import math
from collections.abc import Callable
from typing import Any

from dashboard.faults import FAULTS, Fault, fault_in
from dashboard.setups import Setup
from dashboard.views import View


class Run:
    def __init__(self, setup: Setup, source: "Run | None" = None) -> None:
        """From step 0, or as a copy of a run of the same origin."""
        self.setup = setup
        self.fault: Fault | None = None  # that has stopped it
        if source is None:
            self.view: View = setup.plan.view(setup.start(setup.plan.seed))
        else:
            self.view = source.view.copy_for(source.model.branch())
            self.view.follow(setup.forked_if_due(self.model))
        self.view.record()

    @property
    def model(self) -> Any:
        return self.view.model

    @property
    def finished(self) -> bool:
        return not self.model.running or bool(self.fault or self.view.halted(self.model))

    def hurry(self, steps: int) -> None:
        """Take that many steps, but never the run's last, which is left for `step`."""
        stop = min(self.model.steps + steps, (self.model.last_step or math.inf) - 1)
        while self.model.steps < stop and not self.finished:
            stride = self.view.history.stride
            self._take(min(stride - self.model.steps % stride, stop - self.model.steps))
            if self.model.steps % stride == 0 or self.finished:
                self._guarded(self.view.record)

    def step(self) -> None:
        """Take one step, which the inspector can then explain."""
        if not self.finished:
            self.view.remember()
            self._take(1)
            self._guarded(self.view.record)

    def result(self) -> list[dict[str, Any]]:
        """A table of one row: every setting in use, and then the outcomes so far."""
        plan, variant = self.setup.plan, self.setup.variant
        row = {"model": plan.name, "seed": str(plan.seed), "step": self.model.steps}
        settings = {
            name: value if isinstance(value, int | float) else variant.text(name)
            for name in plan.schema.declared
            if variant.uses(name) and not (self.setup.fork and name in self.setup.fork.settled)
            for value in [getattr(variant.parameters, name)]
        }
        own = ["flip", *(["fork", "pick"] if self.setup.fork else [])]
        settings |= {name: plan.settings[name] for name in own if name in plan.settings}
        return [row | settings | self.setup.job.results(self.model)[0]]

    def _take(self, steps: int) -> None:
        self._guarded(lambda: self.view.follow(self.setup.advanced(self.model, steps)))

    def _guarded(self, work: Callable[[], None]) -> None:
        """A step that fails is undone, so the run can still be looked at."""
        try:
            work()
        except FAULTS as error:
            self.fault = self.fault or fault_in(error)
