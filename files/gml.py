"""GML. networkx refuses repeated links and many keys, and takes seconds over a large file."""

from __future__ import annotations

import html
import re
from typing import Any

from files import formats
from files.documents import Attributes, Document
from files.numbers import as_number
from files.records import Records, Request
from files.source import FileError, choose_part, line_at, quoted

TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]"]+|"')
ENTITY = re.compile(r"&#?\w+;")

Block = list[tuple[str, Any]]  # keys, which may repeat, each with a block or a value as typed


def read_gml(text: str, request: Request) -> Records:
    graphs = _blocks(_parse(text), "graph")
    if not graphs:
        raise FileError("there is no graph [ ... ] at the top level; export it again")
    settings = [_texts(graph) for graph in graphs]
    names = [each.get("name", each.get("label", "")) for each in settings]
    chosen = choose_part(names, request.part, "network")
    document = Document(formats.GML, names[chosen])
    for node in _blocks(graphs[chosen], "node"):
        document.add_node(_texts(node).get("id"), _node_attributes(node))
    mutual = settings[chosen].get("directed", "0").lower() in ("0", "false")
    for edge in _blocks(graphs[chosen], "edge"):
        attributes = _texts(edge)
        attributes.pop("id", None)
        ends = attributes.pop("source", None), attributes.pop("target", None)
        document.add_link(ends, attributes, mutual)
    return document.to_records(request)


def _parse(text: str) -> Block:
    block: Block = []
    enclosing: list[Block] = []
    key = None
    for match in TOKEN.finditer(text):
        token = match[0]
        if token[0] == "#":
            continue
        if key is None and token == "]" and enclosing:
            block = enclosing.pop()
        elif key is None and token[0] not in '[]"':
            key = token
        elif key is None or token in ']"':
            raise FileError(
                f"{quoted(token)} is out of place, where keys and values should come in pairs; "
                "correct it, or export it again",
                line_at(text, match.start()),
            )
        else:
            block.append((key, [] if token == "[" else token))
            key = None
            if token == "[":
                enclosing.append(block)
                block = block[-1][1]
    if enclosing or key:
        raise FileError(
            "the brackets do not pair up; check that the file was saved in full",
            line_at(text, len(text.rstrip())),
        )
    return block


def _blocks(block: Block, wanted: str) -> list[Block]:
    return [value for key, value in block if key.lower() == wanted and isinstance(value, list)]


def _texts(block: Block) -> dict[str, str]:
    """A block's plain values, by their keys in lower case."""
    return {key.lower(): _unquoted(value) for key, value in block if isinstance(value, str)}


def _unquoted(token: str) -> str:
    if token[0] != '"':
        return token
    return ENTITY.sub(lambda entity: html.unescape(entity[0]), token[1:-1])


def _node_attributes(node: Block) -> Attributes:
    """Its place is under graphics, or is a pair of values of pos."""
    attributes = {
        key: _unquoted(value) if value[0] == '"' or key.lower() == "label" else as_number(value)
        for key, value in node
        if isinstance(value, str) and key.lower() != "id"
    }
    place = [value for key, value in node if key == "pos"]
    for graphics in map(_texts, _blocks(node, "graphics")):
        place = [graphics[axis] for axis in "xy" if axis in graphics] or place
    return attributes | dict(zip("xy", place, strict=True)) if len(place) == 2 else attributes
