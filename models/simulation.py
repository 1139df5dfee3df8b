"""A run without Mesa: its arrays, its compiled loop and its outcomes. Sweeps need only this."""

import operator
import secrets
from abc import ABC, abstractmethod
from typing import Any

import numpy as np

from engine.streams import stream
from models.parameters import SEED_LIMIT, ParameterError
from networks import Network


def as_seed(rng: Any) -> int:
    """A plain seed from whatever was given as `rng`, drawing one if nothing was."""
    if rng is None:
        return secrets.randbelow(SEED_LIMIT)
    if isinstance(rng, np.random.Generator | np.random.BitGenerator | np.random.SeedSequence):
        return int(np.random.default_rng(rng).integers(SEED_LIMIT))
    # A row taken from a DataFrame turns its seed into a float.
    whole = isinstance(rng, int | np.integer) or (isinstance(rng, float) and rng.is_integer())
    if whole and 0 <= int(rng) < 2**63:
        return int(rng)
    problem = "is not allowed: it must be a whole number from 0 to 2**63 - 1, or a NumPy generator."
    raise ParameterError.bad_value("rng", rng, problem)


def as_count(name: str, value: Any) -> int:
    """A number of steps. 1e6 is as good as 1_000_000."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | np.integer) or value < 0:
        problem = "is not allowed: it must be a whole number of at least 0."
        raise ParameterError.bad_value(name, value, problem)
    return operator.index(value)


class Simulation(ABC):
    """`state` is a named tuple of arrays, which steps overwrite and never replace."""

    network: Network
    state: Any

    def __init__(self, parameters: Any, seed: int) -> None:
        self.parameters = parameters
        self.seed = seed
        self.steps = 0

    def stream(self, name: str) -> int:
        return stream(self.seed, name)

    @property
    def last_step(self) -> int | None:
        """The run's length, if it is known beforehand."""
        return self.parameters.max_steps

    @property
    def finished(self) -> bool:
        return self.steps == self.last_step

    def start(self) -> None:  # noqa: B027 (most models have nothing to do)
        """Work out whatever follows from the starting values, which agents may have replaced."""

    def run(self, steps: int | None = None) -> None:
        """Take that many more steps on the compiled loop, or go to the end."""
        stop = self.stop_after(steps)
        while self.steps < stop and not self.finished:
            self.advance(stop)

    def stop_after(self, steps: int | None) -> int:
        end = 2**62 if self.last_step is None else self.last_step
        return end if steps is None else min(end, self.steps + steps)

    @abstractmethod
    def advance(self, stop: int) -> None:
        """Take at least one step, and go no further than step `stop`.

        Compiled code cannot be interrupted, so return after about a second at most.
        """

    @abstractmethod
    def summary(self) -> dict[str, Any]:
        """The outcomes so far, as plain Python values."""

    @abstractmethod
    def model_values(self) -> dict[str, Any]:
        """A row of the DataCollector's model table. The values must not change afterwards."""

    @abstractmethod
    def agent_values(self) -> dict[str, np.ndarray]:
        """The columns of the DataCollector's agent table, as new arrays in node order."""
