"""Changes that a program makes to our modules and classes, such as `BSCMUser.hear = mine`.

Nothing records them as they are made. They show when one process's inventory is laid beside
another's. A member's path is like `agents.user:BSCMUser.hear`.
"""

import pkgutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

from experiments.code.fingerprint import fingerprint, is_users

Inventory = dict[str, dict[str, str]]  # by module, a hash of each member, by path


class Absent:
    """In place of a member that is not there."""


def inventory(modules: Iterable[str]) -> Inventory:
    """Of those that are loaded. A package only passes names on, and gains them as it is used."""
    loaded = filter(None, map(sys.modules.get, modules))
    return {
        module.__name__: {
            path: fingerprint(value)[:16] for path, value in _members(module, f"{module.__name__}:")
        }
        for module in loaded
        if not hasattr(module, "__path__")
    }


def value_at(path: str) -> Any:
    owner, name = _owner(path)
    return vars(owner).get(name, Absent)


@contextmanager
def applied(patches: Mapping[str, Any]) -> Iterator[None]:
    """`patches` are values by path."""
    with ExitStack() as undoing:
        for path, value in patches.items():
            before = value_at(path)
            _put(path, value)
            undoing.callback(_put, path, before)
        yield


def _members(owner: Any, prefix: str) -> Iterator[tuple[str, Any]]:
    for name, value in list(vars(owner).items()):
        is_private_data = name[0] == "_" and name.islower() and not hasattr(value, "__get__")
        if is_private_data or (name, prefix) == ("patches", "engine.declarations:Declaring."):
            continue  # caches, counters and Python's notes
        yield prefix + name, value
        is_our_class = isinstance(value, type) and not is_users(value)
        if is_our_class and prefix + name == f"{value.__module__}:{value.__qualname__}":
            yield from _members(value, f"{prefix}{name}.")


def _owner(path: str) -> tuple[Any, str]:
    module, _, dotted = path.partition(":")
    classes, _, name = dotted.rpartition(".")
    return pkgutil.resolve_name(f"{module}:{classes}"), name


def _put(path: str, value: Any) -> None:
    if value is not Absent:
        setattr(*_owner(path), value)
    elif value_at(path) is not Absent:
        delattr(*_owner(path))
