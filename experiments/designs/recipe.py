"""A design as the user gave it, which a folder keeps so that it need not be typed again."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from experiments.designs.baseline import Baseline, baseline_values
from experiments.designs.cells import Design, check_design
from experiments.designs.grids import (
    Grid,
    Point,
    axes_of,
    axis_of,
    check_size,
    expand,
    meet_agents,
)
from experiments.designs.sampling import Between, Sampling
from experiments.designs.subject import AGENT_CLASS, Subject
from experiments.errors import SweepError
from models.parameters import Parameter


@dataclass(frozen=True)
class Recipe:
    grids: list[Mapping[str, Any]]
    rows: list[Point] | None = None  # of a design made elsewhere, each crossed with the grids
    sampling: Sampling = field(default_factory=Sampling)

    @classmethod
    def of(cls, grid: Grid | pd.DataFrame, subject: Subject, sampling: Sampling) -> Self:
        if isinstance(grid, pd.DataFrame):
            return cls([{}], _rows_of(grid, subject), sampling)
        grids = [grid] if isinstance(grid, Mapping) else list(grid)
        if not grids or not all(isinstance(each, Mapping) for each in grids):
            raise SweepError(
                "the grid must map parameters to values, or be a list of such mappings, "
                "or a DataFrame"
            )
        meet_agents(grids, subject)
        return cls(grids, None, sampling)

    def with_baseline(self, baseline: Baseline | None, subject: Subject) -> Self:
        """A baseline that is a parameter's default, such as no intervention, need not be listed."""
        grids = self.grids
        for name, value in baseline_values(subject, baseline or {}).items():
            if subject.is_default(name, value):
                grids = [_with_default(grid, subject.declaration(name)) for grid in grids]
        return replace(self, grids=grids)

    def design(self, subject: Subject, seed: int) -> Design:
        meet_agents([*self.grids, *(self.rows or ())], subject)
        points = expand(self.grids, subject, self.sampling, seed)
        if self.rows is not None:
            self._check_rows(self.rows, len(points))
            origins = [index for index in range(len(self.rows)) for _ in points]
            points = [row | point for row in self.rows for point in points]
        else:
            origins = list(range(len(points))) if self.sampling.is_saltelli else []
        design = check_design(subject, points, origins)
        sampled = (name for grid in self.grids for name in grid if isinstance(grid[name], Between))
        return replace(design, sample=self.sampling.sample, sampled=list(dict.fromkeys(sampled)))

    def as_json(self, subject: Subject) -> dict[str, Any] | None:
        """None if it holds a value that only Python can give, such as a graph."""

        def kept(name: str, value: Any) -> Any:
            return subject.reference_to(value) if name == AGENT_CLASS else strict(value)

        def kept_axis(name: str, axis: Any) -> Any:
            return vars(axis) if isinstance(axis, Between) else [kept(name, each) for each in axis]

        try:
            axes = (axes_of(grid, subject) for grid in self.grids)
            grids = [{name: kept_axis(name, each[name]) for name in each} for each in axes]
            rows = self.rows and [
                {name: kept(name, row[name]) for name in row} for row in self.rows
            ]
            whole = {"grids": grids, "rows": rows, **self.sampling._asdict()}
            return json.loads(json.dumps(whole, default=_plain, allow_nan=False))
        except (TypeError, ValueError):
            return None

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        grids: list[Mapping[str, Any]] = [
            {
                name: Between(**axis) if isinstance(axis, dict) else axis
                for name, axis in each.items()
            }
            for each in stored["grids"]
        ]
        return cls(grids, stored["rows"], Sampling(stored["sample"], stored["samples"]))

    def _check_rows(self, rows: list[Point], points: int) -> None:
        check_size(len(rows) * points)
        if not rows:
            raise SweepError("the design has no rows")
        if self.sampling.is_saltelli:
            raise SweepError("a sensitivity analysis draws its own design, so it takes no rows")
        for name in (name for grid in self.grids for name in grid if name in rows[0]):
            raise SweepError(f"{name} is a column of the design, so it cannot also be set")


def strict(value: Any) -> Any:
    """JSON has no infinity, and a parameter takes it as text."""
    return str(value) if isinstance(value, float) and math.isinf(value) else value


def _with_default(grid: Mapping[str, Any], declared: Parameter) -> Mapping[str, Any]:
    """If the grid has the default already, the two become one cell."""
    axis = axis_of(declared, grid.get(declared.name))
    if declared.name not in grid or isinstance(axis, Between):
        return grid
    return {**grid, declared.name: [*axis, declared.default]}


def _plain(value: Any) -> Any:
    if isinstance(value, range):
        return list(value)
    is_array = type(value).__module__ == "numpy"
    return value.tolist() if is_array else os.fspath(value)


def _rows_of(frame: pd.DataFrame, subject: Subject) -> list[Point]:
    check_size(len(frame))
    frame = frame.reset_index([name for name in frame.index.names if name in subject.names])
    for name in frame.columns[frame.columns.duplicated()]:
        raise SweepError(f"the design has two columns named {name}")
    rows = frame.astype(object).where(frame.notna(), None).to_dict("records")
    meet_agents(rows, subject)
    for name in frame.columns:
        subject.declaration(name)
    return rows
