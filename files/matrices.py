"""Adjacency matrices, with labels on the rows, the columns, both or neither, and Matrix Market."""

from __future__ import annotations

import io
import re
from collections import Counter
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.numbers import MISSING, NUMBER, each_is, to_numbers
from files.records import Limits, Records, Request
from files.rows import Rows, matches
from files.source import FileError, counted, listed
from files.weights import NO_VALUES, WEIGHT, YES, Values, to_values

# With this many columns of numbers, a square table cannot be an edge list.
WIDE = 5


class Matrix(NamedTuple):
    body: Rows
    left: int  # 1 if the rows begin with their labels
    row_labels: list[str]
    column_labels: list[str]


def find_matrix(rows: Rows) -> Matrix | None:
    """The table as a matrix, unless it reads better as an edge list."""
    top, below = rows.row(0), rows[1:]
    size = len(top)
    if len(below):
        cornerless = below.widths[0] == size + 1
        heads = top if cornerless else top[1:]
        names = below[: len(heads) + 1].column(0).to_pylist()
        heads = _as_row_labels(heads, names)
        shared = len(set(heads) & set(names))
        # In a small table of numbers, labels can match by chance.
        clear = cornerless or size >= WIDE or not each_is(top[:1], NUMBER)[0]
        distinct = len(set(heads)) == len(heads) or not each_is(heads, NUMBER).all()
        # An adjacency list's first row names later rows too, but its cells are labels.
        valued = (
            2 * each_is(below.row(0)[1:], f"{WEIGHT}|{MISSING}|{YES}").sum() >= below.widths[0] - 1
        )
        if not top[0] or (clear and distinct and valued and shared >= max(2, len(names) / 2)):
            return Matrix(below, 1, below.column(0).to_pylist(), heads)
    serial = [str(number) for number in range(size + 1)]
    headed = not each_is(top, f"{WEIGHT}|{MISSING}").any() or top in (serial[1:], serial[:-1])
    if len(below) == size and headed and _is_square(below, 0):
        return Matrix(below, 0, top, top)
    if len(rows) == size and _is_square(rows, 0):
        return Matrix(rows.noting("numbered the nodes from 0"), 0, serial[:-1], serial[:-1])
    if len(rows) == size - 1 > 2 and not each_is(top[:1], NUMBER)[0] and _is_square(rows, 1):
        names = rows.column(0).to_pylist()
        return Matrix(rows, 1, names, names)
    return None


def read_matrix(matrix: Matrix, limits: Limits) -> Records:
    body, left, row_labels, labels = matrix
    size = len(labels)
    limits.check(nodes=size)
    _check_labels(row_labels, labels)
    # A workbook leaves off the empty cells at the end of a row, and so may half a matrix.
    halved = np.isin(body.widths - left - np.arange(size), (0, 1)).all()
    short = (body.widths < left + size) & bool(body.delimiter) & ~halved
    for index in np.flatnonzero(short | (body.widths > left + size))[:1]:
        raise FileError(
            f"this row of the matrix has {counted(int(body.widths[index]) - left, 'value')} for "
            f"{size:,} nodes; give it one for each",
            body.line(index),
        )

    # Only filled cells are looked at, so the cost follows the file's size and not size².
    owners, columns, cells = body.flattened(left)
    columns -= left
    number = {label: index for index, label in enumerate(labels)}
    first = np.array([number[label] for label in row_labels])[owners]
    # People strike out the diagonal with a dash or a cross, which is no sign.
    cells = pc.if_else((first == columns) & ~matches(cells, NUMBER), "", cells)
    values = to_values(cells, lambda index: body.line(owners[index]), missing=0)
    present, given = values.numbers != 0, ~matches(cells, "")
    limits.check(links=int(present.sum()))
    unknown = int((matches(cells, MISSING) & given).sum())
    notes = (f"took {counted(unknown, 'missing value')} as no link",) if unknown else ()
    # One triangle filled in, and the other left blank, is half of a symmetric matrix.
    triangles = sorted(int((side & given).sum()) for side in (first < columns, first > columns))
    return Records(
        "a matrix",
        labels,
        first[present],
        columns[present],
        values._replace(numbers=values.numbers[present]),
        mutual=triangles == [0, size * (size - 1) // 2],
        notes=body.notes + notes,
    ).folded()


def read_matrix_market(text: str, request: Request) -> Records:
    import scipy.io
    import scipy.sparse

    # Network Repository's files begin with one % where scipy wants two.
    data = (re.sub(r"(?i)\A\s*%+ *MatrixMarket", "%%MatrixMarket", text).rstrip() + "\n").encode()
    try:
        height, width, entries, layout, field, _ = scipy.io.mminfo(io.BytesIO(data))
        if height != width or field == "complex":
            raise FileError(
                f"this {field} matrix is {height:,} × {width:,}; give a square, real one"
            )
        request.limits.check(nodes=height, links=entries * (layout == "coordinate"))
        if entries > 2 * len(data):  # scipy would make room for them all
            raise FileError(f"{entries:,} values are promised; check that it was saved in full")
        matrix = scipy.sparse.coo_array(scipy.io.mmread(io.BytesIO(data)))
    except FileError:
        raise
    except (ValueError, OverflowError) as error:
        raise FileError(f"this is not sound Matrix Market ({error}); correct it") from error
    if not np.isfinite(matrix.data).all():
        raise FileError("a value is not a finite number; correct it")
    values = NO_VALUES if field == "pattern" else Values(matrix.data.astype(float), False, True)
    labels = [str(number) for number in range(1, height + 1)]
    return Records("Matrix Market", labels, matrix.row, matrix.col, values).folded()


def _as_row_labels(heads: list[str], names: list[str]) -> list[str]:
    """Undo changes to headings: capitals, or R's, which gives row '1 a' the column 'X1.a'."""
    if set(heads) == set(names):
        return heads
    if list(map(str.lower, heads)) == list(map(str.lower, names)):
        return names
    rewritten = [re.sub(r"^(?=[^a-zA-Z.])", "X", name) for name in names]
    return names if heads == [re.sub(r"[^\w.]", ".", name) for name in rewritten] else heads


def _is_square(rows: Rows, left: int) -> bool:
    """Whether rows with as many values as there are rows look like links among those rows."""
    size = len(rows)
    if size >= WIDE:
        return bool(matches(rows[:WIDE].block(left, left + size), f"{WEIGHT}|{MISSING}").all())
    cells: pa.Array = rows.block(left, left + size)
    if size < 2 or not matches(cells, f"{NUMBER}|{MISSING}").all() or np.ptp(rows.widths):
        return False
    values = np.nan_to_num(to_numbers(cells)).reshape(size, size)
    hollow, symmetric = not values.diagonal().any(), (values == values.T).all()
    if size == 2:
        return bool(hollow and symmetric and abs(values[0, 1]) <= 1)
    return bool(hollow or np.isin(values, (-1, 0, 1)).all() or (symmetric and size > 3))


def _check_labels(row_labels: list[str], column_labels: list[str]) -> None:
    for side, labels in (("column", column_labels), ("row", row_labels)):
        if "" in labels:
            raise FileError(f"a {side} of the matrix has no label; label it or delete it")
        if repeated := [label for label, count in Counter(labels).items() if count > 1]:
            raise FileError(
                f"the matrix has more than one {side} for {listed(repeated)}; give each node a "
                "label of its own, and each network a file of its own"
            )
    for has, lacks, labels, others in (
        ("column", "row", column_labels, set(row_labels)),
        ("row", "column", row_labels, set(column_labels)),
    ):
        if alone := [label for label in labels if label not in others]:
            raise FileError(
                f"the matrix has a {has} but no {lacks} for {listed(alone)}; list the same nodes "
                "both ways, or, if this is an edge list, name its columns source and target"
            )
