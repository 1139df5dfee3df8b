"""Which of the project's files decide a model's results, and a hash of the code in each."""

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
PACKAGES = ("agents", "engine", "files", "models", "networks", "rules")

_COMPILER = "engine.compiler"  # hashed as one text, since parsing it would delay every worker


class _Source(NamedTuple):
    spec: object  # None until the module is imported, and new after each reload
    hash: str
    imports: list[str]


_sources: dict[str, _Source] = {}


def with_imports(modules: Iterable[str]) -> list[str]:
    """Those of these modules that are ours, and all of ours that they import."""
    waiting, found = list(filter(_is_ours, modules)), set()
    while waiting:
        if (module := waiting.pop()) not in found:
            found.add(module)
            waiting += _source(module).imports
    return sorted(found)


def source_hashes(modules: Iterable[str]) -> dict[str, str]:
    """By file."""
    hashes = {_file(module): _source(module).hash for module in modules}
    return hashes | {"engine/compiler": _compiler_hash()}


def differing(one: dict[str, str], other: dict[str, str]) -> list[str]:
    return sorted(name for name in one.keys() | other.keys() if one.get(name) != other.get(name))


def _source(module: str) -> _Source:
    """An edit counts from when Python loads it, so a file is read again only then."""
    spec = getattr(sys.modules.get(module), "__spec__", None)
    if module not in _sources or _sources[module].spec is not spec:
        tree = ast.parse((ROOT / _file(module)).read_bytes())
        nodes = list(ast.walk(tree))
        _drop_docstrings(nodes)
        imports = list(filter(_is_ours, _imported_names(nodes)))
        _sources[module] = _Source(spec, _hash(ast.unparse(tree)), imports)
    return _sources[module]


@cache
def _compiler_hash() -> str:
    files = sorted((ROOT / _file(_COMPILER)).parent.glob("*.py"))
    return _hash("".join(file.read_text("utf-8") for file in files))


def _hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def _drop_docstrings(nodes: list[ast.AST]) -> None:
    for node in nodes:
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]


def _imported_names(nodes: list[ast.AST]) -> Iterator[str]:
    """Every dotted name that could be a module. `from a import b` gives both a and a.b."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


def _is_ours(name: str) -> bool:
    # A class's name has capitals, and on some disks networks/Network.py would seem to exist.
    is_candidate = name.startswith(PACKAGES) and name.islower() and not name.startswith(_COMPILER)
    return is_candidate and (ROOT / _file(name)).is_file()


@cache
def _file(module: str) -> str:
    path = module.replace(".", "/")
    return f"{path}/__init__.py" if (ROOT / path).is_dir() else f"{path}.py"
