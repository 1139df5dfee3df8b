"""A model's parameters as a whole: which there are, and one checked set of values for them."""

import copy
import math
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from models import starting_values
from models.parameters import Parameter, ParameterError, in_words, suggest


@dataclass(frozen=True)
class Schema:
    """The parameters of one model with one agent class."""

    declared: dict[str, Parameter]
    values_class: type["Parameters"]
    implied: dict[str, Any]  # by the agent class

    def parse(self, values: Mapping[str, Any], *, leave_out: bool = False) -> Any:
        """Check values, and read the files that they name.

        None counts as not given. A value that cannot apply is an error or, with `leave_out`, is
        dropped: `given_names` has what was kept.
        """
        given = {name: value for name, value in values.items() if value is not None}
        parameters = self.draft(self.implied | dict.fromkeys(values.keys() - self.implied) | given)
        for name, value in self.implied.items():
            if getattr(parameters, name) != value:
                problem = f"disagrees with agent_class, which makes it {value!r}"
                raise ParameterError.bad_value(name, values[name], problem)
        reasons = parameters.inapplicable() if leave_out else parameters.ruled_out()
        for name, value in given.items():
            if _is_blank(value):
                # A sweep's table has a blank where a parameter did not apply to a run.
                is_optional = self.declared[name].default is None
                if not is_optional and name not in parameters.inapplicable():
                    raise self.declared[name].not_allowed(value)
            elif name in reasons:
                if not leave_out:
                    raise ParameterError.bad_value(name, value, f"cannot apply: {reasons[name]}")
                others = {key: kept for key, kept in given.items() if key != name}
                return self.parse(others, leave_out=True)
        parameters.settle()
        return parameters

    def draft(self, values: Mapping[str, Any]) -> Any:
        """Check each value on its own. That is enough to ask which parameters apply."""
        given = self.checked(values)
        defaults = {name: each.default for name, each in self.declared.items()}
        return self.values_class(self, defaults | given, frozenset(given))

    def checked(self, values: Mapping[str, Any]) -> dict[str, Any]:
        for name in values:
            if name not in self.declared:
                hint = " Give the seed as rng." if name == "seed" else suggest(name, self.declared)
                hint = hint or f" The parameters are {', '.join(self.declared)}."
                raise ParameterError(name, f"there is no parameter {name!r}.{hint}")
        return {
            name: self.declared[name].checked(value)
            for name, value in values.items()
            if value is not None and not _is_blank(value)
        }


class Parameters:
    """Checked values, as attributes. A subclass reads a model's files and checks them together."""

    schema: Schema
    given_names: frozenset[str]

    def __init__(self, schema: Schema, values: dict[str, Any], given: frozenset[str]) -> None:
        vars(self).update(values, schema=schema, given_names=given, _by_node={})

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...

    def __setattr__(self, name: str, value: Any) -> None:
        raise AttributeError(f"to change a parameter, assign to model.{name}")

    def __repr__(self) -> str:
        values = (f"{name}={value!r}" for name, value in self.in_effect().items())
        return f"Parameters({', '.join(values)})"

    def changed(self, values: Mapping[str, Any]) -> Self:
        """A copy with these values, each of which must apply. None puts back the default."""
        given = self.schema.checked(values)
        for name, value in values.items():
            if _is_blank(value):
                raise self.schema.declared[name].not_allowed(value)
        other = copy.copy(self)
        vars(other).pop("as_attributes", None)
        other.derive(**{name: self.schema.declared[name].default for name in values} | given)
        kept = {name: array for name, array in self._by_node.items() if name not in values}
        other.derive(given_names=self.given_names - values.keys() | given.keys(), _by_node=kept)
        reasons = other.ruled_out()
        for name in reasons.keys() & given.keys():
            raise ParameterError.bad_value(name, given[name], f"cannot apply: {reasons[name]}")
        other.settle()
        return other

    def ruled_out(self) -> dict[str, str]:
        """The parameters that can have no effect beside the others' values, and why."""
        reasons: dict[str, str] = {}
        for name, declared in self.schema.declared.items():
            for other, needed in declared.only.items():
                value = getattr(self, other)
                if not (isinstance(value, str | int | float | None) and value in needed):
                    options = in_words("left out" if v is None else repr(v) for v in needed)
                    reasons.setdefault(name, f"it needs {other} to be {options}")
        return reasons

    def inapplicable(self) -> dict[str, str]:
        """As `ruled_out`, with those that only a call of `model.intervene` could give an effect."""
        return self.ruled_out() | {
            name: f"it needs intervention to be {declared.for_intervention!r}"
            for name, declared in self.schema.declared.items()
            if declared.for_intervention and declared.for_intervention != self.intervention
        }

    def settle(self) -> None:
        """Work out defaults that depend on other values, and check the values together."""
        for name, declared in self.schema.declared.items():
            if declared.by_node:
                self.by_node(name)  # read now, so that faults show before any run

    def in_effect(self) -> dict[str, Any]:
        """Every parameter that applies, with the value that the run uses."""
        reasons = self.inapplicable()
        return {name: getattr(self, name) for name in self.schema.declared if name not in reasons}

    def as_given(self) -> dict[str, Any]:
        """The keywords that would make these values again."""
        reasons = self.ruled_out()
        return {
            name: getattr(self, name)
            for name in self.schema.declared
            if self.given(name) and name not in reasons
        }

    @cached_property
    def as_attributes(self) -> dict[str, Any]:
        """The values as a model holds them."""
        return {
            name: self.by_node(name) if declared.by_node else getattr(self, name)
            for name, declared in self.schema.declared.items()
            if not declared.keyword
        }

    def by_node(self, name: str) -> np.ndarray | None:
        """A parameter's value for each node, in node order."""
        if name not in self._by_node:
            declared, given = self.schema.declared[name], getattr(self, name)
            if given is not None:
                given = starting_values.by_node(declared, given, self.labels)
            self._by_node[name] = given
        return self._by_node[name]

    def node_number(self, name: str, label: Any) -> int:
        """The place in node order of a label given for parameter `name`; 7 also finds "7"."""
        if isinstance(label, float) and label.is_integer():
            label = int(label)
        for candidate in (label, str(label)):
            if candidate in self._node_numbers:
                return self._node_numbers[candidate]
        raise ParameterError(name, f"{name} names {label!r}, which is not a node of the network")

    @cached_property
    def _node_numbers(self) -> dict[Hashable, int]:
        numbers: dict[Hashable, int] = {label: place for place, label in enumerate(self.labels)}
        return {str(label): place for label, place in numbers.items()} | numbers

    @property
    def labels(self) -> Sequence[Hashable]:
        return range(1)

    def given(self, name: str) -> bool:
        return name in self.given_names

    def derive(self, **values: Any) -> None:
        """For `settle`: set values that follow from the others."""
        vars(self).update(values)

    def require(self, holds: Any, name: str, problem: str) -> None:
        if not holds:
            raise ParameterError.bad_value(name, getattr(self, name), problem)

    def not_allowed(self, name: str, value: Any) -> ParameterError:
        return self.schema.declared[name].not_allowed(value)


def _is_blank(value: Any) -> bool:
    return (isinstance(value, float) and math.isnan(value)) or type(value).__name__ == "NAType"
