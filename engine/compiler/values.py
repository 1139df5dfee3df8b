"""What the translator knows of an expression: its code, its kind and perhaps its value."""

import ast
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from engine.kinds import DTYPES, NOTHING, Items, Lanes, Scalar, Tuple, kind_of

VARIES: Any = object()

Position = tuple[int, int]  # a line and a column


def start_of(node: Any) -> Position:
    return node.lineno, node.col_offset


def end_of(node: Any) -> Position:
    return node.end_lineno, node.end_col_offset


class Refusal(Exception):
    """Something that the translator does not know. `what` names it, as in "a call to print"."""

    def __init__(self, what: str, where: str = "") -> None:
        self.what, self.where = what, where

    def __str__(self) -> str:
        return f"{self.where}: {self.what} does not compile, so it runs in Python"


@dataclass(frozen=True)
class Value:
    """`code` has no effect but a fault, so it may be repeated or moved."""

    code: str
    kind: Any
    constant: Any = VARIES
    fresh: bool = False  # a new sequence, which nothing else refers to
    parts: tuple["Value", ...] | None = None  # of a tuple that has just been made

    def __str__(self) -> str:
        return self.code

    @property
    def is_constant(self) -> bool:
        return self.constant is not VARIES


class Static:
    """A kind that has just one value, and so needs no code."""


@dataclass(frozen=True, eq=False)
class Known(Static):
    """A function, a class, a module or a dict."""

    thing: Any

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Known) and other.thing is self.thing

    def __hash__(self) -> int:
        return id(self.thing)


@dataclass(frozen=True)
class Held(Static):
    """An object such as the model, whose attributes are fields of the world."""

    path: str
    cls: type


@dataclass(frozen=True)
class Everyone(Static):
    """`model.agents`."""


@dataclass(frozen=True)
class Deferred(Static):
    """A lambda or a generator expression, which whatever takes it translates in place."""

    node: ast.Lambda | ast.GeneratorExp


@dataclass(frozen=True)
class Walk(Static):
    """How to go through a sequence. `at` takes a place that is known to be in range."""

    length: Value
    at: Callable[[str], Value]


@dataclass(frozen=True)
class Tally:
    """A set or a Counter. Its code is that of `library.tally`'s rows, in the order first met."""

    rows: Items
    cls: type


@dataclass(frozen=True)
class LinksOf:
    """`agent.links`, while no link can change. Its code is the agent's."""


@dataclass(frozen=True)
class PlaceOf:
    """`agent.pos`, or its neighbourhood, which only the grid can use. Its code is the agent's."""

    around: bool = False
    with_centre: bool = False


@dataclass(frozen=True)
class Method:
    """A bound method, or a built-in one if there is no function. Its code is the receiver's."""

    name: str
    receiver: Any
    function: Any = None


@dataclass(frozen=True)
class Super:
    after: type
    receiver: Any


def static(kind: Any) -> Value:
    return Value("0", kind)


def is_static(kind: Any) -> bool:
    return (
        is_static(kind.receiver) if isinstance(kind, Method | Super) else isinstance(kind, Static)
    )


def literal(constant: Any) -> Value:
    kind = kind_of(constant)
    if not isinstance(kind, Scalar) or kind.name in ("agent", "word"):
        raise Refusal(f"the constant {constant!r:.30}")
    if constant is None:
        code = str(NOTHING["none"])
    elif isinstance(constant, float) and not math.isfinite(constant):
        code = f"({constant})".replace("inf", "math.inf").replace("nan", "math.nan")
    else:
        code = f"({constant!r})" if str(constant).startswith("-") else repr(constant)
    return Value(code, kind, constant)


def tuple_of(parts: list[Value], cls: type = tuple) -> Value:
    code = f"({', '.join(map(str, parts))}{',' * (len(parts) == 1)})"
    return Value(code, Tuple(tuple(part.kind for part in parts), cls), parts=tuple(parts))


def is_a(kind: Any, *names: str) -> bool:
    return isinstance(kind, Scalar) and kind.name in names


def is_array(kind: Any) -> bool:
    return isinstance(kind, Lanes) or (isinstance(kind, Items) and kind.form == "array")


def holds_memory(kind: Any) -> bool:
    if isinstance(kind, Tuple):
        return any(map(holds_memory, kind.items))
    if isinstance(kind, Method):
        return holds_memory(kind.receiver)
    return isinstance(kind, Items | Tally)


def as_returned(kind: Any) -> Any:
    """Numba lets a function that counts no references return an array only inside a tuple."""
    return Tuple((kind,)) if isinstance(getattr(kind, "receiver", kind), Items | Tally) else kind


def dtype_name(kind: Items) -> str:
    """A list of tuples has a row for each, with the bits of each part."""
    name = DTYPES[kind.item.name] if isinstance(kind.item, Scalar) else "int64"
    return "int32" if kind.narrow else name.replace("bool_", "boolean")


def numba_type(kind: Any) -> str:
    match kind:
        case Scalar(name):
            return {"bool": "boolean", "float": "float64"}.get(name, "int64")
        case Items(item, ndim=ndim):
            return f"{dtype_name(kind)}[{':, ' * (ndim - 1 + isinstance(item, Tuple))}::1]"
        case Lanes(count):
            return f"Vector({count})"
        case Tuple(items):
            return f"types.Tuple([{', '.join(map(numba_type, items))}])"
        case Tally(rows):
            return numba_type(rows)
        case Method() | Super():
            return numba_type(kind.receiver)
    return "int64"


def in_words(kind: Any) -> str:
    """For a refusal."""
    match kind:
        case Scalar(name):
            return {"none": "None", "word": "text", "agent": "an agent"}.get(
                name, f"a {name} value"
            )
        case Items(form="array") | Lanes():
            return "an array"
        case Items() | Everyone() | LinksOf():
            return "a list"
        case Tuple(cls=cls) | Held(cls=cls) | Tally(cls=cls):
            return f"a {cls.__name__}"
        case Known(thing):
            return getattr(thing, "__name__", f"a {type(thing).__name__}")
        case PlaceOf():
            return "a place on the grid"
        case Method(name):
            return name
        case Deferred(ast.Lambda()):
            return "a lambda"
    return "an iterator"
