"""Translates an entry function and all that it reaches, in passes, until no pass learns more."""

import ast
import hashlib
import inspect
import itertools
import re
import sys
from types import SimpleNamespace
from typing import Any, NamedTuple

from engine import sources
from engine.compiler import statements, whitelist  # noqa: F401 (they register)
from engine.compiler.scope import Effect, Facts, Scope
from engine.compiler.values import Held, Refusal, Value, as_returned, is_static, numba_type, static
from engine.compiler.world import World, is_engines
from engine.kinds import NONE, word_number
from engine.population import Population

MOST_PASSES = 50
PREAMBLE = """\
import math

from numba import types
from numba.types import boolean, float64, int8, int32, int64

from engine.compiler.machine.intrinsics import Fault, Request
from engine.compiler.machine.lanes import *
from engine.compiler.machine.memory import *
from engine.compiler.machine.numbers import *
from engine.compiler.machine.slots import *
from engine.compiler.machine.unit import Unit
from engine.streams import fill_permutation, pick, substream, uniform
from engine.vectors import total
from engine.wyrand import below, following, fraction
"""
# Their insides are far from what compiles, and no refusal there would help the user.
_LIBRARIES = {"numpy", "scipy", "pandas", "networkx", "matplotlib", "numba", "sklearn", "torch"}


class Translated(NamedTuple):
    name: str
    returns: Any
    returns_fresh: bool
    effects: frozenset[Effect]
    allocates: bool
    has_long_loops: bool
    is_empty: bool  # so that it need not be called, or compiled
    is_trusted: bool
    refusal: Refusal | None


class Program:
    """`source` is the generated module, unless there is a `refusal`.

    `trusted` has the digests of functions that are known to assign only valid values.
    """

    def __init__(
        self, entry: Any, population: Population, roots: SimpleNamespace, trusted: frozenset[str]
    ) -> None:
        self.world = World(population, roots)
        self.world.look_up(population.agent_class, "__init__")
        self.trusted = trusted
        self.reserved = _reserved_names()
        self.requests: list[tuple[str, str]] = []  # what a `Request` may ask for
        self.changes_links = False
        self._facts: dict[Any, Facts] = {}
        self._stack: list[Scope] = []
        paths = {"model": roots.model, "given": roots.given}
        arguments = {path: static(Held(path, type(each))) for path, each in paths.items()}
        for _ in range(MOST_PASSES):
            self.has_learned = False
            self.refusals: list[Refusal] = []
            self.digests: set[str] = set()  # of the functions reached, but for the engine's own
            self.places: dict[str, str] = {}  # where each generated function came from
            self._translated: dict[Any, Translated] = {}
            self._texts: list[str] = []
            self._types: dict[str, str] = {}
            self._opening: list[str] = []
            self.world.selections.clear()
            main = self.translate(entry, entry.__name__, arguments)
            if not self.has_learned:
                break
        else:
            self.refusals.append(
                Refusal("a program whose types never settle", self.places[main.name])
            )
        self.refusal = self.refusals[0] if self.refusals else None
        self.source = "" if self.refusal else self._module(main)

    def translate(self, function: Any, called_as: str, arguments: dict[str, Value]) -> Translated:
        """The version of a function for arguments of these kinds."""
        is_held_turn = bool(self._stack) and self._stack[-1].calls_held_turn
        key = function, called_as, is_held_turn, tuple(value.kind for value in arguments.values())
        if key not in self._translated:
            definition = self._definition(function)
            scope = Scope(self, function, definition, self._facts.setdefault(key, Facts()))
            scope.is_held_turn = is_held_turn
            self._stack.append(scope)
            try:
                self._translated[key] = self._translate(scope, called_as, arguments)
            finally:
                self._stack.pop()
        return self._translated[key]

    def learn(self, holder: Any, name: str, value: Any) -> None:
        if getattr(holder, name) != value:
            setattr(holder, name, value)
            self.has_learned = True

    def learn_member(self, members: set[Any], member: Any) -> None:
        self.has_learned |= member not in members
        members.add(member)

    def request(self, what: str, name: str) -> str:
        """The line that asks Python for more room."""
        if (what, name) not in self.requests:
            self.requests.append((what, name))
        return f"raise Request({self.requests.index((what, name))})"

    def select_once(self, lines: list[str], agents: Value) -> Value:
        """These lines, which choose these agents, run as compiled code is entered."""
        # No attribute's name in the code begins with an underscore.
        self.world.selections.append(name := f"_chosen{len(self.world.selections)}")
        keep = f"w.{name}, w.{name}_0 = start_of({agents}, w.{name}), len({agents})"
        self._opening += [*lines, keep]
        return Value(f"view(w.{name}, 0, (w.{name}_0,))", agents.kind)

    def blank(self, kind: Any) -> str:
        """The code of some value of this kind, for a variable that has yet to be set."""
        return f"blank({self._types.setdefault(numba_type(kind), f'TYPE__{len(self._types)}')})"

    def users_line(self, scope: Scope, line: int) -> str:
        """A place in this function or, if it is the engine's, the user's line that led to it."""
        for each in reversed(self._stack):
            if not is_engines(each.function):
                line = line if each is scope else each.statement.lineno
                return f"{each.function.__code__.co_filename}, line {line}"
        return f"class {self.world.population.agent_class.__name__}"

    def _definition(self, function: Any) -> sources.Definition:
        package, name = str(function.__module__).partition(".")[0], function.__qualname__
        if package in _LIBRARIES or package in sys.stdlib_module_names - {"random"}:
            raise Refusal(f"a call to {package}'s {name}")
        if any(scope.function is function for scope in self._stack):
            raise Refusal(f"{name}, which calls itself,")
        code = self.world.look_up(function, "__code__")
        if (definition := sources.definition_of(code)) is None:
            problem = f"{name}, whose source is missing or has changed since it was loaded,"
            raise Refusal(problem, f"{code.co_filename}, line {code.co_firstlineno}")
        if code.co_flags & inspect.CO_GENERATOR:
            raise Refusal(f"the generator function {name}")
        return definition

    def _translate(self, scope: Scope, called_as: str, arguments: dict[str, Value]) -> Translated:
        earlier, function = len(self.refusals), scope.function
        parameters = {}
        with scope.going_on():
            for place, (name, value) in enumerate(arguments.items()):
                given = value if is_static(value.kind) else Value(f"_{place}", value.kind)
                with scope.apart() as lines:
                    scope.variables.bind(name, given, scope.definition)
                # Most need no conversion, and can come in under their own names.
                code, _, source = lines[0].partition(" = ") if lines else ("", "", "")
                if not is_static(value.kind):
                    parameters[code if source == given.code else given.code] = numba_type(
                        value.kind
                    )
                scope.lines += lines[source == given.code :]
            scope.block(
                [*sources.statements_of(scope.definition), _return_at_end(scope.definition)]
            )

        text = repr((called_as, sources.digest_of(scope.definition), sorted(set(scope.constants))))
        digest = hashlib.sha256(text.encode()).hexdigest()[:12]
        is_known = is_engines(function) and called_as == function.__name__
        if not is_known:
            self.digests.add(digest)
        is_trusted = scope.calls_only_trusted and (is_known or digest in self.trusted)
        self.learn(scope.facts, "is_trusted", is_trusted)

        name, returns = self._new_name(function), scope.facts.returns or NONE
        self.places[name] = self.users_line(scope, scope.definition.lineno)
        result = (
            "types.none"
            if returns == NONE or is_static(returns)
            else numba_type(as_returned(returns))
        )
        body = scope.variables.openings() + scope.lines
        with scope.apart() as lines:
            scope.emit(f"@unit.function({result}({', '.join(['W', *parameters.values()])}))")
            scope.nest(f"def {name}({', '.join(['w', *parameters])}):", body)
        is_empty = body == ["return"] and len(self._stack) > 1
        self._texts += ["\n".join(lines)] * (not is_empty)
        refusal = self.refusals[earlier] if len(self.refusals) > earlier else None
        effects = frozenset(scope.effects)
        return Translated(
            name,
            returns,
            scope.returns_fresh,
            effects,
            bool(scope.allocations),
            bool(scope.long_loops),
            is_empty,
            is_trusted,
            refusal,
        )

    def _new_name(self, function: Any) -> str:
        parts = [
            str(function.__module__),
            *function.__qualname__.replace(".<locals>", "").split("."),
        ]
        stem = "__".join(
            re.sub(r"\W", "", part.rpartition(".")[2]).strip("_") for part in parts[-2:]
        )
        names = itertools.chain([stem], (f"{stem}__{count}" for count in itertools.count(2)))
        return next(name for name in names if name not in self.places)

    def _module(self, main: Translated) -> str:
        slots = "".join(f"    {name}={kind},\n" for name, kind in self.world.slots().items())
        words = "".join(
            f"{name} = {word_number(word)}\n" for word, name in self.world.words.items()
        )
        words += "".join(f"{name} = {spelled}\n" for spelled, name in self._types.items())
        body = ["w = enter(W, memory)", *self._opening, f"{main.name}(w)", "leave(w)"]
        entry = "@unit.entry\ndef entry(memory):\n" + "".join(f"    {line}\n" for line in body)
        head = f"{PREAMBLE}\nunit = Unit(__name__)\n{words}W = World(\n    __name__,\n{slots})"
        return "\n\n\n".join([head, *self._texts, entry])


def _return_at_end(definition: Any) -> Any:
    end = {"lineno": definition.end_lineno, "col_offset": definition.end_col_offset}
    return ast.Return(None, **end, end_lineno=end["lineno"], end_col_offset=end["col_offset"])


def _reserved_names() -> set[str]:
    namespace: dict[str, Any] = {}
    exec(PREAMBLE, namespace)
    return {*namespace, "w", "W", "unit", "entry", "len", "range", "abs", "min", "max"}
