"""Our additions to the three papers' models, where the answer is known."""

import networkx as nx
import numpy as np
import pytest
from scipy import stats

from agents import BSCMUser, Voter
from models import EchoChamberModel, ElectionModel, MediaBiasModel
from tests.models.helpers import IF_ASKED, assert_same_state, finished, links_in, replicates

# Media bias


def learners(**values):
    return finished(MediaBiasModel(**{"rng": 1, "max_steps": 3000, "collect_every": 0} | values))


def test_everyone_made_partisan_stays_so():
    model = learners(intervention="partisan", budget=1, partisan_bias=0.8, at_step=1000)
    np.testing.assert_array_equal(model.beliefs, np.eye(21)[[16] * 100])
    assert np.isnan(model.summary()["mean_error"])


def test_new_partisans_are_the_same_as_given_ones_and_are_left_out_of_the_error():
    model = learners(intervention="partisan")
    is_partisan = model.values_of("is_partisan")
    assert_same_state(model, learners(partisans=dict.fromkeys(np.flatnonzero(is_partisan), 0.3)))
    errors = abs(model.beliefs[~is_partisan] @ model.theta - 0.6)
    assert model.summary()["mean_error"] == pytest.approx(errors.mean())


def test_a_partisans_bias_must_be_a_bins():
    with pytest.raises(ValueError, match=r"the nearest is 0\.3"):
        MediaBiasModel(intervention="partisan", partisan_bias=0.31)
    model = MediaBiasModel(n_bins=5)
    with pytest.raises(ValueError, match="no bin stands for partisan_bias"):
        model.intervene("partisan", model.agents[0])


def partisans_pull(graph, partisans, rate):
    """KL(θ₀ ‖ θp) + ln ρ(W), for θ₀ = 0.6 and θp = 0.5."""
    A = nx.to_numpy_array(graph)
    W = (1 - rate) * np.eye(len(A)) + rate * A / A.sum(axis=1, keepdims=True)
    W = np.delete(np.delete(W, partisans, 0), partisans, 1)
    return stats.entropy([0.6, 0.4], [0.5, 0.5]) + np.log(abs(np.linalg.eigvals(W)).max())


def test_partisans_capture_their_allies_on_one_side_of_the_threshold_only():
    sides = []
    for seed in range(24):
        graph = nx.barabasi_albert_graph(60, 3, seed=seed)
        values = {"network": graph, "opponent_share": 0, "max_steps": 20_000, "rng": seed}
        model = learners(
            intervention="partisan", partisan_bias=0.5, budget=(seed % 12 + 1) / 60, **values
        )
        pull = partisans_pull(graph, np.flatnonzero(model.values_of("is_partisan")), 0.25)
        if abs(pull) > 0.005:
            assert (model.beliefs[:, 10].min() > 1 - 1e-9) == (pull < 0)
            sides.append(pull < 0)
    assert min(sides.count(True), sides.count(False)) >= 5


def test_a_rival_outlets_audience_shares_a_coin_of_its_own():
    values = {"network": nx.empty_graph(10), "priors": np.ones((10, 21)), "rival_bias": 0.2}
    model, plain = learners(intervention="rival_outlet", budget=0.5, **values), learners(**values)
    audience = model.values_of("follows_rival")
    np.testing.assert_array_equal(model.beliefs[~audience], plain.beliefs[~audience])
    assert len(np.unique(model.beliefs[audience], axis=0)) == 1
    assert model.beliefs[audience].argmax(axis=1).tolist() == [4] * 5
    same_bias = learners(intervention="rival_outlet", budget=1, **values | {"rival_bias": 0.6})
    assert (same_bias.beliefs != plain.beliefs).any()


def test_with_every_hostile_link_gone_all_learn_the_truth():
    model = learners(intervention="ignore_opponents", budget=1)
    assert model.link_table.count == 291 - round(0.3 * 291)
    assert model.summary()["share_correct"] == 1


@pytest.mark.parametrize("directed", [False, True])
def test_ignoring_opponents_cuts_both_ways_and_spares_other_links(directed):
    model = MediaBiasModel(network="1-2 3-1 1+4 2-3", directed=directed)
    model.intervene("ignore_opponents", model.agent_at(1))
    assert sorted(model.grid.G.edges) == [(1, 4), (2, 3)]


# Echo chambers


def cascade(**values):
    return finished(EchoChamberModel(**{"rng": 1, "collect_every": 0} | values))


def assert_decided_on_priors(model):
    decided = model.values_of("belief") != 0
    assert decided.mean() > 0.99
    priors = model.values_of("prior")[decided]
    np.testing.assert_allclose(model.values_of("posterior")[decided], priors)
    np.testing.assert_array_equal(model.values_of("belief")[decided], np.sign(priors - 0.5))


@pytest.mark.parametrize("credibility", ["weighted", "random"])
def test_the_inoculated_decide_on_their_priors(credibility):
    assert_decided_on_priors(cascade(intervention="inoculate", budget=1, credibility=credibility))


def test_the_briefed_decide_at_once_on_their_priors():
    model = cascade(intervention="brief", budget=1)
    assert_decided_on_priors(model)
    assert model.summary()["peak_rate"] == 1


def test_a_briefing_starts_a_cascade_in_that_story_only():
    model = EchoChamberModel(network="1+2 3+4", source=1, stories=2, rng=1, compiled=IF_ASKED)
    model.intervene("brief", model.agent_at(3))
    model.run(4)
    assert (model.story, model.summary()["undecided"]) == (1, 1 / 4)
    assert (finished(model).story, model.summary()["undecided"]) == (2, 3 / 4)


def test_briefing_the_decided_changes_nothing():
    plain = cascade()
    assert_same_state(cascade(intervention="brief", budget=1, at_step=plain.steps - 1), plain)


def test_if_all_are_muted_only_the_source_is_heard():
    model = EchoChamberModel(intervention="mute", budget=1, rng=1)
    model.p_declare = 0.9
    assert set(model.agents.get("p_declare")[:-1]) == {0}
    assert [user for user in finished(model).agents if user.belief] == model.source.neighbors


def test_a_muted_users_belief_is_still_seen():
    # 4 can hear only 2, but sees that 3 disagrees.
    values = {"network": "1+2 1+3 2+4 3+4", "source": 1, "priors": [0.9, 0.1, 0.5]}
    for seed in range(10):
        model = EchoChamberModel(credibility="count", rng=seed, **values)
        model.intervene("mute", model.agent_at(3))
        listener = finished(model).agent_at(4)
        assert (listener.speaker.node, listener.perceived_trust) == (2, 0.5)


def test_each_user_has_its_own_chance_of_speaking():
    model = EchoChamberModel(network="1+2 2+3 1+4 4+5", source=1, rng=1)
    model.agent_at(2).p_declare = 0
    assert [user.node for user in finished(model).agents if user.belief] == [2, 4, 5]


def test_speaking_can_be_overridden():
    class Shy(BSCMUser):
        def speak(self):
            self.is_speaking = self.belief == 1

    model = cascade(agent_class=Shy, n_agents=100, compiled=IF_ASKED)
    listeners = [user for user in model.agents if user.speaker not in (None, model.source)]
    assert {user.message for user in listeners} == {1}
    assert -1 in model.agents.get("belief")


def test_a_bridge_is_one_new_tie_to_a_user():
    plain, model = cascade(), cascade(intervention="bridge", budget=1)
    assert model.link_table.count == plain.link_table.count + 1000
    assert links_in(model)[-1] == links_in(plain)[-1]
    full = {"network": "complete", "n_agents": 10}
    assert_same_state(cascade(intervention="bridge", budget=1, **full), cascade(**full))


def test_a_later_story_starts_from_the_posteriors():
    first, both = cascade(), cascade(stories=2)
    np.testing.assert_array_equal(both.values_of("prior")[:-1], first.values_of("posterior")[:-1])
    assert both.steps > first.steps
    assert both.summary()["polarisation"] == pytest.approx(
        abs(2 * both.values_of("posterior")[:-1] - 1).mean()
    )


def test_stories_worked_by_hand():
    # 2 hears only the source and keeps its prior. 3 hears 2, with a likelihood of 0.9, each time.
    model = cascade(network="1+2 2+3", source=1, priors=[0.7, 0.001], stories=4, compiled=IF_ASKED)
    odds = 9**4 / 999
    assert model.agent_at(3).posterior == pytest.approx(odds / (1 + odds))
    assert (model.steps, model.agent_at(3).belief) == (4 * 5, 1)


def test_unfollowing_swaps_an_opposed_neighbour_for_a_like_minded_stranger():
    first, model = cascade(), cascade(stories=2, unfollow=1)
    beliefs = first.values_of("belief")
    before, after = (set(map(frozenset, run.grid.G.edges)) for run in (first, model))
    assert len(before - after) == len(after - before) > 100
    assert {beliefs[a] * beliefs[b] for a, b in before - after} == {-1}
    assert {beliefs[a] * beliefs[b] for a, b in after - before} == {1}
    full = {"network": "complete", "n_agents": 10, "stories": 3}
    assert_same_state(cascade(unfollow=1, **full), cascade(**full))


# Elections

# 0 has the most first preferences, but 1 beats it when 2's voters must choose.
SPOILED = {
    "preferences": [[0, 1, 2]] * 4 + [[1, 2, 0]] * 3 + [[2, 1, 0]] * 2,
    "network": nx.empty_graph(9),
    "voters": "fixed",
    "tamper": False,
}


def election(**values):
    return finished(ElectionModel(**{"rng": 1} | values))


@pytest.mark.parametrize(
    "values", [{}, {"voters": "fixed"}, {"blackout": 4}, {"voting_rule": "runoff"}]
)
def test_if_all_are_informed_tampering_does_nothing(values):
    informed = election(intervention="inform", budget=1, **values)
    honest = election(tamper=False, **values)
    np.testing.assert_equal(informed.agent_values(), honest.agent_values())
    np.testing.assert_equal(informed.summary(), honest.summary())


@pytest.mark.parametrize("rule", ["plurality", "runoff"])
def test_if_all_are_sincere_there_is_no_upset(rule):
    assert not replicates(
        ElectionModel, "upset", 30, intervention="sincere", budget=1, voting_rule=rule
    ).any()


def test_a_blackout_keeps_the_last_poll():
    plain = election().datacollector.get_model_vars_dataframe()
    for blackout, last in (3, 7), (9, 1), (50, 1):
        table = election(blackout=blackout).datacollector.get_model_vars_dataframe()
        np.testing.assert_equal(
            table.true_count[: last + 1].tolist(), plain.true_count[: last + 1].tolist()
        )
        np.testing.assert_equal(table.poll[last:].tolist(), [plain.poll[last]] * (11 - last))


def test_in_a_blackout_voters_correct_the_old_poll_by_all_changes_since():
    model = election(voters="fixed", blackout=9, network="complete", n_agents=30, tamper=False)
    assert model.summary()["settled"]
    assert (model.true_count != model.poll).any()
    for voter in model.agents:  # who sees everyone, so that its scores are exact
        np.testing.assert_array_equal(
            voter.believed_scores, model.true_count - np.eye(10)[voter.ballot]
        )


def test_a_runoff_worked_by_hand():
    for rule, winner in ("plurality", 0), ("runoff", 1):
        summary = election(confidence=np.inf, voting_rule=rule, **SPOILED).summary()
        assert (summary["winner"], summary["sincere_winner"]) == (winner, winner)
        assert (summary["upset"], summary["tied"]) == (False, False)


def test_in_a_runoff_a_voter_aims_for_second_place():
    # 2's voters see (4, 3, 1): 2 is within two votes of second place, but not of first.
    values = SPOILED | {"confidence": 2, "max_steps": 1}
    assert election(voting_rule="runoff", **values).true_count.tolist() == [4, 3, 2]
    model = election(**values)
    assert (model.true_count.tolist(), model.summary()["upset"]) == ([4, 5, 0], True)


@pytest.mark.parametrize(
    ("firsts", "rule", "tied"),
    [
        ([4, 4, 1], "plurality", True),
        ([5, 2, 2], "plurality", False),
        ([5, 2, 2], "runoff", True),  # for second place
        ([4, 3, 1], "runoff", True),  # in the run-off
        ([4, 4, 1], "runoff", False),
    ],
)
def test_tied(firsts, rule, tied):
    preferences = np.repeat([[0, 1, 2], [1, 2, 0], [2, 1, 0]], firsts, axis=0)
    values = {"voters": "fixed", "confidence": np.inf, "voting_rule": rule}
    assert election(preferences=preferences, **values).summary()["tied"] is tied


def test_believing_choosing_and_polling_can_each_be_overridden_alone():
    class Hopeful(Voter):
        def believe(self):
            return 100 * (np.arange(10) == self.favourite)

    class Last(Voter):
        def choose(self):
            self.ballot = self.ranking[-1]

    class Rigged(ElectionModel):
        def publish_poll(self):
            return 100 * (np.arange(10) == 3)

    hopeful, last = (election(agent_class=each, compiled=IF_ASKED) for each in (Hopeful, Last))
    assert hopeful.agents.get("ballot") == hopeful.agents.get("favourite")
    assert last.agents.get("ballot") == last.values_of("ranking")[:, -1].tolist()
    assert finished(Rigged(rng=1, compiled=IF_ASKED)).true_count[3] == 100
