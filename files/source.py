"""What every reader starts with: a file's text, and errors that say which file was at fault."""

from __future__ import annotations

import os
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

FilePath = str | os.PathLike[str]

MEGABYTE = 1_000_000
MAX_TABLE_BYTES = 1_000 * MEGABYTE
# Markup and workbooks are parsed into Python objects, which take many times the file's size.
MAX_DOCUMENT_BYTES = 200 * MEGABYTE


class FileError(ValueError):
    """A file that cannot be read as it is. The message gives the cause and what to do."""

    def __init__(self, cause: str, line: int | None = None, file: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.line = line
        self.file = file

    def __str__(self) -> str:
        place = [self.file, f"line {self.line}" if self.line else ""]
        return f"{', '.join(filter(None, place))}: {self.cause}".removeprefix(": ")


@contextmanager
def reading(path: FilePath) -> Iterator[Path]:
    """Put the file's name on any error raised within, so that readers need only give causes."""
    file = Path(path).expanduser()
    try:
        try:
            if file.is_dir():
                raise FileError("this is a folder; give the path of a file in it")
            if not file.is_file():
                raise FileError("there is no such file; check the path and the working folder")
            yield file
        except OSError as error:
            raise FileError(f"cannot be opened ({error.strerror}); check the file") from error
    except FileError as error:
        error.file = file.resolve().name if file.name in ("", "..") else file.name
        raise


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise FileError(
            f"holds {size / MEGABYTE:,.0f} MB, and the limit for its format is "
            f"{limit // MEGABYTE:,} MB; use a part of it, or a CSV file of just the columns needed"
        )


def read_text(file: Path, limit: int) -> str:
    """The file as UTF-8 text, with no byte-order mark and with plain line ends."""
    check_size(file.stat().st_size, limit)
    advice = "unpack it if it is compressed, or save it again as UTF-8 (in Excel, 'CSV UTF-8')"
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FileError(f"this is not UTF-8 text; {advice}", line) from None
    if "\0" in text:
        raise FileError(f"this is not UTF-8 text; {advice}", line_at(text, text.index("\0")))
    if not text or text.isspace():
        raise FileError("the file is empty; check that it was saved or downloaded in full")
    return text


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def as_seen(label: object) -> str:
    """A label without what the eye cannot tell: padding, no-break spaces, how accents are coded."""
    return unicodedata.normalize("NFC", str(label)).replace("\xa0", " ").strip()


def quoted(value: object) -> str:
    """A user's text as it appears in a message: in quotes, on one line, and not too long."""
    text = str(value)
    return repr(text if len(text) <= 60 else text[:57] + "...")


def listed(values: list[str], most: int = 5) -> str:
    rest = f" and {len(values) - most:,} more" if len(values) > most else ""
    return ", ".join(map(quoted, values[:most])) + rest


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
