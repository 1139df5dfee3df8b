"""GraphML, GEXF and GML, parsed by networkx and checked for what it would pass over."""

from __future__ import annotations

import io
import re
import warnings
from collections import Counter
from typing import Any
from xml.parsers import expat

import networkx as nx
import numpy as np

from files import formats
from files.records import Limits, Records, name_nodes, place_nodes
from files.source import FileError, line_at, quoted
from files.weights import graph_weights, lower_keys

Attributes = dict[str, Any]

GML_TOKEN = re.compile(r'"[^"]*"|#.*|[\[\]]|[^\s\[\]"]+|"')
XML_EDGE = re.compile(r"<edge\s[^<>]*>")
XML_EDGE_DETAIL = re.compile(r"""\s(?:id|type|directed)=(?:"[^"]*"|'[^']*')""")
TWO_NETWORKS = "a second network starts here; save each in a file of its own, with no nested groups"


def read_markup(text: str, format_: str, limits: Limits) -> Records:
    try:
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="networkx")  # about ports and untyped keys
            graph = _parse_gml(text, limits) if format_ == formats.GML else _parse_xml(text, limits)
    except FileError:
        raise
    except Exception as error:  # networkx lets out whatever a malformed value happens to raise
        raise FileError(
            f"this is not sound {format_} ({str(error).partition(chr(10))[0][:200]}); "
            "correct it, or export it again"
        ) from error
    return _to_records(graph, format_)


def _parse_gml(text: str, limits: Limits) -> nx.Graph:
    """Hand networkx a multigraph, so that it keeps repeats, with every number left as typed."""
    blocks: Counter[str] = Counter()
    depth, key = 0, ""

    def tidy(match: re.Match[str]) -> str:
        nonlocal depth, key
        token, value_of, key = match[0], key, ""
        if token == "[":
            depth += 1
            blocks[value_of] += depth == (1 if value_of == "graph" else 2)
            if blocks["graph"] > 1:
                raise FileError(TWO_NETWORKS, line_at(text, match.start()))
            return "[ multigraph 1 " if value_of == "graph" else token
        if token == "]":
            depth -= 1
        elif token.startswith("#"):
            key = value_of
            return ""
        elif not value_of:
            key = token.lower()
            # An edge's own key would make networkx refuse a repeat.
            return "edge_key" if key == "key" else key
        elif token.startswith('"'):
            return token.replace("\n", "&#10;")
        else:
            return f'"{token}"'
        return token

    tidied = GML_TOKEN.sub(tidy, text)
    limits.check(nodes=blocks["node"], links=blocks["edge"])
    if depth:
        raise FileError(
            "the brackets do not pair up; check that the file was saved in full",
            line_at(text, len(text.rstrip())),
        )
    return nx.parse_gml(tidied.split("\n"), label=None)


def _parse_xml(text: str, limits: Limits) -> nx.Graph:
    root, n_nodes, n_links = _survey_xml(text, limits)
    # networkx refuses a mix of directions, and keeps one of two records that share an id.
    plain_links = XML_EDGE.sub(lambda tag: XML_EDGE_DETAIL.sub("", tag[0]), text.lstrip())
    stream = io.StringIO(plain_links)
    if root == "gexf":
        graph = nx.read_gexf(stream)
    else:
        graph = nx.read_graphml(stream, force_multigraph=True)
    if (len(graph), graph.number_of_edges()) != (n_nodes, n_links):
        raise FileError("some nodes or links are out of place in the XML; export it again")
    return graph


def _survey_xml(text: str, limits: Limits) -> tuple[str, int, int]:
    """The root's name and the numbers of nodes and links, from a pass that builds no tree."""
    parser = expat.ParserCreate()
    above = text.count("\n", 0, len(text) - len(text.lstrip()))
    seen: Counter[str] = Counter()
    nodes: set[str | None] = set()
    ends: dict[str | None, int] = {}

    def fault(cause: str) -> FileError:
        return FileError(cause, above + parser.CurrentLineNumber)

    def refuse_entity(*_: object) -> None:
        raise fault("the XML declares an entity, which is unsafe to expand; delete its DOCTYPE")

    def start(tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        seen[tag] += 1
        if tag == "graph" and seen[tag] > 1:
            raise fault(TWO_NETWORKS)
        if tag == "hyperedge":
            raise fault("a hyperedge joins more than two nodes; replace it with links")
        if tag == "node":
            if (node := attributes.get("id")) is None or node in nodes:
                raise fault(f"the node id {quoted(node)} is missing or taken; give it its own")
            nodes.add(node)
        if tag == "edge":
            for end in ("source", "target"):
                ends.setdefault(attributes.get(end), above + parser.CurrentLineNumber)

    parser.EntityDeclHandler = refuse_entity
    parser.StartElementHandler = start
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise FileError(
            f"the XML is broken or cut short ({expat.ErrorString(error.code)}); "
            "correct it, or export it again",
            above + error.lineno,
        ) from None
    limits.check(nodes=len(nodes), links=seen["edge"])
    for end, line in ends.items():
        if end not in nodes:
            raise FileError(f"a link ends at {quoted(end)}, which is not a node; declare it", line)
    return next(iter(seen)), len(nodes), seen["edge"]


def _to_records(graph: nx.Graph, format_: str) -> Records:
    number = {node: index for index, node in enumerate(graph)}
    nodes = [lower_keys(attributes) for _, attributes in graph.nodes(data=True)]
    given = [node.get("label", node.get("name")) for node in nodes]
    labels, naming = name_nodes(
        [str(node) for node in graph], [None if label is None else str(label) for label in given]
    )
    positions, placing = place_nodes([_place(node) for node in nodes])

    pairs = np.array([(number[one], number[other]) for one, other in graph.edges()], np.int32)
    first, second = pairs.reshape(-1, 2).T
    weights, has_signs, weighing = graph_weights(graph)
    notes = naming + placing + weighing
    return Records(format_, labels, first, second, weights, has_signs, positions, notes)


def _place(node: Attributes) -> tuple[object, object]:
    """A node's x and y, which GEXF keeps under viz and GML under graphics or as a pair."""
    viz = node.get("viz")
    for holder in (isinstance(viz, dict) and viz.get("position"), node.get("graphics"), node):
        if isinstance(holder, dict) and "x" in holder:
            return holder["x"], holder.get("y")
    pair = node.get("pos")
    return (pair[0], pair[1]) if isinstance(pair, list) and len(pair) == 2 else (None, None)
