import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks.baselines.cascade import link_nearest
from engine import streams
from networks import Network, generators, spatial
from networks.notation import from_notation

quick = settings(max_examples=25, deadline=None, derandomize=True)
keys = st.integers(0, 2**63 - 1)


def matrix(network):
    return nx.to_numpy_array(network.to_graph(), dtype=bool, weight=None)


def test_the_stream_is_splitmix64():
    # The generator's well-known first outputs from a state of zero, less their lowest bit.
    expected = [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4, 0x06C45D188009454F]
    assert [streams.substream(0, index) for index in range(3)] == [n >> 1 for n in expected]


def test_streams_of_neighbouring_seeds_and_names_are_uniform_and_unrelated():
    draws = [
        [streams.uniform(streams.stream(seed + shift, name), 0) for seed in range(5000)]
        for shift, name in ((0, "network"), (1, "network"), (0, "signals"))
    ]
    assert stats.kstest(draws[0], "uniform").pvalue > 0.001
    assert abs(np.corrcoef(draws) - np.eye(3)).max() < 4 / np.sqrt(5000)


@quick
@given(keys, st.integers(2, 300), st.booleans())
def test_both_searches_for_nearest_neighbours_match_sorting(key, size, all_pairs):
    rng = np.random.default_rng(key)
    positions, counts = rng.random((size, 2)), rng.integers(1, size, size)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spatial, "MOST_FOR_ALL_PAIRS", 1000 * all_pairs)
        network = spatial.link_nearest(positions, counts)
    np.testing.assert_array_equal(matrix(network), link_nearest(positions, counts))


@quick
@given(keys, st.integers(1, 200), st.floats(0, 1.5), st.booleans())
def test_geometric_matches_networkx(key, size, radius, all_pairs):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(spatial, "MOST_FOR_ALL_PAIRS", 1000 * all_pairs)
        network = spatial.geometric(size, key, radius)
    expected = nx.random_geometric_graph(size, radius, pos=dict(enumerate(network.positions)))
    assert nx.utils.edges_equal(network.to_graph().edges, expected.edges)


def test_fixed_tie_counts_give_everyone_at_least_that_many():
    assert np.diff(spatial.nearest(500, 1, 7, "fixed").adjacency.starts).min() == 7


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        (
            lambda key: generators.barabasi_albert(100, key, 3),
            lambda seed: nx.barabasi_albert_graph(100, 3, seed),
        ),
        (
            lambda key: generators.erdos_renyi(100, key, 6),
            lambda seed: nx.gnp_random_graph(100, 6 / 99, seed),
        ),
        (
            lambda key: generators.stochastic_block(100, key, 4, 6, 0.25),
            lambda seed: nx.planted_partition_graph(4, 25, 4.5 / 24, 1.5 / 75, seed),
        ),
        (
            lambda key: generators.small_world(100, key, 6, 0.1),
            lambda seed: nx.watts_strogatz_graph(100, 6, 0.1, seed),
        ),
    ],
    ids=["barabasi_albert", "erdos_renyi", "stochastic_block", "small_world"],
)
def test_random_networks_are_distributed_as_networkxs(ours, theirs):
    def measures(graph):
        degrees = [degree for _, degree in graph.degree]
        return sum(degrees), max(degrees), degrees[0], degrees[-1], nx.transitivity(graph)

    mine = np.array([measures(ours(streams.stream(s, "network")).to_graph()) for s in range(150)])
    reference = np.array([measures(theirs(seed)) for seed in range(150)])
    error = np.sqrt((mine.var(axis=0) + reference.var(axis=0)) / 150)
    assert (abs(mine.mean(axis=0) - reference.mean(axis=0)) <= 4 * error).all()


@pytest.mark.parametrize("mixing", [0, 0.3, 1])
def test_a_share_of_links_leave_their_block(mixing):
    network = generators.stochastic_block(10_000, 1, 7, 8, mixing)
    blocks, (first, second, _) = np.array(network.attributes["block"]), network.links()
    assert set(np.bincount(blocks)) == {1428, 1429}
    assert abs(network.n_links - 40_000) < 4 * np.sqrt(40_000)
    error = np.sqrt(mixing * (1 - mixing) / 40_000)
    assert abs((blocks[first] != blocks[second]).mean() - mixing) <= 4 * error


def test_regular_networks():
    assert nx.is_isomorphic(generators.lattice(16, 0).to_graph(), nx.grid_2d_graph(4, 4))
    assert nx.is_connected(generators.lattice(17, 0).to_graph())
    assert generators.stochastic_block(9, 0, 3, 8, 0.75).n_links == 36
    assert generators.complete(9, 0).n_links == 36
    assert generators.erdos_renyi(9, 0, 8).n_links == 36
    assert generators.small_world(9, 0, 8, 1.0).n_links == 36


def test_a_directed_graph_with_repeats_is_merged():
    graph = nx.MultiDiGraph()
    records = [("a", "b", 1), ("b", "a", -1), ("b", "c", -1), ("c", "b", -1), ("c", "c", 1)]
    graph.add_weighted_edges_from(records, weight="sign")
    merged = Network.from_graph(graph).to_graph()
    assert (list(merged), list(merged.edges(data="sign"))) == (list("abc"), [("b", "c", -1)])


def test_notation():
    assert list(from_notation("10+2 2-7").to_graph().edges(data="sign")) == [(2, 7, -1), (2, 10, 1)]
