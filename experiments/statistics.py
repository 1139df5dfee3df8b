"""Confidence intervals. Each function takes numbers or arrays, and gives NaN where it must."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import special


class Moments(NamedTuple):
    """All that an interval needs of a sample, or arrays of that for many samples."""

    size: Any
    mean: Any
    variance: Any  # unbiased


class Difference(NamedTuple):
    mean: Any
    low: Any
    high: Any
    size: Any  # the pairs, or the values on the smaller side


def wilson_interval(
    successes: ArrayLike, trials: ArrayLike, level: float = 0.95
) -> tuple[Any, Any]:
    """The (low, high) of Wilson's score interval for a rate."""
    k, n = np.asarray(successes, float), np.asarray(trials, float)
    z = special.ndtri((1 + level) / 2)
    with np.errstate(invalid="ignore", divide="ignore"):
        centre = (k + z**2 / 2) / (n + z**2)
        half = z * np.sqrt(k * (n - k) / n + z**2 / 4) / (n + z**2)
        # Rounding must not leave a rate of 0 or 1 outside its own interval.
        return np.clip(centre - half, 0, k / n), np.clip(centre + half, k / n, 1)


def mean_interval(values: ArrayLike, level: float = 0.95) -> tuple[float, float]:
    """The (low, high) of Student's interval for the mean of the values that are not NaN."""
    size, mean, variance = _moments(np.asarray(values, float))
    low, high = student_interval(mean, variance, size, level)
    return float(low), float(high)


def student_interval(mean: Any, variance: Any, count: Any, level: float = 0.95) -> tuple[Any, Any]:
    """`mean_interval`, from a sample's mean, unbiased variance and size."""
    with np.errstate(invalid="ignore", divide="ignore"):
        half = special.stdtrit(count - 1, (1 + level) / 2) * np.sqrt(variance / count)
        return mean - half, mean + half


def difference_interval(
    values: ArrayLike,
    baseline: ArrayLike,
    paired: bool = False,
    rate: bool | None = None,
    level: float = 0.95,
) -> Difference:
    """The mean of `values` less that of `baseline`, and its interval. NaNs are left out.

    paired: the two have the same length, and values at the same place share a seed.
    rate: the values are true or false. By default, they are if all of them are 0 or 1.
    """
    one, other = np.asarray(values, float), np.asarray(baseline, float)
    both = np.concatenate([one, other])
    is_binary = bool(np.isin(both[~np.isnan(both)], (0, 1)).all())
    if rate and not is_binary:
        raise ValueError("a rate's values must be true or false")
    rate = is_binary if rate is None else rate
    if not paired:
        return unpaired_difference(_moments(one), _moments(other), rate, level)
    if len(one) != len(other):
        raise ValueError(f"paired samples must be equally long, not {len(one)} and {len(other)}")
    return paired_difference(_moments(one - other), rate, level)


@np.errstate(invalid="ignore", divide="ignore")
def unpaired_difference(
    one: Moments, other: Moments, rate: bool, level: float = 0.95
) -> Difference:
    """Newcombe's hybrid score interval for rates, and Welch's for numbers."""
    gap, size = one.mean - other.mean, np.minimum(one.size, other.size)
    if rate:
        return Difference(
            gap, *_between_rates(one.mean, one.size, other.mean, other.size, 0, level), size
        )
    first, second = one.variance / one.size, other.variance / other.size
    share = np.where(first + second == 0, 0.5, first / (first + second))
    freedom = 1 / (share**2 / (one.size - 1) + (1 - share) ** 2 / (other.size - 1))
    half = special.stdtrit(freedom, (1 + level) / 2) * np.sqrt(first + second)
    return Difference(gap, gap - half, gap + half, size)


@np.errstate(invalid="ignore", divide="ignore")
def paired_difference(gaps: Moments, rate: bool, level: float = 0.95) -> Difference:
    """From the gaps within pairs. Rates are compared by the pairs that disagree each way."""
    size, mean, variance = gaps
    if not rate:
        return Difference(mean, *student_interval(mean, variance, size, level), size)
    # A gap is -1, 0 or 1, so the mean of their squares is the share of pairs that disagree.
    disagreeing = np.where(size > 1, variance * (size - 1) / size, 0) + mean**2
    up, down = (np.rint((disagreeing + sign * mean) * size / 2) / size for sign in (1, -1))
    correlation = -np.sqrt(np.nan_to_num(up * down / ((1 - up) * (1 - down))))  # a multinomial's
    return Difference(mean, *_between_rates(up, size, down, size, correlation, level), size)


def _between_rates(
    one: Any, trials: Any, other: Any, other_trials: Any, correlation: Any, level: float
) -> tuple[Any, Any]:
    """An interval for `one - other`, whose arms combine those of each rate's Wilson interval.

    Unlike Wald's, it keeps its coverage when a rate is at or near 0.
    """

    def arm(first: Any, second: Any) -> Any:
        return np.sqrt(first**2 + second**2 - 2 * correlation * first * second)

    low, high = wilson_interval(np.rint(one * trials), trials, level)
    other_low, other_high = wilson_interval(np.rint(other * other_trials), other_trials, level)
    gap = one - other
    return gap - arm(one - low, other_high - other), gap + arm(high - one, other - other_low)


@np.errstate(invalid="ignore", divide="ignore")
def _moments(values: np.ndarray) -> Moments:
    sample = values[~np.isnan(values)]
    size = np.int64(len(sample))
    mean = sample.sum() / size
    return Moments(size, mean, np.sum((sample - mean) ** 2) / (size - 1) if size else mean)
