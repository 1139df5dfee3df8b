"""Networks, starting values, signals and ballots from files, all the way through a model."""

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from scipy import stats

from models import EchoChamberModel, ElectionModel, MediaBiasModel
from networks import read_network

LABELS = ["007", "=A1", "NA"]
BALLOTS = """# FILE NAME: trees.toi
# TITLE: Trees
# DATA TYPE: toi
# NUMBER ALTERNATIVES: 4
# NUMBER VOTERS: 4
# NUMBER UNIQUE ORDERS: 2
# ALTERNATIVE NAME 1: Ash
# ALTERNATIVE NAME 2: Birch
# ALTERNATIVE NAME 3: Cedar
# ALTERNATIVE NAME 4: Elm
3: 3,1
1: {1,2},4,3
"""


@pytest.fixture
def write(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def network(write):
    return write("links.csv", "source,target,sign\n007,=A1,1\n=A1,NA,-1\n")


def test_labels_and_signs_reach_the_agents_and_tables(network):
    model = MediaBiasModel(network=network, partisans={"NA": 0.2}, max_steps=500, rng=1)
    model.run()
    assert model.behavior().agent.tolist() == LABELS
    assert [agent.node for agent in model.agent_at("=A1").opponents] == ["NA"]
    same = MediaBiasModel(network=read_network(network), partisans={"NA": 0.2}, rng=1)
    same.run(500)
    np.testing.assert_array_equal(same.beliefs, model.beliefs)


def test_a_changed_file_is_read_again(write):
    for sign in 1, -1:
        path = write("pair.csv", f"source,target,sign\na,b,{sign}\n")
        assert MediaBiasModel(network=path).grid.G.edges["a", "b"]["sign"] == sign


def test_priors_from_means_and_deviations(network, write):
    table = write("priors.csv", "Node;Mean;SD;2019\nNA;0,2;0,1;7\n007;0,5;0,3;7\n=A1;0,9;0,2;7\n")
    expected = stats.norm([[0.5], [0.9], [0.2]], [[0.3], [0.2], [0.1]]).pdf(np.arange(21) / 20)
    beliefs = MediaBiasModel(network=network, priors=table).beliefs
    np.testing.assert_allclose(beliefs, expected / expected.sum(axis=1, keepdims=True))


@pytest.mark.parametrize("header", ["0,0.5,1", "bin_0,bin_1,bin_2", "1,2,3", "0E+00,5E-01,1E+00"])
def test_priors_from_every_bin(network, write, header):
    table = write("priors.csv", f"node,{header}\nNA,1,1,2\n007,0,1,0\n=A1,3,1,0\n")
    beliefs = MediaBiasModel(network=network, priors=table).beliefs
    np.testing.assert_allclose(beliefs, [[0, 1, 0], [0.75, 0.25, 0], [0.25, 0.25, 0.5]])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("node,mean,sd\n007,.5,.1\n=A1,.5,.1\n", "'NA'"),
        ("node,mean,sd\n007,.5,.1\n=A1,.5,.1\nNA,.5,.1\n7,.5,.1\n", "'7'"),
        ("node,mean\n007,.5\n=A1,.5\nNA,.5\n", "needs a column named 'deviation'"),
        ("node,mean,sd\n007,50,10\n=A1,.5,.1\nNA,.5,.1\n", "node '007' has mean 50"),
        ("node,0.1,0.2,0.3\n007,1,1,1\n=A1,1,1,1\nNA,1,1,1\n", "a column for each bin"),
    ],
)
def test_a_fault_in_a_table_is_named(network, write, text, message):
    with pytest.raises(ValueError, match=f"^priors: .*{message}"):
        MediaBiasModel(network=network, priors=write("priors.csv", text))


def test_signals_and_partisans_from_files(network, write):
    signals = write("editorials.csv", "date,signal\nMonday,1\nTuesday,0\nFriday,1\n")
    partisans = write("partisans.csv", "node,bias\nNA,0.2\n")
    read = MediaBiasModel(network=network, signals=signals, partisans=partisans, rng=1)
    typed = MediaBiasModel(network=network, signals=[1, 0, 1], partisans='{"NA": 0.2}', rng=1)
    read.run()
    typed.run()
    assert read.steps == 3
    np.testing.assert_array_equal(read.beliefs, typed.beliefs)


def test_one_table_gives_the_users_their_values_and_may_leave_out_the_source(network, write):
    table = write("users.csv", "id,prior,expertise,trust\nNA,0.1,0.2,0.3\n=A1,0.4,0.5,0.6\n")
    model = EchoChamberModel(network=network, source="007", priors=table)
    user = model.agent_at("NA")
    assert (user.prior, user.expertise, user.trustworthiness) == (0.1, 0.2, 0.3)


def test_confidence_by_label(network, write):
    by_label = {"NA": 3, "007": 1, "=A1": np.inf}
    file = write("voters.csv", "node,confidence\nNA,3\n007,1\n=A1,inf\n")
    for given in file, by_label, pd.Series(by_label), [1, np.inf, 3]:
        model = ElectionModel(network=network, voters="fixed", confidence=given)
        assert model.agents.get("confidence") == [1, np.inf, 3]


def firsts(model):
    return np.bincount(model.agents.get("favourite"), minlength=4).tolist()


def test_a_small_file_gives_each_ballot_a_voter(write):
    for seed in range(10):
        model = ElectionModel(preferences=write("trees.toi", BALLOTS), rng=seed)
        ash, birch, cedar, elm = firsts(model)
        assert (ash + birch, cedar, elm) == (1, 3, 0)


@pytest.mark.parametrize("voters", [None, 7, 333])
def test_a_large_file_is_apportioned_and_says_so(write, caplog, voters):
    orders = {"1,2": 6442, "2,1": 5000, "2,3": 3086, "{3,4}": 4001, "4": 17}
    lines = [f"{count}: {order}" for order, count in orders.items()]
    file = write("town.toi", "\n".join(["# NUMBER ALTERNATIVES: 4", *lines]))
    shares = np.array([6442, 8086, 2000.5, 2017.5]) / 18_546
    for seed in range(10):
        model = ElectionModel(preferences=file, n_agents=voters, rng=seed)
        assert abs(firsts(model) - shares * (voters or 100)).max() < 1
    assert f"{voters or 100} voters stand for 18,546 ballots" in caplog.text


def test_tied_and_unranked_candidates_come_in_random_order(write):
    model = ElectionModel(
        preferences=write("trees.toi", BALLOTS),
        network="lattice",
        n_agents=8000,
        ghost="Elm",
        rng=1,
    )
    orders, counts = np.unique(model.agents.get("ranking"), axis=0, return_counts=True)
    assert orders.tolist() == [[0, 1, 3, 2], [1, 0, 3, 2], [2, 0, 1, 3], [2, 0, 3, 1]]
    assert stats.chisquare(counts, [1000, 1000, 3000, 3000]).pvalue > 0.001
    model.run()
    summary = model.summary()
    assert (summary["ghost"], summary["ghost_name"]) == (3, "Elm")
    assert summary["winner_name"] == ["Ash", "Birch", "Cedar", "Elm"][summary["winner"]]


@pytest.mark.parametrize(("suffix", "read"), [("graphml", nx.read_graphml), ("gexf", nx.read_gexf)])
@pytest.mark.parametrize(
    ("Model", "column"),
    [(MediaBiasModel, "mean"), (EchoChamberModel, "belief"), (ElectionModel, "ballot")],
)
def test_a_run_is_exported_with_its_agents_states(network, tmp_path, suffix, read, Model, column):
    model = Model(network=network, rng=1)
    model.run(5)
    path = tmp_path / f"run.{suffix}"
    model.export_network(path)
    states = model.datacollector.get_agent_vars_dataframe().loc[model.steps]
    assert dict(read(path).nodes(data=column)) == dict(zip(LABELS, states[column], strict=True))
    assert list(read_network(path).edges(data="sign")) == [("007", "=A1", 1), ("=A1", "NA", -1)]
