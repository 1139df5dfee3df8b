"""How tabs share the server. Each has a thread, but Python runs only one of them at a time."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from dashboard import limits

LONGEST_WAIT_SECONDS = 0.5  # a user's endless loop must not hold up everyone else

_long_work = threading.Lock()


def time_slice() -> Callable[[], bool]:
    """A test of whether the work that starts now still has time."""
    deadline = time.perf_counter() + limits.SLICE_SECONDS
    return lambda: time.perf_counter() < deadline


@contextmanager
def in_turn() -> Iterator[None]:
    """For Repeat and Explore. Side by side they would be no quicker, and would starve a Step."""
    has_turn = _long_work.acquire(timeout=LONGEST_WAIT_SECONDS)
    try:
        yield
    finally:
        if has_turn:
            _long_work.release()
