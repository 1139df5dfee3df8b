"""The engine's own functions: streams and hints."""

from typing import Any

from engine import hints, kinds, randomness, streams, wyrand
from engine.compiler import library
from engine.compiler.calls import handles
from engine.compiler.conversions import (
    allocated,
    item_at,
    whole,
)
from engine.compiler.scope import Scope
from engine.compiler.values import (
    Refusal,
    Value,
    in_words,
    literal,
)
from engine.kinds import BOOL, FLOAT, INT, Items, Scalar

LONGEST_WORK = 8  # looks for Ctrl-C, before compiled code comes up for air


def _native(function: Any, result: Scalar) -> None:
    def handler(scope: Scope, *numbers: Value) -> Value:
        if len(numbers) != function.py_func.__code__.co_argcount:
            raise Refusal(f"a call to {function.__name__} with the wrong arguments")
        codes = ", ".join(f"int64({whole(scope, each)})" for each in numbers)
        return Value(f"{function.__name__}({codes})", result)

    handles(function)(handler)


_native(streams.substream, INT)
_native(streams.pick, INT)
_native(streams.uniform, FLOAT)
_native(wyrand.following, INT)
_native(wyrand.below, INT)
_native(wyrand.fraction, FLOAT)


@handles(streams.permutation)
def permutation(scope: Scope, key: Value, count: Value) -> Value:
    order = allocated(scope, Items(INT), f"({whole(scope, count)},)")
    scope.emit(f"fill_permutation(int64({whole(scope, key)}), {order})")
    return order


@handles(kinds.checksum)
def _checksum(_scope: Scope, text: Value) -> Value:
    if text.kind != kinds.WORD:
        raise Refusal(f"{in_words(text.kind)} as the name of a stream")
    return Value(f"({text} & 0xFFFFFFFF)", INT)


@handles(hints.unchecked)
def _unchecked(scope: Scope, array: Value, place: Value) -> Value:
    item = item_at(scope, array, whole(scope, place))
    return Value(item.code, Scalar(item.kind.name))


@handles(randomness.large_below)
def _large_below(scope: Scope, _source: Value, _limit: Value) -> Value:
    """It is all but never reached, and would double the time to compile a small model."""
    scope.emit("require(False)")
    return literal(0)


handles(hints.links_may_change)(lambda scope: literal(scope.program.changes_links))
handles(hints.has_worked_long)(lambda _scope: Value(f"(w.polls >= {LONGEST_WORK})", BOOL))
handles(hints.note_step)(lambda scope, steps: scope.emit(f"note_step(w, ({steps},))"))
handles(library.is_float)(lambda _scope, values: literal(values.kind.item.name == "float"))
