"""How names and values read on the page."""

import math
import re
from enum import Enum
from typing import Any

from dashboard.address import parameter_for
from dashboard.uploads import is_tag, tag_part
from models.outcomes import Outcome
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
    "behavior": "Behaviour",
    "n_opinions": "Number of opinions",
    "opinions": "Starting opinions",
    "network_columns": "Columns",
    "network_part": "Sheet or part",
    "at_step": "After step",
    "runoff": "Run-off",
    "frames_per_second": "Frames a second",
    "true": "On",
    "false": "Off",
}
# Of the page's own settings, whose names a user's parameters may share.
_SETTING_TITLES = {
    "compare": "Run B",
    "flip": "Flipped links",
    "fork": "From step",
    "pick": "Picked agents",
    "runs": "Runs for each value",
}
# Quoted text, a name with a value, or a word that can only be meant as a name.
_PYTHON = re.compile(
    r"""(?<!\w)(?P<quote>['"])(?P<text>.*?)(?P=quote)|(?P<setting>\w+)="""
    r"|(?P<name>\w+_\w+|True|False|\w+(?= to be | cannot be compared))"
)


def title(name: str) -> str:
    words = name.removeprefix("n_").replace("_", " ")
    return _TITLES.get(name) or words[:1].upper() + words[1:]


def setting_title(name: str) -> str:
    """Of a name in the address."""
    return _SETTING_TITLES.get(name) or title(parameter_for(name))


def value_title(declared: Parameter, text: str) -> str:
    if is_tag(text):
        return tag_part(text, "file_name")
    if text == "random" and declared.name == "credibility":
        return "Random (asocial)"
    return (
        title(text)
        if text in choices_of(declared)
        else text or ("None" if declared.default is None else "Default")
    )


def choices_of(declared: Parameter) -> dict[str, Any]:
    """By their text in the address."""
    choices = (True, False) if declared.kind == "flag" else declared.choices
    return {as_text(choice): choice for choice in choices}


def reworded(error: ParameterError, schema: Schema) -> str:
    """A model's refusal, as a sentence for the page."""
    message = str(error).removeprefix(f"{error.name}: ")
    if not message.startswith("there is no parameter"):  # which is about a link's own names
        message = with_titles(message, schema)
    if not re.match(r"[\w-]+\.\w", message):  # a file's name keeps its case
        message = message[0].upper() + message[1:]
    return message + "." * (message[-1] not in ".?")


def with_titles(message: str, schema: Schema) -> str:
    """With the page's titles in place of Python's names."""
    declared = schema.declared
    choices = {choice for each in declared.values() for choice in each.choices}

    def translated(found: re.Match[str]) -> str:
        if found["quote"]:
            return f"“{title(found['text']) if found['text'] in choices else found['text']}”"
        if found["setting"]:
            named = title if found["setting"] in declared else setting_title
            return f"{named(found['setting'])} = "
        name = found["name"]
        return title(name.lower()) if name in (*declared, "True", "False") else name

    return _PYTHON.sub(translated, message)


def as_text(value: Any) -> str:
    """A setting as it is typed, and as it stands in the address."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return str(value).removesuffix(".0")
    named = value.name if isinstance(value, Enum) else getattr(value, "__name__", value)
    return "" if value is None else str(named)


def as_number(value: Any, otherwise: float = math.nan) -> float:
    try:
        return float(value)
    except (TypeError, ValueError, OverflowError):
        return otherwise


def figure(outcome: Outcome, value: Any) -> str:
    kind = outcome.kind_for(value)
    if kind == "label" or not isinstance(value, int | float):
        return "–" if value is None else shortened(as_text(value), 24)
    return {"share": percent, "rate": yes_or_no, "number": number}[kind](value)


def without_folders(message: str) -> str:
    """Students need not see where the teacher keeps a file."""
    return re.sub(r"^.*[/\\](?=[^/\\]+\.py\b)", "", message)


def percent(share: float) -> str:
    return "–" if math.isnan(share) else f"{share:.1%}"


def number(value: float) -> str:
    if math.isnan(value):
        return "–"
    return (
        f"{value:,.0f}"
        if float(value).is_integer() or abs(value) >= 1000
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


def shortened(label: str, longest: int = LONGEST_TICK) -> str:
    return label if len(label) <= longest else f"{label[: longest - 1]}…"


def ordinal(place: int) -> str:
    endings = {} if place % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{place}{endings.get(place % 10, 'th')}"


def yes_or_no(holds: Any) -> str:
    return "yes" if holds else "no"
