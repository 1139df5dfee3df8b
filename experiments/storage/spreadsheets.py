"""Tables as CSV files, fit for R and Excel."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from experiments.storage.atomic import replacing
from experiments.storage.store import Store

_FORMULA_SIGNS = ("=", "+", "-", "@")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a table so that a spreadsheet takes none of its text for a formula."""
    _write([table], path)


def export(store: Store, name: str, path: Path) -> None:
    """Write a stored table, with an array's items in columns: `belief_0`, `belief_1` and so on."""
    spans = store.stored()
    widths: dict[str, int] = {}
    for batch in store.batches(name, spans):  # the header needs the longest arrays
        _flattened(batch, widths)
    flat = (_flattened(batch, widths) for batch in store.batches(name, spans))
    _write((batch.to_pandas(integer_object_nulls=True) for batch in flat), path)


def _flattened(table: pa.Table, widths: dict[str, int]) -> pa.Table:
    """`widths` has the longest array yet seen in each column, and is brought up to date."""
    columns, waiting = {}, list(zip(table.column_names, table.columns, strict=True))
    while waiting:
        name, column = waiting.pop(0)
        if pa.types.is_list(column.type):
            longest = pc.max(pc.list_value_length(column)).as_py() or 0
            widths[name] = width = max(widths.get(name, 1), longest)
            padded = pc.list_slice(column, 0, width, return_fixed_size_list=True)
            waiting[:0] = [(f"{name}_{i}", pc.list_element(padded, i)) for i in range(width)]
        else:
            columns[name] = column
    return pa.table(columns)


def _write(tables: Iterable[pd.DataFrame], path: Path) -> None:
    with replacing(path) as file:
        for index, table in enumerate(tables):
            text = {
                name: pd.Series(map(_as_text, column), table.index, object)
                for name, column in table.select_dtypes(exclude=["number", "bool"]).items()
            }
            table.assign(**text).to_csv(file, index=False, header=not index, lineterminator="\r\n")


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value
