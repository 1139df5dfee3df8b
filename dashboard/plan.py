"""What a tab is to run, worked out from its settings."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from dashboard import limits
from dashboard.address import PAGE_SETTINGS, Settings, without
from dashboard.lessons import LESSONS, Lesson
from dashboard.reading import read_parameters, read_whole_number
from dashboard.uploads import READERS, Uploads, is_tag
from dashboard.views import View, view_for
from dashboard.wording import as_text
from models.catalog import SHIPPED, Found, find_model
from models.parameters import ParameterError, suggest
from models.schema import Parameters, Schema

FIRST_MODEL = "media-bias"
HIGHEST_SEED = 2**63 - 1 - limits.MAX_REPEATS  # Repeat counts upwards from the seed


class MissingFile(NamedTuple):
    setting: str  # the parameter's own, or "compare"
    parameter: str
    tag: str


class Variant(NamedTuple):
    """One run's parameters, and the text that they were read from."""

    parameters: Parameters
    texts: Settings

    def uses(self, name: str) -> bool:
        return name not in self.parameters.inapplicable()

    def text(self, name: str) -> str:
        """The value in use, as it is typed."""
        is_as_given = name in self.texts and self.parameters.schema.declared[name].takes_file
        return self.texts[name] if is_as_given else as_text(getattr(self.parameters, name))


@dataclass(frozen=True)
class Plan:
    settings: Settings  # with those that do not apply just now, in case they do again
    info: Found
    schema: Schema
    view: type[View]
    lesson: Lesson | None
    seed: int
    missing: MissingFile | None  # nothing is run or checked until it comes
    variants: list[Variant]  # one, or two to compare
    flips: list[tuple[int, int]]
    steps_per_frame: int
    frames_per_second: int

    @property
    def compared(self) -> str:
        """The parameter in which run B differs, if there is a run B."""
        return _comparison(self.settings)[0]

    def using(self, name: str) -> Variant | None:
        """The first variant on which a setting has an effect, if it has any."""
        return next((variant for variant in self.variants if variant.uses(name)), None)


def make_plan(given: Settings, uploads: Uploads) -> Plan:
    settings = {"model": FIRST_MODEL, "seed": "1"} | {
        name: text.strip() for name, text in given.items() if text.strip()
    }
    for name, text in settings.items():
        if len(text) > limits.MAX_TEXT:
            raise ParameterError(name, f"A setting may have up to {limits.MAX_TEXT:,} characters.")
    _check_choice(settings, "model", SHIPPED)
    _check_choice(settings, "lesson", LESSONS)
    info, lesson = find_model(settings["model"]), LESSONS.get(settings.get("lesson", ""))
    if lesson and not lesson.is_about(settings):
        lesson, settings = None, without(settings, "lesson")
    schema = info.model.describe().schema
    view, missing = view_for(info), _missing_file(schema, settings, uploads)

    def pace(name: str, default: int, highest: int) -> int:
        return read_whole_number(name, settings.get(name, str(default)), 1, highest)

    return Plan(
        settings=settings,
        info=info,
        schema=schema,
        view=view,
        lesson=lesson,
        seed=read_whole_number("seed", settings["seed"], 0, HIGHEST_SEED),
        missing=missing,
        variants=[] if missing else _variants(schema, settings, uploads),
        flips=_flips(settings["flip"]) if "flip" in settings else [],
        steps_per_frame=pace("steps_per_frame", 1, limits.MAX_STEPS_PER_FRAME),
        frames_per_second=pace(
            "frames_per_second", view.frames_per_second, limits.MAX_FRAMES_PER_SECOND
        ),
    )


def culprit(settings: Settings, error: ParameterError, uploads: Uploads) -> str:
    """The setting to blame. An error may name a default that some other setting has ruled out."""
    if error.name in settings:
        return error.name
    for name in reversed(without(settings, *PAGE_SETTINGS)):
        try:
            make_plan(without(settings, name), uploads)
        except ParameterError as remaining:
            if remaining.args == error.args:
                continue
        return name
    raise error


def _check_choice(settings: Settings, name: str, choices: Mapping[str, object]) -> None:
    if name in settings and settings[name] not in choices:
        problem = f"is not one of ours.{suggest(settings[name], choices)}"
        raise ParameterError.bad_value(name, settings[name], problem)


def _comparison(settings: Settings) -> tuple[str, str]:
    name, _, text = settings.get("compare", "").partition(":")
    return name, text.strip()


def _missing_file(schema: Schema, settings: Settings, uploads: Uploads) -> MissingFile | None:
    for setting, text in settings.items():
        name, text = _comparison(settings) if setting == "compare" else (setting, text)
        takes_upload = name in READERS and name in schema.declared
        if takes_upload and is_tag(text) and (name, text) not in uploads:
            return MissingFile(setting, name, text)
    return None


def _variants(schema: Schema, settings: Settings, uploads: Uploads) -> list[Variant]:
    texts = without(settings, *PAGE_SETTINGS)
    first = Variant(read_parameters(schema, texts, uploads), texts)
    if "compare" not in settings:
        return [first]
    name, text = _comparison(settings)
    try:
        if name not in schema.declared:
            raise ParameterError(name, f"there is no parameter {name[:40]!r} to compare.")
        texts = texts | {name: text} if text else without(texts, name)
        second = Variant(read_parameters(schema, texts, uploads), texts)
        if reason := second.parameters.inapplicable().get(name):
            raise ParameterError(name, f"{name} cannot be compared: {reason}.")
    except ParameterError as error:
        raise ParameterError("compare", f"Run B: {error}") from None
    return [first, second]


def _flips(text: str) -> list[tuple[int, int]]:
    pairs = [re.fullmatch("([0-9]{1,9})-([0-9]{1,9})", pair) for pair in text.split(",")]
    if not all(pairs):
        raise ParameterError.bad_value("flip", text, "must list links, as in 0-3,1-2.")
    return [(int(pair[1]), int(pair[2])) for pair in pairs if pair]
