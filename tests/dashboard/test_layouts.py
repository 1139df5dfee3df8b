import networkx as nx
import numpy as np
import pytest

from networks import Network
from networks.layouts import layout


def test_own_positions_keep_their_proportions():
    graph = nx.path_graph(3)
    nx.set_node_attributes(graph, {0: (10, 5), 1: (30, 5), 2: (30, 15)}, "pos")
    assert layout(Network.from_graph(graph)).tolist() == [[0, 0.25], [1, 0.25], [1, 0.75]]


@pytest.mark.parametrize("side", [6, 50])
def test_a_layout_is_seeded_and_keeps_neighbours_close(side):
    network = Network.from_graph(nx.grid_2d_graph(side, side))
    places = layout(network, seed=3)
    first, second, _ = network.links()
    np.testing.assert_array_equal(places, layout(network, seed=3))
    assert not np.array_equal(places, layout(network, seed=4))
    strangers = np.random.default_rng(0).permutation(second)
    near, far = (np.hypot(*(places[first] - places[ends]).T).mean() for ends in (second, strangers))
    assert near < far / 2


@pytest.mark.parametrize("size", [1, 2, 500])
def test_nodes_without_links_get_places_of_their_own_in_the_square(size):
    places = layout(Network.from_graph(nx.empty_graph(size)))
    assert len(np.unique(places, axis=0)) == size
    assert (abs(places - 0.5) <= 0.5 + 1e-12).all()


def test_where_all_are_linked_the_nodes_fill_a_disc():
    reaches = np.hypot(*(layout(Network.from_graph(nx.complete_graph(100))) - 0.5).T)
    assert np.median(reaches) > 0.6 * reaches.max()
