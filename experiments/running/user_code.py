"""A user's agent class: a hash of what it does, and a copy for workers that cannot import it."""

import site
import sys
import sysconfig
import types
from collections.abc import Iterator
from functools import cached_property, partial, partialmethod
from pathlib import Path
from typing import Any

import cloudpickle
import numpy as np

from experiments.designs.values import digest
from experiments.errors import SweepError
from experiments.running.sources import PACKAGES

_LIBRARIES = [sysconfig.get_path("stdlib"), site.getusersitepackages(), *site.getsitepackages()]
# What Python and cloudpickle note on a class, which has no bearing on a run.
_NOTES = {"__doc__", "__module__", "__firstlineno__", "__annotations__", "__slotnames__"}


class UserCode:
    """Follows a class to its bases, and its methods to the functions and values that they use.

    It reads the loaded code, not the file: a notebook has no file, and a script's other lines,
    such as the one that sets `runs`, may change freely.
    """

    def __init__(self, agent_class: type) -> None:
        self._agent_class = agent_class
        self._modules: set[types.ModuleType] = set()
        self._seen: dict[object, Any] = {}  # holds each value, so that its id is not reused
        self.name = agent_class.__qualname__
        self.hash = digest(self._describe(agent_class))

    def pickled(self) -> bytes:
        already = cloudpickle.list_registry_pickle_by_value()
        copied = [module for module in self._modules if module.__name__ not in already]
        for module in copied:
            cloudpickle.register_pickle_by_value(module)
        try:
            return cloudpickle.dumps(self._agent_class)
        except Exception as error:
            raise SweepError(
                f"{self.name} cannot be sent to other processes ({error}). Run it on one worker."
            ) from error
        finally:
            for module in copied:
                cloudpickle.unregister_pickle_by_value(module)

    def _describe(self, value: Any, names: tuple[str, ...] = ()) -> Any:
        """Plain data that changes if `value` does. `names` are what its user may look up in it."""
        if value is None or isinstance(value, int | float | str | np.ndarray | np.generic):
            return value
        if isinstance(value, bytes | complex | range | Path):
            return repr(value)
        if hasattr(value, "iloc") and not isinstance(value, type):
            return digest(value)
        if isinstance(value, set | frozenset):
            return sorted(digest(self._describe(each)) for each in value)
        if isinstance(value, tuple):
            return [self._describe(each, names) for each in value]
        visit = id(value), names if isinstance(value, types.ModuleType) else ()
        if visit in self._seen:
            return getattr(value, "__qualname__", "seen")
        self._seen[visit] = value
        return [self._describe(part, names) for part in self._parts(value, names)]

    def _parts(self, value: Any, names: tuple[str, ...]) -> Iterator[Any]:
        if isinstance(value, list | dict):
            yield from value.items() if isinstance(value, dict) else value
        elif isinstance(value, types.CodeType):
            yield from (value.co_code, value.co_consts, value.co_names)
        elif isinstance(value, types.ModuleType):
            yield value.__name__
            if self._is_users(value.__name__):
                yield {name: vars(value)[name] for name in names if name in vars(value)}
        elif isinstance(value, property):
            yield from (value.fget, value.fset)
        elif isinstance(value, partial | partialmethod | cached_property):
            yield from (getattr(value, part, None) for part in ("func", "args", "keywords"))
        elif isinstance(value, types.MethodType):
            yield from (value.__func__, value.__self__)
        elif isinstance(value, type):
            yield value.__qualname__
            if self._is_users(value.__module__):
                yield value.__bases__
                yield {
                    name: each for name, each in sorted(vars(value).items()) if name not in _NOTES
                }
        elif isinstance(value, types.FunctionType) and self._is_users(value.__module__):
            used = tuple(sorted(set(_names_in(value.__code__))))
            reached = {name: value.__globals__[name] for name in used if name in value.__globals__}
            enclosed = [cell.cell_contents for cell in value.__closure__ or ()]
            yield self._describe((value.__code__, value.__defaults__, value.__kwdefaults__))
            yield self._describe((reached, enclosed), used)
        else:
            yield from (type(value), getattr(value, "__name__", None))
            yield getattr(value, "__wrapped__", None)
            if isinstance(value, types.SimpleNamespace) or self._is_users(type(value).__module__):
                slots = getattr(value, "__slots__", ())
                yield {name: getattr(value, name, None) for name in slots}
                yield getattr(value, "__dict__", None)

    def _is_users(self, module_name: str | None) -> bool:
        module = sys.modules.get(str(module_name))
        if module is None or module_name == "__main__":
            return True
        file = getattr(module, "__file__", None)
        if file is None or module.__name__.partition(".")[0] in PACKAGES:
            return False
        is_installed = any(Path(file).is_relative_to(folder) for folder in _LIBRARIES)
        if not is_installed:
            self._modules.add(module)
        return not is_installed or module_name == self._agent_class.__module__


def _names_in(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names_in(constant)
