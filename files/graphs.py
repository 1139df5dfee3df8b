"""Read a network from a file in any of our formats."""

from __future__ import annotations

from pathlib import Path

from files import formats
from files.delimited import split_text
from files.edge_lists import read_edge_list, without_attribute_dicts
from files.headers import count_titles, named_columns, unnamed_columns, without_titles
from files.matrices import find_matrix, read_matrix
from files.records import Limits, Records
from files.rows import Rows
from files.source import (
    MAX_DOCUMENT_BYTES,
    MAX_TABLE_BYTES,
    FileError,
    read_text,
)

FORMATS = (
    formats.TABLE,
    formats.WORKBOOK,
    formats.GRAPHML,
    formats.GEXF,
    formats.GML,
    formats.PAJEK,
)


def read_records(file: Path, limits: Limits) -> Records:
    # Each format's libraries load only when a file needs them.
    match formats.find_format(file, FORMATS):
        case formats.TABLE:
            text = without_attribute_dicts(read_text(file, MAX_TABLE_BYTES))
            rows = split_text(text, max_rows=max(limits))
            del text
            return _read_table(rows, limits)
        case formats.WORKBOOK:
            from files.workbooks import read_sheet

            return _read_table(
                read_sheet(file, lambda sheet: _holds_network(sheet, limits), max(limits)), limits
            )
        case formats.PAJEK:
            from files.pajek import read_pajek

            return read_pajek(read_text(file, MAX_DOCUMENT_BYTES), limits)
        case markup:
            from files.markup import read_markup

            return read_markup(read_text(file, MAX_DOCUMENT_BYTES), markup, limits)


def _read_table(rows: Rows, limits: Limits) -> Records:
    if columns := named_columns(rows):
        return read_edge_list(columns, limits)
    rows = without_titles(rows, count_titles(rows))
    if matrix := find_matrix(rows):
        return read_matrix(matrix, limits)
    return read_edge_list(unnamed_columns(rows), limits)


def _holds_network(sheet: Rows, limits: Limits) -> bool:
    try:
        _read_table(sheet, limits)
    except FileError:
        # A sheet with a fault in it is still the network's sheet, or one of two.
        return bool(named_columns(sheet))
    return True
