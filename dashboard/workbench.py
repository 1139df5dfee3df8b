"""What one tab holds: its set-up, its runs and its studies, and how a new set-up replaces them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dashboard import limits, shelf, wording
from dashboard.address import Settings, without, write_address
from dashboard.downloads import Studies
from dashboard.explore import Exploration, axis_in
from dashboard.faults import FAULTS, Fault, fault_in
from dashboard.plan import Plan, bare_plan, culprit, make_plan
from dashboard.repeat import Repeat
from dashboard.stage import Stage
from dashboard.uploads import Upload, Uploads
from models.parameters import ParameterError

# The panels that are not plots. The last three are about both runs of a comparison.
WHY, REPEAT, EXPLORE, CODE = "Why?", "Repeat", "Explore", "Code"


@dataclass
class Focus:
    """What the student has in view. Nothing else is worked out."""

    panel: str = ""
    agent: int | None = None  # by place in node order
    part: str = ""  # of the code
    verb: str = ""  # that is marked in it
    study: str = REPEAT  # the one that was last looked at, which is the one to copy as a sweep


class Failed(Exception):
    """The model's code raised while a run was being set up. The argument is its `Fault`."""


class Workbench:
    def __init__(self) -> None:
        self.uploads: Uploads = {}
        self.stage = Stage(bare_plan({}))
        self.version = 0  # counts the changes to what `replies.page` shows
        self.failure: Fault | None = None  # that is shown in place of the runs
        self.repeated: Repeat | None = None
        self.explored: Exploration | None = None
        self.focus = Focus()
        self.origins = [""]  # at which others can reach the page, the likeliest first
        self._step_before_edits = 0

    @property
    def plan(self) -> Plan:
        return self.stage.plan

    @property
    def panels(self) -> list[str]:
        runs = self.stage.runs
        return [*runs[0].view.plots(), WHY, REPEAT, EXPLORE, CODE] if runs else []

    @property
    def studies(self) -> Studies:
        return {"Repeated runs": self.repeated, "Explored runs": self.explored}

    def link_to(self, plan: Plan, origin: int = 0) -> str:
        return f"{self.origins[origin]}?{write_address(plan.settings)}"

    def keep(self, upload: Upload) -> None:
        """The oldest files make room for it, unless they are in use."""
        self.uploads.pop(key := (upload.parameter, upload.tag), None)
        in_use = " ".join(self.plan.settings.values())
        spare = [each for each in self.uploads if each[1] not in in_use]
        for old in spare[: max(0, len(self.uploads) + 1 - limits.MOST_UPLOADS)]:
            del self.uploads[old]
        self.uploads[key] = upload

    def follow_edits(self) -> dict[str, str] | None:
        """If the model's file has been saved, run it again to this step, as `start` does."""
        plan = self.plan
        if not (
            self.version and shelf.is_own(plan.name) and shelf.take(plan.name) is not plan.found
        ):
            return None
        if self.stage.runs:
            self._step_before_edits = max(self.stage.step, self.stage.goal)
        problems = self.start(plan.settings, lambda _: True, may_fail=True)
        self.stage.goal = max(self.stage.goal, self._step_before_edits)
        return problems

    def present(self, settings: Settings) -> None:
        """Take a change to one of the settings that do not restart a run."""
        plan = make_plan(settings, self.uploads)
        plan = plan if self.stage.runs else replace(plan, variants=self.plan.variants)
        self._check_axis(plan)
        self.stage.present(plan)
        self._tidy_up()

    def start(
        self, settings: Settings, may_drop: Callable[[ParameterError], bool], may_fail: bool
    ) -> dict[str, str]:
        """Start without the settings at fault and return their faults, or else raise.

        If it `may_fail`, a model that cannot be run at all is shown with its error.
        """
        errors: dict[str, ParameterError] = {}
        while True:
            try:
                self._start(make_plan(settings, self.uploads), may_fail)
                break
            except ParameterError as error:
                if not may_drop(error):
                    raise
                if not (name := culprit(settings, error, self.uploads)):
                    self._take(Stage(bare_plan(settings)), fault_in(error))
                    break
                errors[name], settings = error, without(settings, name)
        return {name: wording.reworded(why, self.plan.schema) for name, why in errors.items()}

    def _start(self, plan: Plan, may_fail: bool) -> None:
        self._check_axis(plan)
        try:
            stage, fault = Stage(plan, self.stage), plan.found
        except ParameterError:
            raise
        except FAULTS as error:
            if not may_fail:
                raise Failed(fault_in(error)) from None
            stage, fault = Stage(replace(plan, variants=[])), fault_in(error)
            stage.plan = plan  # whose settings can then be changed
        self._take(stage, fault if isinstance(fault, Fault) else None)

    def _check_axis(self, plan: Plan) -> None:
        if plan.variants and "explore" in plan.settings:
            axis_in(plan)

    def _take(self, stage: Stage, failure: Fault | None) -> None:
        old, plan = self.stage, stage.plan
        self.stage, self.failure = stage, failure
        if plan.lesson and plan.lesson != old.plan.lesson:
            self.focus = Focus(plan.lesson.panel, plan.lesson.agent)
        elif plan.name != old.plan.name or not self.version:
            self.focus = Focus(EXPLORE * ("explore" in plan.settings))
        elif [each.labels for each in old.scenes[:1]] != [each.labels for each in stage.scenes[:1]]:
            self.focus.agent = None
        self._tidy_up()

    def _tidy_up(self) -> None:
        self.version += 1
        has_runs = bool(self.stage.runs)
        if self.repeated and not (has_runs and self.repeated.is_about(self.plan)):
            self.repeated = None
        if self.explored and not (has_runs and self.explored.is_about(self.plan)):
            self.explored = None
        if has_runs and self.focus.panel not in self.panels:
            self.focus.panel = self.panels[0]
