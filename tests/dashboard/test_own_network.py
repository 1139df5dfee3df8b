"""Questions about a file, samples to copy, starting values, and how links are drawn."""

import numpy as np
import pytest

from dashboard.views.links import NEW
from models.catalog import SHIPPED, find_model

FILE_PARAMETERS = [
    (model, name)
    for model in SHIPPED
    for name, declared in find_model(model).model.describe().schema.declared.items()
    if declared.takes_file
]
UNCLEAR = "Ann,Bo,Cy\nBo,Cy,Di\nCy,Ann,Bo\nDi,Ann,Cy\n"


def named_links(tab):
    labels = tab.scene["labels"]
    return [f"{labels[one]} {labels[other]}" for one, other in tab.frame["links"]["ends"]]


def test_an_unclear_file_shows_its_rows_and_is_read_as_answered(client):
    tab = client().advance(2)
    question = tab.upload("network", "class.csv", UNCLEAR)["question"]
    assert question["rows"] == [row.split(",") for row in UNCLEAR.split()]
    assert tab.stage.step == 2
    assert tab.ask("answer", keyword=question["keyword"], text="0,2")["problems"] == {}
    assert sorted(map(sorted, map(str.split, named_links(tab)))) == [
        ["Ann", "Cy"],
        ["Bo", "Cy"],
        ["Bo", "Di"],
        ["Cy", "Di"],
    ]
    linked = client(tab.page["address"])
    linked.upload("network", "class.csv", UNCLEAR)
    assert named_links(linked) == named_links(tab)


@pytest.mark.parametrize(("model", "name"), FILE_PARAMETERS)
def test_each_sample_can_be_uploaded_as_it_is(client, model, name):
    tab = client(f"model={model}" + "&voters=fixed" * (name == "confidence"))
    file = tab.ask("sample", name=name)["file"]
    assert tab.upload(name, file["name"], file["text"])["problems"] == {}
    assert file["name"] in tab.controls[name]["value"]


@pytest.mark.parametrize(("model", "name"), FILE_PARAMETERS)
def test_no_setting_opens_a_file_on_the_server(client, tmp_path, monkeypatch, model, name):
    (tmp_path / "secret.csv").write_text("classified,1\nclassified,2\n")
    monkeypatch.chdir(tmp_path)
    opened = []
    monkeypatch.setattr("pathlib.Path.is_file", lambda path: opened.append(path))
    tab = client(f"model={model}" + "&voters=fixed" * (model == "election"))
    for path in ("secret.csv", str(tmp_path / "secret.csv")):
        assert name in tab.change(name, path)["problems"]
        assert "compare" in tab.change("compare", f"{name}:{path}")["problems"]
    assert not [path for path in opened if path.name == "secret.csv"]


def test_starting_values_go_to_their_nodes_by_name(client):
    tab = client("model=deffuant&network=Ann+%2B+Bo,+Bo+%2B+Cy")
    tab.upload("opinions", "views.csv", "node,opinion\nCy,0.3\nAnn,0.1\nBo,0.2\n")
    assert tab.model.values_of("opinion").tolist() == [0.1, 0.2, 0.3]
    problem = tab.upload("opinions", "few.csv", "node,opinion\nDi,0.3\n")["problems"]["opinions"]
    assert "Di" in problem
    assert "opinion-lab-" not in problem  # the server's folder


def test_arrows_and_weights_are_drawn(client):
    tab = client("model=degroot")
    tab.upload("network", "links.csv", "source,target,weight\na,b,1\nb,a,4\nb,c,2\n")
    assert "Directed = On keeps it" in tab.controls["network"]["report"]
    for name in "directed", "weighted":
        tab.change(name, "true")
    links = tab.frame["links"]
    widths = [links["strokes"][kind]["width"] for kind in links["kinds"]]
    assert links["directed"]
    assert [named_links(tab)[link] for link in np.argsort(widths)] == ["a b", "b c", "b a"]


def test_links_are_seen_to_change(client):
    tab = client("model=unfollowing&unfollow=0.8")
    before = set(named_links(tab))
    links = tab.advance(3).frame["links"]
    assert {frozenset(ends) for ends in links["ends"]} == {
        frozenset(ends) for ends in tab.model.grid.network().to_graph().edges
    }
    marked = [links["strokes"][kind]["colour"] == NEW for kind in links["kinds"]]
    assert marked == [link not in before for link in named_links(tab)]
    assert any(marked)
    assert tab.ask("rearrange")["scenes"] != tab.opened["scenes"]
