"""Ballots as a table with a row per voter, and a column per candidate or else per choice."""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.elections import Election, Order, check_election
from files.headers import commented_header, count_titles
from files.numbers import MISSING, NUMBER, each_is, to_numbers
from files.rows import Rows, Table, matches, plain
from files.source import FileError, quoted

RANK = rf"{NUMBER}|\d+(?:st|nd|rd|th)"
UNRANKED = f"{MISSING}|-|skipped|undervote"
CHOICE = re.compile(
    r"(?:choice|rank|pref|preference)(\d+)|(\d+)(?:st|nd|rd|th)(?:choice|preference)?"
)
COUNT = "count|voters|votes|ballots|frequency|weight"
ABOUT_THE_VOTER = (
    "|(ballot|voter|respondent|response|student|cvr|record|row)?(id|no|number)?"
    "|name|index|timestamp|time|date|precinct|ward|district"
)


def read_rank_table(rows: Rows, max_candidates: int) -> Election:
    rows = rows[count_titles(rows) :]
    header, body = rows.row(0), rows[1:]
    if each_is(header, RANK).any() and not CHOICE.fullmatch(plain(header[-1])):
        header, body = commented_header(rows), rows
    if len(header) < 2 or not len(body):
        raise FileError(
            "there is no header with ballots below it; give a column for each candidate, under "
            "their name, and a row of ranks for each voter",
        )
    check_election(1, len(body) * len(header), max_candidates)
    body[body.widths > len(header)].check_widths(len(header))
    table, headings = Table(header, body), list(map(plain, header))
    counts = np.ones(len(body), np.int64)
    others = []
    for index, heading in enumerate(headings):
        if re.fullmatch(COUNT, heading):
            counts = _numbers(table, index, 0, 10**12)
        elif not re.fullmatch(ABOUT_THE_VOTER, heading):
            others.append(index)
    choices = {index: found for index in others if (found := CHOICE.fullmatch(headings[index]))}
    if len(choices) > 1:
        by_rank = sorted(choices, key=lambda index: int(choices[index][1] or choices[index][2]))
        names, ranks = _by_choice(table, by_rank, max_candidates)
    else:
        names, ranks = _by_candidate(table, others, max_candidates)

    tally: Counter[tuple[int, ...]] = Counter()
    for row, count in zip(ranks.tolist(), counts.tolist(), strict=True):
        tally[tuple(row)] += count
    voters: Counter[Order] = Counter()
    for row, count in tally.items():
        ranked = sorted(np.flatnonzero(row).tolist(), key=row.__getitem__)
        voters[tuple(tuple(tied) for _, tied in groupby(ranked, row.__getitem__))] += count
    del voters[()]  # a blank ballot is no vote
    return Election(dict(enumerate(names)), voters)


def _by_candidate(table: Table, columns: list[int], most: int) -> tuple[list[str], np.ndarray]:
    """The names, and voters × candidates ranks with 0 for none. Words are no candidate's."""
    header, body = table
    columns = [
        index
        for index in columns
        if matches(cells := body.column(index), RANK).any() or matches(cells, UNRANKED).all()
    ]
    if len(columns) < 2:
        raise FileError(
            "there are no columns of ranks; put a rank from 1 under each candidate's name, "
            "or names under choice 1, choice 2 and so on"
        )
    check_election(len(columns), len(body), most)
    ranks = np.column_stack([_numbers(table, index, 1, len(columns)) for index in columns])
    # A form's headings all begin with its question: 'Rank these [Ann]'.
    return [re.sub(r"^.*\[(.+)\]$", r"\1", header[index]) for index in columns], ranks


def _by_choice(table: Table, columns: list[int], most: int) -> tuple[list[str], np.ndarray]:
    body = table.body
    cells = pa.concat_arrays([body.column(index) for index in columns])
    names = sorted(
        cells.filter(~matches(cells, f"{UNRANKED}|overvote")).unique().to_pylist(), key=_in_order
    )
    check_election(len(names), len(body), most)
    chosen = pc.index_in(cells, pa.array(names, cells.type)).fill_null(-1).to_numpy()
    ranks = np.zeros((len(body), len(names) + 1), np.int64)  # the last column takes the blanks
    # Best last, so that a candidate who is chosen twice keeps the better rank.
    for rank, candidates in reversed(list(enumerate(chosen.reshape(len(columns), -1), 1))):
        ranks[np.arange(len(body)), candidates] = rank
    return names, ranks[:, :-1]


def _in_order(name: str) -> tuple[int, str]:
    """By the alphabet, but with 10 after 9."""
    return len(name) * name.isdecimal(), name


def _numbers(table: Table, index: int, low: int, high: int) -> np.ndarray:
    """A column of whole numbers, with 0 for a candidate who is not ranked."""
    cells = table.body.column(index)
    numbers = to_numbers(pc.replace_substring_regex(cells, "(?i)(st|nd|rd|th)$", ""))
    sound = (low <= numbers) & (numbers <= high) & (numbers == numbers.round())
    sound |= matches(cells, UNRANKED) & bool(low)
    for row in np.flatnonzero(~sound)[:1]:
        raise FileError(
            f"{quoted(cells[row].as_py())} under {quoted(table.header[index])} is not a whole "
            f"number from {low} to {high:,}; correct it, or delete a column that is no candidate's",
            table.body.line(row),
        )
    return np.nan_to_num(numbers).astype(np.int64)
