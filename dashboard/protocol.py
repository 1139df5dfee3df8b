"""How a browser and its tab agree, though messages may be late, lost or sent twice.

The browser numbers its requests, and sends each one again until it is answered. The tab acts once
on each number. A request names the version of the set-up that the browser shows, and the reply
brings all that is needed to show the present one. So the browser works nothing out for itself.
As no reply goes unseen, a frame leaves out the links and the legend unless they have changed.
"""

import logging
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from dashboard import replies
from dashboard.faults import FAULTS, fault_in
from dashboard.panels import panels
from dashboard.run import Run
from dashboard.tab import ACTIONS, Reply, Tab, resets

MISHAP = "That did not work, and the server's log has the reason. Reset, or reload the page."
MOST_LINKS_IN_EVERY_FRAME = 1_000  # more are drawn again only as often as the panel


class Request(BaseModel):
    number: int
    version: int  # of the set-up that the browser shows
    action: str
    details: dict[str, Any] = {}  # the keywords of the action's method
    brief: bool = False  # more frames will follow, so this one may leave out the panel


class Conversation:
    def __init__(self) -> None:
        self.tab = Tab()
        self._latest: Reply = {"number": -1}
        self._shown: list[dict[str, Any]] = [{}, {}]  # of each run, as the browser has it

    def answer(self, message: Any, content: bytes | None = None) -> Reply:
        """The reply to the latest request. `content` is that of an uploaded file."""
        request = Request.model_validate(message)
        if request.number > self._latest["number"]:
            try:
                reply = self._act(request, content) | self._state(request)
            except FAULTS as error:
                logging.getLogger(__name__).exception("A request from the dashboard failed.")
                fault, self._shown = fault_in(error), [{}, {}]
                reply = {"notice": str(fault) if fault.file else MISHAP}
            self._latest = reply | {"number": request.number}
        return self._latest

    def _act(self, request: Request, content: bytes | None) -> Reply:
        dropped = self.tab.follow_edits()
        file = {"content": content} if request.action == "upload" else {}
        reply = ACTIONS[request.action](self.tab, **request.details, **file) or {}
        return reply if dropped is None else {"problems": {}, "notice": resets(dropped)} | reply

    def _state(self, request: Request) -> Reply:
        tab, runs = self.tab, self.tab.stage.runs
        state = {"version": tab.version, "status": replies.status(tab)}
        if is_news := request.version != tab.version:
            state |= {"page": replies.page(tab), "scenes": tab.stage.scenes}
            self._shown = [{}, {}]
        is_whole, pairs = is_news or not request.brief, list(zip(runs, self._shown, strict=False))
        if is_whole or any(shown.get("at") != (run.model.steps, run.fault) for run, shown in pairs):
            state["frames"] = [_frame(run, shown, is_whole) for run, shown in pairs]
        if is_whole:
            state["panels"] = panels(tab)
        return state


def _frame(run: Run, shown: dict[str, Any], is_whole: bool) -> dict[str, Any]:
    view = run.view
    slow: dict[str, Any] = {}
    if is_whole or run.model.link_table.count <= MOST_LINKS_IN_EVERY_FRAME:
        slow = {"links": view.links(), "note": " ".join(filter(None, view.notes()))}
    slow["legend"] = view.legend(slow.get("links") or shown.get("links") or view.links())
    changed = {name: value for name, value in slow.items() if shown.get(name) != value}
    shown.update(changed, at=(run.model.steps, run.fault))
    return replies.frame(run) | changed


def as_json(reply: Reply) -> str:
    """One string is far quicker for a widget to send than thousands of values."""
    return to_json(reply, inf_nan_mode="null", fallback=lambda array: array.tolist()).decode()
