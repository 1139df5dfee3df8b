"""The one-click lessons, which are written in lessons.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

from dashboard.address import PRESENTATION, Settings, read_address, without

_SUBJECT = ("model", "network", "preferences")


@dataclass
class Lesson:
    name: str
    title: str
    question: str
    watch: str
    attempt: str
    settings: Settings
    note: str = ""  # what a careful reader should know: a chosen seed, a claim that fails
    panel: str = ""  # the plot that starts open
    agent: int | None = None  # the agent that starts selected, by place in node order

    def is_about(self, settings: Settings) -> bool:
        """A lesson invites changes, but says nothing of another model, network or ballots."""
        return all(settings.get(name) == self.settings.get(name) for name in _SUBJECT)

    def is_changed_in(self, settings: Settings) -> bool:
        return without(settings, *PRESENTATION) != without(self.settings, *PRESENTATION)


def with_lesson(settings: Settings) -> Settings:
    """A link that names a lesson and no model stands for the lesson's whole set-up."""
    lesson = LESSONS.get(settings.get("lesson", ""))
    return lesson.settings | settings if lesson and "model" not in settings else settings


def _read() -> dict[str, Lesson]:
    text = Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    return {
        name: Lesson(name, settings=read_address(fields.pop("address")), **fields)
        for name, fields in tomllib.loads(text).items()
    }


LESSONS = _read()
