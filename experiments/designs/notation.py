"""Values as they are typed: `0,0.2,0.4`, `5:500:5`, `{"3": 0.4}` or a file's name."""

import json
import re
from decimal import Decimal
from pathlib import Path
from typing import Any

from experiments.designs.grids import check_size
from experiments.designs.sampling import Between
from experiments.designs.subject import AGENT_CLASS, Outline
from experiments.designs.values import as_file
from experiments.errors import SweepError
from models import user_files
from models.parameters import Parameter, ParameterError

_NUMBER = r"\s*([+-]?(?:\d{1,18}\.?\d{0,18}|\.\d{1,18})(?:[eE][+-]?\d{1,2})?)\s*"
_RANGE = re.compile(f"{_NUMBER}:{_NUMBER}(?::{_NUMBER})?", re.ASCII)
_WHOLE = re.compile(r"0|-?[1-9]\d{0,14}", re.ASCII)  # not "007", which may be a node's label


def assignments(
    option: str, texts: list[str], outline: Outline, sampling: bool
) -> dict[str, list[Any]]:
    """The values that these `NAME=VALUES` give each name."""
    values: dict[str, list[Any]] = {}
    for assignment in texts:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise SweepError(f"{option} {assignment} must be NAME=VALUES, as in n_agents=50")
        declared = outline.declaration(name.strip())
        values.setdefault(declared.name, []).extend(split_values(declared, text, sampling))
    return values


def split_values(declared: Parameter, text: str, sampling: bool) -> list[Any]:
    """The values in a list with commas between. JSON and a whole file name may hold commas."""
    if declared.takes_file and as_file(text):
        return [text]
    values: list[Any] = []
    rest, comma = text, ","
    while comma:
        rest = rest.lstrip()
        if rest.startswith(("{", "[", '"')):
            value, end = _json(declared.name, rest)
            stray, comma, rest = rest[end:].partition(",")
            if stray.strip():
                raise ParameterError.bad_value(declared.name, text, f"needs a comma before {stray}")
            values.append(value)
            continue
        item, comma, rest = rest.partition(",")
        if not (item := item.strip()):
            raise ParameterError.bad_value(declared.name, text, "has an empty value")
        values += [int(item)] if _WHOLE.fullmatch(item) else spell_out(declared, item, sampling)
    return values


def one_value(declared: Parameter, text: str) -> Any:
    """A value that stands alone, so that its commas and colons are its own."""
    if text.startswith(("{", "[")):
        value, end = _json(declared.name, text)
        if text[end:]:
            raise ParameterError.bad_value(declared.name, text, "must be one value")
        return value
    return int(text) if _WHOLE.fullmatch(text) else text


def located(declared: Parameter, text: str, folder: Path) -> str:
    """A file's full path, which is the same whichever folder the sweep is resumed from."""
    if declared.name == AGENT_CLASS:
        return user_files.located(text, folder)
    if not declared.takes_file or text in declared.choices or text.startswith("~"):
        return text
    if file := as_file(text, folder):
        return str(file.resolve())
    if as_file(text):
        raise SweepError(f"{declared.name}: paths in a file start from its folder, {folder}")
    return text


def spell_out(declared: Parameter, text: str, sampling: bool) -> list[Any]:
    """The values of `START:END:STEP`, the bounds `LOW:HIGH`, or else the text itself."""
    if not (match := _RANGE.fullmatch(text)):
        return [text]
    if match[3] is None:
        if sampling:
            return [Between(float(match[1]), float(match[2]))]
        if declared.kind == "number":
            problem = "needs a step, as in START:END:STEP, unless it is to be sampled"
            raise ParameterError.bad_value(declared.name, text, problem)
    # In decimal, 0:0.3:0.1 reaches its end, and holds the very numbers that one would type.
    start, end, step = (Decimal(number or 1) for number in match.groups())
    if not step or (end - start) / step < 0:
        raise ParameterError.bad_value(declared.name, text, "never reaches its end")
    count = int((end - start) / step) + 1
    check_size(count)
    kind = int if start == int(start) and step == int(step) else float
    return [kind(start + index * step) for index in range(count)]


def as_axis(name: str, values: list[Any]) -> list[Any] | Between:
    """What a grid holds for a parameter: its values, or the bounds to sample between."""
    if not any(isinstance(value, Between) for value in values):
        return values
    if len(values) > 1:
        raise ParameterError(name, f"{name} has bounds to sample between, so it takes nothing else")
    return values[0]


def _json(name: str, text: str) -> tuple[Any, int]:
    try:
        return json.JSONDecoder().raw_decode(text)
    except json.JSONDecodeError as error:
        raise ParameterError.bad_value(name, text, f"is not valid JSON: {error.msg}") from None
