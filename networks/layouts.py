"""Where to draw a network's nodes."""

import numpy as np
from scipy.sparse import coo_array, csgraph

from engine.jit import compiled
from networks.network import Network

STEPS = 120
PIVOTS = 24
MOST_REPELLING = 1_000  # in a larger network, a new sample of nodes repels the rest at each step
MOST_SPRINGS = 40_000  # a denser network is laid out by a sample of its links


def layout(network: Network, seed: int = 0) -> np.ndarray:
    """A nodes × 2 array, centred in the unit square with its proportions kept and y upwards.

    These are the network's own positions if it has them, and otherwise a seeded spring layout.
    """
    places = _springs(network, seed) if network.positions is None else network.positions
    low, high = places.min(axis=0), places.max(axis=0)
    return (places - (low + high) / 2) / ((high - low).max() or 1) + 0.5


def _springs(network: Network, seed: int) -> np.ndarray:
    """Fruchterman and Reingold's forces: links pull with d², and all nodes push with 1/d."""
    rng, size = np.random.default_rng(seed), network.size
    links = rng.permutation(np.column_stack(network.links()[:2]))[: max(MOST_SPRINGS, 3 * size)]
    first, second = links.T
    matrix = coo_array((np.ones(len(links)), (first, second)), (size, size)).tocsr()
    hops = csgraph.dijkstra(matrix, directed=False, indices=rng.integers(size, size=PIVOTS))
    places = _rough_places(hops, rng) * np.sqrt(size)  # as complex numbers
    # Weaker springs leave a dense network as roomy as a sparse one.
    stiffness = min(1, size / max(len(links), 1))
    # Separate pieces would drift apart, but strong gravity crumples a ring or a grid.
    gravity = 1.5 if np.isinf(hops).any() else 0.1
    for longest_move in np.geomspace(np.sqrt(size) / 5, 0.02, STEPS):
        sample = rng.permutation(places)[:MOST_REPELLING]
        forces = _repulsion(places, sample) * size / len(sample) - gravity * places
        gaps = places[second] - places[first]
        pulls = stiffness * gaps * abs(gaps)
        np.add.at(forces, first, pulls)
        np.add.at(forces, second, -pulls)
        places += forces * longest_move / np.maximum(abs(forces), 1)
    return np.column_stack((places.real, places.imag))


def _rough_places(hops: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """A start with no folds for springs to undo: pivot MDS, on pivots × nodes counts of hops."""
    squares = np.minimum(hops, hops[np.isfinite(hops)].max() + 1) ** 2
    squares -= squares.mean(axis=0)
    squares -= squares.mean(axis=1, keepdims=True)
    axes = np.linalg.eigh(squares @ squares.T).eigenvectors[:, -2:]
    places = squares.T @ axes
    # Where all are linked, the pivots alone would stand out, too far for the springs to pull in.
    places = np.clip(places / (places.std() or 1), -2.5, 2.5)
    # The noise parts nodes that are equally far from every pivot.
    return (places + rng.normal(0, 0.02, places.shape)) @ [1, 1j]


@compiled
def _repulsion(places: np.ndarray, others: np.ndarray) -> np.ndarray:
    # In single precision, with the sums in the outer loop, the inner one runs in vector lanes.
    xs, ys = places.real.astype(np.float32), places.imag.astype(np.float32)
    across, up = np.zeros_like(xs), np.zeros_like(ys)
    for other in others:
        x, y = np.float32(other.real), np.float32(other.imag)
        for node in range(len(xs)):
            dx, dy = xs[node] - x, ys[node] - y
            push = np.float32(1) / (dx * dx + dy * dy + np.float32(1e-4))
            across[node] += dx * push
            up[node] += dy * push
    return across + 1j * up
