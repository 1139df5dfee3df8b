"""The server under a plain `solara run`: it loads nothing that a browser names, and carries on."""

import json
import os
import shutil
import threading
import urllib.error
import urllib.request
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from playwright.sync_api import expect

from tests.dashboard.browsing import PROJECT, Student, serving

KEEP_LAST_MESSAGE = """() => {
    const send = WebSocket.prototype.send;
    WebSocket.prototype.send = function (message) {
        window.sent = { message, again: send.bind(this) };
        send.call(this, message);
    };
}"""


@pytest.fixture(scope="module")
def mirror():
    """Stands in for the host that Solara would fetch missing assets from."""

    class Counting(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Counting) as server:
        server.asked = []
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    """A folder on the server's path, with a module that leaves a mark if it is imported."""
    folder = tmp_path_factory.mktemp("modules")
    (folder / "marker.py").write_text("open(__file__ + '.imported', 'w').close()\n")
    shutil.copy(PROJECT / "server.py", folder)
    return folder


@pytest.fixture(scope="module")
def plain(mirror, modules, tmp_path_factory):
    with serving(
        ("solara", "run", str(modules / "server.py"), "--no-check-version"),
        SOLARA_ASSETS_CDN=f"http://127.0.0.1:{mirror.server_port}/",
        SOLARA_HOME=str(tmp_path_factory.mktemp("home")),
        PYTHONPATH=os.pathsep.join(map(str, (modules, PROJECT))),
        PYTEST_CURRENT_TEST=None,  # Solara does not call home when it sees this
    ) as address:
        yield address


@pytest.fixture(scope="module")
def student(context, plain):
    return Student(context.new_page(), plain).open("model=pavlov")


def test_a_missing_asset_is_not_fetched(student, plain, mirror):
    student.page.locator(".chart svg").first.wait_for()
    with pytest.raises(urllib.error.HTTPError, match="404"):
        urllib.request.urlopen(f"{plain}/_solara/cdn/missing@1.0.0/index.js")
    assert mirror.asked == []


def test_a_message_cannot_name_a_class(student, modules):
    student.press("Reset")
    student.page.evaluate(KEEP_LAST_MESSAGE)
    student.press("Step")
    naming = json.loads(student.page.evaluate("sent.message"))
    naming["content"]["data"]["content"] = {"create_widget": ["marker", "A"], "props": {}, "id": ""}
    student.page.evaluate("message => sent.again(message)", json.dumps(naming))
    student.press("Step")
    assert student.step == 2  # so the message before it arrived
    assert not (modules / "marker.py.imported").exists()


def test_saving_a_file_leaves_the_tabs_as_they_are(student, modules):
    student.press("Reset")
    student.press("Step")
    with (modules / "server.py").open("a") as file:
        file.write("# saved\n")
    student.page.wait_for_timeout(1000)  # in which Solara would notice
    student.press("Step")
    assert student.step == 2


def test_the_page_comes_back_by_itself_when_another_server_takes_over(visit, proxy, plain):
    student = visit("model=election&seed=7")
    student.type("n_agents", "30")
    student.press("Step")
    proxy.cut()
    expect(student.page.get_by_role("status")).to_contain_text("cannot be reached")
    proxy.mend(plain)
    expect(student.counter).to_have_text("0")
    expect(student.control("n_agents")).to_have_value("30")
    student.press("Step")
    assert student.step == 1
