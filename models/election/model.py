"""The election model."""

from typing import Any, Self

import numpy as np

from agents import NeuralVoter, Voter
from engine.entries import compiled_alone
from engine.streams import generator, permutation, substream
from models import neural
from models.election.electorate import random_rankings, rankings_from
from models.election.inputs import ElectionInputs
from models.election.outcomes import ElectionOutcomes
from models.election.parameters import ElectionParameters
from models.outcomes import intervenes
from rules import voting


class ElectionModel(ElectionParameters, ElectionOutcomes):
    """Strategic voters answer a poll that may have been tampered with, round after round.

    A reconstruction of doi:10.1155/2022/4010945, with defaults calibrated to its headline figures.
    """

    agent_class, stock_agent = None, Voter
    parameters_class = ElectionInputs
    recorded = ()
    rows_of_long_run = 1024

    # As of the latest poll
    published_poll: np.ndarray
    published_leader: int
    honest_poll: np.ndarray
    honest_leader: int
    tie_order: np.ndarray

    def choose_agent_class(self, parameters: Any) -> type[Voter]:
        return NeuralVoter if parameters.voters == "neural" else Voter

    def prepare(self) -> None:
        given, key, voters = self.parameters, self.stream("rankings"), len(self.agents)
        if given.given_rankings is not None:
            rankings = given.given_rankings
        elif given.ballots is not None:
            rankings = rankings_from(given.ballots, voters, generator(key))
        else:
            rankings = random_rankings(key, voters, self.n_candidates)
        self.fill("ranking", rankings)
        self.fill("ballot", rankings[:, 0])
        self.fill("believed_scores", np.zeros_like(rankings))
        if self.voters == "neural":
            self.fill("weights", neural.starting_weights(self))
        else:
            self._share_confidence()
        nobody = np.zeros(self.n_candidates, int)
        self._put(
            published_poll=nobody,
            honest_poll=nobody,
            published_leader=0,
            honest_leader=0,
            tie_order=np.arange(self.n_candidates),
            _target_is=given.named_roles[0],
            _ghost_is=given.named_roles[1],
            _named_roles=np.array(given.named_roles),
            _ghost_rank=self.ghost_rank or self.n_candidates,
            _tie_key=self.stream("ties"),
            # Otherwise the candidates' numbers are a lot already.
            _draws_lots=self.preferences is not None or max(given.named_roles) >= 0,
            _is_open=False,
        )

    def step(self) -> None:
        voters = self.agents
        if not self._is_open:
            self._open_campaign()
        for voter in voters:
            voter.ballot_before_round = voter.ballot
        if not self.is_blackout:
            self._take_poll()
        if isinstance(voters[0], NeuralVoter):
            voters.do("assess")
            self._apply_control()
        voters.shuffled_by(substream(self.stream("order"), self.steps)).do("vote")
        if isinstance(voters[0], NeuralVoter):
            voters.do("learn")
        voters.do("step")

    def publish_poll(self) -> np.ndarray:
        """The poll that voters are shown in this round."""
        count = self.true_count
        if not self.tamper:
            return count
        link_ends = sum(len(voter.neighbors) for voter in self.agents)
        floors = np.full(len(count), voting.average_floor(len(self.agents), link_ends))
        if self.poll_floor == "maximum":
            floors[:] = 0
            for voter in self.agents:
                seen = [other.ballot for other in [voter, *voter.neighbors]]
                floors[:] = np.maximum(floors, self._count(seen))
        return voting.tamper(count, floors, self._target_is, self._ghost_is)

    def note_new_rankings(self) -> None:
        """Before the first round, the target and the ghost follow the rankings."""
        self._is_open, self._draws_lots = False, True

    @compiled_alone
    def _open_campaign(self) -> None:
        """Choose the target and the ghost, and publish the opening poll."""
        candidates = self.n_candidates
        if self._draws_lots:
            self.tie_order = permutation(self._tie_key, candidates)
        borda = np.zeros(candidates, int)
        for voter in self.agents:
            for place, candidate in enumerate(voter.ranking):
                borda[candidate] += candidates - 1 - place
        standing = voting.standing(borda, self.tie_order)
        firsts = self._count(self.agents.get("favourite"))
        target, ghost = self._named_roles
        self._target_is, self._ghost_is = voting.cast_roles(
            standing, firsts, self._ghost_rank, target, ghost
        )
        self._is_open = True
        if self.steps == 0:
            self._take_poll()

    def _take_poll(self) -> None:
        for voter in self.agents:
            voter.ballot_at_poll = voter.ballot
        self.honest_poll, self.published_poll = self.true_count, np.array(self.publish_poll())
        self.honest_leader = voting.leader(self.honest_poll, self.tie_order)
        self.published_leader = voting.leader(self.published_poll, self.tie_order)

    def _apply_control(self) -> None:
        """Hand the confidences round, in the same way each round, or give everyone their mean."""
        if self.control == "shuffled":
            own = self.agents.get("confidence")
            donors = permutation(self.stream("control"), len(own))
            for voter, donor in zip(self.agents, donors, strict=True):
                voter.confidence = own[donor]
        elif self.control == "equalised":
            self.agents.set("confidence", voting.mean(self.agents.get("confidence")))

    def _count(self, ballots: list[int]) -> np.ndarray:
        return np.bincount(ballots, minlength=self.n_candidates)

    def _opened(self) -> Self:
        if not self._is_open:
            self._open_campaign()
        return self

    @property
    def is_blackout(self) -> bool:
        return self.steps > max(1, self.max_steps - self.blackout)

    @property
    def target(self) -> int:
        return self._opened()._target_is

    @property
    def ghost(self) -> int:
        return self._opened()._ghost_is

    @property
    def true_count(self) -> np.ndarray:
        """The true ballots for each candidate."""
        return self._count(self.agents.get("ballot"))

    @property
    def poll(self) -> np.ndarray:
        """The latest poll that was published."""
        return self._opened().published_poll.copy()

    @property
    def leader(self) -> int:
        """The poll's leader."""
        return self._opened().published_leader

    # Interventions, which are our additions

    @intervenes("Sees the honest poll")
    def inform(self, voter: Voter) -> None:
        voter.is_informed = True

    @intervenes("Always votes for its favourite")
    def sincere(self, voter: Voter) -> None:
        voter.is_sincere, voter.ballot = True, voter.favourite

    # What follows an assignment to a parameter

    def _share_confidence(self, *_change: Any) -> None:
        self.fill("confidence", self.parameters.by_node("confidence"))
