"""Voters' rankings from PrefLib's ordinal files: soc, soi, toc and toi."""

from __future__ import annotations

import re
from collections import Counter
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from files.source import (
    MAX_DOCUMENT_BYTES,
    FileError,
    FilePath,
    counted,
    quoted,
    read_text,
    reading,
)

if TYPE_CHECKING:
    from preflibtools.instances import OrdinalInstance

MAX_CANDIDATES = 20_000
MAX_PLACES = 100_000_000  # orders × candidates
MAX_VOTERS = 10**12
ORDINAL_TYPES = ("soc", "soi", "toc", "toi")

# preflibtools skips whatever it does not expect on a line, so lines are checked first.
_NUMBER = r"\s*[0-9]{1,12}\s*"
_GROUP = rf"(?:{_NUMBER}|\s*\{{{_NUMBER}(?:,{_NUMBER})*\}}\s*)"
ORDER_LINE = re.compile(rf"{_NUMBER}:{_GROUP}(?:,{_GROUP})*")

Order = tuple[tuple[int, ...], ...]  # groups of tied candidates, best first


class Ballots(NamedTuple):
    """Each distinct order, and how many voters gave it. Candidates are numbered from 0."""

    names: tuple[str, ...]
    places: np.ndarray  # orders × candidates, 0 for best; the unranked share the last place
    counts: np.ndarray


def read_ballots(path: FilePath, *, max_candidates: int = MAX_CANDIDATES) -> Ballots:
    with reading(path) as file:
        lines = [line.strip() for line in read_text(file, MAX_DOCUMENT_BYTES).split("\n")]
        header = [line for line in lines if line.startswith("#")]
        body = {n: line for n, line in enumerate(lines, 1) if line and not line.startswith("#")}
        election = _parse_header(header, file.suffix.lower().removeprefix("."))
        names = _candidates(election, max_candidates)
        if len(body) * len(names) > MAX_PLACES:
            raise FileError(
                f"orders × candidates is over the limit of {MAX_PLACES:,}; use fewer orders"
            )
        voters = _count_voters(election, body, names)

    column = {candidate: index for index, candidate in enumerate(names)}
    places = np.empty((len(voters), len(names)), np.int32)
    for row, order in zip(places, voters, strict=True):
        row[:] = len(order)
        for place, group in enumerate(order):
            row[[column[candidate] for candidate in group]] = place
    return Ballots(tuple(names.values()), places, np.array(list(voters.values()), np.int64))


def _parse_header(header: list[str], extension: str) -> OrdinalInstance:
    from preflibtools.instances import OrdinalInstance

    # preflibtools knows the keys only in capitals, with single spaces.
    parts = (line.lstrip("#").partition(":") for line in header)
    header = [f"# {' '.join(key.upper().split())}: {value.strip()}" for key, _, value in parts]
    declarations = sum(line.startswith("# NUMBER ALTERNATIVES:") for line in header)
    if declarations > 1:
        raise FileError("the file holds more than one election; save each in a file of its own")
    if not declarations:
        raise FileError(
            "there is no '# NUMBER ALTERNATIVES:' line; give a soc, soi, toc or toi file in "
            "PrefLib's present format"
        )
    election = OrdinalInstance()
    election.data_type = extension if extension in ORDINAL_TYPES else "toi"
    for line in header:
        try:
            election.parse([line], header_only=True)
        except ValueError:
            raise FileError(f"{quoted(line)} needs a whole number; correct it") from None
    if election.data_type.lower() not in ORDINAL_TYPES:
        raise FileError(
            f"data of type {quoted(election.data_type)} are not rankings; "
            "give a soc, soi, toc or toi file"
        )
    return election


def _candidates(election: OrdinalInstance, most: int) -> dict[int, str]:
    """Distinct names, by the candidates' numbers in the file."""
    size = election.num_alternatives
    if not 1 <= size <= most:
        raise FileError(f"declares {size:,} candidates; give from 1 to {most:,}")
    given = election.alternatives_name
    start = 0 if 0 in given else 1
    numbers = sorted(given) if len(given) == size else range(start, start + size)
    if not set(given) <= set(numbers):
        raise FileError(
            f"declares {counted(size, 'candidate')} but names number {max(given)}; "
            "correct the '# NUMBER ALTERNATIVES:' line"
        )
    names = {number: given.get(number, str(number)) for number in numbers}
    uses = Counter(names.values())
    return {n: name if uses[name] == 1 else f"{name} ({n})" for n, name in names.items()}


def _count_voters(
    election: OrdinalInstance, body: dict[int, str], names: dict[int, str]
) -> Counter[Order]:
    complete = election.data_type.lower() in ("soc", "toc")
    voters: Counter[Order] = Counter()
    for number, line in body.items():
        if not ORDER_LINE.fullmatch(line):
            raise FileError(
                f"{quoted(line)} is not a count and an order; write it like 12: 3,{{1,4}},2", number
            )
        election.parse([line])
        order = election.orders.pop()
        ranked = [candidate for group in order for candidate in group]
        if unknown := [candidate for candidate in ranked if candidate not in names]:
            raise FileError(f"there is no candidate {unknown[0]}; correct the order", number)
        if len(set(ranked)) < len(ranked):
            raise FileError("a candidate is ranked twice; correct the order", number)
        if complete and len(ranked) < len(names):
            raise FileError(
                f"this order has {len(ranked)} of the {len(names)} candidates; "
                "complete it, or set '# DATA TYPE: toi' if orders may be partial",
                number,
            )
        voters[order] += election.multiplicity.pop(order)
    total = voters.total()
    if not 1 <= total <= MAX_VOTERS:
        raise FileError(f"there are {total:,} voters; give from 1 to {MAX_VOTERS:,}")
    if election.num_voters and total != election.num_voters:
        raise FileError(
            f"the header promises {counted(election.num_voters, 'voter')} but the orders add up "
            f"to {total:,}; fetch the file again, or correct the '# NUMBER VOTERS:' line"
        )
    return +voters
