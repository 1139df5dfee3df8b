"""Counts, means and variances by group, of more values than memory holds."""

from collections.abc import Callable, Iterable

import numpy as np
import pyarrow as pa

from experiments.statistics import Moments

# Each row's group, and a table of values with a column for each outcome.
Batches = Iterable[tuple[np.ndarray, np.ndarray]]


def moments(batches: Callable[[], Batches], groups: int, outcomes: int) -> Moments:
    """By group and outcome, without NaNs. The values are read for the means, and again."""
    counts, sums, squares = np.zeros((3, groups, outcomes))
    with np.errstate(invalid="ignore", divide="ignore", over="ignore"):
        for group, values in batches():
            np.add.at(counts, group, ~np.isnan(values))
            np.add.at(sums, group, np.where(np.isnan(values), 0, values))
        means = sums / counts
        for group, values in batches():
            np.add.at(squares, group, np.where(np.isnan(values), 0, (values - means[group]) ** 2))
        return Moments(counts.astype(int), means, squares / (counts - 1))


def as_values(batch: pa.Table, names: list[str]) -> np.ndarray:
    columns = [batch[name].cast(pa.float64(), safe=False).to_numpy() for name in names]
    return np.reshape(columns, (len(names), len(batch))).T
