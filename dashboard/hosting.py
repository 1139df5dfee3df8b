"""Make Solara's server fit for a classroom: silent to the outside, and deaf to all but the page."""

import logging
import warnings
from typing import Any

import ipywidgets
import solara.checks
from ipyvue.VueTemplateWidget import Events
from solara.server import reload, settings
from solara.server.starlette import StaticCdn
from starlette.staticfiles import StaticFiles


def configure() -> None:
    settings.theme.title = "Opinion Lab"
    settings.theme.loader = "plain"
    settings.theme.show_banner = False
    settings.theme.force_refresh = True  # after a restart: the address holds the set-up
    settings.assets.fontawesome_enabled = False
    settings.kernel.cull_timeout = "30m"  # for a tab that vanished without saying goodbye
    # Advice on embedding the page in another site, which we do not do.
    warnings.filterwarnings("ignore", "Cookies with samesite=none")
    # Each tab would repeat it at each restart, and has it under the network already.
    logging.getLogger("models").addFilter(lambda record: "plain ties" not in record.msg)
    _contact_nobody()
    _accept_only_events()
    _ignore_saved_files()


def _contact_nobody() -> None:
    settings.telemetry.mixpanel_enable = False
    solara.checks.should_perform_solara_check = lambda: False
    # Solara would download any asset that a browser names and that is not installed.
    StaticCdn.lookup_path = StaticFiles.lookup_path  # type: ignore[method-assign]


def _ignore_saved_files() -> None:
    """Without --production, saving a file would make Solara import the project's folder again.

    That includes a virtual environment kept there, and NumPy cannot be imported twice.
    """
    settings.main.mode = "production"
    reload.reloader.watcher.close()
    reload.reloader.watcher = reload.WatcherDummy([], print)


def _accept_only_events() -> None:
    """ipyvue and ipywidgets would make an instance of a class that a browser's message names."""

    def handle(widget: Any, _sender: Any, content: dict[str, Any], buffers: list[Any]) -> None:
        if content.get("event") in widget.events:
            handler = getattr(widget, f"vue_{content['event']}")
            handler(content.get("data", {}), *([buffers] if buffers else []))

    Events._handle_event = handle
    ipywidgets.Widget.handle_comm_opened = staticmethod(lambda comm, message: comm.close())
