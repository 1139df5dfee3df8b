"""The grid's graph behaves as any networkx graph does, and the agents' links follow it."""

import copy
import pickle

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from models import OpinionModel

NODES = list("abcde")
PAIR = st.permutations(NODES).map(lambda nodes: tuple(nodes[:2]))
EDITS = {
    "add": lambda graph, a, b: graph.add_edge(a, b),
    "add weighted": lambda graph, a, b: graph.add_edge(a, b, weight=2.5, sign=-1),
    "add labelled": lambda graph, a, b: graph.add_edges_from([(a, b, {"since": 2019})]),
    "add many": lambda graph, a, b: graph.add_weighted_edges_from([(a, b, 3), (b, a, 4)]),
    "remove": lambda graph, a, b: graph.remove_edge(a, b),
    "remove both ways": lambda graph, a, b: graph.remove_edges_from([(a, b), (b, a), (a, b)]),
    "weigh": lambda graph, a, b: graph.edges[a, b].update(weight=0.5),
    "befriend": lambda graph, a, b: graph[a][b].pop("sign", None),
    "weigh all": lambda graph, a, b: nx.set_edge_attributes(graph, 2, "weight"),
    "clear": lambda graph, a, b: graph.clear_edges(),
}


def on_a_path(directed=False):
    graph = nx.path_graph(NODES, nx.DiGraph if directed else nx.Graph)
    return graph, OpinionModel(network=graph, directed=directed, compiled=False)


def attempt(edit, graph, pair):
    try:
        return edit(graph, *pair)
    except (KeyError, nx.NetworkXError) as error:
        return type(error)


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.booleans(), st.lists(st.tuples(st.sampled_from(sorted(EDITS)), PAIR), max_size=12))
def test_any_edits_give_what_they_would_in_networkx(directed, edits):
    plain, model = on_a_path(directed)
    for name, pair in edits:
        assert attempt(EDITS[name], model.grid.G, pair) == attempt(EDITS[name], plain, pair)
    assert nx.to_dict_of_dicts(model.grid.G) == nx.to_dict_of_dicts(plain)
    assert dict(model.grid.G.degree) == dict(plain.degree)
    for agent in model.agents:
        links = plain[agent.node].items()
        expected = [(other, data.get("sign", 1), data.get("weight", 1)) for other, data in links]
        assert [(link.other.node, link.sign, link.weight) for link in agent.links] == expected


@pytest.mark.parametrize("directed", [False, True])
def test_the_graph_follows_the_agents(directed):
    _, model = on_a_path(directed)
    graph, (a, b, _, _, e) = model.grid.G, model.agents
    graph.edges["a", "b"].update(since=2019, weight=3)
    a.links[0].weight = 2
    assert graph.edges["a", "b"] == {"since": 2019, "weight": 2}
    a.unlink(b)
    a.link(e, sign=-1)
    assert dict(graph["a"]) == {"e": {"sign": -1}}
    assert model.grid.get_neighbors("a") == [e]
    with pytest.raises(nx.NetworkXError):
        graph.remove_edge("a", "b")


def test_a_negative_weight_means_opponents():
    _, model = on_a_path()
    model.grid.G.add_edge("a", "e", weight=-2)
    model.grid.G.edges["a", "b"]["weight"] = -3
    assert [link.signed_weight for link in model.agents[0].links] == [-3, -2]
    assert model.grid.G.edges["e", "a"] == {"sign": -1, "weight": 2}


@pytest.mark.parametrize(
    ("ends", "data"),
    [("aa", {}), ("ac", {"sign": 0}), ("ab", {"weight": float("nan")}), ("ac", {"weight": "2"})],
)
def test_a_link_that_cannot_be_is_refused(ends, data):
    plain, model = on_a_path()
    with pytest.raises((ValueError, TypeError)):
        model.grid.G.add_edge(*ends, **data)
    assert nx.to_dict_of_dicts(model.grid.G) == nx.to_dict_of_dicts(plain)


@pytest.mark.parametrize("directed", [False, True])
@pytest.mark.parametrize(
    "duplicate",
    [
        lambda graph: graph.copy(),
        lambda graph: type(graph)(graph),
        lambda graph: graph.subgraph(NODES).copy(),
        lambda graph: graph.to_directed() if graph.is_directed() else graph.to_undirected(),
        copy.deepcopy,
        lambda graph: pickle.loads(pickle.dumps(graph)),
    ],
)
def test_a_copy_of_the_graph_is_apart_from_the_run(directed, duplicate):
    plain, model = on_a_path(directed)
    model.grid.G.edges["a", "b"]["weight"] = plain.edges["a", "b"]["weight"] = 2
    other = duplicate(model.grid.G)
    assert nx.to_dict_of_dicts(other) == nx.to_dict_of_dicts(plain)
    other.edges["a", "b"]["weight"] = 5
    other.remove_edge("b", "c")
    assert nx.to_dict_of_dicts(model.grid.G) == nx.to_dict_of_dicts(plain)


def test_networkxs_algorithms_read_and_rewire_it():
    model = OpinionModel(n_agents=40, rng=1, compiled=False)
    graph, plain = model.grid.G, model.grid.network().to_graph()
    assert nx.clustering(graph) == nx.clustering(plain)
    assert nx.pagerank(graph) == nx.pagerank(plain)
    assert nx.community.louvain_communities(graph, seed=1)
    nx.double_edge_swap(graph, 20, 1000, seed=1)
    assert [len(agent.neighbors) for agent in model.agents] == [d for _, d in plain.degree]
    assert not nx.utils.edges_equal(model.grid.network().to_graph().edges, plain.edges)


def test_one_runs_graph_can_be_anothers_network():
    _, model = on_a_path()
    model.grid.G.add_edge("a", "e")
    other = OpinionModel(network=model.grid.G, compiled=False)
    assert nx.utils.edges_equal(other.grid.G.edges, nx.cycle_graph(NODES).edges)
    assert other.grid.attributes == {}
    assert model.grid.get_all_cell_contents() == list(model.agents)
