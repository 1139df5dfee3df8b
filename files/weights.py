"""Find and read links' signs and weights, in a table's columns or a graph's attributes."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.numbers import MISSING, NUMBER, to_numbers
from files.rows import TEXT, matches, plain
from files.source import FileError, listed, quoted

if TYPE_CHECKING:
    import networkx as nx

ALLY = r"\+|ally|allies|allied|friends?|positive|pos"
DASH = "[-−–]"
OPPONENT = f"{DASH}|opponents?|enemy|enemies|foes?|negative|neg"
SIGN_WORD = f"{ALLY}|{OPPONENT}"
WEIGHT = f"{NUMBER}|{SIGN_WORD}|true|false"

# Names under which a link's sign or weight is found. Of several, the earliest is used.
SIGN_NAMES = ("sign", "signs", "polarity")
WEIGHT_NAMES = (*SIGN_NAMES, "weight", "weights", "rating", "value", "score", "strength")
MOST_SEARCHED = 100  # columns whose values are searched for signs under another name


def find_weights(
    names: list[str], cells_of: Callable[[int], pa.Array]
) -> tuple[int | None, tuple[str, ...]]:
    """Which of these columns holds the signs or weights, and a note of those passed over.

    One named as a sign comes first, then one of ally and opponent under any name, then one named
    as a weight.
    """
    name = weight_name(names)
    found = None if name is None else names.index(name)
    if name is None or not is_sign_name(name):
        # A dash alone also stands for "nothing" in a column of notes.
        others = {
            index: cells
            for index in range(min(len(names), MOST_SEARCHED))
            if index != found and not matches(cells := cells_of(index), f"{DASH}?").all()
        }
        worded = [index for index, cells in others.items() if matches(cells, SIGN_WORD).all()]
        if len(worded) == 1:
            found = worded[0]
        else:
            _refuse_unnamed_signs({names[i]: others[i] for i in others}, found is not None)
    ignored = [name for index, name in enumerate(names) if name and index != found]
    return found, (f"ignored {listed(ignored)}",) if ignored else ()


def _refuse_unnamed_signs(columns: dict[str, pa.Array], has_weights: bool) -> None:
    for name, cells in columns.items():
        worded = matches(cells, SIGN_WORD) & ~matches(cells, DASH)
        mostly_signs = matches(cells, SIGN_WORD).mean() >= 0.5 and worded.any()
        opposed = mostly_signs and matches(cells, OPPONENT).any()
        negative = not has_weights and matches(cells, f"{DASH}[0-9.,]+").any()
        if opposed or (negative and matches(cells, f"{WEIGHT}|{MISSING}").all()):
            raise FileError(
                f"the values under {quoted(name)} may be the links' signs; "
                "rename it sign if they are, and delete it if not"
            )


def to_weights(
    cells: pa.Array, line_of: Callable[[int], int | None], missing: float = np.nan
) -> tuple[np.ndarray, bool]:
    """Links' signs or weights as floats, and whether any was typed as a sign."""
    encoded = cells.dictionary_encode()  # ten million ratings are usually a few distinct texts
    distinct, codes = encoded.dictionary, encoded.indices.to_numpy()
    values = to_numbers(distinct)
    for pattern, value in ((f"{ALLY}|true", 1), (OPPONENT, -1), ("false", 0), (MISSING, missing)):
        values[matches(distinct, pattern)] = value
    weights = values[codes]
    for index in np.flatnonzero(~np.isfinite(weights))[:1]:
        cell = cells[index].as_py()
        cause = f"{quoted(cell)} is not a sign or weight" if cell else "a sign or weight is missing"
        raise FileError(
            f"{cause}; give every link a number with no thousands separator, "
            "+ or -, or ally or opponent",
            line_of(int(index)),
        )
    return weights, bool(matches(distinct, SIGN_WORD).any())


def weight_name(names: list[str]) -> str | None:
    """Which of these columns or attributes holds the links' signs or weights."""
    for wanted in WEIGHT_NAMES:
        found = [name for name in names if plain(name).removeprefix("edge") == wanted]
        if len(found) > 1:
            raise FileError(f"{len(found)} columns or attributes are named {wanted}; keep one")
        if found:
            return found[0]
    return None


def is_sign_name(name: str) -> bool:
    return plain(name).removeprefix("edge") in SIGN_NAMES


def graph_weights(graph: nx.Graph) -> tuple[np.ndarray | None, bool, tuple[str, ...]]:
    """The links' weights, whether they are signs, and a note of attributes passed over."""
    defaults = lower_keys(graph.graph.get("edge_default") or {})
    links = [lower_keys(data) for _, _, data in graph.edges(data=True)]
    names = sorted({name for link in (defaults, *links) for name in link} - {"id", "graphics"})

    def cells_of(index: int) -> pa.Array:
        default = defaults.get(names[index], "")
        return pa.array([str(link.get(names[index], default)).strip() for link in links], TEXT)

    found, notes = find_weights(names, cells_of)
    if found is None:
        return None, False, notes
    cells = cells_of(found)
    absent = matches(cells, "")
    has_signs = is_sign_name(names[found]) or bool(matches(cells, SIGN_WORD).any())
    if has_signs and absent.any():
        one, other = list(graph.edges())[absent.argmax()]
        raise FileError(
            f"the link from {one!r} to {other!r} has no sign; give every link a sign, or none"
        )
    # Gephi leaves out a weight of 1.
    weights, _ = to_weights(pc.if_else(absent, "1", cells), lambda _: None)
    return weights, has_signs, notes


def lower_keys(attributes: dict[str, Any]) -> dict[str, Any]:
    return {str(name).lower(): value for name, value in attributes.items()}
