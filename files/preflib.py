"""PrefLib's ordinal files: soc, soi, toc and toi."""

from __future__ import annotations

import re
from collections import Counter

from files.elections import Election, Order, check_election
from files.source import FileError, counted, quoted

ORDINAL_TYPES = ("soc", "soi", "toc", "toi")

_NUMBER = r"\s*[0-9]{1,12}\s*"
_GROUP = rf"(?:{_NUMBER}|\s*\{{{_NUMBER}(?:,{_NUMBER})*\}}\s*)"
ORDER_LINE = re.compile(rf"{_NUMBER}:{_GROUP}(?:,{_GROUP})*")


def read_preflib(text: str, extension: str, max_candidates: int) -> Election:
    lines = [line.strip() for line in text.split("\n")]
    header = _read_header([line for line in lines if line.startswith("#")])
    body = {n: line for n, line in enumerate(lines, 1) if line and not line.startswith("#")}
    type_ = header.get("DATA TYPE", extension if extension in ORDINAL_TYPES else "toi").lower()
    if type_ not in ORDINAL_TYPES:
        raise FileError(
            f"data of type {quoted(type_)} are not rankings; give a soc, soi, toc or toi file"
        )
    size = _count(header, "NUMBER ALTERNATIVES")
    check_election(size, len(body), max_candidates)
    names = _candidates(header, size)
    voters: Counter[Order] = Counter()
    for number, line in body.items():
        order = _read_order(line, number, names, complete=type_ in ("soc", "toc"))
        voters[order] += int(line.partition(":")[0])
    if (promised := _count(header, "NUMBER VOTERS")) not in (0, voters.total()):
        raise FileError(
            f"the header promises {counted(promised, 'voter')} but the orders add up to "
            f"{voters.total():,}; fetch the file again, or correct the '# NUMBER VOTERS:' line"
        )
    return Election(names, voters)


def _read_header(lines: list[str]) -> dict[str, str]:
    parts = (line.lstrip("#").partition(":") for line in lines)
    entries = [(" ".join(key.upper().split()), value.strip()) for key, _, value in parts]
    declarations = sum(key == "NUMBER ALTERNATIVES" for key, _ in entries)
    if declarations > 1:
        raise FileError("the file holds more than one election; save each in a file of its own")
    if not declarations:
        raise FileError(
            "there is no '# NUMBER ALTERNATIVES:' line; give a soc, soi, toc or toi file in "
            "PrefLib's present format"
        )
    return dict(entries)


def _count(header: dict[str, str], key: str) -> int:
    if not re.fullmatch(r"[0-9]{1,30}", text := header.get(key, "0")):
        raise FileError(f"{quoted(f'# {key}: {text}')} needs a whole number; correct it")
    return int(text)


def _candidates(header: dict[str, str], size: int) -> dict[int, str]:
    """Names, by the candidates' numbers in the file."""
    keys = (re.fullmatch(r"ALTERNATIVE NAME ([0-9]{1,12})", key) for key in header)
    given = {int(key[1]): header[key[0]] for key in keys if key}
    start = 0 if 0 in given else 1
    numbers = sorted(given) if len(given) == size else range(start, start + size)
    if not set(given) <= set(numbers):
        raise FileError(
            f"declares {counted(size, 'candidate')} but names number {max(given)}; "
            "correct the '# NUMBER ALTERNATIVES:' line"
        )
    return {number: given.get(number) or str(number) for number in numbers}


def _read_order(line: str, number: int, names: dict[int, str], complete: bool) -> Order:
    if not ORDER_LINE.fullmatch(line):
        raise FileError(
            f"{quoted(line)} is not a count and an order; write it like 12: 3,{{1,4}},2", number
        )
    groups = re.findall(r"\{.*?\}|\d+", line.partition(":")[2])
    order = tuple(tuple(map(int, group.strip("{}").split(","))) for group in groups)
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
    return order
