"""A sweep's cells, each checked by its model before anything runs."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from experiments.designs.grids import CONDITION, Point, is_label
from experiments.designs.values import Entry, Values, digest
from models.catalog import ModelInfo
from models.parameters import ParameterError, Parameters


class Cell(NamedTuple):
    parameters: Any  # None for a cell that is known only from a folder
    entries: dict[str, Entry]  # every parameter; None where it does not apply
    mark: str  # the same for the same parameters, in any design


@dataclass(frozen=True)
class Design:
    info: ModelInfo
    cells: list[Cell]
    numbers: list[int]  # a cell keeps its number in a folder, whatever is later put before it
    names: list[str]  # the parameters that were given, which are the tables' columns
    inputs: dict[str, str]  # the hash of each file that was read
    sample: str | None = None
    sampled: list[str] = field(default_factory=list)  # the parameters that were given bounds

    @property
    def hash(self) -> str:
        return digest([cell.mark for cell in self.cells])

    def column(self, name: str) -> list[Entry]:
        return [cell.entries.get(name) for cell in self.cells]


def check_design(
    info: ModelInfo, points: list[Point], implied: Mapping[str, Any], origins: Sequence[int] = ()
) -> Design:
    """Points that differ only in what cannot apply to them become one cell.

    Those from different `origins`, such as a table's rows, stay apart, with seeds of their own.
    """
    values, declared = Values(), info.parameters.declarations()
    parsed = _parse(info.parameters, points, implied, values)
    defaults = {name: values.record(each, each.default).mark for name, each in declared.items()}
    cells: dict[tuple[Entry, ...], Cell] = {}
    repeats: dict[tuple[Entry, ...], dict[int, int]] = {}
    for index, point in enumerate(points):
        cell = _cell(parsed[index], values, defaults)
        # Two files with one content are still two.
        key = cell.mark, *(entry for entry in cell.entries.values() if entry in values.inputs)
        earlier = repeats.setdefault(key, {})
        if repeat := earlier.setdefault(origins[index] if origins else 0, len(earlier)):
            cell = cell._replace(mark=f"{cell.mark} {repeat}")
        if is_label(info.parameters, CONDITION) and point.get(CONDITION) is not None:
            cell.entries[CONDITION] = str(point[CONDITION])
        cells.setdefault((*key, repeat, cell.entries.get(CONDITION)), cell)
    names = list(dict.fromkeys(name for point in points for name in point))
    return Design(info, list(cells.values()), list(range(len(cells))), names, values.inputs)


def _parse(
    parameters: type[Parameters], points: list[Point], implied: Mapping[str, Any], values: Values
) -> dict[int, Parameters]:
    declared = parameters.declarations()
    points = [
        {name: each[name] for name in each if not is_label(parameters, name)} for each in points
    ]

    def parse(point: Point) -> Parameters:
        given = {name: values.shared(value) for name, value in point.items()}
        return parameters.parse(given, implied=implied, leave_out=True)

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
    return parsed


def _cell(parameters: Parameters, values: Values, defaults: dict[str, Entry]) -> Cell:
    in_effect = parameters.in_effect()
    entries, marks = {}, {}
    for name, declared in parameters.declarations().items():
        entry, mark = values.record(declared, getattr(parameters, name))
        entries[name] = entry if name in in_effect else None
        if mark != defaults[name]:  # so a release that adds a parameter leaves the seeds alone
            marks[name] = mark
    return Cell(parameters, entries, digest(sorted(marks.items())))
