"""Compile a set-up routine with numba, once per machine and again whenever its source changes.

Models need none of this: the engine compiles their methods. It is for work on whole arrays, such as
generating a network.
"""

import hashlib
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core.caching import NullCache

from engine import cache as disk

Function = TypeVar("Function", bound=Callable[..., Any])

# Numba checks every signed index in case it is negative, so hot loops use unsigned ones.
unsigned: Any = np.uint64
signed: Any = np.int64


def compiled(function: Function) -> Function:
    """Compile a set-up routine."""
    return _compile(function, inline=False, makes_arrays=True)


def inlined(function: Function) -> Function:
    """Compile a small function that loops call often. Python can call it too, unless private."""
    return _compile(function, inline=True, makes_arrays=True)


def tight(function: Function) -> Function:
    """As `inlined`, for part of a hot loop that makes no arrays and so counts no references."""
    return _compile(function, inline=True, makes_arrays=False)


@cache
def engine_fingerprint() -> str:
    """A hash of the engine's source, on which all compiled code depends."""
    paths = sorted(Path(__file__).parent.rglob("*.py"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()


def _compile(function: Function, *, inline: bool, makes_arrays: bool) -> Function:
    options: dict[str, Any] = {
        "error_model": "numpy",  # so 0/0 is NaN
        "nogil": True,
        "forceinline": inline,
        "_nrt": makes_arrays,
        # The wrappers through which Python and C call in are slow to compile.
        "no_cpython_wrapper": inline and function.__name__.startswith("_"),
        "no_cfunc_wrapper": True,
    }
    dispatcher: Any = numba.njit(**options)(function)
    dispatcher._cache = _SourceCache(function)
    return dispatcher


def _fingerprint(module: Any) -> str:
    """A hash of a module's source, and of the modules whose compiled functions it imports."""
    spec = module.__spec__
    # Kept on the spec, which a reload replaces.
    if not hasattr(spec, "fingerprint"):
        used = {each.__module__ for each in vars(module).values() if hasattr(each, "py_func")}
        others = [_fingerprint(sys.modules[name]) for name in sorted(used - {module.__name__})]
        source = Path(spec.origin).read_bytes() + repr((others, engine_fingerprint())).encode()
        spec.fingerprint = hashlib.sha256(source).hexdigest()
    return spec.fingerprint


class _SourceCache(NullCache):
    """Numba's own cache would miss an edit to a function that this one calls in another file."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = function.__qualname__, _fingerprint(sys.modules[function.__module__])

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        return disk.load(repr((self._name, sig)))

    def save_overload(self, sig: Any, data: Any) -> None:
        disk.save(repr((self._name, sig)), data)
