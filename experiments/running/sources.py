"""Which of the project's files decide a model's results, and a hash of each."""

import ast
import hashlib
import sys
from pathlib import Path
from typing import NamedTuple

from models.catalog import catalog
from networks.imports import imported_names

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("agents", "files", "models", "networks", "rules")


class _Source(NamedTuple):
    spec: object  # None until the module is imported, and new after each reload
    hash: str
    imports: list[str]


_sources: dict[str, _Source] = {}


def source_hashes(model: str, through_mesa: bool, reads_files: bool) -> dict[str, str]:
    """A hash of each of our files that the model imports."""
    info = catalog()[model]
    start = info.model_path if through_mesa else info.simulation_path
    waiting = [start.partition(":")[0], info.parameters.__module__]
    if reads_files:  # the readers are loaded lazily, so no import leads to them
        waiting.append("networks.io")
    waiting.append("networks.network")  # likewise
    found: dict[str, str] = {}
    while waiting:
        if (module := waiting.pop()) not in found:
            source = _source(module)
            found[module] = source.hash
            waiting += source.imports
    return {_file(module): found[module] for module in sorted(found)}


def differing(one: dict[str, str], other: dict[str, str]) -> list[str]:
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def _source(module: str) -> _Source:
    """An edit counts from when Python loads it, so a file is read again only then."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    if module not in _sources or _sources[module].spec is not spec:
        text = (ROOT / _file(module)).read_text(encoding="utf-8")
        imports = [name for name in imported_names(ast.walk(ast.parse(text))) if _is_ours(name)]
        _sources[module] = _Source(spec, hashlib.sha256(text.encode()).hexdigest(), imports)
    return _sources[module]


def _is_ours(name: str) -> bool:
    # A class's name has capitals, and on some disks networks/Network.py would seem to exist.
    return name.startswith(PACKAGES) and name.islower() and (ROOT / _file(name)).is_file()


def _file(module: str) -> str:
    return module.replace(".", "/") + ".py"
