"""A sweep's cells, each checked by its model before anything runs."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from experiments.designs.grids import Point
from experiments.designs.values import Entry, Values, digest
from models.catalog import ModelInfo
from models.parameters import ParameterError, Parameters


class Cell(NamedTuple):
    parameters: Parameters
    entries: dict[str, Entry]  # every parameter; None where it does not apply
    mark: str  # the same for the same parameters, in any design


@dataclass(frozen=True)
class Design:
    info: ModelInfo
    cells: list[Cell]
    names: list[str]  # the parameters that were given, which are the tables' columns
    inputs: dict[str, str]  # the hash of each file that was read

    @property
    def numbers(self) -> list[int]:
        return list(range(len(self.cells)))

    def column(self, name: str) -> list[Entry]:
        return [cell.entries[name] for cell in self.cells]


def check_design(info: ModelInfo, points: list[Point], implied: Mapping[str, Any]) -> Design:
    """Points that differ only in what cannot apply to them become one cell."""
    values, declared = Values(), info.parameters.declarations()

    def parse(point: Point) -> Parameters:
        given = {name: values.shared(value) for name, value in point.items()}
        return info.parameters.parse(given, implied=implied, leave_out=True)

    def files(index: int) -> list[str]:
        given = (value for name, value in points[index].items() if declared[name].takes_file)
        return [str(value) for value in given if isinstance(value, str | os.PathLike)]

    # Points that name the same file come together, so that it is read once and shared.
    parsed = {index: parse(points[index]) for index in sorted(range(len(points)), key=files)}
    applied = set().union(*(each.model_fields_set for each in parsed.values()))
    for point in points:
        for name, value in point.items():
            if name not in applied and value is not None:
                rest = parse({key: each for key, each in point.items() if key in applied})
                reason = rest.inapplicable().get(name, "it is blank")
                raise ParameterError.bad_value(name, value, f"applies to no cell: {reason}")

    defaults = {name: values.record(each, each.default).mark for name, each in declared.items()}
    cells: dict[tuple[Entry, ...], Cell] = {}
    for index in range(len(points)):
        cell = _cell(parsed[index], values, defaults)
        paths = (entry for entry in cell.entries.values() if entry in values.inputs)
        cells.setdefault((cell.mark, *paths), cell)  # two files with one content are still two
    names = list(dict.fromkeys(name for point in points for name in point))
    return Design(info, list(cells.values()), names, values.inputs)


def _cell(parameters: Parameters, values: Values, defaults: dict[str, Entry]) -> Cell:
    in_effect = parameters.in_effect()
    entries, marks = {}, {}
    for name, declared in parameters.declarations().items():
        entry, mark = values.record(declared, getattr(parameters, name))
        entries[name] = entry if name in in_effect else None
        if mark != defaults[name]:  # so a release that adds a parameter leaves the seeds alone
            marks[name] = mark
    return Cell(parameters, entries, digest(sorted(marks.items())))
