"""Networks to and from files, and the other readers that users import from `networks`."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from files.ballots import Ballots as Ballots
from files.ballots import read_ballots as read_ballots
from files.documents import read_graph
from files.export import write_graph
from files.graphs import read_records
from files.records import ColumnChoice, Limits, Request
from files.signals import read_signals as read_signals
from files.source import MAX_TABLE_BYTES, FilePath, Part, reading
from files.source import AmbiguousFile as AmbiguousFile
from files.source import FileError as FileError
from files.tables import column as column
from files.tables import read_node_table as read_node_table
from networks.limits import MAX_LINKS, MAX_NODES
from networks.network import Direction, Network
from networks.report import report

if TYPE_CHECKING:
    import networkx as nx


def read_network(
    path: FilePath,
    *,
    directed: Direction = False,
    weighted: bool = False,
    columns: ColumnChoice | None = None,
    part: Part = None,
) -> nx.Graph:
    """The file's network as a networkx graph. See `load_network_with_report` for the keywords."""
    network = load_network(path, directed=directed, weighted=weighted, columns=columns, part=part)
    return network.to_graph()


def load_network(
    path: FilePath,
    *,
    directed: Direction = False,
    weighted: bool = False,
    columns: ColumnChoice | None = None,
    part: Part = None,
) -> Network:
    """The file's network as arrays. What was read goes to the `networks` logger."""
    network, line = load_network_with_report(
        path, directed=directed, weighted=weighted, columns=columns, part=part
    )
    logging.getLogger("networks").warning("%s", line)
    return network


def load_network_with_report(
    path: FilePath,
    *,
    directed: Direction = False,
    weighted: bool = False,
    columns: ColumnChoice | None = None,
    part: Part = None,
    max_nodes: int = MAX_NODES,
    max_links: int = MAX_LINKS,
    max_bytes: int = MAX_TABLE_BYTES,
) -> tuple[Network, str]:
    """The file's network, and one line on what was read, merged and set aside.

    With `directed=True` a link from a to b means that a listens to b, and with "reversed" that a
    speaks to b. `weighted` keeps the weights' sizes. `columns` names or numbers the source, the
    target and perhaps the value, and `part` a sheet, or one network of several. `max_links` counts
    links before repeats are merged, and `max_bytes` counts bytes after unpacking. A file that is
    missing, broken, ambiguous or too large raises a `FileError` that says what to do.
    """
    request = Request(Limits(max_nodes, max_links, max_bytes), weighted, columns, part)
    with reading(path) as file:
        records = read_records(file, request)
        network = Network.from_records(records, directed, weighted)
    return network, f"{file.name}: {report(records, network)}."


def write_network(graph: nx.Graph, path: FilePath) -> None:
    """Write the nodes' labels, `pos` and scalar attributes, and links' direction, sign and weight.

    The path's extension, .graphml or .gexf, chooses the format. None and NaN are left out.
    """
    weighted = any(weight is not None for *_, weight in graph.edges(data="weight"))
    records = read_graph(graph, weighted, settled=True)
    write_graph(Network.from_records(records, graph.is_directed(), weighted).to_graph(), path)
