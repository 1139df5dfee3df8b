"""Fork here, and the way back to an earlier step."""

import numpy as np
import pytest

from models import DeffuantModel, EchoChamberModel


def opinions(tab):
    return [run.model.values_of("opinion").tolist() for run in tab.stage.runs]


def marks(tab, run=0):
    series = tab.shown["panels"][run]["content"]["option"]["series"]
    return [mark["xAxis"] for mark in series[-1]["markLine"]["data"]]


@pytest.fixture
def forked(client):
    tab = client("model=deffuant").advance(4)
    tab.ask("fork")
    return tab


@pytest.fixture
def at_the_fork():
    model = DeffuantModel(rng=1)
    model.run(4)
    return model


def test_a_fork_with_nothing_changed_stays_with_its_run(forked):
    assert [frame["step"] for frame in forked.shown["frames"]] == [4, 4]
    first, second = opinions(forked.advance(20))
    assert first == second


@pytest.mark.parametrize(
    ("settings", "changes"),
    [
        ({"compare": "bound:0.5"}, {"bound": 0.5}),
        (
            {"compare": "intervention:zealot", "budget": "0.2", "who": "hubs"},
            {"intervention": "zealot", "budget": 0.2, "who": "hubs"},
        ),
    ],
)
def test_run_b_is_pythons_branch_and_the_address_holds_it(
    client, forked, at_the_fork, settings, changes
):
    for name, text in settings.items():
        assert forked.change(name, text)["problems"] == {}
    models = [at_the_fork, at_the_fork.branch(**changes)]
    for model in models:
        model.run(10)
    expected = [model.values_of("opinion").tolist() for model in models]
    assert opinions(forked.advance(10)) == expected
    assert expected[0] != expected[1]
    assert marks(forked, 0) == marks(forked, 1) == [4]
    linked = client(forked.page["address"]).seek()
    assert linked.stage.step == 4
    assert opinions(linked.advance(10)) == expected


def test_an_intervention_reaches_just_those_who_are_picked(forked):
    forked.change("compare", "intervention:zealot")
    for agent in 17, 3, 5, 5:
        forked.ask("pick", agent=agent)
    first, second = opinions(forked)
    assert np.flatnonzero(np.not_equal(first, second)).tolist() == [3, 17]
    assert forked.shown["frames"][1]["paint"]["rings"] == [3, 17]
    assert "budget" not in forked.controls
    assert "by their places" in forked.ask("pick", agent=100)["problems"]["pick"]


def test_going_back_and_forth_across_a_fork_repeats_both_runs(forked):
    forked.change("compare", "bound:0.5")
    later = opinions(forked.seek(30))
    model = DeffuantModel(rng=1)
    model.run(2)
    assert opinions(forked.seek(2)) == [model.values_of("opinion").tolist()] * 2
    assert opinions(forked.seek(30)) == later


def test_what_acts_only_at_set_up_cannot_change_at_a_fork(forked):
    assert "n_agents" not in dict(forked.page["form"]["second"]["differing"]["choices"])
    assert "only at set-up" in forked.change("compare", "n_agents:50")["problems"]["compare"]


def test_a_run_that_ends_before_its_fork_says_so(client):
    tab = client("model=echo-chamber&n_agents=60&fork=500&compare=intervention:mute").seek()
    model = EchoChamberModel(n_agents=60, rng=1)
    model.run()
    assert tab.summaries == [model.summary()] * 2
    assert "never forked" in tab.shown["frames"][1]["halted"]
    assert "3 of B's runs ended before the fork" in tab.repeat(3)["note"]
