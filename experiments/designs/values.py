"""A parameter's value as a sweep records it: an entry in a table, and a mark of its content."""

import hashlib
import os
from collections.abc import Mapping
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import networks
from experiments.code.fingerprint import fingerprint
from experiments.digest import as_json, digest
from models.parameters import Parameter

Entry = bool | int | float | str | None


class Recorded(NamedTuple):
    entry: Entry
    mark: Entry  # equal for equal content, however it was written and wherever it is kept
    detail: str = ""  # of content that tells cells apart, but has no part in their seeds


class Values:
    """Records values, reading each file and each array only once."""

    def __init__(self) -> None:
        self.inputs: dict[str, str] = {}  # each file's SHA-256
        self._recorded: dict[int, tuple[Any, Recorded]] = {}  # held, so that no id is reused
        self._networks: dict[tuple[int, Any, bool], Any] = {}
        self._named: dict[str, str] = {}  # the content that each name has been given to

    def as_network(self, graph: Any, directed: Any, weighted: bool) -> Any:
        """A graph as arrays, so that cells need not each convert it and keep a copy."""
        if (key := (id(graph), directed, weighted)) not in self._networks:
            try:
                network = networks.Network.from_graph(graph, directed, weighted)
            except ValueError:
                return graph  # the model will say what is wrong with it
            # A graph has one entry, in whichever ways it is read.
            known = self._recorded.get(id(graph))
            recorded = self._describe(network, known[1].entry if known else None)
            self._recorded.setdefault(id(graph), (graph, recorded))
            self._recorded[id(network)], self._networks[key] = (network, recorded), network
        return self._networks[key]

    def record(self, declared: Parameter, value: Any) -> Recorded:
        if value is None or isinstance(value, bool):
            return Recorded(value, value)
        if isinstance(value, Enum):
            return Recorded(value.name, value.name)
        if isinstance(value, int | float):
            return Recorded(value, float(value) if abs(value) < 2**53 else value)
        if isinstance(value, str | os.PathLike):
            text = os.fspath(value)
            is_file = declared.takes_file and text not in declared.choices and self._read(text)
            # Stored seeds follow from the text of a path that starts with ~, not from its content.
            return Recorded(text, self.inputs[text] if is_file and text[0] != "~" else text)
        if id(value) not in self._recorded:
            if declared.name == "network" and is_graph(value):
                value = self.as_network(value, directed=False, weighted=False)
            self._recorded[id(value)] = value, self._describe(value)
        return self._recorded[id(value)][1]

    def _read(self, text: str) -> bool:
        if text not in self.inputs and (path := as_file(text)):
            with path.open("rb") as file:
                self.inputs[text] = hashlib.file_digest(file, "sha256").hexdigest()
        return text in self.inputs

    def _describe(self, value: Any, entry: Entry = None) -> Recorded:
        if isinstance(value, Mapping):
            text = as_json({str(key): each for key, each in value.items()})
            return Recorded(text, text)
        if isinstance(value, list | tuple | range):
            value = np.asarray(value)
        if callable(value):
            name = mark = getattr(value, "__name__", "")
            detail = fingerprint(value)
        elif isinstance(value, networks.Network):
            name, mark = str(value.name), digest(value)
            detail = digest([mark, value.attributes]) if value.attributes else ""
        else:
            name, mark, detail = "", digest(value), ""
        return Recorded(entry or self._entry(value, name, detail or mark), mark, detail)

    def _entry(self, value: Any, name: str, content: str) -> str:
        if name and self._named.setdefault(name, content) == content:
            return name
        return f"{name} {by_hash(value, content)}".lstrip()


def by_hash(value: Any, content: str) -> str:
    """The entry of a value that has no name."""
    return f"<{type(value).__name__} {content[:10]}>"


def is_graph(value: Any) -> bool:
    return hasattr(value, "is_multigraph")


def as_file(text: str, folder: Path = Path()) -> Path | None:
    """The file that this text names, if there is one."""
    # Path's own methods raise on text that is too long for a name, as signed links can be.
    path = folder / os.path.expanduser(text)  # noqa: PTH111
    return path if os.path.isfile(path) else None  # noqa: PTH113
