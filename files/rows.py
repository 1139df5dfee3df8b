"""A table as rows of text cells, whether it came from a text file or a workbook."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.source import FileError, ask, counted

TEXT = pa.large_string()
# Titles and notes above a header are looked through for this many rows.
TOP_ROWS = 30


@dataclass(frozen=True)
class Rows:
    """Row i is `cells[starts[i]:starts[i] + widths[i]]`, and was on line `lines[i]` of the file.

    Rows keep their own widths, so that a cut-off line can be told from an empty cell.
    """

    cells: pa.Array
    starts: np.ndarray
    widths: np.ndarray
    lines: np.ndarray
    delimiter: str = ""  # a space stands for any run of spaces and tabs; a workbook has none
    comments: tuple[str, ...] = ()  # those above the first row
    notes: tuple[str, ...] = ()  # what the user should know was passed over

    @classmethod
    def from_lists(cls, lists: pa.Array, lines: np.ndarray) -> Rows:
        """Trim the cells, and leave out empty rows and the empty columns on either side."""
        cells = pc.utf8_trim_whitespace(lists.flatten())
        widths = pc.list_value_length(lists).to_numpy().astype(np.int64)
        starts = np.cumsum(widths) - widths
        filled = pc.not_equal(cells, "").to_numpy(zero_copy_only=False)
        if filled.all() and widths.all():
            return cls(cells, starts, widths, lines)
        places = np.flatnonzero(filled)
        first, beyond = np.searchsorted(places, starts), np.searchsorted(places, starts + widths)
        used = beyond > first
        starts, widths, lines = starts[used], widths[used], lines[used]
        if used.any():
            left = (places[first[used]] - starts).min()
            right = (places[beyond[used] - 1] - starts).max() + 1
            starts, widths = starts + left, np.minimum(widths, right) - left
        return cls(cells, starts, widths, lines)

    @classmethod
    def from_numbered(cls, numbered: Iterable[tuple[int, list[str]]]) -> Rows:
        """Gather (line, cells) pairs in batches, so that few Python strings live at once."""
        stream = iter(numbered)
        lists, lines = [pa.array([], pa.large_list(TEXT))], [np.empty(0, np.int64)]
        while batch := list(islice(stream, 1_000)):
            lines.append(np.array([line for line, _ in batch]))
            lists.append(pa.array([cells for _, cells in batch], pa.large_list(TEXT)))
        return cls.from_lists(pa.concat_arrays(lists), np.concatenate(lines))

    @classmethod
    def from_columns(cls, columns: list[pa.Array], lines: np.ndarray) -> Rows:
        height, width = len(lines), len(columns)
        places = np.arange(height * width).reshape(width, height).T.ravel()
        cells = pa.concat_arrays(columns).take(places)
        return cls(cells, np.arange(height) * width, np.full(height, width), lines)

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, which: slice | np.ndarray) -> Rows:
        return replace(
            self, starts=self.starts[which], widths=self.widths[which], lines=self.lines[which]
        )

    def line(self, index: int | np.integer) -> int:
        return int(self.lines[index])

    def row(self, index: int | np.integer) -> list[str]:
        return self.cells.slice(self.starts[index], self.widths[index]).to_pylist()

    def top(self) -> list[list[str]]:
        return [self.row(index) for index in range(min(len(self), TOP_ROWS))]

    def column(self, index: int) -> pa.Array:
        """One cell of each row, empty where the row is too short."""
        return self.block(index, index + 1)

    def block(self, left: int, right: int) -> pa.Array:
        """Columns `left` up to `right`, row after row, with short rows filled out."""
        columns = np.arange(left, right)
        places = (self.starts[:, None] + columns).ravel()
        lacking = (self.widths[:, None] <= columns).ravel()
        return self.cells.take(pa.array(places, mask=lacking)).fill_null("")

    def flattened(self, left: int = 0) -> tuple[np.ndarray, np.ndarray, pa.Array]:
        """The row, the column and the text of each cell from column `left` on, with no filling."""
        counts = self.widths - left
        rows = np.repeat(np.arange(len(self)), counts)
        columns = np.arange(len(rows)) - np.repeat(np.cumsum(counts) - counts, counts) + left
        return rows, columns, self.cells.take(self.starts[rows] + columns)

    def check_widths(self, width: int) -> None:
        """Refuse a row whose cells may have slipped out of their columns, or been cut off."""
        odd = self.widths != width
        if self.delimiter != " " and len(self):
            # Empty cells at the end of a row may be left off, but a last row that alone is
            # short has been cut, perhaps in the middle of a number.
            short = self.widths < width
            odd &= ~short
            odd[-1] |= bool(self.delimiter) and len(self) > 1 and short[-1] and short.sum() == 1
        for index in np.flatnonzero(odd)[:1]:
            raise FileError(
                f"this row has {counted(int(self.widths[index]), 'cell')} and the first has "
                f"{width}; complete a line that was cut short, name every column, and put quotes "
                "around a label or number that holds the delimiter",
                self.line(index),
            )

    def noting(self, *notes: str) -> Rows:
        return replace(self, notes=self.notes + notes)


class Table(NamedTuple):
    header: list[str]  # empty if there is none
    body: Rows

    @property
    def width(self) -> int:
        return len(self.header) or int(self.body.widths[:1].sum())

    def name(self, *columns: int) -> str | int:
        """How `columns=` can give these as one entry: by heading, if that tells them apart."""
        names: list[str | int] = []
        for column in columns:
            heading = "".join(self.header[column : column + 1])
            usable = heading and not heading.isdecimal() and self.header.count(heading) == 1
            names.append(heading if usable else column)
        return names[0] if len(names) == 1 else "+".join(map(str, names))

    def ask(self, doubt: str, choices: dict[Any, str], line: int | None = None) -> FileError:
        """A refusal that offers these tuples of columns, and says what each would mean."""
        named = {
            tuple(self.name(each) if isinstance(each, int) else each for each in columns): meaning
            for columns, meaning in choices.items()
        }
        rows = [self.header] * bool(self.header) + self.body[:5].top()
        return ask(doubt, "columns", named, rows, line)


def check_length(count: int, limit: int) -> None:
    """Refuse a table that is plainly too long, leaving room for its title and header."""
    if count > limit + TOP_ROWS:
        raise FileError(f"has more rows than the limit of {limit:,}; use a part of it")


def matches(cells: pa.Array, pattern: str) -> np.ndarray:
    """Which cells the pattern matches in full, in any letter case."""
    found = pc.match_substring_regex(cells, f"^(?:{pattern})$", ignore_case=True)
    return found.to_numpy(zero_copy_only=False)


def plain(heading: str) -> str:
    """A heading without its case, spacing, punctuation or unit: 'Node_1 (id)' is 'node1'."""
    return re.sub(r"\([^()]*\)|[\W_]", "", heading.lower())
