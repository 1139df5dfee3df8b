"""The server's half of the agreement with a browser."""

import pytest

from dashboard.protocol import MISHAP, Conversation


@pytest.fixture
def ask():
    conversation = Conversation()

    def answer(number, action, version=1, brief=True, **details):
        request = {"number": number, "version": version, "action": action, "brief": brief}
        return conversation.answer(request | {"details": details})

    answer(1, "open", query="model=pavlov")
    return answer


def test_a_request_acts_once_however_often_and_late_it_comes(ask):
    replies = [ask(number, "step") for number in (2, 2, 3, 2, 3)]
    assert [reply["number"] for reply in replies] == [2, 2, 3, 3, 3]
    assert [reply["frames"][0]["step"] for reply in replies] == [1, 1, 2, 2, 2]


def test_a_browser_that_shows_another_version_is_sent_everything(ask):
    everything = {"page", "scenes", "frames", "panels"}
    assert everything & set(ask(2, "step")) == {"frames"}
    ask(3, "change", name="model", text="election")
    assert everything <= set(ask(4, "step", version=1))
    assert "page" not in ask(5, "step", version=2)


@pytest.mark.parametrize(("action", "details"), [("_start", {}), ("repeat", {"total": -1})])
def test_a_malformed_request_gets_no_traceback(ask, action, details):
    assert ask(2, action, **details) == {"notice": MISHAP, "number": 2}
