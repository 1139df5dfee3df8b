"""One attribute of all the agents, as an array with an entry for each."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np

from engine.jit import compiled
from engine.kinds import DTYPES, FLOAT, NONE, NOTHING, Items, Scalar

MOST_LANES = 256  # longer rows are worked on in memory


class Column:
    """`kind` is None for Python objects. `assigned` says who has a value, unless everyone has."""

    def __init__(
        self, kind: Scalar | Items | None, data: np.ndarray, assigned: np.ndarray | None = None
    ) -> None:
        self.kind, self.data, self.assigned = kind, data, assigned
        self.signature = kind, assigned is not None
        self.key = kind and kind.key, assigned is not None
        self.plain: Any = None  # the one Python type that goes in and comes out as it is, if any
        self._slots: tuple[int, ...] = ()
        if type(kind) is Scalar and not kind.optional:
            self.plain = _PLAIN.get(kind.name)
        elif type(kind) is Items and kind.lanes:
            self.data = _aligned(data)

    @classmethod
    def empty(cls, kind: Scalar | Items | None, size: int, shape: Sequence[int] = ()) -> "Column":
        return cls(kind, np.zeros((size, *shape), dtype_of(kind)), np.zeros(size, bool))

    def saved(self) -> tuple[Any, ...]:
        """The arguments that make a column as this one now is."""
        return self.kind, self.data.copy(), None if self.assigned is None else self.assigned.copy()

    @property
    def slots(self) -> tuple[int, ...]:
        """How compiled code finds it."""
        if not self._slots:
            flags = () if self.assigned is None else (address(self.assigned),)
            self._slots = address(self.data), *self.data.shape[1:], *flags
        return self._slots

    def widened(self, kind: Scalar | Items) -> "Column":
        data = self.data.astype(dtype_of(kind))
        if isinstance(kind, Scalar) and (missing := self.where_none()) is not None:
            data[missing] = NOTHING[kind.name]
        return Column(kind, data, self.assigned)

    def where_none(self) -> np.ndarray | None:
        kind = self.kind
        if kind == NONE:
            return np.ones(len(self.data), bool)
        if isinstance(kind, Scalar) and kind.optional:
            return self.data == NOTHING[kind.name]
        return None

    def __reduce__(self) -> tuple[Any, ...]:
        return Column, (self.kind, self.data, self.assigned)


_PLAIN = {"bool": bool, "int": int, "float": float}


def dtype_of(kind: Scalar | Items | None) -> Any:
    item = kind.item if isinstance(kind, Items) else kind
    return object if item is None else getattr(np, DTYPES[item.name])


@cache
def in_lanes(length: int) -> Items:
    """The kind of a row of floats."""
    return Items(FLOAT, lanes=length if length <= MOST_LANES else 0)


def padded(length: int) -> int:
    """The distance between rows that are worked on in lanes."""
    return 4 * math.ceil(length / 4)


@compiled
def address(array: np.ndarray) -> int:
    """Several times quicker than asking NumPy."""
    return array.ctypes.data


def _aligned(rows: np.ndarray) -> np.ndarray:
    """A copy in which no vector straddles two of the processor's cache lines."""
    size, length = rows.shape
    memory = np.zeros(size * padded(length) + 8)
    skip = -address(memory) % 64 // 8
    copy = memory[skip : skip + size * padded(length)].reshape(size, -1)[:, :length]
    copy[...] = rows
    return copy
