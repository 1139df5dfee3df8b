"""How polls are tampered with and how voters answer them (doi:10.1155/2022/4010945, Sections 4-5).

These are rebuilt from the paper's prose, and the defaults were calibrated to its headline figures.
A count has an entry per candidate, and a tie goes to whoever is earlier in `tie_order`.
"""

import math

import numpy as np

from engine.jit import compiled, inlined, signed, unsigned
from rules.neural import Triple


@inlined
def leader(count: np.ndarray, tie_order: np.ndarray) -> int:
    best, most = tie_order[0], count[tie_order[0]]
    for candidate in tie_order:
        ahead = count[candidate] > most
        best, most = (candidate if ahead else best), max(most, count[candidate])
    return best


@compiled
def cast_roles(
    rankings: np.ndarray, tie_order: np.ndarray, ghost_rank: int, target: int, ghost: int
) -> tuple[int, int]:
    """The target and the ghost, unless named (−1 if not).

    The ghost has place `ghost_rank` in the Borda count, or the next if that is the named target's.
    The target is the highest other candidate with fewer than n/m first preferences, so one who is
    liked but losing; failing that, the highest other.
    """
    voters, candidates = rankings.shape
    borda, firsts = np.zeros(candidates, np.int64), np.zeros(candidates, np.int64)
    for voter in range(voters):
        firsts[rankings[voter, 0]] += 1
        for place in range(candidates):
            borda[rankings[voter, place]] += candidates - 1 - place
    standing = [0] * candidates
    for place in range(candidates):
        standing[place] = leader(borda, tie_order)
        borda[standing[place]] = -1

    if ghost < 0:
        ghost = standing[ghost_rank - 1]
        if ghost == target:
            ghost = standing[ghost_rank if ghost_rank < candidates else candidates - 2]
    if target >= 0:
        return target, ghost
    for candidate in standing:
        if candidate != ghost and firsts[candidate] * candidates < voters:
            return candidate, ghost
    return standing[1 if standing[0] == ghost else 0], ghost


@inlined
def average_floor(voters: int, link_ends: int) -> int:
    """k, the mean degree rounded up: about the most votes for one candidate that a voter sees."""
    return math.ceil(link_ends / voters)


@inlined
def tamper(
    count: np.ndarray, floors: np.ndarray, target: int, ghost: int, poll: np.ndarray
) -> None:
    """Write the false poll P. Each candidate keeps min(s_c, floor_c), so that no voter sees more
    votes than it shows. The rest go one by one to the target if P_target + 1 < P_ghost, and
    otherwise to the ghost."""
    manipulable = 0
    for candidate in range(len(count)):
        poll[candidate] = min(count[candidate], floors[candidate])
        manipulable += count[candidate] - poll[candidate]
    for_target, for_ghost = signed(poll[target]), signed(poll[ghost])
    for _ in range(manipulable):
        if for_target + 1 < for_ghost:
            for_target += 1
        else:
            for_ghost += 1
    poll[target], poll[ghost] = for_target, for_ghost


@inlined
def believe(
    poll: np.ndarray, seen: np.ndarray, seen_at_poll: np.ndarray, ballot: int, scores: np.ndarray
) -> None:
    """Write the scores that a voter believes:  B_c = P_c + N_c − N⁰_c, less its own ballot."""
    for candidate in range(len(poll)):
        swing = seen[candidate] - seen_at_poll[candidate]
        scores[candidate] = poll[candidate] + swing - (candidate == ballot)


@inlined
def is_probable_winner(score: float, best_score: float, confidence: float) -> bool:
    """B_c + confidence ≥ max B."""
    return score + confidence >= best_score


@inlined
def choose(ranking: np.ndarray, scores: np.ndarray, confidence: float) -> int:
    """The probable winner whom the voter likes best."""
    best_score = scores[0]
    for candidate in range(len(scores)):
        best_score = max(best_score, scores[candidate])
    choice = ranking[0]
    # From the least liked up, with no early exit, which the processor would mispredict.
    for place in range(len(ranking) - 1, -1, -1):
        candidate = ranking[unsigned(place)]
        can_win = is_probable_winner(scores[unsigned(candidate)], best_score, confidence)
        choice = candidate if can_win else choice
    return choice


@inlined
def questions(
    ballot: int, favourite: int, seen_at_poll: np.ndarray, poll_leader: int, tie_order: np.ndarray
) -> Triple:
    """A neural voter's inputs. Is the poll's leader my ballot? My favourite? My neighbours'
    leader, if I have any?"""
    local_leader = leader(seen_at_poll, tie_order)
    leads_locally = (local_leader == poll_leader) & (seen_at_poll[local_leader] > 0)
    return 1.0 * (ballot == poll_leader), 1.0 * (favourite == poll_leader), 1.0 * leads_locally


@inlined
def confidence_from(output: float) -> float:
    """1 + 10y."""
    return 1 + 10 * output


@inlined
def return_value(
    seen: np.ndarray, seen_at_poll: np.ndarray, poll_leader: int, favourite: int, degree: int
) -> float:
    """(D_L − D_favourite) / max(1, degree), where D = N − N⁰ is the swing among the neighbours."""
    leader_swing = seen[poll_leader] - seen_at_poll[poll_leader]
    favourite_swing = seen[favourite] - seen_at_poll[favourite]
    return (leader_swing - favourite_swing) / max(1, degree)
