"""The source of a function, but only if it is the source of the code that Python has loaded."""

import ast
import hashlib
import linecache
import threading
import warnings
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from types import CodeType
from typing import Any

Definition = ast.FunctionDef | ast.Lambda

# Python 3.11 cannot build syntax trees in two threads at once, and each tab of the page is one.
LOCK = threading.RLock()

# What each file said when its classes were made. It may have been edited since, or be on another
# machine, or be a notebook's cell.
_texts: dict[str, list[str]] = {}


def remember(filename: str) -> None:
    linecache.checkcache(filename)
    adopt({filename: ["".join(linecache.getlines(filename))]})


def remembered() -> dict[str, list[str]]:
    """For `adopt`, in a process that gets our classes without their files."""
    return _texts


def adopt(texts: Mapping[str, list[str]]) -> None:
    for filename, versions in texts.items():
        known = _texts.setdefault(filename, [])
        known[:0] = [text for text in versions if text and text not in known]


def define(text: str, **names: Any) -> Callable[..., Any]:
    """The function `entry` in this text, made so that its source can be found."""
    filename = f"<engine {hashlib.sha256(text.encode()).hexdigest()[:12]}>"
    adopt({filename: [text]})
    exec(compile(text, filename, "exec"), namespace := {"__name__": __name__, **names})
    return namespace["entry"]


def definition_of(code: CodeType) -> Definition | None:
    for is_fresh in False, True:
        if is_fresh:
            remember(code.co_filename)
        for text in _texts.get(code.co_filename, ()):
            if found := _find(code, text):
                return found
    return None


@lru_cache(maxsize=4096)
def digest_of(definition: Definition) -> str:
    """A hash of what a function does, which its comments, docstring and hints leave alone."""
    body = [definition.body] if isinstance(definition, ast.Lambda) else statements_of(definition)
    names = [each.arg for each in ast.walk(definition.args) if isinstance(each, ast.arg)]
    text = [*names, *map(ast.unparse, [*definition.args.defaults, *body])]
    return hashlib.sha256("\n".join(text).encode()).hexdigest()


def statements_of(definition: Definition) -> list[ast.stmt]:
    if isinstance(definition, ast.Lambda):
        return [ast.copy_location(ast.Return(definition.body), definition.body)]
    return definition.body[ast.get_docstring(definition) is not None :]


@lru_cache(maxsize=4096)
def _find(code: CodeType, text: str) -> Definition | None:
    tree = _parsed(text)
    for top in tree.body:
        first = _first_line(top)
        if not first <= code.co_firstlineno <= (top.end_lineno or first):
            continue
        found = [node for node in ast.walk(top) if _begins(node, code)]
        # A notebook compiles each statement on its own, which gives slightly different code.
        if len(found) == 1 and (_makes(tree, code) or _makes(top, code)):
            return found[0]  # type: ignore[return-value]
    return None


def _first_line(node: ast.stmt) -> int:
    return min([node.lineno, *(each.lineno for each in getattr(node, "decorator_list", ()))])


def _begins(node: ast.AST, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef) and node.name == code.co_name:
        return _first_line(node) == code.co_firstlineno
    is_lambda = isinstance(node, ast.Lambda) and code.co_name == "<lambda>"
    return is_lambda and node.lineno == code.co_firstlineno  # type: ignore[attr-defined]


def _makes(tree: ast.AST, code: CodeType) -> bool:
    return _essence(code) in _essences(tree)


@lru_cache(maxsize=64)
def _parsed(text: str) -> ast.Module:
    try:
        with LOCK, warnings.catch_warnings(action="ignore"):
            return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


@lru_cache(maxsize=64)
def _essences(tree: Any) -> set[Any]:
    module = tree if isinstance(tree, ast.Module) else ast.Module([tree], [])
    try:
        with LOCK, warnings.catch_warnings(action="ignore"):
            return set(map(_essence, _nested(compile(module, "", "exec", dont_inherit=True))))
    except SyntaxError:
        return set()


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _essence(code: CodeType) -> Any:
    constants = tuple(
        _essence(each) if isinstance(each, CodeType) else _shown(each) for each in code.co_consts
    )
    names = code.co_names, code.co_varnames, code.co_freevars
    return code.co_firstlineno, code.co_code, constants, names


def _shown(constant: Any) -> Any:
    return constant if isinstance(constant, frozenset) else repr(constant)  # since 1 == 1.0
