"""The names that a model's code mentions: enough to tell that a step never reads a parameter."""

from collections.abc import Iterator, Sequence
from types import CodeType, FunctionType

from engine.declarations import State

_PARTS = ("fget", "fset", "check", "__func__")  # where a descriptor keeps its functions


def names_reached(starts: Sequence[str], classes: Sequence[type]) -> set[str]:
    """Every name in these methods, in the methods and functions that they name, and so on."""
    names, seen = set(starts), set()
    waiting = [vars(cls).get(name) for name in starts for cls in classes]
    while waiting:
        member = waiting.pop()
        if isinstance(member, property | State | staticmethod | classmethod):
            waiting += [getattr(member, part, None) for part in _PARTS]
        function = getattr(member, "py_func", member)
        if isinstance(function, FunctionType) and function not in seen:
            seen.add(function)
            waiting.append(getattr(function, "__wrapped__", None))
            for name in set(_names_in(function.__code__)) - {"__init__"}:
                names.add(name)
                waiting += [vars(cls).get(name) for cls in classes]
                waiting.append(function.__globals__.get(name))
    return names


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)
        elif isinstance(constant, str) and constant.isidentifier():
            yield constant  # as in do("talk")
