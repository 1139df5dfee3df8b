"""Read one sheet of an Excel workbook as rows of text."""

from __future__ import annotations

import warnings
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path

import openpyxl

from files.rows import Rows, check_length
from files.source import MAX_DOCUMENT_BYTES, FileError, check_size, listed, quoted

# Empty rows and cells count, since one cell in a far corner implies all those before it.
MAX_WORKBOOK_CELLS = 10_000_000


def read_sheet(file: Path, fits: Callable[[Rows], bool], max_rows: int) -> Rows:
    """The workbook's one sheet with anything on it, or else the one sheet that `fits`."""
    check_size(file.stat().st_size, MAX_DOCUMENT_BYTES)
    try:
        sheets = {title: rows for title, rows in _read_sheets(file, max_rows) if len(rows)}
    except FileError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise
        raise FileError(
            "this is not a sound xlsx workbook; open it in a spreadsheet and save it again as "
            "xlsx or CSV, or give it the extension of the format that it has"
        ) from error
    if not sheets:
        raise FileError("every sheet is empty; check that the workbook was saved")
    if len(sheets) == 1:
        return sheets.popitem()[1]
    fitting = [title for title, rows in sheets.items() if fits(rows)]
    if len(fitting) != 1:
        raise FileError(
            f"cannot tell which of the sheets {listed(fitting or list(sheets))} to read; "
            "save the one you want in a file of its own"
        )
    return sheets[fitting[0]].noting(f"used only the sheet {quoted(fitting[0])}")


def _read_sheets(file: Path, max_rows: int) -> Iterator[tuple[str, Rows]]:
    with zipfile.ZipFile(file) as archive:
        # zipfile never unpacks more than a part declares, so this stops a zip bomb.
        check_size(sum(part.file_size for part in archive.infolist()), MAX_DOCUMENT_BYTES)
    cells = 0

    def numbered(values: Iterator[tuple[object, ...]]) -> Iterator[tuple[int, list[str]]]:
        nonlocal cells
        filled = 0
        for line, row in enumerate(values, 1):
            cells += max(len(row), 5)
            if cells > MAX_WORKBOOK_CELLS:
                raise FileError(
                    f"spans more than the limit of {MAX_WORKBOOK_CELLS:,} cells for a workbook; "
                    "save the table as CSV"
                )
            if row.count(None) < len(row):
                filled += 1
                check_length(filled, max_rows)
                yield line, [cell_text(value) for value in row]

    with file.open("rb") as stream, warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which we do not use
        # With defusedxml installed, openpyxl refuses XML entities.
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs declare a wrong extent
            yield sheet.title, Rows.from_numbered(numbered(sheet.iter_rows(values_only=True)))


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)
