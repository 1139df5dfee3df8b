"""How a learner updates its belief (Low and Melatos 2022, Eq. 1-5 and 12).

A belief x(θ) is a vector with one probability for each bin of the bias θ.
"""

import numpy as np

from engine.jit import inlined
from rules.lanes import total, zero_below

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


def likeliest_bias(signals: np.ndarray, signal_type: str) -> float:
    """The θ under which these signals are likeliest: the share of heads, or the die's to 0.001."""
    if signal_type == "coin":
        return float(signals.mean())
    theta = np.arange(-1000, 1001) / 1000
    faces, counts = np.unique(signals, return_counts=True)
    with np.errstate(divide="ignore"):
        return float(theta[np.argmax(counts @ np.log(likelihoods(theta, signal_type)[faces]))])


@inlined
def observe(belief: np.ndarray, likelihood: np.ndarray) -> np.ndarray:
    """Eq. 1, Bayes's rule:  x′(θ) = P(S|θ) x(θ) / Σ P(S|θ) x(θ).

    A belief under which the signal is impossible stays as it is.
    """
    joint = likelihood * belief
    evidence = total(joint)
    return joint / evidence if evidence > 0 else belief


def peer_weights(learning_rate: float, degrees: np.ndarray) -> np.ndarray:
    """μ / aᵢ, where aᵢ = Σⱼ |Aᵢⱼ| (Eq. 5). An agent with no links feels no pressure anyway."""
    return learning_rate / np.maximum(degrees, 1)


@inlined
def confer(
    belief: np.ndarray,
    shown: np.ndarray,
    neighbors: np.ndarray,
    signs: np.ndarray,
    first: int,
    last: int,
    peer_weight: float,
) -> np.ndarray:
    """Eq. 3-4, peer pressure:  xᵢ ∝ max(0, x′ᵢ + (μ / aᵢ) Σⱼ Aᵢⱼ (x′ⱼ − x′ᵢ)), not yet normalised.

    `shown` holds everyone's x′. The agent's links are entries `first` up to `last` of `neighbors`
    (the j) and `signs` (the Aᵢⱼ: +1 for an ally and −1 for an opponent).
    """
    pressure = 0.0 * belief
    for link in range(first, last):
        pressure = pressure + signs[link] * (shown[neighbors[link]] - belief)
    return zero_below(belief + peer_weight * pressure, SMALLEST_BELIEF)


@inlined
def normalised(belief: np.ndarray) -> np.ndarray:
    """The constant in Eq. 3, which makes Σ x(θ) = 1."""
    return belief / total(belief)
