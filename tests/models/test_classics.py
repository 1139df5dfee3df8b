"""The six classic models against their known answers."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from models import (
    DeffuantModel,
    DeGrootModel,
    HegselmannKrauseModel,
    MajorityModel,
    UnfollowingModel,
    VoterModel,
)
from tests.models.helpers import assert_same_run, finished, replicates

CLASSICS = (
    DeGrootModel,
    DeffuantModel,
    HegselmannKrauseModel,
    VoterModel,
    MajorityModel,
    UnfollowingModel,
)
NOISY = {VoterModel: {"noise": 0.1, "panel": 2}, MajorityModel: {"noise": 0.1}}
every_classic = pytest.mark.parametrize("Model", CLASSICS)


def opinions(model):
    return finished(model).values_of("opinion")


def order(model):
    """The mean of |2 × mean opinion − 1| over the second half of a run."""
    means = finished(model).datacollector.get_model_vars_dataframe().mean_opinion
    return abs(2 * means[len(means) // 2 :] - 1).mean()


@every_classic
def test_it_compiles_and_python_agrees(Model):
    values = {"n_agents": 30, "max_steps": 10, "intervention": "zealot", "at_step": 3, "rng": 1}
    values |= NOISY.get(Model, {"algorithmic_bias": 1.5} if Model is DeffuantModel else {})
    compiled, in_python = (finished(Model(compiled=each, **values)) for each in (True, False))
    assert_same_run(compiled, in_python)
    assert list(compiled.datacollector.get_agent_vars_dataframe()) == ["node", "opinion"]


@every_classic
def test_someone_with_no_neighbours_stays_as_they_are(Model):
    start = [0, 1, 1, 0]
    model = Model(network=nx.empty_graph(4), opinions=start, **NOISY.get(Model, {}))
    assert opinions(model).tolist() == start
    assert (model.summary()["mean_opinion"], model.summary()["spread"]) == (0.5, 0.5)


@every_classic
def test_zealots_keep_their_opinion_whoever_writes_to_it(Model):
    model = Model(
        intervention="zealot", zealot_opinion=0, budget=0.3, **NOISY.get(Model, {}), rng=1
    )
    zealots = model.agents.select(lambda agent: agent.is_zealot)
    zealots.set("opinion", 1)
    assert zealots.get("opinion") == [0] * 30
    assert not opinions(model)[model.values_of("is_zealot")].any()


@pytest.mark.parametrize(
    ("Model", "values"),
    [
        (DeGrootModel, {}),
        (DeffuantModel, {"bound": 1}),
        (HegselmannKrauseModel, {"bound": 1}),
        (VoterModel, {}),
        (UnfollowingModel, {"unfollow": 0}),
    ],
)
def test_one_zealot_converts_everyone_who_listens(Model, values):
    model = Model(intervention="zealot", budget=0.05, n_agents=20, max_steps=3000, rng=1, **values)
    np.testing.assert_allclose(opinions(model), 1)


@pytest.mark.parametrize(
    ("Model", "start"),
    [(DeGrootModel, 1.5), (VoterModel, 0.5), (MajorityModel, 2), (UnfollowingModel, 10)],
)
def test_an_opinion_that_the_model_has_no_place_for_is_refused(Model, start):
    with pytest.raises(ValueError, match="opinion"):
        Model(network="1+2", opinions=[0, start])


def test_clusters_are_parted_by_gaps():
    summary = DeffuantModel(opinions=[0.1, 0.5, 0.108, 0.116, 0.52]).summary()
    assert (summary["clusters"], summary["largest_cluster"]) == (3, 0.6)


@pytest.mark.parametrize("directed", [False, True])
def test_friedkin_and_johnsens_limit_is_a_linear_solve(directed):
    rng, graph = np.random.default_rng(1), nx.gnp_random_graph(20, 0.3, 1, directed)
    nx.set_edge_attributes(graph, {link: rng.uniform(-1, 3) for link in graph.edges}, "weight")
    start, A = rng.random(20), nx.to_numpy_array(graph)
    sizes = 1 + abs(A).sum(axis=1)
    W, against = (np.eye(20) + A) / sizes[:, None], np.maximum(-A, 0).sum(axis=1) / sizes
    limit = np.linalg.solve(np.eye(20) - 0.7 * W, 0.3 * start + 0.7 * against)
    values = {"network": graph, "directed": directed, "weighted": True, "opinions": start}
    np.testing.assert_allclose(opinions(DeGrootModel(stubbornness=0.3, **values)), limit)


def test_degroots_consensus_weighs_each_by_its_degree_and_itself():
    graph, start = nx.barabasi_albert_graph(30, 2, 1), np.random.default_rng(1).random(30)
    expected = np.average(start, weights=[degree + 1 for _, degree in graph.degree])
    np.testing.assert_allclose(
        opinions(DeGrootModel(network=graph, opinions=start, max_steps=500)), expected
    )


def test_a_balanced_network_splits_in_two_and_an_unbalanced_one_meets_in_the_middle():
    start = [1, 0.8, 0.3]
    balanced = DeGrootModel(network="1+2 1-3 2-3", opinions=start)
    np.testing.assert_allclose(opinions(balanced), [2.5 / 3, 2.5 / 3, 0.5 / 3])
    np.testing.assert_allclose(opinions(DeGrootModel(network="1+2 1+3 2-3", opinions=start)), 0.5)


@pytest.mark.parametrize("values", [{}, {"rate": 0.1}, {"algorithmic_bias": 50}])
def test_deffuant_conserves_the_mean(values):
    model = DeffuantModel(rng=1, **values)
    start = model.values_of("opinion")
    assert opinions(model).mean() == pytest.approx(start.mean(), abs=1e-12)
    assert model.summary()["spread"] < start.std()


@pytest.mark.parametrize(("bound", "expected"), [(0.35, 1), (0.2, 2), (0.14, 3)])
def test_deffuants_large_clusters_number_about_one_over_twice_the_bound(bound, expected):
    values = {"network": "complete", "n_agents": 400, "bound": bound, "collect_every": 0}
    sizes = [finished(DeffuantModel(rng=seed, **values)).cluster_sizes() for seed in range(21)]
    assert np.median([np.count_nonzero(each > 40) for each in sizes]) == expected


def test_algorithmic_bias_picks_by_a_power_of_the_gap():
    model = DeffuantModel(
        network="1+2 1+3 1+4", opinions=[0.5, 0.6, 0.3, 0.9], algorithmic_bias=2, rng=1
    )
    picks = np.bincount([model.agents[0].pick_neighbor().index for _ in range(4200)])
    assert stats.chisquare(picks[1:], [3200, 800, 200]).pvalue > 0.001


def test_hegselmann_and_krause_match_a_plain_loop():
    model = HegselmannKrauseModel(network="erdos_renyi", mean_degree=20, bound=0.15, rng=1)
    x, linked = model.values_of("opinion"), nx.to_numpy_array(model.grid.G) + np.eye(100)
    for _ in range(100):
        heard = linked * (abs(x[:, None] - x) <= 0.15)
        x = heard @ x / heard.sum(axis=1)
    np.testing.assert_allclose(opinions(model), x)


def test_a_voters_opinion_wins_by_its_share_of_the_degrees():
    # The centre of a star has half of them.
    values = {"network": nx.star_graph(7), "opinions": [1] + [0] * 7, "max_steps": 200}
    ends = replicates(VoterModel, "mean_opinion", 1000, **values)
    assert set(ends) == {0, 1}
    assert stats.binomtest(int(ends.sum()), 1000, 0.5).pvalue > 0.001


@pytest.mark.parametrize("panel", [2, 3, 4])
def test_the_q_voters_order_ends_at_the_known_noise(panel):
    critical = (panel - 1) / (panel - 1 + 2 ** (panel - 1))
    values = {"network": "complete", "n_agents": 2000, "opinions": 1, "max_steps": 600, "rng": 1}
    below, above = (
        order(VoterModel(panel=panel, noise=critical * k, **values)) for k in (0.85, 1.15)
    )
    assert below > 0.4 > 0.15 > above


def test_the_majoritys_order_on_a_torus_ends_near_the_known_noise():
    torus = nx.convert_node_labels_to_integers(nx.grid_2d_graph(60, 60, periodic=True))
    values = {"network": torus, "opinions": 1, "max_steps": 3000, "rng": 1}
    below, above = (order(MajorityModel(noise=noise, **values)) for noise in (0.13, 0.18))
    assert below > 0.7 > 0.25 > above


def test_a_tie_among_neighbours_is_a_toss():
    model = MajorityModel(network="1+2 2+3", opinions=[0, 0, 1], rng=1)
    middle = model.agent_at(2)
    heads = sum(middle.conform() or middle.opinion for _ in range(1000))
    assert stats.binomtest(heads, 1000).pvalue > 0.001


def test_unfollowing_conserves_links_and_breaks_the_giant_community_near_the_known_chance():
    values = {"network": "erdos_renyi", "mean_degree": 4, "n_agents": 800, "n_opinions": 80}
    values |= {"max_steps": 3000, "collect_every": 0}
    shares = {0.35: [], 0.57: []}
    for chance in shares:
        for seed in range(5):
            model = UnfollowingModel(unfollow=chance, rng=seed, **values)
            links = model.link_table.count
            assert finished(model).grid.network().n_links == links
            shares[chance].append(model.summary()["largest_community"])
    assert np.mean(shares[0.35]) > 0.4 > 0.1 > np.mean(shares[0.57])


def test_with_only_unfollowing_no_opinion_changes_and_every_link_joins_equals():
    model = UnfollowingModel(unfollow=1, n_opinions=3, max_steps=500, rng=1)
    start = model.values_of("opinion")
    np.testing.assert_array_equal(opinions(model), start)
    assert all(start[one] == start[other] for one, other in model.grid.G.edges)
