"""Numbers as people type them."""

from __future__ import annotations

import re
from contextlib import suppress

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.rows import TEXT, matches

NUMBER = r"[-+−–]?(?:(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity)\s?%?"
DATE = r"\d+[-/:]\d+[-\d/:.+ TZ]*|\d+\.\d+\.\d{4}[\d: ]*"  # or a time of day
MISSING = r"|na|n/a|#n/a|nan|null|none|\."


def to_numbers(cells: pa.Array) -> np.ndarray:
    """The cells as floats, with NaN for any that is not plainly a number.

    A comma is a decimal comma, unless all those in the cells could be marking thousands. Where
    both marks are in use, a cell in which either could be marking thousands is not plain.
    """
    with suppress(pa.ArrowInvalid):
        return np.array(cells.cast(pa.float64()))
    readable = matches(cells, NUMBER)
    commas = readable & matches(cells, ".*,.*")
    if commas.any():
        grouped = matches(cells, r"\D?[1-9]\d{0,2}[.,]\d{3}")
        points = readable & matches(cells, r".*\..*")
        if grouped[commas].all() or (points & ~grouped).any():
            readable &= ~(commas & grouped)
        else:
            readable &= ~(points & grouped)
    text = cells.filter(readable)
    percent = matches(text, ".*%")
    for typed, meant in ((",", "."), ("−", "-"), ("–", "-")):
        text = pc.replace_substring(text, typed, meant)
    numbers = np.full(len(cells), np.nan)
    values = pc.cast(pc.utf8_trim(text, "+% \t"), pa.float64()).to_numpy()
    numbers[readable] = values / np.where(percent, 100, 1)
    return numbers


def as_number(text: str) -> int | float | str:
    """A number, if the text is plainly one. A code such as 007 stays as it is."""
    if not re.fullmatch(r"[-+]?((0|[1-9]\d{0,17})(\.\d*)?|\.\d+)(e[-+]?\d+)?", text, re.I | re.A):
        return text
    return int(text) if text.lstrip("-+").isdigit() else float(text)


def each_is(cells: list[str], pattern: str) -> np.ndarray:
    return matches(pa.array(cells, TEXT), pattern)
