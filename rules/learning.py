"""How a learner updates its belief (Low and Melatos 2022, Eq. 1-5 and 12).

A belief x(θ) is a vector with one probability for each bin of the bias θ.
"""

import numpy as np

from engine.jit import compiled
from engine.vectors import total, zero_below

# Smaller beliefs become zero. That leaves the rates of intermittency as they are, and avoids
# subnormal numbers, which are slow.
SMALLEST_BELIEF = 1e-300


def likelihoods(theta: np.ndarray, signal_type: str) -> np.ndarray:
    """P(S|θ), with a row for each signal S and a column for each θ.

    Eq. 2, the coin:  1 − θ for tails (0) and θ for heads (1).
    Eq. 12, the die:  (1 ± θ)/6 for 1 and 2, (1 ± θ²)/6 for 3 and 4, (1 ± θ³)/6 for 5 and 6.
    A die never shows 0, so that row is zero.
    """
    if signal_type == "coin":
        return np.array([1 - theta, theta])
    powers = theta, theta * theta, theta * theta * theta  # ** rounds differently with AVX-512
    faces = [(1 + sign * power) / 6 for power in powers for sign in (1, -1)]
    return np.array([np.zeros_like(theta), *faces])


def draw_signal(thresholds: np.ndarray, draw: float) -> int:
    """The signal for a uniform draw. `thresholds` are the running totals of P(S|θ₀)."""
    return sum(draw >= threshold for threshold in thresholds)


def likeliest_bias(signals: np.ndarray, signal_type: str) -> float:
    """The θ under which these signals are likeliest: the share of heads, or the die's to 0.001."""
    if signal_type == "coin":
        return float(signals.mean())
    theta = np.arange(-1000, 1001) / 1000
    faces, counts = np.unique(signals, return_counts=True)
    with np.errstate(divide="ignore"):
        return float(theta[np.argmax(counts @ np.log(likelihoods(theta, signal_type)[faces]))])


def observe(belief: np.ndarray, likelihood: np.ndarray) -> np.ndarray:
    """Eq. 1, Bayes's rule:  x′(θ) = P(S|θ) x(θ) / Σ P(S|θ) x(θ).

    A belief under which the signal is impossible stays as it is.
    """
    joint = likelihood * belief
    evidence = total(joint)
    return joint / evidence if evidence > 0 else belief


def pull(belief: np.ndarray, shown: np.ndarray, signed_weight: float) -> np.ndarray:
    """One term of Eq. 4:  Aᵢⱼ (x′ⱼ − x′ᵢ). Aᵢⱼ is below 0 for an opponent."""
    return signed_weight * (shown - belief)


def confer(belief: np.ndarray, pressure: np.ndarray, rate: float, weights: float) -> np.ndarray:
    """Eq. 3-5, peer pressure:  xᵢ ∝ max(0, x′ᵢ + (μ / aᵢ) Σⱼ Aᵢⱼ (x′ⱼ − x′ᵢ)).

    `pressure` is that sum, and `weights` is aᵢ = Σⱼ |Aᵢⱼ|. An agent with no links feels none.
    The result has yet to be normalised.
    """
    return zero_below(belief + rate / (weights or 1) * pressure, SMALLEST_BELIEF)


@compiled
def moments(beliefs: np.ndarray, theta: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For the record: the mean and the deviation of each row's belief."""
    means, variances = np.zeros(len(beliefs)), np.zeros(len(beliefs))
    for agent in range(len(beliefs)):
        mean = variance = 0.0
        for index in range(len(theta)):
            mean += beliefs[agent, index] * theta[index]
        for index in range(len(theta)):
            variance += beliefs[agent, index] * (theta[index] - mean) ** 2
        means[agent], variances[agent] = mean, variance
    return means, np.sqrt(variances)
