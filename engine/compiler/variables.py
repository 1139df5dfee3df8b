"""A function's local variables.

Assignments that can reach the same read form a web, which is one variable in the generated code and
has the widest of their kinds. So one name may be used for a number here and for an agent there.
"""

import ast
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from engine.compiler.conversions import convert, kept
from engine.compiler.values import (
    Deferred,
    Position,
    Refusal,
    Value,
    Walk,
    end_of,
    holds_memory,
    in_words,
    is_static,
    start_of,
    static,
)
from engine.kinds import FLOAT, Items, Lanes, wider

if TYPE_CHECKING:
    from engine.compiler.scope import Scope

Reaching = dict[str, frozenset[Any]]  # for each name, the assignments that may have been its last
UNSET = "unset"


@dataclass(eq=False)
class Web:
    name: str
    sites: set[Any]
    kind: Any = None
    # "unsure": it may be read before it is set. "borrowed": something else may refer to its list.
    # "edited": it must be in memory, and not in lanes. "grows": it is appended to.
    marks: set[str] = field(default_factory=set)


class Variables:
    def __init__(self, scope: "Scope") -> None:
        self._scope, self._program, self._webs = scope, scope.program, scope.facts.webs
        self.reaching: Reaching | None = {
            name: frozenset([UNSET]) for name in _assigned_in(scope.definition)
        }
        self._codes: dict[Web, str] = {}
        self._last_reads: dict[str, Position] = {}
        for node in ast.walk(scope.definition):
            if isinstance(node, ast.Name):
                self._last_reads[node.id] = max(end_of(node), self._last_reads.get(node.id, (0, 0)))

    def __contains__(self, name: str) -> bool:
        return name in (self.reaching or ())

    def read(self, name: str) -> Value:
        web = self.web(name)
        if is_static(web.kind) and "unsure" not in web.marks:
            return static(web.kind)
        code, kind = self.code(web), web.kind
        if UNSET in (self.reaching or {})[name]:
            self._scope.emit(f"require({code}_is_set)")
        if "grows" in web.marks:
            kind = replace(kind, of=kind.of | {self.origin(web)})
        return static(kind) if is_static(kind) else Value(code, kind)

    def bind(self, name: str, value: Value, node: Any) -> None:
        scope, site = self._scope, (name, start_of(node))
        if isinstance(value.kind, Deferred | Walk):
            raise Refusal(f"keeping {in_words(value.kind)} in a variable")
        web = self._webs.setdefault(site, Web(name, {site}))
        last_read = self._last_reads.get(name, (0, 0))
        value = kept(
            scope, value, max(last_read, end_of(scope.loops[0].node)) if scope.loops else last_read
        )
        if not value.fresh and isinstance(value.kind, Items | Lanes):
            self.mark(web, "borrowed")
        self.widen(web, value.kind)
        code = self.code(web)
        if not is_static(web.kind):
            value = convert(scope, value, web.kind)
            if value.code != code:
                scope.emit(f"{code} = {value}")
        if "unsure" in web.marks:
            scope.emit(f"{code}_is_set = True")
        if "grows" in web.marks:
            scope.emit(f"{code}_room = len({code})")
        self.reaching = (self.reaching or {}) | {name: frozenset([site])}

    def is_borrowed(self, name: str) -> bool:
        return name not in self or "borrowed" in self.web(name).marks

    def web(self, name: str) -> Web:
        """The web that a read of this name belongs to."""
        sites = (self.reaching or {})[name]
        webs = [self._webs[site] for site in sorted(sites - {UNSET})]
        if not webs or webs[0].kind is None:
            raise Refusal(f"reading {name} before it is set")
        for other in webs[1:]:
            self._join(self._webs[min(webs[0].sites)], other)
        web = self._webs[min(webs[0].sites)]
        if UNSET in sites:
            self.mark(web, "unsure")
        return web

    def widen(self, web: Web, kind: Any) -> None:
        if isinstance(kind, Lanes) and "edited" in web.marks:
            kind = Items(FLOAT, lanes=kind.count, writable="borrowed" not in web.marks)
        known = kind if isinstance(web.kind, Lanes) and "edited" in web.marks else web.kind
        both = kind if known is None else wider(known, kind)
        if both is None:
            raise Refusal(f"{web.name} holding both {in_words(web.kind)} and {in_words(kind)}")
        self._program.learn(web, "kind", both)

    def mark(self, web: Web, mark: str) -> None:
        self._program.learn_member(web.marks, mark)

    def code(self, web: Web) -> str:
        if web not in self._codes:
            stem = re.sub("_+", "_", web.name).strip("_") or "unused"
            stem += "_" * (stem in self._program.reserved or stem.endswith(("_is_set", "_room")))
            taken = set(self._codes.values())
            options = (f"{stem}_{count}" if count > 1 else stem for count in range(1, 10**6))
            self._codes[web] = next(code for code in options if code not in taken)
        return self._codes[web]

    def origin(self, web: Web) -> str:
        return f"list.{self._scope.function.__qualname__}.{min(web.sites)}"

    def openings(self) -> list[str]:
        """The lines that must come first in the function."""
        unsure = ((web, code) for web, code in self._codes.items() if "unsure" in web.marks)
        return [
            f"{code}, {code}_is_set = {self._program.blank(web.kind)}, False"
            for web, code in unsure
        ]

    def merge(self, ends: list[Reaching | None]) -> None:
        """Go on from wherever these paths meet."""
        live = [end for end in ends if end is not None]
        names = {name for end in live for name in end}
        merged = {
            name: frozenset().union(*(end.get(name, [UNSET]) for end in live)) for name in names
        }
        self.reaching = merged if live else None

    def carries_memory(self, before: Reaching, after: Reaching) -> bool:
        """Whether one turn of a loop may leave a sequence for a later turn, or for afterwards."""
        for name, sites in after.items():
            for site in sites - before.get(name, frozenset()) - {UNSET}:
                web = self._webs[site]
                outlives = "unsure" in web.marks or not web.sites.isdisjoint(before.get(name, ()))
                if outlives and holds_memory(web.kind):
                    return True
        return False

    @contextmanager
    def private(self, names: list[str]) -> Iterator[None]:
        """Names that a comprehension or a lambda binds, and that mean what they did afterwards."""
        outer = self.reaching or {}
        try:
            yield
        finally:
            inner = {
                name: sites for name, sites in (self.reaching or outer).items() if name not in names
            }
            self.reaching = inner | {name: outer[name] for name in names if name in outer}

    def _join(self, web: Web, other: Web) -> None:
        other = self._webs[min(other.sites)]
        if other is not web:
            if other.kind is not None:
                self.widen(web, other.kind)
            web.sites |= other.sites
            web.marks |= other.marks
            self._webs.update(dict.fromkeys(other.sites, web))
            self._program.has_learned = True


def _assigned_in(node: ast.AST) -> Iterator[str]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Name) and isinstance(child.ctx, ast.Store):
            yield child.id
        elif not (isinstance(node, ast.comprehension) and child is node.target):
            yield from _assigned_in(child)
