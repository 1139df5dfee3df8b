"""Work out which columns of an edge list hold the links' ends and their signs or weights."""

from __future__ import annotations

import re
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.numbers import NUMBER, each_is
from files.rows import TEXT, Rows, matches, plain
from files.source import FileError, listed
from files.weights import WEIGHT, find_weights, is_sign_name, weight_name

ADVICE = "put a header such as source,target,sign above the links"
SAMPLE = 10_000

_THING = "(?:node|vertex|id|user|person|actor|name|author|agent|member|country|character)"
_SUFFIX = f"{_THING}?(?:id|name|label)?"
# Pairs of headings for a link's two ends, the surest first.
END_NAMES = [
    ("source", "target"),
    (f"(?:source|from|src){_SUFFIX}", f"(?:target|to|dst|dest|destination|tgt|trg){_SUFFIX}"),
    ("ego|sender|rater|follower|origin|start", "alter|receiver|recipient|ratee|followe[ed]|end"),
    (f"{_THING}(?:1|a|i|u)(?:id)?|[vx]1", f"{_THING}(?:2|b|j|v)(?:id)?|[vx]2"),
    (_THING, "friend|neighbou?r|partner|contact|coauthor|follows"),
    ("u", "v"),
    ("i", "j"),
]
SURE = 2  # the later pairs could also be the labels of two nodes


class Columns(NamedTuple):
    source: int
    target: int
    weight: int | None
    header: list[str]  # empty if there is none
    body: Rows

    @property
    def has_signs(self) -> bool:
        if self.weight is None or not self.header:
            return False
        return is_sign_name(self.header[self.weight])


def named_columns(rows: Rows) -> Columns | None:
    """The columns, if a row near the top, or the comment just above it, names both ends."""
    top = rows.top()
    for index, header in enumerate(top):
        # Rows shaped like the header may be links, which must not be skipped as a title.
        alike = [row for row in top[:index] if list(map(bool, row)) == list(map(bool, header))]
        if ends := _named_ends(header, rows[index + 1 :], only_sure=bool(alike)):
            if rows.delimiter == " ":  # where a title's words are cells
                alike = [row for row in alike if each_is(row[-1:], WEIGHT)[0]]
            if len(alike) > 1 or any(each_is(row, WEIGHT).all() for row in alike):
                raise FileError(
                    "this looks like a header, but there are links above it; "
                    "put a header on the first line, and each network in a file of its own",
                    rows.line(index),
                )
            return _under(header, ends, without_titles(rows, index)[1:])
    for comment in rows.comments[-1:]:
        header = re.split(r"[,;|\s]+", comment.strip("#% \t"))
        if comment.startswith("#\t") and len(header) == rows.widths[0] - 1:
            header.insert(0, "")  # the mark heads a column of row numbers
        if len(header) == rows.widths[0] and (ends := _named_ends(header, rows, only_sure=True)):
            return _under(header, ends, rows)
    return None


def unnamed_columns(rows: Rows) -> Columns:
    """Columns by position: under a header whose names we do not know, or under none."""
    header, body = rows.row(0), rows[1:]
    names = [plain(name) for name in header]
    if _is_header(header, body):
        if names[0] in ("id", "node", "nodeid", "label", "name"):
            raise FileError(
                f"the columns {listed(header)} describe nodes, not links; give the edge table "
                "(in Gephi, the one with Source and Target columns), or name two columns so",
                rows.line(0),
            )
        weight = weight_name(header)
        others = [index for index, name in enumerate(header) if name != weight]
        if others[:2] != [0, 1] or len(header) > 3:
            raise FileError(
                f"cannot tell which of the columns {listed(header)} hold a link's two ends; "
                "name them source and target",
                rows.line(0),
            )
        taken = f"took {listed(header[:2])} as source and target"
        return _under(header, (0, 1), body.noting(taken))
    if len(header) > 4 or (len(header) == 4 and matches(rows[:4].block(0, 4), "-?[01]").all()):
        raise FileError(
            f"there are {len(header)} columns and no header, and the rows do not make a square "
            f"matrix; check that none is missing, or {ADVICE}",
            rows.line(0),
        )
    if not each_is(header[:2], NUMBER).all():
        rows = rows.noting(f"found no header, so took {listed(header[:2])} as a link")
    return Columns(0, 1, 2 if len(header) > 2 else None, [], rows)


def without_titles(rows: Rows, count: int) -> Rows:
    if not count:
        return rows
    return rows[count:].noting(f"skipped the title above line {rows.line(count)}")


def count_titles(rows: Rows) -> int:
    """How many rows at the top are prose, where no header shows where the table starts."""
    top = rows.top()
    usual = np.bincount(rows.widths[:SAMPLE][::-1][: max(1, min(len(rows), SAMPLE) // 2)]).argmax()
    over_numbers = each_is(top[-1], NUMBER).all()
    for index, row in enumerate(top):
        filled = [cell for cell in row if cell]
        worded = bool(row[0]) and not each_is(row[:1], NUMBER)[0]
        # A row one short of the rest may be the header of a matrix, with no corner.
        misfit = len(row) > usual or (len(row) < usual - 1) or (len(row) < usual <= 3)
        if not (worded and (len(filled) == 1 or (over_numbers and misfit))):
            return index
    return 0


def _named_ends(header: list[str], body: Rows, *, only_sure: bool) -> tuple[int, int] | None:
    names = [plain(name) for name in header[:1_000]]
    for rank, patterns in enumerate(END_NAMES):
        sources, targets = (
            [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]
            for pattern in patterns
        )
        if not sources or not targets:
            continue
        ends = sources[0], targets[0]
        if rank >= SURE and (only_sure or _could_be_labels(header, ends, body)):
            continue
        if {header[end] for end in ends} <= set(body[: len(header)].column(0).to_pylist()):
            continue  # each has a row too, as in a matrix
        if len(sources) > 1 and len(targets) > 1 and names[sources[0]] == names[sources[1]]:
            raise FileError("two edge lists stand side by side; save each in a file of its own")
        if len(sources) + len(targets) > 2 and rank == 0:
            raise FileError("two columns are named source, or two target; rename one")
        return ends
    return None


def _could_be_labels(header: list[str], ends: tuple[int, int], body: Rows) -> bool:
    """Whether headings such as node1 and node2 are of a kind with the cells below them."""
    if each_is([cell for index, cell in enumerate(header) if index not in ends], WEIGHT).any():
        return True
    if weight_name(header):
        return False
    stems = {_stem(header[end]) for end in ends}
    if "" not in stems and sum(_stem(cell) in stems for cell in header) > 2:
        return True  # id1, id2, id3 and so on head a matrix
    below = (cell for end in ends for cell in body[:SAMPLE].column(end).to_pylist())
    return not stems.isdisjoint(map(_stem, below))


def _stem(label: str) -> str:
    """What node7 has in common with node1, and k with i."""
    return "" if len(label) == 1 and label.isalpha() else label.rstrip("0123456789") or "0"


def _is_header(row: list[str], body: Rows) -> bool:
    """Whether a row is words where the rows below have numbers, or has a heading we know."""
    if each_is(row, WEIGHT).any():
        return False
    if weight_name(row) or plain(row[0]) in ("id", "node", "nodeid"):
        return True
    numeric = [
        len(body) > 0 and matches(body.column(index), WEIGHT).all()
        for index in range(min(len(row), 10))
    ]
    return all(numeric[:2]) or any(numeric[2:])


def _under(header: list[str], ends: tuple[int, int], body: Rows) -> Columns:
    if len(body) and body.delimiter == " " and (body.widths == len(header) + 1).all():
        # R's write.table numbers the rows, under no heading.
        numbering = pc.cast(pa.array(np.arange(1, len(body) + 1)), TEXT)
        if body.column(0).equals(numbering):
            header, ends = ["", *header], (ends[0] + 1, ends[1] + 1)
    others = [index for index in range(len(header)) if index not in ends]
    names = [header[index] for index in others]
    found, notes = find_weights(names, lambda place: body.column(others[place]))
    return Columns(*ends, None if found is None else others[found], header, body.noting(*notes))
