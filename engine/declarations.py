"""Attributes that an agent class declares, so that their values are checked."""

import copy
from abc import ABCMeta
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from engine import sources
from engine.kinds import AGENT, DTYPES, FLOAT, INT, NONE, Items, Scalar, kind_of, wider


class Declared:
    """Stands in a class body. A plain value that a subclass or a patch puts in its place is not
    lost behind it, but becomes its starting value."""

    name = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, agent: Any, owner: type | None = None) -> Any:
        return self if agent is None else agent._population.load(agent, self.name)

    def starting_at(self, value: Any) -> Self:
        raise NotImplementedError

    def fallback(self) -> Callable[[Any], Any] | None:
        """What gives the value of an agent that has none of its own."""
        return None


class State(Declared):
    """An attribute whose kind is that of `start`, which is every agent's until it is assigned.

    check: takes the agent and a value, and returns the value to keep, or raises ValueError.
    shape: makes it an array. None stands for a length that the model settles.
    small: keeps whole numbers in one byte, so that a million agents fit in the processor's cache.
    lanes: has compiled code work on the array in the processor's vectors.

    A `start` of None declares another agent, or None.
    """

    def __init__(
        self,
        start: Any,
        check: Callable[[Any, Any], Any] | None = None,
        *,
        shape: tuple[int | None, ...] = (),
        small: bool = False,
        lanes: bool = False,
    ) -> None:
        item = kind_of(start)
        if not isinstance(item, Scalar) or (shape and not item.is_number):
            raise TypeError(f"a State cannot start at {start!r}")
        if (small and (shape or item != INT)) or (lanes and (item, len(shape)) != (FLOAT, 1)):
            raise TypeError("small is for a whole number, and lanes for a row of floats")
        self.start, self.check, self.shape, self.small, self.lanes = (
            start,
            check,
            shape,
            small,
            lanes,
        )
        self.item: Scalar = wider(AGENT, NONE) if item == NONE else item
        self.kind = Items(self.item, ndim=len(shape)) if shape else self.item
        self.dtype: Any = np.int8 if small else getattr(np, DTYPES[self.item.name])
        self.serial = ""  # tells one override from another, in any process: its value

    @property
    def overridden(self) -> bool:
        return bool(self.serial)

    def starting_at(self, value: Any) -> Self:
        state = copy.copy(self)
        state.start, state.serial = value, repr(value)
        return state

    def checked(self, agent: Any, value: Any, shape: tuple[int, ...]) -> Any:
        try:
            value = self._array(value, shape) if self.shape else self._scalar(value)
            return value if self.check is None else self.check(agent, value)
        except (ValueError, TypeError, OverflowError) as error:
            raise ValueError(
                f"agent {agent.node!r} cannot have {self.name}={value!r}: {error}"
            ) from None

    def _scalar(self, value: Any) -> Any:
        kind, wanted = kind_of(value), self.item
        if isinstance(kind, Scalar) and kind.is_number and wanted.is_number:
            number = _NUMBERS[wanted.name](value)
            fits = number == value and not (self.small and abs(number) > 127)
            if fits or wanted == FLOAT:
                return number
        elif kind is not None and wider(kind, wanted) == wanted:
            return value
        raise ValueError(f"it must be {_IN_WORDS[wanted.name]}" + " within ±127" * self.small)

    def _array(self, value: Any, shape: tuple[int, ...]) -> np.ndarray:
        array: np.ndarray = np.array(value, _NUMBERS[self.item.name])
        if array.shape != shape or (self.item != FLOAT and (array != value).any()):
            sizes = " × ".join(map(str, shape))
            raise ValueError(f"it must have {sizes} entries, each {_IN_WORDS[self.item.name]}")
        return array


_NUMBERS = {"bool": bool, "int": int, "float": float}
_IN_WORDS = {
    "bool": "true or false",
    "int": "a whole number",
    "float": "a number",
    "word": "text",
    "agent": "an agent or None",
}


class Declaring(ABCMeta):
    """The metaclass that keeps a plain value from hiding a declaration."""

    patches = 0  # of any such class, so that what was worked out from one can be worked out again

    def __init__(cls, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        codes = (getattr(each, "__code__", None) for each in vars(cls).values())
        for filename in {code.co_filename for code in codes if code}:
            sources.remember(filename)  # while it still says what Python has loaded
        for name in {name for base in cls.__mro__[1:] for name in _declared_in(base)}:
            value, *hidden = (vars(base)[name] for base in cls.__mro__ if name in vars(base))
            declared = next((each for each in hidden if isinstance(each, Declared)), None)
            if declared is not None and _is_plain(value):
                super().__setattr__(name, declared.starting_at(value))

    def __setattr__(cls, name: str, value: Any) -> None:
        declared = getattr(cls, name, None)
        if isinstance(value, Declared):
            value.__set_name__(cls, name)
        elif isinstance(declared, Declared) and _is_plain(value):
            value = declared.starting_at(value)
        super().__setattr__(name, value)
        Declaring.patches += 1

    def __delattr__(cls, name: str) -> None:
        super().__delattr__(name)
        Declaring.patches += 1


def declared_in(cls: type) -> dict[str, Any]:
    """What a class declares or inherits, in the order of declaration, even if it is overridden."""
    return {
        name: each for base in reversed(cls.__mro__) for name, each in _declared_in(base).items()
    }


def _declared_in(cls: type) -> dict[str, Declared]:
    return {name: each for name, each in vars(cls).items() if isinstance(each, Declared)}


def _is_plain(value: Any) -> bool:
    return not hasattr(type(value), "__get__")
