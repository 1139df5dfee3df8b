"""What holds for every model."""

import copy
import gc
import pickle
import weakref

import mesa
import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import models
from agents import BayesianLearner, BSCMUser, Dog, NeuralVoter, Voter
from models import EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel
from tests.models.helpers import IF_ASKED, assert_same_run, assert_same_state, finished

VERBS = {
    BayesianLearner: {"observe", "confer"},
    BSCMUser: {"decide", "speak", "hear"},
    Voter: {"vote", "believe", "choose"},
    NeuralVoter: {"assess", "think", "vote", "believe", "choose", "learn", "train"},
    Dog: {"respond", "think", "learn", "train"},
}
CASES = {
    "learners": (
        MediaBiasModel,
        BayesianLearner,
        {"n_agents": 12, "max_steps": 200, "min_dwell": 5, "min_eras": 2},
    ),
    "die": (
        MediaBiasModel,
        BayesianLearner,
        {"n_agents": 8, "max_steps": 50, "signal_type": "die", "partisans": {2: 0.5}},
    ),
    "cascade": (EchoChamberModel, BSCMUser, {"n_agents": 150, "p_declare": 0.5}),
    "neural": (ElectionModel, NeuralVoter, {"control": "shuffled"}),
    "fixed": (ElectionModel, Voter, {"voters": "fixed", "poll_floor": "maximum"}),
    "dog": (PavlovModel, Dog, {"interference": True}),
}
every_case = pytest.mark.parametrize(("Model", "Agent", "values"), CASES.values(), ids=CASES)
MORE_CASES = {
    "stories": (EchoChamberModel, {"n_agents": 80, "stories": 3, "unfollow": 0.5}),
    "bridges": (EchoChamberModel, {"n_agents": 80, "intervention": "bridge", "at_step": 3}),
    "runoff": (ElectionModel, {"voting_rule": "runoff", "blackout": 3, "intervention": "inform"}),
    "deffuant": (models.DeffuantModel, {"max_steps": 20, "intervention": "zealot", "at_step": 5}),
    "unfollowing": (models.UnfollowingModel, {"max_steps": 20}),
}
ALL_CASES = {name: (Model, values) for name, (Model, _, values) in CASES.items()} | MORE_CASES
with_additions = pytest.mark.parametrize(("Model", "values"), ALL_CASES.values(), ids=ALL_CASES)


def passing_on(Agent, calls):
    """A subclass whose verbs only call super()."""

    def override(name):
        def method(self, *arguments):
            calls.add(name)
            return getattr(Agent, name)(self, *arguments)

        return method

    return type("Same", (Agent,), {name: override(name) for name in VERBS[Agent]})


@with_additions
def test_step_run_and_python_give_the_same_run(Model, values):
    ran, stepped = finished(Model(rng=3, compiled=True, **values)), Model(rng=3, **values)
    while stepped.running:
        stepped.step()
    assert_same_run(ran, stepped)
    assert_same_run(ran, finished(Model(rng=3, compiled=False, **values)))


@every_case
def test_a_subclass_has_every_verb_called_and_gives_the_same_run(Model, Agent, values):
    calls = set()
    own = Model(rng=3, agent_class=passing_on(Agent, calls), compiled=IF_ASKED, **values)
    assert_same_run(finished(own), finished(Model(rng=3, **values)))
    assert calls == VERBS[Agent]


@with_additions
@settings(max_examples=4, deadline=None, derandomize=True)
@given(seed=st.integers(0, 10**15), pieces=st.lists(st.integers(0, 250), max_size=6))
def test_it_does_not_matter_how_a_run_is_cut_up(Model, values, seed, pieces):
    whole, cut = finished(Model(rng=seed, **values)), Model(rng=seed, **values)
    for piece in pieces:
        before = cut.steps
        cut.run(piece)
        cut.step()
        assert cut.steps == min(before + piece + 1, whole.steps)
    assert_same_run(whole, finished(cut))


@every_case
def test_a_finished_run_stays_as_it_is(Model, Agent, values):
    model = finished(Model(rng=1, **values))
    model.step()
    model.run(5)
    assert not model.running
    assert_same_run(model, finished(Model(rng=1, **values)))


@with_additions
def test_the_class_lists_its_outcomes_and_parameters(Model, values):
    description = Model.describe()
    assert list(finished(Model(rng=1, **values)).summary()) == list(description.outcomes)
    assert all(f"    {name}=" in Model.__doc__ for name in description.schema.declared)


@every_case
def test_agents_sit_on_the_grid_in_node_order(Model, Agent, values):
    model = Model(rng=1, **values)
    assert [agent.node for agent in model.agents] == list(model.grid.G)
    assert [agent.unique_id for agent in model.agents] == list(range(1, len(model.agents) + 1))
    assert model.agent_types == [Agent]
    for agent in model.agents:
        assert model.grid.get_cell_list_contents([agent.node]) == [agent]
        assert set(agent.neighbors) == set(model.grid.get_neighbors(agent.pos))


def test_discarded_models_are_freed():
    alive = weakref.WeakSet()
    for Model, values in ALL_CASES.values():
        for seed in range(4):
            model = Model(rng=seed, **values)
            if seed % 2:
                assert len(model.grid.G) == len(model.agents)
            model.step()
            alive.add(model)
    del model
    gc.collect()
    assert not alive


def test_large_models_do_not_pile_up():
    alive = weakref.WeakSet()
    gc.disable()
    try:
        for _ in range(7):
            alive.add(models.VoterModel(network="complete", n_agents=2000, collect_every=0))
    finally:
        gc.enable()
    assert len(alive) <= 5


@every_case
def test_the_hook_is_called_after_each_step(Model, Agent, values):
    seen = []

    class Watcher(Agent):
        def step(self):
            if self.index == 0:
                seen.append(self.model.steps)

    Model(rng=1, agent_class=Watcher, compiled=IF_ASKED, **values).run(3)
    assert seen == [1, 2, 3]


@every_case
@pytest.mark.parametrize("take", ["step", "run"])
def test_a_step_that_raises_is_undone(Model, Agent, values, take):
    failures = [RuntimeError("once")]

    class Fragile(Agent):
        def step(self):
            if self.model.steps == 3 and failures:
                raise failures.pop()

    model = Model(rng=1, agent_class=Fragile, compiled=IF_ASKED, **values)
    model.run(2)
    with pytest.raises(RuntimeError, match="once"):
        getattr(model, take)()
    assert model.steps == getattr(model, "time", 2) == 2
    model.step()
    assert_same_run(finished(model), finished(Model(rng=1, **values)))


@every_case
def test_a_run_goes_on_after_ctrl_c(Model, Agent, values):
    presses = [KeyboardInterrupt]

    class Interrupted(Agent):
        def step(self):
            if self.model.steps == 3 and presses:
                raise presses.pop()

    model = Model(rng=1, agent_class=Interrupted, compiled=IF_ASKED, **values)
    with pytest.raises(KeyboardInterrupt):
        model.run()
    assert model.datacollector.get_model_vars_dataframe().index[-1] == model.steps == 2
    assert_same_run(finished(model), finished(Model(rng=1, **values)))


@with_additions
@pytest.mark.parametrize(
    ("duplicate", "is_looked_at"),
    [
        (copy.deepcopy, True),
        (lambda model: pickle.loads(pickle.dumps(model)), True),
        (lambda model: model.branch(), False),
    ],
)
def test_a_copy_goes_its_own_way_to_the_same_end(Model, values, duplicate, is_looked_at):
    model = Model(rng=1, **values)
    model.run(2)
    if is_looked_at:
        assert len(model.agents) == len(model.grid.G)
        assert model.rng.random() != model.agents[0].random.random()
    twin = finished(duplicate(model))
    assert model.steps == 2
    assert_same_run(finished(model), twin)
    assert twin.rng.random() == model.rng.random()
    assert nx.utils.edges_equal(twin.grid.G.edges, model.grid.G.edges)
    assert twin.grid.get_all_cell_contents() == list(twin.agents)


@pytest.mark.parametrize("Model", [MediaBiasModel, EchoChamberModel, ElectionModel])
def test_a_users_graph_is_copied_and_its_labels_kept(Model):
    graph = nx.relabel_nodes(nx.karate_club_graph(), lambda node: f"{33 - node:03}")
    one, other = Model(network=graph, rng=1), Model(network=graph, rng=2)
    assert nx.utils.edges_equal(one.grid.G.edges, other.grid.G.edges)
    assert nx.utils.edges_equal(one.grid.G.edges, graph.edges)
    assert "agent" not in graph.nodes["007"]
    assert one.agent_at("007").node == "007"
    one.run(2)
    assert one.datacollector.get_agent_vars_dataframe().loc[2, "node"].tolist() == list(graph)


@pytest.mark.parametrize("seed", [np.int64(7), np.uint32(7), 7.0])
def test_a_seed_from_a_table_is_the_same_seed(seed):
    one, other = ElectionModel(rng=seed), ElectionModel(rng=7)
    assert one.rng.random() == other.rng.random()
    assert_same_run(finished(one), finished(other))


def test_a_drawn_seed_reproduces_its_run():
    model = ElectionModel()
    assert model.seed < 10**15
    assert_same_run(finished(model), finished(ElectionModel(rng=model.seed)))


def test_run_goes_through_a_subclassed_models_step():
    class Counting(PavlovModel):
        counted = 0

        def step(self):
            super().step()
            self.counted += 1

    model = finished(Counting(rng=1, compiled=IF_ASKED))
    assert model.counted == 200
    assert_same_state(model, finished(PavlovModel(rng=1)))


@pytest.mark.skipif(not hasattr(mesa.Model, "run_for"), reason="needs Mesa 3.5")
def test_mesas_own_clock_and_events_keep_time():
    model, fired = PavlovModel(rng=1), []

    def ring():
        fired.append(model.steps)

    model.run(10)
    model.schedule_event(ring, at=25)
    model.run(50)
    model.run_for(5)
    assert (fired, model.steps, model.time) == ([25], 65, 65)
