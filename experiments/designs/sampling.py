"""Draws points between bounds. The command's help imports this, so SciPy is imported late."""

import math
import warnings
from dataclasses import dataclass
from typing import Any, NamedTuple

from experiments.errors import SweepError
from models.parameters import Parameter, ParameterError, in_words, suggest

SAMPLERS = ("lhs", "sobol", "saltelli")


@dataclass(frozen=True)
class Between:
    """The bounds within which a parameter is sampled."""

    low: float
    high: float


class Sampling(NamedTuple):
    sample: str | None = None
    samples: int | None = None

    @property
    def is_saltelli(self) -> bool:
        return self.sample == "saltelli"

    def check(self, has_bounds: bool) -> None:
        sample, samples, samplers = *self, in_words(map(repr, SAMPLERS))
        if sample is None:
            if has_bounds or samples is not None:
                raise SweepError(f"sampling between bounds needs sample to be {samplers}")
        elif sample not in SAMPLERS:
            raise SweepError(f"sample={sample!r} must be {samplers}.{suggest(sample, SAMPLERS)}")
        elif samples is None:
            raise SweepError(f"sample={sample!r} needs samples, the number of points to draw")
        elif not has_bounds:
            raise SweepError("nothing to sample: give bounds as LOW:HIGH, or as Between(low, high)")
        elif self.is_saltelli and (samples < 2 or samples.bit_count() > 1):
            nearby = 2 ** samples.bit_length()
            raise SweepError(f"samples={samples} must be a power of two here, such as {nearby}")

    def size(self, dimensions: int) -> int:
        """How many points `draw` gives."""
        if not (dimensions and self.samples):
            return 1
        return self.samples * (dimensions + 3 if self.is_saltelli else 1)

    def draw(
        self, bounds: dict[str, Between], parameters: dict[str, Parameter], seed: int
    ) -> list[dict[str, Any]]:
        from scipy.stats import qmc

        sampler = qmc.LatinHypercube if self.sample == "lhs" else qmc.Sobol
        dimensions = len(bounds) * (2 if self.is_saltelli else 1)
        with warnings.catch_warnings(action="ignore"):  # that Sobol prefers a power of two
            units = sampler(dimensions, rng=seed).random(self.samples).T
        first = _points(bounds, parameters, units[: len(bounds)])
        if not self.is_saltelli:
            return first
        # Saltelli's blocks: A, then A with each value from B in turn, then B. The seed counts as
        # a last parameter, and since every cell has seeds of its own, its turn is A again.
        second = _points(bounds, parameters, units[len(bounds) :])
        return [
            point
            for a, b in zip(first, second, strict=True)
            for point in (a, *(a | {name: b[name]} for name in bounds), a, b)
        ]


def _points(
    bounds: dict[str, Between], parameters: dict[str, Parameter], units: Any
) -> list[dict[str, Any]]:
    """Stretch a row of numbers from 0 to 1 over each parameter's bounds."""
    columns = {}
    for name, unit in zip(sorted(bounds), units, strict=True):
        low, high = bounds[name].low, bounds[name].high
        if name not in parameters:
            raise ParameterError(name, f"{name} cannot be sampled: give it a list")
        declared = parameters[name]
        declared.checked(high)
        if declared.kind not in ("integer", "number") or not -math.inf < low < high < math.inf:
            problem = f"cannot be sampled from {low} to {high}: it takes {declared.allowed}"
            raise ParameterError(name, f"{name} {problem}, and the bounds must rise and be finite")
        if not (declared.above_low and low == declared.low):
            declared.checked(low)
        if declared.kind == "integer":
            columns[name] = (low + unit * (high - low + 1)).astype(int).tolist()
        else:
            # A spreadsheet keeps 15 digits, and a row read from one should still reproduce.
            columns[name] = [float(f"{x:.12g}") for x in low + unit * (high - low)]
    return [{name: columns[name][index] for name in bounds} for index in range(units.shape[1])]
