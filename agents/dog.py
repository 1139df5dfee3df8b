"""Pavlov's dog."""

from agents.base import probability
from agents.brain import NeuralAgent
from engine.declarations import State
from rules import conditioning
from rules.neural import Triple


class Dog(NeuralAgent):
    """Learns to expect food. A stimulus is (food, bell, picture), each 0 or 1."""

    salivation = State(0.0, probability)
    recorded = ("salivation",)

    def respond(self, stimulus: Triple) -> None:
        """Salivate at food, or by reflex."""
        food, bell, picture = map(float, stimulus)
        self.salivation = conditioning.salivation(self.think((food, bell, picture)), food)

    def learn(self) -> None:
        """Move the reflex towards whether food came."""
        food, reflex = self.activity[0], self.activity[-1]
        self.train(conditioning.return_value(reflex, food))
