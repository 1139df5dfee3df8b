"""The part of `sweep MODEL --help` that is about the model."""

import shutil
import textwrap

from experiments.designs.subject import Subject
from models.parameters import Parameter, in_words


def model_help(subject: Subject) -> str:
    width = max(60, min(shutil.get_terminal_size().columns, 100))
    lines = [f"\nparameters of {subject.name}, with their defaults:"]
    for name, declared in subject.declared.items():
        default = "" if declared.default is None else f" = {declared.default}"
        about = textwrap.fill(_about(declared), width - 8)
        lines += [f"  {name}{default}", textwrap.indent(about, " " * 6)]
    outcomes = {name: outcome.title for name, outcome in subject.outcomes.items()}
    interventions = subject.description("").interventions
    for heading, titles in ("interventions", interventions), ("outcomes", outcomes):
        if titles:
            lines += [f"\n{heading}:", *(f"  {name:<21} {each}" for name, each in titles.items())]
    lines.append(f"\ntables: {', '.join(subject.tables)}")
    return "\n".join(lines)


def _about(declared: Parameter) -> str:
    symbol = f" ({declared.symbol})" if declared.symbol else ""
    text = f"{declared.meaning}{symbol}. Takes {declared.allowed}.".lstrip(". ")
    for other, needed in conditions(declared).items():
        options = in_words("left out" if value is None else str(value) for value in needed)
        text += f" Only if {other} is {options}."
    return text


def conditions(declared: Parameter) -> dict[str, tuple]:
    """The values that other parameters must have for this one to apply in a sweep."""
    needed = declared.for_intervention
    return {**declared.only, **({"intervention": (needed,)} if needed else {})}
