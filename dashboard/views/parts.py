"""What a view hands to the browser to draw."""

from dataclasses import dataclass, field

import numpy as np

from dashboard.legends import Key


@dataclass
class Scene:
    """What stays the same throughout a run, and so is sent once."""

    positions: np.ndarray  # nodes × 2, in the unit square
    labels: list[str]
    noun: str  # for a node
    marked: bool = False  # whether nodes have something written in them, and so need room
    turnable: bool = False  # whether it may lie on its side to fill the room
    flippable: bool = False


@dataclass
class Stroke:
    colour: str
    width: float
    dashed: bool


@dataclass(eq=False)
class Links:
    """Sent again only when they have changed."""

    ends: np.ndarray  # links × 2; the first listens to the second
    kinds: np.ndarray  # each link's place in `strokes`
    strokes: list[Stroke]
    directed: bool = False
    signed: bool = False
    have_moved: bool = False  # since the run began, so that another layout may suit them better
    keys: list[Key] = field(default_factory=list)
    note: str = ""


@dataclass
class Paint:
    """What changes in each frame."""

    shades: np.ndarray  # each node's place in the palette
    shapes: np.ndarray | None = None
    marks: np.ndarray | list[str] | None = None  # written in the nodes, in place of their labels
    rings: np.ndarray | None = None  # the nodes that an intervention has reached


@dataclass
class Explanation:
    title: str
    lines: list[str]
    table: list[list[str]] | None = None  # the first row and the first column are headings
    verbs: list[str] = field(default_factory=list)  # the agent's methods that acted
