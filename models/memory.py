"""Free earlier runs before making another.

A Mesa model refers to itself, so only the garbage collector frees it. That counts objects and not
bytes, and ours hold a lot in a few arrays, so it would let them pile up.
"""

import gc
import weakref
from typing import Any

LARGE, MOST_WAITING = 2**19, 2**26  # bytes: of one model, and of all since the last collection
BYTES_PER_AGENT, BYTES_PER_LINK = 200, 8  # roughly

_waiting: list[tuple[weakref.ref[Any], int]] = []


def make_room() -> None:
    if _waiting:
        _waiting[:] = [(model, size) for model, size in _waiting if model() is not None]
        if sum(size for _, size in _waiting) > MOST_WAITING:
            _waiting.clear()
            gc.collect()


def note(model: Any, agents: int, links: int) -> None:
    size = BYTES_PER_AGENT * agents + BYTES_PER_LINK * links
    if size > LARGE:
        _waiting.append((weakref.ref(model), size))
