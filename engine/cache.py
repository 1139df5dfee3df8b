"""Compiled code on disk.

A file's name says all that its code depends on, and a file appears whole or not at all. So an old
rule cannot come back, and a sweep's workers, which all start at once, need no lock. If the disk is
full or read-only, the only cost is compiling again.
"""

import hashlib
import logging
import pickle
import sys
import uuid
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba
from numba.core import serialize
from numba.core.caching import FunctionCache
from numba.core.compiler import CompileResult
from numba.core.registry import cpu_target

MOST_FILES = 2000  # past that, the oldest go


def load(description: str) -> Any:
    """The compiled function that was saved under this description, or None."""
    try:
        saved = pickle.loads(_path(description).read_bytes())
    except (OSError, EOFError, pickle.UnpicklingError):
        _announce_compiling()
        return None
    cpu_target.target_context.refresh()
    return CompileResult._rebuild(cpu_target.target_context, *saved)


def save(description: str, function: Any) -> None:
    with suppress(OSError):
        path = _path(description)
        draft = path.with_name(f"{uuid.uuid4().hex}.draft")
        try:
            draft.write_bytes(serialize.dumps(function._reduce()))
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
        files = list(path.parent.glob("compiled-*.nbc"))
        if len(files) > MOST_FILES:
            for old in sorted(files, key=lambda file: file.stat().st_mtime)[: MOST_FILES // 4]:
                old.unlink()


def _path(description: str) -> Path:
    processor = cpu_target.target_context.codegen().magic_tuple()
    whole = repr((description, processor, numba.__version__, sys.version_info[:2]))
    return _folder() / f"compiled-{hashlib.sha256(whole.encode()).hexdigest()[:32]}.nbc"


@cache
def _folder() -> Path:
    """Numba's choice: `NUMBA_CACHE_DIR`, our `__pycache__`, or else the user's cache folder."""
    try:
        return Path(FunctionCache(load).cache_path)
    except RuntimeError as error:
        raise PermissionError("no cache folder can be written") from error


@cache
def _announce_compiling() -> None:
    logging.getLogger("engine").warning("Compiling for this machine. That is done only once.")
