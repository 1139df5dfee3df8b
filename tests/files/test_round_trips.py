"""Random graphs, written by other code in each format, come back the same."""

import csv
from itertools import combinations, permutations

import networkx as nx
import openpyxl
import pytest
import scipy.io
from hypothesis import given, settings
from hypothesis import strategies as st

from networks import read_network, write_network

AWKWARD = ["007", "7", "NA", "1e3", "A B", "a,b", "a;b", "it's", "<&>", "Żółć", "#tag", "-1", "nan"]
LABELS = st.sampled_from(AWKWARD) | st.text("abXY019é中_.", min_size=1, max_size=4)


@st.composite
def signed_graphs(draw):
    graph = nx.Graph()
    graph.add_nodes_from(draw(st.lists(LABELS, min_size=2, max_size=7, unique=True)))
    pairs = draw(st.lists(st.sampled_from(list(combinations(graph, 2))), min_size=1, unique=True))
    # One opponent makes the graph signed in formats that have only weights.
    signs = [-1, *(draw(st.sampled_from([1, -1])) for _ in pairs[1:])]
    graph.add_edges_from((*pair, {"sign": s}) for pair, s in zip(pairs, signs, strict=True))
    return graph


def edge_rows(graph):
    loops = [(node, node, 1) for node in graph]  # how an edge list declares its nodes
    return [("source", "target", "sign"), *loops, *graph.edges(data="sign")]


def matrix_rows(graph):
    signs = nx.to_numpy_array(graph, weight="sign", dtype=int).tolist()
    return [["", *graph], *([node, *row] for node, row in zip(graph, signs, strict=True))]


def as_text(rows_of, delimiter):
    def write(graph, path):
        with path.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, delimiter=delimiter).writerows(rows_of(graph))

    return write


def as_workbook(rows_of):
    def write(graph, path):
        workbook = openpyxl.Workbook()
        for row in rows_of(graph):
            workbook.active.append(row)
        workbook.save(path)

    return write


def as_pajek(graph, path):
    number = {node: index for index, node in enumerate(graph, 1)}
    lines = [f"*Vertices {len(graph)}", *(f'{number[node]} "{node}"' for node in graph), "*Edges"]
    lines += [f"{number[one]} {number[other]} {s}" for one, other, s in graph.edges(data="sign")]
    path.write_text("\n".join(lines), encoding="utf-8")


WRITERS = {
    "links.csv": as_text(edge_rows, ","),
    "semicolons.csv": as_text(edge_rows, ";"),
    "links.tsv": as_text(edge_rows, "\t"),
    "links.txt": as_text(edge_rows, " "),
    "matrix.csv": as_text(matrix_rows, ","),
    "links.xlsx": as_workbook(edge_rows),
    "matrix.xlsx": as_workbook(matrix_rows),
    "a.graphml": nx.write_graphml,
    "a.gexf": nx.write_gexf,
    "a.gml": nx.write_gml,
    "a.net": as_pajek,
    "ours.graphml": write_network,
    "ours.gexf": write_network,
}


@pytest.mark.parametrize("name", WRITERS)
@settings(max_examples=20, derandomize=True, deadline=None, database=None)
@given(graph=signed_graphs())
def test_round_trip(name, tmp_path_factory, graph):
    path = tmp_path_factory.getbasetemp() / name
    WRITERS[name](graph, path)
    read = read_network(path)
    assert list(read) == list(graph)
    assert nx.to_dict_of_dicts(read) == nx.to_dict_of_dicts(graph)


@st.composite
def directed_graphs(draw):
    """Weighted, signed and not symmetric, on the nodes 1 to n, with at least one link."""
    size = draw(st.integers(2, 6))
    graph = nx.empty_graph(map(str, range(1, size + 1)), nx.DiGraph)
    weights = st.sampled_from([-7, -1, -0.25, 0.5, 1, 12])
    for pair in draw(st.lists(st.sampled_from(list(permutations(graph, 2))), unique=True)):
        graph.add_edge(*pair, weight=draw(weights))
    graph.add_edge("1", "2", weight=-3)
    return graph


def weighted_rows(graph):
    return [(node, node, 1) for node in graph] + list(graph.edges(data="weight"))


def weight_matrix(graph):
    return nx.to_numpy_array(graph).tolist()


def as_lines(lines_of):
    def write(graph, path):
        lines = (
            line if isinstance(line, str) else " ".join(map(str, line)) for line in lines_of(graph)
        )
        path.write_text("\n".join(lines))

    return write


def labelled(graph):
    return [list(graph), *([n, *row] for n, row in zip(graph, weight_matrix(graph), strict=True))]


def as_matrix_market(graph, path):
    scipy.io.mmwrite(path, nx.to_scipy_sparse_array(graph))


DIRECTED_WRITERS = {
    "arcs.txt": as_lines(lambda g: ["from to weight", *weighted_rows(g)]),
    "arcs.graphml": nx.write_graphml,
    "arcs.gexf": nx.write_gexf,
    "arcs.gml": nx.write_gml,
    "arcs.net": nx.write_pajek,
    "arcs.mtx": as_matrix_market,
    "square.txt": as_lines(labelled),
    "square.net": as_lines(lambda g: [f"*Vertices {len(g)}", "*Matrix", *weight_matrix(g)]),
    "square.dl": as_lines(lambda g: [f"dl n={len(g)}", "data:", *weight_matrix(g)]),
    "labelled.dl": as_lines(lambda g: [f"dl n={len(g)} labels embedded", "data:", *labelled(g)]),
    "arcs.dl": as_lines(lambda g: [f"dl n={len(g)} format=edgelist1", "data:", *weighted_rows(g)]),
    "arcs.GraphML": write_network,
}


@pytest.mark.parametrize("name", DIRECTED_WRITERS)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(graph=directed_graphs())
def test_direction_and_weights(name, tmp_path_factory, graph):
    path = tmp_path_factory.getbasetemp() / name
    DIRECTED_WRITERS[name](graph, path)
    read = read_network(path, directed=True, weighted=True)
    assert list(read) == list(graph)
    signed_sizes = {(a, b, link["sign"] * link["weight"]) for a, b, link in read.edges(data=True)}
    assert signed_sizes == set(graph.edges(data="weight"))


def node_rows(graph):
    return [[f"p{each}" for each in (node, *graph[node])] for node in graph]


def survey_rows(graph):
    return [["pupil", *(f"Friend {number}" for number in range(1, 6))], *node_rows(graph)]


def cell_rows(graph):
    return [["name", "friends"], *([who, "; ".join(rest)] for who, *rest in node_rows(graph))]


def pair_rows(graph):
    pairs = [*permutations(graph, 2), ("1", "1")]
    return [["ego", "alter", "q"], *([f"p{a}", f"p{b}", int(b in graph[a])] for a, b in pairs)]


LIST_WRITERS = {
    "lists.adjlist": lambda g, path: nx.write_adjlist(nx.relabel_nodes(g, "p{}".format), path),
    "lists.dl": as_lines(
        lambda g: [f"dl n={len(g)} format=nodelist1", "labels embedded", "data:", *node_rows(g)]
    ),
    "survey.csv": as_text(survey_rows, ","),
    "survey.xlsx": as_workbook(survey_rows),
    "cells.csv": as_text(cell_rows, ","),
    "pairs.csv": as_text(pair_rows, ";"),
}


@pytest.mark.parametrize("name", LIST_WRITERS)
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(graph=directed_graphs())
def test_who_names_whom(name, tmp_path_factory, graph):
    path = tmp_path_factory.getbasetemp() / name
    LIST_WRITERS[name](graph, path)
    read = read_network(path, directed=True)
    assert set(read) == {f"p{node}" for node in graph}
    assert set(read.edges) == {(f"p{one}", f"p{other}") for one, other in graph.edges}
