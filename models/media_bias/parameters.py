"""The parameters of the media-bias model."""

from typing import Any

from models.base import length_parameter
from models.network_parameters import size_parameter
from models.parameters import parameter


def _data(default: Any, meaning: str, also: str, **details: Any) -> Any:
    details |= {"takes_file": True, "at_setup": True, "rare": True}
    return parameter(default, meaning, also=also, **details)


def _bias(default: float, meaning: str, **details: Any) -> Any:
    return parameter(default, meaning, low=-1, high=1, on_change="_tune_in", **details)


class MediaBiasParameters:
    n_agents = size_parameter(100, "Number of learners")
    opponent_share = parameter(
        0.3,
        "Share of links that join opponents, not allies",
        symbol="q",
        low=0,
        high=1,
        at_setup=True,
    )
    true_bias = _bias(
        0.6,
        "The outlet's real bias: a coin's chance of heads. For the die it starts at 0.1, and for "
        "recorded signals at the bias that fits them best",
        symbol="θ₀",
    )
    learning_rate = parameter(
        0.25, "How far peers move a belief in a step", symbol="μ", low=0, high=0.5, above_low=True
    )
    signal_type = parameter(
        "coin",
        "A coin's bias runs from 0 to 1, and a die's from -1 to 1",
        choices=("coin", "die"),
        at_setup=True,
        rare=True,
    )
    n_bins = parameter(
        21,
        "Values of the bias that a belief is spread over",
        low=2,
        high=10_001,
        at_setup=True,
        rare=True,
    )
    priors = _data(
        "drawn",
        "Starting beliefs: random Gaussians, or those of the paper's Figure 2",
        "an agents × bins array or a table by node",
        choices=("drawn", "figure"),
    )
    signals = _data(
        None,
        "Recorded signals to use instead of random ones, which also set the run's length",
        "a sequence or a file of 0s and 1s (1 to 6 for the die)",
    )
    partisans = _data(
        None,
        "Agents who are sure of one bias and never update",
        'a mapping from node to bias, such as {"3": 0.4}, or a table of them',
    )
    tolerance = parameter(
        0.01,
        "Relative change in belief that ends an era",
        symbol="δ",
        low=0,
        high=1,
        above_low=True,
        rare=True,
        on_change="_follow_tolerance",
    )
    min_dwell = parameter(
        100, "Steps in the shortest stable era", low=1, high=10**9, rare=True, on_change="_tune_in"
    )
    min_eras = parameter(
        50, "Stable eras that make an agent intermittent", low=1, high=10**9, rare=True
    )
    max_steps = length_parameter(100_000, "Steps in the run", symbol="T")
    partisan_bias = _bias(
        0.3, "The bias that new partisans are sure of", for_intervention="partisan"
    )
    rival_bias = _bias(0.3, "The rival outlet's real bias", for_intervention="rival_outlet")
