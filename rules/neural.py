"""The small neural network that the voter and the dog share (election paper, Section 3).

There are three layers of 3, 3 and 1 neurons, numbered 0 to 6. `weights` is 7 × 3, a row per
neuron. `activity` has 10 entries: the three inputs, and then each neuron's latest output.
"""

import math

import numpy as np

NEURONS, INPUTS = 7, 3
ACTIVITY = INPUTS + NEURONS
LEAST_DRIVE = -709.78  # below this, e⁻ᶻ is too large for a float

Triple = tuple[float, float, float]


def respond(weights: np.ndarray, inputs: Triple, activity: np.ndarray) -> float:
    """The forward pass, which leaves its trace in `activity`. Returns the last neuron's output."""
    first = _fire(weights, 0, inputs), _fire(weights, 1, inputs), _fire(weights, 2, inputs)
    second = _fire(weights, 3, first), _fire(weights, 4, first), _fire(weights, 5, first)
    output = _fire(weights, 6, second)
    activity[0], activity[1], activity[2] = inputs
    activity[3], activity[4], activity[5] = first
    activity[6], activity[7], activity[8] = second
    activity[9] = output
    return output


def _fire(weights: np.ndarray, neuron: int, x: Triple) -> float:
    """y = σ(w·x), with σ(z) = 1/(1 + e⁻ᶻ) and no bias."""
    drive = weights[neuron, 0] * x[0] + weights[neuron, 1] * x[1] + weights[neuron, 2] * x[2]
    return 1 / (1 + math.exp(-drive)) if drive > LEAST_DRIVE else 0.0


def train(
    weights: np.ndarray, activity: np.ndarray, returned: float, rate: float, repeats: int
) -> None:
    """The backward pass, `repeats` times with one return value and no new forward pass.

    Repeating it is the paper's way to overfit.
    """
    inputs = activity[0], activity[1], activity[2]
    first = activity[3], activity[4], activity[5]
    second = activity[6], activity[7], activity[8]
    for _ in range(repeats):
        to_second = _adjust(weights, 6, second, activity[9], returned, rate)
        to_first = _adjust_layer(weights, 3, first, second, to_second, rate)
        _adjust_layer(weights, 0, inputs, first, to_first, rate)


def _adjust_layer(
    weights: np.ndarray, start: int, x: Triple, y: Triple, received: Triple, rate: float
) -> Triple:
    """Adjust three neurons, and sum what they return to each of their inputs."""
    a = _adjust(weights, start, x, y[0], received[0], rate)
    b = _adjust(weights, start + 1, x, y[1], received[1], rate)
    c = _adjust(weights, start + 2, x, y[2], received[2], rate)
    return a[0] + b[0] + c[0], a[1] + b[1] + c[1], a[2] + b[2] + c[2]


def _adjust(
    weights: np.ndarray, neuron: int, x: Triple, y: float, received: float, rate: float
) -> Triple:
    """With g = (ΣR) y (1 − y): return g wₖ to each input k, and then set wₖ ← wₖ − η g xₖ."""
    gradient = received * (y * (1 - y))
    w = weights[neuron, 0], weights[neuron, 1], weights[neuron, 2]
    step = rate * gradient
    weights[neuron, 0] = w[0] - step * x[0]
    weights[neuron, 1] = w[1] - step * x[1]
    weights[neuron, 2] = w[2] - step * x[2]
    return gradient * w[0], gradient * w[1], gradient * w[2]
