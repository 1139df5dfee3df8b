"""How a model declares its parameters, and how the values that users give are checked.

Validation, command-line help, dashboard controls and the reference tables all come from these
declarations. Nothing here imports numba or Mesa.
"""

import difflib
import math
import reprlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, Literal, Self, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError

SEED_LIMIT = 10**15  # of the seeds that we draw: a spreadsheet keeps 15 digits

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


@dataclass(frozen=True)
class Declaration:
    """All that is known about one parameter."""

    default: Any
    meaning: str
    symbol: str = ""  # the paper's
    low: float | None = None
    high: float | None = None
    above_low: bool = False  # `low` itself is not allowed
    choices: tuple[str, ...] = ()
    also: str = ""  # what else it takes, in words: arrays, tables, graphs
    takes_file: bool = False  # text that is not a choice or a number names a file
    rare: bool = False  # folded away in the dashboard
    only: Mapping[str, tuple[Any, ...]] = field(default_factory=dict)  # where it applies
    name: str = ""
    kind: Literal["integer", "number", "flag", "choice", "data"] = "data"

    @property
    def allowed(self) -> str:
        """The values it takes, in words."""
        if self.kind == "flag":
            return "true or false"
        options = [repr(choice) for choice in self.choices]
        if self.low is not None:
            noun = "a whole number" if self.kind == "integer" else "a number"
            if self.high is None:
                options.append(f"{noun} of at least {self.low:,}")
            elif self.above_low:
                options.append(f"{noun} above {self.low:,} and at most {self.high:,}")
            else:
                options.append(f"{noun} from {self.low:,} to {self.high:,}")
        if not self.also:
            return in_words(options)
        return f"{in_words(options)}; or {self.also}" if options else self.also


def parameter(default: Any, meaning: str, **details: Any) -> Any:
    """Declare a field of a `Parameters` class. `details` are fields of `Declaration`."""
    declared = Declaration(default, meaning, **details)
    limits: dict[str, Any] = {}
    if not declared.also:
        limits = {"gt" if declared.above_low else "ge": declared.low, "le": declared.high}
    info = Field(default, description=meaning, **limits)
    info.metadata.append(declared)
    return info


def in_words(options: Iterable[str]) -> str:
    *others, last = options
    return f"{', '.join(others)} or {last}" if others else last


def suggest(wrong: object, options: Iterable[str]) -> str:
    """A sentence that offers the nearest option, or nothing if none is near."""
    close = difflib.get_close_matches(str(wrong).lower(), list(options), n=1)
    return f" Did you mean {close[0]!r}?" if close else ""


class Parameters(BaseModel):
    """A model's checked parameters. Make one with `parse`."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @classmethod
    @cache
    def declarations(cls) -> dict[str, Declaration]:
        declared = {}
        for name, info in cls.model_fields.items():
            [given] = [item for item in info.metadata if isinstance(item, Declaration)]
            choices = get_args(info.annotation) if get_origin(info.annotation) is Literal else ()
            given = replace(given, name=name, choices=choices or given.choices)
            declared[name] = replace(given, kind=_kind(info.annotation, given))
        return declared

    @classmethod
    def parse(
        cls,
        values: Mapping[str, Any],
        *,
        implied: Mapping[str, Any] | None = None,
        leave_out: bool = False,
    ) -> Self:
        """Check values, and read the files that they name. Text such as "0.3" is converted.

        None counts as not given. `implied` holds what an agent class settles. A value that cannot
        apply is an error or, with `leave_out`, is dropped: `model_fields_set` has what was kept.
        """
        parameters = cls.draft({**(implied or {}), **_given(values)})
        for name, value in (implied or {}).items():
            if getattr(parameters, name) != value:
                problem = f"disagrees with agent_class, which makes it {value!r}"
                raise ParameterError.bad_value(name, values[name], problem)
        reasons = parameters.inapplicable()
        for name, value in _given(values).items():
            if _is_blank(value):
                # A sweep's table has a blank where a parameter did not apply to a run.
                if name not in reasons and cls.declarations()[name].default is not None:
                    raise cls.not_allowed(name, value)
            elif name in reasons:
                if not leave_out:
                    raise ParameterError.bad_value(name, value, f"cannot apply: {reasons[name]}")
                others = {key: kept for key, kept in values.items() if key != name}
                return cls.parse(others, implied=implied, leave_out=True)
        parameters.settle()
        return parameters

    @classmethod
    def draft(cls, values: Mapping[str, Any]) -> Self:
        """Check each value on its own. That is enough to ask which parameters apply."""
        declared = cls.declarations()
        for name in values:
            if name not in declared:
                hint = suggest(name, declared) or f" The parameters are {', '.join(declared)}."
                hint = " Give the seed as rng." if name == "seed" else hint
                raise ParameterError(name, f"there is no parameter {name!r}.{hint}")
        plain = {
            name: cls._plain(declared[name], value)
            for name, value in _given(values).items()
            if not _is_blank(value)
        }
        try:
            return cls.model_validate(plain)
        except ValidationError as error:
            name = str(error.errors()[0]["loc"][0])
            raise cls.not_allowed(name, values[name]) from None

    @classmethod
    def not_allowed(cls, name: str, value: Any) -> ParameterError:
        declared = cls.declarations()[name]
        hint = suggest(value, declared.choices) if isinstance(value, str) else ""
        problem = f"is not allowed: it must be {declared.allowed}.{hint}"
        return ParameterError.bad_value(name, value, problem)

    def inapplicable(self) -> dict[str, str]:
        """The parameters that can have no effect beside the others' values, and why."""
        reasons: dict[str, str] = {}
        for name, declared in self.declarations().items():
            for other, needed in declared.only.items():
                value = getattr(self, other)
                if not (isinstance(value, str | bool | None) and value in needed):
                    options = in_words("left out" if v is None else repr(v) for v in needed)
                    reasons.setdefault(name, f"it needs {other} to be {options}")
        return reasons

    def settle(self) -> None:
        """Work out defaults that depend on other values, and check the values together."""

    def in_effect(self) -> dict[str, Any]:
        """Every parameter that applies, with the value that the run uses."""
        reasons = self.inapplicable()
        return {name: getattr(self, name) for name in self.declarations() if name not in reasons}

    def given(self, name: str) -> bool:
        return name in self.model_fields_set

    def derive(self, **values: Any) -> None:
        """For `settle`: set values that follow from the others."""
        self.__dict__.update(values)

    def require(self, holds: Any, name: str, problem: str) -> None:
        if not holds:
            raise ParameterError.bad_value(name, getattr(self, name), problem)

    @classmethod
    def _plain(cls, declared: Declaration, value: Any) -> Any:
        """Turn NumPy scalars and numbers typed as text into Python's own."""
        if getattr(value, "shape", None) == ():
            value = value.item()
        if declared.kind in ("integer", "number"):
            if isinstance(value, bool):
                raise cls.not_allowed(declared.name, value)
            if isinstance(value, str):
                try:
                    return float(value)
                except ValueError:
                    return value
        return value


def _given(values: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _is_blank(value: Any) -> bool:
    return (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"


def _kind(annotation: Any, declared: Declaration) -> Any:
    types = get_args(annotation) or (annotation,)
    if bool in types:
        return "flag"
    if declared.choices:
        return "choice"
    if declared.low is None:
        return "data"
    return "integer" if int in types else "number"
