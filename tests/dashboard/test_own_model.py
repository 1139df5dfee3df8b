"""`opinion-lab serve FILE.py`."""

import numpy as np
import pytest

from dashboard import shelf

SUBCLASS = """
from models import EchoChamberModel, outcome


class Counted(EchoChamberModel):
    @outcome("Twice the steps")
    def twice(self):
        return 2 * self.steps
"""


def edit(file, old, new):
    """Gives the number of the line."""
    text = file.read_text()
    file.write_text(text.replace(old, new))
    return text[: text.index(old)].count("\n") + 1


def test_a_model_gets_controls_plots_colours_an_inspector_and_its_code(client, own_file):
    tab = client().advance(3)
    states, heard = (tab.model.values_of(name) for name in ("state", "heard"))
    assert tab.page["story"]["question"] == "A rumour spreads."
    assert tab.controls["rate"]["slider"] == [0, 1]
    assert ["warn", "Warn"] in tab.controls["intervention"]["choices"]
    shares = tab.panel("Outcomes")["option"]["series"][0]["data"]
    assert (shares[0], shares[3]) == ([0, 3], [3, np.count_nonzero(states == "teller")])
    keys = [key["title"] for key in tab.frame["legend"]["keys"]]
    assert [keys[shade] for shade in tab.frame["paint"]["shades"]] == list(states)
    tab.change("colour", "heard")
    assert np.all(np.diff(np.array(tab.frame["paint"]["shades"])[heard.argsort()]) >= 0)
    why = tab.why(0)
    assert (why["table"][1][::2], why["verbs"]) == (["heard", str(heard[0])], ["listen"])
    assert "chance_from" in str(tab.ask("read", part="Rules")["panels"][0]["content"]["pieces"])


def test_a_subclass_of_ours_keeps_our_plots_and_adds_its_outcomes(client, own_file):
    own_file.write_text(SUBCLASS)
    tab = client("n_agents=60").advance(2)
    assert {"Clustering", "Outcomes"} <= set(tab.page["panels"])
    assert tab.frame["readout"]["Twice the steps"] == "4"


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("self.heard += tellers", "self.heard += tellers +", "SyntaxError"),
        ("agent_class = Gossip", "agent_class = Gosip", "NameError"),
        ("self.heard = 0", "raise SystemExit('no')", "SystemExit"),
    ],
)
def test_an_error_shows_its_line_and_a_mended_file_comes_back_at_the_same_step(
    client, own_file, old, new, said
):
    tab = client("rate=0.3").advance(3)
    frame, line = tab.frame, edit(own_file, old, new)
    fault = tab.ask("check")["page"]["failure"]
    assert (fault["file"], fault["line"]) == ("rumour.py", line)
    assert said in fault["message"]
    assert dict(fault["excerpt"])[line].strip() == new
    assert str(own_file.parent) not in str(tab.shown)
    edit(own_file, new, old)
    assert tab.ask("check")["page"]["failure"] is None
    assert tab.seek().frame == frame


def test_saving_the_file_runs_the_new_code(client, own_file):
    tab = client().advance(2)
    edit(own_file, "index < 3", "index < 100")
    tab.ask("check")
    assert (tab.seek().frame["step"], tab.frame["readout"]["Tellers"]) == (2, "100.0%")


def test_an_error_in_a_step_stops_the_run_and_repeat_at_its_line(client, own_file):
    line = edit(own_file, "+= tellers", "+= tellers // (3 - self.model.steps)")
    tab = client().advance()
    assert (tab.frame["step"], tab.frame["fault"]["line"]) == (2, line)
    assert f"rumour.py, line {line}: ZeroDivisionError" in tab.repeat(2)["note"]


def test_a_browser_cannot_name_another_file(client, own_file):
    other = own_file.with_name("other.py")
    other.write_text("open(__file__ + '.ran', 'w').close()")
    for name in str(other), "other.py", "rumour.py:Gossip":
        assert "not one of ours" in client().change("model", name)["problems"]["model"]
        assert client(f"model={name}").page["model"] == shelf.first()
    assert not other.with_name("other.py.ran").exists()
