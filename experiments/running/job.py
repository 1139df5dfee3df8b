"""What all of a sweep's runs share, and how one of them is done."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum
from typing import Any

import numpy as np

from agents import NodeAgent
from experiments.code.fingerprint import is_users
from experiments.code.sources import with_imports
from experiments.designs.subject import MESA_TABLES
from models import OpinionModel
from models.schema import Parameters

_PLAIN = frozenset((bool, int, float, str, type(None)))


@dataclass(frozen=True)
class Job:
    model: type[OpinionModel]
    agent_classes: dict[str, Any]  # by a cell's `agent`; None is the model's own
    tables: tuple[str, ...] = ()
    collect_every: int | None = None
    compiled: bool | None = None
    reads_files: bool = False

    @property
    def collects(self) -> bool:
        return any(name in MESA_TABLES for name in self.tables)

    @property
    def users_classes(self) -> list[type]:
        return [
            each for each in (self.model, *self.agent_classes.values()) if each and is_users(each)
        ]

    def modules(self) -> list[str]:
        """Those of ours that the runs may use."""
        # The networks and the readers are loaded lazily, so no import leads to them.
        lazy = ["networks.network", *(["networks.io"] if self.reads_files else [])]
        return with_imports(["agents", *(base.__module__ for base in self.model.__mro__), *lazy])

    def start(self, parameters: Parameters, agent: str, seed: int) -> OpinionModel:
        """A run, before its first step."""
        return self.model.from_parameters(
            parameters,
            rng=seed,
            agent_class=self.agent_classes[agent],
            collect_every=self.collect_every if self.collects else 0,
            compiled=self.compiled,
        )

    def run(self, parameters: Parameters, agent: str, seed: int) -> OpinionModel:
        model = self.start(parameters, agent, seed)
        model.run()
        return model

    def results(self, model: OpinionModel) -> tuple[dict[str, Any], dict[str, Any]]:
        """A run's outcomes, and its tables."""
        outcomes = model.summary()
        if not _PLAIN.issuperset(map(type, outcomes.values())):
            outcomes = {name: _storable(value) for name, value in outcomes.items()}
        return outcomes, dict(self._frames(model)) if self.tables else {}

    def _frames(self, model: OpinionModel) -> Iterator[tuple[str, Any]]:
        for name in self.tables:
            if name in MESA_TABLES:
                frame = getattr(model.datacollector, MESA_TABLES[name])()
                yield name, frame.reset_index("Step").rename(columns={"Step": "step"})
            else:
                yield name, getattr(model, name)()


def _storable(value: Any) -> Any:
    """An outcome as a table can hold it, with nothing of the run or of the user's classes."""
    match value:
        case Enum():
            return value.name
        case NodeAgent():
            return str(value.node)  # a name, which has no mean
        case np.ndarray() if value.ndim == 1 and value.dtype != object:
            return value
        case np.ndarray() | np.generic():
            return _storable(value.tolist())
        case list() | tuple() | range():
            return list(map(_storable, value))
    return value if type(value) in _PLAIN else str(value)
