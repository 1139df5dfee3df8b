"""The ballots and the candidates that an election is given."""

import logging
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

import networks
from models.input_files import read_once
from models.network_parameters import NetworkParameters
from models.parameters import suggest
from models.starting_values import is_file, reported_as

MAX_RANKING_CELLS = 50_000_000  # voters × candidates
MOST_BALLOTS_USED_WHOLE = 1000  # by default; a larger file is apportioned


class ElectionInputs(NetworkParameters):
    uses_signs = uses_weights = False

    @cached_property
    def ballots(self) -> Any:
        """The orders in a PrefLib file, if one was given."""
        if hasattr(self.preferences, "places"):
            return self.preferences
        if not is_file(self.preferences):
            return None
        with reported_as("preferences"):
            return read_once(networks.read_ballots, self.preferences)

    @cached_property
    def given_rankings(self) -> np.ndarray | None:
        if self.preferences is None or self.ballots is not None:
            return None
        with reported_as("preferences"):
            rankings = np.array(self.preferences, float)
            if rankings.ndim != 2:
                raise self.not_allowed("preferences", self.preferences)
            candidates = np.arange(rankings.shape[1])
            wrong = np.flatnonzero((np.sort(rankings, axis=1) != candidates).any(axis=1))
            if len(wrong):
                raise ValueError(
                    f"row {wrong[0]} must list each candidate from 0 to {candidates[-1]} once"
                )
        return rankings.astype(np.int64)

    @property
    def ballots_per_voter(self) -> float | None:
        """How many of the file's ballots each voter stands for."""
        return None if self.ballots is None else int(self.ballots.counts.sum()) / self.n_agents

    @cached_property
    def candidate_names(self) -> tuple[str, ...] | None:
        return None if self.ballots is None else tuple(self.ballots.names)

    @cached_property
    def named_roles(self) -> tuple[int, int]:
        """The target's and the ghost's numbers, with -1 for one that is left to the rule."""
        return self._candidate_number("target"), self._candidate_number("ghost")

    def ruled_out(self) -> dict[str, str]:
        reasons = super().ruled_out()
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
            problem = "needs 3 to 1,000 candidates"
            self.require(3 <= self.n_candidates <= 1000, "preferences", problem)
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
        self.by_node("confidence")  # read now, so that faults show before any run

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
