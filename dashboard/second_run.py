"""Run B, which differs from run A in one setting: from its set-up, or from a fork."""

import re
from typing import Any, NamedTuple

from dashboard import limits
from dashboard.address import Settings, without
from dashboard.reading import read_whole_number
from dashboard.uploads import Uploads
from dashboard.variants import Variant, read_variant
from models.description import Description
from models.interventions import NAMES as INTERVENING
from models.parameters import ParameterError


class Fork(NamedTuple):
    step: int
    changes: dict[str, Any]  # the keywords of `model.branch`
    intervention: str = ""  # that is applied at the fork
    picked: tuple[int, ...] = ()  # whom it reaches, in place of a budget

    @property
    def settled(self) -> tuple[str, ...]:
        """The parameters that the fork leaves nothing to say."""
        return INTERVENING[1:] if self.picked else ("at_step",) if self.intervention else ()


def comparison_in(settings: Settings) -> tuple[str, str]:
    name, _, text = settings.get("compare", "").partition(":")
    return name, text.strip()


def second_run(
    description: Description, first: Variant, settings: Settings, uploads: Uploads
) -> tuple[Variant | None, Fork | None]:
    name, text = comparison_in(settings)
    step = _fork_step(settings["fork"], first) if "fork" in settings else None
    intervention = text if step is not None and name == "intervention" and text != "none" else ""
    picked = _picked(settings["pick"], first, intervention) if "pick" in settings else ()
    if "compare" not in settings:
        return (None, None) if step is None else (first, Fork(step, {}))

    texts = first.texts | {name: text} if text else without(first.texts, name)
    texts |= {"at_step": str(step)} if intervention else {}
    texts |= {"budget": "0", "who": "random"} if picked else {}
    try:
        if name not in first.parameters.schema.declared:
            raise ParameterError(name, f"there is no parameter {name[:40]!r} to compare.")
        second = read_variant(first.parameters.schema, texts, uploads)
        if reason := second.why_unused(name):
            raise ParameterError(name, f"{name} cannot be compared: {reason}.")
        if step is None:
            return second, None
        changes = _changes(description, first, second, name)
    except ParameterError as error:
        # A setting that only run B uses is blamed for itself.
        is_its_own = error.name != name and error.name in first.texts and not first.uses(error.name)
        raise ParameterError(error.name if is_its_own else "compare", f"Run B: {error}") from None
    changes |= {"at_step": step} if intervention else {}
    changes = without(changes, *INTERVENING) if picked else changes
    return second, Fork(step, changes, intervention, picked)


def _changes(
    description: Description, first: Variant, second: Variant, compared: str
) -> dict[str, Any]:
    """The compared parameter, and those that apply only because of it."""
    given = second.parameters.as_given()
    names = dict.fromkeys([compared, *(name for name in given if not first.uses(name))])
    for name in names:
        if description.acts_only_at_setup(name):
            problem = "acts only at set-up, so it cannot change at a fork."
            raise ParameterError.bad_value(name, second.text(name), problem)
    return {name: given.get(name) for name in names}


def _fork_step(text: str, first: Variant) -> int:
    last = getattr(first.parameters, "max_steps", limits.HIGHEST["max_steps"])
    return read_whole_number("fork", text, 0, last)


def _picked(text: str, first: Variant, intervention: str) -> tuple[int, ...]:
    if not intervention:
        raise ParameterError("pick", "Agents can be picked only for an intervention at a fork.")
    size = len(first.parameters.labels)
    if not re.fullmatch("[0-9]{1,9}(,[0-9]{1,9})*", text) or max(map(int, text.split(","))) >= size:
        problem = f"must list agents by their places, from 0 to {size - 1:,}."
        raise ParameterError.bad_value("pick", text, problem)
    return tuple(dict.fromkeys(map(int, text.split(","))))
