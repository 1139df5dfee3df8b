"""Find and read links' signs and weights. Tables, marked-up files and graphs all follow this."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.numbers import MISSING, NUMBER, to_numbers
from files.rows import Rows, Table, matches, plain
from files.source import FileError, listed, quoted

ALLY = (
    r"\+|ally|allies|allied|alliance|friend(?:s|ly|ship)?|positive|pos"
    "|(?:like|love|trust|agree|support)[sd]?"
)
DASH = "[-−–]"
OPPONENT = (
    f"{DASH}|opponents?|enemy|enemies|enmity|foes?|rival(?:s|ry)?|hostil(?:e|ity)|unfriendly"
    "|adversary|against|conflict|bad|negative|neg|(?:dislike|hate|[dm]istrust|disagree|oppose)[sd]?"
)
SIGN_WORD = f"{ALLY}|{OPPONENT}"
YES, NO = "true|yes|y|x", "false|no|n"
WEIGHT = f"{NUMBER}|{SIGN_WORD}|true|false|yes|no"  # a single letter is likelier a label

# Names under which a link's sign or weight is found. Of several, the earliest is used.
SIGN_NAMES = ("sign", "signs", "polarity")
WEIGHT_NAMES = ("weight", "weights", "rating", "value", "score", "strength")
# Under these headings, two or three words that we do not know may well be signs.
RELATION = (
    "relation|sentiment|valence|attitude|feel|^(stance|affect|opinion|rel)$"
    "|^(tie|link|edge)?(type|kind)?$"
)
MOST_SEARCHED = 100  # columns whose values are searched for signs under another name
KEEPING_SIZES = "(weighted=True keeps them)"


class Values(NamedTuple):
    """A number for each record, whose sign is the link's and whose size is its weight."""

    numbers: Any  # an array of floats, or None
    are_signs: bool  # so the network is signed even if none is negative
    have_sizes: bool


NO_VALUES = Values(None, False, False)


def find_value(table: Table, ends: tuple[int, ...], *, settled: bool = False) -> int | None:
    """Which column holds the signs or weights. Unless `settled`, ask about one that may.

    One named as a sign comes first, then one of ally and opponent under any name, then one named
    as a weight.
    """
    if (found := named(table.header, SIGN_NAMES, ends)) is not None:
        return found
    found = named(table.header, WEIGHT_NAMES, ends)
    others = {
        index: cells
        for index in range(min(len(table.header), MOST_SEARCHED))
        if index not in (*ends, found)
        # A dash alone also stands for "nothing" in a column of notes.
        and not matches(cells := table.body.column(index).unique(), f"{DASH}?").all()
    }
    worded = [index for index, cells in others.items() if matches(cells, SIGN_WORD).all()]
    if len(worded) == 1:
        return worded[0]
    for index, cells in () if settled else others.items():
        if _may_be_signs(table.header[index], cells, has_weights=found is not None):
            raise table.ask(
                f"the values under {quoted(table.header[index])} may be the links' signs",
                {
                    (*ends, index): "if they are, as numbers, + and - or ally and opponent",
                    ends: "if not",
                },
            )
    return found


def _may_be_signs(heading: str, distinct: pa.Array, has_weights: bool) -> bool:
    if matches(distinct, f"{NUMBER}|{MISSING}|{DASH}").all():
        return not has_weights and bool(matches(distinct, f"{DASH}[0-9.,]+(e.*)?").any())
    words = distinct.filter(~matches(distinct, f"{MISSING}|{DASH}|(un)?directed|mutual"))
    if matches(words, OPPONENT).any():
        return len(words) <= 10
    suggested = matches(words, ALLY).any() or (heading and re.search(RELATION, plain(heading)))
    return 2 <= len(words) <= 3 and bool(suggested)


def read_values(
    table: Table, ends: tuple[int, ...], column: int | None, weighted: bool, missing: float = np.nan
) -> tuple[Values, tuple[str, ...]]:
    """The values in a column, and notes on the others. Beside signs, another may hold sizes."""
    header, body = table
    others = [index for index in range(table.width) if index not in (*ends, column)]
    values, notes = NO_VALUES, []
    if column is not None:
        are_signs = named(header[column : column + 1], SIGN_NAMES) is not None
        values = to_values(body.column(column), body.line, are_signs, missing)
        sizes = named(header, WEIGHT_NAMES, (*ends, column)) if values.are_signs else None
        if sizes is not None:
            others.remove(sizes)
            if weighted:
                numbers = np.sign(values.numbers) * abs(to_weights(body.column(sizes), body.line))
                values = Values(numbers, True, True)
            else:
                notes.append(f"set aside the sizes under {quoted(header[sizes])} {KEEPING_SIZES}")
    elif weighted and (numeric := _numeric(body, others[:MOST_SEARCHED])):
        doubt = "weighted=True, but no column is named weight"
        raise table.ask(doubt, {(*ends, index): "" for index in numeric})
    names = [header[index] if header else f"column {index}" for index in others]
    if ignored := list(filter(None, names)):
        notes.append(f"ignored {listed(ignored)}")
    return values, tuple(notes)


def _numeric(body: Rows, columns: list[int]) -> list[int]:
    return [index for index in columns if matches(body.column(index), NUMBER).all()]


def to_values(
    cells: pa.Array, line_of: Callable[[int], int], are_signs: bool = False, missing: float = np.nan
) -> Values:
    numbers = to_weights(cells, line_of, missing)
    are_signs = are_signs or bool(matches(cells.unique(), SIGN_WORD).any())
    return Values(numbers, are_signs, not are_signs or not np.isin(numbers, (-1, 0, 1)).all())


def to_weights(
    cells: pa.Array, line_of: Callable[[int], int], missing: float = np.nan
) -> np.ndarray:
    encoded = pc.dictionary_encode(cells)  # ten million ratings are usually a few distinct texts
    distinct, codes = encoded.dictionary, encoded.indices.to_numpy()
    values = to_numbers(distinct)
    if len(words := np.flatnonzero(np.isnan(values))):
        for pattern, value in ((f"{ALLY}|{YES}", 1), (OPPONENT, -1), (NO, 0), (MISSING, missing)):
            values[words[matches(distinct.take(words), pattern)]] = value
    weights = values[codes]
    for index in np.flatnonzero(~np.isfinite(weights))[:1]:
        cell = cells[index].as_py()
        cause = f"{quoted(cell)} is not a sign or weight" if cell else "a sign or weight is missing"
        raise FileError(
            f"{cause}; give every link a number with no thousands separator, "
            "+ or -, or ally or opponent",
            line_of(int(index)),
        )
    return weights


def named(header: list[str], names: tuple[str, ...], taken: tuple[int, ...] = ()) -> int | None:
    """The column with the earliest of these names, other than those taken."""
    headings = [plain(heading).removeprefix("edge") for heading in header]
    for name in names:
        found = [i for i, heading in enumerate(headings) if heading == name and i not in taken]
        if len(found) > 1:
            raise FileError(f"{len(found)} columns or attributes are named {name}; keep one")
        if found:
            return found[0]
    return None
