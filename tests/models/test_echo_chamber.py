import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from agents import user as purposes
from benchmarks.baselines import cascade as reference
from models import EchoChamberModel
from rules import credibility
from tests.models.helpers import replicates


def test_the_worked_example():
    if_true = credibility.likelihood(1, 0.4, 0.75, 0.75)
    assert if_true == pytest.approx(0.675)
    assert credibility.posterior(0.4, if_true) == pytest.approx(0.27 / 0.465)  # 0.5806


def test_a_prior_stands_against_what_it_holds_impossible():
    assert credibility.posterior(0.0, 1.0) == 0
    assert credibility.posterior(1.0, 0.0) == 1


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    seed=st.integers(0, 2**32),
    network=st.sampled_from(["nearest", "barabasi_albert", "erdos_renyi", "complete"]),
    size=st.integers(20, 200),
    options=st.fixed_dictionaries(
        {
            "expertise_strength": st.floats(0, 0.5),
            "p_declare": st.sampled_from([0.1, 0.5, 1]),
            "credibility": st.sampled_from(["weighted", "count", "random"]),
            "direction": st.sampled_from(["message", "prior"]),
            "declaration": st.sampled_from(["every_step", "once"]),
            "decision": st.sampled_from(["threshold", "matching"]),
        }
    ),
)
def test_a_cascade_matches_the_dense_numpy_version(seed, network, size, options):
    model = EchoChamberModel(network=network, n_agents=size, rng=seed, **options)
    users = list(model.agents)

    def draws(purpose, step):
        number = getattr(purposes, purpose.upper())
        return np.array([user.chance_for(number, step) for user in users])

    traits = np.array([(user.prior, user.expertise, user.trustworthiness) for user in users]).T
    linked = nx.to_numpy_array(model.grid.G, dtype=bool)
    expected = reference.cascade(linked, model.source.index, traits, draws, **options)
    model.run()
    np.testing.assert_array_equal([user.belief for user in users], expected["belief"])
    np.testing.assert_allclose([user.posterior for user in users], expected["posterior"], 0, 1e-9)
    summary = model.summary()
    for name in "like_minded", "peak_rate", "duration":
        assert summary[name] == pytest.approx(expected[name])
    assert summary["support"] + summary["reject"] + summary["undecided"] == pytest.approx(1)


def test_a_chain_worked_by_hand():
    # 1 keeps its prior and supports. It is all that 2 can see, so P(e) = P(t) = 1 and the
    # likelihood is 0.9: enough for a prior of 0.2 but not for 3's of 0.05. Nobody reaches 4.
    graph = nx.path_graph(4)
    graph.add_node(4)
    model = EchoChamberModel(network=graph, source=0, priors=[0.7, 0.2, 0.05, 0.5], rng=1)
    model.run()
    assert [user.belief for user in model.agents] == [0, 1, 1, -1, 0]
    np.testing.assert_allclose(
        [user.posterior for user in model.agents], [np.nan, 0.7, 18 / 26, 45 / 140, np.nan]
    )
    assert model.summary() == pytest.approx(
        {
            "support": 2 / 5,
            "reject": 1 / 5,
            "undecided": 2 / 5,
            "like_minded": (1 / 2 + 1 / 2) / 5,
            "like_minded_decided": (1 + 1 / 2) / 3,
            "peak_rate": 1 / 4,
            "duration": 6,
            "polarisation": (0.4 + 10 / 26 + 50 / 140 + 0) / 4,
        }
    )


def test_a_source_with_no_links_starts_nothing():
    model = EchoChamberModel(network=nx.empty_graph(3), rng=1)
    model.run()
    assert model.summary()["duration"] == 3
    assert np.isnan(model.summary()["like_minded_decided"])


def test_the_source_is_one_more_node_in_the_centre():
    model = EchoChamberModel(rng=1)
    assert len(model.agents) == 1001
    assert model.grid.G.nodes[model.source.node]["pos"] == (0.5, 0.5)
    assert 2 * model.grid.G.number_of_edges() / 1001 == pytest.approx(13, abs=1)


def test_starting_values_are_truncated_normals():
    model = EchoChamberModel(n_agents=5000, rng=1)
    traits = [model.values_of(name) for name in ("prior", "expertise", "trustworthiness")]
    for values in traits:
        assert stats.kstest(values, stats.truncnorm(-2.5, 2.5, 0.5, 0.2).cdf).pvalue > 0.001
    assert abs(np.corrcoef(traits[1:])[0, 1]) < 0.05


@pytest.mark.parametrize(("ties", "published"), [(10, 0.873), (50, 0.681)])
def test_clustering_is_within_three_standard_errors_of_the_published_mean(ties, published):
    ours = replicates(EchoChamberModel, "like_minded", 50, ties=ties, credibility="count")
    error = ours.std() * np.sqrt(2 / 50)  # Fränken and Pilditch also made 50 runs
    assert ours.mean() == pytest.approx(published, abs=3 * error)


@pytest.mark.parametrize(
    "values", [{"credibility": "random"}, {"direction": "prior"}, {"expertise_strength": 0}]
)
def test_the_control_and_the_texts_table_give_no_echo_chambers(values):
    ours = replicates(EchoChamberModel, "like_minded", 50, **values)
    assert ours.mean() == pytest.approx(0.5, abs=0.01)
