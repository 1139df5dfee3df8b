"""Uploads, downloads, repeats, and the memory of a long run."""

from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

from dashboard import limits
from dashboard.history import MOST_SAMPLES
from models import ElectionModel
from networks import read_network

LINKS = "source,target,sign\n007,<b>Zoë</b>,1\n<b>Zoë</b>,=1+1,-1\n=1+1,007,1\n007,007,1\n"
BALLOTS = """# DATA TYPE: soc
# NUMBER ALTERNATIVES: 3
# ALTERNATIVE NAME 1: Apples
# ALTERNATIVE NAME 2: Pears
# ALTERNATIVE NAME 3: Plums
9: 1,2,3
2: 2,1,3
"""


def test_an_uploaded_network_keeps_its_labels_and_gets_a_report(client):
    tab = client()
    [scene] = tab.upload("network", "../my links.CSV", LINKS)["scenes"]
    assert scene["labels"] == ["007", "<b>Zoë</b>", "=1+1"]
    assert tab.controls["network"]["report"].startswith("_my_links.CSV: ")
    assert "self-loop" in tab.controls["network"]["report"]
    assert tab.why(1)["title"].startswith("Agent <b>Zoë</b> ")
    assert list(tab.table("agents.csv")["node"]) == ["007", "<b>Zoë</b>", "'=1+1"]


def test_a_files_positions_are_drawn(client):
    pajek = '*Vertices 3\n1 "a" 0.1 0.2\n2 "b" 0.9 0.2\n3 "c" 0.5 0.2\n*Edges\n1 2\n2 3\n'
    [scene] = client().upload("network", "row.net", pajek)["scenes"]
    assert scene["positions"] == [[0, 0.5], [1, 0.5], [0.5, 0.5]]


@pytest.mark.parametrize(
    ("name", "file_name", "text", "said"),
    [
        ("network", "empty.csv", "", "empty"),
        ("network", "...", "%PDF-1.4", "PDF"),
        ("network", "huge.net", "*Vertices 1000000000\n", "5,000"),
        ("network", "big.csv", "a,b\n" * 2_000_001, "8 MB"),
        ("preferences", "links.soc", LINKS, "NUMBER ALTERNATIVES"),
        (
            "preferences",
            "many.soi",
            "# NUMBER ALTERNATIVES: 99\n1: 1,2\n",
            "declares 99 candidates",
        ),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_upload_leaves_the_run_as_it_was(client, name, file_name, text, said):
    tab = client("model=election")
    tab.upload("network", "links.csv", LINKS)
    model = tab.advance(2).model
    assert said in tab.upload(name, file_name, text)["problems"][name]
    assert tab.model is model
    assert model.steps == 2
    assert tab.change("seed", "2")["scenes"][0]["labels"][0] == "007"


@pytest.mark.parametrize(
    ("query", "changes"),
    [
        ("model=media-bias&max_steps=50", {"flip": "0-1", "partisans": "007:0.4"}),
        ("model=election", {"target": "Pears", "ghost": "Plums"}),
    ],
)
def test_a_link_waits_for_its_files_and_then_gives_the_same_run(client, query, changes):
    files = {"network": ("links.csv", LINKS), "preferences": ("fruit.soc", BALLOTS)}
    first = client(query)
    files = {name: file for name, file in files.items() if name in first.controls}
    for name, file in files.items():
        first.upload(name, *file)
    for name, text in changes.items():
        assert first.change(name, text)["problems"] == {}
    second = client(first.page["address"])
    for name, file in files.items():
        assert (second.page["missing"]["name"], second.shown["frames"]) == (file[0], [])
        assert second.page["address"] == first.page["address"]
        assert not second.upload(name, *file)["notice"]
    assert second.page == first.page
    assert second.advance().frame == first.advance().frame


def test_another_file_in_place_of_a_links_own_gets_a_warning(client):
    tab = client()
    tab.upload("network", "links.csv", LINKS)
    reply = client(tab.page["address"]).upload("network", "links.csv", LINKS.replace("-1", "1"))
    assert "not the file" in reply["notice"]


def test_a_link_that_does_not_name_its_file_takes_any(client):
    tab = client("network=upload&flip=0-1")
    assert not tab.upload("network", "links.csv", LINKS)["notice"]
    assert tab.page["flips"] == 1
    assert client("network=upload&flip=0-1").change("network", "")["frames"][0]["step"] == 0


def test_an_upload_goes_along_to_another_model(client):
    tab = client()
    tab.upload("network", "links.csv", LINKS)
    assert tab.change("model", "election")["scenes"][0]["labels"][0] == "007"


def test_real_ballots_keep_their_names_their_number_and_their_count(client):
    tab = client("model=election&tamper=false&n_agents=22")
    tab.upload("preferences", "fruit.soc", BALLOTS.replace("9:", "900:").replace("2: 2", "200: 2"))
    assert "22 voters stand for 1,100 real ballots, 50 each" in tab.frame["note"]
    assert "Apples: 900 · 1 Pears: 200 · 2 Plums: 0" in tab.panel("Real ballots")["note"]
    assert "Apples" in tab.advance().frame["readout"]["Winner"]
    assert "Apples" in tab.why(0)["title"]
    assert "Pears" in tab.panel("Votes and poll")["note"]
    assert set(tab.table("agents.csv")["ballot_name"]) == {"Apples"}
    last = tab.table("history.csv").iloc[-1]
    assert (last["winner_name"], last["true_count_0 Apples"]) == ("Apples", 22)


@pytest.mark.parametrize(
    "lesson", ["type-b&max_steps=3000", "remedies&n_agents=60", "black-swans", "dog", "unfollow"]
)
def test_every_file_on_offer_can_be_read_and_says_how_it_was_made(client, tmp_path, lesson):
    tab = client(f"lesson={lesson}").advance()
    tab.repeat(2)
    link = f"http://lab.test/?{tab.page['address']}"
    files = {
        name: tab.ask("download", name=name)["file"] for name in tab.shown["panels"][0]["files"]
    }
    assert len({file["name"] for file in files.values()}) == len(files)
    for name, file in files.items():
        if name.endswith(".csv"):
            assert file["text"].startswith("\ufeff")
            assert tab.table(name)["made_with"][0] == link
        else:
            (tmp_path / name).write_text(file["text"], "utf-8")
            assert len(nx.read_graphml(tmp_path / name)) == len(tab.scene["labels"])
            assert len(read_network(tmp_path / name)) == len(tab.scene["labels"])
            assert ElementTree.fromstring(file["text"]).findtext("{*}desc").endswith(link)
    assert "file" not in tab.ask("download", name="../history.csv")


def test_the_tables_of_compared_runs_are_pythons(client):
    tab = client("model=election&compare=tamper:false").advance()
    model = ElectionModel(tamper=False, rng=1)
    model.run()
    collected = model.datacollector.get_model_vars_dataframe()
    honest = tab.table("history.csv").query("run == 'B · Tampering: Off'")
    assert list(honest["step"]) == list(collected.index)
    np.testing.assert_array_equal(honest.filter(regex=r"poll_\d"), np.stack(collected["poll"]))
    result = tab.table("result.csv")
    assert list(result["tamper"]) == [True, False]
    assert result["winner"][1] == honest["winner"].iloc[-1] == model.summary()["winner"]
    assert (result["seed"][1], result["radius"][1]) == (1, model.parameters.radius)


def test_a_learners_tables_name_each_bias_and_each_agent(client):
    tab = client("lesson=type-a").advance(50)
    beliefs, theta = tab.model.beliefs, tab.model.theta
    np.testing.assert_allclose(tab.table("agents.csv")["belief_0.75"], beliefs[:, 15])
    means = tab.table("agents-history.csv").filter(like="mean_")
    assert list(means) == ["mean_1", "mean_2", "mean_3", "mean_4"]
    np.testing.assert_allclose(means.iloc[-1], beliefs @ theta, rtol=1e-6)


def test_a_table_that_is_too_large_is_refused(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DOWNLOAD_CELLS", 1000)
    assert "up to 1,000" in client().ask("download", name="agents.csv")["notice"]


def test_a_million_steps_keep_a_bounded_history(client):
    tab = client("network=type_a&priors=figure&max_steps=1000000").advance()
    steps = tab.view.history.steps
    assert (steps[0], steps[-1]) == (0, 10**6)
    assert MOST_SAMPLES / 2 <= len(steps) <= MOST_SAMPLES + 2
    assert len(set(np.diff(steps[:-1]))) == 1


def test_a_run_stops_before_its_log_of_eras_grows_too_large(client, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ERAS", 20)
    tab = client("lesson=type-a").advance()
    assert tab.model.steps < 50_000
    assert "Stopped" in tab.ask("look")["frames"][0]["halted"]
    assert "Stopped" in tab.repeat(5)["note"]


def test_a_run_that_is_stopped_between_two_samples_can_still_be_drawn(client, monkeypatch):
    tab = client("network=type_a").advance(5000)
    [run] = tab.stage.runs
    stop = 5001 + (5001 % run.view.history.stride == 0)
    monkeypatch.setattr(run.view, "halted", lambda model: "Stopped" * (model.steps >= stop))
    run.hurry(stop - 5000)
    assert run.view.history.stride > 1
    assert tab.ask("look")["frames"][0]["halted"] == "Stopped"
