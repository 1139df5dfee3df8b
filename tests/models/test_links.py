"""Links that have direction and weight, and that change."""

import networkx as nx
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from agents import BayesianLearner, NodeAgent
from models import DeGrootModel, EchoChamberModel, ElectionModel, MediaBiasModel, OpinionModel
from models.media_bias import shortcuts
from networks import read_network
from tests.models.helpers import IF_ASKED, assert_same_state, finished, links_in, replicates

THETA = np.arange(21) / 20


def weighted_graph(rng, size, directed, hostile=0.3):
    graph = nx.gnp_random_graph(size, 0.3, int(rng.integers(1000)), directed)
    for data in graph.edges.values():
        data["weight"] = rng.uniform(0.05, 3) * rng.choice([-1, 1], p=[hostile, 1 - hostile])
    graph.add_edge(0, 1, weight=-0.1)
    return graph


def digraph(*links):
    graph = nx.DiGraph()
    graph.add_weighted_edges_from(links)
    return graph


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.sampled_from([False, True, "reversed"]), st.booleans())
def test_learners_match_equations_3_to_5_on_a_dense_matrix(seed, directed, weighted):
    rng = np.random.default_rng(seed)
    graph, signals = weighted_graph(rng, 12, bool(directed)), rng.integers(2, size=30)
    model = MediaBiasModel(network=graph, directed=directed, weighted=weighted, signals=signals)
    A = nx.to_numpy_array(graph) if weighted else np.sign(nx.to_numpy_array(graph))
    A = A.T if directed == "reversed" else A
    beliefs, sizes = model.beliefs, abs(A).sum(axis=1, keepdims=True)
    for heads in signals:
        half = beliefs * (THETA if heads else 1 - THETA)
        half /= half.sum(axis=1, keepdims=True)
        pressure = np.einsum("ij,ijk->ik", A, half[None] - half[:, None])
        beliefs = np.maximum(half + 0.25 * pressure / np.where(sizes, sizes, 1), 0)
        beliefs /= beliefs.sum(axis=1, keepdims=True)
    np.testing.assert_allclose(finished(model).beliefs, beliefs, atol=1e-9)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 2**32), st.booleans(), st.sampled_from([0.1, 0.5, 0.9]))
def test_the_shortcuts_change_no_bit_with_direction_and_weight(seed, directed, hostile):
    graph = weighted_graph(np.random.default_rng(seed), 9, directed, hostile)
    values = {"network": graph, "directed": directed, "weighted": True, "max_steps": 4000}
    fast = finished(MediaBiasModel(rng=seed, collect_every=0, **values))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(shortcuts, "is_shipped", lambda _: False)
        assert_same_state(fast, finished(MediaBiasModel(rng=seed, collect_every=0, **values)))


def test_a_cascade_goes_only_to_those_who_listen():
    # b listens to a, and a to c, who listens to nobody.
    graph = nx.DiGraph([("a", "news"), ("b", "a"), ("a", "c")])
    values = {"source": "news", "priors": dict.fromkeys("abc", 0.7), "rng": 1}
    for network, directed, believers in [
        (graph, True, "ab"),
        (graph.reverse(), "reversed", "ab"),
        (graph, "reversed", ""),
        (graph, False, "abc"),
    ]:
        model = finished(EchoChamberModel(network=network, directed=directed, **values))
        assert [user.node for user in model.agents if user.belief] == list(believers)


def test_weights_count_in_who_is_heard_and_in_credibility():
    # yes and no decide on their priors. z listens to yes three times as much, so hears it three
    # times in four, with P(e) = P(t) = 3/4 and a likelihood of 0.675. No's has 1/4, and 0.625.
    graph = digraph(("yes", "news", 1), ("no", "news", 1), ("z", "yes", 3), ("z", "no", 1))
    values = {"network": graph, "directed": True, "weighted": True, "source": "news"}
    values |= {"priors": {"yes": 0.9, "no": 0.1, "z": 0.4}, "credibility": "count"}
    listeners = [
        finished(EchoChamberModel(rng=seed, **values)).agent_at("z") for seed in range(400)
    ]
    for z in listeners:
        expected = (0.75, 0.27 / 0.465) if z.speaker.node == "yes" else (0.25, 0.25 / 0.475)
        assert (z.perceived_trust, z.posterior) == pytest.approx(expected)
    assert np.mean([z.message == 1 for z in listeners]) == pytest.approx(0.75, abs=0.07)

    values |= {"credibility": "weighted", "expertise": {"yes": 0.1, "no": 0.9, "z": 0.5}}
    z = finished(EchoChamberModel(rng=1, **values)).agent_at("z")
    assert z.perceived_expertise == pytest.approx(0.25 if z.message == 1 else 0.75)


def test_a_voter_sees_only_those_it_listens_to():
    # All defect from 2 to 0 but the fanatics, and only voter 1 can see voter 0 do so.
    graph = nx.empty_graph(7, nx.DiGraph)
    graph.add_edges_from([(1, 0), (0, 2)])
    values = {"preferences": [[2, 0, 1]] + [[0, 1, 2]] * 6, "voters": "fixed", "tamper": False}
    values |= {"network": graph, "directed": True, "confidence": 0, "max_steps": 1}
    runs = [finished(ElectionModel(rng=seed, **values)) for seed in range(20)]
    assert {run.agent_at(1).believed_scores[2] for run in runs} == {0, 1}
    assert {run.agent_at(2).believed_scores[2] for run in runs} == {1}


def test_weights_cannot_apply_to_an_election_or_to_a_generated_network():
    with pytest.raises(ValueError, match="no place for weights"):
        ElectionModel(network=digraph((1, 2, 3)), weighted=True)
    with pytest.raises(ValueError, match="brings no weights"):
        MediaBiasModel(weighted=True)


@pytest.mark.parametrize(
    ("Model", "values"), [(EchoChamberModel, {"source": 1}), (ElectionModel, {})]
)
def test_a_hostile_link_is_a_plain_tie_and_the_log_says_so(Model, values, caplog):
    ring = nx.cycle_graph(4)
    nx.set_edge_attributes(ring, dict(zip(ring.edges, [-1, -1, 1, -1], strict=True)), "sign")
    hostile = finished(Model(network=ring, rng=1, compiled=IF_ASKED, **values))
    assert "hostile links (3) as plain ties" in caplog.text
    friendly = finished(Model(network=nx.cycle_graph(4), rng=1, **values))
    np.testing.assert_equal(hostile.summary(), friendly.summary())
    np.testing.assert_equal(hostile.agent_values(), friendly.agent_values())


def test_a_files_columns_and_part_are_parameters(tmp_path):
    (tmp_path / "log.csv").write_text("when,to,from,score\n1,a,b,2\n2,b,c,-3\n")
    options = {"directed": True, "weighted": True, "network_columns": ["from", "to", "score"]}
    model = DeGrootModel(network=tmp_path / "log.csv", **options)
    assert set(model.grid.G.edges(data="weight")) == {("b", "a", 2), ("c", "b", 3)}
    assert model.agent_at("c").links[0].sign == -1
    parts = (
        f"*Network {name}\n*Vertices 3\n*Edges\n1 {end}\n"
        for name, end in zip("xy", "23", strict=True)
    )
    (tmp_path / "two.paj").write_text("".join(parts))
    model = DeGrootModel(network=tmp_path / "two.paj", network_part="y")
    assert links_in(model) == [[(2, 1)], [], [(0, 1)]]


class Restless(NodeAgent):
    def move(self):
        for link in self.links:
            if self.random.random() < 0.3:
                self.unlink(link.other)
            elif self.random.random() < 0.3:
                link.sign, link.weight = -link.sign, link.weight + 0.5
        other = self.random.choice(self.model.agents)
        if other is not self:
            self.link(other, weight=2 if self.is_linked(other) else 1)


class Churn(OpinionModel):
    agent_class = Restless

    def step(self):
        self.agents.shuffle_do("move")


@pytest.mark.parametrize("directed", [False, True])
def test_changing_links_are_the_same_compiled_and_in_the_graph(directed, tmp_path):
    values = {"n_agents": 30, "max_steps": 40, "directed": directed, "rng": 1}
    model = Churn(compiled=True, **values)
    graph = model.grid.G
    assert links_in(finished(model)) == links_in(finished(Churn(compiled=False, **values)))
    expected = np.zeros((30, 30))
    for place, links in enumerate(links_in(model)):
        for other, value in links:
            expected[place, other] = value
    assert (expected == expected.T).all() != directed
    assert expected.min() < -1

    def matrix(graph):
        return nx.to_numpy_array(graph) * nx.to_numpy_array(graph, weight="sign")

    np.testing.assert_array_equal(matrix(graph), expected)
    for suffix in "graphml", "gexf":
        model.export_network(tmp_path / f"now.{suffix}")
        exported = read_network(tmp_path / f"now.{suffix}", directed=directed, weighted=True)
        np.testing.assert_array_equal(matrix(exported), expected)


def test_learners_who_change_their_links_agree_with_python():
    class Touchy(BayesianLearner):
        def step(self):
            for link in self.links:
                link.sign = 1 if abs(link.other.belief[12] - self.belief[12]) < 0.02 else -1
            if len(self.opponents) > 2:
                self.unlink(self.opponents[0])

    values = {"n_agents": 12, "max_steps": 40, "agent_class": Touchy, "rng": 1}
    model = finished(MediaBiasModel(compiled=True, **values))
    assert_same_state(model, finished(MediaBiasModel(compiled=False, **values)))
    assert model.link_table.count < 27


def test_an_edit_to_one_run_leaves_its_network_and_other_runs_alone(tmp_path):
    (tmp_path / "ties.csv").write_text("source,target,sign\na,b,1\nb,c,-1\n")
    model = MediaBiasModel(network=tmp_path / "ties.csv")
    before = links_in(model)
    model.agent_at("a").links[0].sign = -1
    model.agent_at("b").unlink(model.agent_at("c"))
    assert links_in(MediaBiasModel(network=tmp_path / "ties.csv")) == before != links_in(model)


@pytest.mark.parametrize(
    ("Model", "values"),
    [(MediaBiasModel, {"max_steps": 400}), (ElectionModel, {}), (EchoChamberModel, {"source": 0})],
)
def test_clearing_the_graphs_links_is_running_with_none(Model, values):
    model = Model(network=nx.complete_graph(20), rng=1, **values)
    model.grid.G.clear_edges()
    alone = finished(Model(network=nx.empty_graph(20), rng=1, **values))
    np.testing.assert_equal(finished(model).summary(), alone.summary())
    np.testing.assert_equal(model.agent_values(), alone.agent_values())


def test_a_new_link_wakes_learners_who_were_locked_and_reaches_new_users():
    model = MediaBiasModel(network="1-2", priors=np.eye(21)[[4, 12]], rng=1)
    model.run(2000)
    model.grid.G.edges[1, 2]["sign"] = 1
    model.run(2000)
    assert model.summary()["share_correct"] == 1

    model = EchoChamberModel(network="1+2 2+3 4+5", source=1, rng=1)
    model.run(3)
    model.grid.G.add_edge(2, 4)
    assert finished(model).summary()["undecided"] == 1 / 5


def test_nodes_attributes_go_in_and_come_out(tmp_path):
    graph = nx.path_graph(3)
    for node in graph:
        graph.nodes[node].update(party="LR"[node % 2], agent=f"{node}07", opinion="mine")
    model = DeGrootModel(network=graph, opinions=[0, 0.5, 1], compiled=IF_ASKED)
    assert model.grid.G.nodes[1]["party"] == "R"
    assert model.grid.G.nodes[1]["agent"] == [model.agents[1]]
    model.grid.G.nodes[1]["party"] = "C"
    model.export_network(tmp_path / "out.graphml")
    out = nx.read_graphml(tmp_path / "out.graphml").nodes["1"]
    assert (out["party"], out["opinion"], out["node_opinion"]) == ("C", 0.5, "mine")
    assert "107" in out.values()


def test_a_generated_network_can_be_directed_with_every_link_both_ways():
    both_ways = replicates(EchoChamberModel, "like_minded", 3, directed=True)
    np.testing.assert_array_equal(both_ways, replicates(EchoChamberModel, "like_minded", 3))
