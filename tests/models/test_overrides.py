"""An override always takes effect, and a value that is not valid raises."""

import numpy as np
import pytest

from agents import BayesianLearner, BSCMUser, Dog, NeuralVoter, Voter
from models import EchoChamberModel, ElectionModel, MediaBiasModel, PavlovModel
from tests.models.helpers import IF_ASKED


def learners(agent_class, steps=20):
    model = MediaBiasModel(n_agents=10, rng=1, agent_class=agent_class, compiled=IF_ASKED)
    model.run(steps)
    return model.beliefs


def test_a_learner_who_ignores_everything_keeps_its_prior():
    class Deaf(BayesianLearner):
        def observe(self, signal): ...
        def confer(self): ...

    np.testing.assert_array_equal(learners(Deaf), learners(None, steps=0))


def test_editing_in_place_is_the_same_as_assigning():
    class InPlace(BayesianLearner):
        def confer(self):
            self.belief[3] += 0.5
            super().confer()
            self.belief[5] = 0

    class Assigning(BayesianLearner):
        def confer(self):
            super().confer()
            self.belief = np.where(np.arange(21) == 5, 0, self.belief)

    class OnlyAfter(BayesianLearner):
        def confer(self):
            super().confer()
            self.belief[5] = 0

    np.testing.assert_array_equal(learners(OnlyAfter), learners(Assigning))
    np.testing.assert_allclose(learners(OnlyAfter).sum(axis=1), 1)
    assert learners(InPlace)[:, 3].min() > 0.2


def test_a_belief_put_aside_does_not_change():
    class Regretful(BayesianLearner):
        def observe(self, signal):
            before = self.belief
            super().observe(signal)
            self.belief = before

    class Blind(BayesianLearner):
        def observe(self, signal): ...

    np.testing.assert_array_equal(learners(Regretful), learners(Blind))


def test_neighbours_show_their_half_step_beliefs():
    class ByHand(BayesianLearner):
        def confer(self):
            pull = sum(ally.belief - self.belief for ally in self.allies)
            push = sum(opponent.belief - self.belief for opponent in self.opponents)
            self.belief = np.maximum(self.belief + 0.25 * (pull - push) / len(self.neighbors), 0)

    np.testing.assert_allclose(learners(ByHand), learners(None), atol=1e-12)


def test_another_agents_belief_cannot_be_edited_in_place():
    class Meddler(BayesianLearner):
        def confer(self):
            self.neighbors[0].belief[0] = 1

    with pytest.raises(ValueError, match="read-only"):
        learners(Meddler)


def test_starting_values_set_in_init_are_step_zero():
    class Flat(BayesianLearner):
        def __init__(self, model, index):
            super().__init__(model, index)
            self.belief = np.ones(21)

    model = MediaBiasModel(rng=1, agent_class=Flat, compiled=IF_ASKED)
    np.testing.assert_allclose(model.datacollector.get_agent_vars_dataframe()["mean"], 0.5)


def test_a_verb_replaced_on_one_agent_or_on_the_stock_class_takes_effect(monkeypatch):
    model = PavlovModel(rng=1)
    untrained = model.summary()
    model.dog.learn = lambda: None
    model.run()
    assert model.summary() == untrained

    monkeypatch.setattr(Dog, "learn", lambda self: None)
    model = PavlovModel(rng=1)
    model.run()
    assert model.summary() == untrained


def test_a_belief_assigned_between_steps_reaches_the_compiled_loop():
    model = MediaBiasModel(network="1-2", priors=np.eye(21)[[4, 12]], rng=1, collect_every=0)
    model.run(1000)
    model.agent_at(1).belief = np.eye(21)[7]
    model.run(1000)
    assert model.beliefs.argmax(axis=1).tolist() == [7, 12]
    assert model.dwell_times().values.tolist() == [[1, "stable", 0, 1000, 1]]


def test_users_who_always_support_fill_the_network():
    class Fan(BSCMUser):
        def decide(self):
            super().decide()
            self.belief = 1

    model = EchoChamberModel(n_agents=200, rng=1, agent_class=Fan, compiled=IF_ASKED)
    model.run()
    assert model.summary()["support"] == 200 / 201


def test_users_who_do_not_listen_stop_the_cascade():
    class Deaf(BSCMUser):
        def hear(self): ...

    model = EchoChamberModel(n_agents=200, rng=1, agent_class=Deaf, compiled=IF_ASKED)
    model.run()
    assert (model.summary()["undecided"], model.steps) == (1, 3)


def test_an_opinion_planted_between_steps_spreads():
    model = EchoChamberModel(network="1+2 3+4", source=1, rng=1)
    model.agent_at(3).belief = 1
    model.run()
    assert model.agent_at(4).speaker.node == 3
    assert model.agent_at(4).message == 1


def test_sincere_voters_are_counted_and_seen():
    class Sincere(Voter):
        def vote(self):
            super().vote()
            self.ballot = self.ranking[0]

    model = ElectionModel(rng=1, agent_class=Sincere, compiled=IF_ASKED)
    firsts = model.true_count
    model.run()
    assert model.parameters.voters == "fixed"
    np.testing.assert_array_equal(model.true_count, firsts)
    for voter in model.agents:  # no neighbour was seen to change
        assert (model.poll - voter.believed_scores).tolist() == np.eye(10)[voter.ballot].tolist()


def test_rankings_set_in_init_decide_the_first_ballots_and_the_roles():
    rankings = np.argsort(np.random.default_rng(1).random((100, 10)))

    class Given(Voter):
        def __init__(self, model, index):
            super().__init__(model, index)
            self.ranking = rankings[index]

    by_class = ElectionModel(rng=1, agent_class=Given, compiled=IF_ASKED)
    by_parameter = ElectionModel(rng=1, voters="fixed", preferences=rankings)
    np.testing.assert_array_equal(by_class.poll, by_parameter.poll)
    by_class.run()
    by_parameter.run()
    assert by_class.summary() == by_parameter.summary()


def test_neural_voters_held_at_five_vote_as_fixed_ones_do():
    class Steady(NeuralVoter):
        def assess(self):
            super().assess()
            self.confidence = 5

    held, fixed = (
        ElectionModel(rng=4, agent_class=Steady, compiled=IF_ASKED),
        ElectionModel(rng=4, voters="fixed"),
    )
    held.run()
    fixed.run()
    assert [voter.ballot for voter in held.agents] == [voter.ballot for voter in fixed.agents]


def test_weights_edited_in_place_are_used():
    class Forgetful(Dog):
        def respond(self, stimulus):
            self.weights[:] = 0
            super().respond(stimulus)
            assert self.activity[-1] == 0.5

    model = PavlovModel(rng=1, agent_class=Forgetful, compiled=IF_ASKED)
    model.run()
    assert model.summary()["bell_response"] < 0.6


@pytest.mark.parametrize(
    ("Model", "name", "value"),
    [
        (MediaBiasModel, "belief", -np.ones(21)),
        (MediaBiasModel, "belief", np.zeros(21)),
        (MediaBiasModel, "belief", np.full(21, np.nan)),
        (MediaBiasModel, "belief", np.ones(20)),
        (EchoChamberModel, "belief", 2),
        (EchoChamberModel, "message", "yes"),
        (EchoChamberModel, "prior", 1.5),
        (EchoChamberModel, "perceived_trust", np.nan),
        (ElectionModel, "ballot", 10),
        (ElectionModel, "ballot", -1),
        (ElectionModel, "ballot", 1.5),
        (ElectionModel, "confidence", -1),
        (ElectionModel, "ranking", [0] * 10),
        (PavlovModel, "weights", np.zeros(21)),
    ],
)
def test_a_value_that_is_not_valid_raises(Model, name, value):
    with pytest.raises(ValueError, match=f"agent 0 cannot have {name}="):
        setattr(Model(rng=1).agents[0], name, value)


def test_an_edit_in_place_that_is_not_valid_raises():
    class Negative(BayesianLearner):
        def observe(self, signal):
            self.belief[0] = -0.1

    with pytest.raises(ValueError, match="none negative"):
        learners(Negative)
