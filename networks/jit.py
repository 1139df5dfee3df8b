"""Compile a function with numba, once per machine and again whenever its source changes.

Numba's own cache looks only at the file that holds a function, so it would keep running a loop
whose rule, in another file, has been edited. Ours looks at everything that the file imports.
"""

import ast
import hashlib
import logging
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from filelock import FileLock
from numba.core.caching import FunctionCache

from networks.imports import imported_names

Function = TypeVar("Function", bound=Callable[..., Any])

_COMPILED_PACKAGES = ("networks.", "rules.")


# Numba checks every signed index in case it is negative, so hot loops use unsigned ones.
unsigned: Any = np.uint64
signed: Any = np.int64


def compiled(function: Function) -> Function:
    """Compile a loop or a set-up routine."""
    return _compile(function, inline=False, makes_arrays=True)


def inlined(function: Function) -> Function:
    """Compile a small function that loops call often. Python can call it too, unless private."""
    return _compile(function, inline=True, makes_arrays=True)


def tight(function: Function) -> Function:
    """As `inlined`, for part of a hot loop that makes no arrays and so counts no references."""
    return _compile(function, inline=True, makes_arrays=False)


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


def _fingerprint(module_name: str) -> str:
    """A hash of a module's source and of our modules that it imports, as they were loaded."""
    spec: Any = sys.modules[module_name].__spec__
    # Kept on the spec, which a reload replaces.
    if not hasattr(spec, "fingerprint"):
        source = Path(spec.origin).read_bytes()
        digest = hashlib.sha256(source)
        for name in imported_names(ast.parse(source).body):
            if name.startswith(_COMPILED_PACKAGES) and name in sys.modules:
                digest.update(_fingerprint(name).encode())
        spec.fingerprint = digest.hexdigest()
    return spec.fingerprint


class _SourceCache(FunctionCache):
    """Stamped with the fingerprint, and locked, because a sweep's workers all start at once."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._source_stamp = _fingerprint(function.__module__)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with self._lock():
            found = super().load_overload(sig, target_context)
        if found is None:
            _announce_compiling()
        return found

    def save_overload(self, sig: Any, data: Any) -> None:
        with self._lock():
            super().save_overload(sig, data)

    def _lock(self) -> FileLock:
        return FileLock(Path(self.cache_path) / "compiled.lock")


@cache
def _announce_compiling() -> None:
    logging.getLogger("networks.jit").warning(
        "Compiling the rules for this machine. It takes up to half a minute a model, once."
    )
