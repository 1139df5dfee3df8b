"""Whom each row of a table names: in one column or several, in a list, or not at all."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.columns import Columns
from files.numbers import MISSING
from files.rows import matches
from files.source import counted, listed, quoted

# What may part the names in a cell, the surest first.
SEMICOLON, COMMA, WORD, SPACE = r"[;|\n]", ",", "/|&| and ", " "
NO_ANSWER = r"(?-i:NA|na|NaN|nan)|n/a|#n/a|null|none|nobody|no one|[-.?]"


class Answers(NamedTuple):
    """A name, with its row and its column. A row that names nobody is here too, with a blank."""

    named: pa.Array
    rows: np.ndarray
    columns: np.ndarray
    notes: tuple[str, ...] = ()


def read_answers(columns: Columns, people: pa.Array, settled: bool) -> Answers:
    """`people` is the column of sources. Unless `settled`, ask about a cell that may be a list."""
    (_, body), source, targets, _ = columns
    if len(targets) == 1:
        rows, named = np.arange(len(body)), body.column(targets[0])
        places = np.broadcast_to(targets[0], len(body))
    else:
        rows, places, cells = body.flattened()
        wanted = np.isin(places, (source, *targets))
        rows, places = rows[wanted], places[wanted]
        named = pc.if_else(places == source, "", cells.filter(wanted))
    # pandas writes 7 as 7.0 in a column that has a blank.
    if pc.any(pc.equal(named, "")).as_py() and not matches(people, r"\d+\.0").any():
        named = pc.replace_substring_regex(named, r"^(\d+)\.0$", r"\1")
    answers = _split_lists(Answers(named, rows, places), columns, people, settled)
    return _without_non_answers(answers, columns, people)


def _split_lists(answers: Answers, columns: Columns, people: pa.Array, settled: bool) -> Answers:
    """Part the names in a cell, if a mark that nobody has in their own name joins known people."""
    named = answers.named
    marked = named.filter(pc.match_substring_regex(named, f"{SEMICOLON}|[,/& ]")).unique()
    found = [mark for mark in (SEMICOLON, COMMA, WORD, SPACE) if _has(marked, mark)]
    marks = [mark for mark in found if not _has(people, mark)]
    for mark in marks:
        lists = marked.filter(pc.match_substring_regex(marked, mark))
        # A space parts names only if nothing else does.
        pattern = SPACE if mark == SPACE else "|".join(each for each in marks if each != SPACE)
        everyone = pa.concat_arrays([people, named])
        known = pc.mean(pc.is_in(_pieces(lists, pattern)[0], everyone)).as_py()
        is_usual = mark == SEMICOLON or (mark == COMMA and columns.is_survey)
        example = quoted(lists[0].as_py())
        if known > 0.5 or (known and is_usual):
            pieces, owners = _pieces(named, pattern)
            note = f"took cells such as {example} as lists of names"
            return Answers(pieces, answers.rows[owners], answers.columns[owners], (note,))
        if not settled and (is_usual or (known and mark != SPACE)):
            ends = columns.source, columns.table.name(*columns.targets)
            doubt = f"{example} may be several names, which need a row each"
            raise columns.table.ask(doubt, {ends: "if it is one"})
    return answers


def _has(cells: pa.Array, pattern: str) -> bool:
    return bool(pc.any(pc.match_substring_regex(cells, pattern)).as_py())


def _pieces(cells: pa.Array, pattern: str) -> tuple[pa.Array, np.ndarray]:
    """The names in the cells, without the brackets of a Python list, and the cell of each."""
    split = pc.split_pattern_regex(cells, pattern)
    return pc.utf8_trim(split.flatten(), " []'\""), pc.list_parent_indices(split).to_numpy()


def _without_non_answers(answers: Answers, columns: Columns, people: pa.Array) -> Answers:
    """Blank out NA and the like, unless it has a row of its own, or a value, or is among codes."""
    named, pattern = answers.named, NO_ANSWER
    if columns.is_survey:
        pattern += r"|-\d+|0|9{2,}" if len(columns.targets) > 1 else r"|-\d+"
    absent = matches(named, pattern)
    if absent.any():
        absent &= ~np.array(pc.is_in(named, people))
        if columns.value is not None:
            absent &= matches(columns.table.body.column(columns.value), MISSING)[answers.rows]
        if matches(people, "(?-i:[A-Z]{2})").mean() > 0.5:
            absent &= ~matches(named, "NA")  # Namibia, or North America
    if not absent.any():
        return answers
    note = (
        f"took {listed(named.filter(absent).unique().to_pylist())} as no answer "
        f"({counted(int(absent.sum()), 'time')}; link it to itself if it is a node)"
    )
    return answers._replace(named=pc.if_else(absent, "", named), notes=(*answers.notes, note))
