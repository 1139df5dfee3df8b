"""Nodes and links that carry attributes, as in GraphML, GEXF, GML and a networkx graph."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.columns import resolve
from files.records import ColumnChoice, Records, Request, name_nodes, place_nodes
from files.rows import TEXT, Rows, Table, matches
from files.source import AmbiguousFile, FileError, quoted
from files.weights import (
    NO_VALUES,
    SIGN_NAMES,
    SIGN_WORD,
    WEIGHT_NAMES,
    Values,
    find_value,
    named,
    read_values,
)

if TYPE_CHECKING:
    import networkx as nx

Attributes = dict[Any, Any]
ENDS = (0, 1)
MAX_VALUES = 250_000_000  # attributes × the nodes or links that could have them


@dataclass
class Document:
    """One network of a file. Links' attributes are named in lower case."""

    kind: str
    name: str
    nodes: dict[str, Attributes] = field(default_factory=dict)
    links: list[tuple[str, str, Attributes]] = field(default_factory=list)
    mutual: list[bool] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    def add_node(self, id_: str | None, attributes: Attributes, line: int = 0) -> None:
        if id_ is None or id_ in self.nodes:
            raise FileError(f"the node id {quoted(id_)} is missing or taken; give it its own", line)
        self.nodes[id_] = attributes

    def add_link(
        self, one: Any, other: Any, attributes: Attributes, mutual: bool, line: int = 0
    ) -> None:
        self.links.append((one, other, attributes))
        self.mutual.append(mutual)
        self.lines.append(line)

    def to_records(self, request: Request) -> Records:
        request.limits.check(nodes=len(self.nodes), links=len(self.links))
        for (*ends, _), line in zip(self.links, self.lines, strict=True):
            for end in ends:
                if end not in self.nodes:
                    raise FileError(
                        f"a link ends at {quoted(end)}, which is not a node; declare it", line
                    )
        ids = list(self.nodes)
        first, second = _numbered(ids, self.links)
        table = _link_table(ids, first, second, self.links, np.array(self.lines))
        values, weighing = _values(table, request.weighted, request.columns)

        attributes = _by_name(self.nodes.values())
        spelled = {name.lower(): name for name in attributes}
        blank = [None] * len(ids)
        given, names, xs, ys = (
            attributes.get(spelled.get(key, ""), blank) for key in ("label", "name", "x", "y")
        )
        given = [name if label is None else label for label, name in zip(given, names, strict=True)]
        labels, naming = name_nodes(ids, [None if each is None else str(each) for each in given])
        positions, placing = place_nodes(list(zip(xs, ys, strict=True)))
        spent = {"pos"} | ({"x", "y"} if positions is not None else set())
        attributes = {
            name: column
            for name, column in attributes.items()
            if name.lower() not in spent
            and not (name.lower() in ("label", "name") and column == labels)
        }
        notes = naming + placing + weighing
        mutual = np.array(self.mutual, bool)
        return Records(
            self.kind,
            labels,
            first,
            second,
            values,
            mutual,
            positions,
            attributes,
            self.name,
            notes,
        )


def read_graph(graph: nx.Graph, weighted: bool, *, settled: bool = False) -> Records:
    """A networkx graph's records. Unless `settled`, refuse an attribute that may hold signs."""
    labels, links = list(graph), [link for link in graph.edges(data=True)]  # noqa: C416
    first, second = _numbered(labels, links)
    values = NO_VALUES
    if any(attributes for _, _, attributes in links):
        table = _link_table(labels, first, second, links, np.zeros(len(links), int))
        try:
            values, _ = _values(table, weighted, ENDS if settled else None)
        except AmbiguousFile as error:
            advice = "name the attribute to be used sign or weight, or delete one that is neither"
            raise FileError(f"{error.doubt}; {advice}") from None
    attributes = _by_name(attributes for _, attributes in graph.nodes(data=True))
    places = attributes.pop("pos", [None])
    positions = np.array(places, float) if all(np.shape(p) == (2,) for p in places) else None
    if all(isinstance(agents, list) for agents in attributes.get("agent", [None])):
        del attributes["agent"]  # this is a Mesa grid's graph, and they are another model's agents
    mutual, name = not graph.is_directed(), str(graph.name)
    return Records("a graph", labels, first, second, values, mutual, positions, attributes, name)


def _numbered(labels: list[Any], links: list[Any]) -> tuple[np.ndarray, np.ndarray]:
    number: dict[Hashable, int] = {label: index for index, label in enumerate(labels)}
    first, second = (np.array([number[link[end]] for link in links], np.int32) for end in ENDS)
    return first, second


def _by_name(holders: Iterable[Attributes]) -> dict[Any, list[Any]]:
    """Each attribute's values in order, with None where one is lacking."""
    holders = list(holders)
    names = dict.fromkeys(name for holder in holders for name in holder)
    if len(names) * len(holders) > MAX_VALUES:
        raise FileError(f"there are {len(names):,} attributes, which is too many; delete some")
    return {name: [holder.get(name) for holder in holders] for name in names}


def _link_table(
    labels: list[Any], first: np.ndarray, second: np.ndarray, links: list[Any], lines: np.ndarray
) -> Table:
    """The links as an edge list, so that one rule finds their signs and weights."""
    texts = pa.array(list(map(str, labels)), TEXT)
    attributes = _by_name(link[2] for link in links)
    header = ["source", "target", *map(str, attributes)]
    columns = [texts.take(first), texts.take(second), *map(_as_text, attributes.values())]
    for index, cells in enumerate(columns[2:], 2):
        absent = pc.equal(cells, "")
        weighs = named([header[index]], WEIGHT_NAMES) is not None
        if weighs and not matches(cells.unique(), SIGN_WORD).any():
            columns[index] = pc.if_else(absent, "1", cells)  # Gephi leaves out a weight of 1
        elif named([header[index]], SIGN_NAMES) is not None and pc.any(absent).as_py():
            one, other, _ = links[absent.index(True).as_py()]
            raise FileError(
                f"the link from {one!r} to {other!r} has no sign; give every link a sign, or none"
            )
    return Table(header, Rows.from_columns(columns, lines))


def _as_text(values: list[Any]) -> pa.Array:
    try:
        cells = pa.array(values, from_pandas=True).cast(TEXT)
    except (pa.ArrowException, OverflowError):  # of mixed types, or of one that Arrow lacks
        cells = pa.array([None if value is None else str(value) for value in values], TEXT)
    return pc.utf8_trim_whitespace(cells.fill_null(""))


def _values(
    table: Table, weighted: bool, choice: ColumnChoice | None
) -> tuple[Values, tuple[str, ...]]:
    if choice is None:
        return read_values(table, ENDS, find_value(table, ENDS), weighted)
    _, source, targets, value = resolve(table, choice)
    if (source, *targets) != ENDS:
        raise table.ask("a link's ends are fixed in this format", {ENDS: "and perhaps a third"})
    return read_values(table, ENDS, value, weighted)
