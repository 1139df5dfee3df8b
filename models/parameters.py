"""How a model or an agent declares a parameter, and how one value for it is checked.

The keyword, the `--set` name, the page's control and the manual's row all come from this.
"""

import difflib
import math
import reprlib
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, Self

from engine.declarations import Declared
from engine.kinds import Member

SEED_LIMIT = 10**15  # of the seeds that we draw: a spreadsheet keeps 15 digits

Kind = Literal["integer", "number", "flag", "choice", "text", "data"]

_TRUTHS = dict.fromkeys(("true", "t", "yes", "y", "on", "1", "1.0"), True)
_TRUTHS |= dict.fromkeys(("false", "f", "no", "n", "off", "0", "0.0"), False)

_show = reprlib.Repr()
_show.maxstring = _show.maxother = 80


class ParameterError(ValueError):
    """A wrong name or value. `name` says which parameter, so a page can point at its control."""

    def __init__(self, name: str, message: str) -> None:
        super().__init__(name, message)
        self.name = name

    def __str__(self) -> str:
        return str(self.args[1])

    @classmethod
    def bad_value(cls, name: str, value: Any, problem: str) -> Self:
        return cls(name, f"{name}={' '.join(_show.repr(value).split())} {problem}")


@dataclass(eq=False)
class Parameter(Declared):
    """All that is known about one parameter. `parameter` says what the fields mean."""

    default: Any
    meaning: str
    kind: Kind
    low: float | None = None
    high: float | None = None
    choices: tuple[Any, ...] = ()
    symbol: str = ""
    only: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)
    by_node: bool | str = False
    at_setup: bool = False
    above_low: bool = False  # `low` itself is not allowed
    also: str = ""  # what else it takes, in words: arrays, tables, graphs
    takes_file: bool = False  # text that is not a choice or a number names a file
    rare: bool = False  # folded away on the page
    for_intervention: str = ""  # sweeps and the page leave it out beside any other
    on_change: str = ""  # the model's method to call when it has been assigned
    keyword: str = ""  # if the model has a property of that name, for the settled value
    name: str = ""

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = self.keyword or name

    def __get__(self, holder: Any, owner: type | None = None) -> Any:
        if holder is None or isinstance(holder, Member):
            return super().__get__(holder, owner)
        # A model's value is in its own __dict__, where Python looks first.
        raise AttributeError(f"{type(holder).__name__} has no value for {self.name}")

    def starting_at(self, value: Any) -> Self:
        return replace(self, default=self.checked(value))

    def fallback(self) -> Callable[[Any], Any]:
        return _reader(self.name, bool(self.by_node))

    def checked(self, given: Any) -> Any:
        """The value to use. Text such as "0.3" and NumPy's numbers become Python's own."""
        value = _as_python(given)
        if self.kind in ("integer", "number"):
            number = _as_number(value)
            if number is not None and self._is_in_range(number):
                if self.kind == "number":
                    return number if self.also else float(number)
                if math.isfinite(number) and number % 1 == 0:
                    return int(number)
            if number is None and self.also and not isinstance(value, bool):
                return value
        elif self.kind == "flag":
            if (truth := _TRUTHS.get(str(value).lower())) is not None:
                return truth
        elif self.kind == "choice":
            for choice in self.choices:
                if _is_choice(value, choice):
                    return choice
            if self.also:
                return value
        elif self.kind == "data":
            number = _as_number(value) if self.by_node else None  # one for everyone
            return value if number is None else number
        elif isinstance(value, str | int | float):
            return str(value)
        raise self.not_allowed(given)

    def not_allowed(self, value: Any) -> ParameterError:
        hint = suggest(value, map(str, self.choices)) if isinstance(value, str) else ""
        problem = f"is not allowed: it must be {self.allowed}.{hint}"
        return ParameterError.bad_value(self.name, value, problem)

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        if self.kind in ("flag", "text"):
            return "true or false" if self.kind == "flag" else "text"
        options = [repr(choice) for choice in self.choices]
        if self.kind in ("integer", "number"):
            number = "a whole number" if self.kind == "integer" else "a number"
            options.append(number + self._range)
        if not self.also:
            return in_words(options or ["anything"])
        return f"{in_words(options)}; or {self.also}" if options else self.also

    @property
    def limits(self) -> tuple[float, float]:
        """The least and the greatest number that it takes."""
        low = -math.inf if self.low is None else self.low
        high = math.inf if self.high is None else self.high
        return math.nextafter(low, math.inf) if self.above_low else low, high

    @property
    def _range(self) -> str:
        low, high = self.low, self.high
        if low is None:
            return "" if high is None else f" of at most {high:,}"
        if self.above_low:
            return f" above {low:,}" + ("" if high is None else f" and at most {high:,}")
        return f" of at least {low:,}" if high is None else f" from {low:,} to {high:,}"

    def _is_in_range(self, number: float) -> bool:
        low, high = self.limits
        return low <= number <= high


def parameter(
    default: Any,
    meaning: str = "",
    *,
    low: float | None = None,
    high: float | None = None,
    choices: Iterable[Any] = (),
    symbol: str = "",
    only: Mapping[str, Any] | None = None,
    by_node: bool | str = False,
    at_setup: bool = False,
    **details: Any,
) -> Any:
    """Declare a parameter in a model's class or an agent's. Its type is its default's.

    only: where it applies, as in `{"voters": "fixed"}`. Elsewhere it may not be given.
    by_node: it takes a value for each node, as an array in node order or a table, and code gets
        an array. Text here names the table's column, if that is not the parameter's name.
    at_setup: it cannot be assigned later. That is assumed if only `__init__` reads it.
    """
    default, choices = _as_python(default), tuple(choices)
    conditions = {
        name: tuple(needed) if isinstance(needed, tuple | list | set) else (needed,)
        for name, needed in (only or {}).items()
    }
    if by_node:
        details |= {"also": "an array in node order or a table by node", "takes_file": True}
    is_number = low is not None or high is not None
    kind = details.pop("kind", None) or _kind(default, bool(choices), is_number, bool(by_node))
    declared = Parameter(
        default, meaning, kind, low, high, choices, symbol, conditions, by_node, at_setup, **details
    )
    if default is not None:
        replace(declared, name="the default").checked(default)
    return declared


def in_words(options: Iterable[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def suggest(wrong: object, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or nothing if none is near."""
    close = difflib.get_close_matches(str(wrong).lower(), list(options), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


def _kind(default: Any, has_choices: bool, has_limits: bool, by_node: bool) -> Kind:
    if has_choices:
        return "choice"
    if by_node and default is not None:
        return "number"
    kinds: dict[type, Kind] = {bool: "flag", int: "integer", float: "number", str: "text"}
    return kinds.get(type(default), "number" if has_limits and not by_node else "data")


def _as_python(value: Any) -> Any:
    """NumPy's numbers become Python's own."""
    return value.item() if getattr(value, "shape", None) == () else value


def _as_number(value: Any) -> float | None:
    if isinstance(value, str):
        try:
            return int(value) if value.isdecimal() else float(value)
        except ValueError:
            return None
    return value if isinstance(value, int | float) and not isinstance(value, bool) else None


def _is_choice(value: Any, choice: Any) -> bool:
    if isinstance(choice, bool):
        return isinstance(value, str | int) and _TRUTHS.get(str(value).lower()) is choice
    if isinstance(choice, int | float):
        return _as_number(value) == choice
    names = (choice, getattr(choice, "name", choice))  # an Enum's member may be given by name
    return value is choice or (isinstance(value, str) and value in names)


@cache
def _reader(name: str, by_node: bool) -> Callable[[Any], Any]:
    def own_entry(agent: Any) -> Any:
        values = getattr(agent.model, name)
        return None if values is None else float(values[agent.index])

    def shared_value(agent: Any) -> Any:
        return getattr(agent.model, name)

    return own_entry if by_node else shared_value
