"""Whatever a user assigns, overrides or edits takes effect or raises, in compiled code too."""

import numpy as np
import pytest

from agents import BayesianLearner, BSCMUser, Dog, NeuralVoter, Voter
from models import EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel, VoterModel
from tests.models.helpers import IF_ASKED, assert_same_state, finished

LEARNERS = {"n_agents": 10, "max_steps": 150, "min_dwell": 5}


@pytest.mark.parametrize(
    ("Model", "values", "name", "value"),
    [
        (ElectionModel, {}, "tamper", False),
        (ElectionModel, {}, "learning_rate", "2"),
        (ElectionModel, {}, "control", "equalised"),
        (ElectionModel, {}, "voting_rule", "runoff"),
        (ElectionModel, {}, "max_steps", 2),
        (ElectionModel, {"voters": "fixed"}, "confidence", np.arange(100)),
        (EchoChamberModel, {}, "p_declare", 0.2),
        (EchoChamberModel, {}, "credibility", "random"),
        (EchoChamberModel, {}, "stories", 2),
        (EchoChamberModel, {}, "intervention", "brief"),
        (MediaBiasModel, LEARNERS, "true_bias", 0.2),
        (MediaBiasModel, LEARNERS, "learning_rate", 0.5),
        (MediaBiasModel, LEARNERS, "tolerance", 0.5),
        (MediaBiasModel, LEARNERS, "min_dwell", 1),
        (PavlovModel, {}, "interference", True),
        (VoterModel, {}, "noise", 0.5),
    ],
)
def test_a_parameter_assigned_before_the_first_step_is_as_if_given(Model, values, name, value):
    model, plain = Model(rng=1, **values), Model(rng=1, **values)
    setattr(model, name, value)
    assert model.parameters.given(name)
    assert_same_state(finished(model), finished(Model(rng=1, **values | {name: value})))
    with pytest.raises(AssertionError):
        assert_same_state(model, finished(plain))


def test_a_parameter_holds_from_the_next_step():
    model = ElectionModel(rng=1)
    model.run(3)
    model.tamper = False
    model.run()
    table = model.datacollector.get_model_vars_dataframe()
    is_honest = [(table.poll[step] == table.true_count[step - 1]).all() for step in range(1, 11)]
    assert is_honest == [False] * 3 + [True] * 7


@pytest.mark.parametrize(
    ("Model", "name", "value", "message"),
    [
        (ElectionModel, "tamper", "maybe", "true or false"),
        (ElectionModel, "confidence", 3, "it needs voters to be 'fixed'"),
        (ElectionModel, "n_agents", 5, "acts only at set-up"),
        (ElectionModel, "target", 1, "acts only at set-up"),
        (ElectionModel, "max_steps", 1, "is behind the run"),
        (ElectionModel, "budget", 0.5, "it needs intervention to be"),
        (EchoChamberModel, "source", 3, "acts only at set-up"),
        (EchoChamberModel, "prior_sd", 0.1, "acts only at set-up"),
        (MediaBiasModel, "true_bias", -0.5, "from 0 to 1 for a coin"),
        (MediaBiasModel, "opponent_share", 0.5, "acts only at set-up"),
        (MediaBiasModel, "learning_rate", np.nan, "is not allowed"),
        (VoterModel, "opinions", 1, "acts only at set-up"),
    ],
)
def test_a_refused_value_changes_nothing(Model, name, value, message):
    model, plain = Model(rng=1), Model(rng=1)
    model.run(2)
    with pytest.raises(ValueError, match=message):
        setattr(model, name, value)
    assert not model.parameters.given_names
    model.run(3)
    plain.run(5)
    assert_same_state(model, plain)


@pytest.mark.parametrize(
    ("Model", "name"),
    [
        (ElectionModel, "poll"),
        (ElectionModel, "agents"),
        (ElectionModel, "agent_class"),
        (ElectionModel, "grid"),
        (ElectionModel, "step"),
        (EchoChamberModel, "max_steps"),
        (MediaBiasModel, "beliefs"),
        (MediaBiasModel, "theta"),
        (MediaBiasModel, "signal"),
        (PavlovModel, "network"),
    ],
)
def test_what_cannot_be_assigned_says_so(Model, name):
    with pytest.raises(AttributeError, match=name):
        setattr(Model(rng=1), name, 1)


def test_the_record_of_the_parameters_cannot_be_edited():
    with pytest.raises(AttributeError, match=r"assign to model\.tamper"):
        ElectionModel(rng=1).parameters.tamper = False


def test_a_finished_run_can_be_made_longer():
    model = finished(PavlovModel(rng=1))
    model.max_steps = 300
    assert_same_state(finished(model), finished(PavlovModel(rng=1, max_steps=300)))
    model = finished(EchoChamberModel(rng=1))
    model.stories = 2
    assert_same_state(finished(model), finished(EchoChamberModel(rng=1, stories=2)))


def test_a_step_may_assign_a_parameter():
    class Repentant(ElectionModel):
        def step(self):
            self.tamper = self.steps <= 3
            super().step()

    by_hand = ElectionModel(rng=1)
    by_hand.run(3)
    by_hand.tamper = False
    model = finished(Repentant(rng=1, compiled=IF_ASKED))
    assert_same_state(model, finished(by_hand))
    assert model.parameters.tamper is False


def test_a_subclass_may_give_a_parameter_another_default():
    class Honest(ElectionModel):
        tamper = False

    class Assigning(ElectionModel):
        def __init__(self, **kwargs):
            self.tamper = False
            super().__init__(**kwargs)

    expected = finished(ElectionModel(rng=1, tamper=False))
    for Model in Honest, Assigning:
        assert_same_state(finished(Model(rng=1)), expected)
    assert Honest(tamper=True).tamper


def test_a_class_attribute_is_every_agents_value():
    class Fanatic(Voter):
        confidence = 1000

    model = finished(ElectionModel(rng=1, agent_class=Fanatic))
    assert model.agents.get("ballot") == model.agents.get("favourite")
    with pytest.raises(ValueError, match="Fanatic sets its own"):
        ElectionModel(agent_class=Fanatic, confidence=3)


def test_think_and_train_can_be_overridden():
    class Unlearning(NeuralVoter):
        def think(self, inputs):
            return 0.4

        def train(self, returned): ...

    model = ElectionModel(rng=4, agent_class=Unlearning, compiled=True)
    weights = model.values_of("weights")
    fixed = finished(ElectionModel(rng=4, voters="fixed", confidence=5))
    assert finished(model).agents.get("ballot") == fixed.agents.get("ballot")
    np.testing.assert_array_equal(model.values_of("weights"), weights)


def test_the_models_likelihood_can_be_overridden():
    class Contrary(MediaBiasModel):
        def likelihood(self, signal):
            return super().likelihood(1 - signal)

    model = finished(Contrary(opponent_share=0, max_steps=3000, rng=1, compiled=True))
    assert model.summary()["mean_belief"] == pytest.approx(0.4, abs=0.001)


def test_theta_and_a_likelihood_are_copies_that_may_be_edited():
    model = MediaBiasModel(rng=1, **LEARNERS)
    model.theta[:] = model.likelihood(1)[:] = 0
    assert_same_state(finished(model), finished(MediaBiasModel(rng=1, **LEARNERS)))


def test_a_learner_that_turns_partisan_stops_moving():
    class Tiring(BayesianLearner):
        def step(self):
            self.is_partisan = self.model.steps >= 5

    model = finished(MediaBiasModel(rng=1, agent_class=Tiring, compiled=IF_ASKED, **LEARNERS))
    plain = MediaBiasModel(rng=1, **LEARNERS)
    plain.run(5)
    np.testing.assert_array_equal(model.beliefs, plain.beliefs)
    plain.agents[0].is_partisan = True
    assert (finished(plain).beliefs == model.beliefs).all(axis=1).tolist() == [True] + [False] * 9


def test_a_partisan_that_is_freed_moves_again():
    model = MediaBiasModel(network="1+2", partisans={1: 0.2, 2: 0.6}, rng=1)
    model.run(1000)
    model.agent_at(1).is_partisan = False
    model.run(1000)
    assert model.summary()["share_correct"] == 1


def test_a_verb_patched_half_way_takes_effect(monkeypatch):
    model = EchoChamberModel(rng=1)
    model.run(3)
    holding = sum(user.message != 0 for user in model.agents)
    monkeypatch.setattr(BSCMUser, "hear", lambda self: None)
    assert sum(user.belief != 0 for user in finished(model).agents) == holding < 100


def test_a_patched_rule_takes_effect(monkeypatch):
    monkeypatch.setattr("rules.conditioning.return_value", lambda reflex, food: 0.0)
    model = PavlovModel(rng=1, agent_class=Dog)
    untrained = model.summary()
    assert finished(model).summary() == untrained


def test_new_rankings_before_the_first_step_choose_new_roles():
    rankings = np.argsort(np.random.default_rng(1).random((100, 10)))
    model, given = ElectionModel(rng=1), ElectionModel(rng=1, preferences=rankings)
    assert (model.target, model.ghost) != (given.target, given.ghost)
    for voter in model.agents:
        voter.ranking = rankings[voter.index]
    assert (model.target, model.ghost) == (given.target, given.ghost)
    assert_same_state(finished(model), finished(given))


@pytest.mark.parametrize(
    "edit",
    [
        lambda model: model.agents.remove(model.agents[0]),
        lambda model: model.agents.discard(model.agents[0]),
        lambda model: model.agents.shuffle(inplace=True),
        lambda model: model.agents[0].remove(),
        lambda model: model.remove_all_agents(),
        lambda model: Voter(model, 100),
        lambda model: model.agents[0].neighbors.clear(),
        lambda model: model.agents[0].neighbors.append(model.agents[1]),
        lambda model: setattr(model.agents[0], "neighbors", []),
        lambda model: model.agents[0].links.pop(),
        lambda model: model.grid.move_agent(model.agents[0], 1),
        lambda model: model.grid.G.remove_node(0),
        lambda model: model.grid.G.add_node("new"),
        lambda model: model.grid.G.add_edge(0, "new"),
        lambda model: model.grid.G.clear(),
        lambda model: setattr(model.grid, "G", None),
        lambda model: model.agents[0].ranking.sort(),
    ],
)
def test_an_edit_that_cannot_take_effect_raises_and_changes_nothing(edit):
    model = ElectionModel(rng=1)
    with pytest.raises((NotImplementedError, TypeError, AttributeError, ValueError)):
        edit(model)
    assert list(model.grid.G) == list(range(100))
    assert model.grid.G.number_of_edges() == model.link_table.count
    assert_same_state(finished(model), finished(ElectionModel(rng=1)))


@pytest.mark.parametrize("name", ["allies", "opponents"])
def test_a_learners_allies_and_opponents_cannot_be_edited_to_no_effect(name):
    with pytest.raises(TypeError, match="unlink"):
        getattr(MediaBiasModel(rng=1).agents[0], name).clear()
