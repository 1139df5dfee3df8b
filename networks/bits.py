"""Sets of nodes as bits, so that one operation looks at up to 64 neighbours.

Node i is bit `i % 64` of word `i // 64`. A set of nodes is an array of words; a node's neighbours
are only its non-empty words, so a sparse network still takes memory in proportion to its links.
"""

from typing import Any, NamedTuple

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.jit import compiled, inlined, signed, tight, unsigned


class BitRows(NamedTuple):
    """Node i's neighbours are in entries `starts[i]` up to `starts[i + 1]`."""

    starts: np.ndarray  # int64, one per node and one more
    words: np.ndarray  # uint32: which word an entry covers
    masks: np.ndarray  # int64: the neighbours within that word

    def unpack(self) -> tuple[np.ndarray, ...]:
        """The fields of an `Adjacency`."""
        return _unpack_rows(*self)


def _count_bits(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _at_most(_context: Any, values: Any, _word: Any, _limit: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        block, index = ir.VectorType(ir.DoubleType(), 64), ir.IntType(32)
        data = context.make_array(values)(context, builder, args[0]).data
        loaded = builder.load(
            builder.gep(builder.bitcast(data, block.as_pointer()), [args[1]]), align=8
        )
        limit = builder.insert_element(block(None), args[2], index(0))
        limits = builder.shuffle_vector(limit, limit, ir.VectorType(index, 64)(None))
        return builder.bitcast(builder.fcmp_ordered("<=", loaded, limits), ir.IntType(64))

    return types.int64(values, types.int64, types.float64), generate


# Processor instructions that numba does not reach by itself; only compiled code can call them.
count_bits: Any = intrinsic(_count_bits)  # (mask): how many nodes it holds
at_most: Any = intrinsic(_at_most)  # (values, word, limit): a mask of the values up to the limit


@inlined
def lowest_node(word: int, mask: int) -> int:
    """The lowest-numbered node in a mask. `mask &= mask - 1` then removes it."""
    return 64 * signed(word) + count_bits((mask - 1) & ~mask)


@inlined
def add_node(nodes: np.ndarray, node: int) -> None:
    nodes[node >> 6] |= 1 << (node & 63)


def empty_set(size: int) -> np.ndarray:
    return np.zeros((size + 63) // 64, np.int64)


def members(nodes: np.ndarray) -> list[int]:
    return np.flatnonzero(np.unpackbits(nodes.view(np.uint8), bitorder="little")).tolist()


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
def rows_of_matrix(matrix: np.ndarray) -> tuple[np.ndarray, ...]:
    """From a matrix of bits, a row per node, to the fields of `BitRows`."""
    starts = np.zeros(len(matrix) + 1, np.int64)
    words, masks = np.empty(matrix.size, np.uint32), np.empty(matrix.size, np.int64)
    entries = 0
    for node in range(len(matrix)):
        for word in range(matrix.shape[1]):
            words[entries], masks[entries] = word, matrix[node, word]
            entries += matrix[node, word] != 0
        starts[node + 1] = entries
    return starts, words[:entries], masks[:entries]


@compiled
def pack_rows(starts: np.ndarray, neighbors: np.ndarray) -> tuple[np.ndarray, ...]:
    """From an `Adjacency` to the fields of `BitRows`."""
    entry_starts = np.zeros(len(starts), np.int64)
    words = np.empty(len(neighbors), np.uint32)
    masks = np.empty(len(neighbors), np.int64)
    entries = 0
    for node in range(len(starts) - 1):
        for link in range(starts[node], starts[node + 1]):
            word = neighbors[link] >> 6
            if entries == entry_starts[node] or words[entries - 1] != word:
                words[entries], masks[entries] = word, 0
                entries += 1
            masks[entries - 1] |= 1 << (neighbors[link] & 63)
        entry_starts[node + 1] = entries
    return entry_starts, words[:entries], masks[:entries]


@compiled
def _unpack_rows(
    starts: np.ndarray, words: np.ndarray, masks: np.ndarray
) -> tuple[np.ndarray, ...]:
    links = 0
    for mask in masks:
        links += count_bits(mask)
    link_starts = np.zeros(len(starts), np.int64)
    neighbors = np.empty(links, np.int32)
    links = 0
    for node in range(len(starts) - 1):
        for entry in range(starts[node], starts[node + 1]):
            mask = masks[entry]
            while mask:
                neighbors[links] = lowest_node(words[entry], mask)
                links += 1
                mask &= mask - 1
        link_starts[node + 1] = links
    return link_starts, neighbors
