"""How polls are tampered with and how voters answer them (doi:10.1155/2022/4010945, Sections 4-5).

These are rebuilt from the paper's prose, and the defaults were calibrated to its headline figures.
A count has an entry per candidate, and a tie goes to whoever is earlier in `tie_order`.
"""

import math
from typing import Any

import numpy as np

from rules.neural import Triple


def leader(count: np.ndarray, tie_order: np.ndarray) -> int:
    return max(tie_order, key=lambda candidate: count[candidate])


def standing(count: np.ndarray, tie_order: np.ndarray) -> list[int]:
    """The candidates, from the most votes to the fewest."""
    return sorted(tie_order, key=lambda candidate: count[candidate], reverse=True)


def top_three(count: np.ndarray, tie_order: np.ndarray) -> tuple[int, int, int]:
    rest = count.copy()
    first = int(leader(rest, tie_order))
    rest[first] = -1
    second = int(leader(rest, tie_order))
    rest[second] = -1
    return first, second, int(leader(rest, tie_order))


def prefers(ranking: np.ndarray, one: int, other: int) -> bool:
    for candidate in ranking:
        if candidate in (one, other):
            return bool(candidate == one)
    return False


def cast_roles(
    borda: list[int], firsts: np.ndarray, ghost_rank: int, target: int, ghost: int
) -> tuple[int, int]:
    """The target and the ghost, unless named (−1 if not). `borda` is the Borda count's standing.

    The ghost has place `ghost_rank` in it, or the next if that is the named target's. The target is
    the highest other candidate with fewer than n/m first preferences, so one who is liked but
    losing; failing that, the highest other.
    """
    candidates = len(borda)
    if ghost < 0:
        ghost = borda[ghost_rank - 1]
        if ghost == target:
            ghost = borda[ghost_rank if ghost_rank < candidates else candidates - 2]
    if target >= 0:
        return target, ghost
    voters = sum(firsts)
    for candidate in borda:
        if candidate != ghost and firsts[candidate] * candidates < voters:
            return candidate, ghost
    return borda[1 if borda[0] == ghost else 0], ghost


def average_floor(voters: int, link_ends: int) -> int:
    """k, the mean degree rounded up: about the most votes for one candidate that a voter sees."""
    return math.ceil(link_ends / voters)


def tamper(count: np.ndarray, floors: Any, target: int, ghost: int) -> np.ndarray:
    """The false poll P. Each candidate keeps min(s_c, floor_c), so that no voter sees more votes
    than it shows. The rest go one by one to the target if P_target + 1 < P_ghost, and otherwise
    to the ghost."""
    poll = np.minimum(count, floors)
    for_target, for_ghost = poll[target], poll[ghost]
    for _ in range(sum(count) - sum(poll)):
        if for_target + 1 < for_ghost:
            for_target += 1
        else:
            for_ghost += 1
    poll[target], poll[ghost] = for_target, for_ghost
    return poll


def score_to_reach(scores: np.ndarray, is_runoff: bool) -> int:
    """max B or, where the top two go on to a run-off, the second-highest B."""
    best = second = -(2**62)
    for score in scores:
        best, second = max(best, score), max(second, min(best, score))
    return second if is_runoff else best


def is_probable_winner(score: float, to_reach: float, confidence: float) -> bool:
    """B_c + confidence ≥ max B."""
    return score + confidence >= to_reach


def choose(ranking: np.ndarray, scores: np.ndarray, confidence: float, is_runoff: bool) -> int:
    """The probable winner whom the voter likes best."""
    to_reach = score_to_reach(scores, is_runoff)
    for candidate in ranking:
        if is_probable_winner(scores[candidate], to_reach, confidence):
            return candidate
    return ranking[0]


def questions(
    ballot: int, favourite: int, seen: np.ndarray, poll_leader: int, tie_order: np.ndarray
) -> Triple:
    """A neural voter's inputs. Is the poll's leader my ballot? My favourite? The leader in the
    count that I have `seen` among my neighbours, if I have any?"""
    leads_locally = (leader(seen, tie_order) == poll_leader) & (seen[poll_leader] > 0)
    return float(ballot == poll_leader), float(favourite == poll_leader), float(leads_locally)


def confidence_from(output: float) -> float:
    """1 + 10y."""
    return 1 + 10 * output


def return_value(leader_swing: int, favourite_swing: int, degree: int) -> float:
    """(D_L − D_favourite) / max(1, degree), where D = N − N⁰ is the swing among the neighbours."""
    return (leader_swing - favourite_swing) / max(1, degree)


def mean(values: list[float]) -> float:
    """Added one by one, so that every version of Python gives the same last digit."""
    total = 0.0
    for value in values:
        total += value
    return total / len(values) if values else math.nan
