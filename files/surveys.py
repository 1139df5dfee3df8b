"""Surveys: a row per person with whom they name, or every pair with whether it is linked."""

from __future__ import annotations

import re
from itertools import chain

import numpy as np
import pyarrow as pa

from files.headers import SAMPLE, could_be_labels
from files.numbers import MISSING, to_numbers
from files.rows import Rows, Table, matches, plain
from files.source import listed
from files.weights import MOST_SEARCHED, NO, OPPONENT, SIGN_NAMES, SIGN_WORD, WEIGHT_NAMES, YES

NOMINEE = "alter|target|nom|nominee|nomination|choice|pick|peer|partner|contact"
NOMINATION = f"(?:{SIGN_WORD}|{NOMINEE})(?:id|name)?"
ORDINAL = r"\d+(st|nd|rd|th)?|first|second|third|fourth|fifth|best|close(st)?"


def find_nominations(table: Table, target: int | None = None) -> tuple[int, tuple[int, ...]] | None:
    """The column of people, and those of their nominations, such as friend1 and friend2.

    If a `target` is known already, it must be one of them.
    """
    sample = table.body[:SAMPLE]
    topics: dict[str, list[int]] = {}
    for index, heading in enumerate(table.header[:MOST_SEARCHED]):
        topics.setdefault(_topic(heading), []).append(index)
    groups = {
        topic: group
        for topic, group in topics.items()
        if re.fullmatch(NOMINATION, topic)
        # A lone column named friend may only say whether a pair are friends.
        and (
            len(group) > 1
            or not matches(sample.column(group[0]), f"[01]|{SIGN_WORD}|{YES}|{NO}|").all()
        )
    }
    targets = tuple(sorted(chain(*groups.values())))
    others = sorted(set(chain(*topics.values())) - set(targets))
    signed = all(re.fullmatch(SIGN_WORD, topic) for topic in groups) and signs_of(table, targets)
    if not (signed or len(targets) > len(groups)) or not others or could_be_labels(table, targets):
        return None
    if target not in (None, *targets):
        return None
    # The people are in the column that has the most of those who are named.
    named = {cell for index in targets for cell in sample.column(index).to_pylist() if cell}
    known = {index: len(named.intersection(sample.column(index).to_pylist())) for index in others}
    people = [index for index in others if known[index] == max(known.values())]
    choices = {(who, table.name(*group)): "" for who in people for group in groups.values()}
    if len(people) > 1 or not (signed or len(groups) == 1):
        raise table.ask("this survey could be read in several ways", choices)
    if len(sample.column(people[0]).unique()) < len(sample):
        raise table.ask("this looks like a survey, but some have more than one row", choices)
    if any(len(topics.get(name, ())) > 1 for name in SIGN_NAMES + WEIGHT_NAMES):
        doubt = "nominations have values, which are read only from a row for each link"
        raise table.ask(doubt, dict.fromkeys(choices, "to leave them out"))
    return people[0], targets


def signs_of(table: Table, targets: tuple[int, ...]) -> list[float]:
    """A sign for each column, if some of several columns of nominations are of opponents."""
    signs = [-1.0 if re.fullmatch(OPPONENT, _topic(heading)) else 1.0 for heading in table.header]
    return signs if signs and len(targets) > 1 and any(signs[t] < 0 for t in targets) else []


def find_tie_column(table: Table, ends: tuple[int, int]) -> int | None:
    """Where every pair is listed, the column of 0 and 1 that says which of them are linked."""
    header, body = table
    flags, ratings = [], []
    for index, heading in enumerate(header[:MOST_SEARCHED]):
        if heading and index not in ends:
            if is_flag(cells := body.column(index)):
                flags.append(index)
            elif _zeros(cells) > 1:
                ratings.append(index)
    if not flags and not ratings:
        return None
    listed_, possible, within_groups = _count_pairs(body, ends)
    if listed_ == possible and len(flags) == 1 and _zeros(body.column(flags[0])):
        return flags[0]
    is_named = any(re.search("tie|link|edge|friend|know", plain(header[index])) for index in flags)
    if is_named or listed_ >= max(3, 0.8 * within_groups):
        doubt = f"{listed([header[index] for index in flags + ratings])} may say who is linked"
        choices = {(*ends, index): "if it does" for index in flags + ratings}
        raise table.ask(doubt, choices | {ends: "if every row is a link"})
    return None


def is_flag(cells: pa.Array) -> bool:
    """Whether some cells are 1 or yes, and all the others 0, no or blank."""
    distinct = cells.unique()
    others = distinct.filter((to_numbers(distinct) != 1) & ~matches(distinct, YES))
    unset = _zeros(others) + matches(others, MISSING).sum()
    return bool(0 < unset == len(others) < len(distinct))


def _zeros(cells: pa.Array) -> int:
    distinct, counts = cells.value_counts().flatten()
    return int(counts.to_numpy()[(to_numbers(distinct) == 0) | matches(distinct, NO)].sum())


def _topic(heading: str) -> str:
    """What 'Friend 1', 'friend_2' and 'Best friend' have in common."""
    return re.sub(ORDINAL, "", plain(heading))


def _count_pairs(body: Rows, ends: tuple[int, int]) -> tuple[int, int, int]:
    """How many pairs are listed, how many there are, and how many within connected groups."""
    from scipy.sparse import coo_array, csgraph

    encoded = pa.concat_arrays([body.column(end) for end in ends]).dictionary_encode()
    size, pairs = len(encoded.dictionary), np.sort(encoded.indices.to_numpy().reshape(2, -1), 0)
    pairs = pairs[:, pairs[0] != pairs[1]]
    matrix = coo_array((np.ones(pairs.shape[1]), tuple(pairs)), (size, size)).tocsr()
    groups = np.bincount(csgraph.connected_components(matrix, directed=False)[1])
    return matrix.nnz, size * (size - 1) // 2, int((groups * (groups - 1) // 2).sum())
