"""Functions of short arrays that compiled code can do in the processor's vectors.

NumPy's own sum in another order, or must watch for NaN. These give the same bits everywhere.
"""

import numpy as np

from engine.jit import tight

# Sums run down this many columns and then across, so dropping zeros from a column changes nothing.
COLUMNS = 4


@tight
def total(values: np.ndarray) -> float:
    a = b = c = d = 0.0
    for index in range(len(values)):
        a, b, c, d = b, c, d, a + values[index]
    return (a + c) + (b + d)


def largest(values: np.ndarray) -> float:
    """Of numbers, none of them NaN."""
    return float(values.max())


def smallest(values: np.ndarray) -> float:
    """Of numbers, none of them NaN."""
    return float(values.min())


def smaller(one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """Of numbers, none of them NaN."""
    return np.minimum(one, other)


def zero_below(values: np.ndarray, floor: float) -> np.ndarray:
    return np.where(values >= floor, values, 0.0)
