"""Turn a browser's text into a parameter's value.

A parameter that takes a file reads any unknown text as a path on the server. So its text gets
through only as a declared choice, a number, one of the forms below, or what the tab uploaded.
"""

import math
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from dashboard.wording import as_text, choices_of
from models.parameters import Parameter, ParameterError, in_words, suggest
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
    """Whether a browser has any way to give this parameter. It has none for a list, say."""
    return declared.kind != "data" or declared.takes_file or declared.default is None


def read_whole_number(name: str, text: str, low: int, high: int) -> int:
    digits = _without_grouping(text)
    if not (re.fullmatch("[0-9]{1,19}", digits) and low <= int(digits) <= high):
        problem = f"must be a whole number from {low} to {high:,}."
        raise ParameterError.bad_value(name, text, problem)
    return int(digits)


def read_value(declared: Parameter, text: str) -> Any:
    name, choices = declared.name, choices_of(declared)
    if text in choices:
        return choices[text]
    if declared.kind in ("integer", "number"):
        return read_number(declared, text)
    if text == as_text(declared.default):  # which the model's own file gave
        return declared.default
    if can_be_set(declared) and not declared.takes_file:
        return text
    ways = ["one from the list"] if choices else []
    if form := FORMS.get(name):
        if (value := form.read(text)) is not None:
            return value
        ways.append(f"{form.described} such as “{form.example}”")
    ways.append("an uploaded file" if declared.takes_file else "given in Python")
    raise ParameterError.bad_value(name, text, f"must be {in_words(ways)}.{suggest(text, choices)}")


def read_number(declared: Parameter, text: str) -> float:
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
