"""Small signed networks written as text: in "1+2 2-3", + joins allies and - joins opponents.

Nodes are numbers or names. Spaces, commas, semicolons or new lines part the links. A name may hold
spaces and hyphens if its link stands between commas, with spaces round the sign: "Jo-Ann + Li Na".
A node that is linked to itself stands alone.
"""

import re
from collections.abc import Hashable
from functools import lru_cache

import numpy as np

from networks.network import Direction, Network

Link = tuple[int | str, str, int | str]  # a node, a sign and a node

# A name has no dot or slash, so that a file's name is not taken for links.
_WORD = r"[^\s+\-./\\]+"
_NAME = rf"(?!\d){_WORD}(?:[ -]{_WORD})*"
_LINK = re.compile(rf"({_WORD})([+-])({_WORD})")
_SPACED_LINK = re.compile(rf"({_NAME}) ([+-]) ({_NAME})")

# Low and Melatos's Figure 2, rebuilt from the paper's prose, which leaves open type_c's last link.
FIGURE_LINKS = {
    "type_a": "1+2 1+3 1-4 2+3 3+4",
    "type_b": "1+2 1+3 3-4",
    "type_c": "1+2 1-3 2+3 2-4",
}
# Chosen so that no links cross.
_FIGURE_POSITIONS = {
    "type_a": [(0, 1), (1, 1), (1, 0), (0, 0)],
    "type_b": [(0, 1), (1, 1), (0, 0), (1, 0)],
    "type_c": [(0, 1), (1, 1), (0, 0), (1, 0)],
}


def is_notation(text: str) -> bool:
    """One hyphenated word is not: "small-world" is far likelier a slip than two opponents."""
    is_one_word = re.fullmatch(rf"{_WORD}-{_WORD}", text) and not text.replace("-", "").isdecimal()
    return not is_one_word and bool(_links(text))


@lru_cache(maxsize=64)
def from_notation(text: str, directed: Direction = False) -> Network:
    """The network that the text, or a name in `FIGURE_LINKS`, stands for.

    If all its nodes are numbers they are in order, and otherwise they are as first written.
    """
    links = _links(text)
    _refuse_contradictions(links, bool(directed))
    labels = list(dict.fromkeys(node for one, _, other in links for node in (one, other)))
    if all(isinstance(label, int) for label in labels):
        labels.sort()
    places = {label: place for place, label in enumerate(labels)}
    first, second = np.array([(places[one], places[other]) for one, _, other in links]).T
    if directed == "reversed":
        first, second = second, first
    signs = np.array([1 if sign == "+" else -1 for _, sign, _ in links])
    positions = np.array(_FIGURE_POSITIONS[text], float) if text in FIGURE_LINKS else None
    return Network.from_links(
        len(labels),
        first,
        second,
        signs,
        directed=bool(directed),
        labels=labels,
        positions=positions,
    )


def _links(text: str) -> list[Link]:
    """All the links, or none if any of the text is something else."""
    # Phones and word processors turn a hyphen into a dash or a minus.
    text = re.sub("[–—−]", "-", FIGURE_LINKS.get(text, text))
    found = []
    for part in re.split(r"[,;\n]", text):
        part = " ".join(part.split())
        row = [_LINK.fullmatch(link) for link in re.sub(" ?([+-]) ?", r"\1", part).split()]
        found += row if all(row) else [_SPACED_LINK.fullmatch(part)]
    links = [(_node(link[1]), link[2], _node(link[3])) for link in found if link]
    return links if len(links) == len(found) else []


def _node(text: str) -> int | str:
    return int(text) if re.fullmatch("[0-9]{1,9}", text) else text


def _refuse_contradictions(links: list[Link], directed: bool) -> None:
    signs: dict[Hashable, str] = {}
    for one, sign, other in links:
        if signs.setdefault((tuple if directed else frozenset)((one, other)), sign) != sign:
            raise ValueError(f"{one} and {other} are both allies and opponents; keep one link")
