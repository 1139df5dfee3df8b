"""Open a table, whether it is a text file or a workbook."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from files import formats
from files.delimited import split_text
from files.rows import Rows
from files.source import MAX_TABLE_BYTES, read_text


def read_rows(file: Path, fits: Callable[[Rows], bool], max_rows: int) -> Rows:
    """The table's rows. Of several sheets in a workbook, `fits` picks the one."""
    if formats.find_format(file, (formats.TABLE, formats.WORKBOOK)) == formats.TABLE:
        return split_text(read_text(file, MAX_TABLE_BYTES), max_rows)
    from files.workbooks import read_sheet

    return read_sheet(file, fits, max_rows)
