"""A hash of a user's class, to notice an edit that shows in too few runs for a replay to meet."""

import dis
import sys
from collections.abc import Iterable, Mapping
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from experiments.designs.values import digest
from experiments.running.user_code import is_local

# What Python and cloudpickle note on a class, which has no bearing on a run.
_NOTES = {"__doc__", "__module__", "__firstlineno__", "__annotations__", "__slotnames__"}


def fingerprint(users_class: type) -> str:
    """Covers the user's code that the class reaches, and the plain data that this code names.

    It reads the loaded code, not the file: a notebook has no file, and a script's other lines,
    such as the one that sets `runs`, may change freely.
    """
    seen: dict[object, Any] = {}  # holds each value, so that its id is not reused

    def describe(value: Any, names: tuple[str, ...]) -> Any:
        if value is None or isinstance(value, int | float | str | np.ndarray | np.generic):
            return value
        if isinstance(value, set | frozenset):
            return sorted(digest(describe(each, names)) for each in value)
        if isinstance(value, tuple):
            return [describe(each, names) for each in value]
        if isinstance(value, FunctionType):
            names = _names_in(value.__code__, "LOAD_ATTR", "LOAD_METHOD")
        if (id(value), names) in seen:
            return None
        seen[id(value), names] = value
        return describe(tuple(_parts(value, names, users_class.__module__)), names)

    return digest(describe(users_class, ()))


def _parts(value: Any, names: tuple[str, ...], home: str) -> Iterable[Any]:
    """What `value` is made of. Of an object or a module, only the attributes in `names` count."""
    match value:
        case list() | dict():
            return value.items() if isinstance(value, dict) else value
        case CodeType():  # its instructions leave out the docstring, which its constants hold
            return [(each.opname, each.argval) for each in dis.get_instructions(value)]
        case property():
            return [value.fget]
        case staticmethod() | classmethod() | MethodType():
            return [value.__func__]
        case type() if _is_users(value.__module__, home):
            return [*value.__bases__, *_among(vars(value), vars(value).keys() - _NOTES)]
        case FunctionType() if _is_users(value.__module__, home):
            enclosed = (cell.cell_contents for cell in value.__closure__ or ())
            code = value.__code__, value.__defaults__, value.__kwdefaults__
            reached = _among(value.__globals__, _names_in(value.__code__, "LOAD_GLOBAL"))
            return [*code, *enclosed, *reached]
        case type() | ModuleType() if not is_local(value):
            return []
    return [type(value), *_among(getattr(value, "__dict__", {}), (*names, "__wrapped__"))]


def _is_users(module: str, home: str) -> bool:
    return module in (home, "__main__") or is_local(sys.modules.get(module))


def _among(namespace: Mapping[str, Any], names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, namespace[name]) for name in sorted(set(names)) if name in namespace]


def _names_in(code: CodeType, *operations: str) -> tuple[str, ...]:
    own = [each.argval for each in dis.get_instructions(code) if each.opname in operations]
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    return (*own, *(name for each in nested for name in _names_in(each, *operations)))
