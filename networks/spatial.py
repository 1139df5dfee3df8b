"""Networks of nodes in the unit square, linked by distance.

Comparing every pair is quickest for the papers' sizes. Past `MOST_FOR_ALL_PAIRS` nodes a k-d tree
finds the same links, in time and memory proportional to their number.
"""

import math

import numpy as np

from engine.bits import at_most
from engine.jit import compiled, tight
from engine.streams import substream, truncated_normals, uniforms
from networks.bits import make_mutual, rows_of_matrix
from networks.network import Adjacency, Network

MOST_FOR_ALL_PAIRS = 8192
_NO_COUNTS = np.zeros(0, np.int64)


def geometric(size: int, key: int, radius: float) -> Network:
    """Link the nodes that lie within `radius` of each other."""
    positions = _scatter(size, key)
    if size <= MOST_FOR_ALL_PAIRS:
        rows = Adjacency(*_link_all_pairs(positions, _NO_COUNTS, float(radius)))
        return Network(rows, positions=positions)
    from scipy.spatial import KDTree

    first, second = KDTree(positions).query_pairs(radius, output_type="ndarray").T
    return Network.from_links(size, first, second, positions=positions)


def nearest(size: int, key: int, ties: int, tie_counts: str, centred: bool = False) -> Network:
    """Link each node to its nearest ones; a link chosen by either end serves both.

    With `centred`, the last node is a source: it sits in the middle and has exactly `ties`.
    """
    positions = _scatter(size, key)
    counts = np.full(size, ties)
    users = size - centred
    if tie_counts == "varied":
        spread, most = float(math.ceil(ties / 2)), float(users - 1)
        counts[:users] = truncated_normals(substream(key, 1), users, float(ties), spread, 1.0, most)
    if centred:
        positions[-1] = 0.5
    return link_nearest(positions, counts)


def link_nearest(positions: np.ndarray, counts: np.ndarray) -> Network:
    """Link node i to the `counts[i]` nodes nearest to it."""
    size = len(positions)
    if size <= MOST_FOR_ALL_PAIRS:
        rows = Adjacency(*_link_all_pairs(positions, counts, 0.0))
        return Network(rows, positions=positions)
    from scipy.spatial import KDTree

    tree = KDTree(positions, balanced_tree=False)
    # Nearby nodes are asked about together, which keeps that part of the tree in the cache.
    by_count = tree.indices[np.argsort(counts[tree.indices], kind="stable")].astype(np.int32)
    groups = np.split(by_count, np.flatnonzero(np.diff(counts[by_count])) + 1)
    chosen = [
        tree.query(positions[group], counts[group[0]] + 1)[1][:, 1:].astype(np.int32).ravel()
        for group in groups
    ]
    choosers = np.repeat(by_count, counts[by_count])
    return Network.from_links(size, choosers, np.concatenate(chosen), positions=positions)


def _scatter(size: int, key: int) -> np.ndarray:
    return uniforms(substream(key, 0), 2 * size, 0.0, 1.0).reshape(size, 2)


@compiled
def _link_all_pairs(
    positions: np.ndarray, counts: np.ndarray, radius: float
) -> tuple[np.ndarray, ...]:
    """An `Adjacency`: each node links to its count of nearest or, with none, within `radius`."""
    size = len(positions)
    padded = (size + 63) // 64 * 64
    x, y = np.full(padded, np.inf), np.full(padded, np.inf)  # the padding is out of reach
    for node in range(size):
        x[node], y[node] = positions[node, 0], positions[node, 1]
    squares, chosen = np.empty(padded), np.zeros((padded, padded // 64), np.int64)
    for node in range(size):
        own_x, own_y = x[node], y[node]
        for other in range(padded):
            squares[other] = (x[other] - own_x) ** 2 + (y[other] - own_y) ** 2
        reach = _reach_holding(squares, counts[node] + 1, size) if len(counts) else radius**2
        for word in range(padded // 64):
            chosen[node, word] = at_most(squares, word, reach)
        chosen[node, node >> 6] &= ~(1 << (node & 63))
    if len(counts):
        make_mutual(chosen)
    return rows_of_matrix(chosen[:size])


@tight
def _reach_holding(squares: np.ndarray, wanted: int, size: int) -> float:
    """A squared radius that holds so many nodes. Counting beats sorting: it grows as the area."""
    low, high, held_low, held_high = 0.0, np.inf, 0, size
    reach = wanted / (np.pi * size)
    while low < reach < high:  # fails only if two nodes are exactly as far away
        held = 0
        for other in range(len(squares)):
            held += squares[other] <= reach
        if held == wanted:
            return reach
        if held < wanted:
            low, held_low = reach, held
        else:
            high, held_high = reach, held
        if high == np.inf:
            reach *= (wanted + 0.5) / held
        else:
            reach = low + (high - low) * (wanted - held_low) / (held_high - held_low)
    return high
