import networkx as nx
import numpy as np
import pytest

from networks import read_network, write_network


@pytest.fixture
def graph():
    graph = nx.Graph()
    graph.add_node(7, pos=np.array([0.1, 0.2]), belief=np.float64(0.25), label="settled", vote=1)
    graph.add_node("007", pos=(3, -4), belief=1, label="inf", vote="Tea", sure=np.True_)
    graph.add_node("<c>", pos=(5, 6), belief=np.nan, label=None, confidence=np.inf)
    graph.add_edge(7, "007", sign=np.int8(-1))
    return graph


@pytest.mark.parametrize("name", ["run.graphml", "run.GEXF"])
def test_we_read_back_what_we_write(name, graph, tmp_path):
    write_network(graph, tmp_path / name)
    read = read_network(tmp_path / name)
    assert list(read.nodes("pos")) == [("7", (0.1, 0.2)), ("007", (3, -4)), ("<c>", (5, 6))]
    assert list(read.edges(data="sign")) == [("7", "007", -1)]
    assert graph.nodes[7]["label"] == "settled"


@pytest.mark.parametrize("name", ["run.graphml", "run.gexf"])
def test_direction_weights_and_attributes_go_out_again(name, tmp_path):
    graph = nx.DiGraph([("a", "b", {"weight": -2.5}), ("b", "a", {"weight": 4})], name="Club")
    graph.nodes["a"]["party"] = "Tea"
    write_network(graph, tmp_path / name)
    read = read_network(tmp_path / name, directed=True, weighted=True)
    assert (read.name, dict(read.nodes)) == ("Club", {"a": {"party": "Tea"}, "b": {}})
    assert list(read.edges(data=True)) == [
        ("a", "b", {"sign": -1, "weight": 2.5}),
        ("b", "a", {"sign": 1, "weight": 4}),
    ]


@pytest.mark.parametrize(
    ("name", "read"), [("a.graphml", nx.read_graphml), ("a.gexf", nx.read_gexf)]
)
def test_each_attribute_has_one_type(name, read, graph, tmp_path):
    write_network(graph, tmp_path / name)
    written = read(tmp_path / name)
    attributes = ("label", "belief", "agent_label", "vote", "sure", "confidence")
    assert {key: nx.get_node_attributes(written, key) for key in attributes} == {
        "label": {"7": "7", "007": "007", "<c>": "<c>"},
        "belief": {"7": 0.25, "007": 1.0},
        "agent_label": {"7": "settled", "007": "inf"},
        "vote": {"7": "1", "007": "Tea"},
        "sure": {"007": True},
        "confidence": {"<c>": np.inf},
    }


def test_graphml_spells_infinity_as_java_does(graph, tmp_path):
    write_network(graph, tmp_path / "a.graphml")
    assert (tmp_path / "a.graphml").read_text().count(">Infinity<") == 1


@pytest.mark.parametrize(
    ("node", "attributes", "name", "message"),
    [
        ("d", {}, "a.csv", "ends in .graphml or .gexf"),
        ("d", {"belief": [0.5, 0.5]}, "a.gexf", "node 'd' has a list as 'belief'"),
        ("7", {}, "a.gexf", "the same as text"),
        ("bell\a", {}, "a.graphml", "control character"),
    ],
)
def test_a_refusal_writes_nothing(node, attributes, name, message, graph, tmp_path):
    graph.add_node(node, **attributes)
    with pytest.raises(ValueError, match=message):
        write_network(graph, tmp_path / name)
    assert not (tmp_path / name).exists()
