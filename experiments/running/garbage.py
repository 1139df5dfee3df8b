"""The garbage collector's pace in processes that are ours alone: the command and its workers."""

import atexit
import gc

OBJECTS_BETWEEN_COLLECTIONS = 50_000


def collect_garbage_seldom() -> None:
    """Searching the libraries' objects, as they load and at exit, is a fifth of a short sweep."""
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    atexit.register(gc.freeze)
