"""Pajek's .net and .paj files.

networkx is no use here: it merges the networks of a project file, and fails on comments.
"""

from __future__ import annotations

import re
from dataclasses import dataclass, field

import numpy as np
import pyarrow as pa

from files.records import Limits, Records, name_nodes, place_nodes
from files.rows import TEXT
from files.source import FileError, counted, listed, quoted
from files.weights import to_weights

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


Link = tuple[int, int, str, int]  # two nodes, the weight as typed, and the line


def read_pajek(text: str, limits: Limits) -> Records:
    vertices, link_sections = _one_network(_split_sections(text))
    size = _whole_number(vertices.arguments[0] if vertices.arguments else "", vertices.line)
    limits.check(nodes=size, line=vertices.line)
    limits.check(links=sum(len(s.rows) for s in link_sections if s.name in ("arcs", "edges")))
    if not link_sections:
        raise FileError(
            "there is no *Edges, *Arcs or *Matrix line; check that it was saved in full"
        )
    links: list[Link] = []
    for section in link_sections:
        if section.name == "matrix":
            links += _matrix_links(section, vertices, size)
        else:
            links += _listed_links(section, size)
        limits.check(links=len(links))
    labels, positions, notes = _read_vertices(vertices, size)
    first, second, typed, lines = zip(*links, strict=True) if links else ((), (), (), ())
    weights, has_signs = to_weights(pa.array(typed, TEXT), lines.__getitem__)
    if re.search(r"\s\[[\d*,-]+\]\s*?$", text, re.MULTILINE):
        notes += ("ignored times, so links from all periods are together",)
    ends = np.array(first, np.int32), np.array(second, np.int32)
    return Records("Pajek", labels, *ends, weights, has_signs, positions, notes)


def _split_sections(text: str) -> list[Section]:
    sections: list[Section] = []
    for line, content in enumerate(map(str.strip, text.split("\n")), 1):
        if content.startswith("*"):
            name, *arguments = WORD.findall(content[1:]) or [""]
            sections.append(Section(name.lower(), arguments, line))
        elif content and not content.startswith(("%", "#")) and sections:
            sections[-1].rows.append((line, content))
    return sections


def _one_network(sections: list[Section]) -> tuple[Section, list[Section]]:
    """The network's *Vertices section and its sections of links."""
    networks: list[tuple[str, Section]] = []
    links = []
    for before, section in zip([Section("", [], 0), *sections], sections, strict=False):
        if section.name == "vertices":
            if before.name not in OTHER_SECTIONS:
                title = " ".join(before.arguments) if before.name == "network" else ""
                networks.append((title, section))
        elif section.name in LINK_SECTIONS:
            links.append(section)
        elif section.name not in (*OTHER_SECTIONS, "network", "description"):
            raise FileError(
                f"{quoted('*' + section.name)} is not a section that can be read; "
                "use *Vertices, then *Edges, *Arcs or *Matrix",
                section.line,
            )
    if not networks:
        raise FileError("there is no *Vertices line; add one with the number of nodes")
    if len(networks) > 1:
        titles = [f"{title} ({''.join(s.arguments[:1])} nodes)".strip() for title, s in networks]
        raise FileError(
            f"the file holds {len(networks)} networks, {listed(titles)}; "
            "save the one you want as a .net file of its own",
            networks[1][1].line,
        )
    relations = {s.arguments[0] for s in links if s.rows and s.arguments[:1] >= [":"]}
    relations |= {row.split()[0][:-1] for s in links for _, row in s.rows if re.match(r"\d+:", row)}
    if len(relations) > 1 or sum(section.name == "matrix" for section in links) > 1:
        raise FileError(
            "the file holds several relations, each a network of its own; "
            "extract the one you want in Pajek and save it as a .net file"
        )
    return networks[0][1], links


def _read_vertices(
    section: Section, size: int
) -> tuple[list[str], np.ndarray | None, tuple[str, ...]]:
    labels: list[str | None] = [None] * size
    places: list[tuple[object, object]] = [(None, None)] * size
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
            places[node] = (words[1].replace(",", "."), words[2].replace(",", "."))
    names, naming = name_nodes([str(number) for number in range(1, size + 1)], labels)
    positions, placing = place_nodes(places)
    return names, positions, naming + placing


def _listed_links(section: Section, size: int) -> list[Link]:
    links = []
    for line, row in section.rows:
        one, *rest = re.sub(r"^\d+:", "", row).split() or [""]
        node = _node(one, size, line)
        if section.name.endswith("list"):
            links += [(node, _node(other, size, line), "1", line) for other in rest]
        elif not rest:
            raise FileError("this link has only one end; complete or delete the line", line)
        else:
            weighted = len(rest) > 1 and not OPTION.match(" ".join(rest[1:3]))
            links.append((node, _node(rest[0], size, line), rest[1] if weighted else "1", line))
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
