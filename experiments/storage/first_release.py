"""Works out the design of a folder from 0.1.0, whose manifest has only a hash of its cells."""

import json
import math
from collections.abc import Iterator
from contextlib import suppress
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from experiments.designs.cells import Cell, Design
from experiments.designs.recipe import Recipe
from experiments.designs.subject import Subject
from experiments.designs.values import Entry, by_hash
from experiments.digest import digest
from experiments.errors import SweepError
from experiments.storage.manifest import Manifest, values_in
from experiments.storage.pieces import Pieces
from models.parameters import ParameterError

MOST_POINTS_FOR_A_CELL = 20  # a crossed grid has more points than cells where some cannot apply


def design_from_rows(out: Path, manifest: Manifest, subject: Subject) -> Design | None:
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
    return Design(subject, cells, numbers, names, manifest["inputs"])


def recover(
    out: Path, manifest: Manifest, subject: Subject, known: list[Cell]
) -> tuple[Recipe, Design]:
    """A recipe whose cells have the stored hash. `known` cells supply any graphs and arrays."""
    given = (getattr(cell.parameters, name, None) for cell in known for name in manifest["columns"])
    distinct = {id(each): each for each in given if not isinstance(each, Entry | PathLike)}
    arrays = (
        np.asarray(each) if isinstance(each, list | tuple | range) else each
        for each in distinct.values()
    )
    objects = {by_hash(each, digest(each)): each for each in arrays}

    def value(entry: Entry) -> Any:
        is_mapping = str(entry).startswith("{")
        return json.loads(str(entry)) if is_mapping else objects.get(str(entry), entry)

    for grids in _guesses(out, manifest, subject):
        with suppress(SweepError, ParameterError, json.JSONDecodeError):
            recipe = Recipe([{n: list(map(value, grid[n])) for n in grid} for grid in grids])
            if (design := recipe.design(subject, 0)).hash == manifest["design_hash"]:
                return recipe, design
    raise SweepError(
        f"{out} was written by 0.1.0, and holds another experiment or one that cannot be worked "
        "out from it. Run the command that made it, once, or choose another folder."
    )


def _guesses(out: Path, manifest: Manifest, subject: Subject) -> Iterator[list[dict[str, Any]]]:
    crossed: dict[str, list[Any]] = {
        name: [each for each in values_in(manifest, name) if each is not None] or [None]
        for name in manifest["columns"]
    }
    if math.prod(map(len, crossed.values())) <= MOST_POINTS_FOR_A_CELL * manifest["cells"]:
        yield [crossed]
    if design := design_from_rows(out, manifest, subject):
        yield [{name: [entry] for name, entry in cell.entries.items()} for cell in design.cells]
