import networkx as nx
import numpy as np
import pytest
from matplotlib.collections import LineCollection, PathCollection, PolyCollection
from matplotlib.figure import Figure

from models import DeGrootModel, ElectionModel, MediaBiasModel, OpinionModel, VoterModel
from models.catalog import SHIPPED, find_model


def parts(figure, kind):
    return [each for each in figure.axes[0].collections if type(each) is kind]


def legend(figure):
    return [text.get_text() for text in figure.axes[0].get_legend().get_texts()]


@pytest.mark.parametrize("name", SHIPPED)
def test_every_model_draws_each_of_its_agents_and_links(name):
    model = find_model(name).model(rng=1)
    model.run(3)
    figure = model.draw()
    assert len(parts(figure, PathCollection)[0].get_offsets()) == len(model.agents)
    lines = sum(len(each.get_segments()) for each in parts(figure, LineCollection))
    assert lines == model.link_table.count


def test_numbers_get_a_scale_and_truths_and_labels_a_legend():
    model = MediaBiasModel(network="type_a", partisans={1: 0.2}, rng=1)
    [dots] = parts(model.draw(), PathCollection)
    np.testing.assert_allclose(dots.get_array(), model.beliefs @ model.theta)
    figure = model.draw("is_partisan")
    assert legend(figure) == ["False", "True", "opponents"]
    colours = parts(figure, PathCollection)[0].get_facecolors().tolist()
    assert colours[0] != colours[1] == colours[2] == colours[3]
    assert legend(model.draw("behavior")) == ["turbulent", "opponents"]
    assert legend(VoterModel(network=nx.karate_club_graph()).draw("club")) == ["Mr. Hi", "Officer"]


def test_rare_labels_share_a_colour():
    graph = nx.empty_graph(30)
    nx.set_node_attributes(graph, {node: f"town {node}" for node in range(29)}, "home")
    assert legend(VoterModel(network=graph).draw("home"))[12:] == ["other"]


def test_arrows_weights_and_hostile_links_are_as_they_now_stand():
    graph = nx.DiGraph([("$a_$", "b", {"weight": 4}), ("b", "c", {"weight": 1})])
    model = DeGrootModel(network=graph, directed=True, weighted=True, compiled=False)
    model.agent_at("c").link(model.agent_at("b"), sign=-1)
    figure = model.draw()
    places = parts(figure, PathCollection)[0].get_offsets()
    tips = [head.vertices[0] for head in parts(figure, PolyCollection)[0].get_paths()]
    assert [np.linalg.norm(places - tip, axis=1).argmin() for tip in tips] == [1, 2, 1]
    allies, opponents = parts(figure, LineCollection)
    assert allies.get_linewidths()[0] == pytest.approx(2 * allies.get_linewidths()[1])
    assert len(opponents.get_segments()) == 1
    assert figure._repr_png_().startswith(b"\x89PNG")  # and a label is not taken for a formula


def test_it_draws_on_the_axes_that_it_is_given():
    figure = Figure()
    left, right = figure.subplots(1, 2)
    assert OpinionModel(compiled=False).draw(ax=right) is figure
    assert (len(left.collections), len(right.collections)) == (0, 2)


@pytest.mark.parametrize(
    ("attribute", "message"),
    [("balot", "Did you mean 'ballot'"), ("ranking", "cannot be a colour"), ("vote", "cannot be")],
)
def test_what_cannot_be_a_colour_is_refused(attribute, message):
    with pytest.raises(ValueError, match=message):
        ElectionModel(rng=1).draw(attribute)


@pytest.mark.parametrize("values", [{"n_agents": 10_001}, {"n_agents": 500, "network": "complete"}])
def test_too_large_a_network_is_refused(values):
    with pytest.raises(ValueError, match="a drawing may have 10,000 and 100,000"):
        VoterModel(**values).draw()
