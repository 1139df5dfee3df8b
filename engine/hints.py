"""What the engine's own Python tells the compiler. In Python, each of these is trivial."""

from collections.abc import Callable
from typing import Any, TypeVar

Method = TypeVar("Method", bound=Callable[..., None])


def makes_room(method: Method) -> Method:
    """Mark a method that replaces arrays with larger ones and has no other effect.

    Compiled code that comes to it is undone, and starts again once Python has called it.
    """
    method.makes_room = True  # type: ignore[attr-defined]
    return method


def unchecked(array: Any, place: int) -> Any:
    """`array[place]`, where the place is known to be right."""
    return array.item(place)


def links_may_change() -> bool:
    """False in compiled code that neither makes nor drops a link."""
    return True


def note_step(steps: int) -> None:
    """Leave word of the steps taken so far, which outlasts a fault."""


def has_worked_long() -> bool:
    """True once compiled code has run for a good part of a second."""
    return True
