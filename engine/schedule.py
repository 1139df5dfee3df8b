"""`model.agents`: Mesa's AgentSet, which hands its phases to the driver."""

import weakref
from collections.abc import Callable, Iterable, Iterator
from operator import attrgetter, methodcaller
from typing import Any, Self

import numpy as np
from mesa.agent import AgentSet

from engine.population import Population
from engine.randomness import shuffling_key
from engine.streams import permutation

Verb = str | Callable[..., Any]


class Agents(AgentSet):
    """Every agent in node order or, with `indices`, some. No object is made unless needed."""

    def __init__(self, population: Population, indices: Any = None) -> None:
        self.population = population
        self.indices: np.ndarray | None = None if indices is None else np.array(indices, np.int32)

    def do(self, method: Verb, /, *args: Any, **kwargs: Any) -> Self:
        """Call a verb on each agent, in order."""
        if not self._ran_compiled("do", method, args, kwargs):
            self.population.take_turns(self, _action(method, args, kwargs))
        return self

    def shuffle_do(self, method: Verb, /, *args: Any, **kwargs: Any) -> Self:
        """Call a verb on each agent, in random order."""
        if not self._ran_compiled("shuffle_do", method, args, kwargs):
            self.population.take_turns(self.shuffle(), _action(method, args, kwargs))
        return self

    def do_together(self, method: Verb, /, *args: Any, **kwargs: Any) -> Self:
        """Call a verb on each agent, holding its writes to itself until all have acted."""
        if not self._ran_compiled("do_together", method, args, kwargs):
            self.population.take_turns_together(self, _action(method, args, kwargs))
        return self

    def set(self, attr_name: str, value: Any) -> Self:
        if not self._ran_compiled("set", attr_name, (value,), {}):
            super().set(attr_name, value)
        return self

    def get(self, attr_names: Any, *args: Any, **kwargs: Any) -> list[Any]:
        column = self.population.array(attr_names) if isinstance(attr_names, str) else None
        if column is None or column.ndim > 1:
            return super().get(attr_names, *args, **kwargs)
        return (column if self.indices is None else column[self.indices]).tolist()

    def select(
        self,
        filter_func: Callable[[Any], Any] | None = None,
        at_most: float = float("inf"),
        inplace: bool = False,
        agent_type: type | None = None,
    ) -> Any:
        if filter_func and at_most == float("inf") and agent_type is None:
            return self._holding(filter(filter_func, self), inplace)
        chosen = AgentSet(self, self.random).select(filter_func, at_most, False, agent_type)
        return self._holding(chosen, inplace)

    def shuffle(self, inplace: bool = False) -> Any:
        shuffled = self.shuffled_by(shuffling_key(self.random))
        return self._holding(shuffled, inplace) if inplace else shuffled

    def shuffled_by(self, key: int) -> "Agents":
        """In the random order that a stream's key gives."""
        order = permutation(key, len(self))
        return Agents(self.population, order if self.indices is None else self.indices[order])

    def sort(self, key: Any, ascending: bool = False, inplace: bool = False) -> Any:
        key = attrgetter(key) if isinstance(key, str) else key
        return self._holding(sorted(self, key=key, reverse=not ascending), inplace)

    def add(self, agent: Any) -> None:
        self._holding(dict.fromkeys((*self, agent)), inplace=True)

    def discard(self, agent: Any) -> None:
        self._holding([other for other in self if other is not agent], inplace=True)

    def remove(self, agent: Any) -> None:
        if agent not in self:
            raise KeyError(agent)
        self.discard(agent)

    @property
    def random(self) -> Any:
        return self.population.model.random

    def __len__(self) -> int:
        return self.population.size if self.indices is None else len(self.indices)

    def __iter__(self) -> Iterator[Any]:
        indices = range(self.population.size) if self.indices is None else self.indices.tolist()
        return map(self.population.agent, indices)

    def __getitem__(self, item: Any) -> Any:
        indices = range(self.population.size) if self.indices is None else self.indices
        if isinstance(item, slice):
            return [self.population.agent(int(index)) for index in indices[item]]
        return self.population.agent(int(indices[item]))

    def __contains__(self, agent: Any) -> bool:
        is_ours = getattr(agent, "_population", None) is self.population
        return is_ours and (self.indices is None or agent.index in self.indices)

    def __reduce__(self) -> tuple[Any, ...]:
        return Agents, (self.population, self.indices)

    @property
    def _agents(self) -> Any:
        """What Mesa's other methods read."""
        return weakref.WeakKeyDictionary(dict.fromkeys(self))

    def _from_iterable(self, agents: Iterable[Any]) -> Any:
        return self._holding(dict.fromkeys(agents), inplace=False)

    def _holding(self, agents: Iterable[Any], inplace: bool) -> Any:
        if inplace and self.indices is None:
            raise NotImplementedError(
                "model.agents is every node's agent, in node order: change a select() of it instead"
            )
        chosen = Agents(self.population, [agent.index for agent in agents])
        if inplace:
            self.indices = chosen.indices
        return self if inplace else chosen

    def _ran_compiled(self, how: str, name: Verb, args: tuple[Any, ...], kwargs: Any) -> bool:
        driver = self.population.model._driver
        return isinstance(name, str) and driver.try_phase(self, how, name, args, kwargs)


def _action(method: Verb, args: tuple[Any, ...], kwargs: dict[str, Any]) -> Callable[[Any], Any]:
    if isinstance(method, str):
        return methodcaller(method, *args, **kwargs)
    return lambda agent: method(agent, *args, **kwargs)
