"""The voters of the election model."""

from typing import Any, ClassVar

import numpy as np

from agents.base import NodeAgent, Row, Value, verb
from agents.brain import NeuralAgent
from rules import election_loop, voting


def _candidate(voter: "Voter", value: Any) -> int:
    candidates = len(voter._state.true_count)
    if value not in range(candidates):
        raise ValueError(f"it must be a candidate, from 0 to {candidates - 1}")
    return int(value)


def _confidence(_voter: "Voter", value: float) -> float:
    if not value >= 0:
        raise ValueError("it must be at least 0")
    return value


def _ranking(voter: "Voter", value: Any) -> Any:
    if sorted(value) != list(range(len(voter._state.true_count))):
        raise ValueError("it must list every candidate once, best first")
    return value


def _scores(voter: "Voter", value: Any) -> np.ndarray:
    scores = np.asarray(value)
    if scores.shape != voter._state.true_count.shape or (scores % 1).any():
        raise ValueError("it must have a whole number of votes for each candidate")
    return scores


class _Ballot(Value):
    def __set__(self, voter: Any, value: Any) -> None:
        state, links = voter._state, voter._simulation.links
        ballot = self.checked(voter, value)
        if ballot != state.ballots[voter.index]:
            election_loop.cast(
                voter.index, ballot, state.ballots, state.seen, state.true_count, links
            )


class _Ranking(Row):
    def __set__(self, voter: Any, value: Any) -> None:
        super().__set__(voter, value)
        if voter.model.steps == 0:
            voter._simulation.rankings_were_given = True
            voter.ballot = value[0]  # first ballots are sincere


class Voter(NodeAgent):
    """Votes for the candidate it likes best among those who seem able to win.

    `confidence` is how many votes behind the leader such a candidate may be.
    """

    verbs: ClassVar[tuple[str, ...]] = ("vote",)
    implies: ClassVar[dict[str, Any]] = {"voters": "fixed"}
    ranking = _Ranking("rankings", _ranking)
    ballot = _Ballot("ballots", _candidate)
    confidence = Value("confidence", _confidence)
    believed_scores = Row("believed_scores", _scores)

    @verb
    def vote(self) -> None:
        """Correct the poll by what the neighbours have done since, and choose."""
        self.return_rows()
        state, me = self._state, self.index
        scores = state.believed_scores[me]
        voting.believe(state.poll, state.seen[me], state.seen_at_poll[me], self.ballot, scores)
        self.ballot = voting.choose(state.rankings[me], scores, self.confidence)

    @property
    def favourite(self) -> int:
        self.return_rows()
        return self._state.rankings.item(self.index, 0)

    @property
    def probable_winners(self) -> list[int]:
        """The candidates who seemed able to win when the voter last voted, best liked first."""
        scores = self.believed_scores.tolist()
        return [
            candidate
            for candidate in self.ranking.tolist()
            if voting.is_probable_winner(scores[candidate], max(scores), self.confidence)
        ]


class NeuralVoter(Voter, NeuralAgent):
    """A voter whose confidence comes from a neural network that overfits what it sees."""

    verbs = ("assess", "vote", "learn")
    implies: ClassVar[dict[str, Any]] = {"voters": "neural"}

    @verb
    def assess(self) -> None:
        """Set the confidence from how the poll's leader stands with me and my neighbours."""
        noted = self._state.seen_at_poll[self.index]
        order = self._simulation.setting.tie_order
        inputs = voting.questions(self.ballot, self.favourite, noted, self.model.leader, order)
        self.confidence = voting.confidence_from(self.think(inputs))

    @verb
    def learn(self) -> None:
        """Lose confidence if my neighbours swung to the leader, and gain it if to my favourite."""
        now, noted = self._state.seen[self.index], self._state.seen_at_poll[self.index]
        degree = len(self.neighbors)
        self.train(voting.return_value(now, noted, self.model.leader, self.favourite, degree))
