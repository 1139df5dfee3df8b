"""Which of the project's files decide a model's results, and a hash of the code in each."""

import ast
import hashlib
import sys
from pathlib import Path
from typing import NamedTuple

from networks.imports import imported_names

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("agents", "engine", "files", "models", "networks", "rules")


class _Source(NamedTuple):
    spec: object  # None until the module is imported, and new after each reload
    hash: str
    imports: list[str]


_sources: dict[str, _Source] = {}


def source_hashes(modules: list[str]) -> dict[str, str]:
    """These modules and all of ours that they import, by file."""
    waiting, found = list(modules), {}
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
        tree = ast.parse((ROOT / _file(module)).read_bytes())
        imports = [name for name in imported_names(ast.walk(tree)) if _is_ours(name)]
        _sources[module] = _Source(spec, hashlib.sha256(_code(tree).encode()).hexdigest(), imports)
    return _sources[module]


def _code(tree: ast.Module) -> str:
    """The source without its comments, docstrings and layout."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.unparse(tree)


def _is_ours(name: str) -> bool:
    # A class's name has capitals, and on some disks networks/Network.py would seem to exist.
    return name.startswith(PACKAGES) and name.islower() and (ROOT / _file(name)).is_file()


def _file(module: str) -> str:
    path = module.replace(".", "/")
    return f"{path}/__init__.py" if (ROOT / path).is_dir() else f"{path}.py"
