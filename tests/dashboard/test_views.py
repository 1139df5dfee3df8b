"""What the plots and the inspector say, held against the models."""

import numpy as np
import pytest

from dashboard.legends import STAR
from dashboard.wording import ordinal
from models import MediaBiasModel
from models.catalog import SHIPPED


@pytest.mark.parametrize(
    "query",
    [
        *(f"model={name}" for name in SHIPPED),
        "network=complete&n_agents=1",
        "network=erdos_renyi&mean_degree=0&n_agents=9&n_bins=2",
        "signal_type=die&network=small_world&partisans=0:0.5&min_dwell=1",
        "signals=101&network=type_c",
        "model=echo-chamber&network=1-2",
        "model=echo-chamber&p_declare=0&decision=matching",
        "model=echo-chamber&network=lattice&n_agents=15&source=0&direction=prior",
        "model=election&voters=fixed&confidence=inf&n_candidates=3&radius=0",
        "model=election&n_agents=1&control=shuffled&n_candidates=30",
        "model=pavlov&interference=true&weight_range=100&max_steps=10",
    ],
)
def test_everything_can_be_drawn_at_any_stage(client, query):
    tab = client(query)
    [scene] = tab.opened["scenes"]
    assert tab.opened["problems"] == {}
    for steps in (0, 1, 1, 300):
        tab.advance(steps)
        for agent in (0, len(scene["labels"]) - 1):
            assert tab.why(agent)["lines"]
            assert "nan" not in str(tab.why(agent)).replace("nant", "")
            assert all(tab.panel(name)["title"] for name in tab.page["panels"][:-3])
        paint = tab.frame["paint"]
        assert len(paint["shades"]) == len(scene["labels"])
        assert set(paint["shades"]) <= set(range(len(tab.frame["legend"]["palette"])))


def test_a_learners_belief_is_shown_before_and_after_the_toss_and_its_peers(client):
    tab = client("network=type_b&priors=figure&signals=11").advance(1)
    assert tab.why(0)["table"] == [
        ["Belief that the bias is", "0.4", "0.6", "Mean"],
        ["Before the toss", "0.500", "0.500", "0.500"],
        ["After heads", "0.400", "0.600", "0.520"],
        ["Allies show, on average", "0.700", "0.300", "0.460"],
        ["After its peers", "0.475", "0.525", "0.505"],
    ]


def test_before_means_one_step_ago_however_many_a_frame_takes(client):
    tab = client("n_agents=20&max_steps=500").advance()
    model = MediaBiasModel(n_agents=20, rng=1)
    model.run(499)
    np.testing.assert_allclose(tab.view.before["belief"], model.beliefs, atol=1e-9)


def test_a_users_numbers_obey_bayes_rule(client):
    tab = client("model=echo-chamber&n_agents=60").advance()
    for user in np.flatnonzero(tab.view.of_all("belief")).tolist():
        rows = tab.why(user)["table"][1:]
        prior, _, _, if_true, posterior = (float(value) for _, value in rows)
        odds = prior * if_true / (prior * if_true + (1 - prior) * (1 - if_true))
        assert posterior == pytest.approx(odds, abs=0.01)


def test_chance_is_what_shuffling_the_beliefs_gives(client):
    tab = client("model=echo-chamber&n_agents=60").advance(4)
    decided = tab.view.of_all("belief")[tab.view.of_all("belief") != 0]
    agreeing = np.equal.outer(decided, decided)[np.triu_indices(len(decided), 1)]
    assert tab.frame["readout"]["By chance"] == f"{agreeing.mean():.1%}"


def test_a_measure_has_one_name_above_the_network_and_in_repeat(client):
    tab = client("model=echo-chamber&n_agents=60&p_declare=0.1&seed=1")
    estimates = {row["title"]: row["estimates"][0]["value"] for row in tab.repeat(1)["rows"]}
    tab.change("seed", str(tab.tab.repeated.seed(0)))
    readout = tab.advance().frame["readout"]
    [shared] = set(readout) & set(estimates)
    assert readout[shared] == estimates[shared]


def test_the_source_is_not_an_undecided_user(client):
    tab = client("model=echo-chamber&network=complete&n_agents=20")
    assert tab.frame["readout"]["Undecided users"] == "20"
    assert tab.advance().frame["readout"]["Undecided users"] == "0"


@pytest.mark.parametrize("model", ["echo-chamber", "election"])
def test_hostile_links_that_count_as_ties_are_owned_up_to(client, model):
    assert "plain ties: 1 of 2" in client(f"model={model}&network=1%2B2+2-3").frame["note"]
    assert client(f"model={model}&network=1%2B2").frame["note"] == ""


def test_the_value_that_is_cut_to_zero_is_shown(client):
    # Sure of 0.6 against an opponent sure of 0.75: 0 + 0.25 × −(1 − 0) in the opponent's bin.
    tab = client("network=1-2&partisans=2:0.75&signals=1")
    tab.model.agent_at(1).belief = tab.model.theta == 0.6
    assert tab.advance().why(0)["table"][-2:] == [
        ["After its peers", "1.250", "−0.250", "0.562"],
        ["Cut at 0 and rescaled", "1.000", "0", "0.600"],
    ]


def test_the_pale_learners_are_those_who_favour_the_truth_and_partisans_are_stars(client):
    tab = client("partisans=7:0.4").advance(30)
    paint, palette = tab.frame["paint"], tab.frame["legend"]["palette"]
    pale = np.array(palette)[paint["shades"]] == "#f4f1e8"
    assert 0 < pale.mean() == tab.model.summary()["share_correct"]
    assert np.flatnonzero(np.equal(paint["shapes"], STAR)).tolist() == [7]


def test_a_voters_reasons_add_up_and_name_whom_it_left(client):
    tab = client("model=election").advance(1)
    before = [voter.ballot for voter in tab.model.agents]
    tab.advance(1)
    for voter in tab.model.agents:
        why = tab.why(voter.index)
        rows, ranking = why["table"][1:], list(voter.ranking)
        poll, now, noted, own, score = np.array([row[1:6] for row in rows], int).T
        np.testing.assert_array_equal(score, poll + now - noted - own)
        np.testing.assert_array_equal(score, voter.believed_scores[ranking])
        assert now.min() >= 0
        assert now.sum() == noted.sum() == len(voter.neighbors)
        place = [row[6] for row in rows].index("yes")
        assert ranking[place] == voter.ballot
        assert why["lines"][0].endswith(f"its {ordinal(place + 1)} choice.")
        left = f"It left {before[voter.index]}"
        assert why["lines"][0].startswith(left) == (voter.ballot != before[voter.index])


def test_a_confidence_is_never_rounded_up_to_a_whole_vote(client):
    tab = client("model=election&voters=fixed&confidence=6.996").advance(1)
    assert "confidence 6.996," in " ".join(tab.why(0)["lines"])


def test_every_stable_era_is_drawn_at_its_full_length(client):
    tab = client("lesson=type-c").advance()
    eras = tab.model.dwell_times().query("agent == 1 and kind == 'stable'")
    stable, turbulent = (
        [span[:2] for span in series["data"] if span[2] == 0]
        for series in tab.panel("Eras")["option"]["series"]
    )
    assert stable[:-1] == np.column_stack((eras["start"], eras["start"] + eras["length"])).tolist()
    assert np.diff(stable + turbulent).sum() == tab.model.steps


def test_the_dwell_histogram_counts_every_era_and_the_open_ones(client):
    tab = client("lesson=type-c").advance()
    eras = tab.model.dwell_times().query("agent == 1").groupby("kind")["length"]
    chart = tab.panel("Dwell times")
    counts = [sum(filter(None, each["data"])) for each in chart["option"]["series"]]
    assert counts == [*eras.count(), 1]
    assert f"longest {eras.max()['stable']:,}" in chart["note"]
