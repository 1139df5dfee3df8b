import io
import json
import os
import shutil
from pathlib import Path

import pandas as pd
import pytest
from playwright.sync_api import expect

from dashboard import shelf
from dashboard.protocol import MISHAP, Conversation, as_json
from tests.dashboard.browsing import (
    PATIENCE_SECONDS,
    SERVE,
    Student,
    chromium,
    find_chromium,
    serving,
)
from tests.dashboard.proxy import Proxy

OWN_MODEL = Path(__file__).with_name("rumour.py")

expect.set_options(timeout=1000 * PATIENCE_SECONDS)


class Client:
    """A tab without a browser. It sees the same JSON."""

    def __init__(self, query=""):
        self.conversation, self.shown = Conversation(), {"number": 0, "version": -1}
        self.tab = self.conversation.tab
        self.opened = self.ask("open", query=query, origin="http://lab.test/")

    def ask(self, action, content=None, brief=False, **details):
        message = {"number": self.shown["number"] + 1, "version": self.shown["version"]}
        message |= {"action": action, "details": details, "brief": brief}
        reply = json.loads(as_json(self.conversation.answer(message, content)))
        assert reply.get("notice") != MISHAP
        earlier = [*self.shown.get("frames", []), {}, {}]
        self.shown |= reply
        self.shown["frames"] = [
            old | new
            for old, new in zip(earlier, reply.get("frames", self.shown["frames"]), strict=False)
        ]
        return reply

    def keep_asking(self, action, **details):
        while (reply := self.ask(action, brief=True, **details))["status"]["going"][action]:
            pass
        return reply

    def change(self, name, text):
        return self.ask("change", name=name, text=text)

    def upload(self, name, file_name, text):
        return self.ask("upload", text.encode(), name=name, file_name=file_name)

    def advance(self, steps=10**9):
        return self.seek(min(self.stage.step + steps, 10**7))

    def seek(self, step=None):
        self.ask("seek", step=step, brief=True)
        self.keep_asking("seek")
        self.ask("look")
        return self

    def repeat(self, total):
        self.keep_asking("repeat", total=total)
        return self.panel("Repeat")

    def explore(self):
        assert not self.keep_asking("explore").get("problems")
        return self.panel("Explore")

    def panel(self, name):
        return self.ask("look", panel=name)["panels"][0]["content"]

    def why(self, agent):
        return self.ask("select", agent=agent)["panels"][0]["content"]

    def table(self, name):
        text = self.ask("download", name=name)["file"]["text"]
        return pd.read_csv(io.BytesIO(text.encode()))

    @property
    def stage(self):
        return self.tab.stage

    @property
    def page(self):
        return self.shown["page"]

    @property
    def scene(self):
        return self.shown["scenes"][0]

    @property
    def frame(self):
        return self.shown["frames"][0]

    @property
    def model(self):
        return self.stage.runs[0].model

    @property
    def view(self):
        return self.stage.runs[0].view

    @property
    def summaries(self):
        return [run.model.summary() for run in self.stage.runs]

    @property
    def controls(self):
        form = self.page["form"]
        every = [*form["controls"], *(form["second"]["controls"] if form["second"] else [])]
        return {control["name"]: control for control in every}


@pytest.fixture
def client():
    return Client


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    """A user's model, which is put on the shelf as `opinion-lab serve` does."""
    monkeypatch.setattr(shelf, "SECONDS_BETWEEN_LOOKS", 0)
    shelf.put_first(file := shutil.copy(OWN_MODEL, tmp_path))
    yield Path(file)
    shelf.put_first(None)


@pytest.fixture(scope="module")
def context():
    """It ends with its module, since Playwright keeps an event loop running in this thread."""
    if not find_chromium():
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSER") == "1" else pytest.skip
        give_up("there is no chromium on PATH")
    with chromium() as launched:
        yield launched.new_context(has_touch=True)


@pytest.fixture(scope="session")
def served_file(tmp_path_factory):
    return Path(shutil.copy(OWN_MODEL, tmp_path_factory.mktemp("served")))


@pytest.fixture(scope="session")
def address(served_file):
    with serving((*SERVE, str(served_file))) as served:
        yield served


@pytest.fixture(scope="module")
def lasting_proxy(address):
    with Proxy(address) as between:
        yield between


@pytest.fixture
def proxy(lasting_proxy, address):
    lasting_proxy.meddle()
    lasting_proxy.mend(address)
    return lasting_proxy


@pytest.fixture(scope="module")
def faults():
    """Any request of another host, and any script's failure."""
    return []


@pytest.fixture(scope="module")
def lasting_student(context, faults, lasting_proxy):
    def note_error(said):
        is_outage = "net::ERR" in said.text or "WebSocket connection" in said.text
        if said.type == "error" and not is_outage:
            faults.append(said.text)

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(f"{lasting_proxy.address}/"):
            faults.append(f"outside request: {request.url}")

    page = context.new_page()
    page.on("pageerror", faults.append)
    page.on("console", note_error)
    page.on("request", note_request)
    return Student(page, lasting_proxy.address).open("lesson=dog")


@pytest.fixture
def visit(lasting_student, proxy, faults):
    """Takes one lasting tab to an address, through the proxy. Loading a page costs seconds."""

    def go_to(query, width=1366, height=768):
        student = lasting_student
        student.page.bring_to_front()
        student.page.set_viewport_size({"width": width, "height": height})
        student.follow("The dog")  # so that nothing is left of the last test's set-up or view
        return student.go_to(query)

    yield go_to
    found, faults[:] = [*faults], []
    assert not found, "\n".join(map(str, found))
