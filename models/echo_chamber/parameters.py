"""The parameters of the echo-chamber model."""

from typing import Any

from models.network_parameters import size_parameter
from models.parameters import parameter


def _per_user(meaning: str, **details: Any) -> Any:
    also = "an array in node order or a table by node"
    return parameter(None, meaning, also=also, takes_file=True, at_setup=True, rare=True, **details)


class EchoChamberParameters:
    network = "nearest"
    n_agents = size_parameter(1000, "Number of users; the source is one more node")
    expertise_strength = parameter(
        0.4, "How much a credible speaker can sway a listener", symbol="τ", low=0, high=0.5
    )
    p_declare = parameter(
        1.0,
        "Chance that a user who has decided speaks",
        symbol="P(Declaration)",
        low=0,
        high=1,
        on_change="_share_p_declare",
    )
    credibility = parameter(
        "weighted",
        "How a speaker is judged: by the neighbours who agree, weighted or counted, or at random "
        "(the asocial control)",
        choices=("weighted", "count", "random"),
    )
    direction = parameter(
        "message",
        "What a credible message pushes towards; 'prior' is the paper's text, not its program",
        choices=("message", "prior"),
        rare=True,
    )
    declaration = parameter(
        "every_step",
        "How often a user draws whether to speak; 'once' is the paper's text, not its program",
        choices=("every_step", "once"),
        rare=True,
    )
    decision = parameter(
        "threshold",
        "Take the likelier side, or take each side with its probability",
        choices=("threshold", "matching"),
        rare=True,
    )
    prior_shape = parameter(
        "normal",
        "Distribution of the users' priors",
        choices=("normal", "uniform"),
        only={"priors": None},
        at_setup=True,
        rare=True,
    )
    prior_sd = parameter(
        0.2,
        "Deviation of normal priors about 0.5",
        symbol="σ",
        low=0,
        high=10,
        only={"prior_shape": "normal", "priors": None},
        at_setup=True,
        rare=True,
    )
    source = parameter(
        None,
        "The node that starts the cascade; if left out, the centre, or else one at random",
        also="a node's label",
        at_setup=True,
        rare=True,
    )
    priors = _per_user(
        "Each user's prior. A table's expertise and trust columns are used too", symbol="P(h)"
    )
    expertise = _per_user("Each user's expertise", only={"credibility": "weighted"})
    trustworthiness = _per_user("Each user's trustworthiness", only={"credibility": "weighted"})
    stories = parameter(
        1,
        "Cascades in a row, each starting from the last one's posteriors",
        low=1,
        high=10**6,
        on_change="_follow_stories",
    )
    unfollow = parameter(
        0.0,
        "Chance that a user swaps an opposed neighbour for a like-minded one, between stories",
        low=0,
        high=1,
    )
