"""Every cell of a sweep names the same files, so each is read again only if it has changed."""

import os
from collections.abc import Callable, Hashable
from functools import lru_cache
from pathlib import Path
from typing import Any


def read_once(reader: Callable[..., Any], path: str | os.PathLike[str], *more: Hashable) -> Any:
    """`reader(path, *more)`. Callers share the result, and so must not change it."""
    file = Path(path).expanduser()
    if not file.is_file():
        return reader(file, *more)  # which says what is wrong
    status = file.stat()
    version = status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
    return _read_version(reader, file.absolute(), version, *more)


@lru_cache(maxsize=8)
def _read_version(reader: Callable[..., Any], file: Path, _version: Any, *more: Hashable) -> Any:
    return reader(file, *more)
