"""The model under study: the one place that knows how it is found, built and run."""

import pickle
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from experiments.errors import SweepError
from experiments.running.sources import source_hashes
from models.catalog import ModelInfo, catalog
from models.parameters import Parameters, in_words, suggest

MESA_TABLES = {"steps": "get_model_vars_dataframe", "agents": "get_agent_vars_dataframe"}


def find_model(name: str) -> ModelInfo:
    if name not in catalog():
        hint = suggest(name, catalog()) or f" Choose {in_words(catalog())}."
        raise SweepError(f"there is no model {name!r}.{hint}")
    return catalog()[name]


def is_model(name: str) -> bool:
    return name in catalog()


def implied_by(info: ModelInfo, agent_class: type | None) -> dict[str, Any]:
    """Check an agent class, and return the parameters that it settles."""
    return {} if agent_class is None else info.model.implied_by(agent_class)


def check_tables(info: ModelInfo, wanted: Iterable[str]) -> tuple[str, ...]:
    names = {wanted} if isinstance(wanted, str) else set(wanted)
    offered = (*MESA_TABLES, *info.tables)
    for name in names.difference(offered):
        hint = suggest(name, offered) or f" Choose {in_words(offered)}."
        raise SweepError(f"{info.name} has no table {name!r}.{hint}")
    return tuple(sorted(names))


@dataclass(frozen=True)
class Job:
    """What all of a sweep's runs share."""

    model: str
    agent_class: type | bytes | None  # pickled, if it has to travel
    tables: tuple[str, ...]
    collect_every: int | None
    reads_files: bool

    @property
    def collects(self) -> bool:
        return any(name in MESA_TABLES for name in self.tables)

    @property
    def through_mesa(self) -> bool:
        return self.agent_class is not None or self.collects

    def sources(self) -> dict[str, str]:
        """A hash of each of our files that the runs use."""
        info = find_model(self.model)
        start = info.model_path if self.through_mesa else info.simulation_path
        # The networks and the readers are loaded lazily, so no import leads to them.
        lazy = ["networks.network", *(["networks.io"] if self.reads_files else [])]
        return source_hashes([start.partition(":")[0], info.parameters.__module__, *lazy])


class Runner:
    """Imports the model up front, so that a broken installation is not taken for a failed run."""

    def __init__(self, job: Job) -> None:
        info = find_model(job.model)
        self._tables, self._simulation = job.tables, info.simulation
        self._model = info.model if job.through_mesa else None
        self._collect_every = job.collect_every if job.collects else 0
        given = job.agent_class
        self._agent_class: Any = _unpickled(given) if isinstance(given, bytes) else given

    def __call__(self, parameters: Parameters, seed: int) -> tuple[dict[str, Any], dict[str, Any]]:
        """A run's outcomes, and its tables."""
        run: Any
        if self._model is None:
            run = self._simulation(parameters, seed)
        else:
            run = self._model(
                parameters,
                rng=seed,
                agent_class=self._agent_class,
                collect_every=self._collect_every,
            )
        run.run()
        return run.summary(), dict(self._frames(run)) if self._tables else {}

    def _frames(self, run: Any) -> Iterator[tuple[str, Any]]:
        for name in self._tables:
            if name in MESA_TABLES:
                frame = getattr(run.datacollector, MESA_TABLES[name])()
                yield name, frame.reset_index("Step").rename(columns={"Step": "step"})
            else:
                yield name, getattr(getattr(run, "simulation", run), name)()


_unpickled = lru_cache(maxsize=1)(pickle.loads)
