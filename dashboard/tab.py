"""All that a browser's tab may ask for.

Nothing runs between requests. Each action does a slice of work, and may return a word about it.
"""

from collections.abc import Callable
from typing import Annotated, Any, Literal

from pydantic import Field, validate_call

from dashboard import downloads, edits, limits, samples, sharing, wording
from dashboard.address import PRESENTATION, Settings, parameter_for, read_address, setting_for
from dashboard.explore import Exploration, axis_in
from dashboard.lessons import with_lesson
from dashboard.repeat import Repeat
from dashboard.run import Run
from dashboard.uploads import Doubt, Upload, tag_part
from dashboard.workbench import CODE, EXPLORE, REPEAT, WHY, Failed, Workbench
from models.parameters import ParameterError

Reply = dict[str, Any]
Place = Annotated[int, Field(ge=0)]

ACTIONS: dict[str, Callable[..., Reply | None]] = {}
# Other settings speak of the old network's nodes or the old ballots' candidates, and give way.
_OVERRULING = ("model", "network", "preferences")


def action(method: Callable[..., Reply | None]) -> Callable[..., Reply | None]:
    """Let a browser call this method, with its arguments checked."""
    ACTIONS[method.__name__] = validate_call(method)
    return method


class Tab(Workbench):
    _in_doubt: Settings | None = None  # that wait for an answer about a file

    # The set-up

    @action
    def open(self, query: str, origin: str = "") -> Reply:
        """Start from an address. Whatever is wrong in it is left at its default, with a message."""
        self.origins = sharing.origins(origin)
        settings = with_lesson(read_address(query))
        return {"problems": self.start(settings, lambda _: True, may_fail=True)}

    @action
    def change(self, name: str, text: str) -> Reply:
        """Change one setting. If it is refused, everything stays as it was."""
        return self._edit(name, edits.edited(self.plan, name, text))

    @action
    def flip(self, link: tuple[int, int]) -> Reply | None:
        return self.change("flip", edits.flips_after(self.plan, link))

    @action
    def fork(self) -> Reply | None:
        return self.change("fork", str(self.stage.runs[0].model.steps))

    @action
    def pick(self, agent: Place) -> Reply | None:
        return self.change("pick", edits.picks_after(self.plan, agent))

    @action
    def upload(self, name: str, file_name: str, content: bytes | None) -> Reply | None:
        """`name` is the setting's."""
        declared, missing = self.plan.schema.declared, self.plan.missing
        takers = {setting_for(each): each for each in declared if declared[each].takes_file}
        try:
            self.keep(upload := Upload(takers[name], file_name, content))
        except ParameterError as error:
            return _refusal(name, str(error))
        if not missing:
            reply = self.change(name, upload.tag) or {}
        else:
            text = self.plan.settings[missing.setting].removesuffix(missing.tag) + upload.tag
            reply = self._edit(name, self.plan.settings | {missing.setting: text})
            if tag_part(missing.tag, "digest") not in ("", tag_part(upload.tag, "digest")):
                warning = (
                    "That is not the file that this link was made with, so the run may differ."
                )
                reply["notice"] = f"{warning} {reply.get('notice', '')}"
        if reply["problems"] and upload.tag not in self.plan.settings.values():
            del self.uploads[upload.parameter, upload.tag]
        return reply

    @action
    def answer(self, keyword: Literal["columns", "part"], text: str) -> Reply:
        """Settle what the reader asked about a network's file."""
        settings = self._in_doubt or self.plan.settings
        return self._edit("network", settings | {f"network_{keyword}": text})

    @action
    def check(self) -> None:
        """Nothing but what any request does, which is to look for an edit to the model's file."""

    # What is in view

    @action
    def look(self, panel: str = "") -> None:
        if panel in self.panels:
            self.focus.panel = panel
            self.focus.study = panel if panel in (REPEAT, EXPLORE) else self.focus.study

    @action
    def select(self, agent: Place | None) -> None:
        self.focus.agent = agent
        self.look("" if agent is None else WHY)

    @action
    def read(self, part: str = "", verb: str = "") -> None:
        """Open the code at one of its parts, or at one of the agent's verbs."""
        self.focus.part, self.focus.verb = part, verb
        self.look(CODE)

    @action
    def rearrange(self) -> None:
        self.stage.rearrange()
        self.version += 1

    # The runs

    @action
    def reset(self) -> None:
        self.stage.go_to(0)
        if self.stage.scenes is not self.stage.first_scenes:
            self.stage.scenes = self.stage.first_scenes
            self.version += 1

    @action
    def seek(
        self, step: Annotated[Place, Field(le=limits.HIGHEST["max_steps"])] | None = None
    ) -> None:
        """Head for a step, or go on towards the last one that was asked for."""
        self.stage.go_to(max(self.stage.goal, self.stage.step) if step is None else step)

    @action
    def pause(self) -> None:
        self.stage.goal = 0

    @action
    def step(self) -> None:
        self.stage.goal += self.stage.is_seeking
        self.stage.advance(1)

    @action
    def play(self) -> None:
        self.stage.advance(self.plan.steps_per_frame)

    @action
    def end(self) -> None:
        self.stage.advance(limits.HIGHEST["max_steps"])

    # Many runs

    @action
    def repeat(self, total: Annotated[int, Field(ge=1, le=limits.MAX_REPEATS)]) -> None:
        """Go on with repeating the runs from that many seeds."""
        if not self.stage.runs:
            return
        held = self.repeated
        if not held or (held.total, held.plan.seed) != (total, self.plan.seed):
            held = self.repeated = Repeat(self.plan, total)
        held.work()

    @action
    def explore(self) -> Reply | None:
        """Go on with the curve that the settings ask for."""
        held = self.explored
        is_stale = not held or (held.finished and held.plan.seed != self.plan.seed)
        if is_stale and self.stage.runs and (axis := axis_in(self.plan)):
            settings = self.plan.settings | {"explore": axis.text}
            try:
                self.present(settings)
                self.explored = Exploration(self.plan, axis, self.uploads)
            except ParameterError as error:
                return _refusal("explore", wording.reworded(error, self.plan.schema))
        if self.explored:
            self.explored.work()
        return None

    @action
    def watch(self, point: Place, curve: Place = 0) -> Reply | None:
        """Put on the page one of the runs behind a point of the curve."""
        if not (held := self.explored):
            return None
        value = list(held.points)[point]
        seed = held.typical_seed(value, curve, self.plan.settings.get("outcome", ""))
        return self._edit("explore", held.at(self.plan, value) | {"seed": str(seed)}, restarts=True)

    # Taking things away

    @action
    def download(self, name: str) -> Reply:
        try:
            return {"file": downloads.file(self.stage, self.studies, self.link_to, name)}
        except ValueError as error:
            return {"notice": str(error)}

    @action
    def sample(self, name: str) -> Reply:
        """A file to copy, for the setting of that name."""
        if not self.stage.runs:
            return {"notice": "A sample needs a run to be taken from."}
        parameter = parameter_for(name)
        table = samples.sample(Run(self.stage.runs[0].setup).view, parameter)
        return {"file": {"name": f"sample-{parameter}.csv", "text": downloads.as_csv(table)}}

    @action
    def share(self) -> Reply:
        links = (self.link_to(self.plan, origin) for origin in range(len(self.origins)))
        return {"invitations": list(map(sharing.invitation, links))}

    def _edit(self, name: str, settings: Settings, restarts: bool = False) -> Reply:
        def may_drop(error: ParameterError) -> bool:
            if error.name == name or isinstance(error, Doubt):
                return False
            gives_way = settings if name in _OVERRULING else PRESENTATION
            return error.name in gives_way or name == "model"

        dropped = {}
        try:
            if name in PRESENTATION and not restarts:
                self.present(settings)
            else:
                dropped = self.start(settings, may_drop, bool(self.failure) or name == "model")
        except Doubt as doubt:
            self._in_doubt = settings
            return {"problems": {}, "refused": True, "question": doubt.question}
        except ParameterError as error:
            return _refusal(name, wording.reworded(error, self.plan.schema))
        except Failed as failed:
            return _refusal(name, str(failed))
        return {"problems": {}, "notice": resets(dropped)}


def resets(dropped: dict[str, str]) -> str:
    return " ".join(
        f"{wording.setting_title(name)} was reset. {why}" for name, why in dropped.items()
    )


def _refusal(name: str, problem: str) -> Reply:
    return {"problems": {name: problem}, "refused": True}
