"""Compile a function with numba, once per machine and again whenever its source changes.

Numba's own cache looks only at the file that holds a function, so it would keep running a loop
whose rule, in another file, has been edited. Ours looks at everything that the file imports.
"""

import ast
import hashlib
import logging
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import numba
import numpy as np
from numba.core import serialize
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
    with suppress(RuntimeError, OSError):  # no folder can be written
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
    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        name = f"{function.__module__}.{function.__name__}"
        self._cache_file = _Files(Path(self.cache_path), name, _fingerprint(function.__module__))

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # a full or read-only disk costs only the next start's time
            super().save_overload(sig, data)


class _Files:
    """In place of numba's index, which can come to point at another version's code.

    A file's name says all that its code depends on, and it appears whole or not at all. So a
    sweep's workers, which all start at once, need no lock.
    """

    def __init__(self, folder: Path, name: str, fingerprint: str) -> None:
        self._folder, self._name = folder, name
        self._version = f"{name}-{fingerprint[:16]}"

    def load(self, key: Any) -> Any:
        try:
            return pickle.loads(self._path(key).read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            _announce_compiling()
            return None

    def save(self, key: Any, code: Any) -> None:
        draft = self._folder / f"{uuid.uuid4().hex}.draft"
        try:
            draft.write_bytes(serialize.dumps(code))
            draft.replace(self._path(key))
        finally:
            draft.unlink(missing_ok=True)
        for path in self._folder.glob(f"{self._name}-*.nbc"):
            if not path.name.startswith(self._version):
                path.unlink(missing_ok=True)

    def _path(self, key: Any) -> Path:
        """The key has the arguments' types and the processor."""
        described = repr((key, numba.__version__, sys.version_info[:2]))
        digest = hashlib.sha256(described.encode()).hexdigest()[:16]
        return self._folder / f"{self._version}-{digest}.nbc"


@cache
def _announce_compiling() -> None:
    logging.getLogger("networks.jit").warning(
        "Compiling the rules for this machine. It takes up to half a minute a model, once."
    )
