"""Settle which columns of an edge list hold the links' ends and their values, or ask."""

from __future__ import annotations

import re
from typing import NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from files.headers import (
    SAMPLE,
    as_table,
    count_titles,
    find_header,
    has_weight_name,
    holds_a_value,
    is_edge_list,
    named_ends,
    without_titles,
)
from files.numbers import DATE, MISSING, NUMBER, each_is
from files.records import ColumnChoice
from files.rows import TEXT, Rows, Table, matches, plain
from files.source import FileError, listed
from files.surveys import find_nominations, find_tie_column
from files.weights import MOST_SEARCHED, WEIGHT, find_value


class Columns(NamedTuple):
    table: Table
    source: int
    targets: tuple[int, ...]  # a survey has one for each nomination
    value: int | None = None

    @property
    def is_survey(self) -> bool:
        """Whether there are headings, other than those such as source that programs write."""
        headings = self.table.header[self.source : self.source + 1]
        return bool(headings) and (len(self.targets) > 1 or not is_edge_list(headings[0]))


def chosen_columns(rows: Rows, choice: ColumnChoice) -> Columns:
    """The columns that the user gave, under the header that has their names."""
    entries = _entries(choice)
    whole = [entry for entry in entries if not re.fullmatch(r"[\d+]*", entry)]
    parts = [name for entry in whole for name in entry.split("+") if name and not name.isdecimal()]
    if whole and (table := find_header(rows, whole) or find_header(rows, parts)):
        return resolve(table, choice)
    found = named_ends(rows, settled=True)
    table = found[0] if found else as_table(without_titles(rows, count_titles(rows)))
    return resolve(table, choice)


def resolve(table: Table, choice: ColumnChoice) -> Columns:
    """As the target, `a+b` is both those columns, and `a+` is that and all the later ones."""
    width = len(table.header) or int(table.body.widths.max())

    def numbers(name: str) -> list[int]:
        if name.isdecimal():
            return [int(name)] * (int(name) < width)
        exact = [index for index, heading in enumerate(table.header) if heading == name]
        return exact or [
            i for i, heading in enumerate(table.header) if plain(heading) == plain(name)
        ]

    def number(name: str) -> int:
        if len(found := numbers(name)) != 1:
            doubt = f"{'more than one' if found else 'no'} column goes by {name!r}"
            raise table.ask(doubt, _likely(table))
        return found[0]

    source, target, *value = _entries(choice)
    names = [target] if target in table.header else target.removesuffix("+").split("+")
    targets = [number(name) for name in names]
    if target.endswith("+") and target not in table.header:
        targets += range(targets[-1] + 1, width)
    used = [number(source), *targets, *map(number, value)]
    if len(set(used)) < len(used) or (value and len(targets) > 1):
        raise FileError(f"columns={choice!r} repeats a column, or has a value for several targets")
    if value or len(targets) > 1:
        return Columns(table, used[0], tuple(targets), used[-1] if value else None)
    return Columns(table, used[0], (used[1],), find_value(table, tuple(used), settled=True))


def named_columns(rows: Rows) -> Columns | None:
    """The columns, if a header names both ends."""
    if not (found := named_ends(rows)):
        return None
    table, ends = found
    if survey := find_nominations(table, ends[1]):
        return Columns(table, *survey)
    columns = _with_value(table, *ends)
    if columns.is_survey and (third := _more_people(table, ends)) is not None:
        first, *rest = sorted((*ends, third))
        choices = {(first, table.name(*rest)): "if the first names the others", ends: "if not"}
        raise table.ask("three columns hold the same people", choices)
    return columns


def unnamed_columns(rows: Rows) -> Columns:
    """Columns by position: under a header whose names we do not know, or under none."""
    if survey := find_nominations(headed := Table(rows.row(0), rows[1:])):
        return Columns(headed, *survey)
    table = as_table(rows)
    if table.width > 2 and _starts_with_times(table.body):
        choices = {(1, 2): "if it does", (0, 1, 2): "if the third holds weights"}
        raise table.ask("the first column may hold times", choices)
    return _under_unknown_header(table) if table.header else _under_no_header(rows)


def _under_unknown_header(table: Table) -> Columns:
    header = table.header
    if plain(header[0]) in ("id", "node", "nodeid", "label", "name"):
        raise table.ask(
            "the columns seem to describe nodes, not links; give the edge table "
            "(in Gephi, the one with Source and Target columns)",
            {(0, f"{table.name(1)}+"): "if the other cells name nodes after all"},
        )
    if len(header) <= 3 and not has_weight_name(header[:2]):
        noted = table.body.noting(f"took {listed(header[:2])} as source and target")
        columns = _with_value(Table(header, noted), 0, 1)
        if len(header) < 3 or columns.value is not None:
            return columns
    raise table.ask("cannot tell which of the columns hold a link's two ends", _likely(table))


def _under_no_header(rows: Rows) -> Columns:
    table, headed = Table([], rows), Table(rows.row(0), rows[1:])
    first, width = headed.header, table.width
    may_be_header = not holds_a_value(headed) and _stands_apart(headed)
    try:
        rows.check_widths(width)
    except FileError as error:
        as_lists = {(0, "1+"): "if it is an adjacency list"}
        raise table.ask(error.cause, as_lists, error.line) from None
    if width > 4 or (width == 4 and matches(rows[:4].block(0, 4), "-?[01]").all()):
        doubt = f"there are {width} columns and no header, and they do not make a square matrix"
        raise table.ask(doubt, _likely(table))
    third = rows[:SAMPLE].column(2)
    if 2 * matches(third, WEIGHT).sum() < (~matches(third, MISSING)).sum():
        shown = headed if may_be_header else table
        raise shown.ask("cannot tell which of the columns hold a link's two ends", _likely(shown))
    if may_be_header:
        choices = {tuple(first[:3]): "if it is a header", (0, 1, 2)[:width]: "if it is a link"}
        raise table.ask("the first row's labels never come again", choices)
    return Columns(table, 0, (1,), 2 if width > 2 else None)


def _with_value(table: Table, source: int, target: int) -> Columns:
    value = find_value(table, (source, target))
    if value is None:
        value = find_tie_column(table, (source, target))
    return Columns(table, source, (target,), value)


def _more_people(table: Table, ends: tuple[int, int]) -> int | None:
    """A further column of names, most of which are also at an end."""
    sample = table.body[:SAMPLE]
    people = pa.concat_arrays([sample.column(end) for end in ends])
    for index in range(min(table.width, MOST_SEARCHED)):
        cells = sample.column(index)
        names = cells.filter(~matches(cells, f"{WEIGHT}|{MISSING}"))
        if index not in ends and 2 * len(names.filter(pc.is_in(names, people))) > len(names):
            return index
    return None


def _starts_with_times(body: Rows) -> bool:
    """Whether the second column's labels come again in the third, far more than in the first."""
    times, ones, others = (body[:SAMPLE].column(index).to_pylist() for index in range(3))
    if len(set(times)) < 2 or not each_is(times, f"{NUMBER}|{DATE}").all():
        return False
    if any(map(str.__eq__, ones, others)):  # nobody meets themselves
        return False

    def overlap(column: list[str]) -> float:
        return len(set(ones) & set(column)) / len(set(ones) | set(column))

    in_order = times == sorted(times, key=lambda time: (len(time), time))
    if each_is(times, rf"1\d{{9}}|{DATE}").all() and not overlap(times):  # or seconds since 1970
        return in_order and not each_is(ones, rf"\d{{9,}}|{DATE}").any()
    return overlap(others) > max(2 * overlap(times), 0.15 if in_order else 0.5)


def _stands_apart(table: Table) -> bool:
    """Whether two would-be headings are unlike the labels below, and are never among them."""
    headings = table.header[:2]
    labels = table.body.block(0, 2)
    if len(headings) < 2 or pc.any(pc.is_in(labels, pa.array(headings, TEXT))).as_py():
        return False
    if not len(labels) or (
        re.search(r"\d", "".join(headings)) and matches(labels, r".*\d.*").any()
    ):
        return False
    recased = "".join(headings).islower() and not pc.any(pc.utf8_is_lower(labels)).as_py()
    return recased or len(labels.unique()) < len(labels)


def _likely(table: Table) -> dict[tuple[int | str, ...], str]:
    if table.width < 3:
        return {(0, 1): ""}
    return {
        (0, 1): "for links in the first two",
        (0, 1, 2): "with signs or weights in the third",
        (1, 2): "for links in the next two",
        (0, f"{table.name(1)}+"): "if each row lists whom its first cell names",
    }


def _entries(choice: ColumnChoice) -> list[str]:
    entries = choice.split(",") if isinstance(choice, str) else choice
    if not isinstance(entries, list | tuple) or len(entries) not in (2, 3):
        raise FileError(
            "columns must name or number the source, the target and perhaps the value, "
            f"as in ('from', 'to') or (1, 2, 3), not {choice!r}"
        )
    return [str(entry).strip() for entry in entries]
