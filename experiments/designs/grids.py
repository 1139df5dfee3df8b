"""From a grid of values to its points: crossed, joined and sampled."""

import itertools
import math
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from experiments.errors import SweepError
from models.parameters import Declaration, ParameterError, Parameters, in_words, suggest

MAX_CELLS = 100_000
SAMPLERS = {"lhs": "LatinHypercube", "sobol": "Sobol"}

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]
Point = dict[str, Any]


@dataclass(frozen=True)
class Between:
    """The bounds within which a Latin hypercube or a Sobol sequence samples a parameter."""

    low: float
    high: float


def expand(
    grid: Grid, parameters: type[Parameters], sample: str | None, samples: int | None, seed: int
) -> list[Point]:
    """Every point of every grid, with the first parameter changing most slowly."""
    grids = [grid] if isinstance(grid, Mapping) else list(grid)
    if not grids or not all(isinstance(each, Mapping) for each in grids):
        raise SweepError("the grid must map parameters to values, or be a list of such mappings")
    sampled = any(isinstance(value, Between) for each in grids for value in each.values())
    _check_sampling(sample, samples, sampled)
    points: list[Point] = []
    for each in grids:
        bounds = {name: value for name, value in each.items() if isinstance(value, Between)}
        axes = {
            name: _axis(declaration(parameters, name), value)
            for name, value in each.items()
            if name not in bounds
        }
        size = math.prod(map(len, axes.values())) * ((samples or 1) if bounds else 1)
        check_size(len(points) + size)
        draws = _draw(bounds, parameters, str(sample), samples or 1, seed) if bounds else [{}]
        for *values, drawn in itertools.product(*axes.values(), draws):
            points.append(dict(zip(axes, values, strict=True)) | drawn)
    return points


def declaration(parameters: type[Parameters], name: str) -> Declaration:
    if name in ("seed", "rng"):
        raise ParameterError(name, f"{name} cannot be swept: set the sweep's seed and its runs")
    if name not in parameters.declarations():
        parameters.draft({name: None})  # raises, with the nearest name
    return parameters.declarations()[name]


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise SweepError(
            f"the design has at least {cells:,} cells, and the limit is {MAX_CELLS:,}. "
            "Take larger steps, or sample it."
        )


def _axis(declared: Declaration, value: Any) -> Sequence[Any]:
    # Where a parameter takes an array, an array is one value.
    is_vector = getattr(value, "ndim", 0) == 1 and not declared.takes_file
    if not (is_vector or isinstance(value, list | tuple | range)):
        return [value]
    if not len(value):
        raise ParameterError(declared.name, f"{declared.name} has no values")
    return value


def _check_sampling(sample: str | None, samples: int | None, sampled: bool) -> None:
    samplers = in_words(map(repr, SAMPLERS))
    if sample is None:
        if sampled or samples is not None:
            raise SweepError(f"sampling between bounds needs sample to be {samplers}")
    elif sample not in SAMPLERS:
        raise SweepError(f"sample={sample!r} must be {samplers}.{suggest(sample, SAMPLERS)}")
    elif samples is None:
        raise SweepError(f"sample={sample!r} needs samples, the number of points to draw")
    elif not sampled:
        raise SweepError("nothing to sample: give bounds as LOW:HIGH, or as Between(low, high)")


def _draw(
    bounds: dict[str, Between], parameters: type[Parameters], sample: str, count: int, seed: int
) -> list[Point]:
    from scipy.stats import qmc

    with warnings.catch_warnings(action="ignore"):  # that Sobol prefers a power of two
        units = getattr(qmc, SAMPLERS[sample])(len(bounds), rng=seed).random(count)
    columns = {}
    for name, unit in zip(sorted(bounds), units.T, strict=True):
        declared, low, high = declaration(parameters, name), bounds[name].low, bounds[name].high
        if declared.low is None or not -math.inf < low < high < math.inf:
            problem = f"cannot be sampled from {low} to {high}: it takes {declared.allowed}"
            raise ParameterError(name, f"{name} {problem}, and the bounds must rise and be finite")
        parameters.draft({name: high})
        if not (declared.above_low and low == declared.low):
            parameters.draft({name: low})
        if declared.kind == "integer":
            columns[name] = (low + unit * (high - low + 1)).astype(int).tolist()
        else:
            # A spreadsheet keeps 15 digits, and a row read from one should still reproduce.
            columns[name] = [float(f"{x:.12g}") for x in low + unit * (high - low)]
    return [{name: columns[name][index] for name in bounds} for index in range(count)]
