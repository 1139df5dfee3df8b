"""What the colours and shapes of a network or a plot stand for."""

from dataclasses import dataclass, field
from typing import Literal

from dashboard.colours import WHITE

CIRCLE, SQUARE, DIAMOND, STAR, RING = range(5)


@dataclass
class Key:
    title: str
    colour: str = WHITE
    shape: int = CIRCLE
    line: Literal["solid", "dashed", "arrow"] | None = None  # in place of the shape


@dataclass
class Legend:
    palette: list[str] = field(default_factory=list)  # the nodes' or the cells' colours
    keys: list[Key] = field(default_factory=list)
    scale: tuple[str, str, str] | None = None  # if the palette is a ramp: its title and its ends
    shades_in_scale: int | None = None  # if the palette has other colours after the ramp's
    title: str = ""  # of the keys
