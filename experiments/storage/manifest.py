"""`manifest.json`: what a folder's results came from."""

import json
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import filelock

from experiments.designs.cells import Cell, Design
from experiments.designs.recipe import strict
from experiments.designs.subject import Outline
from experiments.designs.values import Entry
from experiments.errors import SweepError
from experiments.storage.atomic import replacing

FORMAT_VERSION = 1
NAME = "manifest.json"
SETTINGS = ("model", "seed", "paired", "tables", "collect_every", "agent_class")  # fixed for good

Manifest = dict[str, Any]

_LIBRARIES = ("opinion-lab", "mesa", "numba", "numpy", "scipy", "networkx", "pandas", "pyarrow")


def describe(design: Design) -> Manifest:
    """The part of a manifest that records a design."""
    values = {
        name: [strict(entry) for entry in dict.fromkeys(design.column(name))]
        for name in dict.fromkeys([*design.outline.declared, *design.names])
    }
    return {
        "cells": len(design.cells),
        "columns": design.names,
        "parameters": {name: each if len(each) > 1 else each[0] for name, each in values.items()},
        "design_hash": design.hash,
        "inputs": design.inputs,
        "outline": design.outline.as_json(design.names),
        "design": {
            "sample": design.sample,
            "sampled": design.sampled,
            "entries": {name: list(map(strict, design.column(name))) for name in design.names},
            "numbers": design.numbers,
            "marks": [cell.mark for cell in design.cells],
        },
    }


def design_in(manifest: Manifest, outline: Outline) -> Design:
    """The design that `describe` recorded. Its cells can be analysed, but not run."""
    stored, names = manifest["design"], manifest["columns"]
    cells = [
        Cell(None, {name: as_entry(stored["entries"][name][index]) for name in names}, mark)
        for index, mark in enumerate(stored["marks"])
    ]
    sampling = stored["sample"], stored["sampled"]
    return Design(outline, cells, stored["numbers"], names, manifest["inputs"], *sampling)


def as_entry(stored: Any) -> Entry:
    return float(stored) if stored in ("inf", "-inf") else stored


def values_in(manifest: Manifest, name: str) -> list[Entry]:
    """All the values that a parameter has in the design."""
    values = manifest["parameters"].get(name)
    return list(map(as_entry, values if isinstance(values, list) else [values]))


def environment() -> Manifest:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):  # a checkout need not be installed
            versions[name] = metadata.version(name)
    hashed_by = [versions.get("opinion-lab"), sys.implementation.cache_tag]
    return {"hashed_by": hashed_by, "versions": versions}


def read(out: Path) -> Manifest | None:
    """The folder's manifest, or None if the folder is new or empty."""
    if not (out / NAME).exists():
        if out.exists() and (out.is_file() or any(out.glob("[!.]*"))):
            raise SweepError(f"{out} holds something other than a sweep. Choose another folder.")
        return None
    try:
        manifest = json.loads((out / NAME).read_bytes())
        is_newer = manifest["format_version"] > FORMAT_VERSION
        if not is_newer and manifest.keys() >= {*SETTINGS, "design_hash", "inputs", "sources"}:
            return manifest
    except (ValueError, KeyError, TypeError):
        is_newer = False
    if is_newer:
        raise SweepError(f"{out} was written by a later release. Upgrade Opinion Lab to use it.")
    raise SweepError(f"{out / NAME} is damaged, or is not a sweep's. Choose another folder.")


def require(out: Path) -> Manifest:
    if (manifest := read(out)) is None:
        raise SweepError(f"{out} holds no sweep")
    return manifest


def write(out: Path, manifest: Manifest) -> None:
    long_last = sorted(manifest, key=lambda name: name in ("outline", "recipe", "design"))
    with replacing(out / NAME) as file:
        file.write(json.dumps({name: manifest[name] for name in long_last}, indent=2).encode())
        file.write(b"\n")


@contextmanager
def claiming(out: Path, expected: Manifest | None) -> Iterator[None]:
    """Hold the folder, which must still have the manifest that was read from it."""
    out.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(out / ".lock", blocking=False)
    try:
        with suppress(filelock.Timeout):
            lock.acquire()
        if not lock.is_locked or read(out) != expected:
            raise SweepError(f"{out} is in use by another sweep.")
        yield
    finally:
        lock.release()
