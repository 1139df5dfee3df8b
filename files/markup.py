"""GraphML and GEXF.

networkx refuses much that no model uses (colours, types, namespaces), and drops repeated links.
"""

from __future__ import annotations

import re
from collections.abc import Iterable
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from files import formats
from files.documents import Attributes, Document
from files.numbers import as_number
from files.records import Records, Request
from files.source import FileError, choose_part

ENDS = ("source", "target")
LINE = " line"  # where each element keeps its line; no XML attribute can have this name


class Key(NamedTuple):
    """An attribute as the file declares it."""

    name: str
    type: str
    default: str | None


def read_graphml(text: str, request: Request) -> Records:
    root = _parse(text)
    keys = {
        kind: {
            key.get("id"): _key(key, "attr.name", "attr.type")
            for key in root.iter("key")
            if key.get("for", "all") in (kind, "all")
        }
        for kind in ("graph", "node", "edge")
    }

    def data(element: Element) -> Attributes:
        given = ((each.get("key"), each.text) for each in element.findall("data") if not len(each))
        return _attributes(given, keys[element.tag], typed=element.tag == "node")

    graphs = list(root.iter("graph"))
    names = [data(graph).get("name", "") for graph in graphs]
    for nested in root.iterfind(".//graph//graph"):
        raise FileError("a second network is nested here; ungroup its nodes", _line(nested))
    titles = [name or graph.get("id", "") for name, graph in zip(names, graphs, strict=True)]
    chosen = _choose(titles, request)
    graph, document = graphs[chosen], Document(formats.GRAPHML, names[chosen])
    for hyperedge in graph.iter("hyperedge"):
        raise FileError(
            "a hyperedge joins more than two nodes; replace it with links", _line(hyperedge)
        )
    for node in graph.iter("node"):
        document.add_node(node.get("id"), data(node) | _drawn_by_yed(node), _line(node))
    usual = str(graph.get("edgedefault") == "directed")
    for edge in graph.iter("edge"):
        mutual = edge.get("directed", usual).strip().lower() in ("false", "0")
        document.add_link(map(edge.get, ENDS), data(edge), mutual, _line(edge))
    return document.to_records(request)


def read_gexf(text: str, request: Request) -> Records:
    graphs = list(_parse(text).iter("graph"))
    graph = graphs[_choose([each.get("name", "") for each in graphs], request)]
    keys = {
        kind: {
            key.get("id"): _key(key, "title", "type")
            for key in graph.iterfind(f"attributes[@class='{kind}']/attribute")
        }
        for kind in ("node", "edge")
    }

    def data(element: Element, own: str) -> Attributes:
        values = (value for group in element.findall("attvalues") for value in group)
        given = ((each.get("for", each.get("id")), each.get("value")) for each in values)
        found = _attributes(given, keys[element.tag], typed=element.tag == "node")
        return found | {own: element.attrib[own]} if own in element.attrib else found

    document = Document(formats.GEXF, graph.get("name", ""))
    for node in graph.iter("node"):
        document.add_node(
            node.get("id"), data(node, "label") | _place(node, "position"), _line(node)
        )
    usual = graph.get("defaultedgetype", "undirected")
    for edge in graph.iter("edge"):
        mutual = edge.get("type", usual).strip().lower() != "directed"
        document.add_link(map(edge.get, ENDS), data(edge, "weight"), mutual, _line(edge))
    return document.to_records(request)


def _parse(text: str) -> Element:
    """A tree whose tags have no namespace, and whose elements know their lines."""
    parser, builder = expat.ParserCreate(), TreeBuilder()
    above = text.count("\n", 0, len(text) - len(text.lstrip()))

    def start(tag: str, attributes: dict[str, Any]) -> None:
        attributes[LINE] = above + parser.CurrentLineNumber
        builder.start(tag.rpartition(":")[2], attributes)

    def refuse_entity(*_: object) -> None:
        raise FileError(
            "the XML declares an entity, which is unsafe to expand; delete its DOCTYPE",
            above + parser.CurrentLineNumber,
        )

    parser.buffer_text = True
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda tag: builder.end(tag.rpartition(":")[2])
    parser.CharacterDataHandler = builder.data
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(text.lstrip(), True)
    except expat.ExpatError as error:
        raise FileError(
            f"the XML is broken or cut short ({expat.ErrorString(error.code)}); "
            "correct it, or export it again",
            above + error.lineno,
        ) from None
    return builder.close()


def _choose(names: list[str], request: Request) -> int:
    if not names:
        raise FileError("there is no graph in the XML; export it again")
    return choose_part(names, request.part, "network")


def _line(element: Element) -> int:
    return int(element.attrib[LINE])


def _key(element: Element, name: str, type_: str) -> Key:
    return Key(
        element.get(name) or element.get("id", ""),
        element.get(type_, ""),
        element.findtext("default"),
    )


def _attributes(
    given: Iterable[tuple[str | None, str | None]], keys: dict[str | None, Key], typed: bool
) -> Attributes:
    """Values by name, over the defaults: typed as declared, or else as text by lower-case name."""
    texts = {id_: key.default for id_, key in keys.items() if key.default}
    texts.update((id_, text) for id_, text in given if text and not text.isspace())
    found = {}
    for id_, text in texts.items():
        name, type_, _ = keys.get(id_) or Key(str(id_), "", None)
        found[name if typed else name.lower()] = _typed(text, type_) if typed else text
    return found


def _typed(text: str, type_: str) -> Any:
    """A value of its declared type if it is one, and otherwise the text."""
    word = text.strip().lower()
    if type_ == "boolean":
        return {"true": True, "1": True, "false": False, "0": False}.get(word, text)
    if type_ in ("float", "double") and re.fullmatch(r"[-+]?inf(inity)?|nan", word):
        return float(word)
    if type_ in ("int", "integer", "long", "short", "float", "double"):
        return as_number(text.strip())
    return text


def _drawn_by_yed(node: Element) -> Attributes:
    label = "".join(each.text or "" for each in list(node.iter("NodeLabel"))[:1]).strip()
    return _place(node, "Geometry") | ({"label": label} if label else {})


def _place(node: Element, tag: str) -> Attributes:
    holder = next(node.iter(tag), None)
    return {} if holder is None else {axis: holder.get(axis) for axis in "xy"}
