"""From a grid of values to its points: crossed, joined and sampled."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from experiments.designs.sampling import Between, Sampling
from experiments.designs.subject import AGENT_CLASS, CONDITION, Outline, Subject
from experiments.errors import SweepError
from models.parameters import Parameter, ParameterError

MAX_CELLS = 100_000

Grid = Mapping[str, Any] | Sequence[Mapping[str, Any]]
Point = dict[str, Any]


def expand(
    grids: Sequence[Mapping[str, Any]], outline: Outline, sampling: Sampling, seed: int
) -> list[Point]:
    """Every point of every grid, with the first parameter changing most slowly."""
    sampling.check(any(isinstance(value, Between) for grid in grids for value in grid.values()))
    points: list[Point] = []
    for grid in grids:
        every = axes_of(grid, outline)
        bounds = {name: axis for name, axis in every.items() if isinstance(axis, Between)}
        axes = {name: axis for name, axis in every.items() if not isinstance(axis, Between)}
        if outline.is_label(CONDITION) and len(axes.get(CONDITION, ())) > 1:
            raise SweepError(
                f"a grid has one {CONDITION}. Give each name a grid or a row of its own."
            )
        crossed = math.prod(map(len, axes.values()))
        if sampling.is_saltelli and crossed * len(grids) > 1:
            raise SweepError(
                "a sensitivity analysis takes one grid, in which each parameter has bounds or "
                "a single value. Run one for each of the other values."
            )
        check_size(len(points) + crossed * sampling.size(len(bounds)))
        draws = sampling.draw(bounds, outline.declared, seed) if bounds else [{}]
        for *values, drawn in itertools.product(*axes.values(), draws):
            points.append(dict(zip(axes, values, strict=True)) | drawn)
    return points


def axes_of(grid: Mapping[str, Any], outline: Outline) -> dict[str, Sequence[Any] | Between]:
    return {name: axis_of(outline.declaration(name), value) for name, value in grid.items()}


def meet_agents(grids: Iterable[Mapping[str, Any]], subject: Subject) -> None:
    """This comes first, as the grids may hold parameters that those classes declare."""
    for grid in grids:
        axis = axis_of(subject.declaration(AGENT_CLASS), grid.get(AGENT_CLASS))
        for value in [axis] if isinstance(axis, Between) else axis:
            subject.meet(value)


def check_size(cells: int) -> None:
    if cells > MAX_CELLS:
        raise SweepError(
            f"the design has at least {cells:,} cells, and the limit is {MAX_CELLS:,}. "
            "Take larger steps, or fewer samples."
        )


def axis_of(declared: Parameter, value: Any) -> Sequence[Any] | Between:
    # Where a parameter takes an array, an array is one value.
    takes_array = declared.takes_file or isinstance(declared.default, list | tuple | np.ndarray)
    is_vector = getattr(value, "ndim", 0) == 1 and not takes_array
    if not (is_vector or isinstance(value, list | tuple | range)):
        return value if isinstance(value, Between) else [value]
    if not len(value):
        raise ParameterError(declared.name, f"{declared.name} has no values")
    return value
