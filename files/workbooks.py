"""Read the sheets of an Excel workbook as rows of text."""

from __future__ import annotations

import io
import warnings
import zipfile
from collections.abc import Iterator

from files.rows import Rows, check_length
from files.source import MAX_DOCUMENT_BYTES, FileError, check_size

# Empty rows and cells count, since one cell in a far corner implies all those before it.
MAX_WORKBOOK_CELLS = 10_000_000


def read_sheets(workbook: bytes, max_rows: int) -> dict[str, Rows]:
    """The sheets with anything on them, by title."""
    try:
        sheets = {
            title: rows for title, rows in _read_sheets(io.BytesIO(workbook), max_rows) if len(rows)
        }
    except FileError:
        raise
    except Exception as error:  # openpyxl lets out whatever a damaged part happens to raise
        raise FileError(
            "this is not a sound xlsx workbook; open it in a spreadsheet and save it again as "
            "xlsx or CSV, or give it the extension of the format that it has"
        ) from error
    if not sheets:
        raise FileError("every sheet is empty; check that the workbook was saved")
    return sheets


def _read_sheets(stream: io.BytesIO, max_rows: int) -> Iterator[tuple[str, Rows]]:
    import openpyxl

    with zipfile.ZipFile(stream) as archive:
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

    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", module="openpyxl")  # about styles, which we do not use
        # With defusedxml installed, openpyxl refuses XML entities.
        for sheet in openpyxl.load_workbook(stream, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs declare a wrong extent
            yield sheet.title, Rows.from_numbered(numbered(sheet.iter_rows(values_only=True)))


def cell_text(value: object) -> str:
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return "" if value is None else str(value)
