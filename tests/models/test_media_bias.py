from collections import Counter

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from benchmarks.baselines import learners as reference
from models import MediaBiasModel
from models.media_bias import shortcuts
from tests.models import shipped_code
from tests.models.helpers import assert_same_state, finished

THETA = np.arange(21) / 20


def tosses(seed, count):
    return (np.random.default_rng(seed).random(count) < 0.6).astype(int)


def signals_of(model, count):
    """The next ones, without the cost of the steps."""
    for model.steps in range(1, count + 1):
        yield model.signal


def reference_history(model, signals):
    signs = nx.to_numpy_array(model.grid.G, weight="sign")
    likelihoods = (THETA if heads else 1 - THETA for heads in signals)
    rate = model.parameters.learning_rate
    return np.array([model.beliefs, *reference.history(signs, model.beliefs, likelihoods, rate)])


def eras_from_history(history, min_dwell):
    """Appendix D on one agent's stored beliefs: its eras, their votes, and its last anchor."""
    anchor, eras, votes, last_break = 0, [], Counter(), None
    for step in range(1, len(history)):
        moved = abs(history[step] - history[anchor])
        if moved.max() < 0.01 * history[anchor].max():
            continue
        if step - anchor - 1 >= min_dwell:
            if last_break is not None and anchor > last_break:
                eras.append(["turbulent", last_break, anchor - last_break])
            eras.append(["stable", anchor, step - anchor - 1])
            home, last_break = history[anchor].argmax(), step
            moved[home] = -1
            rival = moved.argmax()
            if (history[anchor:step, rival] == 0).any():
                votes["A"] += 1
            elif min(home, rival) < 12 < max(home, rival):
                votes["C"] += 1
            else:
                votes["B" if rival == 12 else "other"] += 1
        anchor = step
    return eras, votes, anchor


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.integers(4, 40), st.floats(0, 1), st.floats(0.01, 0.5))
def test_beliefs_match_the_numpy_version(seed, size, share, rate):
    signals = tosses(seed, 40)
    model = MediaBiasModel(
        n_agents=size, opponent_share=share, learning_rate=rate, signals=signals, rng=seed
    )
    expected = reference_history(model, signals)[-1]
    model.run()
    np.testing.assert_allclose(model.beliefs, expected, atol=1e-9)
    np.testing.assert_allclose(model.beliefs.sum(axis=1), 1)


def test_one_step_worked_by_hand():
    # After heads the two hold (0, 1/2, 1/2) and (0, 0, 1). Each then moves a quarter of the gap.
    priors = [[0.25, 0.5, 0.25], [0.5, 0, 0.5]]
    allies, opponents = (
        MediaBiasModel(network=link, priors=priors, signals=[1]) for link in ("1+2", "1-2")
    )
    allies.step()
    opponents.step()
    np.testing.assert_allclose(allies.beliefs, [[0, 0.375, 0.625], [0, 0.125, 0.875]])
    np.testing.assert_allclose(opponents.beliefs, [[0, 0.625, 0.375], [0, 0, 1]])


@pytest.mark.parametrize("network", [nx.empty_graph(9), nx.barabasi_albert_graph(9, 3, seed=1)])
def test_with_no_links_or_no_disagreement_the_posterior_is_binomial(network):
    signals = tosses(1, 300)
    model = MediaBiasModel(network=network, priors=np.ones((9, 21)), signals=signals, rng=1)
    model.run()
    expected = stats.binom.pmf(signals.sum(), 300, THETA)
    np.testing.assert_allclose(model.beliefs, [expected / expected.sum()] * 9, rtol=1e-9)


def test_the_die_follows_equation_12():
    model = MediaBiasModel(
        network=nx.empty_graph(1), signal_type="die", priors=np.ones((1, 21)), signals=range(1, 7)
    )
    model.run()
    theta = np.linspace(-1, 1, 21)
    expected = (1 - theta**2) * (1 - theta**4) * (1 - theta**6)
    np.testing.assert_allclose(model.beliefs[0], expected / expected.sum(), atol=1e-15)
    assert MediaBiasModel(signal_type="die").parameters.true_bias == 0.1


@pytest.mark.parametrize(
    ("signal_type", "signals", "bias"),
    [
        ("coin", [1, 0, 0, 0, 0], 0.2),
        ("die", np.repeat(range(1, 7), [4, 12, 10, 6, 7, 9]), -0.5),  # 48 × Eq. 12
    ],
)
def test_recorded_signals_are_scored_against_their_own_bias(signal_type, signals, bias):
    values = {"signal_type": signal_type, "signals": np.tile(signals, 200), "opponent_share": 0}
    model = MediaBiasModel(**values, rng=1)
    model.run()
    assert (model.parameters.true_bias, model.summary()["share_correct"]) == (bias, 1)
    assert MediaBiasModel(**values, true_bias=0.7).parameters.true_bias == 0.7


def test_starting_beliefs_do_not_depend_on_how_numpy_rounds(monkeypatch):
    expected, exp = MediaBiasModel(rng=1).beliefs, np.exp
    monkeypatch.setattr(np, "exp", lambda x: np.nextafter(exp(x), 2))
    np.testing.assert_array_equal(MediaBiasModel(rng=1).beliefs, expected)


@pytest.mark.parametrize(
    ("signal_type", "bias", "chances"),
    [("coin", 0.6, [0.4, 0.6]), ("die", 0.5, np.array([1.5, 0.5, 1.25, 0.75, 1.125, 0.875]) / 6)],
)
def test_signals_come_at_their_rates(signal_type, bias, chances):
    model = MediaBiasModel(signal_type=signal_type, true_bias=bias, rng=1)
    counts = np.unique(list(signals_of(model, 100_000)), return_counts=True)[1]
    assert stats.chisquare(counts, 100_000 * np.array(chances)).pvalue > 0.001


def test_a_belief_that_rules_the_signal_out_stands():
    model = MediaBiasModel(network=nx.empty_graph(1), priors=np.eye(21)[:1], signals=[1, 1])
    model.run()
    np.testing.assert_array_equal(model.beliefs, np.eye(21)[:1])


@pytest.mark.parametrize("name", ["type_a", "type_b", "type_c"])
def test_eras_labels_and_types_match_appendix_d_on_a_stored_history(name):
    signals = tosses(5, 12_000)
    model = MediaBiasModel(network=name, priors="figure", signals=signals, min_dwell=20, min_eras=3)
    history = reference_history(model, signals)
    model.run()
    dwell, behavior = model.dwell_times(), model.behavior().set_index("agent")
    assert len(dwell) > 3
    for node in 1, 2, 3, 4:
        eras, votes, anchor = eras_from_history(history[:, node - 1], 20)
        assert dwell[dwell.agent == node].values[:, 1:4].tolist() == eras
        row = behavior.loc[node]
        assert row.eras == votes.total()
        if votes.total() >= 3:
            [(best, count)] = votes.most_common(1)
            assert row.label == "intermittent"
            assert row.type == (best if count >= 0.6 * votes.total() else "other")
        elif 12_000 - anchor >= 20:
            assert (row.label, row.learning_time) == ("stable", anchor)
        else:
            assert row.label == "turbulent"


@pytest.mark.parametrize(("name", "expected"), [("type_a", "A"), ("type_b", "B")])
def test_figure_two_shows_its_type(name, expected):
    model = MediaBiasModel(network=name, priors="figure", min_eras=20, rng=1, collect_every=0)
    model.run()
    assert model.behavior().type[0] == expected


def test_the_list_of_shipped_code_is_current():
    assert shipped_code.digests() == shortcuts.SHIPPED, "run python -m tests.models.shipped_code"


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.integers(5, 30), st.floats(0, 1), st.sampled_from([21, 39]))
def test_the_shortcuts_change_no_bit(seed, size, share, bins):
    values = {"n_agents": size, "opponent_share": share, "n_bins": bins, "partisans": {1: 0.5}}
    fast, plain = (
        MediaBiasModel(**values, min_dwell=30, max_steps=4000, rng=seed, collect_every=0)
        for _ in range(2)
    )
    assert shortcuts.is_shipped(finished(fast))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "is_shipped", lambda _: False)
        plain.run()
    assert_same_state(fast, plain)


def test_an_agent_is_locked_only_if_its_allies_can_never_outnumber_its_opponents():
    # 2 may yet be drawn to bin 4 by its ally 1, unless 3 holds it against that.
    priors = np.eye(21)[[4, 12, 4, 4]]
    for links, free in ("1+2 3-4", [0, 1]), ("1+2 2-3 3-4", [0]):
        model = MediaBiasModel(network=links, priors=priors, rng=1)
        model.step()
        with shortcuts.packed(model, 1000):
            assert np.flatnonzero(~model.values_of("is_locked")).tolist() == free


def test_a_frozen_run_reaches_a_billion_steps():
    model = MediaBiasModel(network="1-2", priors=np.eye(21)[[4, 12]], max_steps=10**9, rng=1)
    model.run()
    assert model.steps == 10**9
    assert model.summary()["n_stable"] == 2
    assert model.summary()["share_correct"] == 0.5
    assert model.summary()["mean_belief"] == pytest.approx(0.4)


def test_a_partisan_never_moves_but_sways_its_ally():
    model = MediaBiasModel(network="1+2", partisans={1: 0.2}, max_steps=2000, rng=1)
    model.run()
    np.testing.assert_array_equal(model.beliefs[0], np.eye(21)[4])
    assert model.beliefs[1, 4] > 0


@pytest.mark.parametrize("share", [0, 0.01, 0.3, 1])
def test_the_share_of_opponents_is_exact(share):
    model = MediaBiasModel(opponent_share=share, rng=1)
    assert sum(len(agent.opponents) for agent in model.agents) == 2 * round(share * 291)
    assert sum(len(agent.allies) for agent in model.agents) == 2 * (291 - round(share * 291))


def test_changing_one_parameter_leaves_the_other_draws_alone():
    one, other = (MediaBiasModel(opponent_share=share, rng=1) for share in (0.1, 0.8))
    assert list(one.grid.G.edges) == list(other.grid.G.edges)
    np.testing.assert_array_equal(one.beliefs, other.beliefs)
    assert list(signals_of(one, 99)) == list(signals_of(other, 99))


def test_a_network_too_large_for_the_cache_matches_the_numpy_version():
    model = MediaBiasModel(n_agents=20_000, signals=[1, 0, 1], rng=1, collect_every=0)
    signs = nx.to_scipy_sparse_array(model.grid.network().to_graph(), weight="sign")
    *_, expected = reference.history(signs, model.beliefs, [THETA, 1 - THETA, THETA])
    model.run()
    np.testing.assert_allclose(model.beliefs, expected, atol=1e-12)
