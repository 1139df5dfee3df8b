"""Files from a browser. They are read at once, and only what they held is kept."""

import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import networks
from dashboard import limits
from models.parameters import ParameterError

UPLOADED = "upload"  # the setting's value while it uses the tab's file


class Upload(NamedTuple):
    content: Any
    report: str


def _read_network(file: Path) -> Upload:
    sizes: dict[str, Any] = {"max_nodes": limits.MAX_NODES, "max_links": limits.MAX_LINKS}
    return Upload(*networks.load_network_with_report(file, **sizes))


def _read_ballots(file: Path) -> Upload:
    most = limits.HIGHEST["n_candidates"]
    ballots = networks.read_ballots(file, max_candidates=most)
    if (candidates := len(ballots.names)) < 3:
        raise ValueError(f"{file.name} has {candidates:,} candidates; a tab takes 3 to {most}")
    voters = ballots.counts.sum()
    return Upload(ballots, f"{file.name}: {voters:,} ballots for {candidates} candidates.")


READERS: dict[str, Callable[[Path], Upload]] = {
    "network": _read_network,
    "preferences": _read_ballots,
}


def read_upload(name: str, file_name: str, content: bytes | None) -> Upload:
    """Read a file for parameter `name`. A browser does not send the content of one too large."""
    if content is None or len(content) > limits.MAX_UPLOAD_BYTES:
        megabytes = limits.MAX_UPLOAD_BYTES // 10**6
        raise ParameterError(name, f"A tab takes a file of up to {megabytes} MB.")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, _safe_name(file_name))
        file.write_bytes(content)
        try:
            return READERS[name](file)
        except ValueError as error:
            raise ParameterError(name, str(error)) from None


def _safe_name(file_name: str) -> str:
    """The readers go by the extension, and their messages should name the user's file."""
    name = re.sub(r"[^\w.-]", "_", file_name)[-60:].strip(".")
    is_windows_device = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if is_windows_device or not name else name
