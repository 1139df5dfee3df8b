import copy
import pickle

import numpy as np
import pytest

from models import DeffuantModel, EchoChamberModel, ElectionModel, MediaBiasModel, UnfollowingModel
from tests.models.helpers import assert_same_run, assert_same_state, finished

CASES = [
    (MediaBiasModel, {"max_steps": 50}, "belief", "partisan"),
    (EchoChamberModel, {"p_declare": 0.5}, "posterior", "brief"),
    (ElectionModel, {}, "weights", "sincere"),
    (UnfollowingModel, {"max_steps": 10}, "opinion", "zealot"),
]
every_case = pytest.mark.parametrize(("Model", "values", "attribute", "intervention"), CASES)


def part_way(Model, **values):
    model = Model(rng=1, **values)
    model.run(2)
    return model


@every_case
def test_a_seed_gives_the_same_past_and_another_future(Model, values, attribute, intervention):
    model = part_way(Model, **values)
    one, again, other = (model.branch(rng=seed) for seed in (7, 7, 8))
    assert_same_run(model, one)
    assert_same_run(finished(one), finished(again))
    ends = {finished(each).values_of(attribute).tobytes() for each in (model, one, other)}
    assert len(ends) == 3
    assert_same_run(model, finished(Model(rng=1, **values)))
    assert len({each.rng.random() for each in (model, one, other)}) == 3


@every_case
@pytest.mark.parametrize("later", [{}, {"at_step": 2}, {"at_step": 4}])
def test_an_intervention_in_a_branch_is_as_if_planned(
    Model, values, attribute, intervention, later
):
    model = part_way(Model, **values)
    twin = model.branch(intervention=intervention, budget=0.3, **later)
    planned = part_way(
        Model, **values, intervention=intervention, budget=0.3, **{"at_step": 2} | later
    )
    assert_same_state(twin, planned)
    assert_same_state(finished(twin), finished(planned))
    assert_same_run(finished(model), finished(Model(rng=1, **values)))
    assert twin.values_of(attribute).tobytes() != model.values_of(attribute).tobytes()


def test_a_branch_takes_parameters_as_assignment_does():
    model, assigned = part_way(ElectionModel), part_way(ElectionModel)
    assigned.tamper, assigned.max_steps = False, 15
    assert_same_run(finished(model.branch(tamper=False, max_steps=15)), finished(assigned))
    assert (model.tamper, model.steps, model.parameters.max_steps) == (True, 2, 10)


def test_a_finished_cascade_can_branch_into_more_stories():
    more = {"intervention": "mute", "at_step": 20, "unfollow": 0.5, "stories": 3}
    twin = finished(EchoChamberModel(rng=1)).branch(**more)
    assert_same_state(finished(twin), finished(EchoChamberModel(rng=1, **more)))


@pytest.mark.parametrize(
    ("values", "message"),
    [
        ({"tampre": False}, "Did you mean 'tamper'"),
        ({"n_agents": 5}, "acts only at set-up"),
        ({"intervention": "inform", "at_step": 1}, "has passed"),
        ({"intervention": "inform", "at_step": 11}, "past the end"),
        ({"rng": -1}, "rng=-1"),
    ],
)
def test_a_branch_refuses(values, message):
    with pytest.raises(ValueError, match=message):
        part_way(ElectionModel).branch(**values)


def test_a_branch_shares_no_links_and_no_attributes():
    model = part_way(ElectionModel)
    model.grid.G.nodes[0]["group"] = "old"
    links, twin = model.grid.G.number_of_edges(), model.branch()
    twin.grid.G.clear_edges()
    twin.grid.G.nodes[0]["group"] = "new"
    assert (model.grid.G.number_of_edges(), model.grid.G.nodes[0]["group"]) == (links, "old")
    assert not any(voter.neighbors for voter in twin.agents)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
@pytest.mark.parametrize(
    ("Model", "values"),
    [
        (EchoChamberModel, {"n_agents": 2000}),
        (MediaBiasModel, {"n_agents": 2000, "max_steps": 6}),
        (DeffuantModel, {"n_agents": 2000, "network": "lattice", "max_steps": 6}),
    ],
)
def test_a_large_model_that_has_been_looked_into_can_be_copied(Model, values, duplicate):
    model = Model(rng=1, **values)
    model.run(5)
    assert sum(len(agent.neighbors) for agent in model.agents) == 2 * len(model.grid.G.edges)
    twin = duplicate(model)
    assert_same_state(finished(twin), finished(model))
    np.testing.assert_array_equal(twin.grid.G.degree, model.grid.G.degree)


def test_an_agent_can_be_pickled_with_its_model():
    agent = pickle.loads(pickle.dumps(part_way(EchoChamberModel).agents[3]))
    assert agent is agent.model.agents[3]
    assert_same_run(finished(agent.model), finished(EchoChamberModel(rng=1)))
