"""`manifest.json`: what a folder's results came from, and so whether a sweep may add to them."""

import json
import math
import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

import filelock

from experiments.designs.cells import Design
from experiments.designs.values import Entry, digest
from experiments.errors import SweepError
from experiments.storage.atomic import replacing

FORMAT_VERSION = 1
NAME = "manifest.json"

Manifest = dict[str, Any]

_LIBRARIES = ("opinion-lab", "mesa", "numba", "numpy", "scipy", "networkx", "pandas", "pyarrow")
_SETTINGS = ("model", "seed", "paired", "tables", "collect_every", "agent_class")


def describe(design: Design, **settings: Any) -> Manifest:
    values = {
        name: [_as_json(entry) for entry in dict.fromkeys(design.column(name))]
        for name in design.info.parameters.declarations()
    }
    return {
        "format_version": FORMAT_VERSION,
        "model": design.info.name,
        "cells": len(design.cells),
        "columns": design.names,
        "parameters": {name: each if len(each) > 1 else each[0] for name, each in values.items()},
        "design_hash": digest([cell.mark for cell in design.cells]),
        "inputs": design.inputs,
        **settings,
        "hashed_by": [_versions().get("opinion-lab"), sys.implementation.cache_tag],
        "versions": _versions(),
    }


def read(out: Path) -> Manifest | None:
    """The folder's manifest, or None if the folder is new or empty."""
    if not (out / NAME).exists():
        if out.exists() and (out.is_file() or any(out.glob("[!.]*"))):
            raise SweepError(f"{out} holds something other than a sweep. Choose another folder.")
        return None
    try:
        manifest = json.loads((out / NAME).read_bytes())
        is_newer = manifest["format_version"] > FORMAT_VERSION
        if not is_newer and manifest.keys() >= {*_SETTINGS, "design_hash", "inputs", "sources"}:
            return manifest
    except (ValueError, KeyError, TypeError):
        is_newer = False
    if is_newer:
        raise SweepError(f"{out} was written by a later release. Upgrade Opinion Lab to use it.")
    raise SweepError(f"{out / NAME} is damaged, or is not a sweep's. Choose another folder.")


@contextmanager
def claiming(out: Path) -> Iterator[Manifest | None]:
    """Hold the folder, and give its manifest."""
    read(out)  # a folder of something else is refused before a lock is put in it
    out.mkdir(parents=True, exist_ok=True)
    lock = filelock.FileLock(out / ".lock", blocking=False)
    try:
        lock.acquire()
    except filelock.Timeout:
        raise SweepError(f"{out} is in use by another sweep.") from None
    try:
        yield read(out)
    finally:
        lock.release()


def write(out: Path, stored: Manifest | None, wanted: Manifest) -> None:
    if (updated := _updated(stored, wanted)) != stored:
        with replacing(out / NAME) as file:
            file.write(json.dumps(updated, indent=2).encode() + b"\n")


def check(out: Path, stored: Manifest, wanted: Manifest) -> None:
    if difference := next(_differences(stored, wanted), None):
        raise SweepError(f"{out} {difference}. Choose another folder, or delete this one.")


def _differences(stored: Manifest, wanted: Manifest) -> Iterator[str]:
    other = "holds another experiment"
    for name in _SETTINGS:
        if stored[name] != wanted[name]:
            yield f"{other}, with {name} {stored[name]!r} and not {wanted[name]!r}"
    for path, content in wanted["inputs"].items():
        if stored["inputs"].get(path, content) != content:
            yield f"was made from {path}, which has since changed"
    for name, values in wanted["parameters"].items():
        if stored["parameters"].get(name, values) != values:
            yield f"{other}, with other values of {name}"
    if any(stored[name] != wanted[name] for name in ("design_hash", "columns")):
        yield f"{other}, whose parameters were given in another order or other combinations"


def _updated(stored: Manifest | None, wanted: Manifest) -> Manifest:
    if stored is None:
        return wanted
    updated = stored | {name: wanted[name] for name in ("sources", "hashed_by")}
    updated |= {"runs": max(stored["runs"], wanted["runs"])}
    later = stored.get("resumed_with", [])
    if wanted["versions"] not in (stored["versions"], *later):
        updated["resumed_with"] = [*later, wanted["versions"]]
    return updated


def _versions() -> dict[str, str]:
    versions = {"python": platform.python_version()}
    for name in _LIBRARIES:
        with suppress(metadata.PackageNotFoundError):  # a checkout need not be installed
            versions[name] = metadata.version(name)
    return versions


def _as_json(entry: Entry) -> Entry:
    return str(entry) if isinstance(entry, float) and not math.isfinite(entry) else entry
