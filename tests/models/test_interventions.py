"""Whom an intervention reaches, and when."""

import networkx as nx
import numpy as np
import pytest

from models import EchoChamberModel, ElectionModel, MediaBiasModel, VoterModel
from models.catalog import SHIPPED, find_model
from tests.models.helpers import assert_same_run, assert_same_state, finished

SHORT = {"media-bias": {"max_steps": 200}, "echo-chamber": {"p_declare": 0.5}}
EVERY_INTERVENTION = [
    (model, name) for model in SHIPPED for name in find_model(model).model.describe().interventions
]


def zealots(**values):
    model = VoterModel(intervention="zealot", **{"rng": 1} | values)
    return {agent.node for agent in model.agents if agent.is_zealot}


@pytest.mark.parametrize(("model", "name"), EVERY_INTERVENTION)
def test_a_budget_of_nothing_is_the_plain_run_to_the_bit(model, name):
    Model, values = find_model(model).model, SHORT.get(model, {}) | {"rng": 2}
    plain = finished(Model(**values))
    for more in {}, {"who": "brokers", "at_step": 3}:
        assert_same_run(finished(Model(intervention=name, budget=0, **more, **values)), plain)


@pytest.mark.parametrize("who", ["random", "hubs", "leaves", "brokers", "block=1"])
def test_a_larger_budget_keeps_the_agents_of_a_smaller_one(who):
    values = {"who": who, "network": "stochastic_block"}
    reached = [zealots(budget=budget, **values) for budget in (0.01, 0.104, 0.106, 0.5)]
    assert list(map(len, reached)) == [1, 10, 11, 50]
    assert reached[0] < reached[1] < reached[2] < reached[3]


def test_hubs_leaves_and_brokers():
    # Two cliques joined through node 5, with a leaf 11.
    graph = nx.barbell_graph(5, 1)
    graph.add_edge(4, 11)
    values = {"network": graph, "budget": 1 / 12}
    assert (zealots(who="hubs", **values), zealots(who="leaves", **values)) == ({4}, {11})
    assert zealots(who="brokers", network=nx.barbell_graph(5, 1), budget=1 / 11) == {5}


def test_a_hub_is_listened_to():
    values = {"network": nx.DiGraph([(0, 3), (1, 3), (2, 3), (0, 1), (0, 2)]), "budget": 0.25}
    assert zealots(who="hubs", directed=True, **values) == {3}
    assert zealots(who="leaves", directed=True, **values) == {0}
    assert zealots(who="hubs", directed="reversed", **values) == {0}


@pytest.mark.parametrize("who", ["random", "hubs", "brokers"])
def test_equals_are_equally_likely(who):
    ring = nx.cycle_graph(4)
    picks = [zealots(network=ring, who=who, budget=0.25, rng=seed).pop() for seed in range(200)]
    assert np.bincount(picks).min() > 30


def test_brokers_are_sampled_on_a_large_network():
    graph = nx.disjoint_union(*(nx.random_regular_graph(4, 1500, seed) for seed in (1, 2)))
    graph.add_edges_from([(0, "bridge"), ("bridge", 1500)])
    assert zealots(network=graph, who="brokers", budget=0.001) == {0, "bridge", 1500}


def test_an_attribute_picks_among_its_nodes_and_says_if_they_are_too_few(caplog):
    club = nx.karate_club_graph()
    officers = {node for node, name in club.nodes(data="club") if name == "Officer"}
    assert zealots(network=club, who="club=Officer") < officers
    assert zealots(network=club, who="club = Officer", budget=1) == officers
    assert "Only 17 agents have club = Officer" in caplog.text


def test_who_is_chosen_from_the_network_as_it_is_at_that_step():
    model = VoterModel(network=nx.path_graph(10), intervention="zealot", who="hubs", at_step=1)
    model.grid.G.add_edges_from((9, other) for other in range(5))
    model.step()
    assert [agent.node for agent in model.agents if agent.is_zealot] == [9]


def test_the_source_is_never_reached():
    model = EchoChamberModel(intervention="mute", budget=1, rng=1)
    assert model.agents.get("is_muted") == [True] * 1000 + [False]


@pytest.mark.parametrize("take", ["run", "step"])
def test_it_is_applied_after_its_step(take):
    model = ElectionModel(intervention="sincere", budget=1, at_step=4, rng=1)
    while model.running:
        getattr(model, take)()
    by_hand = ElectionModel(rng=1)
    by_hand.run(4)
    by_hand.intervene("sincere", by_hand.agents)
    assert_same_state(model, finished(by_hand))
    counts = model.datacollector.get_model_vars_dataframe().true_count
    assert [(count == counts[0]).all() for count in counts] == [True] + [False] * 3 + [True] * 7


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"budget": 0.004}, "reaches nobody among 100 agents"),
        ({"at_step": 101}, "past the end of the run, at step 100"),
        ({"who": "hub"}, "Did you mean 'hubs'"),
        ({"who": 3}, "who=3 is not allowed"),
        ({"who": "party=left"}, "an attribute that the nodes lack"),
        ({"who": "block=7", "network": "stochastic_block"}, "block has values such as 0, 1"),
        ({"who": "clubs=x", "network": nx.karate_club_graph()}, "Did you mean 'club'"),
        ({"who": "party=left", "at_step": 50}, "an attribute that the nodes lack"),
        ({"zealot_opinion": 0.5}, "whole number"),
    ],
)
def test_what_cannot_be_done_raises(values, message):
    with pytest.raises(ValueError, match=message):
        VoterModel(intervention="zealot", **values).run()


@pytest.mark.parametrize("name", ["budget", "who", "at_step"])
def test_the_other_three_need_an_intervention(name):
    with pytest.raises(ValueError, match="it needs intervention to be"):
        VoterModel(**{name: "hubs" if name == "who" else 1})


@pytest.mark.parametrize("stories", [1, 3])
def test_a_step_past_the_end_of_a_cascade_raises(stories):
    values = {"n_agents": 100, "stories": stories, "rng": 1}
    last = finished(EchoChamberModel(**values)).steps
    values["intervention"] = "mute"
    for at_step in range(last + 1):
        model = finished(EchoChamberModel(at_step=at_step, budget=0.01, **values))
        assert sum(model.agents.get("is_muted")) == 1
    with pytest.raises(ValueError, match=f"past the end of this run, which stopped at step {last}"):
        EchoChamberModel(at_step=last + 1, **values).run()
    with pytest.raises(ValueError, match="past the end"):
        finished(EchoChamberModel(rng=1)).branch(intervention="mute", at_step=100)


def test_one_that_has_been_applied_cannot_be_changed_but_can_be_followed():
    model = ElectionModel(intervention="inform", rng=1)
    model.run(2)
    for name, value in {"budget": 0.5, "who": "hubs", "at_step": 5, "intervention": "none"}.items():
        with pytest.raises(ValueError, match="has been applied already"):
            setattr(model, name, value)
    model.intervention = "sincere"
    assert finished(model).agents.get("is_sincere") == model.agents.get("is_informed")


def test_one_that_is_yet_to_come_can_be_changed_or_called_off():
    model = ElectionModel(intervention="inform", at_step=5, rng=1)
    model.run(2)
    model.budget = 0.5
    assert sum(finished(model.branch()).agents.get("is_informed")) == 50
    model.intervention = "none"
    assert_same_run(finished(model), finished(ElectionModel(rng=1)))


def test_intervene_takes_agents_of_this_model():
    model = MediaBiasModel(partisan_bias=0.8, rng=1)
    model.intervene("partisan", model.agent_at(3))
    model.intervene("partisan", model.agents.select(lambda agent: agent.index < 2))
    assert np.flatnonzero(model.beliefs[:, 16] == 1).tolist() == model.reached.tolist() == [0, 1, 3]
    assert not len(MediaBiasModel().reached)
    for name, agents, message in [
        ("partisans", [], "Did you mean 'partisan'"),
        ("partisan", [3], "see model.agent_at"),
        ("partisan", MediaBiasModel().agents, "not one of this model's agents"),
    ]:
        with pytest.raises(ValueError, match=message):
            model.intervene(name, agents)
