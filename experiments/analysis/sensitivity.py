"""Sobol's indices from a Saltelli design, as shares of the variance of a single run."""

import warnings

import numpy as np
import pandas as pd

from experiments.analysis.summary import Summary
from experiments.designs.cells import Design

RESAMPLES = 1000
INDICES = ("first_order", "total", "seed_share")
UNDEFINED = (
    "{} has no sensitivity indices: it never varies, or some cell has no run in which it has a "
    "value. Mend any failed runs, narrow the bounds, or raise the runs."
)


def sobol_table(summary: Summary, design: Design, outcomes: list[str]) -> pd.DataFrame:
    """A row for each outcome and sampled parameter."""
    columns = [f"{index}{part}" for index in INDICES for part in ("", "_low", "_high")]
    rows = []
    for outcome in outcomes:
        which = list(summary.outcomes).index(outcome)
        means, variances = (
            each[:, which].reshape(-1, len(design.sampled) + 3).T for each in summary.moments[1:]
        )
        estimates = sobol_estimates(means, variances)
        for name, own in zip(design.sampled, estimates, strict=True):
            rows.append([outcome, name, *own.ravel()])
    return pd.DataFrame(rows, columns=["outcome", "parameter", *columns])


def sobol_estimates(means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """By parameter and index: the estimate, and the ends of its bootstrap interval.

    The cells' means and variances have a row for each place in a block, and a column per sample.
    """
    from scipy import stats

    if not np.isfinite(means).all() or not np.ptp(means[[0, -1]]):
        return np.full((len(means) - 3, len(INDICES), 3), np.nan)

    def shares(samples: np.ndarray, axis: int = -1) -> np.ndarray:
        chosen = np.atleast_2d(samples)
        found = _shares(means[:, chosen], variances[:, chosen])
        return found if samples.ndim > 1 else found[..., 0]

    samples = np.arange(means.shape[1])
    # A seed of its own, so that the same runs give the same intervals.
    options = {"n_resamples": RESAMPLES, "batch": 50, "method": "percentile", "rng": 0}
    with np.errstate(invalid="ignore", divide="ignore"), warnings.catch_warnings(action="ignore"):
        interval = stats.bootstrap([samples], shares, **options).confidence_interval
        return np.stack([shares(samples), *interval], axis=-1)


def _shares(means: np.ndarray, variances: np.ndarray) -> np.ndarray:
    """From arrays by (place in a block, resample, sample) to (parameter, index, resample)."""
    from scipy import stats

    outputs = {"f_A": means[0], "f_B": means[-1], "f_AB": means[1:-1]}
    found = stats.sobol_indices(func=outputs, n=means.shape[-1])
    first, total = (
        each.reshape(means.shape[1], -1).T for each in (found.first_order, found.total_order)
    )
    # Two means differ by chance even where no parameter does. That is the seed's total index,
    # and it is in each parameter's too.
    noise = total[-1]
    variance = np.var(means[[0, -1]], axis=(0, -1))
    has_replicates = np.isfinite(variances).any()
    seed = np.nanmean(variances, axis=(0, -1)) / variance if has_replicates else noise
    parts = np.broadcast_arrays(first[:-1], total[:-1] - noise, seed)
    return np.stack(parts, axis=1) / (1 - noise + seed)
