"""A Mesa agent whose attributes are its row of the population's columns."""

from typing import Any, NoReturn

import mesa

from engine.declarations import Declaring
from engine.kinds import Member
from engine.links import Link
from engine.population import Population, is_computed

_FIXED = frozenset(("model", "index", "unique_id", "_population", "__class__", "__dict__"))


class RowAgent(Member, mesa.Agent, metaclass=Declaring):
    """The model makes one for each node, and calls its `__init__` in node order."""

    model: Any
    _population: Population

    def __init__(self, model: Any, index: int) -> None:
        if "_population" not in vars(self):
            raise TypeError("a model makes its own agents, one for each node: set its agent_class")

    @property
    def pos(self) -> Any:
        """Where Mesa's grid has the agent: its node's label."""
        return self.model.node_labels[self.index]

    @property
    def neighbors(self) -> list[Any]:
        """Those whom the agent listens to: in node order, with new ones last."""
        return self._population.neighbors(self.index)

    @property
    def links(self) -> list[Link]:
        """For each neighbour: the `other` agent, and the link's `sign` and `weight`."""
        return self._population.links(self.index)

    def link(self, other: Any, sign: int = 1, weight: float = 1) -> None:
        """Make a link to another agent, or update it."""
        self.model.link_table.put(self.index, self._place_of(other), sign, weight)

    def unlink(self, other: Any) -> None:
        self.model.link_table.drop(self.index, self._place_of(other))

    def is_linked(self, other: Any) -> bool:
        return self.model.link_table.find(self.index, self._place_of(other)) >= 0

    def remove(self) -> NoReturn:
        raise NotImplementedError("agents cannot be removed: every node keeps its agent")

    def _place_of(self, other: Any) -> int:
        if not isinstance(other, RowAgent) or other.model is not self.model:
            raise TypeError(f"a link joins two agents of one model, and {other!r} is not one")
        return other.index

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") or name in _FIXED:
            raise AttributeError(name)
        if hasattr(type(self), name):  # a property raised: let it say why
            return object.__getattribute__(self, name)
        return self._population.load(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        if is_computed(type(self), name) and name not in _FIXED:
            object.__setattr__(self, name, value)
        elif name in _FIXED:
            raise AttributeError(f"an agent's {name} cannot be changed")
        else:
            self._population.store(self, name, value)

    def __delattr__(self, name: str) -> None:
        if name in self._population.columns or name in _FIXED:
            raise AttributeError(f"{name} cannot be deleted: assign None instead")
        object.__delattr__(self, name)

    def __dir__(self) -> list[str]:
        return sorted({*super().__dir__(), *self._population.columns})

    def __getstate__(self) -> dict[str, Any]:
        return self._population.state_of(self)

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
