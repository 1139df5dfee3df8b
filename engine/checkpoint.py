"""A run as it was, to go back to if a step fails."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from engine.columns import Column
from engine.population import Population


class Checkpoint:
    """Attributes, links and random streams. Globals and nested objects are beyond its reach.

    It copies only what may change: these `columns`, and these arrays and generators of the model.
    """

    def __init__(
        self, population: Population, columns: Iterable[str], in_place: Iterable[Any], links: bool
    ) -> None:
        self._population, model = population, population.model
        self._names = set(population.columns)
        self._columns = {name: population.columns[name].saved() for name in columns}
        self._attributes = dict(vars(model))
        self._random = model.random, model.random.getstate()
        self._links = model.link_table.saved() if links else {}
        self._contents = [
            (each, each.copy() if isinstance(each, np.ndarray) else each.bit_generator.state)
            for each in in_place
        ]

    @classmethod
    def of_everything(cls, population: Population) -> "Checkpoint":
        changeable = [
            each
            for each in vars(population.model).values()
            if isinstance(each, np.random.Generator)
            or (isinstance(each, np.ndarray) and each.flags.writeable)
        ]
        return cls(population, population.columns, changeable, links=True)

    def restore(self) -> None:
        """Only once."""
        population, model = self._population, self._population.model
        columns = {name: Column(*saved) for name, saved in self._columns.items()}
        population.restore(columns | dict.fromkeys(population.columns.keys() - self._names))
        vars(model).clear()
        vars(model).update(self._attributes)
        vars(model.link_table).update(self._links)
        self._random[0].setstate(self._random[1])
        for each, contents in self._contents:
            if isinstance(each, np.ndarray):
                each[...] = contents
            else:
                each.bit_generator.state = contents
