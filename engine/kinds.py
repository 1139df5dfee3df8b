"""The kinds of value that arrays can hold and compiled code can work on."""

import sys
import zlib
from dataclasses import dataclass, replace
from enum import Enum
from functools import cached_property, lru_cache
from typing import Any

import numpy as np


class _Keyed:
    @cached_property
    def key(self) -> str:
        """Equal for equal kinds of column or field, and far quicker to compare."""
        return sys.intern(repr(self))


@dataclass(frozen=True)
class Scalar(_Keyed):
    """A "bool", "int" or "float"; a "word", which is a string or an Enum; an "agent"; or "none"."""

    name: str
    optional: bool = False  # it may be None
    numpy: bool = False  # in Python it may be NumPy's number, whose rules differ a little
    acting: bool = False  # the agent whose turn it is

    @property
    def is_number(self) -> bool:
        return self.name in _WIDENING


@dataclass(frozen=True)
class Items(_Keyed):
    """Values side by side in memory.

    In Python they are an "array", a "list", a "tuple", a set of "agents" or a list of "rows".
    """

    item: Any  # a kind, or None in a list that is still empty
    form: str = "array"
    ndim: int = 1
    of: frozenset[str] = frozenset()  # the attributes whose memory this may be
    writable: bool = True
    lanes: int = 0  # a row's length, if rows are to be worked on in the processor's vectors
    narrow: bool = False  # whole numbers of 32 bits, as the links have


@dataclass(frozen=True)
class Lanes:
    """An array of floats that is held in the processor's vectors, and not in memory."""

    count: int


@dataclass(frozen=True)
class Tuple:
    items: tuple[Any, ...]
    cls: type = tuple


BOOL, INT, FLOAT, WORD, AGENT, NONE = map(Scalar, ("bool", "int", "float", "word", "agent", "none"))
_WIDENING = ("bool", "int", "float")

DTYPES = {
    "bool": "bool_",
    "int": "int64",
    "float": "float64",
    "word": "int64",
    "agent": "int32",
    "none": "int32",
}
# What stands for None in an array.
NOTHING = {"int": -(2**63), "float": -1.2345678987654321e308, "word": -1, "agent": -1, "none": -1}

_PLAIN = {bool: BOOL, float: FLOAT, str: WORD, type(None): NONE}
_ELEMENTS = {np.dtype(bool): BOOL, np.dtype(np.int64): INT, np.dtype(float): FLOAT}


class Member:
    """The base of every agent, by which this file knows one."""

    index: int
    pos: Any


def kind_of(value: Any) -> Scalar | Items | None:
    """None if the value can only be a Python object."""
    cls = type(value)
    if cls in _PLAIN:
        return _PLAIN[cls]
    if cls is int:
        return INT if abs(value) < 2**63 else None
    if isinstance(value, Member):
        return AGENT
    if isinstance(value, Enum):
        return WORD if cls._member_type_ is object and cls.__members__.get(value.name) else None
    if cls is np.ndarray and value.ndim and value.dtype in _ELEMENTS:
        return Items(_ELEMENTS[value.dtype], ndim=value.ndim)
    return None


def wider(one: Any, other: Any) -> Any:
    """The narrowest kind that holds the values of both, or None if there is none."""
    match one, other:
        case _ if one == other:
            return one
        case Scalar(), Scalar():
            return _wider_scalar(one, other)
        case Tuple(), Tuple() if one.cls is other.cls and len(one.items) == len(other.items):
            items = tuple(map(wider, one.items, other.items))
            return None if None in items else Tuple(items, one.cls)
        case Items(), Items() if _layout(one) == _layout(other):
            item = wider(one.item or other.item, other.item or one.item)
            if item is None and (one.item or other.item):
                return None
            writable, lanes = (
                one.writable and other.writable,
                one.lanes * (one.lanes == other.lanes),
            )
            return Items(item, one.form, one.ndim, one.of | other.of, writable, lanes, one.narrow)
        case (Lanes() as lanes, Items() as items) | (Items() as items, Lanes() as lanes):
            if (items.ndim, items.lanes) == (1, lanes.count):
                return lanes
            return wider(items, Items(FLOAT))
    return None


def _layout(items: Items) -> tuple[Any, ...]:
    return items.form, items.ndim, items.narrow


def _wider_scalar(one: Scalar, other: Scalar) -> Scalar | None:
    if NONE in (one, other):
        some = other if one == NONE else one
        return replace(some, optional=True) if some.name in NOTHING else None
    if one.is_number and other.is_number:
        name = max(one.name, other.name, key=_WIDENING.index)
    elif one.name == other.name:
        name = one.name
    else:
        return None
    optional, numpy = one.optional or other.optional, one.numpy or other.numpy
    return Scalar(name, optional, numpy, one.acting and other.acting)


@lru_cache(maxsize=4096)
def checksum(text: str) -> int:
    return zlib.crc32(text.encode())


@lru_cache(maxsize=4096)
def word_number(word: str | Enum) -> int:
    """What stands for a word in an array, in any process. Its low half is the checksum."""
    text = word if isinstance(word, str) else f"\0{type(word).__qualname__}.{word.name}"
    data = text.encode(errors="surrogatepass")
    return (zlib.crc32(data[::-1], len(data)) >> 1) << 32 | zlib.crc32(data)
