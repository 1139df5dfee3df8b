"""A square matrix of links as bits, from which a small spatial network is quickest to make.

Node i is bit `i % 64` of word `i // 64` of a row.
"""

import numpy as np

from engine.bits import count_bits
from engine.jit import compiled, tight, unsigned


@compiled
def make_mutual(matrix: np.ndarray) -> None:
    """Make a square matrix of bits symmetric, by adding its transpose to it."""
    block = np.empty(64, np.int64)
    for across in range(matrix.shape[1]):
        for down in range(matrix.shape[1]):
            for row in range(64):
                block[row] = matrix[64 * down + row, across]
            _transpose(block)
            for row in range(64):
                matrix[64 * across + row, down] |= block[row]


@tight
def _transpose(block: np.ndarray) -> None:
    """Transpose 64 × 64 bits by swapping the corners of ever smaller squares."""
    side, low_halves = 32, 0xFFFFFFFF
    while side:
        for start in range(0, 64, 2 * side):
            for offset in range(side):
                top, bottom = unsigned(start + offset), unsigned(start + offset + side)
                differing = ((block[top] >> side) ^ block[bottom]) & low_halves
                block[top] ^= differing << side
                block[bottom] ^= differing
        side >>= 1
        low_halves ^= low_halves << side


@compiled
def rows_of_matrix(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The fields of an `Adjacency`."""
    starts = np.zeros(len(matrix) + 1, np.int64)
    for node in range(len(matrix)):
        starts[node + 1] = starts[node]
        for mask in matrix[node]:
            starts[node + 1] += count_bits(mask)
    # Nodes are written four at a time, wanted or not, since the processor cannot guess how many.
    neighbors = np.empty(starts[-1] + 4, np.int32)
    for node in range(len(matrix)):
        end = starts[node]
        for word in range(matrix.shape[1]):
            mask, place = matrix[node, word], end
            end += count_bits(mask)
            while mask:
                for offset in range(4):
                    lowest = count_bits((mask - 1) & ~mask)
                    neighbors[unsigned(place + offset)] = 64 * word + lowest
                    mask &= mask - 1
                place += 4
    return starts, neighbors[: starts[-1]]
