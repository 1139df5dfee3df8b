"""The network generators that serve every model. Each takes a size and a stream's key."""

import math
from collections.abc import Callable

import numpy as np

from engine.jit import compiled
from engine.streams import generator, pick, substream, uniform
from networks.network import Network
from networks.spatial import geometric, nearest


def barabasi_albert(size: int, key: int, attachment: int) -> Network:
    """Grow a star: each new node links to `attachment` others, chosen by their degree."""
    first, second = _attach_preferentially(size, key, attachment).reshape(-1, 2).T
    return Network.from_links(size, first, second)


def erdos_renyi(size: int, key: int, mean_degree: float) -> Network:
    """Link every pair with the same probability."""
    rng = generator(key)
    pairs = size * (size - 1) // 2
    chosen = rng.choice(pairs, rng.binomial(pairs, mean_degree / (size - 1)), replace=False)
    # Pairs are numbered (1,0), (2,0), (2,1), (3,0), ...
    first = ((1 + np.sqrt(1 + 8 * chosen)) / 2).astype(np.int64)
    return Network.from_links(size, first, chosen - first * (first - 1) // 2)


def stochastic_block(
    size: int, key: int, n_blocks: int, mean_degree: float, mixing: float
) -> Network:
    """Communities of equal size. On average a share `mixing` of a node's links leave its own."""
    rng = generator(key)
    nodes = np.arange(size)
    blocks = nodes * n_blocks // size
    block_starts = np.searchsorted(blocks, blocks)
    links, pairs = size * mean_degree / 2, size * (size - 1) // 2
    pairs_across = int(block_starts.sum())
    chance_inside = (1 - mixing) * links / max(pairs - pairs_across, 1)
    inside = _link_to_ranges(rng, block_starts, nodes, chance_inside)
    across = _link_to_ranges(rng, np.zeros(size, int), block_starts, mixing * links / pairs_across)
    first, second = np.hstack((inside, across))
    return Network.from_links(size, first, second, attributes={"block": blocks.tolist()})


def small_world(size: int, key: int, mean_degree: float, rewiring: float) -> Network:
    """A ring on which each link's far end is moved at random with probability `rewiring`."""
    each_side = int(mean_degree) // 2
    first = np.tile(np.arange(size), each_side)
    second = (first + np.repeat(np.arange(1, each_side + 1), size)) % size
    _rewire(size, key, first, second, rewiring)
    angles = 2 * np.pi * np.arange(size) / size
    ring = np.column_stack((np.cos(angles), np.sin(angles)))
    return Network.from_links(size, first, second, positions=ring)


def lattice(size: int, key: int) -> Network:
    """A square grid that does not wrap. Its last row is short if the size is not a square."""
    width = math.ceil(math.sqrt(size))
    nodes = np.arange(size)
    left = nodes[(nodes % width < width - 1) & (nodes + 1 < size)]
    above = nodes[nodes + width < size]
    return Network.from_links(
        size,
        np.concatenate((left, above)),
        np.concatenate((left + 1, above + width)),
        positions=np.column_stack((nodes % width, -(nodes // width))).astype(float),
    )


def complete(size: int, key: int) -> Network:
    first, second = np.triu_indices(size, 1)
    return Network.from_links(size, first, second)


GENERATORS: dict[str, Callable[..., Network]] = {
    make.__name__: make
    for make in (
        barabasi_albert,
        erdos_renyi,
        stochastic_block,
        small_world,
        nearest,
        geometric,
        lattice,
        complete,
    )
}


def _link_to_ranges(
    rng: np.random.Generator, lows: np.ndarray, highs: np.ndarray, chance: float
) -> np.ndarray:
    """Both ends of links from each node i to those in `range(lows[i], highs[i])`, each by chance.

    The pairs are numbered node by node, and only the chosen ones are ever made.
    """
    beyond = np.cumsum(highs - lows)
    chosen = rng.choice(beyond[-1], rng.binomial(beyond[-1], min(chance, 1)), replace=False)
    chosen.sort()
    first = np.searchsorted(beyond, chosen, side="right")
    return np.stack((first, highs[first] - (beyond[first] - chosen)))


@compiled
def _attach_preferentially(size: int, key: int, attachment: int) -> np.ndarray:
    """Both ends of each link in turn. A random end is a node chosen by its degree."""
    ends = np.zeros(2 * attachment * (size - attachment), np.int32)
    for leaf in range(attachment):
        ends[2 * leaf] = leaf + 1
    last_chosen_by = np.zeros(size, np.int32)
    draws = 0
    for node in range(attachment + 1, size):
        filled = existing = 2 * attachment * (node - attachment)
        while filled < existing + 2 * attachment:
            other = ends[pick(key, draws, existing)]
            draws += 1
            if last_chosen_by[other] != node:
                last_chosen_by[other] = node
                ends[filled], ends[filled + 1] = node, other
                filled += 2
    return ends


@compiled
def _rewire(size: int, key: int, first: np.ndarray, second: np.ndarray, rewiring: float) -> None:
    def pair(one: int, other: int) -> int:
        return min(one, other) * size + max(one, other)

    linked = {pair(first[0], second[0])}
    for link in range(len(first)):
        linked.add(pair(first[link], second[link]))
    degrees = np.full(size, 2 * len(first) // size)
    for link in range(len(first)):
        node, own_key = first[link], substream(key, link)
        if uniform(own_key, 0) >= rewiring or degrees[node] == size - 1:
            continue
        other, draws = node, 0
        while other == node or pair(node, other) in linked:
            draws += 1
            other = pick(own_key, draws, size)
        linked.discard(pair(node, second[link]))
        linked.add(pair(node, other))
        degrees[second[link]] -= 1
        degrees[other] += 1
        second[link] = other
