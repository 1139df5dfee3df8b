"""The cascade's compiled loop, and who hears whom. The equations are in `credibility`."""

from typing import NamedTuple

import numpy as np

from engine.jit import signed, tight, unsigned
from engine.streams import pick, substream, uniform
from networks.bits import BitRows, add_node, count_bits, lowest_node
from rules import credibility

WEIGHTED, COUNT, RANDOM = range(3)
CREDIBILITY = {"weighted": WEIGHTED, "count": COUNT, "random": RANDOM}
QUIET_STEPS_TO_END = 2

# What each of a node's random numbers in a step is for.
DECISION, SPEECH, SPEAKER, EXPERTISE, TRUST = range(5)


class Users(NamedTuple):
    """An entry per node, the source included."""

    beliefs: np.ndarray  # +1, −1, or 0 while undecided
    priors: np.ndarray
    posteriors: np.ndarray  # NaN while undecided
    expertise: np.ndarray
    trustworthiness: np.ndarray
    messages: np.ndarray  # +1, −1, or 0 before any is heard
    speakers: np.ndarray  # whose message it was, or −1
    perceived_expertise: np.ndarray
    perceived_trust: np.ndarray


class Crowd(NamedTuple):
    """Sets of nodes (see `networks.bits`) that follow from `Users`, and spare the loop a search."""

    undecided: np.ndarray  # never the source
    supporters: np.ndarray
    decided: np.ndarray
    frontier: np.ndarray  # decided users who may still have an undecided neighbour
    speaking: np.ndarray
    listening: np.ndarray  # to hear in this step, and then to decide in the next


class Setting(NamedTuple):
    key: int  # of the stream that the steps draw from
    source: int
    strength: float
    p_declare: float
    credibility: int
    follows_prior: bool
    declares_once: bool
    matching: bool


@tight
def draw(key: int, purpose: int, step: int, node: int) -> float:
    return uniform(substream(key, 8 * step + purpose), node)


@tight
def _judge(
    user: int,
    message: int,
    rows: BitRows,
    crowd: Crowd,
    expertise: np.ndarray,
    trustworthiness: np.ndarray,
    weighted: bool,
) -> tuple[float, float]:
    """P(e) and P(t), from the user's decided neighbours."""
    agreeing, decided = 0, 0
    expertise_for = expertise_against = trust_for = trust_against = 0.0
    for entry in range(rows.starts[user], rows.starts[user + 1]):
        word = rows.words[entry]
        others = rows.masks[entry] & crowd.decided[word]
        allies = others & (crowd.supporters[word] if message > 0 else ~crowd.supporters[word])
        agreeing += count_bits(allies)
        decided += count_bits(others)
        if weighted:
            others &= ~allies
            while allies:
                other = unsigned(lowest_node(word, allies))
                expertise_for += expertise[other]
                trust_for += trustworthiness[other]
                allies &= allies - 1
            while others:
                other = unsigned(lowest_node(word, others))
                expertise_against += expertise[other]
                trust_against += trustworthiness[other]
                others &= others - 1
    if not weighted:
        share = credibility.perceived(float(agreeing), float(decided))
        return share, share
    return (
        credibility.perceived(expertise_for, expertise_for + expertise_against),
        credibility.perceived(trust_for, trust_for + trust_against),
    )


@tight
def _pick_speaker(user: int, rows: BitRows, speaking: np.ndarray, key: int, step: int) -> int:
    """One of the user's speaking neighbours, at random, or −1 if there is none."""
    first, last = rows.starts[user], rows.starts[user + 1]
    voices = 0
    for entry in range(first, last):
        voices += count_bits(rows.masks[entry] & speaking[rows.words[entry]])
    skip = pick(substream(key, 8 * step + SPEAKER), user, voices)
    for entry in range(first, last):
        mask = rows.masks[entry] & speaking[rows.words[entry]]
        if skip < count_bits(mask):
            for _ in range(skip):
                mask &= mask - 1
            return lowest_node(rows.words[entry], mask)
        skip -= count_bits(mask)
    return -1


@tight
def listen(
    user: int, step: int, users: Users, crowd: Crowd, rows: BitRows, setting: Setting
) -> tuple[int, int, float, float]:
    """Who the user hears (−1 for nobody), their message, and its P(e) and P(t)."""
    key = setting.key
    speaker = _pick_speaker(user, rows, crowd.speaking, key, step)
    if speaker == setting.source or speaker < 0:
        coin = 1 if draw(key, SPEECH, step, user) < 0.5 else -1
        return speaker, coin, credibility.SOURCE_CREDIBILITY, credibility.SOURCE_CREDIBILITY
    message = signed(users.beliefs[speaker])
    if setting.credibility == RANDOM:
        return speaker, message, draw(key, EXPERTISE, step, user), draw(key, TRUST, step, user)
    weighted = setting.credibility == WEIGHTED
    expertise, trust = _judge(
        user, message, rows, crowd, users.expertise, users.trustworthiness, weighted
    )
    return speaker, message, expertise, trust


@tight
def speak(step: int, crowd: Crowd, rows: BitRows, setting: Setting) -> None:
    """Settle who speaks in this step, and so who listens. In step 1 only the source speaks."""
    for word in range(len(crowd.speaking)):
        crowd.speaking[word] = crowd.listening[word] = 0
    if step == 1:
        add_node(crowd.speaking, setting.source)
        _address(setting.source, crowd, rows, True)
        return
    drawn_at = 0 if setting.declares_once else step
    for word in range(len(crowd.frontier)):
        mask = crowd.frontier[word]
        while mask:
            user, bit = lowest_node(word, mask), mask & -mask
            speaks = draw(setting.key, SPEECH, drawn_at, user) < setting.p_declare
            crowd.speaking[word] |= bit * speaks
            if not _address(user, crowd, rows, speaks):
                crowd.frontier[word] &= ~bit
            mask &= mask - 1


@tight
def _address(user: int, crowd: Crowd, rows: BitRows, speaks: bool) -> bool:
    """If the user speaks, its undecided neighbours listen. Returns whether it has any."""
    audience = 0
    for entry in range(rows.starts[user], rows.starts[user + 1]):
        word = rows.words[entry]
        undecided = rows.masks[entry] & crowd.undecided[word]
        crowd.listening[word] |= undecided * speaks
        audience |= undecided
    return audience != 0


@tight
def _enrol(user: int, belief: int, crowd: Crowd) -> None:
    word, bit = user >> 6, 1 << (user & 63)
    crowd.undecided[word] &= ~bit
    crowd.decided[word] |= bit
    crowd.frontier[word] |= bit
    crowd.supporters[word] |= bit * (belief > 0)


@tight
def survey(users: Users, crowd: Crowd, source: int) -> None:
    """Work the sets out afresh, since agents may have changed their beliefs and messages."""
    for word in range(len(crowd.decided)):
        crowd.undecided[word] = crowd.supporters[word] = crowd.decided[word] = 0
        crowd.frontier[word] = crowd.listening[word] = 0
    for user in range(len(users.beliefs)):
        if users.beliefs[user]:
            _enrol(user, users.beliefs[user], crowd)
        elif user != source:
            add_node(crowd.undecided, user)
            if users.messages[user]:
                add_node(crowd.listening, user)


@tight
def take_step(step: int, users: Users, crowd: Crowd, rows: BitRows, setting: Setting) -> int:
    """Decide, speak and hear. Returns how many users decided."""
    deciders = 0
    for word in range(len(crowd.listening)):
        mask = crowd.listening[word]
        while mask:
            user = lowest_node(word, mask)
            prior = users.priors[user]
            sign = credibility.direction(users.messages[user], prior, setting.follows_prior)
            if_true = credibility.likelihood(
                sign, setting.strength, users.perceived_expertise[user], users.perceived_trust[user]
            )
            users.posteriors[user] = posterior = credibility.posterior(prior, if_true)
            chance = draw(setting.key, DECISION, step, user)
            users.beliefs[user] = belief = credibility.declare(posterior, setting.matching, chance)
            _enrol(user, belief, crowd)
            deciders += 1
            mask &= mask - 1
    speak(step, crowd, rows, setting)
    for word in range(len(crowd.listening)):
        mask = crowd.listening[word]
        while mask:
            user = lowest_node(word, mask)
            speaker, message, expertise, trust = listen(user, step, users, crowd, rows, setting)
            users.speakers[user], users.messages[user] = speaker, message
            users.perceived_expertise[user], users.perceived_trust[user] = expertise, trust
            mask &= mask - 1
    return deciders


@tight
def census(beliefs: np.ndarray, crowd: Crowd, rows: BitRows) -> tuple[int, int, float, float]:
    """The supporters, the rejecters, and the mean share of like-minded neighbours.

    That share is taken over all nodes, with the undecided counting 0, and then again over decided
    users and their decided neighbours only.
    """
    supporters = rejecters = with_decided_neighbors = 0
    among_all = among_decided = 0.0
    for user in range(len(beliefs)):
        if not beliefs[user]:
            continue
        neighbors = decided = supporting = 0
        for entry in range(rows.starts[user], rows.starts[user + 1]):
            word, mask = rows.words[entry], rows.masks[entry]
            neighbors += count_bits(mask)
            decided += count_bits(mask & crowd.decided[word])
            supporting += count_bits(mask & crowd.supporters[word])
        supporters += beliefs[user] > 0
        rejecters += beliefs[user] < 0
        if decided:
            alike = supporting if beliefs[user] > 0 else decided - supporting
            among_all += alike / neighbors
            among_decided += alike / decided
            with_decided_neighbors += 1
    return supporters, rejecters, among_all / len(beliefs), among_decided / with_decided_neighbors
