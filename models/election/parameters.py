"""The election model's parameters."""

import logging
from functools import cached_property, lru_cache
from typing import Any, Literal

import numpy as np

import networks
from models import neural_parameters
from models.input_files import read_once
from models.network_parameters import NetworkParameters, network_parameter, size_parameter
from models.parameters import parameter, suggest
from models.starting_values import (
    as_array,
    as_table,
    blaming,
    check_range,
    is_file,
    is_table,
    table_column,
)

MAX_RANKING_CELLS = 50_000_000  # voters × candidates
MOST_BALLOTS_USED_WHOLE = 1000  # by default; a larger file is apportioned

_NEURAL = {"voters": ("neural",)}


def _candidate(meaning: str) -> Any:
    return parameter(None, meaning, also="a candidate's number or name", rare=True)


class ElectionParameters(NetworkParameters):
    network: Any = network_parameter("geometric")
    n_agents: int = size_parameter(100, "Number of voters")
    n_candidates: int = parameter(
        10, "Number of candidates, numbered from 0", symbol="m", low=3, high=1000
    )
    voters: Literal["neural", "fixed"] = parameter(
        "neural", "Whether a voter's confidence is learned by a neural network, or fixed"
    )
    confidence: Any = parameter(
        5,
        "How many votes behind the leader a candidate may be and still seem worth a vote; "
        "inf makes fanatics",
        low=0,
        also="an array in node order or a table by node",
        takes_file=True,
        only={"voters": ("fixed",)},
    )
    tamper: bool = parameter(True, "Publish a false poll, with the ghost just ahead of the target")
    ghost_rank: int | None = parameter(
        None,
        "The ghost's place in the Borda count: 1 is the most liked; if left out, the last",
        low=1,
        high=1000,
        only={"ghost": (None,)},
    )
    target: Any = _candidate("The candidate whom the false poll is meant to help")
    ghost: Any = _candidate("The candidate whom the false poll shows as the threat")
    poll_floor: Literal["average", "maximum"] = parameter(
        "average",
        "Votes that the false poll leaves a candidate: up to the mean degree, or the most that any "
        "voter can see",
        rare=True,
        only={"tamper": (True,)},
    )
    max_steps: int = parameter(10, "Rounds of polling before the election", low=1, high=10**9)
    learning_rate: float = neural_parameters.learning_rate(rare=True, only=_NEURAL)
    repeats: int = neural_parameters.repeats(rare=True, only=_NEURAL)
    weight_range: float = neural_parameters.weight_range(rare=True, only=_NEURAL)
    control: Literal["none", "shuffled", "equalised"] = parameter(
        "none",
        "Hand the learned confidences round at random, or give everyone their mean",
        rare=True,
        only=_NEURAL,
    )
    preferences: Any = parameter(
        None,
        "The voters' rankings; if left out, random",
        also="a voters × candidates array, best first, or a file of ballots",
        takes_file=True,
        rare=True,
    )

    @cached_property
    def ballots(self) -> Any:
        """The orders in a PrefLib file, if one was given."""
        if hasattr(self.preferences, "places"):
            return self.preferences
        with blaming("preferences"):
            return (
                read_once(networks.read_ballots, self.preferences)
                if is_file(self.preferences)
                else None
            )

    @cached_property
    def given_rankings(self) -> np.ndarray | None:
        if self.preferences is None or self.ballots is not None:
            return None
        with blaming("preferences"):
            rankings = np.array(self.preferences, float)
            if rankings.ndim != 2:
                raise self.not_allowed("preferences", self.preferences)
            candidates = np.arange(rankings.shape[1])
            wrong = np.flatnonzero((np.sort(rankings, axis=1) != candidates).any(axis=1))
            if len(wrong):
                raise ValueError(
                    f"row {wrong[0]} must list each candidate from 0 to {candidates[-1]} once"
                )
        return np.ascontiguousarray(rankings, np.int32)

    @property
    def ballots_per_voter(self) -> float | None:
        """How many of the file's ballots each voter stands for."""
        return None if self.ballots is None else int(self.ballots.counts.sum()) / self.n_agents

    @cached_property
    def candidate_names(self) -> tuple[str, ...] | None:
        return None if self.ballots is None else tuple(self.ballots.names)

    @cached_property
    def fixed_confidence(self) -> float | np.ndarray:
        given = self.confidence
        if isinstance(given, int | float):
            if not given >= 0:
                raise self.not_allowed("confidence", given)
            return float(given)
        with blaming("confidence"):
            if is_table(given):
                values = table_column(as_table(given, "confidence", self.labels), "confidence")
            else:
                values = as_array(given, self.n_agents)
            check_range(values, self.labels, "confidence", 0, np.inf)
        return values

    @cached_property
    def named_roles(self) -> tuple[int, int]:
        """The target's and the ghost's numbers, with -1 for one that is left to the rule."""
        return self._candidate_number("target"), self._candidate_number("ghost")

    def inapplicable(self) -> dict[str, str]:
        reasons = super().inapplicable()
        fixed = self._candidates_given()
        if fixed and not (self.given("n_candidates") and self.n_candidates == fixed):
            reasons["n_candidates"] = f"the preferences fix it at {fixed}"
        return reasons

    def settle(self) -> None:
        self.size_from(self.given_rankings)
        ballots = 0 if self.ballots is None else int(self.ballots.counts.sum())
        if ballots <= MOST_BALLOTS_USED_WHOLE:
            self.size_from(range(ballots))
        super().settle()
        if ballots and ballots != self.n_agents:
            _say_apportioned(id(self.ballots), self.n_agents, ballots)
        if self.preferences is not None:
            self.derive(n_candidates=self._candidates_given())
            self.require(
                3 <= self.n_candidates <= 1000, "preferences", "needs 3 to 1,000 candidates"
            )
        if self.given_rankings is not None:
            rows = len(self.given_rankings)
            problem = f"has {rows:,} rows for {self.n_agents:,} voters"
            self.require(rows == self.n_agents, "preferences", problem)
        self.require(
            self.n_agents * self.n_candidates <= MAX_RANKING_CELLS,
            "n_agents",
            f"is too large: voters × candidates may be at most {MAX_RANKING_CELLS:,}",
        )
        problem = f"is past the last of the {self.n_candidates} candidates"
        self.require((self.ghost_rank or 1) <= self.n_candidates, "ghost_rank", problem)
        target, ghost = self.named_roles
        self.require(target != ghost or ghost < 0, "ghost", "must differ from the target")
        _ = self.fixed_confidence  # read now, so that faults show before any run

    def _candidates_given(self) -> int:
        if self.given_rankings is not None:
            return self.given_rankings.shape[1]
        return len(self.candidate_names or ())

    def _candidate_number(self, role: str) -> int:
        value, names = getattr(self, role), self.candidate_names or ()
        if value is None:
            return -1
        if isinstance(value, str) and value in names:
            return names.index(value)
        text = str(value).removesuffix(".0")
        problem = f"is not a candidate: give a number from 0 to {self.n_candidates - 1}"
        problem += f", or a name.{suggest(value, names)}" if names else ""
        self.require(text.isdecimal() and int(text) < self.n_candidates, role, problem)
        return int(text)


@lru_cache(maxsize=64)  # once, though every cell of a sweep asks
def _say_apportioned(_file: int, voters: int, ballots: int) -> None:
    logging.getLogger("models").warning(
        "%s voters stand for %s ballots, apportioned by first preference.",
        *(f"{count:,}" for count in (voters, ballots)),
    )
