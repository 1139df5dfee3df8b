"""How a browser and its tab agree, though messages may be late, lost or sent twice.

The browser numbers its requests, and sends each one again until it is answered. The tab acts once
on each number. A request names the version of the set-up that the browser shows, and the reply
brings all that is needed to show the present one. So the browser works nothing out for itself.
"""

import logging
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_json

from dashboard import replies
from dashboard.tab import ACTIONS, Reply, Tab

MISHAP = "That did not work, and the server's log has the reason. Reset, or reload the page."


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

    def answer(self, message: Any, content: bytes | None = None) -> Reply:
        """The reply to the latest request. `content` is that of an uploaded file."""
        request = Request.model_validate(message)
        if request.number > self._latest["number"]:
            try:
                reply = self._act(request, content) | self._state(request)
            except Exception:
                logging.getLogger(__name__).exception("A request from the dashboard failed.")
                reply = {"notice": MISHAP}
            self._latest = reply | {"number": request.number}
        return self._latest

    def _act(self, request: Request, content: bytes | None) -> Reply:
        file = {"content": content} if request.action == "upload" else {}
        return ACTIONS[request.action](self.tab, **request.details, **file) or {}

    def _state(self, request: Request) -> Reply:
        tab = self.tab
        state = {"version": tab.version, "frames": replies.frames(tab)}
        is_news = request.version != tab.version
        if is_news:
            state |= {"page": replies.page(tab), "scenes": [run.scene for run in tab.runs]}
        if is_news or not request.brief:
            state["panels"] = replies.panels(tab)
        return state


def as_json(reply: Reply) -> str:
    """One string is far quicker for a widget to send than thousands of values."""
    return to_json(reply, inf_nan_mode="null", fallback=lambda array: array.tolist()).decode()
