"""The parameters and starting weights of the neural network that the voter and the dog share."""

from typing import Any

import numpy as np

from engine.streams import uniforms
from models.parameters import parameter
from rules.neural import INPUTS, NEURONS


def learning_rate(**details: Any) -> Any:
    meaning = "How far each backward pass moves the weights"
    return parameter(0.5, meaning, symbol="η", low=0, high=100, **details)


def repeats(**details: Any) -> Any:
    meaning = "Backward passes on each experience; more than one overfits"
    return parameter(3, meaning, low=1, high=1000, **details)


def weight_range(**details: Any) -> Any:
    meaning = "Weights start at random within plus or minus this"
    return parameter(1.1, meaning, low=0, high=100, at_setup=True, rare=True, **details)


def starting_weights(model: Any) -> np.ndarray:
    count, spread = len(model.agents) * NEURONS * INPUTS, model.weight_range
    return uniforms(model.stream("weights"), count, -spread, spread).reshape(-1, NEURONS, INPUTS)
