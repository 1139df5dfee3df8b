"""A dashboard server and a Chromium to drive it, for the tests and for the benchmark."""

# mypy: allow-untyped-defs

import os
import shutil
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from playwright.sync_api import sync_playwright

PROJECT = Path(__file__).parents[2]
SERVE = ("dashboard.launch", "serve")
PATIENCE_SECONDS = 180  # the first run of a model compiles it
GO_TO = """query => {
    history.pushState(null, "", `?${query}`);
    dispatchEvent(new PopStateEvent("popstate"));
}"""
QUIET_FLAGS = [
    *("--disable-quic", "--disable-background-networking", "--disable-component-update"),
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


def find_chromium():
    return shutil.which("chromium") or shutil.which("chromium-browser")


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium(), args=QUIET_FLAGS)
        yield browser
        browser.close()


@contextmanager
def serving(command=SERVE, **environment):
    """Run `python -m` with that command on a free local port, and give its address."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    environment = (
        os.environ
        | {"SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false", "OPINION_LAB_WARM_UP": "0"}
        | environment
    )
    server = subprocess.Popen(
        [sys.executable, "-m", *command, "--host=127.0.0.1", f"--port={port}", "--no-open"],
        cwd=PROJECT,
        env={name: value for name, value in environment.items() if value is not None},
        stdout=subprocess.DEVNULL,
    )
    try:
        address = f"http://127.0.0.1:{port}"
        _wait_for(address, server)
        yield address
    finally:
        server.kill()
        server.wait()


def _wait_for(address, server):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while server.poll() is None and time.monotonic() < deadline:
        with suppress(OSError), urllib.request.urlopen(f"{address}/readyz"):
            return
        time.sleep(0.1)
    raise RuntimeError("the server did not start")


class Student:
    """One tab of the dashboard. Each action waits for the page to take it in."""

    def __init__(self, page, address):
        self.page, self.address = page, address
        self.counter = page.get_by_test_id("step-count")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)

    def open(self, query=""):
        self.page.goto(f"{self.address}/?{query}")
        self.settle()
        return self

    def go_to(self, query=""):
        """As Back or Forward would, which spares loading the page again."""
        self.page.evaluate(GO_TO, query)
        self.settle()
        return self

    def settle(self):
        self.page.wait_for_selector(
            ".lab[aria-busy=false] :is(.panel, .missing, .failure)", state="attached"
        )

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()
        self.settle()

    def run_to_the_end(self):
        self.button("Run to the end").click()
        self.wait_for_the_end()

    def wait_for_the_end(self):
        self.page.get_by_text("steps: finished").wait_for()
        self.settle()

    def wait_for_step(self, step):
        past = "([counter, step]) => counter.textContent >= step"
        self.page.wait_for_function(past, arg=[self.counter.element_handle(), step])

    def follow(self, title):
        """Open a lesson or a model from the menu."""
        self.button("Lessons").click()
        self.page.get_by_role("link", name=title, exact=True).click()
        self.settle()

    def look_at(self, panel):
        self.page.get_by_role("tab", name=panel, exact=True).first.click()
        self.settle()

    def control(self, name):
        """The setting's field, brought into view."""
        if self.button("Settings").get_attribute("aria-expanded") == "false":
            self.button("Settings").click()
        field = self.page.locator(f"#setting-{name}")
        field.evaluate("field => field.closest('details')?.setAttribute('open', '')")
        return field

    def upload(self, name, file_name, text):
        file = {"name": file_name, "mimeType": "text/plain", "buffer": text.encode()}
        self.page.get_by_label(f"Upload a file: {name}").set_input_files(file)
        self.settle()

    def saved(self, button):
        """The name and the content of the file that a button saves."""
        with self.page.expect_download() as download:
            button.click()
        return download.value.suggested_filename, download.value.path().read_bytes()

    def readout(self, run=0):
        figures = self.page.locator(".readout").nth(run)
        titles, values = (figures.locator(part).all_inner_texts() for part in ("dt", "dd"))
        return dict(zip(titles, values, strict=True))

    def type(self, name, text):
        self.control(name).fill(text)
        self.control(name).press("Enter")
        self.settle()

    @property
    def step(self):
        return int(self.counter.inner_text())
