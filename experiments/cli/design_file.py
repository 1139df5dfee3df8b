"""A design made elsewhere: a table with a column for each parameter, and a row for each cell."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from experiments.designs.grids import MAX_CELLS, Point, declaration, declarations, is_label
from experiments.designs.notation import located, one_value
from experiments.errors import SweepError
from files.numbers import MISSING, to_numbers
from files.rows import Rows, matches, plain
from files.sheets import read_rows
from files.source import FileError, reading
from models.parameters import Declaration, ParameterError, Parameters


def read_design(path: Path, parameters: type[Parameters]) -> list[Point]:
    names = {plain(name): name for name in declarations(parameters)}

    def named(rows: Rows) -> list[int]:
        """How many parameters each of the top rows names. The header names the most."""
        return [sum(plain(cell) in names for cell in row) for row in rows.top()]

    try:
        with reading(path) as file:
            rows = read_rows(file, lambda sheet: any(named(sheet)), MAX_CELLS)
            rows = rows[int(np.argmax(named(rows))) :]
            header = [names.get(plain(heading), heading) for heading in rows.row(0)]
            columns = _columns(rows, header, parameters, file.parent)
    except FileError as error:
        raise SweepError(str(error)) from None
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def _columns(
    rows: Rows, header: list[str], parameters: type[Parameters], folder: Path
) -> dict[str, list[Any]]:
    """Each value is checked here as well, where a message can give its line."""
    body, columns = rows[1:], {}
    body.check_widths(len(header))
    for index, name in enumerate(header):
        if not name and index == 0:
            continue  # the row numbers that pandas and R write
        if name in columns:
            raise FileError(f"two columns are named {name}; keep one", rows.line(0))
        with _blaming(rows.line(0)):
            declared = declaration(parameters, name)
        columns[name] = values = _values(declared, body.column(index))
        for row, value in enumerate(values):
            with _blaming(body.line(row)):
                if isinstance(value, str):
                    values[row] = one_value(declared, located(declared, value, folder))
                if not is_label(parameters, name):
                    parameters.draft({name: values[row]})
    return columns


def _values(declared: Declaration, cells: pa.Array) -> list[Any]:
    """Choices in any letter case, blanks, and numbers as people write them. The rest is text."""
    choices = {choice.lower(): choice for choice in declared.choices}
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
    except ParameterError as error:
        raise FileError(str(error), line) from None
