"""What `model.name = value` does: a parameter is checked, and holds from the next step."""

from typing import Any

import numpy as np

from models import interventions
from models.mesa_versions import PortableModel
from models.parameters import ParameterError

_FIXED = ("step", "agent_class", "parameters", "link_table", "grid", "node_labels")
_PLAN = "_plan_intervention"


class Assigning(PortableModel):
    """A part of `OpinionModel`."""

    def __setattr__(self, name: str, value: Any) -> None:
        own = self.__dict__
        if "_description" in own and "_is_making_mesas_parts" not in own:
            if name in self.parameters.schema.declared:
                self._assign({name: value})
                return
            if name in _FIXED or name in self.without:
                raise AttributeError(f"a model's {name} cannot be assigned")
        if isinstance(value, np.generic):
            value = value.item()
        elif type(value) is np.ndarray and value.flags.writeable and value is not own.get(name):
            value = value.copy()
        object.__setattr__(self, name, value)

    def _put(self, **attributes: Any) -> None:
        """Set attributes as they are, with no check and no copy: quicker than assigning each."""
        self.__dict__.update(attributes)

    def range_of(self, name: str) -> tuple[float, ...] | None:
        """For the compiler: a parameter's limits; nothing if Python must assign it; else None."""
        declared = self.parameters.schema.declared.get(name)
        if declared is None:
            return () if name in _FIXED or name in self.without else None
        if self._on_change(name) or declared.only or declared.choices or declared.also:
            return ()
        return () if self._description.acts_only_at_setup(name) else declared.limits

    def _assign(self, values: dict[str, Any]) -> None:
        own, declared = self.__dict__, self.parameters.schema.declared
        for name in values:
            if name in declared and self._description.acts_only_at_setup(name):
                problem = "acts only at set-up, so it cannot be changed: make a new model"
                raise ParameterError(name, f"{name} {problem}")
        before, parameters = dict(own), self.parameters.changed(values)
        own.update({name: parameters.as_attributes[name] for name in values}, parameters=parameters)
        methods = dict.fromkeys(filter(None, map(self._on_change, values)))
        try:
            # An intervention is planned last, since the others may make the run longer.
            for method in sorted(methods, key=lambda method: method == _PLAN):
                getattr(self, method)(values, before["parameters"])
        except ParameterError:
            own.update(before)
            raise

    def _on_change(self, name: str) -> str:
        """The method that must follow an assignment to this parameter, if any."""
        if name in interventions.NAMES and self._description.interventions:
            return _PLAN
        if name == "max_steps":
            return "_follow_max_steps"
        return self.parameters.schema.declared[name].on_change
