"""The Solara page: one Vue widget, joined to a `Tab` of its own."""

from pathlib import Path
from typing import Any

import ipyvue
import solara
from solara.server.kernel_context import without_context

from dashboard import hosting, warming
from dashboard.protocol import Conversation, as_json

WEB = Path(__file__).parent / "web"

hosting.configure()
with without_context():  # or the thread would be tied to whichever one imported this
    warming.start()


class Lab(ipyvue.VueTemplate):
    template_file = str(WEB / "page.vue")

    def __init__(self, **traits: Any) -> None:
        for part in WEB.glob("lab-*.vue"):
            ipyvue.register_component_from_string(part.stem, part.read_text(encoding="utf-8"))
        super().__init__(**traits)
        self._conversation = Conversation()

    def vue_request(self, request: Any, buffers: list[memoryview] | None = None) -> None:
        reply = self._conversation.answer(request, bytes(buffers[0]) if buffers else None)
        reply = reply | {"warm": warming.is_done.is_set()}
        self.send({"method": "reply", "args": [as_json(reply)]})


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
