"""The Solara page: one Vue widget, joined to a `Tab` of its own."""

import threading
from functools import cache
from pathlib import Path
from typing import Any

import ipyvue
import solara
from solara.server.kernel_context import without_context

from dashboard import hosting
from dashboard.protocol import Conversation, as_json
from models.catalog import SHIPPED, find_model

WEB = Path(__file__).parent / "web"

hosting.configure()
_warm = threading.Event()  # every model is compiled


class Lab(ipyvue.VueTemplate):
    template_file = str(WEB / "page.vue")

    def __init__(self, **traits: Any) -> None:
        for part in WEB.glob("lab-*.vue"):
            ipyvue.register_component_from_string(part.stem, part.read_text(encoding="utf-8"))
        super().__init__(**traits)
        self._conversation = Conversation()

    def vue_request(self, request: Any, buffers: list[memoryview] | None = None) -> None:
        reply = self._conversation.answer(request, bytes(buffers[0]) if buffers else None)
        self.send({"method": "reply", "args": [as_json(reply | {"warm": _warm.is_set()})]})
        _start_warming_up()


@cache
def _start_warming_up() -> None:
    """Once the first page is up, load or compile the other models before anyone waits for them."""

    def warm_up() -> None:
        for name in SHIPPED:
            find_model(name).model(rng=0, collect_every=0).run(2)
        _warm.set()

    with without_context():  # or the thread would keep this tab alive
        threading.Thread(target=warm_up, daemon=True).start()


@solara.component
def Page() -> None:
    solara.Title("Opinion Lab")
    for sheet in sorted(WEB.glob("*.css")):
        solara.Style(sheet.read_text(encoding="utf-8"))
    Lab.element()


@solara.component
def Layout(children: list[Any]) -> None:
    """In place of Solara's own, which adds bars and margins."""
    solara.Div(children=children)
