"""One browser tab: its set-up, its runs, what it has in view, and all that it may ask for.

Nothing runs between requests. Each action does a slice of work, and may return a word about it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, validate_call

from dashboard import downloads, edits, limits, sharing, wording
from dashboard.address import PRESENTATION, Settings, read_address, without, write_address
from dashboard.lessons import with_lesson
from dashboard.plan import Plan, culprit, make_plan
from dashboard.repeat import Repeat
from dashboard.run import Run, advance_together, time_slice
from dashboard.uploads import READERS, Uploads, read_upload, tag_part
from models.parameters import ParameterError

Reply = dict[str, Any]

WHY, REPEAT = "Why?", "Repeat"  # the panels that are not plots
ACTIONS: dict[str, Callable[..., Reply | None]] = {}


def action(method: Callable[..., Reply | None]) -> Callable[..., Reply | None]:
    """Let a browser call this method, with its arguments checked."""
    ACTIONS[method.__name__] = validate_call(method)
    return method


@dataclass
class Focus:
    """What the student has in view. Nothing else is worked out."""

    panel: str = ""
    agent: int | None = None  # by place in node order


class Tab:
    def __init__(self) -> None:
        self.uploads: Uploads = {}
        self.plan = make_plan({}, self.uploads)
        self.version = 0  # counts the plans
        self.runs: list[Run] = []
        self.repeats: list[Repeat] = []  # one for each run, or none
        self.focus = Focus()
        self.origins = [""]  # at which others can reach the page, the likeliest first

    @property
    def panels(self) -> list[str]:
        return [*self.runs[0].view.plots(), WHY, REPEAT] if self.runs else []

    @property
    def links(self) -> list[str]:
        return [f"{origin}?{write_address(self.plan.settings)}" for origin in self.origins]

    @action
    def open(self, query: str, origin: str = "") -> Reply:
        """Start from an address. Whatever is wrong in it is left at its default, with a message."""
        self.origins = sharing.origins(origin)
        return {"problems": self._start_mending(with_lesson(read_address(query)))}

    @action
    def change(self, name: str, text: str) -> Reply:
        """Change one setting. If it is refused, everything stays as it was."""
        return self._edit(name, edits.edited(self.plan, name, text))

    @action
    def flip(self, link: tuple[int, int]) -> Reply | None:
        return self.change("flip", edits.flips_after(self.plan, link))

    @action
    def upload(self, name: str, file_name: str, content: bytes | None) -> Reply | None:
        try:
            upload = read_upload(name, file_name, content)
        except ParameterError as error:
            return _refusal(name, str(error))
        key = name, upload.tag
        others = [each for each in self.uploads.items() if each[0] != key]
        self.uploads = dict([*others, (key, upload)][-limits.MOST_UPLOADS :])
        missing = self.plan.missing
        if not missing:
            return self.change(name, upload.tag)
        text = self.plan.settings[missing.setting].removesuffix(missing.tag) + upload.tag
        reply = self._edit(name, self.plan.settings | {missing.setting: text})
        if tag_part(missing.tag, "digest") not in ("", tag_part(upload.tag, "digest")):
            warning = "That is not the file that this link was made with, so the run may differ."
            reply["notice"] = f"{warning} {reply.get('notice', '')}"
        return reply

    @action
    def look(self, panel: str = "") -> None:
        if panel in self.panels:
            self.focus.panel = panel

    @action
    def select(self, agent: Annotated[int, Field(ge=0)] | None) -> None:
        self.focus = Focus(self.focus.panel if agent is None else WHY, agent)

    @action
    def reset(self) -> None:
        for run in self.runs:
            run.reset()

    @action
    def step(self) -> None:
        advance_together(self.runs, 1)

    @action
    def play(self) -> None:
        advance_together(self.runs, self.plan.steps_per_frame)

    @action
    def end(self) -> None:
        advance_together(self.runs, limits.HIGHEST["max_steps"])

    @action
    def repeat(self, total: Annotated[int, Field(ge=1, le=limits.MAX_REPEATS)]) -> None:
        """Go on with repeating the runs from that many seeds."""
        # The plan's own seed is left out, since it may have been picked for its ending.
        seeds = range(self.plan.seed + 1, self.plan.seed + 1 + total)
        if not self.repeats or self.repeats[0].seeds != seeds:
            self.repeats = [Repeat(self.plan, run.parameters, seeds) for run in self.runs]
        has_time = time_slice()
        while has_time() and not all(repeat.finished for repeat in self.repeats):
            for repeat in self.repeats:
                repeat.work()

    @action
    def download(self, name: str) -> Reply:
        try:
            return {"file": downloads.file(self.runs, self.repeats, self.links[0], name)}
        except ValueError as error:
            return {"notice": str(error)}

    @action
    def share(self) -> Reply:
        return {"invitations": [sharing.invitation(link) for link in self.links]}

    def _edit(self, name: str, settings: Settings) -> Reply:
        try:
            if name in PRESENTATION:
                self.plan = make_plan(settings, self.uploads)
                self.version += 1
            elif name in (*READERS, "model"):
                # Other settings speak of the old network's nodes or the old ballots' candidates.
                problems = self._start_mending(settings, insisted=name)
                words = [
                    f"{wording.title(each)} was reset. {why}" for each, why in problems.items()
                ]
                return {"problems": {}, "notice": " ".join(words)}
            else:
                self._start(make_plan(settings, self.uploads))
        except ParameterError as error:
            return _refusal(name, wording.reworded(error, self.plan.schema))
        return {"problems": {}}

    def _start_mending(self, settings: Settings, insisted: str = "") -> dict[str, str]:
        """Start without the settings at fault, unless one is `insisted` on. Returns the faults."""
        errors: dict[str, ParameterError] = {}
        while True:
            try:
                self._start(make_plan(settings, self.uploads))
            except ParameterError as error:
                if insisted and (error.name == insisted or error.name not in settings):
                    raise
                name = culprit(settings, error, self.uploads)
                errors[name], settings = error, without(settings, name)
            else:
                return {
                    name: wording.reworded(why, self.plan.schema) for name, why in errors.items()
                }

    def _start(self, plan: Plan) -> None:
        """Put new runs in place of the old, unless they cannot be made."""
        runs = [Run(plan, place) for place in range(len(plan.variants))]
        old, labels = self.plan, [run.scene.labels for run in self.runs[:1]]
        self.plan, self.runs, self.version = plan, runs, self.version + 1
        unrepeated = ("seed", *PRESENTATION)
        if without(plan.settings, *unrepeated) != without(old.settings, *unrepeated):
            self.repeats = []
        if plan.lesson and plan.lesson != old.lesson:
            self.focus = Focus(plan.lesson.panel, plan.lesson.agent)
        elif plan.info != old.info:
            self.focus = Focus()
        elif labels != [run.scene.labels for run in runs[:1]]:
            self.focus.agent = None
        if runs and self.focus.panel not in self.panels:
            self.focus.panel = self.panels[0]


def _refusal(name: str, problem: str) -> Reply:
    return {"problems": {name: problem}, "refused": True}
