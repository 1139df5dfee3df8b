"""A tab with no browser, which speaks the page's protocol to a real server."""

# mypy: allow-untyped-defs

import json
import uuid
from contextlib import ExitStack

from websockets.sync.client import connect

from tests.dashboard.browsing import PATIENCE_SECONDS


class LightTab(ExitStack):
    def __init__(self, address, query=""):
        super().__init__()
        self._number, self._version = 0, -1
        channel = f"/jupyter/api/kernels/{uuid.uuid4()}/channels?session_id={uuid.uuid4()}"
        cookie = {"Cookie": f"solara-session-id={uuid.uuid4()}"}
        opened = connect(
            address.replace("http", "ws", 1) + channel,
            additional_headers=cookie,
            max_size=None,
            proxy=None,
        )
        self._socket = self.enter_context(opened)
        # Solara builds the page's widgets, and one of them takes our requests.
        self._send("comm_open", "control", {}, target_name="solara.control")
        self._send("comm_msg", "control", {"method": "run", "args": {"path": "/", "appName": None}})
        while (content := self._receive()).get("data", {}).get("method") != "finished":
            if "request" in (content.get("data", {}).get("state", {}).get("events") or ()):
                self._widget = content["comm_id"]
        self.opened = self.ask("open", query=query)

    def ask(self, action, brief=False, **details):
        self._number += 1
        request = {"number": self._number, "version": self._version, "action": action}
        event = {"event": "request", "data": request | {"details": details, "brief": brief}}
        self._send("comm_msg", self._widget, {"method": "custom", "content": event})
        while (data := self._receive().get("data", {})).get("method") != "custom":
            pass
        reply = json.loads(data["content"]["args"][0])
        self._version = reply["version"]
        return reply

    def _send(self, kind, comm, data, **more):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "version": "5.2"}
        content = {"comm_id": comm, "data": data, **more}
        message = {"channel": "shell", "header": header, "content": content, "buffers": []}
        self._socket.send(json.dumps(message | {"metadata": {}, "parent_header": {}}))

    def _receive(self):
        return json.loads(self._socket.recv(PATIENCE_SECONDS))["content"]
