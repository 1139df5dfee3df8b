"""Settings from an address or a control: what is accepted, what is refused, and what is kept."""

import numpy as np
import pytest

from models import ElectionModel, MediaBiasModel


def test_a_run_is_the_one_that_python_gives(client):
    tab = client("model=media-bias&n_agents=30&opponent_share=0.1&seed=7").advance(1234)
    model = MediaBiasModel(n_agents=30, opponent_share=0.1, rng=7)
    model.run(1234)
    np.testing.assert_allclose(tab.model.beliefs, model.beliefs, atol=1e-9)


def test_the_address_reproduces_the_run(client):
    first = client()
    changes = {"network": "1+2 2-3 1+3", "flip": "0-1", "partisans": "3:0.4", "seed": "9" * 18}
    for name, text in (changes | {"compare": "learning_rate:0.1", "steps_per_frame": "7"}).items():
        assert first.change(name, text)["problems"] == {}
    second = client(first.page["address"])
    assert second.page == first.page
    assert second.advance(300).summaries == first.advance(300).summaries


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("n_agents", "lots", "not a number"),
        ("n_agents", "nan", "not a number"),
        ("n_agents", "2.5", "not a whole number"),
        ("n_agents", "-3", "Agents = -3 must be at least 1."),
        ("n_agents", "1e9", "up to 5,000"),
        ("n_agents", "inf", "up to 5,000"),
        ("n_agents", "2", "Attachment = 3 is too large for Agents = 2: the most is 1."),
        ("n_agents", "1.000", "leave out the point"),
        ("attachment", "9999999", "Attachment = 9999999 is too large for Agents = 100"),
        ("n_bins", "5000", "up to 101"),
        ("max_steps", "1e8", "up to 10,000,000"),
        ("learning_rate", "0", "above 0"),
        ("true_bias", "-0.5", "from 0 to 1 for a coin"),
        ("true_bias", "-2", "from 0 to 1 for a coin"),
        ("priors", "figure", "needs Network to be “Type A (four agents)”"),
        ("network", "1 2", "signed links such as"),
        ("network", "1+2 2-1", "2 and 1 are both allies and opponents"),
        ("network", "small-world", "Did you mean “Small world”?"),
        ("network", "1+2 " * 600, "2,000 characters"),
        ("partisans", "900:0.4", "not a node"),
        ("signals", "0127", "row of digits"),
        ("seed", "-1", "whole number"),
        ("seed", "9" * 19, "whole number"),
        ("steps_per_frame", "10001", "10,000"),
        ("compare", "ties:20", "Run B: Ties cannot be compared: it needs Network"),
        ("compare", "n_agents:1e9", "up to 5,000"),
        ("compare", "agent_class:os.system", "no parameter"),
        ("flip", "0-1", "small signed network"),
        ("agent_class", "os.system", "no parameter"),
        ("collect_every", "1", "no parameter"),
        ("model", "elections", "Did you mean “election”"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_value_is_explained_and_changes_nothing(client, name, text, said):
    tab = client().advance(5)
    address = tab.page["address"]
    assert said in tab.change(name, text)["problems"][name]
    assert (tab.model.steps, tab.page["address"]) == (5, address)

    linked = client(f"opponent_share=0.5&{name}={text.replace('+', '%2B')}")
    assert list(linked.opened["problems"]) == [name]
    assert linked.model.parameters.opponent_share == 0.5


def test_too_many_links_are_refused(client):
    assert (
        "400,000" in client("n_agents=5000").change("attachment", "4000")["problems"]["attachment"]
    )
    assert client("network=complete&n_agents=5000").model.parameters.n_agents == 100


def test_controls_that_cannot_apply_are_hidden(client):
    tab = client("model=election&confidence=7")
    assert {"radius", "repeats"} <= set(tab.controls)
    assert not {"confidence", "ties"} & set(tab.controls)
    assert tab.page["form"]["unused"] == ["Confidence = 7"]
    tab.change("compare", "voters:fixed")
    assert {"confidence", "repeats"} <= set(tab.controls)


def test_a_setting_that_another_rules_out_gives_way_with_a_word(client):
    tab = client("lesson=type-a")
    assert "Priors was reset" in tab.change("network", "lattice")["notice"]
    assert tab.model.parameters.n_agents == 100


def test_the_pace_does_not_restart_the_run(client):
    tab = client().advance(5)
    assert tab.change("steps_per_frame", "100")["frames"][0]["step"] == 5
    assert tab.tab.plan.steps_per_frame == 100


def test_compared_runs_share_a_seed_and_differ_in_one_setting(client):
    tab = client("model=election&seed=4")
    tab.change("compare", tab.page["form"]["first_comparison"])
    models = [ElectionModel(tamper=tamper, rng=4) for tamper in (True, False)]
    for model in models:
        model.run()
    assert tab.advance().summaries == [model.summary() for model in models]
    assert [run["caption"] for run in tab.page["runs"]] == [
        "A · Tampering: On",
        "B · Tampering: Off",
    ]


@pytest.mark.parametrize("query", ["lesson=type-a", "n_agents=12"])
def test_a_flip_changes_one_sign_and_nothing_else(client, query):
    tab = client(query)
    before, priors = tab.frame["links"], tab.model.beliefs.copy()
    assert tab.ask("flip", link=before["ends"][2])["scenes"] == tab.opened["scenes"]
    after = tab.frame["links"]
    assert after["ends"] == before["ends"]
    assert np.flatnonzero(np.not_equal(after["kinds"], before["kinds"])).tolist() == [2]
    np.testing.assert_allclose(tab.model.beliefs, priors)
    assert "flip" not in tab.change("network", "type_b")["page"]["address"]


def test_unflipping_brings_back_the_parameters_of_the_network(client):
    tab = client("n_agents=12&opponent_share=0.5")
    tab.change("flip", "0-1")
    assert tab.controls["opponent_share"]["value"] == "0.5"
    assert tab.change("flip", "")["frames"] == tab.opened["frames"]


@pytest.mark.parametrize(
    ("name", "text", "value"),
    [
        ("n_agents", "1,000", 1000),
        ("max_steps", "1 000 000", 10**6),
        ("learning_rate", "0,125", 0.125),
        ("true_bias", "0,5", 0.5),
    ],
)
def test_numbers_are_read_as_people_write_them(client, name, text, value):
    tab = client()
    assert tab.change(name, text)["problems"] == {}
    assert getattr(tab.model.parameters, name) == value


def test_what_a_mailer_adds_to_a_link_is_no_error(client):
    tab = client("lesson=dog&utm_source=mail&fbclid=1")
    assert (tab.opened["problems"], tab.page["address"]) == (
        {},
        client("lesson=dog").page["address"],
    )


@pytest.mark.parametrize(
    ("query", "name", "text", "said"),
    [
        ("model=election&ghost=3", "target", "3", "Ghost = “3” must differ from the target."),
        ("lesson=more-ties", "n_agents", "100", "Run B: Ties = 200 is too large for Agents = 100"),
        ("model=election", "ghost_rank", "99", "Ghost rank = 99 is past the last of the 10"),
        ("model=election&voters=fixed&compare=confidence:9", "voters", "neural", "to be “Fixed”"),
    ],
)
def test_a_value_that_clashes_with_another_is_refused_and_wipes_nothing(
    client, query, name, text, said
):
    tab = client(query).advance(2)
    reply = tab.change(name, text)
    assert said in reply["problems"][name]
    assert (reply["frames"][0]["step"], reply["version"]) == (2, tab.opened["version"])


def test_a_setting_outlasts_a_visit_to_where_it_does_not_apply(client):
    tab = client("model=election&voters=fixed&confidence=9")
    tab.change("voters", "neural")
    assert client(tab.page["address"]).change("voters", "fixed")["page"] == tab.opened["page"]


def test_a_setting_that_only_run_b_uses_shows_its_value(client):
    tab = client("lesson=tampered-poll")
    tab.change("poll_floor", "maximum")
    assert (
        tab.controls["poll_floor"]["value"]
        == tab.stage.runs[1].model.parameters.poll_floor
        == "maximum"
    )


def test_a_slider_offers_only_what_would_be_taken(client):
    assert client().controls["true_bias"]["slider"] == [0, 1]
    assert client("signal_type=die").controls["true_bias"]["slider"] == [-1, 1]


def test_a_lesson_owns_up_to_a_change_and_goes_with_its_network(client):
    tab = client("lesson=type-a")
    assert not tab.change("steps_per_frame", "1")["page"]["story"]["changed"]
    assert tab.change("learning_rate", "0.1")["page"]["story"]["changed"]
    assert tab.change("network", "type_b")["page"]["story"]["lesson"] is None
    assert "lesson" not in tab.page["address"]
