"""What a program has found out about one attribute of the agents, or one field of the model."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, Self

import numpy as np

from engine.compiler.values import Everyone, Held
from engine.kinds import AGENT, BOOL, FLOAT, INT, WORD, Items, Scalar, kind_of, wider
from engine.population import Population
from engine.schedule import Agents

MOST_DIMENSIONS = 3


@dataclass(eq=False)
class Field:
    """An attribute of the model or of another object, such as `model.link_table.others`."""

    path: str
    name: str  # in the generated code
    seen: Any  # its kind when the program was translated: None for a Python object, or UNSET
    kind: Any  # the widest that the program gives it
    is_assigned: bool = False
    is_edited: bool = False

    @property
    def is_plain(self) -> bool:
        """Whether it goes in and out as it is, or else is a word that only goes in."""
        return (
            self.seen in (BOOL, INT, FLOAT, WORD)
            and self.kind == self.seen
            and not (self.is_assigned and self.kind == WORD)
        )


@dataclass
class Attribute:
    """An attribute of the agents."""

    column: str
    name: str  # in the generated code
    seen: Any  # the column's signature when the program was translated
    kind: Any  # the widest that the program gives it
    is_partial: bool  # some agents may have no value of their own
    is_small: bool
    is_written: bool = False
    is_contested: bool = False  # agents write it to one another in `do_together`

    @classmethod
    def of(cls, population: Population, column: str, name: str) -> Self:
        seen = getattr(population.columns.get(column), "signature", None)
        kind, is_partial = seen or (None, True)
        is_small = column in population.states and population.states[column].small
        return cls(column, name, seen, kind, is_partial, is_small)

    @property
    def item(self) -> Scalar:
        return self.kind.item if isinstance(self.kind, Items) else self.kind

    @property
    def holds_objects(self) -> bool:
        return self.seen is not None and self.seen[0] is None


def field_kind(value: Any, path: str, population: Population) -> Any:
    """None if the value can only be a Python object."""
    if type(value) is np.ndarray:
        flags, lanes = value.flags, value.ndim and value.shape[-1] in population.lane_counts
        if not (flags.c_contiguous and flags.aligned):
            return None
        return _array_kind(
            path, value.dtype, value.ndim, lanes and value.shape[-1], flags.writeable
        )
    if isinstance(value, np.float64 | np.int64 | np.bool_):
        plain: Any = kind_of(value.item())
        return plain and replace(plain, numpy=True)
    if isinstance(value, Agents):
        if value.population is not population:
            return None
        return Everyone() if value.indices is None else Items(AGENT, "agents", writable=False)
    if type(value) in (list, tuple, range):
        return _list_kind(value, population)
    if (kind := population.kind_of(value)) or kind_of(value) or isinstance(value, int | dict | set):
        return kind
    # Another way to one of these would read a stale copy of what the program is changing.
    model = population.model
    usual = {
        id(model): "model",
        id(model.link_table): "model.link_table",
        id(model.random): "model.random",
    }
    return Held(path, type(value)) if usual.get(id(value), path) == path else None


def as_array(value: Any, kind: Items, population: Population) -> np.ndarray:
    """A field's sequence, as the program reads it."""
    if isinstance(value, np.ndarray):
        return value
    if isinstance(value, Agents):
        return value.indices  # type: ignore[return-value]
    if isinstance(value, range):
        return np.arange(value.start, value.stop, value.step)
    if kind.item is None or (kind.item.is_number and not kind.item.optional):
        return np.array(value, kind.item and kind.item.name)
    dtype = {"agent": np.int32, "none": np.int32, "float": float}.get(kind.item.name, np.int64)
    return np.array([population.encode(kind.item, each) for each in value], dtype)


@lru_cache(maxsize=4096)
def _array_kind(path: str, dtype: Any, ndim: int, lanes: int, writable: bool) -> Items | None:
    narrow = dtype == np.int32 and path == "model.link_table.others"
    item = INT if narrow else kind_of(np.zeros(1, dtype))
    if item is None or not 1 <= ndim <= MOST_DIMENSIONS:
        return None
    item = item.item if isinstance(item, Items) else item
    # Only the model's own arrays can be put back after a fault.
    writable &= path.rpartition(".")[0] in ("model", "model.link_table")
    return Items(item, "array", ndim, frozenset([path]), writable, lanes * (item == FLOAT), narrow)


def _list_kind(values: Any, population: Population) -> Items | None:
    if isinstance(values, range):
        return Items(INT, "tuple", writable=False)
    form = "list" if isinstance(values, list) else "tuple"
    if values and all(type(row) is type(values) and len(row) == len(values[0]) for row in values):
        rows = _list_kind([each for row in values for each in row], population)
        is_table = rows and rows.ndim == 1 and rows.item in (BOOL, INT, FLOAT)
        return replace(rows, form=form, ndim=2) if is_table else None  # type: ignore[type-var]
    item = None
    for kind in {population.kind_of(each) for each in values}:
        if not isinstance(kind, Scalar) or (item := wider(item or kind, kind)) is None:
            return None
    return Items(item, form, writable=False)
