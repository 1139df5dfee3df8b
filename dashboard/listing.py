"""The code that runs, for the Code panel: the agent's, the model's and the rules that they call."""

import inspect
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

from pygments.lexers import PythonLexer
from pygments.token import Comment, Keyword, Name, Number, String

from agents import NodeAgent
from models import OpinionModel
from models.user_files import is_local

AGENT, MODEL, RULES = "Agent", "Model", "Rules"

Line = list[tuple[str, str]]  # pieces of text, each with the class of its style

_STYLES = {
    Comment: "remark",
    String.Doc: "remark",
    String: "value",
    Number: "value",
    Keyword: "keyword",
    Name.Decorator: "keyword",
    Name.Function: "name",
    Name.Class: "name",
}


@dataclass
class Piece:
    """A class or a function."""

    file: str
    first_line: int
    lines: list[Line]
    methods: dict[str, tuple[int, int]]  # the first line of each, and the one after its last


@lru_cache(maxsize=32)
def listing(model: type, agent: type) -> dict[str, list[Piece]]:
    """By part. It is kept, because a file may later say something other than what was loaded."""
    agents = [base for base in agent.__mro__ if base not in NodeAgent.__mro__]
    models = [base for base in model.__mro__ if base not in OpinionModel.__mro__]
    methods = [each for base in (*agents, *models) for each in _methods(base).values()]
    parts: dict[str, list[Any]] = {AGENT: agents, MODEL: models, RULES: _rules_reached(methods)}
    found = {part: list(filter(None, map(_piece, things))) for part, things in parts.items()}
    return {part: pieces for part, pieces in found.items() if pieces}


def text_piece(text: str) -> Piece:
    return Piece("", 1, _highlighted(text), {})


def _piece(thing: Any) -> Piece | None:
    try:
        lines, first = _source_of(thing)
        spans = {name: inspect.getsourcelines(each) for name, each in _methods(thing).items()}
    except (OSError, TypeError, StopIteration):
        return None
    module = sys.modules[thing.__module__]
    file = (
        Path(str(module.__file__)).name
        if is_local(module)
        else f"{module.__name__.replace('.', '/')}.py"
    )
    methods = {name: (start, start + len(own)) for name, (own, start) in spans.items()}
    return Piece(file, first, _highlighted("".join(lines)), methods)


def _source_of(thing: Any) -> tuple[list[str], int]:
    """For a class `inspect` would parse the file, which two threads may not do at once."""
    if not inspect.isclass(thing):
        return inspect.getsourcelines(thing)
    lines = inspect.getsourcelines(sys.modules[thing.__module__])[0]
    opening = re.compile(rf"\s*class {thing.__name__}\b")
    first = next(place for place, line in enumerate(lines) if opening.match(line))
    return inspect.getblock(lines[first:]), first + 1


def _methods(cls: Any) -> dict[str, FunctionType]:
    members = {name: getattr(each, "fget", each) for name, each in vars(cls).items()}
    return {name: inspect.unwrap(it) for name, it in members.items() if inspect.isfunction(it)}


def _rules_reached(methods: list[FunctionType]) -> list[FunctionType]:
    """The plain functions, of ours in `rules` or of the user's, in the order of first mention."""
    found: list[Any] = list(methods)
    for function in found:  # which grows meanwhile
        names = list(_names_in(function.__code__))
        named = [function.__globals__.get(name) for name in names]
        modules = [each for each in named if isinstance(each, ModuleType) and _is_rules(each)]
        for each in (*named, *(vars(module).get(name) for module in modules for name in names)):
            is_rule = inspect.isfunction(each) and _is_rules(sys.modules.get(each.__module__))
            found += [each] if is_rule and each not in found else []
    return found[len(methods) :]


def _is_rules(module: Any) -> bool:
    return module is not None and (module.__name__.startswith("rules.") or is_local(module))


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names_in(constant)


def _highlighted(text: str) -> list[Line]:
    lines: list[Line] = [[]]
    for token, value in PythonLexer(stripnl=False).get_tokens(text):
        style = next((style for kind, style in _STYLES.items() if token in kind), "")
        for place, part in enumerate(value.split("\n")):
            lines += [[]] if place else []
            if lines[-1] and lines[-1][-1][0] == style:
                lines[-1][-1] = style, lines[-1][-1][1] + part
            elif part:
                lines[-1].append((style, part))
    return lines[:-1]
