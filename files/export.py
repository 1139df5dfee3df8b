"""Write a network and its nodes' states as GraphML or GEXF, in the form that Gephi reads."""

from __future__ import annotations

import io
import math
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from files.source import FileError, FilePath, quoted

if TYPE_CHECKING:
    import networkx as nx

# Gephi or the formats give these their own meaning, so such an attribute gets a prefix.
RESERVED = re.compile(
    "id|label|[xyzrgb]|size|color|pid|start|end|viz|parents|spells|slices|key", re.IGNORECASE
)
NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def write_graph(graph: nx.Graph, path: FilePath) -> None:
    """Write a graph whose links have at most a `sign` and a `weight`."""
    import networkx as nx

    file = Path(path).expanduser()
    gexf = file.suffix.lower() == ".gexf"
    if not gexf and file.suffix.lower() != ".graphml":
        raise FileError("give a name that ends in .graphml or .gexf", file=file.name)
    names = {node: _text(node) for node in graph}
    if len(set(names.values())) < len(names):
        raise ValueError("two nodes' labels are the same as text, such as 1 and '1'; rename one")
    copy = nx.relabel_nodes(graph, names)
    for label, data in copy.nodes(data=True):
        position = data.get("pos")
        data.clear()
        data["label"] = label
        if position is not None:
            place = dict(zip("xy", position, strict=True))
            data.update({"viz": {"position": place | {"z": 0.0}}} if gexf else place)
    for attribute, values in _columns(graph).items():
        nx.set_node_attributes(copy, {names[node]: values[node] for node in values}, attribute)

    stream = io.BytesIO()
    (nx.write_gexf if gexf else nx.write_graphml_xml)(copy, stream)
    file.write_bytes(_with_java_infinities(stream.getvalue()))


def _columns(graph: nx.Graph) -> dict[str, dict[Any, Any]]:
    """Each attribute's values by node, all of one plain type, as a column in Gephi must be."""
    columns: dict[str, dict[Any, Any]] = {}
    for node, data in graph.nodes(data=True):
        for name, given in data.items():
            value = given.item() if isinstance(given, np.generic) else given
            if name == "pos" or value is None or (isinstance(value, float) and math.isnan(value)):
                continue
            if not isinstance(value, int | float | str):
                raise ValueError(
                    f"node {quoted(node)} has a {type(value).__name__} as {quoted(name)}; "
                    "only a number, a truth value or text can be written"
                )
            heading = f"agent_{name}" if RESERVED.fullmatch(str(name)) else _text(name)
            columns.setdefault(heading, {})[node] = value
    for values in columns.values():
        types = set(map(type, values.values()))
        if types not in ({bool}, {int}):
            convert = float if types <= {bool, int, float} else _text
            values.update({node: convert(value) for node, value in values.items()})
    return columns


def _text(value: object) -> str:
    if NOT_IN_XML.search(str(value)):
        raise ValueError(f"{quoted(value)} has a control character, which XML forbids; remove it")
    return str(value)


def _with_java_infinities(xml: bytes) -> bytes:
    """networkx writes `inf` in GraphML, where Gephi's Java reads only `Infinity`."""
    for key in re.findall(rb'<key id="(\w+)"[^>]*attr\.type="double"', xml):
        xml = re.sub(rb'(<data key="%s">-?)inf<' % key, rb"\1Infinity<", xml)
    return xml
