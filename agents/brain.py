"""What the dog and the neural voter share: a small neural network of their own."""

import math

import numpy as np

from agents.base import NodeAgent
from engine.declarations import State
from rules import neural


def _finite(_agent: NodeAgent, weights: np.ndarray) -> np.ndarray:
    if not all(math.isfinite(weight) for neuron in weights for weight in neuron):
        raise ValueError("each must be finite")
    return weights


class NeuralAgent(NodeAgent):
    """`weights` has a row per neuron, and `activity` the three inputs and the seven outputs."""

    weights = State(0.0, _finite, shape=(neural.NEURONS, neural.INPUTS))
    activity = State(0.0, shape=(neural.ACTIVITY,))

    def think(self, inputs: neural.Triple) -> float:
        """Run the network forwards, and return its output."""
        activity = np.empty(neural.ACTIVITY)
        output = neural.respond(self.weights, inputs, activity)
        self.activity = activity
        return output

    def train(self, returned: float) -> None:
        """Run the network backwards from its latest output, with this return value."""
        if returned != 0:  # or else every gradient would be zero
            model, weights = self.model, self.weights.copy()
            neural.train(weights, self.activity, returned, model.learning_rate, model.repeats)
            self.weights = weights
