"""Files from a browser. They are read at once, and only what they held is kept.

A setting names one by a tag, `upload:<digest>:<file's name>`, so an address says which file it
needs, and Back finds the file that was in use at the time.
"""

import hashlib
import re
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import networks
from dashboard import limits
from models.parameters import ParameterError

_TAG = re.compile(r"upload(?::(?P<digest>[0-9a-f]{8}):(?P<file_name>[\w.-]{1,61}))?")


class Upload(NamedTuple):
    parameter: str
    tag: str
    content: Any
    report: str


Uploads = dict[tuple[str, str], Upload]  # by parameter and tag, the newest last


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def tag_part(tag: str, part: str) -> str:
    """A tag's `digest` or `file_name`. A bare "upload" has neither."""
    match = _TAG.fullmatch(tag)
    return (match and match[part]) or ""


def _read_network(file: Path) -> tuple[Any, str]:
    sizes: dict[str, Any] = {"max_nodes": limits.MAX_NODES, "max_links": limits.MAX_LINKS}
    return networks.load_network_with_report(file, max_bytes=limits.MAX_UNPACKED_BYTES, **sizes)


def _read_ballots(file: Path) -> tuple[Any, str]:
    most = limits.HIGHEST["n_candidates"]
    ballots = networks.read_ballots(file, max_candidates=most, max_bytes=limits.MAX_UNPACKED_BYTES)
    if (candidates := len(ballots.names)) < 3:
        raise ValueError(f"{file.name} has {candidates:,} candidates; a tab takes 3 to {most}")
    return ballots, f"{file.name}: {ballots.counts.sum():,} ballots for {candidates} candidates."


READERS: dict[str, Callable[[Path], tuple[Any, str]]] = {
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
        tag = f"upload:{hashlib.sha256(content).hexdigest()[:8]}:{file.name}"
        try:
            return Upload(name, tag, *READERS[name](file))
        except ValueError as error:
            raise ParameterError(name, str(error)) from None


def _safe_name(file_name: str) -> str:
    """The readers go by the extension, and their messages should name the user's file."""
    name = re.sub(r"[^\w.-]", "_", file_name)[-60:].strip(".")
    is_windows_device = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if is_windows_device or not name else name
