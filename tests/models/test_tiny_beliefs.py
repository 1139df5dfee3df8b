"""A belief too small for a float comes back when it should, as it does in logarithms."""

import networkx as nx
import numpy as np
import pytest
from scipy.special import logsumexp

from models import MediaBiasModel
from tests.models.helpers import finished

THETA = np.arange(21) / 20
ALLIES = {"network": nx.path_graph(6), "opponent_share": 0, "max_steps": 2000, "rng": 1}


def in_logarithms(model, start, heads):
    """The beliefs after `heads`, which is steps × agents."""
    A = nx.to_numpy_array(model.grid.G, weight=None) * nx.to_numpy_array(
        model.grid.G, weight="sign"
    )
    W = 0.25 * A / np.maximum(abs(A).sum(axis=1, keepdims=True), 1)
    W += np.diag(1 - W.sum(axis=1))
    with np.errstate(divide="ignore", invalid="ignore"):
        logs, table = np.log(start), np.log([1 - THETA, THETA])
        for row in heads:
            half = logs + table[row]
            half -= np.logaddexp.reduce(half, axis=1, keepdims=True)
            terms = np.where(W[:, :, None] == 0, -np.inf, half)
            top = terms.max(axis=1)
            sums = (W[:, :, None] * np.exp(terms - top[:, None])).sum(axis=1)
            logs = np.where(sums > 0, top + np.log(sums), -np.inf)
            logs -= np.logaddexp.reduce(logs, axis=1, keepdims=True)
    return np.exp(logs - logsumexp(logs, axis=1, keepdims=True))


def heads_seen(model, first, last):
    """By each agent in these steps, with the outlets as they now are."""
    audience, now, rows = model.values_of("follows_rival"), model.steps, []
    for model.steps in range(first, last + 1):
        rows.append(np.where(audience, model.rival_signal, model.signal))
    model.steps = now
    return rows


def assert_exact(model, start, heads):
    np.testing.assert_allclose(model.beliefs, in_logarithms(model, start, heads), 1e-6, 1e-250)


def test_one_learner_ends_where_bayess_rule_does():
    signals = np.concatenate([np.tile([1, 1, 1, 1, 0], 1000), np.tile([1, 0, 0, 0, 0], 1000)])
    model = MediaBiasModel(network=nx.empty_graph(1), priors=np.ones((1, 21)), signals=signals)
    assert finished(model).summary()["mean_belief"] == pytest.approx(0.5)


@pytest.mark.parametrize("links", ["1+2 2+3 4+5 5-6", "1+2 2+3 1+3 3-4 4+5 5+6"])
def test_drifting_signals(links):
    signals = (
        np.random.default_rng(1).random(3000) < np.repeat([0.95, 0.05], [1000, 2000])
    ).astype(int)
    model = MediaBiasModel(network=links, signals=signals, rng=1)
    start = model.beliefs
    assert_exact(finished(model), start, np.repeat(signals[:, None], 6, axis=1))


@pytest.mark.parametrize("how", ["planned", "branch", "intervene", "assigned"])
def test_a_change_of_outlet(how):
    values = ALLIES | {"true_bias": 0.95, "rival_bias": 0.1}
    change = {"intervention": "rival_outlet", "budget": 1}
    model = MediaBiasModel(**values, **change | {"at_step": 600} if how == "planned" else {})
    start, heads = model.beliefs, heads_seen(model, 1, 600)
    model.run(600)
    assert not model.beliefs[:, :4].any()
    if how == "branch":
        model = model.branch(rng=5, **change)
    elif how == "intervene":
        model.intervene("rival_outlet", model.agents)
    elif how == "assigned":
        model.true_bias = 0.1
    assert_exact(finished(model), start, heads + heads_seen(model, 601, 2000))
    assert model.beliefs.argmax(axis=1).max() < 8


def test_a_change_of_outlet_for_some_in_a_network_of_several_pieces():
    model = MediaBiasModel(
        network="1+2 3+4 5+6", true_bias=0.95, rival_bias=0.1, max_steps=2000, rng=1
    )
    start, heads = model.beliefs, heads_seen(model, 1, 600)
    model.run(600)
    model.intervene("rival_outlet", model.agents[:3])
    assert_exact(finished(model), start, heads + heads_seen(model, 601, 2000))


# 1 and 2 listen to nobody, and 3 listens to both.
DIRECTED = {"network": "3+1 3+2", "directed": True, "true_bias": 0.95, "rival_bias": 0.1, "rng": 1}


def test_a_belief_comes_back_though_another_agent_has_held_it_all_along():
    priors = [np.eye(21)[2], np.ones(21), np.ones(21)]
    change = {"intervention": "rival_outlet", "budget": 1, "at_step": 600}
    model = MediaBiasModel(**DIRECTED, **change, priors=priors, max_steps=2000)
    start, heads = model.beliefs, heads_seen(model, 1, 600)
    assert_exact(finished(model), start, heads + heads_seen(model, 601, 2000))


def test_a_second_change_that_was_not_foreseen_stops_with_the_cause():
    model = MediaBiasModel(**DIRECTED)
    model.intervene("rival_outlet", model.agent_at(1))
    model.run(600)
    model.intervene("rival_outlet", model.agent_at(2))
    with pytest.raises(ValueError, match="was cut off below 10⁻³⁰⁰"):
        model.run()


def test_too_many_scales_stop_the_run_with_the_cause():
    # Each of the others fades towards the first at a rate of its own.
    graph = nx.DiGraph()
    for node in range(1, 31):
        graph.add_weighted_edges_from(
            [(node, 0, node), (node, node + 30, 30), (node + 30, node, 1)]
        )
    change = {"intervention": "rival_outlet", "at_step": 9000, "partisans": {0: 0.6}}
    model = MediaBiasModel(network=graph, directed=True, weighted=True, **change, rng=1)
    with pytest.raises(ValueError, match="too many scales"):
        model.run(9000)


def test_it_does_not_matter_how_such_a_run_is_cut_up():
    values = ALLIES | {
        "intervention": "rival_outlet",
        "budget": 0.5,
        "at_step": 600,
        "true_bias": 0.95,
    }
    whole, cut = finished(MediaBiasModel(**values)), MediaBiasModel(**values, collect_every=0)
    while cut.running:
        cut.run(77)
    np.testing.assert_array_equal(whole.beliefs, cut.beliefs)
    assert whole.dwell_times().equals(cut.dwell_times())


def test_a_run_that_cannot_be_replayed_stops_with_the_cause():
    model = MediaBiasModel(**ALLIES, true_bias=0.95)
    model.agents[0].belief = np.ones(21)
    model.grid.G.edges[0, 1]["sign"] = -1
    model.run(600)
    model.true_bias = 0.1
    with pytest.raises(ValueError, match="was cut off below 10⁻³⁰⁰"):
        model.run()
