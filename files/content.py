"""What is in a file, once it is unpacked and decoded."""

from __future__ import annotations

import gzip
import io
import zipfile
import zlib
from pathlib import Path, PurePath
from typing import IO, NamedTuple

import charset_normalizer

from files import formats
from files.source import (
    MAX_DOCUMENT_BYTES,
    MAX_TABLE_BYTES,
    MEGABYTE,
    FileError,
    Part,
    check_size,
    choose_part,
)


class Content(NamedTuple):
    format: str
    text: str = ""
    workbook: bytes = b""
    part: Part = None  # unless it was spent on choosing a file in a zip


def read_content(
    file: Path, wanted: tuple[str, ...], part: Part = None, max_bytes: int = MAX_TABLE_BYTES
) -> Content:
    """The file's content, which must be in one of the formats wanted."""
    check_size(file.stat().st_size, max_bytes)
    if foreign := formats.FOREIGN_EXTENSIONS.get(file.suffix.lower()):
        formats.check_format(foreign, "", wanted)
    try:
        name, data, part = _unpack(file, part, max_bytes)
    except (gzip.BadGzipFile, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise FileError(
            f"cannot be unpacked ({error}); fetch the file again, or unpack it first"
        ) from error
    extension = PurePath(name).suffix.lower()
    found = formats.FOREIGN_EXTENSIONS.get(extension) or formats.binary_format(data)
    text = "" if found else _decode(data)
    found = found or formats.text_format(text, extension)
    formats.check_format(found, extension, wanted)
    if found not in (formats.TABLE, formats.ADJACENCY_LIST, formats.MATRIX_MARKET):
        check_size(len(data), MAX_DOCUMENT_BYTES)
    return Content(found, text, data if found == formats.WORKBOOK else b"", part)


def _unpack(file: Path, part: Part, max_bytes: int) -> tuple[str, bytes, Part]:
    """The name and bytes of the file, or of the one that it holds, and what is left of `part`."""
    with file.open("rb") as stream:
        start = stream.read(4)
    if start.startswith(b"\x1f\x8b"):
        with gzip.open(file) as packed:
            name = file.stem if file.suffix.lower() == ".gz" else file.name
            return name, _read_within(packed, max_bytes), part
    if start == b"PK\x03\x04" and file.suffix.lower() not in formats.EXTENSIONS[formats.WORKBOOK]:
        with zipfile.ZipFile(file) as archive:
            # A Mac adds hidden files of its own.
            names = [n for n in archive.namelist() if n[-1:] != "/" and PurePath(n).name[:1] != "."]
            if names and not {"[Content_Types].xml", "mimetype"} & set(names):  # a spreadsheet's
                if len(names) > 1 or part == names[0]:
                    names, part = [names[choose_part(names, part, "file")]], None
                with archive.open(names[0]) as member:
                    return names[0], _read_within(member, max_bytes), part
    return file.name, file.read_bytes(), part


def _read_within(stream: IO[bytes] | gzip.GzipFile, max_bytes: int) -> bytes:
    data = io.BytesIO()
    while data.write(stream.read(MEGABYTE)):
        if data.tell() > max_bytes:
            raise FileError(
                f"unpacks to more than the limit of {max_bytes // MEGABYTE:,} MB; use a part of it"
            )
    return data.getvalue()


def _decode(data: bytes) -> str:
    """Text with no byte-order mark and with plain line ends."""
    # Names and numbers are not prose, and judged as prose, sound UTF-8 can lose to Windows-1252.
    # So the library is given one character to judge, and takes the first encoding that fits.
    match = charset_normalizer.from_bytes(
        data,
        cp_isolation=["utf_8", "utf_16", "cp1252"],
        steps=1,
        chunk_size=1,
        threshold=float("inf"),
        preemptive_behaviour=False,
    ).best()
    text = "\0" if match is None else str(match)
    if "\0" in text:
        raise FileError(
            "this is not UTF-8, UTF-16 or Windows-1252 text; "
            "save it again as UTF-8 (in Excel, 'CSV UTF-8')",
        )
    if not text or text.isspace():
        raise FileError("the file is empty; check that it was saved or downloaded in full")
    return text.replace("\r\n", "\n").replace("\r", "\n")
