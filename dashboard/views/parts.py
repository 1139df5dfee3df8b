"""What a view hands to the browser to draw, or to save."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from dashboard.legends import Legend


@dataclass
class Scene:
    """What stays the same throughout a run, and so is sent once."""

    positions: np.ndarray  # nodes × 2, in the unit square
    labels: list[str]
    links: np.ndarray  # links × 2
    signs: np.ndarray | None
    legend: Legend
    noun: str  # for a node
    marked: bool = False  # whether nodes have something written in them, and so need room
    turnable: bool = False  # whether it may lie on its side to fill the room
    flippable: bool = False
    note: str = ""


@dataclass
class Paint:
    """What changes in each frame."""

    shades: np.ndarray  # each node's place in the palette
    shapes: np.ndarray | None = None
    marks: np.ndarray | list[str] | None = None  # written in the nodes, in place of their labels
    weights: np.ndarray | None = None  # of the links, if those change


@dataclass
class Explanation:
    title: str
    lines: list[str]
    table: list[list[str]] | None = None  # the first row and the first column are headings


class Table(NamedTuple):
    title: str
    columns: Callable[[], Any]  # whatever makes a DataFrame
