"""One model on the page, with what is needed to draw it and to explain its latest step."""

import math
import time
from collections.abc import Callable
from typing import Any

import numpy as np

from dashboard import limits
from dashboard.history import History
from dashboard.plan import Plan
from dashboard.views import View
from dashboard.wording import title, value_title
from models.parameters import ParameterError
from models.schema import Parameters


class Run:
    def __init__(self, plan: Plan, place: int) -> None:
        self._plan = plan
        self.letter = "AB"[place] if plan.compared else ""
        self._variant = plan.variants[place]
        self.parameters = self._variant.parameters
        self.reset()
        if plan.flips:
            self.parameters = self._flipped()
            self.reset()
        self.scene = self.view.scene()

    def reset(self) -> None:
        plan = self._plan
        self.model = plan.info.model.from_parameters(
            self.parameters, rng=plan.seed, collect_every=0
        )
        self.history = History()
        self.view: View = plan.view(plan.info, self.model, self.history)
        self.record()

    @property
    def caption(self) -> str:
        """What sets this run apart from the other, if there is another."""
        if not (name := self._plan.compared):
            return ""
        value = value_title(self._plan.schema.declared[name], self._variant.text(name))
        return f"{self.letter} · {title(name)}: {value}"

    @property
    def file_stem(self) -> str:
        """What the names of this run's files start with."""
        return f"{self._plan.info.name}-seed{self._plan.seed}"

    @property
    def finished(self) -> bool:
        return not self.model.running or bool(self.view.halted())

    def hurry(self, steps: int) -> None:
        """Take that many steps, but never the run's last, which is left for `step`."""
        model, history = self.model, self.history
        stop = min(model.steps + steps, (model.last_step or math.inf) - 1)
        while model.steps < stop and not self.finished:
            to_sample = history.stride - model.steps % history.stride
            self.model.run(min(to_sample, stop - model.steps))
            if model.steps % history.stride == 0 or self.finished:
                self.record()

    def step(self) -> None:
        """Take one step, which the inspector can then explain."""
        if not self.finished:
            self.view.remember()
            self.model.run(1)
            self.record()

    def record(self) -> None:
        self.history.add(self.model.steps, self.view.sample() | self.view.sample_of_agents())

    def result(self) -> list[dict[str, Any]]:
        """A table of one row: every setting in use, and then the outcomes so far."""
        plan, variant = self._plan, self._variant
        row = {"model": plan.info.name, "seed": str(plan.seed), "step": self.model.steps}
        settings = {
            name: value if isinstance(value, int | float) else variant.text(name)
            for name, value in variant.parameters.in_effect().items()
        }
        flips = {"flip": plan.settings["flip"]} if plan.flips else {}
        return [row | settings | flips | self.model.summary()]

    def _flipped(self) -> Parameters:
        """The parameters, with this run's network in place and the plan's links reversed."""
        if not self.view.flippable:
            raise ParameterError("flip", "Links can be flipped only on a small signed network.")
        network = self.view.network
        first, second, signs = network.links()
        chosen = np.zeros(len(signs), bool)
        for one, other in self._plan.flips:
            link = (first == one) & (second == other)
            if not link.any():
                raise ParameterError("flip", f"There is no link {one}-{other} to flip.")
            chosen |= link
        values = self.parameters.as_given() | self.view.tied_to_network()
        values["network"] = network.with_signs(np.where(chosen, -signs, signs))
        return self._plan.schema.parse(values, leave_out=True)


def time_slice() -> Callable[[], bool]:
    """A test of whether the request that starts now still has time."""
    deadline = time.perf_counter() + limits.SLICE_SECONDS
    return lambda: time.perf_counter() < deadline


def advance_together(runs: list[Run], steps: int) -> None:
    """Take the same steps in each run: as many as asked, or as fit in a slice of time."""
    has_time, taken = time_slice(), 1
    while taken < steps and has_time() and not all(run.finished for run in runs):
        stretch = min(taken, steps - taken)  # doubling, since a step's cost is not known
        for run in runs:
            run.hurry(stretch)
        taken += stretch
    for run in runs:
        run.step()
    for run in runs:
        run.view.furthest_step = max(other.model.steps for other in runs)
