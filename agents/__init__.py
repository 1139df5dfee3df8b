"""The Mesa agents. Their methods are what runs, so edit one or subclass it."""

from agents.base import NodeAgent
from agents.dog import Dog
from agents.learner import BayesianLearner
from agents.user import BSCMUser
from agents.voter import NeuralVoter, Voter
from engine.declarations import State

__all__ = ["BSCMUser", "BayesianLearner", "Dog", "NeuralVoter", "NodeAgent", "State", "Voter"]
