"""A parameter's value as a sweep records it: an entry in a table, and a mark of its content."""

import hashlib
import json
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import networks
from models.parameters import Declaration

Entry = bool | int | float | str | None


class Recorded(NamedTuple):
    entry: Entry
    mark: Entry  # equal for equal content, however it was written and wherever it is kept


class Values:
    """Records values, reading each file and each array only once."""

    def __init__(self) -> None:
        self.inputs: dict[str, str] = {}  # each file's SHA-256
        self._recorded: dict[int, tuple[Any, Recorded]] = {}
        self._networks: dict[int, Any] = {}

    def shared(self, value: Any) -> Any:
        """A graph as arrays, so that cells need not each convert it and keep a copy."""
        if not hasattr(value, "is_multigraph"):
            return value
        if id(value) not in self._networks:
            self._networks[id(value)] = value
            with suppress(ValueError):  # the model will say what is wrong with it
                self._networks[id(value)] = networks.Network.from_graph(value)
        return self._networks[id(value)]

    def record(self, declared: Declaration, value: Any) -> Recorded:
        if value is None or isinstance(value, bool):
            return Recorded(value, value)
        if isinstance(value, int | float):
            return Recorded(value, float(value) if abs(value) < 2**53 else value)
        if isinstance(value, str | os.PathLike):
            text = os.fspath(value)
            is_file = declared.takes_file and text not in declared.choices and self._read(text)
            # Stored seeds follow from the text of a path that starts with ~, not from its content.
            return Recorded(text, self.inputs[text] if is_file and text[0] != "~" else text)
        if id(value) not in self._recorded:
            self._recorded[id(value)] = value, _describe(value)  # kept, so its id is not reused
        return self._recorded[id(value)][1]

    def _read(self, text: str) -> bool:
        if text not in self.inputs and (path := as_file(text)):
            with path.open("rb") as file:
                self.inputs[text] = hashlib.file_digest(file, "sha256").hexdigest()
        return text in self.inputs


def as_file(text: str, folder: Path = Path()) -> Path | None:
    """The file that this text names, if there is one."""
    # Path's own methods raise on text that is too long for a name, as signed links can be.
    path = folder / os.path.expanduser(text)  # noqa: PTH111
    return path if os.path.isfile(path) else None  # noqa: PTH113


def digest(value: Any) -> str:
    """A hash of nested data: plain values, arrays, tables and objects made of them."""
    return hashlib.sha256(json.dumps(value, default=_as_data).encode()).hexdigest()


def _describe(value: Any) -> Recorded:
    if isinstance(value, Mapping):
        text = json.dumps({str(key): each for key, each in value.items()}, default=_as_data)
        return Recorded(text, text)
    if isinstance(value, list | tuple | range):
        value = np.asarray(value)
    mark = digest(value)
    return Recorded(f"<{type(value).__name__} {mark[:10]}>", mark)


def _as_data(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in "biuf":
            return value.tolist()
        return value.shape, hashlib.sha256(np.ascontiguousarray(value, float).data).hexdigest()
    if isinstance(value, networks.Network):
        return value.adjacency, value.signs, value.positions, list(value.labels)
    if hasattr(value, "iloc"):
        return [list(axis) for axis in value.axes], value.to_numpy()
    return getattr(value, "__dict__", None) or repr(value)
