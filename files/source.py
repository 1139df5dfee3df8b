"""What every reader starts with: errors that say which file was at fault, and what to do."""

from __future__ import annotations

import os
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FilePath = str | os.PathLike[str]
Part = str | int | None  # a sheet, or one network of several, by name or by number from 0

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


class AmbiguousFile(FileError):
    """A file that could be read in several ways, among which `columns=` or `part=` chooses.

    `keyword` is the one that settles it, `choices` maps the likely values of that keyword to
    what each would mean, and `rows` are the first rows of the table in doubt, if it is a table.
    """

    doubt: str
    keyword: str
    choices: dict[Any, str]
    rows: list[list[str]]


def ask(
    doubt: str,
    keyword: str,
    choices: dict[Any, str],
    rows: Sequence[list[str]] = (),
    line: int | None = None,
) -> AmbiguousFile:
    ways = [f"{keyword}={value!r} {meaning}".strip() for value, meaning in choices.items()]
    shown = f"; the first row is {listed(rows[0], 8)}" if rows else ""
    more = ", and so on" if len(ways) > 8 else ""
    error = AmbiguousFile(f"{doubt}{shown}; give {', or '.join(ways[:8])}{more}", line)
    error.doubt, error.keyword, error.choices, error.rows = doubt, keyword, choices, list(rows)
    return error


def choose_part(names: Sequence[str], part: Part, noun: str) -> int:
    """Which of these `part` names or numbers. It may be None only if there is no choice."""
    folded = [as_seen(name).casefold() for name in names]
    if part is None:
        if len(names) == 1:
            return 0
    elif isinstance(part, str) and folded.count(as_seen(part).casefold()) == 1:
        return folded.index(as_seen(part).casefold())
    elif str(part) in map(str, range(len(names))):
        return int(part)
    uses = Counter(folded)
    choices: dict[Part, str] = {}
    for index, name in enumerate(names):
        if name and uses[folded[index]] == 1:
            choices[name] = ""
        else:
            choices[index] = f"for {quoted(name)}" if name else ""
    held = f"holds {counted(len(names), noun)}"
    doubt = held if part is None else f"{held}, and part={part!r} does not pick one"
    raise ask(doubt, "part", choices)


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
