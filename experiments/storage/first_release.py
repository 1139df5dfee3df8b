"""Works out the design of a folder from 0.1.0, whose manifest has only a hash of its cells."""

import json
import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from experiments.designs.cells import Cell, Design
from experiments.designs.recipe import Recipe
from experiments.designs.values import Entry
from experiments.errors import SweepError
from experiments.storage.manifest import Manifest, values_in
from experiments.storage.pieces import Pieces
from models.catalog import ModelInfo
from models.parameters import ParameterError

MOST_POINTS_FOR_A_CELL = 20  # a crossed grid has more points than cells where some cannot apply


def design_from_rows(out: Path, manifest: Manifest, info: ModelInfo) -> Design | None:
    """The design, fit to be analysed but not run, if every cell has a row."""
    rows, names = Pieces(out, "runs").rows(), manifest["columns"]
    firsts = {span.cell: index for index, span in enumerate(rows.spans)}
    numbers = list(range(manifest["cells"]))
    if len(firsts) < len(numbers):
        return None
    stored = rows.take(rows.edges[[firsts[number] for number in numbers]], names).to_pylist()
    # A column of mixed types is stored as text, and the manifest has the values as they were.
    typed = {(name, str(each)): each for name in names for each in values_in(manifest, name)}
    cells = [
        Cell(None, {name: typed.get((name, str(row[name])), row[name]) for name in names}, "")
        for row in stored
    ]
    return Design(info, cells, numbers, names, manifest["inputs"])


def recover(
    out: Path, manifest: Manifest, info: ModelInfo, implied: Mapping[str, Any], known: list[Cell]
) -> tuple[Recipe, Design]:
    """A recipe whose cells have the stored hash. `known` cells supply any graphs and arrays."""
    objects = {
        (name, entry): getattr(cell.parameters, name)
        for cell in known
        for name, entry in cell.entries.items()
        if str(entry).startswith("<")
    }

    def value(name: str, entry: Entry) -> Any:
        is_mapping = str(entry).startswith("{")
        return json.loads(str(entry)) if is_mapping else objects.get((name, entry), entry)

    for grids in _guesses(out, manifest, info):
        with suppress(SweepError, ParameterError, json.JSONDecodeError):
            recipe = Recipe([{n: [value(n, e) for e in grid[n]] for n in grid} for grid in grids])
            if (design := recipe.design(info, 0, implied)).hash == manifest["design_hash"]:
                return recipe, design
    raise SweepError(
        f"{out} was written by 0.1.0, and holds another experiment or one that cannot be worked "
        "out from it. Run the command that made it, once, or choose another folder."
    )


def _guesses(out: Path, manifest: Manifest, info: ModelInfo) -> Iterator[list[dict[str, Any]]]:
    crossed: dict[str, list[Any]] = {
        name: [each for each in values_in(manifest, name) if each is not None] or [None]
        for name in manifest["columns"]
    }
    if math.prod(map(len, crossed.values())) <= MOST_POINTS_FOR_A_CELL * manifest["cells"]:
        yield [crossed]
    if design := design_from_rows(out, manifest, info):
        yield [{name: [entry] for name, entry in cell.entries.items()} for cell in design.cells]
