"""Turn a browser's text into a model's parameters.

A parameter that takes a file reads any unknown text as a path on the server. So its text gets
through only as a declared choice, a number, one of the forms below, or what the tab uploaded.
"""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from dashboard import limits
from dashboard.uploads import READERS, Uploads
from models.parameters import Parameter, ParameterError, in_words, suggest
from models.schema import Parameters, Schema
from networks.notation import from_notation, is_notation


class Form(NamedTuple):
    described: str
    example: str
    read: Callable[[str], Any]  # None unless the text has this form


def _links(text: str) -> str | None:
    if not is_notation(text):
        return None
    try:
        from_notation(text)
    except ValueError as error:
        raise ParameterError("network", f"{error}.") from None
    return text


def _signals(text: str) -> list[int] | None:
    digits = re.sub(r"[ ,]", "", text)
    return [int(digit) for digit in digits] if re.fullmatch("[0-6]+", digits) else None


def _partisans(text: str) -> dict[str, float] | None:
    pairs = [re.fullmatch(r" *(.+?) *: *(-?[0-9]*\.?[0-9]+) *", pair) for pair in text.split(",")]
    return {pair[1]: float(pair[2]) for pair in pairs if pair} if all(pairs) else None


FORMS = {
    "network": Form("signed links", "Ann + Bo, Bo - Cy, Ann + Cy", _links),
    "signals": Form("a row of digits", "1101001", _signals),
    "partisans": Form("nodes with their biases", "3:0.4, 7:0.8", _partisans),
}


def can_be_set(declared: Parameter) -> bool:
    """Whether a browser has any way to give this parameter."""
    only_files = declared.takes_file and declared.kind == "data"
    return not only_files or declared.name in FORMS or declared.name in READERS


def read_parameters(schema: Schema, texts: Mapping[str, str], uploads: Uploads) -> Parameters:
    """Parameters that are within a tab's limits. Those that cannot apply are left out."""
    declared = schema.declared
    values = {
        name: _value(declared[name], text, uploads) if name in declared else text
        for name, text in texts.items()
    }
    parameters = _parse_in_range(schema, values)
    for name, highest in limits.HIGHEST.items():
        if (parameters.in_effect().get(name) or 0) > highest:
            raise _out_of_range(declared[name], getattr(parameters, name))
    if hasattr(parameters, "expected_links") and parameters.expected_links() > limits.MAX_LINKS:
        raise ParameterError(
            "links",  # no parameter, so the setting that led to it gets the blame
            f"That makes about {parameters.expected_links():,.0f} links, and a tab holds "
            f"{limits.MAX_LINKS:,}. Use fewer agents or a sparser network.",
        )
    return parameters


def read_whole_number(name: str, text: str, low: int, high: int) -> int:
    digits = _without_grouping(text)
    if not (re.fullmatch("[0-9]{1,19}", digits) and low <= int(digits) <= high):
        problem = f"must be a whole number from {low} to {high:,}."
        raise ParameterError.bad_value(name, text, problem)
    return int(digits)


def _value(declared: Parameter, text: str, uploads: Uploads) -> Any:
    name = declared.name
    if declared.kind in ("integer", "number"):
        return _number(declared, text)
    if not declared.takes_file or text in declared.choices:
        return text
    if (name, text) in uploads:
        return uploads[name, text].content
    ways = ["one from the list"] if declared.choices else []
    if form := FORMS.get(name):
        if (value := form.read(text)) is not None:
            return value
        ways.append(f"{form.described} such as “{form.example}”")
    if name in READERS:
        ways.append("an uploaded file")
    hint = suggest(text, declared.choices)
    problem = f"must be {in_words(ways)}.{hint}" if ways else "needs Python."
    raise ParameterError.bad_value(name, text, problem)


def _number(declared: Parameter, text: str) -> float:
    is_whole = declared.kind == "integer"
    if is_whole and re.fullmatch(r"[1-9]\d{0,2}\.\d{3}", text):
        raise ParameterError.bad_value(declared.name, text, "is unclear: leave out the point.")
    try:
        value = float(_without_grouping(text).replace(",", ".").replace("−", "-"))
    except ValueError:
        value = math.nan
    if math.isnan(value):
        raise ParameterError.bad_value(declared.name, text, "is not a number.")
    if is_whole and math.isfinite(value) and not value.is_integer():
        raise ParameterError.bad_value(declared.name, text, "is not a whole number.")
    return int(value) if value.is_integer() else value


def _without_grouping(text: str) -> str:
    """1,000 is a thousand, as the page writes it. Any other comma is a decimal point."""
    is_grouped = re.fullmatch(r"[1-9]\d{0,2}([,\s]\d{3})+(\.\d*)?", text)
    return re.sub(r"[,\s]", "", text) if is_grouped else text


def _parse_in_range(schema: Schema, values: dict[str, Any]) -> Parameters:
    """A refusal gives the limit that holds here: the tab's, or one set by the other values."""
    declared = schema.declared
    nearest = {
        name: _nearest_allowed(declared[name], value)
        for name, value in values.items()
        if isinstance(value, int | float)
    }
    beyond = [name for name in nearest if nearest[name] != values[name]]
    if not beyond:
        return schema.parse(values, leave_out=True)
    name = beyond[0]
    try:
        schema.parse(values | nearest, leave_out=True)
    except ParameterError as error:
        start = f"{name}={nearest[name]!r}"
        if str(error).startswith(start):
            problem = str(error).split(" ", 1)[1]
            raise ParameterError.bad_value(name, values[name], problem) from None
    raise _out_of_range(declared[name], values[name])


def _nearest_allowed(declared: Parameter, value: float) -> float:
    low = -math.inf if declared.low is None else declared.low
    high = limits.HIGHEST.get(declared.name, math.inf if declared.high is None else declared.high)
    return min(max(value, math.nextafter(low, high) if declared.above_low else low), high)


def _out_of_range(declared: Parameter, value: float) -> ParameterError:
    limit = _nearest_allowed(declared, value)
    if value < limit:
        problem = f"must be {'above' if declared.above_low else 'at least'} {declared.low:,}."
    elif declared.name in limits.HIGHEST:
        problem = f"is too large: a tab allows up to {limit:,}. For more, use a sweep or Python."
    else:
        problem = f"must be at most {limit:,}."
    return ParameterError.bad_value(declared.name, value, problem)
