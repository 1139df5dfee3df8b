"""The voters' rankings: random ones, or those of real ballots."""

from typing import Any

import numpy as np

from engine.jit import compiled
from engine.streams import fill_permutation, substream


@compiled
def random_rankings(key: int, voters: int, candidates: int) -> np.ndarray:
    rankings = np.empty((voters, candidates), np.int64)
    for voter in range(voters):
        fill_permutation(substream(key, voter), rankings[voter])
    return rankings


def rankings_from(ballots: Any, voters: int, rng: np.random.Generator) -> np.ndarray:
    """Voters × candidates, best first: each ballot once, or else apportioned.

    Voters come in random order, and so do candidates who are tied or unranked.
    """
    if voters == ballots.counts.sum():
        places = np.repeat(ballots.places, ballots.counts, axis=0)
    else:
        places = _apportioned(ballots.places, ballots.counts, voters, rng)
    places = rng.permutation(places)
    # A fraction added to each whole-numbered place breaks its ties.
    return np.argsort(places + rng.random(places.shape), axis=1)


def _apportioned(
    places: np.ndarray, counts: np.ndarray, voters: int, rng: np.random.Generator
) -> np.ndarray:
    """First preferences go by largest remainder, and later ones by even steps through the pile."""
    in_order = np.lexsort(places.T[::-1])  # so that like ballots lie together
    places, counts = places[in_order], counts[in_order]
    is_first = places == places.min(axis=1, keepdims=True)
    weights = counts / is_first.sum(axis=1)  # a tie for first place splits the ballot
    quotas = np.array([weights[pile].sum() for pile in is_first.T]) * voters / counts.sum()
    seats = quotas.astype(int)
    by_remainder = np.lexsort((rng.random(len(seats)), seats - quotas))
    seats[by_remainder[: voters - seats.sum()]] += 1

    chosen = []
    for candidate in np.flatnonzero(seats):
        pile = np.flatnonzero(is_first[:, candidate])
        heights = np.cumsum(weights[pile])
        marks = (np.arange(seats[candidate]) + rng.random()) * heights[-1] / seats[candidate]
        picked = places[pile[np.searchsorted(heights[:-1], marks, side="right")]]
        picked[:, candidate] = -1
        chosen.append(picked)
    return np.concatenate(chosen)
