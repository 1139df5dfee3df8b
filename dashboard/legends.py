"""What the colours and shapes of a network or a plot stand for."""

from dataclasses import dataclass, field
from typing import Literal

from dashboard.colours import WHITE

CIRCLE, SQUARE, DIAMOND, STAR = range(4)


@dataclass
class Key:
    title: str
    colour: str = WHITE
    shape: int = CIRCLE
    line: Literal["solid", "dashed"] | None = None  # in place of the shape


@dataclass
class Legend:
    palette: list[str] = field(default_factory=list)  # the nodes' or the cells' colours
    keys: list[Key] = field(default_factory=list)
    scale: tuple[str, str, str] | None = None  # if the palette is a ramp: its title and its ends


def link_keys(positive: str, negative: str) -> list[Key]:
    """In the colours that the browser gives to links."""
    return [Key(positive, "#6b7785", line="solid"), Key(negative, "#a3406f", line="dashed")]
