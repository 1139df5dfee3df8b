"""Open a table, whether it is a text file or a workbook."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from files import formats
from files.content import Content, read_content
from files.delimited import split_text
from files.rows import Rows
from files.source import FileError, listed
from files.workbooks import read_sheets

FORMATS = (formats.TABLE, formats.WORKBOOK)


def read_rows(file: Path, fits: Callable[[Rows], bool], max_rows: int) -> Rows:
    """The table's rows. Of several sheets in a workbook, `fits` picks the one."""
    return rows_of(read_content(file, FORMATS), fits, max_rows)


def rows_of(content: Content, fits: Callable[[Rows], bool], max_rows: int) -> Rows:
    if content.format == formats.TABLE:
        return split_text(content.text, max_rows)
    sheets = read_sheets(content.workbook, max_rows)
    if len(titles := fitting_sheets(sheets, fits)) > 1:
        raise FileError(
            f"cannot tell which of the sheets {listed(titles)} to read; "
            "save the one you want in a file of its own"
        )
    return sheets[titles[0]]


def fitting_sheets(sheets: dict[str, Rows], fits: Callable[[Rows], bool]) -> list[str]:
    """The titles of the sheets that fit, or of all if there is only one or none fits."""
    return [title for title in sheets if len(sheets) > 1 and fits(sheets[title])] or list(sheets)
