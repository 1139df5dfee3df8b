"""How names and values read on the page."""

import math
import re
from typing import Any

from dashboard.uploads import is_tag, tag_part
from models.parameters import Parameter, ParameterError
from models.schema import Schema

LONGEST_TICK = 12  # characters

# Where taking out the underscores is not enough.
_TITLES = {
    "p_declare": "Chance of speaking",
    "prior_sd": "Prior deviation",
    "max_steps": "Length of the run",
    "preferences": "Real ballots",
    "min_dwell": "Shortest era",
    "min_eras": "Eras needed",
    "tamper": "Tampering",
    "barabasi_albert": "Barabási–Albert (hubs)",
    "erdos_renyi": "Erdős–Rényi (random)",
    "nearest": "Nearest neighbours",
    "type_a": "Type A (four agents)",
    "type_b": "Type B (four agents)",
    "type_c": "Type C (four agents)",
    "random": "Random (asocial)",
    "behavior": "Behaviour",
    "compare": "Run B",
    "flip": "Flipped links",
    "frames_per_second": "Frames a second",
    "true": "On",
    "false": "Off",
}
# Quoted text, a name with a value, or a word that can only be meant as a name.
_PYTHON = re.compile(
    r"""(?<!\w)(?P<quote>['"])(?P<text>.*?)(?P=quote)|(?P<setting>\w+)="""
    r"|(?P<name>\w+_\w+|True|False|\w+(?= to be | cannot be compared))"
)


def title(name: str) -> str:
    return _TITLES.get(name) or name.removeprefix("n_").replace("_", " ").capitalize()


def value_title(declared: Parameter, text: str) -> str:
    if is_tag(text):
        return tag_part(text, "file_name")
    return title(text) if text in choices_of(declared) else text or "default"


def choices_of(declared: Parameter) -> tuple[str, ...]:
    """As they stand in the address."""
    return tuple(map(as_text, (True, False) if declared.kind == "flag" else declared.choices))


def reworded(error: ParameterError, schema: Schema) -> str:
    """A model's message, with the page's titles in place of Python's names."""
    declared = schema.declared
    choices = {choice for each in declared.values() for choice in each.choices}

    def translated(found: re.Match[str]) -> str:
        if found["quote"]:
            return f"“{title(found['text']) if found['text'] in choices else found['text']}”"
        if found["setting"]:
            return f"{title(found['setting'])} = "
        name = found["name"]
        return title(name.lower()) if name in (*declared, "True", "False") else name

    message = str(error).removeprefix(f"{error.name}: ")
    if not message.startswith("there is no parameter"):  # which is about a link's own names
        message = _PYTHON.sub(translated, message)
    return message[0].upper() + message[1:] + "." * (message[-1] not in ".?")


def as_text(value: Any) -> str:
    """A setting as it is typed, and as it stands in the address."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    return "" if value is None else str(value)


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.1%}"


def number(value: float) -> str:
    if math.isnan(value):
        return "–"
    return (
        f"{value:,.0f}"
        if float(value).is_integer() or value >= 1000
        else f"{value:#.3g}".removesuffix(".")
    )


def probability(value: float) -> str:
    """Three decimals, but a tiny probability is never shown as if it were zero."""
    if value == 0:
        return "0"
    return (f"{value:.3f}" if abs(value) >= 0.0005 else f"{value:.0e}").replace("-", "−")


def short_of(threshold: float, value: float, decimals: int) -> str:
    """A value, with more decimals if it would otherwise seem to be exactly at a threshold."""
    while value != threshold and round(value, decimals) == threshold:
        decimals += 1
    return f"{value:.{decimals}f}"


def shortened(label: str) -> str:
    return label if len(label) <= LONGEST_TICK else f"{label[: LONGEST_TICK - 1]}…"


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def yes_or_no(holds: Any) -> str:
    return "yes" if holds else "no"
