"""Starting values that users give: arrays in node order, or tables by node label."""

import os
from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

import networks
from models.input_files import read_once
from models.parameters import Parameter, ParameterError


def is_file(value: Any) -> bool:
    return isinstance(value, str | os.PathLike)


def is_table(value: Any) -> bool:
    """A file, a DataFrame, a Series or a mapping: anything whose rows have labels."""
    return is_file(value) or isinstance(value, Mapping) or hasattr(value, "iloc")


@contextmanager
def reported_as(name: str) -> Iterator[None]:
    """Report whatever is wrong with a file or an array as a fault in parameter `name`."""
    try:
        yield
    except ParameterError:
        raise
    except (ValueError, TypeError) as error:
        raise ParameterError(name, f"{name}: {error}") from None


def by_node(declared: Parameter, given: Any, labels: Sequence[Hashable]) -> np.ndarray:
    """A read-only array, from one number for everyone, an array or a table."""
    name = declared.name
    column = declared.by_node if isinstance(declared.by_node, str) else name
    with reported_as(name):
        if isinstance(given, int | float):
            values = np.full(len(labels), float(given))
        elif is_table(given):
            values = np.array(table_column(as_table(given, column, labels), column, name), float)
        else:
            values = as_array(given, len(labels))
        check_range(values, labels, column, *declared.limits)
    values.flags.writeable = False
    return values


def as_table(
    value: Any, column: str, labels: Sequence[Hashable], optional: Sequence[Hashable] = ()
) -> Any:
    """A DataFrame in node order. A mapping or a Series becomes one, with the column named."""
    import pandas as pd

    if isinstance(value, Mapping | pd.Series):
        value = pd.DataFrame({column: list(dict(value).values())}, index=list(value.keys()))
    if is_file(value):
        return read_once(_read_table, value, tuple(labels), tuple(optional))
    return _read_table(value, labels, optional)


def _read_table(source: Any, labels: Sequence[Hashable], optional: Sequence[Hashable]) -> Any:
    return networks.read_node_table(source, labels, optional=optional)


def table_column(table: Any, *names: str) -> np.ndarray:
    column = networks.column(table, *names)
    if column is None:
        found = ", ".join(map(str, table.columns)) or "none but the labels"
        raise ValueError(f"the table needs a column named {names[0]!r}; its columns are {found}")
    return column


def as_array(value: Any, size: int) -> np.ndarray:
    array = np.array(value, float)
    if array.shape != (size,):
        raise ValueError(f"expected {size:,} values, one per node, but got shape {array.shape}")
    return array


def check_range(
    values: np.ndarray, labels: Sequence[Hashable], what: str, low: float, high: float
) -> None:
    """Name the first node whose value, or one of whose values, is out of range."""
    wrong = np.argwhere(~((low <= values) & (values <= high)))
    if len(wrong):
        place = tuple(wrong[0])
        allowed = f"at least {low:g}" if high > 1e300 else f"from {low:g} to {high:g}"
        raise ValueError(
            f"node {labels[place[0]]!r} has {what} {values[place]:g}, which must be {allowed}"
        )
