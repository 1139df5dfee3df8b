"""Compile the models as the server starts, so that a class does not wait at its first clicks."""

import gc
import logging
import os
import threading
from collections.abc import Iterator
from typing import Any

from dashboard import shelf
from dashboard.address import write_address
from dashboard.lessons import LESSONS
from dashboard.protocol import Conversation
from models.catalog import SHIPPED, find_model

SWITCH = "OPINION_LAB_WARM_UP"  # 0 in the environment turns it off

is_done = threading.Event()


def start() -> None:
    if os.environ.get(SWITCH) == "0":
        is_done.set()
    else:
        threading.Thread(target=_warm_up, daemon=True).start()


def _warm_up() -> None:
    """By using the page as a student would, which reaches just what a student's use will."""
    try:
        for query in _addresses():
            conversation = Conversation()
            asked: Any = (
                ("open", {"query": query}),
                ("step", {}),
                ("read", {}),
                ("repeat", {"total": 1}),
            )
            for number, (action, details) in enumerate(asked):
                conversation.answer(
                    {"number": number, "version": 0, "action": action, "details": details}
                )
        # Or each full collection would stop every tab to go through the libraries' objects.
        gc.collect()
        gc.freeze()
        logging.getLogger(__name__).warning("Every model is compiled.")
    finally:
        is_done.set()


def _addresses() -> Iterator[str]:
    """The likeliest to be wanted come first."""
    yield from (write_address({"model": name, **_short(name)}) for name in shelf.titles())
    yield from (f"lesson={name}" for name in LESSONS)
    for name in SHIPPED:
        for each in find_model(name).model.describe().interventions:
            yield write_address({"model": name, "intervention": each, **_short(name)})


def _short(name: str) -> dict[str, str]:
    """So that Repeat's one run reaches its outcomes in one slice."""
    return {"max_steps": "2"} if name == "media-bias" else {}
