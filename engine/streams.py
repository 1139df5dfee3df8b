"""Named streams of random numbers, all from one seed.

A stream is an integer key, and its i-th number is a pure function of the key and i (SplitMix64:
Steele, Lea and Flood 2014). So a node's number at a step is the same whoever asks for it, in
whatever order, and opening a stream costs nothing; a NumPy generator costs a tenth of an election.
"""

import numpy as np

from engine.jit import compiled, tight, unsigned
from engine.kinds import checksum


def stream(seed: int, name: str) -> int:
    """The key of one of a run's streams."""
    return named_stream(seed, checksum(name))


def generator(key: int) -> np.random.Generator:
    """A NumPy generator, for set-up that needs other distributions."""
    return np.random.Generator(np.random.PCG64(key))


@tight
def substream(key: int, index: int) -> int:
    """63 random bits, which also serve as the key of a stream of their own."""
    bits = np.uint64(key) + np.uint64(index + 1) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64((bits ^ (bits >> np.uint64(31))) >> np.uint64(1))  # type: ignore[return-value]


@tight
def named_stream(seed: int, number: int) -> int:
    return substream(substream(seed, 0), number)


@tight
def uniform(key: int, index: int) -> float:
    """The stream's index-th number, in [0, 1)."""
    return (substream(key, index) >> 10) * 2.0**-53


@tight
def pick(key: int, index: int, choices: int) -> int:
    """The stream's index-th number, as a whole number below `choices`."""
    return int(uniform(key, index) * choices)


@compiled
def uniforms(key: int, count: int, low: float, high: float) -> np.ndarray:
    numbers = np.empty(count)
    for index in range(count):
        numbers[index] = low + (high - low) * uniform(key, index)
    return numbers


@tight
def fill_permutation(key: int, order: np.ndarray) -> None:
    """Overwrite `order` with 0, 1, 2, ... in random order."""
    for index in range(len(order)):
        other = unsigned(pick(key, index, index + 1))
        order[index] = order[other]
        order[other] = index


def permutation(key: int, count: int) -> np.ndarray:
    """0, 1, 2, ... in random order."""
    order = np.empty(count, np.int64)
    fill_permutation(key, order)
    return order


@compiled
def truncated_normals(
    key: int, count: int, mean: float, deviation: float, low: float, high: float
) -> np.ndarray:
    """Normal draws, by Marsaglia's polar method, each redrawn until it is from `low` to `high`."""
    if low == high:
        return np.full(count, low)
    numbers = np.empty(count + 1)
    kept = drawn = 0
    while kept < count:
        x, y = 2 * uniform(key, drawn) - 1, 2 * uniform(key, drawn + 1) - 1
        drawn += 2
        square = x * x + y * y
        if 0 < square < 1:
            scale = deviation * np.sqrt(-2 * np.log(square) / square)
            for number in mean + x * scale, mean + y * scale:
                numbers[kept] = number
                kept += (low <= number) & (number <= high)
    return numbers[:count]
