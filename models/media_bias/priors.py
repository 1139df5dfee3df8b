"""The learners' starting beliefs, as agents × bins arrays whose rows sum to 1."""

import re
import sys
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np

from models.starting_values import check_range, table_column

BIN_TOLERANCE = 1e-6  # within which a bias is a bin's
_LN_2 = 0.6931471805599453

# Figure 2's agents, 1 to 4, each with equal belief in the values listed.
_FIGURE = {
    "type_a": ([0.6], [0.6, 0.75], [0.6, 0.75], [0.75]),
    "type_b": ([0.4, 0.6], [0.4, 0.6], [0.4], [0.6]),
    "type_c": ([0.5, 0.7], [0.5, 0.6, 0.7], [0.6], [0.45]),
}


def gaussians(means: np.ndarray, deviations: np.ndarray, theta: np.ndarray) -> np.ndarray:
    """Gaussians evaluated on the grid and normalised (Appendix B)."""
    exponents = -0.5 * ((theta - means[:, None]) / deviations[:, None]) ** 2
    # Taking out the largest keeps a narrow Gaussian between two bins from vanishing.
    return _normalised(_exp(exponents - exponents.max(axis=1, keepdims=True)))


def drawn(rng: np.random.Generator, size: int, theta: np.ndarray, signal_type: str) -> np.ndarray:
    widest = 0.4 if signal_type == "coin" else 0.8
    means, deviations = rng.uniform((theta[0], 0.1), (theta[-1], widest), (size, 2)).T
    return gaussians(means, deviations, theta)


def of_figure(network: str, theta: np.ndarray) -> np.ndarray:
    beliefs = np.zeros((4, len(theta)))
    for belief, values in zip(beliefs, _FIGURE[network], strict=True):
        belief[[bin_of(value, theta) for value in values]] = 1
    return _normalised(beliefs)


def from_array(array: np.ndarray, labels: Sequence[Hashable], theta: np.ndarray) -> np.ndarray:
    needed = (len(labels), len(theta))
    if array.shape != needed:
        raise ValueError(f"expected agents × bins, {needed}, but got {array.shape}")
    check_range(array, labels, "a belief of", 0, sys.float_info.max)
    empty = np.flatnonzero(~array.any(axis=1))
    if len(empty):
        raise ValueError(f"node {labels[empty[0]]!r} has no belief in any bin")
    return _normalised(array)


def from_table(table: Any, labels: Sequence[Hashable], theta: np.ndarray) -> np.ndarray:
    """From columns `mean` and `deviation`, or from a column per bin, headed by its bias."""
    columns = bin_columns(table)
    if not columns:
        means = table_column(table, "mean", "prior_mean", "mu")
        deviations = table_column(table, "deviation", "sd", "std", "stdev", "prior_sd", "sigma")
        check_range(means, labels, "mean", theta[0], theta[-1])
        check_range(deviations, labels, "deviation", 1e-12, sys.float_info.max)
        return gaussians(means, deviations, theta)
    numbers = sorted(columns)
    counted = any(numbers == list(range(first, first + len(theta))) for first in (0, 1))
    if len(numbers) != len(theta) or not (counted or np.allclose(numbers, theta, 0, 5e-3)):
        raise ValueError(
            f"the table needs a column for each bin, headed by its number or by its bias, evenly "
            f"spaced from {theta[0]:g} to {theta[-1]:g}; for n_bins={len(theta)} it has "
            f"{len(numbers)} such columns, from {numbers[0]:g} to {numbers[-1]:g}"
        )
    array = np.column_stack([table_column(table, columns[number]) for number in numbers])
    return from_array(array, labels, theta)


def bin_columns(table: Any) -> dict[float, str]:
    """The columns headed by a number, alone or as in `bin_3` and `theta=0.15`."""
    pattern = re.compile(r"(?:(?:bin|belief|theta|θ|p|x)[ _=]?)?(-?\d*\.?\d+(?:e[-+]?\d+)?)")
    matches = {str(name): pattern.fullmatch(str(name)) for name in table.columns}
    numbered = {float(match[1]): name for name, match in matches.items() if match}
    # A heading such as 2019 is neither a bias nor a bin's number.
    return {number: name for number, name in numbered.items() if number <= len(numbered)}


def bin_of(bias: float, theta: np.ndarray) -> int:
    nearest = int(np.argmin(abs(theta - bias)))
    if not abs(theta[nearest] - bias) < BIN_TOLERANCE:
        raise ValueError(
            f"no bin stands for a bias of {bias:g}; with n_bins={len(theta)} "
            f"the nearest is {theta[nearest]:g}"
        )
    return nearest


def _exp(x: np.ndarray) -> np.ndarray:
    """eˣ for x ≤ 0, by arithmetic alone.

    NumPy's own rounds differently on different processors, and a run amplifies the last digit.
    """
    x = np.maximum(x, -800)
    halvings = np.rint(x / _LN_2)
    rest, series = x - halvings * _LN_2, np.ones_like(x)
    for term in range(13, 0, -1):
        series = 1 + series * rest / term
    return np.ldexp(series, halvings.astype(int))


def _normalised(beliefs: np.ndarray) -> np.ndarray:
    return np.ascontiguousarray(beliefs / beliefs.sum(axis=1, keepdims=True))
