"""A dog's training as arrays."""

from typing import Any

import numpy as np

from engine.streams import uniforms
from models.pavlov.parameters import PavlovParameters
from models.simulation import Simulation
from networks.network import Adjacency, Network
from rules import conditioning, neural
from rules.conditioning import Dogs

PASSES_PER_CALL = 2**22  # well under a second


class PavlovSimulation(Simulation):
    parameters: PavlovParameters
    state: Dogs

    def __init__(self, parameters: PavlovParameters, seed: int) -> None:
        super().__init__(parameters, seed)
        self.network = Network(Adjacency(np.zeros(2, np.int64), np.zeros(0, np.int32)))
        spread = float(parameters.weight_range)
        weights = uniforms(self.stream("weights"), neural.NEURONS * neural.INPUTS, -spread, spread)
        self.state = Dogs(
            weights=weights.reshape(1, neural.NEURONS, neural.INPUTS),
            activity=np.zeros((1, neural.ACTIVITY)),
            salivation=np.zeros(1),
        )

    def advance(self, stop: int) -> None:
        given = self.parameters
        stop = min(stop, self.steps + PASSES_PER_CALL // given.repeats)
        conditioning.take_steps(
            self.state, self.steps, stop, given.interference, given.learning_rate, given.repeats
        )
        self.steps = stop

    def summary(self) -> dict[str, Any]:
        weights = self.state.weights[0]
        return {
            "bell_response": conditioning.probe(weights, conditioning.BELL),
            "idle_response": conditioning.probe(weights, conditioning.NOTHING),
        }

    def model_values(self) -> dict[str, Any]:
        return self.summary()

    def agent_values(self) -> dict[str, np.ndarray]:
        return {"salivation": self.state.salivation.copy()}
