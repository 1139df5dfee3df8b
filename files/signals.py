"""A recorded sequence of signals: tosses of a coin, or rolls of a die."""

from __future__ import annotations

import re
from collections.abc import Callable

import numpy as np
import pyarrow as pa

from files.numbers import MISSING, each_is, to_numbers
from files.rows import TEXT, Rows, matches, plain
from files.sheets import read_rows
from files.source import FileError, FilePath, listed, quoted, reading

MAX_SIGNALS = 50_000_000
HEADS, TAILS, DIGIT = "h|heads?", "t|tails?", r"[0-6](?:[.,]0+)?(?:e\+?0+)?"
SIGNAL = f"{HEADS}|{TAILS}|{DIGIT}"
# Headings for the column of signals, the surest first.
NAMES = ("signal", "toss|flip|roll|coin|die|dice|editorial", "outcome|result|observation|value")


def read_signals(path: FilePath) -> np.ndarray:
    """The signals in order, as integers: 1 for heads and 0 for tails, or 1 to 6."""
    with reading(path) as file:
        rows = read_rows(file, lambda sheet: _named_column(sheet) is not None, MAX_SIGNALS)
        if found := _named_column(rows):
            body, index = found
            return _to_signals(body.column(index), body.line)
        body = _below_headings(rows)
        if len(body) > 1:
            return _to_signals(body.column(_only_column(body)), body.line)
        cells = body.row(0)
        if len(cells) > 1 and re.search("|".join(NAMES), cells[0].lower()):
            del cells[0]
        if re.fullmatch("[ht]+", letters := "".join(cells).lower()):
            cells = list(letters)  # HTTH needs no delimiter
        return _to_signals(pa.array(cells, TEXT), lambda _: body.line(0))


def _named_column(rows: Rows) -> tuple[Rows, int] | None:
    """The rows below a header that names the column of signals, and that column."""
    top = rows.top()
    found = None
    # A title may name the signals too, so the last row to do so before they start is the header.
    for start, header in enumerate(top[:-1]):
        if found and each_is(header, SIGNAL).any():
            break
        lone_title = sum(map(bool, header)) == 1 < len(top[-1]) and header[0]
        prose = rows.delimiter == " " and len(header) != len(top[-1])
        if not (lone_title or prose or each_is(header, SIGNAL).any()):
            named = _signal_headings(header, rows[start + 1 :])
            found = (start, named) if named else found
    if found is None:
        return None
    start, named = found
    if len(named) > 1:
        raise FileError(
            f"the columns {listed([top[start][index] for index in named])} could each hold "
            "the signals; name just one of them signal",
            rows.line(start),
        )
    body = rows[start + 1 :]
    body.check_widths(len(top[start]))
    return body, named[0]


def _signal_headings(header: list[str], body: Rows) -> list[int]:
    for name in NAMES:
        pattern = re.compile(f"(?:coin|die)?(?:{name})(?:e?s)?")
        named = [index for index, cell in enumerate(header) if pattern.fullmatch(plain(cell))]
        # In `toss,result`, the first only counts the tosses.
        if name != "signal" and len(header) > 1:
            named = [index for index in named[:10] if not _counts(body, index)]
        if named:
            return named
    return []


def _counts(body: Rows, index: int) -> bool:
    """Whether a column merely numbers the rows."""
    numbers = to_numbers(body.column(index))
    return len(numbers) > 2 and numbers[0] in (0, 1) and bool((np.diff(numbers) == 1).all())


def _below_headings(rows: Rows) -> Rows:
    """The rows below any title or header, taking care not to skip a mistyped signal as one."""
    top = rows.top()
    over_digits = not each_is(top[-1], f"{HEADS}|{TAILS}").any()
    if len(top) > 1 and over_digits and each_is(top[0], "heads").all():
        return rows[1:]
    for start, row in enumerate(top):
        is_signal = each_is(row, f"{SIGNAL}|[ht]+")
        if is_signal.all() or (is_signal.any() and len(row) == len(top[-1])):
            above = " ".join(top[start - 1]) if start else ""
            worded = not re.search(r"\d", above) and not each_is([above], MISSING)[0]
            named = re.search("|".join(NAMES), above.lower())
            prose = len(above.split()) > 1 and (worded or len(top[start - 1]) != len(row))
            prose = prose and not each_is(above.split()[:1], SIGNAL)[0]
            heading = not start or named or prose or (worded and over_digits)
            return rows[start if heading else start - 1 :]
    return rows[len(top) - 1 :] if len(rows) == len(top) <= 2 else rows


def _only_column(body: Rows) -> int:
    width = int(body.widths[0])
    body.check_widths(width)
    if width == 1:
        return 0
    likely = [
        index
        for index in range(min(width, 100))
        if matches(body.column(index), SIGNAL).mean() >= 0.5 and not _counts(body, index)
    ]
    if len(likely) != 1:
        raise FileError(
            "cannot tell which column holds the signals; put one signal on each row, "
            "in a column named signal",
            body.line(0),
        )
    return likely[0]


def _to_signals(cells: pa.Array, line_of: Callable[[int], int]) -> np.ndarray:
    if len(cells) > MAX_SIGNALS:
        raise FileError(f"has more than the limit of {MAX_SIGNALS:,} signals; use a part of it")
    for index in np.flatnonzero(~matches(cells, SIGNAL))[:1]:
        cell = cells[index].as_py()
        cause = f"{quoted(cell)} is not a signal" if cell else "a signal is missing"
        raise FileError(
            f"{cause}; use 1 and 0, heads and tails, H and T, or 1 to 6, and name a header signal",
            line_of(int(index)),
        )
    heads, tails = matches(cells, HEADS), matches(cells, TAILS)
    if tails[0] and len(cells) > 1 and not (heads | tails)[1:].any():
        raise FileError(
            "tails could be a toss, or a header under which 1 means tails; "
            "write 1 for heads and 0 for tails, under the header signal",
            line_of(0),
        )
    signals = np.where(heads | tails, heads, to_numbers(cells)).astype(np.int64)
    coin, die = heads | (signals == 0), signals > 1
    if coin.any() and die.any():
        later = int(max(coin.argmax(), die.argmax()))
        raise FileError(
            f"{quoted(cells[coin.argmax()].as_py())} is a toss of a coin and "
            f"{quoted(cells[die.argmax()].as_py())} is a roll of a die; use only one kind",
            line_of(later),
        )
    return signals
