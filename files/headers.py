"""Find a table's header, among titles and comments, and the headings that name a link's ends."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import product

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.numbers import DATE, NUMBER, each_is
from files.rows import TEXT, Rows, Table, matches, plain
from files.source import FileError
from files.weights import DASH, SIGN_NAMES, WEIGHT, WEIGHT_NAMES, named

SAMPLE = 10_000

_THING = (
    "(?:node|vertex|id|user|person|actor|name|author|agent|member|country|character"
    "|student|pupil|respondent)"
)
_SUFFIX = f"{_THING}?(?:id|name|label)?"
# Pairs of headings for a link's two ends, the surest first.
END_NAMES = [
    ("source", "target"),
    (f"(?:source|from|src){_SUFFIX}", f"(?:target|to|dst|dest|destination|tgt|trg){_SUFFIX}"),
    (
        "(?:ego|sender|rater|follower|nominator|who|origin|start)(?:id)?",
        "(?:alter|receiver|recipient|ratee|followe[ed]|nominee|whom|end)(?:id)?",
    ),
    (f"{_THING}(?:1|a|i|u)(?:id)?|[vx]1", f"{_THING}(?:2|b|j|v)(?:id)?|[vx]2"),
    (_THING, "(?:friend|neighbou?r|partner|contact|coauthor|follow)s?"),
    ("u", "v"),
    ("i", "j"),
]
SURE = 2  # the later pairs could also be the labels of two nodes


def named_ends(rows: Rows, *, settled: bool = False) -> tuple[Table, tuple[int, int]] | None:
    """The table, if a row near the top or the comment just above it names both ends, and those."""
    top = rows.top()
    for index, header in enumerate(top):
        # Rows shaped like the header may be links, which must not be skipped as a title.
        alike = [row for row in top[:index] if list(map(bool, row)) == list(map(bool, header))]
        table = _under(header, without_titles(rows, index)[1:])
        if ends := _ends(table, settled, only_sure=bool(alike)):
            if rows.delimiter == " ":  # where a title's words are cells
                alike = [row for row in alike if each_is(row[-1:], WEIGHT)[0]]
            if len(alike) > 1 or any(each_is(row, WEIGHT).all() for row in alike):
                raise FileError(
                    "this looks like a header, but there are links above it; "
                    "put a header on the first line, and each network in a file of its own",
                    rows.line(index),
                )
            return table, ends
    table = Table(commented_header(rows), rows)
    return (table, ends) if (ends := _ends(table, settled, only_sure=True)) else None


def possible_tables(rows: Rows) -> Iterator[Table]:
    """The table under each row near the top, and under the comment above them."""
    for index, header in enumerate(rows.top()):
        yield _under(header, without_titles(rows, index)[1:])
    yield Table(commented_header(rows), rows)


def find_header(rows: Rows, names: list[str]) -> Table | None:
    """The table under the first header that has all these headings, in any letter case."""
    wanted = set(map(plain, names))
    return next((t for t in possible_tables(rows) if wanted <= set(map(plain, t.header))), None)


def commented_header(rows: Rows) -> list[str]:
    """The comment just above the rows as their headings, if it has one for each column."""
    for comment in rows.comments[-1:]:
        for marks in r"\s*[,;|\t]\s*", r"[,;|\s]+":
            header = re.split(marks, comment.strip("#% \t").rstrip(",;"))
            if comment.startswith("#\t") and len(header) == rows.widths[0] - 1:
                header.insert(0, "")  # the mark heads a column of row numbers
            if len(header) == rows.widths[0]:
                return header
    return []


def as_table(rows: Rows) -> Table:
    """The first row is a header if it is words above numbers, or has a heading that we know."""
    row, body = rows.row(0), rows[1:]
    if not holds_a_value(Table(row, body)):
        numeric = [
            len(body) > 0 and matches(body.column(index), f"{WEIGHT}|{DATE}").all()
            for index in range(min(len(row), 10))
        ]
        known = has_weight_name(row) or plain(row[0]) in ("id", "node", "nodeid")
        if known or all(numeric[:2]) or (len(row) > 2 and any(numeric)):
            return _under(row, body)
    return Table([], rows)


def holds_a_value(table: Table, ends: tuple[int, ...] = (0, 1)) -> bool:
    """Whether a would-be header has a number, or a sign with others below it, as a link would."""
    header, body = table
    if each_is(header, rf"{NUMBER}|{DATE}|\+|{DASH}").any():
        return True
    below = body.row(0) if len(body) else header
    return any(
        index not in ends
        and not each_is([cell], NUMBER)[0]
        and each_is([heading, cell], WEIGHT).all()
        for index, (heading, cell) in enumerate(zip(header[:10], below, strict=False))
    )


def is_edge_list(source_heading: str) -> bool:
    """Whether the heading is one that programs write, and surveys do not."""
    return bool(re.fullmatch(END_NAMES[1][0], plain(source_heading)))


def has_weight_name(header: list[str]) -> bool:
    return named(header, SIGN_NAMES + WEIGHT_NAMES) is not None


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


def _ends(table: Table, settled: bool, *, only_sure: bool) -> tuple[int, int] | None:
    header, body = table
    names = [plain(name) for name in header[:1_000]]
    for rank, patterns in enumerate(END_NAMES):
        sources, targets = (
            [index for index, name in enumerate(names) if re.fullmatch(pattern, name)]
            for pattern in patterns
        )
        if not sources or not targets:
            continue
        ends = sources[0], targets[0]
        if rank >= SURE and (only_sure or could_be_labels(table, ends)):
            continue
        if {header[end] for end in ends} <= set(body[: len(header)].column(0).to_pylist()):
            continue  # each has a row too, as in a matrix
        repeated = len(sources) + len(targets) > 2
        side_by_side = min(len(sources), len(targets)) > 1 and names[sources[1]] == names[ends[0]]
        if not settled and (side_by_side or (repeated and rank == 0)):
            doubt = "two edge lists stand side by side" if side_by_side else "a heading is repeated"
            raise table.ask(doubt, dict.fromkeys(product(sources[:3], targets[:3]), ""))
        return ends
    return None


def could_be_labels(table: Table, ends: tuple[int, ...]) -> bool:
    """Whether headings such as node1 and node2 are of a kind with the cells below them."""
    header, body = table
    if holds_a_value(table, ends):
        return True
    if has_weight_name(header):
        return False
    stems = {_stem(header[end]) for end in ends}
    if "" not in stems and sum(_stem(cell) in stems for cell in header) > len(ends):
        return True  # id1, id2, id3 and so on head a matrix
    below = (cell for end in ends for cell in body[:SAMPLE].column(end).to_pylist())
    return not stems.isdisjoint(map(_stem, below))


def _stem(label: str) -> str:
    """What node7 has in common with node1, and k with i."""
    return "" if len(label) == 1 and label.isalpha() else label.rstrip("0123456789") or "0"


def _under(header: list[str], body: Rows) -> Table:
    if len(body) and body.delimiter == " " and body.widths[0] == len(header) + 1:
        # R's write.table numbers the rows, under no heading.
        numbering = pc.cast(pa.array(np.arange(1, min(len(body), SAMPLE) + 1)), TEXT)
        if body[:SAMPLE].column(0).equals(numbering) and not each_is(header, NUMBER).any():
            header = ["", *header]
    return Table(header, body)
