"""The election's compiled loop and its tallies. The science is in `voting` and `neural`."""

from typing import NamedTuple

import numpy as np

from engine.jit import compiled, signed, tight, unsigned
from engine.streams import fill_permutation, substream
from networks.network import Adjacency
from rules import neural, voting

NO_CONTROL, SHUFFLED, EQUALISED = range(3)
CONTROLS = {"none": NO_CONTROL, "shuffled": SHUFFLED, "equalised": EQUALISED}


class Electorate(NamedTuple):
    rankings: np.ndarray  # voters × candidates, best first
    ballots: np.ndarray  # voters
    ballots_at_poll: np.ndarray  # voters
    confidence: np.ndarray  # voters
    believed_scores: np.ndarray  # voters × candidates: B, when the voter last voted
    seen: np.ndarray  # voters × candidates: N, the neighbours' ballots
    seen_at_poll: np.ndarray  # voters × candidates: N⁰
    weights: np.ndarray  # voters × 7 × 3; no rows if the voters are fixed
    activity: np.ndarray  # voters × 10; likewise
    true_count: np.ndarray  # candidates
    poll: np.ndarray  # candidates: as published at the start of the round


class Setting(NamedTuple):
    order_key: int
    control_key: int
    tie_order: np.ndarray
    target: int
    ghost: int
    tamper: bool
    exact_floor: bool
    control: int
    learning_rate: float
    repeats: int


@compiled
def random_rankings(key: int, voters: int, candidates: int) -> np.ndarray:
    rankings = np.empty((voters, candidates), np.int32)
    for voter in range(voters):
        fill_permutation(substream(key, voter), rankings[voter])
    return rankings


@compiled
def sincere_electorate(
    rankings: np.ndarray, weights: np.ndarray, links: Adjacency
) -> tuple[np.ndarray, ...]:
    """The fields of `Electorate`, with every ballot cast for the voter's favourite."""
    voters, candidates = rankings.shape
    ballots = np.empty(voters, np.int32)
    seen, count = np.zeros(rankings.shape, np.int32), np.zeros(candidates, np.int32)
    for voter in range(voters):
        ballots[voter] = rankings[voter, 0]
        _tally(voter, ballots[voter], 1, seen, count, links)
    return (
        rankings,
        ballots,
        ballots.copy(),
        np.full(voters, np.nan),
        np.zeros(rankings.shape, np.int32),
        seen,
        seen.copy(),
        weights.reshape(-1, neural.NEURONS, neural.INPUTS),
        np.zeros((voters if len(weights) else 0, neural.ACTIVITY)),
        count,
        count.copy(),
    )


@tight
def _tally(
    voter: int, candidate: int, votes: int, seen: np.ndarray, count: np.ndarray, links: Adjacency
) -> None:
    count[candidate] += votes
    for link in range(links.starts[voter], links.starts[voter + 1]):
        seen[unsigned(links.neighbors[unsigned(link)]), unsigned(candidate)] += votes


@tight
def cast(
    voter: int,
    ballot: int,
    ballots: np.ndarray,
    seen: np.ndarray,
    count: np.ndarray,
    links: Adjacency,
) -> None:
    """Change a ballot, along with the count and what the voter's neighbours see."""
    if ballot != ballots[voter]:
        _tally(voter, ballots[voter], -1, seen, count, links)
        _tally(voter, ballot, 1, seen, count, links)
        ballots[voter] = ballot


@compiled
def publish_poll(state: Electorate, links: Adjacency, setting: Setting) -> int:
    """Open a round: publish the poll, and let voters note their neighbours. Returns its leader."""
    voters, candidates = state.seen.shape
    for voter in range(voters):
        state.ballots_at_poll[voter] = state.ballots[voter]
    now, noted = state.seen.reshape(-1), state.seen_at_poll.reshape(-1)
    for index in range(len(now)):
        noted[index] = now[index]
    for candidate in range(candidates):
        state.poll[candidate] = state.true_count[candidate]
    if setting.tamper:
        floors = np.full(candidates, voting.average_floor(voters, len(links.neighbors)))
        for candidate in range(candidates if setting.exact_floor else 0):
            floors[candidate] = 0
            for voter in range(voters):
                in_sight = state.seen[voter, candidate] + (state.ballots[voter] == candidate)
                floors[candidate] = max(floors[candidate], in_sight)
        voting.tamper(state.true_count, floors, setting.target, setting.ghost, state.poll)
    return voting.leader(state.poll, setting.tie_order)


@compiled
def apply_control(confidence: np.ndarray, setting: Setting) -> None:
    """Hand the confidences round, in the same way each round, or give everyone their mean."""
    if setting.control == SHUFFLED:
        donors, own = np.empty(len(confidence), np.int32), confidence.copy()
        fill_permutation(setting.control_key, donors)
        for voter in range(len(confidence)):
            confidence[voter] = own[donors[voter]]
    elif setting.control == EQUALISED:
        confidence.fill(confidence.mean())


@compiled
def voting_order(key: int, step: int, voters: int) -> np.ndarray:
    order = np.empty(voters, np.int32)
    fill_permutation(substream(key, step), order)
    return order


@compiled
def take_steps(
    state: Electorate, links: Adjacency, setting: Setting, start: int, stop: int
) -> None:
    retrained = np.ones(len(state.weights), np.bool_)
    for step in range(start + 1, stop + 1):
        leader = publish_poll(state, links, setting)
        _assess(state, setting.tie_order, leader, retrained)
        apply_control(state.confidence, setting)
        _vote(state, links, voting_order(setting.order_key, step, len(state.ballots)))
        _learn(state, links, setting, leader, retrained)


@tight
def _assess(state: Electorate, tie_order: np.ndarray, leader: int, retrained: np.ndarray) -> None:
    for voter in range(len(state.weights)):
        ballot, favourite = state.ballots[voter], state.rankings[voter, 0]
        inputs = voting.questions(ballot, favourite, state.seen_at_poll[voter], leader, tie_order)
        activity = state.activity[voter]
        # Most voters, in most rounds, would ask an unchanged network the same questions again.
        if retrained[voter] or inputs != (activity[0], activity[1], activity[2]):
            neural.respond(state.weights[voter], inputs, activity)
        state.confidence[voter] = voting.confidence_from(activity[neural.ACTIVITY - 1])


@tight
def _vote(state: Electorate, links: Adjacency, order: np.ndarray) -> None:
    ballots, seen = state.ballots, state.seen
    for turn in range(len(order)):
        voter = unsigned(order[turn])
        scores = state.believed_scores[voter]
        voting.believe(state.poll, seen[voter], state.seen_at_poll[voter], ballots[voter], scores)
        choice = voting.choose(state.rankings[voter], scores, state.confidence[voter])
        cast(signed(voter), choice, ballots, seen, state.true_count, links)


@tight
def _learn(
    state: Electorate, links: Adjacency, setting: Setting, leader: int, retrained: np.ndarray
) -> None:
    for voter in range(len(state.weights)):
        degree, favourite = links.starts[voter + 1] - links.starts[voter], state.rankings[voter, 0]
        now, noted = state.seen[voter], state.seen_at_poll[voter]
        returned = voting.return_value(now, noted, leader, favourite, degree)
        weights, activity = state.weights[voter], state.activity[voter]
        retrained[voter] = neural.train(
            weights, activity, returned, setting.learning_rate, setting.repeats
        )


@compiled
def result(state: Electorate, setting: Setting) -> tuple[int, float, float, bool]:
    """The winner, the mean confidence, that of the ghost's fans, and whether no ballot changed."""
    everyone = fans = 0.0
    n_fans = changed = 0
    for voter in range(len(state.ballots)):
        everyone += state.confidence[voter]
        changed += state.ballots[voter] != state.ballots_at_poll[voter]
        if state.rankings[voter, 0] == setting.ghost:
            fans += state.confidence[voter]
            n_fans += 1
    return (
        voting.leader(state.true_count, setting.tie_order),
        everyone / len(state.ballots),
        fans / n_fans,
        changed == 0,
    )
