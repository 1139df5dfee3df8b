import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from networks import Network, read_network


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("weight", [5, -2, -3], {"ab": 1, "bc": -1}),
        ("Rating", [0.5, -2, 1], {"ab": -1, "bc": 1}),
        ("weight", [5, 2, 0], {"ab": None}),
        ("tie", ["ally", "ally", "enemy"], {"ab": 1, "bc": -1}),
        ("time", [5, 2, 0], {"ab": None, "bc": None}),
    ],
)
def test_a_graph_and_its_file_give_the_same_signs(name, values, expected, tmp_path):
    table = pd.DataFrame({"source": list("abb"), "target": list("bac"), name: values})
    table.to_csv(tmp_path / "links.csv", index=False)
    graph = nx.from_pandas_edgelist(table, edge_attr=True, create_using=nx.DiGraph)
    for read in Network.from_graph(graph).to_graph(), read_network(tmp_path / "links.csv"):
        assert {one + other: sign for one, other, sign in read.edges(data="sign")} == expected


def dense(network):
    matrix = np.zeros((network.size, network.size))
    for node in range(network.size):
        row = network.row(node)
        heard = network.adjacency.neighbors[row]
        assert (np.diff(heard) > 0).all()
        sizes = 1 if network.weights is None else network.weights[row]
        matrix[node, heard] = network.signs[row] * sizes
    return matrix


@pytest.mark.parametrize("kind", [nx.MultiGraph, nx.MultiDiGraph])
@pytest.mark.parametrize("directed", [False, True, "reversed"])
@pytest.mark.parametrize("weighted", [False, True])
@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.lists(st.tuples(st.integers(0, 4), st.integers(0, 4), st.integers(-3, 3))))
def test_rows_match_a_dense_matrix(kind, directed, weighted, records):
    graph, expected = nx.empty_graph(5, kind), np.zeros((5, 5))
    for one, other, weight in [(0, 1, -2), *records]:
        graph.add_edge(one, other, weight=weight)
        expected[one, other] += weight * (one != other)
    if not (directed and graph.is_directed()):
        expected = expected + expected.T
    expected = expected.T if directed == "reversed" else expected
    expected = expected if weighted else np.sign(expected)

    network = Network.from_graph(graph, directed, weighted)
    np.testing.assert_array_equal(dense(network), expected)
    assert network.n_links == np.count_nonzero(expected) / (1 if directed else 2)
    np.testing.assert_array_equal(dense(network.with_signs(-network.links()[2])), -expected)
    copy = network.to_graph()
    assert copy.is_directed() == bool(directed)
    np.testing.assert_array_equal(
        nx.to_numpy_array(copy, weight="sign") * nx.to_numpy_array(copy), expected
    )


def test_a_graphs_name_and_attributes_are_kept(caplog):
    graph = nx.Graph([("a", "b")], name="Club")
    graph.nodes["b"].update(year=7, agent="bot")
    network = Network.from_graph(graph).with_signs(np.array([-1]))
    assert network.attributes == {"year": [None, 7], "given_agent": [None, "bot"]}
    assert "renamed the attribute 'agent'" in caplog.text
    copy = network.to_graph()
    assert copy.name == "Club"
    assert dict(copy.nodes) == {"a": {}, "b": {"year": 7, "given_agent": "bot"}}


def test_another_models_agents_are_not_an_attribute():
    graph = nx.path_graph(2)
    nx.set_node_attributes(graph, {0: [object()], 1: []}, "agent")
    assert Network.from_graph(graph).attributes == {}


@pytest.mark.parametrize(
    ("attributes", "keywords", "message"),
    [
        ({}, {"weighted": True}, "no weights"),
        ({}, {"directed": "yes"}, "False, True or 'reversed', not 'yes'"),
        ({"liking": -2}, {}, "'liking' may be the links' signs; name the attribute"),
    ],
)
def test_what_a_graph_cannot_give(attributes, keywords, message):
    with pytest.raises(ValueError, match=message):
        Network.from_graph(nx.Graph([(0, 1, attributes)]), **keywords)
