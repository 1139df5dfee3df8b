"""Arrow columns from values whose types may differ between runs and between cells."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import pyarrow as pa

_MISMATCH = (pa.ArrowInvalid, pa.ArrowTypeError, pa.ArrowNotImplementedError, OverflowError)


def as_column(values: Any) -> pa.Array:
    """Node labels that are tuples, and values of no one type, become text."""
    with suppress(*_MISMATCH):
        column = pa.array(values)
        if not (pa.types.is_list(column.type) and any(type(each) is tuple for each in values)):
            return column
    return pa.array([None if value is None else str(value) for value in values], pa.string())


def common_schema(schemas: Iterable[pa.Schema]) -> pa.Schema:
    """Every column, in a type that holds all of its values."""
    fields: dict[str, pa.Field] = {}
    for schema in sorted(schemas, key=len, reverse=True):  # failed runs have fewer columns
        for field in schema:
            known = fields.setdefault(field.name, field)
            if known.type != field.type:
                both = [pa.schema([known]), pa.schema([field])]
                try:
                    fields[field.name] = pa.unify_schemas(both, promote_options="permissive")[0]
                except _MISMATCH:
                    fields[field.name] = field.with_type(pa.string())
    return pa.schema(fields.values())


def conform(table: pa.Table, schema: pa.Schema) -> pa.Table:
    def column(field: pa.Field) -> Any:
        if field.name not in table.column_names:
            return pa.nulls(len(table), field.type)
        return table[field.name].cast(field.type)

    return pa.table([column(field) for field in schema], schema=schema)
