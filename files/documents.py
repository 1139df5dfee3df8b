"""Nodes and links that carry attributes, as in GraphML, GEXF, GML and a networkx graph."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import chain
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.columns import resolve
from files.records import ColumnChoice, Records, Request, name_nodes
from files.rows import TEXT, Rows, Table, matches
from files.source import AmbiguousFile, FileError, quoted
from files.weights import (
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
    ends: list[Any] = field(default_factory=list)  # each link's source and then its target
    details: list[Attributes] = field(default_factory=list)
    mutual: list[bool] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)

    def add_node(self, id_: str | None, attributes: Attributes, line: int = 0) -> None:
        if id_ is None or id_ in self.nodes:
            raise FileError(f"the node id {quoted(id_)} is missing or taken; give it its own", line)
        self.nodes[id_] = attributes

    def add_link(
        self, ends: Iterable[Any], attributes: Attributes, mutual: bool, line: int = 0
    ) -> None:
        self.ends += ends
        self.details.append(attributes)
        self.mutual.append(mutual)
        self.lines.append(line)

    def to_records(self, request: Request) -> Records:
        request.limits.check(nodes=len(self.nodes), links=len(self.details))
        for index, end in enumerate(self.ends):
            if end not in self.nodes:
                cause = f"a link ends at {quoted(end)}, which is not a node; declare it"
                raise FileError(cause, self.lines[index // 2])
        records = _records(self.kind, self.nodes, self.ends)
        table = _link_table(records, self.details, np.array(self.lines))
        records.values, weighing = _values(table, request.weighted, request.columns)
        records.mutual, records.name = np.array(self.mutual, bool), self.name
        records.notes = _take_labels(records) + records.take_positions() + weighing
        records.attributes.pop("pos", None)
        return records


def read_graph(graph: nx.Graph, weighted: bool, *, settled: bool = False) -> Records:
    """A networkx graph's records. Unless `settled`, refuse an attribute that may hold signs."""
    ends: list[Any] = []
    details = []
    for one, other, attributes in graph.edges(data=True):
        ends += one, other
        details.append(attributes)
    records = _records("a graph", graph.nodes, ends)
    records.mutual, records.name = not graph.is_directed(), str(graph.name)
    if any(details):
        table = _link_table(records, details, np.zeros(len(details), int))
        try:
            records.values, _ = _values(table, weighted, ENDS if settled else None)
        except AmbiguousFile as error:
            advice = "name the attribute to be used sign or weight, or delete one that is neither"
            raise FileError(f"{error.doubt}; {advice}") from None
    places = records.attributes.pop("pos", [None])
    if all(np.shape(place) == (2,) for place in places):
        records.positions = np.array(places, float)
    if all(isinstance(agents, list) for agents in records.attributes.get("agent", [None])):
        del records.attributes["agent"]  # another model's agents, in the graph of its grid
    return records


def _records(kind: str, nodes: Mapping[Any, Attributes], ends: list[Any]) -> Records:
    number = {label: index for index, label in enumerate(nodes)}
    numbers = np.fromiter(map(number.__getitem__, ends), np.int32, len(ends))
    attributes = _by_name(list(nodes.values()))
    return Records(kind, list(nodes), numbers[0::2], numbers[1::2], attributes=attributes)


def _take_labels(records: Records) -> tuple[str, ...]:
    """Name the nodes by their label, or else their name, and drop the attribute if it was used."""
    keys = [key for name in ("label", "name") for key in records.attributes if key.lower() == name]
    columns = [records.attributes[key] for key in keys]
    given = [
        next((str(column[node]) for column in columns if column[node] is not None), None)
        for node in range(len(records.labels))
    ]
    records.labels, notes = name_nodes(records.labels, given)
    for key, column in zip(keys, columns, strict=True):
        pairs = zip(column, records.labels, strict=True)
        if all(value is None or str(value) == label for value, label in pairs):
            del records.attributes[key]
    return notes


def _by_name(holders: list[Attributes]) -> dict[Any, list[Any]]:
    """Each attribute's values in order, with None where one is lacking."""
    names = dict.fromkeys(chain.from_iterable(holders))
    if len(names) * len(holders) > MAX_VALUES:
        raise FileError(f"there are {len(names):,} attributes, which is too many; delete some")
    return {name: [holder.get(name) for holder in holders] for name in names}


def _link_table(records: Records, details: list[Attributes], lines: np.ndarray) -> Table:
    """The links as an edge list, so that one rule finds their signs and weights."""
    labels, first, second = records.labels, records.first, records.second
    texts, attributes = pa.array(list(map(str, labels)), TEXT), _by_name(details)
    header = ["source", "target", *map(str, attributes)]
    columns = [texts.take(first), texts.take(second), *map(_as_text, attributes.values())]
    for index, cells in enumerate(columns[2:], 2):
        absent = pc.equal(cells, "")
        weighs = named([header[index]], WEIGHT_NAMES) is not None
        if weighs and not matches(cells.unique(), SIGN_WORD).any():
            columns[index] = pc.if_else(absent, "1", cells)  # Gephi leaves out a weight of 1
        elif named([header[index]], SIGN_NAMES) is not None and pc.any(absent).as_py():
            link = absent.index(True).as_py()
            one, other = labels[first[link]], labels[second[link]]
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
