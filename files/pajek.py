"""Pajek's .net and .paj files.

networkx is no use here: it merges the networks of a project file, and fails on comments.
"""

from __future__ import annotations

import re
from collections import defaultdict
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from files import formats
from files.numbers import as_number
from files.records import Records, Request, name_nodes
from files.rows import TEXT
from files.source import FileError, choose_part, counted, quoted
from files.weights import NO_VALUES, to_values

LINK_SECTIONS = ("arcs", "edges", "arcslist", "edgeslist", "matrix")
# These hold values for nodes, under a *Vertices line of their own.
OTHER_SECTIONS = ("partition", "vector", "permutation", "cluster", "hierarchy")
WORD = re.compile(r'"[^"]*"|\S+')
# A link's weight may be left out, before a time in brackets or an option such as `c Red`.
OPTION = re.compile(r"\[|([wcpsal]|ap|l[prca]|lphi|fos|font|[hak][12]) ", re.IGNORECASE)


@dataclass
class Section:
    name: str
    arguments: list[str]
    line: int
    rows: list[tuple[int, str]] = field(default_factory=list)


class Relation(NamedTuple):
    """One network: a file may hold several, and each of those several relations."""

    name: str
    vertices: Section
    links: list[Section]


Link = tuple[int, int, str, int]  # two nodes, the weight as typed if there is one, and the line


def read_pajek(text: str, request: Request) -> Records:
    limits, sections = request.limits, _split_sections(text)
    relations = _relations(sections)
    chosen = choose_part([each.name for each in relations], request.part, "network")
    name, vertices, link_sections = relations[chosen]
    size = _whole_number(vertices.arguments[0] if vertices.arguments else "", vertices.line)
    limits.check(nodes=size, line=vertices.line)
    limits.check(links=sum(len(s.rows) for s in link_sections if s.name in ("arcs", "edges")))
    if not link_sections:
        raise FileError(
            "there is no *Edges, *Arcs or *Matrix line; check that it was saved in full"
        )
    links: list[Link] = []
    mutual: list[bool] = []
    for section in link_sections:
        is_matrix = section.name == "matrix"
        links += (
            _matrix_links(section, vertices, size) if is_matrix else _listed_links(section, size)
        )
        two_mode = is_matrix and len(vertices.arguments) > 1
        mutual += [section.name.startswith("edges") or two_mode] * (len(links) - len(mutual))
        limits.check(links=len(links))
    labels, places, notes = _read_vertices(vertices, size)
    first, second, typed, lines = zip(*links, strict=True) if links else ((), (), (), ())
    values = NO_VALUES
    if any(typed):
        values = to_values(pa.array([each or "1" for each in typed], TEXT), lines.__getitem__)
    if re.search(r"\s\[[\d*,-]+\]\s*?$", text, re.MULTILINE):
        notes += ("ignored times, so links from all periods are together",)
    ends = np.array(first, np.int32), np.array(second, np.int32)
    records = Records(formats.PAJEK, labels, *ends, values, np.array(mutual, bool), name=name)
    records.attributes = _partitions(sections, size) | places
    records.notes = notes + records.take_positions()
    return records.folded() if {s.name for s in link_sections if s.rows} == {"matrix"} else records


def _split_sections(text: str) -> list[Section]:
    sections: list[Section] = []
    for line, content in enumerate(map(str.strip, text.split("\n")), 1):
        if content.startswith("*"):
            name, *arguments = WORD.findall(content[1:]) or [""]
            sections.append(Section(name.lower(), arguments, line))
        elif content and not content.startswith(("%", "#")) and sections:
            sections[-1].rows.append((line, content))
    return sections


def _relations(sections: list[Section]) -> list[Relation]:
    networks: list[Relation] = []
    for before, section in pairwise([Section("", [], 0), *sections]):
        if section.name == "vertices":
            if before.name not in OTHER_SECTIONS:
                networks.append(
                    Relation(_title(before.arguments) * (before.name == "network"), section, [])
                )
        elif section.name in LINK_SECTIONS and networks:
            networks[-1].links.append(section)
        elif section.name not in (*OTHER_SECTIONS, "network", "description"):
            raise FileError(
                f"{quoted('*' + section.name)} is not a section that can be read here; "
                "use *Vertices, then *Edges, *Arcs or *Matrix",
                section.line,
            )
    if not networks:
        raise FileError("there is no *Vertices line; add one with the number of nodes")
    return [each for network in networks for each in _split_relations(network, len(networks) > 1)]


def _split_relations(network: Relation, titled: bool) -> list[Relation]:
    """A relation's number follows a section's name, as in `*Arcs :2 "hate"`, or leads a row."""
    names: dict[str, str] = {}
    groups: dict[str, dict[int, Section]] = {}
    for section in network.links:
        heading = re.match(r": *(\d+) *(.*)", _title(section.arguments))
        usual = (
            heading[1] if heading else f"matrix at line {section.line}" * (section.name == "matrix")
        )
        if heading and heading[2]:
            names[usual] = heading[2]
        for line, row in section.rows:
            number, marked, rest = row.partition(":")
            key, row = (number, rest) if marked and number.isdecimal() else (usual, row)
            group = groups.setdefault(key, {})
            if section.line not in group:
                group[section.line] = replace(section, rows=[])
            group[section.line].rows.append((line, row))
    if len(set(groups) - {""}) <= 1:
        kept = [section for group in groups.values() for section in group.values()]
        return [network._replace(links=kept or network.links)]
    prefix = f"{network.name}: " if titled and network.name else ""
    return [
        Relation(
            prefix + names.get(key, f"relation {key}".strip()),
            network.vertices,
            list(group.values()),
        )
        for key, group in groups.items()
    ]


def _partitions(sections: list[Section], size: int) -> dict[str, list[Any]]:
    """The partitions and vectors that have a value for each of this network's nodes."""
    return {
        _title(before.arguments) or before.name: [as_number(row) for _, row in section.rows]
        for before, section in pairwise(sections)
        if before.name in ("partition", "vector") and len(section.rows) == size
    }


def _title(words: list[str]) -> str:
    return " ".join(word.strip('"') for word in words)


def _read_vertices(
    section: Section, size: int
) -> tuple[list[str], dict[str, list[Any]], tuple[str, ...]]:
    labels: list[str | None] = [None] * size
    places: defaultdict[str, list[Any]] = defaultdict(lambda: [None] * size)
    for line, row in section.rows:
        number, *words = WORD.findall(row)
        node = _node(number, size, line)
        if labels[node] is not None:
            raise FileError(f"vertex {number} is listed twice; keep one of the lines", line)
        label = words[0] if words else ""
        if label.startswith('"') and (len(label) < 2 or not label.endswith('"')):
            raise FileError("a label's quotation mark is not closed; close it", line)
        labels[node] = label[1:-1] if label.startswith('"') else label
        if len(words) >= 3 and _is_number(words[1]) and _is_number(words[2]):
            places["x"][node], places["y"][node] = (word.replace(",", ".") for word in words[1:3])
    names, naming = name_nodes([str(number) for number in range(1, size + 1)], labels)
    return names, places, naming


def _listed_links(section: Section, size: int) -> list[Link]:
    links = []
    for line, row in section.rows:
        one, *rest = row.split() or [""]
        node = _node(one, size, line)
        if section.name.endswith("list"):
            links += [(node, _node(other, size, line), "", line) for other in rest]
        elif not rest:
            raise FileError("this link has only one end; complete or delete the line", line)
        else:
            weighted = len(rest) > 1 and not OPTION.match(" ".join(rest[1:3]))
            links.append((node, _node(rest[0], size, line), rest[1] if weighted else "", line))
    return links


def _matrix_links(section: Section, vertices: Section, size: int) -> list[Link]:
    # In a two-mode network, the rows are the first mode's nodes and the columns are the rest.
    first_mode = sum(_whole_number(word, vertices.line) for word in vertices.arguments[1:2])
    height, width = first_mode or size, size - first_mode
    cells = [(cell, line) for line, row in section.rows for cell in row.split()]
    if len(cells) != height * width:
        raise FileError(
            f"the matrix has {counted(len(cells), 'value')}, not {height:,} × {width:,}; "
            "check that no row is missing or cut short",
            section.line,
        )
    return [
        (index // width, first_mode + index % width, cell, line)
        for index, (cell, line) in enumerate(cells)
        if not re.fullmatch(r"0+(\.0*)?", cell)
    ]


def _is_number(word: str) -> bool:
    return bool(re.match(r"[-+]?[.,]?\d", word))


def _whole_number(word: str, line: int) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", word):
        raise FileError(f"a whole number belongs where {quoted(word)} is; correct the line", line)
    return int(word)


def _node(word: str, size: int, line: int) -> int:
    number = _whole_number(word, line)
    if not 1 <= number <= size:
        raise FileError(
            f"there is no vertex {number}, as they run from 1 to {size:,}; "
            "correct this line or the count after *Vertices",
            line,
        )
    return number - 1
