"""Networks to and from files, and the other readers that users import from `networks`."""

from __future__ import annotations

import logging
from typing import TYPE_CHECKING

from files.ballots import Ballots as Ballots
from files.ballots import read_ballots as read_ballots
from files.export import write_graph
from files.graphs import read_records
from files.records import Limits, Records
from files.signals import read_signals as read_signals
from files.source import FileError as FileError
from files.source import FilePath, reading
from files.tables import column as column
from files.tables import read_node_table as read_node_table
from networks.limits import MAX_LINKS, MAX_NODES
from networks.network import Network, signed_or_plain
from networks.report import report

if TYPE_CHECKING:
    import networkx as nx


def read_network(path: FilePath) -> nx.Graph:
    """The file's network as a networkx graph, with `sign` on signed links and `pos` on nodes."""
    return load_network(path).to_graph()


def load_network(path: FilePath) -> Network:
    """The file's network as arrays. What was read goes to the `networks` logger."""
    network, line = load_network_with_report(path)
    logging.getLogger("networks").warning("%s", line)
    return network


def load_network_with_report(
    path: FilePath, *, max_nodes: int = MAX_NODES, max_links: int = MAX_LINKS
) -> tuple[Network, str]:
    """The file's network, and one line on what was read, merged and dropped.

    `max_links` counts links as the file lists them, before repeats are merged. A file that is
    missing, broken, ambiguous or too large raises a ValueError that says what to do.
    """
    with reading(path) as file:
        records = read_records(file, Limits(max_nodes, max_links))
        records.check_labels()
    network = _to_network(records)
    return network, f"{file.name}: {report(records, network)}."


def write_network(graph: nx.Graph, path: FilePath) -> None:
    """Write the nodes' labels, `pos` and scalar attributes, and the links' `sign`.

    The path's extension, .graphml or .gexf, chooses the format. None and NaN are left out.
    """
    write_graph(graph, Network.from_graph(graph).to_graph(), path)


def _to_network(records: Records) -> Network:
    first, second, weights = signed_or_plain(
        records.first, records.second, records.weights, records.has_signs
    )
    return Network.from_links(
        len(records.labels),
        first,
        second,
        weights,
        labels=records.labels,
        positions=records.positions,
    )
