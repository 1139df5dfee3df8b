import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks.baselines import election as reference
from engine.streams import permutation, substream
from models import ElectionModel, PavlovModel
from models.election.electorate import random_rankings
from rules import neural, voting
from tests.models.helpers import replicates


def finished(**values):
    model = ElectionModel(**values)
    model.run()
    return model


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 2**32),
    size=st.integers(1, 60),
    candidates=st.integers(3, 8),
    radius=st.floats(0, 0.6),
    options=st.sampled_from(
        [
            {},
            {"tamper": False},
            {"poll_floor": "maximum"},
            {"ghost_rank": 1},
            {"control": "equalised"},
            {"voters": "fixed"},
        ]
    ),
)
def test_an_election_matches_the_plain_python_version(seed, size, candidates, radius, options):
    model = ElectionModel(
        n_agents=size, n_candidates=candidates, radius=radius, rng=seed, **options
    )
    voters = [
        reference.Voter(voter.ranking.tolist(), getattr(voter, "weights", None))
        for voter in model.agents
    ]
    for plain, voter in zip(voters, model.agents, strict=True):
        plain.neighbors = [voters[other.index] for other in voter.neighbors]
    election = reference.Election(voters, **{k: v for k, v in options.items() if k != "voters"})
    assert (model.target, model.ghost) == (election.target, election.ghost)
    for step in range(1, 11):
        before = [voter.ballot for voter in voters]
        election.round(permutation(substream(model.stream("order"), step), size))
        model.step()
        assert model.poll.tolist() == election.poll
        assert model.agents.get("ballot") == [voter.ballot for voter in voters]
        np.testing.assert_allclose(model.agents.get("confidence"), [v.confidence for v in voters])
    summary = model.summary()
    fans = [voter.confidence for voter in voters if voter.ranking[0] == election.ghost]
    assert summary["winner"] == reference.first_highest(election.count())
    assert summary["settled"] == (before == [voter.ballot for voter in voters])
    np.testing.assert_allclose(summary["ghost_fan_confidence"], np.mean(fans or [np.nan]))


def test_the_backward_pass_follows_the_gradient():
    weights, inputs = np.random.default_rng(1).uniform(-1, 1, (7, 3)), (1.0, 0.3, 0.8)
    activity, gradient = np.empty(10), np.zeros((7, 3))
    for place in np.ndindex(7, 3):
        nudge = np.zeros((7, 3))
        nudge[place] = 1e-6
        up, down = (neural.respond(weights + sign * nudge, inputs, activity) for sign in (1, -1))
        gradient[place] = (up - down) / 2e-6
    trained = weights.copy()
    neural.respond(trained, inputs, activity)
    neural.train(trained, activity, 0.7, 0.5, 1)
    np.testing.assert_allclose(weights - trained, 0.5 * 0.7 * gradient, atol=1e-9)


def test_a_poll_tampered_by_hand():
    # Everyone keeps up to 3, which frees 9. The ghost takes 3 to lead by two; then they share.
    poll = voting.tamper(np.array([10, 5, 2, 1]), np.full(4, 3), 2, 3)
    assert poll.tolist() == [3, 3, 5, 7]


def test_a_voter_deserts_a_favourite_who_cannot_win():
    rankings = [[0, 1, 2]] * 4 + [[1, 0, 2]] * 4 + [[2, 1, 0]]
    values = {"network": nx.empty_graph(9), "preferences": rankings, "tamper": False}
    for confidence, winners in (3.9, [1, 0]), (4, [2, 1, 0]):
        model = finished(**values, voters="fixed", confidence=confidence, max_steps=1, rng=1)
        last = model.agent_at(8)
        assert last.believed_scores.tolist() == [4, 4, 0]
        assert (last.probable_winners, last.ballot) == (winners, winners[0])


def test_fanatics_vote_for_their_favourites():
    model = finished(voters="fixed", confidence=np.inf, rng=1)
    assert all(voter.ballot == voter.favourite for voter in model.agents)
    assert model.summary()["settled"]


def test_shuffling_hands_round_the_same_confidences():
    own, shuffled = (
        finished(rng=1, max_steps=1, control=control).agents.get("confidence")
        for control in ("none", "shuffled")
    )
    assert own != shuffled
    assert sorted(own) == sorted(shuffled)


def test_named_roles_are_kept_and_the_other_is_someone_else():
    by_rule = ElectionModel(rng=1)
    assert (ElectionModel(rng=1, target=3, ghost=4).target, by_rule.ghost != 3) == (3, True)
    assert ElectionModel(rng=1, target=by_rule.ghost).ghost != by_rule.ghost
    assert ElectionModel(rng=1, ghost=by_rule.target).target != by_rule.target


@pytest.mark.parametrize("roles", [{}, {"target": 0, "ghost": 2}])
def test_a_dead_heat_favours_no_number(roles):
    values = {"preferences": [[0, 1, 2], [1, 2, 0], [2, 0, 1]], "voters": "fixed", "tamper": False}
    runs = [finished(rng=seed, confidence=np.inf, **values, **roles) for seed in range(300)]
    assert stats.chisquare(np.bincount([run.summary()["winner"] for run in runs])).pvalue > 0.001


def test_swapping_the_named_roles_changes_nothing_on_average():
    def ghosts_wins(target, ghost):
        return replicates(ElectionModel, "ghost_won", 3000, target=target, ghost=ghost)

    assert stats.ttest_ind(ghosts_wins(0, 9), ghosts_wins(9, 0)).pvalue > 0.001


def test_rankings_are_uniform():
    rankings = random_rankings(1, 60_000, 3)
    orders, counts = np.unique(rankings, axis=0, return_counts=True)
    assert len(orders) == 6
    np.testing.assert_allclose(counts, 10_000, atol=4 * np.sqrt(10_000))


@pytest.mark.parametrize("interference", [False, True])
def test_the_dog_matches_the_plain_python_version(interference):
    model = PavlovModel(interference=interference, learning_rate=0.3, repeats=2, rng=1)
    brain = reference.Brain(model.dog.weights)
    lessons = [(1, 1, 0), (1, 0, 1)] * 100
    if interference:
        lessons[9::10] = [(0, 1, 0)] * 20
    curve = [brain.forward((0, 1, 0))]
    for lesson in lessons:
        brain.backward(brain.forward(lesson) - lesson[0], 0.3, 2)
        curve.append(brain.forward((0, 1, 0)))
    model.run()
    np.testing.assert_allclose(model.datacollector.get_model_vars_dataframe().bell_response, curve)
    assert model.summary()["idle_response"] == pytest.approx(brain.forward((0, 0, 0)))
