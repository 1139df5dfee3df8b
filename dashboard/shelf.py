"""The models on offer: ours, and the user's file if the command named one.

A browser only chooses among these by name. No name is ever taken for a path.
"""

import threading
import time
from pathlib import Path

from dashboard.faults import Fault, fault_in
from models import user_files
from models.catalog import SHIPPED, Found, find_model

SECONDS_BETWEEN_LOOKS = 0.25  # at the file, however many tabs ask


class OwnModel:
    """A user's file, which is run again when it has been saved."""

    def __init__(self, reference: str) -> None:
        place, class_name = user_files.split(reference)
        self.name = place.name + f":{class_name}" * bool(class_name)
        self._reference = user_files.located(reference, Path.cwd())
        self._folder = place.resolve().parent
        self._lock, self._next_look = threading.Lock(), 0.0
        self._files_at_fault: object = None
        self._latest: Found | Fault

    def latest(self) -> Found | Fault:
        """The same object, until an edit."""
        with self._lock:
            if time.monotonic() >= self._next_look:
                self._look()
                self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS
            return self._latest

    def _look(self) -> None:
        """`find_model` notices edits for itself, but would run a broken file at every look."""
        if self._files_at_fault and self._files_at_fault == self._files():
            return
        try:
            found = find_model(self._reference)._replace(name=self.name)
        except user_files.LoadError as error:
            self._latest, self._files_at_fault = fault_in(error, self._folder), self._files()
            self._latest.message = self._latest.message.replace(self._reference, self.name)
        else:
            self._files_at_fault = None
            if found != getattr(self, "_latest", None):
                self._latest = found

    def _files(self) -> object:
        packages = (each.parent for each in self._folder.glob("*/__init__.py"))
        files = (file for folder in (self._folder, *packages) for file in folder.glob("*.py"))
        return self._folder, {file: file.read_bytes() for file in files if file.is_file()}


_own: dict[str, OwnModel] = {}
_titles: dict[str, str] = {}


def put_first(model: str | None) -> None:
    """One of ours by its name, or a user's as `FILE.py` or `FILE.py:CLASS`."""
    _own.clear()
    if model and model not in SHIPPED:
        own = OwnModel(model)
        _own[model := own.name] = own
    _titles.clear()
    _titles.update({model: model} if model else {})
    _titles.update({name: each.title for name, each in SHIPPED.items()})


def first() -> str:
    return next(iter(_titles))


def is_own(name: str) -> bool:
    return name in _own


def titles() -> dict[str, str]:
    """Of every model, by its name in the address."""
    return _titles


def take(name: str) -> Found | Fault:
    """One of those in `titles`."""
    return find_model(name) if name in SHIPPED else _own[name].latest()


put_first(None)
