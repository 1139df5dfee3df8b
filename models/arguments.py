"""The arguments that every model takes, besides its parameters."""

import operator
import secrets
from typing import Any

import numpy as np

from models.parameters import SEED_LIMIT, ParameterError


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
