"""Voters' rankings, from PrefLib's files or from a table with a row per voter."""

from __future__ import annotations

from collections import Counter
from typing import NamedTuple

import numpy as np

from files import formats, sheets
from files.content import read_content
from files.preflib import read_preflib
from files.rank_tables import read_rank_table
from files.source import MAX_TABLE_BYTES, FileError, FilePath, reading

MAX_CANDIDATES = 20_000
MAX_ROWS = 10_000_000
MAX_VOTERS = 10**12


class Ballots(NamedTuple):
    """Each distinct order, and how many voters gave it. Candidates are numbered from 0."""

    names: tuple[str, ...]
    places: np.ndarray  # orders × candidates, 0 for best; the unranked share the last place
    counts: np.ndarray


def read_ballots(
    path: FilePath, *, max_candidates: int = MAX_CANDIDATES, max_bytes: int = MAX_TABLE_BYTES
) -> Ballots:
    with reading(path) as file:
        content = read_content(file, (formats.PREFLIB, *sheets.FORMATS), max_bytes=max_bytes)
        if content.format == formats.PREFLIB:
            names, voters = read_preflib(content.text, file.suffix.lower()[1:], max_candidates)
        else:
            rows = sheets.rows_of(content, lambda sheet: sheet.widths.max() > 1, MAX_ROWS)
            names, voters = read_rank_table(rows, max_candidates)
        if not 1 <= voters.total() <= MAX_VOTERS:
            raise FileError(f"there are {voters.total():,} voters; give from 1 to {MAX_VOTERS:,}")

    voters = +voters
    column = {candidate: index for index, candidate in enumerate(names)}
    places = np.empty((len(voters), len(names)), np.int32)
    for row, order in zip(places, voters, strict=True):
        row[:] = len(order)
        for place, group in enumerate(order):
            row[[column[candidate] for candidate in group]] = place
    uses = Counter(names.values())
    distinct = (name if uses[name] == 1 else f"{name} ({n})" for n, name in names.items())
    return Ballots(tuple(distinct), places, np.array(list(voters.values()), np.int64))
