"""The parameters of the election model."""

from typing import Any

from models import neural
from models.base import length_parameter
from models.network_parameters import size_parameter
from models.parameters import parameter

_NEURAL = {"voters": "neural"}


def _role(name: str, meaning: str) -> Any:
    also = "a candidate's number or name"
    return parameter(None, meaning, also=also, at_setup=True, rare=True, keyword=name)


class ElectionParameters:
    network = "geometric"
    n_agents = size_parameter(100, "Number of voters")
    n_candidates = parameter(
        10, "Number of candidates, numbered from 0", symbol="m", low=3, high=1000, at_setup=True
    )
    voters = parameter(
        "neural",
        "Whether a voter's confidence is learned by a neural network, or fixed",
        choices=("neural", "fixed"),
        at_setup=True,
    )
    confidence = parameter(
        5,
        "How many votes behind the leader a candidate may be and still seem worth a vote; "
        "inf makes fanatics",
        low=0,
        kind="number",
        also="an array in node order or a table by node",
        takes_file=True,
        only={"voters": "fixed"},
        on_change="_share_confidence",
    )
    tamper = parameter(True, "Publish a false poll, with the ghost just ahead of the target")
    ghost_rank = parameter(
        None,
        "The ghost's place in the Borda count: 1 is the most liked; if left out, the last",
        low=1,
        high=1000,
        kind="integer",
        only={"ghost": None},
        at_setup=True,
    )
    _target = _role("target", "The candidate whom the false poll is meant to help")
    _ghost = _role("ghost", "The candidate whom the false poll shows as the threat")
    poll_floor = parameter(
        "average",
        "Votes that the false poll leaves a candidate: up to the mean degree, or the most that any "
        "voter can see",
        choices=("average", "maximum"),
        only={"tamper": True},
        rare=True,
    )
    max_steps = length_parameter(10, "Rounds of polling before the election")
    learning_rate = neural.learning_rate(only=_NEURAL, rare=True)
    repeats = neural.repeats(only=_NEURAL, rare=True)
    weight_range = neural.weight_range(only=_NEURAL)
    control = parameter(
        "none",
        "Hand the learned confidences round at random, or give everyone their mean",
        choices=("none", "shuffled", "equalised"),
        only=_NEURAL,
        rare=True,
    )
    preferences = parameter(
        None,
        "The voters' rankings; if left out, random",
        also="a voters × candidates array, best first, or a file of ballots",
        takes_file=True,
        at_setup=True,
        rare=True,
    )
    voting_rule = parameter(
        "plurality",
        "Most ballots wins, or the top two go to a run-off",
        choices=("plurality", "runoff"),
    )
    blackout = parameter(0, "Last rounds with no new poll", low=0, high=10**9)
