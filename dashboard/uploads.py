"""Files from a browser, each kept in a folder of its own for as long as its tab remembers it.

A setting names one by a tag, `upload:<digest>:<file's name>`, so an address says which file it
needs, and Back finds the file that was in use at the time.
"""

import hashlib
import json
import re
import shutil
import tempfile
import weakref
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import networks
from dashboard import limits
from files import sheets
from files.content import read_content
from files.source import reading
from models.parameters import ParameterError

_TAG = re.compile(r"upload(?::(?P<digest>[0-9a-f]{8}):(?P<file_name>[\w.-]{1,61}))?")
MOST_READINGS = 2  # of one file that are kept: one for each run


class Reading(NamedTuple):
    content: Any  # for the model's parameter
    report: str


class Doubt(ParameterError):
    """The reader asks which columns, or which part, of a network's file to use."""

    question: dict[str, Any]


@dataclass(frozen=True)
class Table:
    """A file that the model reads for itself. Its messages then give the name and no path."""

    path: Path

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return repr(self.path.name)


class Upload:
    def __init__(self, parameter: str, file_name: str, content: bytes | None) -> None:
        """A browser does not send the content of a file that is too large."""
        if content is None or len(content) > limits.MAX_UPLOAD_BYTES:
            megabytes = limits.MAX_UPLOAD_BYTES // 10**6
            raise ParameterError(parameter, f"A tab takes a file of up to {megabytes} MB.")
        self.parameter, self.file_name = parameter, file_name[:255]
        folder = tempfile.mkdtemp(prefix="opinion-lab-")
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        self._file = Path(folder, _safe_name(file_name))
        self._file.write_bytes(content)
        self.tag = f"upload:{hashlib.sha256(content).hexdigest()[:8]}:{self._file.name}"
        self._readings: dict[str, Reading] = {}

    def read(self, **options: Any) -> Reading:
        """Within a tab's limits. The options are those of `read_network`."""
        if (key := repr(options)) not in self._readings:
            reader = _READERS.get(self.parameter, _check_table)
            try:
                found = reader(self._file, **options)
            except ValueError as error:
                raise self._refusal(error) from None
            self._readings = dict([*self._readings.items(), (key, found)][-MOST_READINGS:])
        return self._readings[key]

    def _refusal(self, error: ValueError) -> ParameterError:
        if not (isinstance(error, networks.AmbiguousFile) and self.parameter == "network"):
            return ParameterError(self.parameter, str(error))
        doubt = Doubt("network", f"{self._file.name}: {error.doubt}.")
        doubt.question = {
            "doubt": str(doubt),
            "keyword": error.keyword,
            "rows": [[cell[:40] for cell in row[:40]] for row in error.rows],
            "choices": [(_as_setting(each), meaning) for each, meaning in error.choices.items()],
        }
        return doubt


Uploads = dict[tuple[str, str], Upload]  # by parameter and tag, the newest last


def is_tag(text: str) -> bool:
    return bool(_TAG.fullmatch(text))


def tag_part(tag: str, part: str) -> str:
    """A tag's `digest` or `file_name`. A bare "upload" has neither."""
    match = _TAG.fullmatch(tag)
    return (match and match[part]) or ""


def columns_from(text: str) -> str | list[str]:
    """`from,to` is left to the reader. Headings that hold commas are a list in JSON."""
    try:
        listed = json.loads(text) if text.startswith("[") else None
    except ValueError:
        listed = None
    return text if listed is None else list(map(str, listed))


def _as_setting(choice: Any) -> str:
    if not isinstance(choice, tuple):
        return str(choice)
    names = list(map(str, choice))
    return json.dumps(names) if any("," in name for name in names) else ",".join(names)


def _read_network(file: Path, **options: Any) -> Reading:
    options |= {"max_nodes": limits.MAX_NODES, "max_links": limits.MAX_LINKS}
    options["max_bytes"] = limits.MAX_UNPACKED_BYTES
    return Reading(*networks.load_network_with_report(file, **options))


def _read_ballots(file: Path) -> Reading:
    most = limits.HIGHEST["n_candidates"]
    ballots = networks.read_ballots(file, max_candidates=most, max_bytes=limits.MAX_UNPACKED_BYTES)
    if (candidates := len(ballots.names)) < 3:
        raise ValueError(f"{file.name} has {candidates:,} candidates; a tab takes 3 to {most}")
    report = f"{file.name}: {ballots.counts.sum():,} ballots for {candidates} candidates."
    return Reading(ballots, report)


def _check_table(file: Path) -> Reading:
    with reading(file):
        read_content(file, sheets.FORMATS, max_bytes=limits.MAX_UPLOAD_BYTES)
    return Reading(Table(file), "")


_READERS: dict[str, Any] = {"network": _read_network, "preferences": _read_ballots}


def _safe_name(file_name: str) -> str:
    """The readers go by the extension, and their messages should name the user's file."""
    name = re.sub(r"[^\w.-]", "_", file_name)[-60:].strip(".")
    is_windows_device = re.match(r"(con|prn|aux|nul|com\d|lpt\d)(\.|$)", name, re.IGNORECASE)
    return f"_{name}" if is_windows_device or not name else name
