"""What a tab is to run, worked out from its settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from dashboard import limits, shelf
from dashboard.address import PAGE_SETTINGS, Settings, parameters_in, setting_for, without
from dashboard.faults import Fault
from dashboard.lessons import LESSONS, Lesson
from dashboard.reading import read_whole_number
from dashboard.second_run import Fork, comparison_in, second_run
from dashboard.uploads import Uploads, is_tag
from dashboard.variants import Variant, read_variant
from dashboard.views import View, view_for
from models import OpinionModel
from models.catalog import Found
from models.description import Description
from models.parameters import ParameterError, suggest
from models.schema import Schema

HIGHEST_SEED = 2**63 - 1
USUAL_RUNS = 20  # for each point of Explore


class MissingFile(NamedTuple):
    setting: str  # the parameter's own, or "compare"
    parameter: str
    tag: str


@dataclass(frozen=True)
class Plan:
    settings: Settings  # with those that do not apply just now, in case they do again
    found: Found | Fault  # as the shelf gave it
    lesson: Lesson | None = None
    seed: int = 1
    steps_per_frame: int = 1
    frames_per_second: int = 1
    runs: int = USUAL_RUNS
    missing: MissingFile | None = None  # nothing is run or checked until it comes
    variants: list[Variant] = field(default_factory=list)  # one, or two to compare
    fork: Fork | None = None
    flips: list[tuple[int, int]] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.settings["model"]

    @property
    def title(self) -> str:
        return getattr(self.found, "title", self.name)

    @property
    def model(self) -> Any:
        return getattr(self.found, "model", OpinionModel)

    @property
    def description(self) -> Description:
        return self.model.describe()

    @property
    def schema(self) -> Schema:
        return self.description.schema

    @property
    def view(self) -> type[View]:
        return view_for(self.model)

    @property
    def compared(self) -> str:
        """The parameter in which run B differs, if there is one."""
        return comparison_in(self.settings)[0]

    def using(self, name: str) -> Variant | None:
        """The first variant on which a setting has an effect, if it has any."""
        first, *second = self.variants
        if first.uses(name):
            return first
        is_settled = self.fork and name in self.fork.settled
        return second[0] if second and second[0].uses(name) and not is_settled else None


def bare_plan(given: Settings) -> Plan:
    """With its model found, and as yet nothing to run."""
    settings = {"model": shelf.first(), "seed": "1"} | {
        name: text.strip() for name, text in given.items() if text.strip()
    }
    for name, text in settings.items():
        if len(text) > limits.MAX_TEXT:
            raise ParameterError(name, f"A setting may have up to {limits.MAX_TEXT:,} characters.")
    _check_choice(settings, "model", shelf.titles())
    _check_choice(settings, "lesson", LESSONS)
    lesson = LESSONS.get(settings.get("lesson", ""))
    if lesson and not lesson.is_about(settings):
        lesson, settings = None, without(settings, "lesson")
    plan = Plan(settings, shelf.take(settings["model"]), lesson)

    def count(name: str, default: int, highest: int) -> int:
        return read_whole_number(name, settings.get(name, str(default)), 1, highest)

    return replace(
        plan,
        seed=read_whole_number("seed", settings["seed"], 0, HIGHEST_SEED),
        steps_per_frame=count("steps_per_frame", 1, limits.MAX_STEPS_PER_FRAME),
        frames_per_second=count(
            "frames_per_second", plan.view.frames_per_second, limits.MAX_FRAMES_PER_SECOND
        ),
        runs=count("runs", USUAL_RUNS, limits.MAX_REPEATS),
    )


def make_plan(given: Settings, uploads: Uploads) -> Plan:
    plan = bare_plan(given)
    if isinstance(plan.found, Fault):
        return plan
    settings = plan.settings | without(lowered_defaults(plan.schema), *plan.settings)
    if missing := _missing_file(plan.schema, settings, uploads):
        return replace(plan, missing=missing)
    try:
        variants = [read_variant(plan.schema, parameters_in(settings), uploads)]
    except ParameterError as error:
        error.name = setting_for(error.name)
        raise
    second, fork = second_run(plan.description, variants[0], settings, uploads)
    flips = _flips(settings["flip"]) if "flip" in settings else []
    variants += [second] if second else []
    return replace(plan, settings=settings, variants=variants, fork=fork, flips=flips)


def lowered_defaults(schema: Schema) -> Settings:
    """A user's model may ask for more than a tab allows."""
    defaults = {name: each.default for name, each in schema.declared.items()}
    return {
        name: str(highest)
        for name, highest in limits.HIGHEST.items()
        if isinstance(defaults.get(name), int) and defaults[name] > highest
    }


def culprit(settings: Settings, error: ParameterError, uploads: Uploads) -> str:
    """The setting to blame. An error may name a default that some other setting has ruled out.

    There is none if the fault is in the model's own defaults.
    """
    if error.name in settings:
        return error.name
    for name in reversed(without(settings, *PAGE_SETTINGS)):
        try:
            make_plan(without(settings, name), uploads)
        except ParameterError as remaining:
            if remaining.args == error.args:
                continue
        return name
    return ""


def _check_choice(settings: Settings, name: str, choices: Mapping[str, object]) -> None:
    if name in settings and settings[name] not in choices:
        problem = f"is not one of ours.{suggest(settings[name], choices)}"
        raise ParameterError.bad_value(name, settings[name], problem)


def _missing_file(schema: Schema, settings: Settings, uploads: Uploads) -> MissingFile | None:
    given = [(setting_for(name), name, text) for name, text in parameters_in(settings).items()]
    for setting, name, text in (*given, ("compare", *comparison_in(settings))):
        takes_upload = name in schema.declared and schema.declared[name].takes_file
        if takes_upload and is_tag(text) and (name, text) not in uploads:
            return MissingFile(setting, name, text)
    return None


def _flips(text: str) -> list[tuple[int, int]]:
    pairs = [re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", pair) for pair in text.split(",")]
    if not all(pairs):
        raise ParameterError.bad_value("flip", text, "must list links, as in 0-3,1-2.")
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
