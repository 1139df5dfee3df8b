"""How a model marks a method as an outcome or as an intervention."""

from collections.abc import Callable
from types import FunctionType
from typing import Any, Literal, NamedTuple, TypeVar, get_args

Method = TypeVar("Method", bound=Callable[..., Any])
Kind = Literal["share", "rate", "number", "label"]


class Outcome(NamedTuple):
    """A key of `summary()`, and a column of sweeps.

    A `share` is a fraction from 0 to 1, a `rate` is true or false in each run, a `number` is any
    other quantity, and a `label` names something, so that its mean would mean nothing.
    """

    title: str
    kind: Kind | None = None  # if it is to be told from the values
    method: str = ""

    def kind_for(self, value: Any) -> Kind:
        """Given one of its values."""
        if isinstance(value, bool):
            return self.kind or "rate"
        return self.kind or ("number" if isinstance(value, int | float | None) else "label")


def outcome(title: str, *, name: str = "", kind: Kind | None = None) -> Callable[[Method], Method]:
    """Make a model's method an outcome, under its own name unless `name` gives another."""
    if not isinstance(title, str):
        raise TypeError('an outcome needs a title, as in @outcome("Spread of opinions")')
    if kind not in (None, *get_args(Kind)):
        raise ValueError(f"an outcome's kind is one of {get_args(Kind)}, not {kind!r}")

    def mark(method: Method) -> Method:
        _function(method).outcome = name or method.__name__, title, kind
        return method

    return mark


def intervenes(title: str) -> Callable[[Method], Method]:
    """Make a model's method `(self, agent)` an intervention, under its own name."""
    if not isinstance(title, str):
        raise TypeError('an intervention needs a title, as in @intervenes("Silence them")')

    def mark(method: Method) -> Method:
        _function(method).intervenes = title
        return method

    return mark


def outcomes_of(cls: type) -> dict[str, Outcome]:
    """The most telling first, which puts a subclass's own before those that it inherits."""
    found: dict[str, Outcome] = {}
    for base in reversed(cls.__mro__):
        marks = {method: each.outcome for method, each in _methods(base, "outcome")}
        own = {name: Outcome(title, kind, method) for method, (name, title, kind) in marks.items()}
        found = {name: own[name] for name in own if name not in found} | found | own
    return found


def interventions_of(cls: type) -> dict[str, str]:
    """Each one's title, by name."""
    bases = reversed(cls.__mro__)
    return {name: each.intervenes for base in bases for name, each in _methods(base, "intervenes")}


def _methods(cls: type, mark: str) -> list[tuple[str, Any]]:
    members = vars(cls).items()
    return [
        (name, each)
        for name, each in members
        if isinstance(each, FunctionType) and hasattr(each, mark)
    ]


def _function(method: Any) -> Any:
    if not isinstance(method, FunctionType):
        raise TypeError(f"this marks a plain method, and not a {type(method).__name__}")
    return method
