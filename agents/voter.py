"""The voters of the election model."""

import math
from typing import Any, ClassVar

import numpy as np

from agents.base import NodeAgent
from agents.brain import NeuralAgent
from engine.declarations import State
from rules import voting


def _candidate(voter: "Voter", candidate: int) -> int:
    if not 0 <= candidate < voter.model.n_candidates:
        raise ValueError(f"it must be a candidate, from 0 to {voter.model.n_candidates - 1}")
    return candidate


def _not_negative(_voter: "Voter", confidence: float) -> float:
    if not confidence >= 0:
        raise ValueError("it must be at least 0")
    return confidence


def _ranking(voter: "Voter", ranking: np.ndarray) -> np.ndarray:
    if not np.array_equal(np.sort(ranking), np.arange(len(ranking))):
        raise ValueError("it must list every candidate once, best first")
    if voter.model.steps == 0:
        voter.ballot = ranking[0]  # first ballots are sincere
        voter.model.note_new_rankings()
    return ranking


class Voter(NodeAgent):
    """Votes for the candidate it likes best among those who seem able to win.

    `confidence` is how many votes behind the leader such a candidate may be.
    """

    ranking = State(0, _ranking, shape=(None,))
    ballot = State(0, _candidate)
    confidence = State(math.nan, _not_negative)
    believed_scores = State(0, shape=(None,))
    ballot_at_poll = State(0)
    ballot_before_round = State(0)  # the same, except in a blackout
    is_informed = State(False)
    is_sincere = State(False)

    implies: ClassVar[dict[str, Any]] = {"voters": "fixed"}
    recorded = ("ballot", "confidence")

    def vote(self) -> None:
        """Work out the scores, and choose. An override of either may also return its answer."""
        if (scores := self.believe()) is not None:
            self.believed_scores = scores
        if (ballot := self.favourite if self.is_sincere else self.choose()) is not None:
            self.ballot = ballot

    def believe(self) -> Any:
        """Correct the poll by the neighbours' changes since:  B = P + N − N⁰, less my vote."""
        model = self.model
        scores = (model.honest_poll if self.is_informed else model.published_poll).copy()
        for other in self.neighbors:
            if other.ballot != other.ballot_at_poll:
                scores[other.ballot] += 1
                scores[other.ballot_at_poll] -= 1
        scores[self.ballot_at_poll if model.is_blackout else self.ballot] -= 1
        self.believed_scores = scores

    def choose(self) -> Any:
        is_runoff = self.model.voting_rule == "runoff"
        self.ballot = voting.choose(self.ranking, self.believed_scores, self.confidence, is_runoff)

    @property
    def favourite(self) -> int:
        return int(self.ranking[0])

    @property
    def probable_winners(self) -> list[int]:
        """The candidates who seemed able to win when the voter last voted, best liked first."""
        scores = self.believed_scores
        to_reach = voting.score_to_reach(scores, self.model.voting_rule == "runoff")
        return [
            int(candidate)
            for candidate in self.ranking
            if voting.is_probable_winner(scores[candidate], to_reach, self.confidence)
        ]

    @property
    def leader_in_poll(self) -> int:
        """Of the poll that this voter sees."""
        return self.model.honest_leader if self.is_informed else self.model.published_leader


class NeuralVoter(Voter, NeuralAgent):
    """A voter whose confidence comes from a neural network that overfits what it sees."""

    implies: ClassVar[dict[str, Any]] = {"voters": "neural"}
    recorded = Voter.recorded

    def assess(self) -> None:
        """Set the confidence from how the poll's leader stands with me and my neighbours."""
        seen = np.zeros(self.model.n_candidates, int)
        for other in self.neighbors:
            seen[other.ballot_before_round] += 1
        leader = self.leader_in_poll
        inputs = voting.questions(self.ballot, self.favourite, seen, leader, self.model.tie_order)
        self.confidence = voting.confidence_from(self.think(inputs))

    def learn(self) -> None:
        """Lose confidence if my neighbours swung to the leader, and gain it if to my favourite."""
        swings = self._swing_to(self.leader_in_poll), self._swing_to(self.favourite)
        self.train(voting.return_value(*swings, len(self.neighbors)))

    def _swing_to(self, candidate: int) -> int:
        """Among my neighbours, in this round."""
        return sum(
            (other.ballot == candidate) - (other.ballot_before_round == candidate)
            for other in self.neighbors
        )
