"""Chooses the kind of plot that fits a design, and each parameter's part in it."""

import math
from dataclasses import dataclass, replace
from typing import Literal

from experiments.designs.cells import Design
from experiments.designs.subject import CONDITION
from experiments.designs.values import Entry

MOST_SERIES = 7
MOST_PANELS = 12
MOST_DOTS = 40
MOST_LABEL_LETTERS = 40

Kind = Literal["lines", "heat_map", "dots", "ranking", "scatter"]


@dataclass(frozen=True)
class Factor:
    """A parameter that differs between cells."""

    name: str
    title: str
    entries: list[Entry]  # by cell

    @property
    def levels(self) -> list[Entry]:
        """Its values: numbers in rising order, others as they were given."""
        levels = list(dict.fromkeys(self.entries))
        if self.is_numeric:
            levels.sort(key=lambda level: (level is not None, level))
        return levels

    @property
    def is_numeric(self) -> bool:
        given = {entry for entry in self.entries if entry is not None}
        return len(given) > 1 and all(type(entry) in (int, float) for entry in given)

    @property
    def is_share(self) -> bool:
        return self.name == "budget" or self.name.endswith("_share")

    def describe(self, cell: int) -> str:
        shown = self.show(self.entries[cell])
        return shown if self.name == CONDITION else f"{self.name} = {shown}"

    def show(self, entry: Entry) -> str:
        if entry is None:
            return "n/a"
        if isinstance(entry, float):
            return f"{100 * entry:g}%" if self.is_share else f"{entry:g}".replace("inf", "∞")
        text = str(entry)
        # The end of a path tells the most.
        return text if len(text) <= MOST_LABEL_LETTERS else f"…{text[1 - MOST_LABEL_LETTERS :]}"


@dataclass(frozen=True)
class Layout:
    kind: Kind
    axes: list[Factor]  # x; x and y of a heat map; what labels the dots; each scatter panel's x
    series: list[Factor]
    panels: list[Factor]

    @property
    def has_intervals(self) -> bool:
        return self.kind not in ("heat_map", "scatter")

    def cells_by_panel(self, cells: range) -> list[list[int]]:
        """A series to which no panel's parameter applies, such as no intervention, is in all."""
        panels = groups(self.panels, cells)
        blank = (None,) * len(self.panels)
        shared = panels.get(blank, [])
        own = groups(self.series, sorted(set(cells).difference(shared)))
        if not own or own.keys() & groups(self.series, shared):
            return list(panels.values())
        return [members + shared for key, members in panels.items() if key != blank]


def choose_layout(design: Design, shown: list[int] | None = None) -> Layout:
    """`shown` has the places of the cells to draw, if not all are."""
    whole = design
    if shown:
        design = replace(design, cells=[design.cells[index] for index in shown])
    # A lone cell is called by what sets it apart from the cells that are not drawn.
    factors = _factors(design) or [
        replace(factor, entries=design.column(factor.name)) for factor in _factors(whole)
    ]
    by_size = sorted(factors, key=lambda factor: -len(factor.levels))
    numeric = [factor for factor in by_size if factor.is_numeric]
    scatter = Layout("scatter", by_size[:MOST_PANELS], [], [])
    if design.sample and factors:
        return scatter
    cells = len(design.cells)
    # A line through two points would suggest values that were never tried.
    has_no_line = all(len(set(factor.entries) - {None}) == 2 for factor in numeric)
    if has_no_line and (cells <= MOST_DOTS or not numeric or len(by_size[0].levels) > 2):
        return Layout("dots" if cells <= MOST_DOTS else "ranking", factors, [], [])

    axes = numeric[:2] if numeric[1:] and len(numeric[1].levels) > MOST_SERIES else numeric[:1]
    others = [factor for factor in by_size if factor not in axes]
    if len(axes) == 2:
        layout = Layout("heat_map", axes, [], others)
    else:
        few = [factor for factor in others if len(factor.levels) <= MOST_SERIES]
        series = others if len(groups(others, range(cells))) <= 3 else few[:1]
        layout = Layout("lines", axes, series, [each for each in others if each not in series])
    is_sparse = math.prod(len(factor.levels) for factor in axes) > 4 * cells
    return (
        scatter if is_sparse or len(layout.cells_by_panel(range(cells))) > MOST_PANELS else layout
    )


def groups(factors: list[Factor], cells: range | list[int]) -> dict[tuple[Entry, ...], list[int]]:
    """The cells, by their values of these factors."""
    found: dict[tuple[Entry, ...], list[int]] = {}
    for cell in cells:
        found.setdefault(tuple(factor.entries[cell] for factor in factors), []).append(cell)
    return found


def caption(factors: list[Factor], cell: int, separator: str = ", ") -> str:
    given = [factor for factor in factors if factor.entries[cell] is not None]
    return separator.join(factor.describe(cell) for factor in given or factors)


def _factors(design: Design) -> list[Factor]:
    factors = []
    for name in design.names:
        entries, symbol = design.column(name), design.outline.declaration(name).symbol
        # One value beside blanks only echoes the parameter that decides where it applies.
        if len(set(entries) - {None}) > 1:
            factors.append(Factor(name, f"{name}, {symbol}" if symbol else name, entries))
    cells = range(len(design.cells))
    # A condition's name stands for the values that it settles.
    if named := [each for each in factors if design.outline.is_label(each.name)]:
        settled = len(groups(named, cells))
        factors = named + [f for f in factors if len(groups([*named, f], cells)) > settled]
    # A parameter does count if nothing else tells its cells apart.
    for name in design.names:
        with_it = [*factors, Factor(name, name, design.column(name))]
        if len(groups(with_it, cells)) > len(groups(factors, cells)):
            factors = with_it
    return factors
