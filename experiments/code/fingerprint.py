"""A hash of loaded code, to notice an edit that shows in too few runs for a replay to meet."""

import dis
import sys
from collections.abc import Iterable, Mapping
from functools import cached_property
from types import CodeType, FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from engine.declarations import Declared, Declaring, State
from experiments.digest import digest
from models.user_files import is_local

# What Python and cloudpickle note on a class, which has no bearing on a run.
_NOTES = {"__doc__", "__module__", "__firstlineno__", "__annotations__", "__slotnames__"}


def fingerprint(start: Any) -> str:
    """Covers the user's code that `start` reaches, and the plain data that this code names.

    It reads the loaded code, not the file: a notebook has no file, and a script's other lines,
    such as the one that sets `runs`, may change freely. Other code counts by its name alone.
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
            if not is_users(value):
                return value.__globals__["__name__"], value.__code__.co_qualname
            names = _names_in(value.__code__, "LOAD_ATTR", "LOAD_METHOD")
        if (id(value), names) in seen:
            return None
        seen[id(value), names] = value
        return describe(tuple(_parts(value, names)), names)

    return digest(describe(start, ()))


def is_users(code: type | FunctionType) -> bool:
    """Whether a class or a function is neither ours nor an installed library's."""
    # A function's `__module__` may have been copied from one that it wraps.
    home = code.__module__ if isinstance(code, type) else code.__globals__.get("__name__", "")
    module = sys.modules.get(home)
    if module is None or home == "__main__" or is_local(module):
        return True
    return isinstance(code, Declaring) and home == "abc"  # where a call of `type` puts it


def _parts(value: Any, names: tuple[str, ...]) -> Iterable[Any]:
    """What `value` is made of. Of an object or a module, only the attributes in `names` count."""
    match value:
        case list() | dict():
            return value.items() if isinstance(value, dict) else value
        case CodeType():  # its instructions leave out the docstring, which its constants hold
            return [(each.opname, each.argval) for each in dis.get_instructions(value)]
        case property():
            return [value.fget, value.fset]
        case cached_property():
            return [value.func]
        case staticmethod() | classmethod() | MethodType():
            return [value.__func__]
        case Declared():
            details = _among(vars(value), vars(value).keys() - {"meaning", "serial"})
            return [isinstance(value, State) and value.overridden, *details]
        case type() if is_users(value):
            return [*value.__bases__, *_among(vars(value), vars(value).keys() - _NOTES)]
        case FunctionType():
            enclosed = (cell.cell_contents for cell in value.__closure__ or ())
            code = value.__code__, value.__defaults__, value.__kwdefaults__
            reached = _among(value.__globals__, _names_in(value.__code__, "LOAD_GLOBAL"))
            return [*code, *enclosed, *reached]
        case type() | ModuleType() if not is_local(value):
            return [value.__name__]
    own = _among(getattr(value, "__dict__", {}), (*names, "__wrapped__"))
    return [type(value), callable(value) and getattr(value, "__name__", None), *own]


def _among(namespace: Mapping[str, Any], names: Iterable[str]) -> list[tuple[str, Any]]:
    return [(name, namespace[name]) for name in sorted(set(names)) if name in namespace]


def _names_in(code: CodeType, *operations: str) -> tuple[str, ...]:
    own = [each.argval for each in dis.get_instructions(code) if each.opname in operations]
    nested = (each for each in code.co_consts if isinstance(each, CodeType))
    return (*own, *(name for each in nested for name in _names_in(each, *operations)))
