"""Each lesson shows what its text says. If a change moves the random numbers, pick a new seed."""

import numpy as np
import pytest

from dashboard.legends import STAR
from dashboard.lessons import LESSONS
from models.catalog import SHIPPED


def row(report, outcome):
    return next(each for each in report["rows"] if each["name"] == outcome)


def means(report, outcome):
    return [each["bar"][0] for each in row(report, outcome)["estimates"]]


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_opens_cleanly(client, name):
    tab, lesson = client(f"lesson={name}"), LESSONS[name]
    assert tab.opened["problems"] == {}
    assert tab.tab.plan.settings == lesson.settings | {"lesson": name}
    assert lesson.panel in ("", tab.opened["panels"][0]["name"])
    assert tab.opened["panels"][0]["content"]["option"]  # a plot, with something to show


def test_the_wrong_opponent_settles_first(client):
    tab = client("lesson=wrong-first").advance()
    favoured = tab.model.theta[tab.model.beliefs.argmax(axis=1)]
    first, second = tab.model.behavior()["learning_time"]
    assert favoured[0] != favoured[1] == 0.6
    assert 5 * first < second


@pytest.mark.parametrize("kind", "ABC")
def test_agent_one_is_intermittent_of_the_lessons_type(client, kind):
    behavior = client(f"lesson=type-{kind.lower()}").advance().model.behavior()
    assert behavior["type"][0] == kind


def test_type_c_swings_between_two_wrong_biases_and_ends_at_the_lower(client):
    course = client("lesson=type-c").advance().view.history["each mean"][:, 0]
    assert np.count_nonzero(np.diff(course > 0.6)) >= 4
    assert course.max() == pytest.approx(0.7)
    np.testing.assert_allclose(course[-len(course) // 4 :], 0.5, atol=1e-3)


@pytest.mark.parametrize("name", ["echo-chambers", "more-ties"])
def test_only_the_first_run_has_echo_chambers(client, name):
    first, second = client(f"lesson={name}").advance().summaries
    assert first["like_minded"] > 0.8
    assert second["like_minded"] < 0.56
    assert 0.3 < first["support"] < 0.7  # two camps, and not one that won


def test_the_papers_text_gives_no_echo_chambers(client):
    first, _ = client("lesson=echo-chambers&direction=prior").advance().summaries
    assert first["like_minded"] < 0.55


def test_the_target_wins_only_with_the_tampered_poll(client):
    tab = client("lesson=tampered-poll").advance()
    honest, tampered = tab.summaries
    assert tab.model.true_count.max() == 100  # everyone is behind one leader
    assert (honest["target_won"], tampered["target_won"]) == (False, True)


def test_only_the_popular_ghost_wins(client):
    unpopular, popular = client("lesson=backfire").advance().summaries
    assert (unpopular["target_won"], popular["ghost_won"]) == (True, True)


def test_a_favourites_win_is_no_black_swan(client):
    tab = client("lesson=backfire")
    assert row(tab.repeat(2), "ghost_won")["title"] == "Ghost wins"
    tab.change("compare", "")
    assert row(tab.repeat(2), "ghost_won")["title"] == "Ghost wins (black swans)"


def test_the_black_swan_is_carried_by_the_marked_voters_who_prefer_the_target(client):
    tab = client("lesson=black-swans").advance()
    model = tab.model
    gave_up = [
        voter.index
        for voter in model.agents
        if voter.ballot == model.ghost
        and list(voter.ranking).index(model.target) < list(voter.ranking).index(model.ghost)
    ]
    assert np.flatnonzero(np.equal(tab.frame["paint"]["shapes"], STAR)).tolist() == gave_up
    assert tab.frame["readout"]["Prefer the target, vote for the ghost"] == str(len(gave_up))
    assert 0 < model.true_count[model.ghost] - model.true_count[model.target] < 2 * len(gave_up)
    assert "seed was chosen" in LESSONS["black-swans"].note


def test_black_swans_need_uneven_confidence(client):
    tab = client("lesson=black-swans&control=shuffled&compare=control:equalised")
    shuffled, equalised = means(tab.repeat(1000), "ghost_won")
    assert 0.06 < shuffled < 0.15
    assert equalised < 0.05


def test_the_dog_learns_to_salivate_at_the_bell_and_at_nothing(client):
    [summary] = client("lesson=dog").advance().summaries
    assert min(summary.values()) > 0.9


def test_four_hubs_capture_everyone_and_four_leaves_do_not(client):
    leaves, hubs = client("lesson=capture").advance().stage.runs
    assert [len(run.model.reached) for run in (leaves, hubs)] == [4, 4]
    assert hubs.model.beliefs[:, 10] == pytest.approx(1)  # the bin of 0.5
    wavering = leaves.view.history["each mean"][-200:].mean(axis=1)
    assert 0.5 < wavering.min() < 0.54 < 0.57 < wavering.max() < 0.6


def test_inoculating_a_tenth_mixes_the_camps_and_muting_them_does_not(client):
    tab = client("lesson=remedies").advance()
    plain, inoculated = (each["like_minded"] for each in tab.summaries)
    assert len(tab.shown["frames"][1]["paint"]["rings"]) == 100
    assert round(100 * (plain - inoculated)) == 12
    tab.change("compare", "intervention:mute")
    plain, muted = means(tab.repeat(20), "like_minded")
    assert muted == pytest.approx(plain, abs=0.02)


def test_a_blackout_hands_the_targets_win_to_the_ghost(client):
    usual, dark = client("lesson=blackout").advance().summaries
    assert (usual["target_won"], dark["ghost_won"]) == (True, True)


@pytest.mark.parametrize(
    ("query", "clusters"),
    [("consensus", [1]), ("camps", [4]), ("open-minds", [2, 1])],
)
def test_a_classic_ends_in_as_many_camps_as_its_lesson_says(client, query, clusters):
    assert [each["clusters"] for each in client(f"lesson={query}").advance().summaries] == clusters


def test_stubborn_people_never_agree(client):
    [summary] = client("lesson=consensus&stubbornness=0.3").advance().summaries
    assert summary["spread"] > 0.05


def test_one_side_dies_out_by_drift_and_under_little_noise(client):
    assert client("lesson=drift").advance().summaries[0]["spread"] == 0
    quiet, noisy = (each["mean_opinion"] for each in client("lesson=noise").advance().summaries)
    assert abs(noisy - 0.5) < 0.1 < 0.4 < abs(quiet - 0.5)


def test_much_unfollowing_breaks_the_network_and_keeps_most_opinions(client):
    tab = client("lesson=unfollow").advance()
    seldom, often = (each["largest_community"] for each in tab.summaries)
    assert often < 0.3 < 0.9 < seldom
    one, many = (np.bincount(run.model.values_of("opinion")) for run in tab.stage.runs)
    assert one.max() > 90
    assert np.count_nonzero(many) > 5


def test_the_menu_has_every_model_with_its_lessons(client):
    menu = client().page["menu"]
    assert [group["model"] for group in menu if group["lessons"]] == list(SHIPPED)
    assert sorted(name for group in menu for name in group["lessons"]) == sorted(LESSONS)
