"""A design made elsewhere: a table with a column for each parameter, and a row for each cell."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from experiments.designs.grids import MAX_CELLS, Point
from experiments.designs.notation import located, one_value
from experiments.designs.subject import AGENT_CLASS, Subject
from experiments.errors import SweepError
from files.numbers import MISSING, to_numbers
from files.rows import Rows, matches, plain
from files.sheets import read_rows
from files.source import FileError, reading
from models.parameters import Parameter, ParameterError


def read_design(path: Path, subject: Subject) -> list[Point]:
    names = set(map(plain, subject.names))

    def named(rows: Rows) -> list[int]:
        """How many parameters each of the top rows names. The header names the most."""
        return [sum(plain(cell) in names for cell in row) for row in rows.top()]

    try:
        with reading(path) as file:
            rows = read_rows(file, lambda sheet: any(named(sheet)), MAX_CELLS)
            rows = rows[int(np.argmax(named(rows))) :]
            columns = _columns(rows, subject, file.parent)
    except FileError as error:
        raise SweepError(str(error)) from None
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _columns(rows: Rows, subject: Subject, folder: Path) -> dict[str, list[Any]]:
    """Each value is checked here as well, where a message can give its line."""
    body, headings = rows[1:], rows.row(0)
    body.check_widths(len(headings))
    agents = [""] * len(body)

    def column(index: int, declared: Parameter) -> list[Any]:
        values = _values(declared, body.column(index))
        for row, value in enumerate(values):
            with _blaming(body.line(row)):
                if isinstance(value, str):
                    values[row] = value = one_value(declared, located(declared, value, folder))
                if declared.name == AGENT_CLASS:
                    agents[row] = subject.meet(value)
                elif declared.name in (schema := subject.description(agents[row]).schema).declared:
                    schema.checked({declared.name: value})
        return values

    for index, heading in enumerate(headings):
        if plain(heading) == plain(AGENT_CLASS):  # first, as its classes may declare other columns
            column(index, subject.declaration(AGENT_CLASS))
    names, columns = {plain(name): name for name in subject.names}, {}
    for index, name in enumerate(names.get(plain(heading), heading) for heading in headings):
        if not name and index == 0:
            continue  # the row numbers that pandas and R write
        if name in columns:
            raise FileError(f"two columns are named {name}; keep one", rows.line(0))
        with _blaming(rows.line(0)):
            declared = subject.declaration(name)
        columns[name] = column(index, declared)
    return columns


def _values(declared: Parameter, cells: pa.Array) -> list[Any]:
    """Choices in any letter case, blanks, and numbers as people write them. The rest is text."""
    choices = {each.lower(): each for each in declared.choices if isinstance(each, str)}
    # In a column with blanks, pandas writes a whole number, such as a node's, as 2.0.
    is_number = (declared.kind in ("integer", "number")) | matches(cells, r"\d+[.,]0")
    numbers = np.where(is_number, to_numbers(cells), np.nan)
    # Where any text is a value, "none" may be a name, and only R's mark is taken for a blank.
    blanks = matches(cells, "|na" if declared.kind == "data" else MISSING)
    return [
        choices.get(text.lower()) or (None if is_blank else text if np.isnan(number) else number)
        for text, is_blank, number in zip(cells.to_pylist(), blanks, numbers.tolist(), strict=True)
    ]


@contextmanager
def _blaming(line: int) -> Iterator[None]:
    try:
        yield
    except (ParameterError, SweepError) as error:
        raise FileError(str(error), line) from None
