"""A plan's runs, which take their steps together, forwards or back."""

from dashboard import limits
from dashboard.plan import Plan
from dashboard.run import Run
from dashboard.setups import setups_of
from dashboard.turns import time_slice
from dashboard.views.colouring import Colouring
from dashboard.views.parts import Scene


class Stage:
    def __init__(self, plan: Plan, earlier: "Stage | None" = None) -> None:
        """It heads for the plan's fork, if there is one, from the earlier stage's run if it can."""
        self.plan, setups = plan, setups_of(plan)
        self.goal = plan.fork.step if plan.fork else 0  # the step that it is on its way to
        source = earlier.runs[0] if earlier and earlier.runs and plan.fork else None
        if source and not (
            (source.setup.origin, source.setup.plan.seed) == (setups[0].origin, plan.seed)
            and source.model.steps <= self.goal
            and not source.fault
        ):
            source = None
        self.runs: list[Run] = [Run(setup, source) for setup in setups]
        self.furthest = self.step
        self.scenes: list[Scene] = []
        for run in self.runs:
            shared = (earlier.first_scenes if earlier and source else self.scenes)[:1]
            is_same = shared and (source or run.setup.origin == setups[0].origin)
            self.scenes.append(shared[0] if is_same else run.view.scene())
        self.first_scenes: list[Scene] = self.scenes  # before any is rearranged
        self._colouring: Colouring | None = None
        self.present(plan)

    @property
    def step(self) -> int:
        return max((run.model.steps for run in self.runs), default=0)

    @property
    def finished(self) -> bool:
        return all(run.finished for run in self.runs)

    @property
    def is_seeking(self) -> bool:
        return self.step < self.goal and not self.finished

    def present(self, plan: Plan) -> None:
        """Take the settings that do not restart a run."""
        for run in self.runs[:1]:
            run.view.check_choices(plan.settings)
            name = plan.settings.get("colour") or run.view.usual_attribute()
            if name != getattr(self._colouring, "name", ""):
                self._colouring = Colouring(name) if name else None
        self.plan = plan
        self._share()

    def advance(self, steps: int) -> None:
        """Take as many of these steps as fit in a slice of time, once any goal is reached."""
        self._take(self.goal - self.step if self.is_seeking else steps)

    def go_to(self, step: int) -> None:
        """Runs repeat exactly, so the way back is to run them again."""
        if step < self.step:
            self.runs = [Run(run.setup) for run in self.runs]
        self.goal = step
        self._take(step - self.step)

    def rearrange(self) -> None:
        self.scenes = [run.view.scene(run.model.grid.network()) for run in self.runs]

    def _take(self, steps: int) -> None:
        has_time, taken = time_slice(), 1
        steps = min(steps, limits.HIGHEST["max_steps"])
        while taken < steps and has_time() and not self.finished:
            stretch = min(taken, steps - taken)  # doubling, since a step's cost is not known
            for run in self.runs:
                run.hurry(stretch)
            taken += stretch
        for run in self.runs if steps > 0 else ():
            run.step()
        self.furthest = max(self.furthest, self.step)
        self._share()

    def _share(self) -> None:
        """The runs have one time axis, and one scale of colours."""
        for run in self.runs:
            view = run.view
            view.furthest_step, view.colouring = self.step, self._colouring
            view.fork_step = self.plan.fork.step if self.plan.fork else None
            view.outcome = self.plan.settings.get("outcome", "")
            if self._colouring:
                self._colouring.see(view.attribute(self._colouring.name))
