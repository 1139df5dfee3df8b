"""Read a network's records from a file in any of our formats."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from files import formats
from files.columns import chosen_columns, named_columns, resolve, unnamed_columns
from files.content import read_content
from files.delimited import split_text
from files.edge_lists import networkx_table, read_adjacency_list, read_edge_list
from files.gml import read_gml
from files.headers import count_titles, find_header, named_ends, without_titles
from files.markup import read_gexf, read_graphml
from files.matrices import find_matrix, read_matrix, read_matrix_market
from files.pajek import read_pajek
from files.records import Records, Request
from files.rows import Rows, Table
from files.sheets import fitting_sheets
from files.source import FileError, choose_part, quoted
from files.ucinet import read_ucinet
from files.workbooks import read_sheets

WITHOUT_COLUMNS = (formats.ADJACENCY_LIST, formats.PAJEK, formats.MATRIX_MARKET, formats.UCINET)
WITHOUT_PARTS = (formats.TABLE, formats.ADJACENCY_LIST, formats.MATRIX_MARKET)


def read_records(file: Path, request: Request) -> Records:
    wanted = (*TEXT_READERS, formats.WORKBOOK)
    format_, text, workbook, part = read_content(file, wanted, request.part, request.limits.bytes)
    request = request._replace(part=part)
    if request.columns is not None and format_ in WITHOUT_COLUMNS:
        raise FileError(f"there are no columns to choose in {format_}; leave columns out")
    if part is not None and format_ in WITHOUT_PARTS:
        raise FileError(f"there is no part {part!r} in {format_}; leave part out")
    records = (
        _read_workbook(workbook, request) if workbook else TEXT_READERS[format_](text, request)
    )
    records.check_labels()
    records.notes += records.rename_agent()
    return records


def _read_text_table(text: str, request: Request) -> Records:
    if table := networkx_table(text, request.limits.rows):
        return read_edge_list(resolve(table, request.columns or (0, 1)), request)
    return _read_table(split_text(text, request.limits.rows), request)


def _read_table(rows: Rows, request: Request, vertices: Table | None = None) -> Records:
    if request.columns is not None:
        return read_edge_list(chosen_columns(rows, request.columns), request, vertices)
    if columns := named_columns(rows):
        return read_edge_list(columns, request, vertices)
    rows = without_titles(rows, count_titles(rows))
    if matrix := find_matrix(rows):
        return read_matrix(matrix, request.limits)
    return read_edge_list(unnamed_columns(rows), request)


def _read_workbook(workbook: bytes, request: Request) -> Records:
    sheets = read_sheets(workbook, request.limits.rows)
    titles = list(sheets)
    is_nodexl = "Edges" in sheets and find_header(sheets["Edges"], ["vertex1", "vertex2"])
    if request.part is None:
        titles = ["Edges"] if is_nodexl else fitting_sheets(sheets, lambda s: _fits(s, request))
    title = titles[choose_part(titles, request.part, "sheet")]
    rows, vertices = sheets[title], None
    if is_nodexl and title == "Edges" and "Vertices" in sheets:
        vertices = find_header(sheets["Vertices"], ["vertex"])
    if vertices:
        rows = rows.noting("used NodeXL's sheets 'Edges' and 'Vertices'")
    elif len(sheets) > 1:
        rows = rows.noting(f"used only the sheet {quoted(title)}")
    return _read_table(rows, request, vertices)


def _fits(sheet: Rows, request: Request) -> bool:
    try:
        _read_table(sheet, request)
    except FileError:
        # A sheet with a fault in it is still the network's sheet, or one of two.
        return request.columns is None and named_ends(sheet, settled=True) is not None
    return True


TEXT_READERS: dict[str, Callable[[str, Request], Records]] = {
    formats.TABLE: _read_text_table,
    formats.ADJACENCY_LIST: read_adjacency_list,
    formats.GRAPHML: read_graphml,
    formats.GEXF: read_gexf,
    formats.GML: read_gml,
    formats.PAJEK: read_pajek,
    formats.MATRIX_MARKET: read_matrix_market,
    formats.UCINET: read_ucinet,
}
