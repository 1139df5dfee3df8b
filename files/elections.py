"""What a file of ballots says, in any format."""

from collections import Counter
from typing import NamedTuple

from files.source import FileError

MAX_PLACES = 100_000_000  # orders × candidates

Order = tuple[tuple[int, ...], ...]  # groups of tied candidates, best first


class Election(NamedTuple):
    names: dict[int, str]  # by the numbers that the orders use
    voters: Counter[Order]


def check_election(candidates: int, orders: int, max_candidates: int) -> None:
    if not 1 <= candidates <= max_candidates:
        raise FileError(f"declares {candidates:,} candidates; give from 1 to {max_candidates:,}")
    if orders * candidates > MAX_PLACES:
        raise FileError(
            f"orders × candidates is over the limit of {MAX_PLACES:,}; use fewer orders"
        )
