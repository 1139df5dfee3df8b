"""A design as the user gave it, which a folder keeps so that it need not be typed again."""

import json
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import pandas as pd

from experiments.designs.cells import Design, check_design
from experiments.designs.grids import (
    Grid,
    Point,
    axes_of,
    check_size,
    declaration,
    declarations,
    expand,
)
from experiments.designs.sampling import Between, Sampling
from experiments.errors import SweepError
from models.catalog import ModelInfo
from models.parameters import Parameters


@dataclass(frozen=True)
class Recipe:
    grids: list[Mapping[str, Any]]
    rows: list[Point] | None = None  # of a design made elsewhere, each crossed with the grids
    sampling: Sampling = field(default_factory=Sampling)

    @classmethod
    def of(
        cls, grid: Grid | pd.DataFrame, parameters: type[Parameters], sampling: Sampling
    ) -> Self:
        if isinstance(grid, pd.DataFrame):
            return cls([{}], _rows_of(grid, parameters), sampling)
        grids = [grid] if isinstance(grid, Mapping) else list(grid)
        if not grids or not all(isinstance(each, Mapping) for each in grids):
            raise SweepError(
                "the grid must map parameters to values, or be a list of such mappings, "
                "or a DataFrame"
            )
        return cls(grids, None, sampling)

    def design(self, info: ModelInfo, seed: int, implied: Mapping[str, Any]) -> Design:
        points = expand(self.grids, info.parameters, self.sampling, seed)
        if self.rows is not None:
            self._check_rows(self.rows, len(points))
            origins = [index for index in range(len(self.rows)) for _ in points]
            points = [row | point for row in self.rows for point in points]
        else:
            origins = list(range(len(points))) if self.sampling.is_saltelli else []
        design = check_design(info, points, implied, origins)
        sampled = (name for grid in self.grids for name in grid if isinstance(grid[name], Between))
        return replace(design, sample=self.sampling.sample, sampled=list(dict.fromkeys(sampled)))

    def as_json(self, parameters: type[Parameters]) -> dict[str, Any] | None:
        """None if it holds a value that only Python can give, such as a graph."""
        grids = [
            {
                name: vars(axis) if isinstance(axis, Between) else list(map(strict, axis))
                for name, axis in axes_of(grid, parameters).items()
            }
            for grid in self.grids
        ]
        rows = self.rows and [{name: strict(row[name]) for name in row} for row in self.rows]
        whole = {"grids": grids, "rows": rows, **self.sampling._asdict()}
        try:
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


def _plain(value: Any) -> Any:
    if isinstance(value, range):
        return list(value)
    is_array = type(value).__module__ == "numpy"
    return value.tolist() if is_array else os.fspath(value)


def _rows_of(frame: pd.DataFrame, parameters: type[Parameters]) -> list[Point]:
    check_size(len(frame))
    frame = frame.reset_index(
        [name for name in frame.index.names if name in declarations(parameters)]
    )
    for name in frame.columns:
        declaration(parameters, name)
    for name in frame.columns[frame.columns.duplicated()]:
        raise SweepError(f"the design has two columns named {name}")
    return frame.astype(object).where(frame.notna(), None).to_dict("records")
