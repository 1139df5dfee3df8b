"""One function, while it is being translated."""

import ast
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import partial, singledispatch
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.compiler.conversions import convert, kept, truth
from engine.compiler.values import (
    Position,
    Refusal,
    Value,
    end_of,
    in_words,
    is_static,
    literal,
    start_of,
)
from engine.compiler.variables import Variables, Web
from engine.kinds import wider

if TYPE_CHECKING:
    from engine.compiler.program import Program


class Effect(NamedTuple):
    """A write to an attribute, such as "agent.belief" or "model.poll", or to other memory."""

    target: str
    in_place: bool  # an edit within an array, and not an assignment
    is_own: bool = False  # to the agent whose turn it is


class Timed(NamedTuple):
    effect: Effect
    statement: Position
    is_last_act: bool  # its statement reads nothing after it
    latest: Position  # the end of the statement, or of the outermost loop around it
    loop: Position | None  # the start of that loop


@dataclass
class Facts:
    """What earlier passes over a function have found, which later lines need to know first."""

    webs: dict[Any, Web] = field(default_factory=dict)
    loop_ends: dict[Position, dict[str, frozenset[Any]]] = field(default_factory=dict)
    effects: set[Timed] = field(default_factory=set)
    returns: Any = None
    is_trusted: bool = False


@singledispatch
def translate(node: ast.AST, scope: "Scope") -> Any:
    """Emit a statement, or return an expression's Value. Other files register what they know."""
    raise Refusal(_CONSTRUCTS.get(type(node), f"`{ast.unparse(node).splitlines()[0][:40]}`"))


@singledispatch
def assign(target: ast.AST, scope: "Scope", value: Value) -> None:
    """Emit an assignment to a name, an attribute or an item."""
    raise Refusal(f"assigning to `{ast.unparse(target)[:40]}`")


_CONSTRUCTS: dict[type, str] = {
    ast.Dict: "a dict",
    ast.DictComp: "a dict",
    ast.Set: "a set",
    ast.JoinedStr: "an f-string",
    ast.Try: "try",
    ast.With: "with",
    ast.FunctionDef: "a nested function",
}


class Scope:
    def __init__(self, program: "Program", function: Any, definition: Any, facts: Facts) -> None:
        self.program, self.function, self.definition = program, function, definition
        self.facts = facts
        self.lines: list[str] = []
        self.variables = Variables(self)
        self.effects: list[Effect] = []
        self.constants: list[str] = []  # those that were read, for the function's digest
        self.loops: list[Any] = []
        self.statement: Any = definition
        self.allocations = 0  # of scratch memory, by the lines so far
        self.long_loops = 0  # in the lines so far, and in what they call
        self.returns_fresh = self.calls_only_trusted = True
        self._temporaries = 0

    def value(self, node: ast.AST) -> Value:
        try:
            return translate(node, self)
        except Refusal as refusal:
            refusal.where = refusal.where or self.where(node)
            raise

    def values(self, nodes: list[Any]) -> list[Value]:
        """Left to right: a value is put aside before anything to its right has an effect."""
        found: list[Value] = []
        for node in nodes:
            earlier, value = self.followed_by(found, partial(self.value, node))
            found = [*earlier, value]
        return found

    def followed_by(self, earlier: Any, translate_next: Callable[[], Any]) -> tuple[Any, Any]:
        """A value, or a list of them, and then whatever is to be worked out after it."""
        effects = len(self.effects)
        with self.apart() as lines:
            later = translate_next()

        def put_aside(value: Value) -> Value:
            return self.pinned(kept(self, value) if len(self.effects) > effects else value)

        if lines:
            earlier = (
                list(map(put_aside, earlier)) if isinstance(earlier, list) else put_aside(earlier)
            )
        self.lines += lines
        return earlier, later

    def test(self, node: ast.AST) -> Value:
        """The truth of an expression, whose parts need not be of one kind."""
        if isinstance(node, ast.BoolOp) and len(node.values) > 1:
            first, rest = self.test(node.values[0]), ast.BoolOp(node.op, node.values[1:])
            if isinstance(node.op, ast.And):
                return self.choose(first, lambda: self.test(rest), lambda: literal(False))
            return self.choose(first, lambda: literal(True), lambda: self.test(rest))
        return (
            self.test(node.values[0])
            if isinstance(node, ast.BoolOp)
            else truth(self, self.value(node))
        )

    def block(self, statements: list[ast.stmt]) -> None:
        outer = self.statement
        for self.statement in statements:
            if self.variables.reaching is None:
                break  # nothing comes this far
            with self.going_on():
                translate(self.statement, self)
        self.statement = outer

    @contextmanager
    def going_on(self) -> Iterator[None]:
        """Note a refusal and go on, since the lines after it may show a kind that lifts it."""
        try:
            yield
        except Refusal as refusal:
            refusal.where = refusal.where or self.where(self.statement)
            self.program.refusals.append(refusal)

    def where(self, node: Any) -> str:
        return self.program.users_line(self, node.lineno)

    # Emitting code

    def emit(self, line: str) -> None:
        self.lines.append(line)

    @contextmanager
    def apart(self) -> Iterator[list[str]]:
        """Collect the lines that are emitted, to place them later."""
        outer, self.lines = self.lines, []
        try:
            yield self.lines
        finally:
            self.lines = outer

    def nest(self, header: str, lines: list[str]) -> None:
        self.lines += [header, *(f"    {line}" for line in lines or ["pass"])]

    @contextmanager
    def under(self, header: str) -> Iterator[None]:
        with self.apart() as lines:
            yield
        self.nest(header, lines)

    @contextmanager
    def counting(self, length: Any) -> Iterator[str]:
        with self.under(f"for {(place := self.fresh_name('i'))} in range({length}):"):
            yield place

    def fresh_name(self, stem: str = "t") -> str:
        self._temporaries += 1
        return f"_{stem}{self._temporaries}"

    def temporary(self, code: Any, stem: str = "t") -> str:
        self.emit(f"{(name := self.fresh_name(stem))} = {code}")
        return name

    def named(self, value: Value) -> Value:
        """A value whose code can be repeated at no cost."""
        return value if value.code.isidentifier() else self.pinned(value)

    def pinned(self, value: Value) -> Value:
        """A value that later lines cannot change."""
        if (
            value.is_constant
            or is_static(value.kind)
            or (value.code.startswith("_t") and value.code.isidentifier())
        ):
            return value
        if value.parts is not None:
            parts = tuple(map(self.pinned, value.parts))
            return replace(value, code=f"({''.join(f'{part}, ' for part in parts)})", parts=parts)
        return replace(value, code=self.temporary(value))

    def either(self, *branches: Callable[[], Any]) -> list[tuple[list[str], Any]]:
        """Translate alternatives, each from the same start. Returns their lines and results."""
        start, ends, results = self.variables.reaching, [], []
        for branch in branches:
            self.variables.reaching = start
            with self.apart() as lines:
                results.append((lines, branch()))
            ends.append(self.variables.reaching)
        self.variables.merge(ends)
        return results

    def choose(self, test: Value, yes: Callable[[], Value], no: Callable[[], Value]) -> Value:
        """`yes() if test else no()`."""
        if test.is_constant:
            return yes() if test.constant else no()
        (yes_lines, one), (no_lines, other) = self.either(yes, no)
        if (kind := wider(one.kind, other.kind)) is None:
            raise Refusal(f"a value that is either {in_words(one.kind)} or {in_words(other.kind)}")
        codes = []
        for lines, value in (yes_lines, one), (no_lines, other):
            with self.apart() as more:
                codes.append(convert(self, value, kind).code)
            lines += more
        if yes_lines or no_lines:
            code = self.fresh_name()
            self.nest(f"if {test}:", [*yes_lines, f"{code} = {codes[0]}"])
            self.nest("else:", [*no_lines, f"{code} = {codes[1]}"])
        elif codes[1] == "False":
            code = f"({test} and {codes[0]})"
        else:
            code = (
                f"({test} or {codes[1]})"
                if codes[0] == "True"
                else f"({codes[0]} if {test} else {codes[1]})"
            )
        return Value(code, kind, fresh=one.fresh and other.fresh)

    # Effects

    def affect(self, effect: Effect, is_last_act: bool = False) -> None:
        """`is_last_act` says that the statement reads nothing after this."""
        self.effects.append(effect)
        statement, loop = self.statement, self.loops[0].node if self.loops else None
        is_last_act &= not any(each.node is statement for each in self.loops)
        timed = Timed(
            effect,
            start_of(statement),
            is_last_act,
            end_of(loop or statement),
            loop and start_of(loop),
        )
        self.program.learn_member(self.facts.effects, timed)

    def effects_until(self, end: Position | None) -> list[Effect]:
        """Those that may come from the start of this statement to `end`, or else to its own end."""
        start = start_of(self.statement)

        def comes(each: Timed) -> bool:
            if end is None and each.statement == start:
                return not each.is_last_act
            if end is None:  # only a `for` goes on using its value, while its body runs
                is_inside = start < each.statement < end_of(self.statement)
                return is_inside and isinstance(self.statement, ast.For)
            first = each.loop or (each.latest if each.is_last_act else each.statement)
            return first < end and each.latest > start

        return [each.effect for each in self.facts.effects if comes(each)]
