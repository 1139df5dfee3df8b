"""Pavlov's dog, with which the election paper introduces its neural network."""

import numpy as np

from agents import Dog
from models import neural
from models.base import OpinionModel, length_parameter
from models.network_parameters import NetworkChoices
from models.outcomes import outcome
from models.parameters import parameter
from models.schema import Parameters
from networks.network import Adjacency, Network
from rules import conditioning


class PavlovModel(OpinionModel):
    """One dog learns to salivate at a bell, with the neural network that the voters use."""

    agent_class = stock_agent = Dog
    parameters_class = Parameters
    without = tuple(vars(NetworkChoices))
    recorded = ("bell_response", "idle_response")
    rows_of_long_run = 1024

    interference = parameter(False, "Every tenth step, ring the bell and bring no food")
    learning_rate = neural.learning_rate()
    repeats = neural.repeats()
    weight_range = neural.weight_range()
    max_steps = length_parameter(200, "Lessons in the run")

    def build_network(self) -> Network:
        return Network(Adjacency(np.zeros(2, np.int64), np.zeros(0, np.int32)))

    def prepare(self) -> None:
        self.fill("weights", neural.starting_weights(self))

    def step(self) -> None:
        self.agents.do("respond", conditioning.stimulus_at(self.steps, self.interference))
        self.agents.do("learn")
        self.agents.do("step")

    @property
    def dog(self) -> Dog:
        return self.agents[0]

    @outcome("Salivation at the bell alone", kind="share")
    def bell_response(self) -> float:
        return conditioning.probe(self.dog.weights, conditioning.BELL)

    @outcome("Salivation at nothing", kind="share")
    def idle_response(self) -> float:
        return conditioning.probe(self.dog.weights, conditioning.NOTHING)
