"""Split text into rows, at commas, semicolons, tabs, bars or spaces."""

from __future__ import annotations

import csv
import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.rows import TEXT, Rows, check_length, matches
from files.source import FileError, counted

MAX_CELLS = 250_000_000
DELIMITERS = "\t;,|"  # on a tie the earlier wins, since commas also turn up inside cells
# A mark that touches a word may begin a label, such as a hashtag, so it is not a comment here.
COMMENT = r"\s*[#%]+(\s.*|[-=*]{2}.*)?"
SPACED_HEADER = re.compile(r" *(source +target|from +to)( +\w+)* *", re.IGNORECASE)
SPACED_NUMBERS = re.compile(r"[-+.\d\s]*")
DECIMAL_COMMA = re.compile(r"(?<!\S)[-+]?\d+,\d+(?!\S)")


def split_text(text: str, max_rows: int) -> Rows:
    # Counting costs far less than splitting. Some programs leave a blank line after each row.
    check_length(text.count("\n") // 2, max_rows)
    lines = pc.split_pattern(pa.array([text], TEXT), "\n").flatten()
    is_comment = matches(lines, COMMENT)
    is_data = ~is_comment & ~matches(lines, r'\s*|"?sep=.?"?')
    numbers = np.flatnonzero(is_data) + 1
    check_length(len(numbers), max_rows)
    if not len(numbers):
        raise FileError("there are only comments here; check that it was saved in full")
    data = lines.filter(is_data)
    delimiter = _delimiter(data[:200].to_pylist())
    if text.count(delimiter) + len(data) > MAX_CELLS:
        raise FileError(f"has more than the limit of {MAX_CELLS:,} cells; use a part of it")

    if pc.any(pc.match_substring(data, '"')).as_py():
        rows = Rows.from_numbered(_split_quoted(lines, is_data, delimiter))
    elif delimiter == " ":
        rows = Rows.from_lists(pc.ascii_split_whitespace(pc.ascii_trim_whitespace(data)), numbers)
    else:
        rows = Rows.from_lists(pc.split_pattern(data, delimiter), numbers)
    if not len(rows):
        raise FileError("every cell is empty; check that the right sheet was saved")

    above = numbers[0] - 1
    comments = tuple(lines[:above].filter(is_comment[:above])[:1_000].to_pylist())
    among = int(is_comment[above:].sum())
    notes = (f"skipped {counted(among, 'comment line')} among the rows",) if among else ()
    return replace(rows, delimiter=delimiter, comments=comments, notes=notes)


def _delimiter(sample: list[str]) -> str:
    """The delimiter that most lines have outside quotes, or a space if few have any."""
    if SPACED_HEADER.fullmatch(sample[0].replace('"', "")):
        return " "  # whatever marks the labels below may hold
    bare = [re.sub(r'"[^"]*"', "q", line[:10_000]).strip(" ") for line in sample]
    if all(map(SPACED_NUMBERS.fullmatch, bare)) and any(re.search(r"\d +\S", s) for s in bare):
        return " "  # numbers parted by a mix of spaces and tabs
    # Among spaces, commas that are all within numbers are decimal commas.
    if not any("," in (DECIMAL_COMMA.sub("", line) if " " in line else line) for line in bare):
        bare = [line.replace(",", ".") for line in bare]
    # A lone word, such as a person who names nobody, says nothing if other lines do.
    if len(parted := [line for line in bare if re.search(f"[ {DELIMITERS}]", line)]) > 1:
        bare = parted
    share = {mark: sum(mark in line for line in bare) / len(bare) for mark in DELIMITERS}
    best = max(DELIMITERS, key=share.__getitem__)
    return best if share[best] > 0.5 or (share[best] > 0.2 and best in bare[-1]) else " "


def _split_quoted(
    lines: pa.Array, is_data: np.ndarray, delimiter: str
) -> Iterator[tuple[int, list[str]]]:
    """Each row with its first line. A quoted cell may hold delimiters and line breaks."""
    began = 0  # the line on which the row being read began, or 0 between rows

    def feed() -> Iterator[str]:
        nonlocal began
        closing = re.compile(f'(?<=[^"{delimiter} ]") +(?=[{delimiter}]|$)')
        for start in range(0, len(lines), 10_000):
            for index, line in enumerate(lines[start : start + 10_000].to_pylist(), start):
                if began or is_data[index]:
                    began = began or index + 1
                    if delimiter == " ":
                        line = line.replace("\t", " ").strip()
                    elif '" ' in line:
                        line = closing.sub("", line)  # padding after a quote is no fault
                    yield line + "\n"

    try:
        for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield began, cells
            began = 0
    except csv.Error as error:
        raise FileError(
            f"a quotation mark is not closed where its cell ends ({error}); "
            "close it, or double a quotation mark that is part of the text",
            began,
        ) from None
