"""A sweep's cells, each checked by its model before anything runs."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from experiments.designs.grids import Point
from experiments.designs.subject import AGENT_CLASS, CONDITION, Outline, Subject
from experiments.designs.values import Entry, Values, is_graph
from experiments.digest import digest
from models.description import Description
from models.parameters import ParameterError
from models.schema import Parameters


class Cell(NamedTuple):
    parameters: Any  # None for a cell that is known only from a folder
    entries: dict[str, Entry]  # every parameter; None where it does not apply
    mark: str  # the same for the same cell, in any design
    agent: str = ""  # the name of its agent class, if the grid gave it one

    @property
    def seed_mark(self) -> str:
        """Without the agent class and the values' details."""
        return self.mark.partition("|")[0]


@dataclass(frozen=True)
class Design:
    outline: Outline
    cells: list[Cell]
    numbers: list[int]  # a cell keeps its number in a folder, whatever is later put before it
    names: list[str]  # the parameters that were given, which are the tables' columns
    inputs: dict[str, str]  # the hash of each file that was read
    sample: str | None = None
    sampled: list[str] = field(default_factory=list)  # the parameters that were given bounds
    values: Values = field(default_factory=Values)  # which gave the entries

    @property
    def hash(self) -> str:
        return digest([cell.seed_mark for cell in self.cells])

    def column(self, name: str) -> list[Entry]:
        return [cell.entries.get(name) for cell in self.cells]


def check_design(subject: Subject, points: list[Point], origins: Sequence[int] = ()) -> Design:
    """Points that differ only in what cannot apply to them become one cell.

    Those from different `origins`, such as a table's rows, stay apart, with seeds of their own.
    """
    values = Values()
    agents = [subject.meet(point.get(AGENT_CLASS)) for point in points]
    makers = {agent: _CellMaker(subject, agent, values) for agent in set(agents)}
    parsed = _parse(subject, points, [makers[agent] for agent in agents])
    cells: dict[tuple[Entry, ...], Cell] = {}
    repeats: dict[tuple[Entry, ...], dict[int, int]] = {}
    for index, point in enumerate(points):
        entries, mark, details = makers[agents[index]].record(parsed[index])
        # Two files with one content are still two.
        key = mark, details, *(entry for entry in entries.values() if entry in values.inputs)
        earlier = repeats.setdefault(key, {})
        if repeat := earlier.setdefault(origins[index] if origins else 0, len(earlier)):
            mark = f"{mark} {repeat}"
        if subject.is_label(CONDITION) and point.get(CONDITION) is not None:
            entries[CONDITION] = str(point[CONDITION])
        cell = Cell(parsed[index], entries, mark + details, agents[index])
        cells.setdefault((*key, repeat, entries.get(CONDITION)), cell)
    names = list(dict.fromkeys(name for point in points for name in point))
    numbers = list(range(len(cells)))
    return Design(subject, list(cells.values()), numbers, names, values.inputs, values=values)


class _CellMaker:
    """For the points that have one agent class, whose parameters may be its own."""

    def __init__(self, subject: Subject, agent: str, values: Values) -> None:
        description: Description = subject.description(agent)
        self._schema, self._values, self._agent = description.schema, values, agent
        self._shown_as = agent or subject.default_agent
        declared = self._schema.declared
        self._defaults = {
            name: values.record(each, each.default) for name, each in declared.items()
        }
        self._reasons = dict.fromkeys(subject.declared, "no cell's agent class has it")
        self._reasons |= dict.fromkeys(
            description.overridden_states, "the agent class sets its own"
        )
        self._taken = declared.keys() - description.overridden_states

    def parse(self, point: Point) -> Parameters:
        given = {name: value for name, value in point.items() if name in self._taken}
        if is_graph(given.get("network")) and "directed" in self._taken:
            draft = self._schema.draft(given)
            given["network"] = self._values.as_network(
                draft.network, draft.directed, draft.weighted
            )
        return self._schema.parse(given, leave_out=True)

    def why_not(self, name: str, others: Point) -> str:
        """Why a parameter cannot apply beside these."""
        if name not in self._taken:
            return self._reasons[name]
        return self.parse(others).inapplicable().get(name, "it is blank")

    def record(self, parameters: Parameters) -> tuple[dict[str, Entry], str, str]:
        """A cell's entries, the mark that its seeds follow from, and the rest of its mark."""
        in_effect = parameters.in_effect().keys() & self._taken
        entries: dict[str, Entry] = {AGENT_CLASS: self._shown_as}
        marks, details = {}, [self._agent]
        for name, declared in self._schema.declared.items():
            recorded = self._values.record(declared, getattr(parameters, name))
            entries[name] = recorded.entry if name in in_effect else None
            # So a release that adds a parameter leaves the seeds alone.
            if recorded[1:] != self._defaults[name][1:]:
                marks[name] = recorded.mark
                details.append(recorded.detail)
        rest = "".join(f"|{each}" for each in details if each)
        return entries, digest(sorted(marks.items())), rest


def _parse(
    subject: Subject, points: list[Point], makers: list[_CellMaker]
) -> dict[int, Parameters]:
    declared = subject.declared

    def files(index: int) -> list[str]:
        given = (v for name, v in points[index].items() if subject.declaration(name).takes_file)
        return [str(value) for value in given if isinstance(value, str | os.PathLike)]

    # Points that name the same file come together, so that it is read once and shared.
    order = sorted(range(len(points)), key=files)
    parsed = {index: makers[index].parse(points[index]) for index in order}
    applied = set().union(*(each.given_names for each in parsed.values()))
    for point, maker in zip(points, makers, strict=True):
        for name, value in point.items():
            if name in declared and name not in applied and value is not None:
                others = {key: each for key, each in point.items() if key in applied}
                problem = f"applies to no cell: {maker.why_not(name, others)}"
                raise ParameterError.bad_value(name, value, problem)
    return parsed
