"""Starting values by node label, from a file or a DataFrame."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Hashable, Sequence

import numpy as np
import pandas as pd
import pyarrow as pa

from files.headers import commented_header, count_titles
from files.numbers import MISSING, NUMBER, each_is, to_numbers
from files.rows import TEXT, Rows, matches, plain
from files.sheets import read_rows
from files.source import FileError, FilePath, as_seen, listed, quoted, reading

LABEL_NAMES = ("node", "id", "label", "nodeid", "nodelabel")
OTHER_LABEL_NAMES = ("agent", "name", "user", "voter", "learner")
MAX_ROWS = 10_000_000
MAX_COLUMNS = 20_000


def read_node_table(
    path: FilePath | pd.DataFrame,
    labels: Sequence[Hashable],
    *,
    optional: Collection[Hashable] = (),
) -> pd.DataFrame:
    """A row for each of `labels`, in their order and indexed by them.

    Column names are in lower case, with a decimal point if they are numbers. A column of numbers
    is of floats, with NaN for an empty cell; any other is text. Nodes in `optional` may be left
    out, and get a row of NaN. Take values with `column`, which checks them.
    """
    keys = [as_seen(label) for label in labels]
    exempt = {as_seen(label) for label in optional}
    if isinstance(path, pd.DataFrame):
        name, table = "", _in_node_order(*_from_frame(path, set(keys)), keys, exempt)
    else:
        with reading(path) as file:
            rows = read_rows(file, lambda sheet: _header_row(sheet) is not None, MAX_ROWS)
            name, table = file.name, _in_node_order(*_from_rows(rows, set(keys)), keys, exempt)
    table.index = pd.Index(list(labels), name="node", tupleize_cols=False)
    table.attrs = {"file": name, "optional": exempt}
    return table


def column(table: pd.DataFrame, *names: str) -> np.ndarray | None:
    """The numbers under whichever of these names the table has, or None if it has none.

    Only a node that `read_node_table` was told is optional may lack a value, and it gets NaN.
    """
    file, exempt = table.attrs.get("file", ""), table.attrs.get("optional", ())
    wanted = set(map(_comparable, names))
    found = [name for name in table.columns if _comparable(str(name)) in wanted]
    if not found:
        return None
    if len(found) > 1:
        raise FileError(f"the columns {listed(found)} mean the same; keep one", file=file)
    values = table[found[0]]
    numbers, unreadable = _as_numbers(values)
    for index in np.flatnonzero(np.isnan(numbers)):
        node = table.index[index]
        if unreadable[index] or as_seen(node) not in exempt:
            value = quoted(values.iloc[index]) if unreadable[index] else "no value"
            raise FileError(
                f"node {quoted(node)} has {value} under {quoted(found[0])}; "
                "give it a number, with no unit or thousands separator",
                file=file,
            )
    return numbers


def _comparable(name: str) -> str:
    return name if re.fullmatch(NUMBER, name) else plain(name)


def _label_columns(header: list[str], names: tuple[str, ...]) -> list[int]:
    return [index for index, name in enumerate(header) if plain(name) in names]


def _header_row(rows: Rows) -> int | None:
    """The first row that names a column of labels and is as wide as the table."""
    top = rows.top()
    for index, row in enumerate(top):
        fits = rows.delimiter != " " or len(row) == len(top[-1])
        if (
            fits
            and sum(map(bool, row)) > 1
            and _label_columns(row, LABEL_NAMES + OTHER_LABEL_NAMES)
        ):
            return index
    return None


def _from_rows(rows: Rows, keys: set[str]) -> tuple[list[str], pd.DataFrame, np.ndarray | None]:
    """A file's labels, its other columns, and the line of each row."""
    start = _header_row(rows)
    if start is None or any(row[0] in keys for row in rows[:start].top()):
        start = count_titles(rows)
    header, body = rows.row(start), rows[start + 1 :]
    commented = commented_header(rows)
    names_labels = _label_columns(commented, (*LABEL_NAMES, *OTHER_LABEL_NAMES, "index"))
    if names_labels and _header_row(rows) is None and each_is(rows.row(0), NUMBER).any():
        header, body = commented, rows
    if header[0] in keys and not _label_columns(header, LABEL_NAMES):
        raise FileError("there is no header; add one, such as node,mean,sd", rows.line(start))
    if len(header) > MAX_COLUMNS or len(header) * len(body) > 10 * len(rows.cells):
        raise FileError("the header is far wider than the rows; delete the columns not needed")
    body.check_widths(len(header))
    cells = body.block(0, len(header)).to_numpy(zero_copy_only=False)
    frame = pd.DataFrame(cells.reshape(-1, len(header)), columns=header, dtype=object)
    named = _label_columns(header, LABEL_NAMES) or _label_columns(header, OTHER_LABEL_NAMES)
    named += _label_columns(header, ("index",))
    return (*_take_labels(frame, named or [0], keys), body.lines)


def _from_frame(
    frame: pd.DataFrame, keys: set[str]
) -> tuple[list[str], pd.DataFrame, np.ndarray | None]:
    header = list(map(str, frame.columns))
    named = _label_columns(header, LABEL_NAMES)
    if not named and isinstance(frame.index, pd.RangeIndex) and frame.index.name is None:
        named = _label_columns(header, OTHER_LABEL_NAMES)  # such an index only counts the rows
    if named:
        return (*_take_labels(frame, named, keys), None)
    return [as_seen(label) for label in frame.index], frame, None


def _take_labels(
    frame: pd.DataFrame, candidates: list[int], keys: set[str]
) -> tuple[list[str], pd.DataFrame]:
    """Of Gephi's Id and Label, say, use the column that names more of the network's nodes."""
    texts = {index: list(map(as_seen, frame.iloc[:, index])) for index in candidates}
    best = max(candidates, key=lambda index: len(keys.intersection(texts[index])))
    return texts[best], frame.iloc[:, np.arange(frame.shape[1]) != best]


def _in_node_order(
    given: list[str],
    frame: pd.DataFrame,
    lines: np.ndarray | None,
    keys: list[str],
    exempt: set[str],
) -> pd.DataFrame:
    row_of = {label: index for index, label in enumerate(given)}

    def line_of(label: str) -> int | None:
        return None if lines is None else int(lines[row_of[label]])

    if "" in row_of and "" not in keys:
        raise FileError("a row has no node label; add the label or delete the row", line_of(""))
    known = set(keys)
    if unknown := [label for label in row_of if label not in known]:
        raise FileError(
            f"the network has no node {listed(unknown)}; in a column named node, write each "
            f"label exactly as the network has it, such as {listed(keys[:3])}",
            line_of(unknown[0]),
        )
    if repeated := [label for label, count in Counter(given).items() if count > 1]:
        raise FileError(
            f"there is more than one row for node {listed(repeated)}; keep one",
            line_of(repeated[0]),
        )
    if missing := [key for key in keys if key not in row_of and key not in exempt]:
        raise FileError(f"there is no row for node {listed(missing)}; give every node a row")

    columns: dict[str, np.ndarray] = {}
    for heading, values in frame.items():
        name = str(heading).strip().lower()
        if re.fullmatch(NUMBER, name):
            name = name.replace(",", ".").replace("−", "-")
        if name in columns:
            raise FileError(f"two columns are named {quoted(name)}; rename or delete one")
        if name:
            numbers, unreadable = _as_numbers(values)
            columns[name] = values.to_numpy(object) if unreadable.any() else numbers
    return pd.DataFrame(columns, range(len(given))).reindex([row_of.get(key, -1) for key in keys])


def _as_numbers(values: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """The values as floats, and which of them are neither a number nor missing."""
    if pd.api.types.is_numeric_dtype(values):
        return values.to_numpy(float, na_value=np.nan, copy=True), np.zeros(len(values), bool)
    cells = pa.array([str(cell).strip() for cell in values], TEXT)
    numbers = to_numbers(cells)
    return numbers, np.isnan(numbers) & ~matches(cells, MISSING) & values.notna().to_numpy()
