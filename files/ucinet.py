"""UCINET's DL files: full matrices, edge lists and node lists."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from files import formats
from files.records import Records, Request
from files.rows import TEXT
from files.source import FileError, choose_part, counted, line_at, quoted
from files.weights import NO_VALUES, to_values

WORD = re.compile(r'"([^"\n]*)"|([^\s,]+)')
EMBEDDED = re.compile(r"\b((row|col\w*)\s+)?labels[\s=]*embedded\s*:?|\bembedded\b\s*:?", re.I)
LABELS = re.compile(r"\b(?:(row|col|matrix|level)\w*\s+)?labels\s*:", re.I)
LAYOUTS = {"fm": "fullmatrix", "el1": "edgelist1", "nl1": "nodelist1"}
MAX_PARTS = 10_000

Row = tuple[int, list[str]]  # a line's number and its words
Link = tuple[str, str | None, str | None, int]  # two nodes, the value as typed, and the line


class Header(NamedTuple):
    size: int
    layout: str
    labels: list[str]
    parts: list[str]
    embedded: bool  # the data give nodes by label, not by number
    has_diagonal: bool


def read_ucinet(text: str, request: Request) -> Records:
    if not (mark := re.search(r"\bdata\s*:", text, re.I)):
        raise FileError("there is no 'data:' line; check that the file was saved in full")
    header = _read_header(text[: mark.start()], request)
    lines = enumerate(text[mark.end() :].split("\n"), line_at(text, mark.end()))
    rows = [(line, words) for line, content in lines if (words := _words(content))]
    part = choose_part(header.parts, request.part, "network")
    is_matrix = header.layout == "fullmatrix"
    links = list((_matrix_links if is_matrix else _listed_links)(rows, header, part))

    # Embedded labels come after any that were declared, and the other nodes go by their numbers.
    seen = (end for link in links for end in link[:2] if header.embedded and end is not None)
    labels = list(dict.fromkeys([*header.labels, *seen]))
    if len(labels) > header.size:
        raise FileError(f"there are {len(labels):,} labels, but n={header.size}; correct one")
    labels += map(str, range(len(labels) + 1, header.size + 1))
    if len(set(labels)) < len(labels):
        raise FileError(f"n={header.size}, but some nodes have no label of their own; correct it")
    keys = labels if header.embedded else map(str, range(1, header.size + 1))
    number: dict[str | None, int] = {key: index for index, key in enumerate(keys)}
    links = [link for link in links if link[1] is not None]
    request.limits.check(links=len(links))
    for one, other, _, line in links:
        for end in one, other:
            if end not in number:
                advice = "correct it, or add 'labels embedded' above the data"
                raise FileError(
                    f"{quoted(end)} is not a node from 1 to {header.size:,}; {advice}", line
                )
    first, second = (
        np.array([(number[link[0]], number[link[1]]) for link in links], np.int32).reshape(-1, 2).T
    )
    values = NO_VALUES
    if any(link[2] for link in links):
        values = to_values(
            pa.array([link[2] or "1" for link in links], TEXT), lambda i: links[i][3]
        )
    records = Records(formats.UCINET, labels, first, second, values, name=header.parts[part])
    return records.folded() if is_matrix else records


def _read_header(text: str, request: Request) -> Header:
    settings, *sections = LABELS.split(EMBEDDED.sub(" ", text))
    lists = {
        (kind or "").lower(): _words(words)
        for kind, words in zip(sections[::2], sections[1::2], strict=True)
    }
    given = dict(re.findall(r"\b(n[rcm]?|format|diagonal)[\s=]+(\w{1,18})", settings.lower()))
    layout = given.get("format", "fullmatrix")
    layout = LAYOUTS.get(layout, layout)
    size, count = given.get("n", given.get("nr", "")), given.get("nm", "1")
    labels = lists.get("") or lists.get("row") or lists.get("col", [])
    if layout not in LAYOUTS.values():
        raise FileError(f"the DL format {layout} is not read; use {', '.join(LAYOUTS.values())}")
    if given.get("nc", size) != size or lists.get("col", labels) != labels:
        raise FileError("this is a two-mode DL network; list the same nodes in rows and columns")
    if not (size.isdecimal() and count.isdecimal() and 0 < int(count) <= MAX_PARTS):
        raise FileError("n, or nm, is not a count; correct the first line")
    request.limits.check(nodes=int(size))
    if len(set(labels)) < len(labels):
        raise FileError("two nodes share a label; give each its own")
    names = lists.get("matrix") or lists.get("level", [])
    parts = names if len(names) == int(count) else [""] * int(count)
    embedded = bool(EMBEDDED.search(text))
    return Header(int(size), layout, labels, parts, embedded, given.get("diagonal") != "absent")


def _matrix_links(rows: list[Row], header: Header, part: int) -> Iterator[Link]:
    """Line ends mean nothing. Embedded labels make a first row, and lead each of the others."""
    size, left = header.size, int(header.embedded)
    cells = [(word, line) for line, words in rows for word in words if word != "!"]
    width = left + size - (not header.has_diagonal)
    each = size * (left + width)
    if len(cells) != each * len(header.parts):
        raise FileError(
            f"the data have {counted(len(cells), 'word')}, where n={size} needs "
            f"{each * len(header.parts):,}; check that no row is missing or cut short"
        )
    cells = cells[each * part : each * (part + 1)]
    names = [word for word, _ in cells[:size]] if left else list(map(str, range(1, size + 1)))
    yield from ((name, None, None, 0) for name in names)
    for index, start in enumerate(range(size * left, each, width or 1)):
        one = cells[start][0] if left else names[index]
        others = names if header.has_diagonal else names[:index] + names[index + 1 :]
        for other, (value, line) in zip(others, cells[start + left : start + width], strict=True):
            if not re.fullmatch(r"0+(\.0*)?", value):
                yield one, other, value, line


def _listed_links(rows: list[Row], header: Header, part: int) -> Iterator[Link]:
    """A ! or a | ends one network and starts the next."""
    current = 0
    for line, (one, *rest) in rows:
        if one in ("!", "|"):
            current += 1
        elif current >= len(header.parts):
            raise FileError("there are more networks than nm says; correct it", line)
        elif current != part or not rest or header.layout == "nodelist1":
            # Every network has all the nodes.
            ends = [one, *rest] if header.layout == "nodelist1" else [one, *rest[:1]]
            yield from ((end, None, None, line) for end in ends)
            yield from ((one, other, None, line) for other in rest if current == part)
        elif len(rest) > 2:
            raise FileError(
                "a link has more than two ends and a value; quote any label with spaces", line
            )
        else:
            yield one, rest[0], "".join(rest[1:]) or None, line


def _words(text: str) -> list[str]:
    return [within or bare for within, bare in WORD.findall(text)]
