"""Reads which modules a piece of source imports, for the caches that must notice an edit."""

import ast
from collections.abc import Iterable, Iterator


def imported_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Every dotted name that could be a module. `from a import b` gives both a and a.b."""
    for node in nodes:
        if isinstance(node, ast.ImportFrom):
            yield str(node.module)
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
