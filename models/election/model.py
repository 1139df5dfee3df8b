"""The election model."""

from typing import Any

import numpy as np

from agents import NeuralVoter, Voter
from engine.entries import compiled_alone
from engine.streams import generator, permutation, substream
from models import neural
from models.base import OpinionModel, length_parameter
from models.election.electorate import random_rankings, rankings_from
from models.election.inputs import ElectionInputs
from models.network_parameters import size_parameter
from models.outcomes import intervenes, outcome
from models.parameters import parameter
from rules import voting

_NEURAL = {"voters": "neural"}


def _role(name: str, meaning: str) -> Any:
    also = "a candidate's number or name"
    return parameter(None, meaning, also=also, at_setup=True, rare=True, keyword=name)


class ElectionModel(OpinionModel):
    """Strategic voters answer a poll that may have been tampered with, round after round.

    A reconstruction of doi:10.1155/2022/4010945, with defaults calibrated to its headline figures.
    """

    agent_class, stock_agent = None, Voter
    parameters_class = ElectionInputs
    recorded = ()
    rows_of_long_run = 1024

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
        vars(self).update(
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
        standing, firsts = (
            voting.standing(borda, self.tie_order),
            self._count(self.agents.get("favourite")),
        )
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
            for voter, donor in zip(
                self.agents, permutation(self.stream("control"), len(own)), strict=True
            ):
                voter.confidence = own[donor]
        elif self.control == "equalised":
            self.agents.set("confidence", voting.mean(self.agents.get("confidence")))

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

    # Outcomes

    @outcome("Ghost wins (black swans)", kind="rate")
    def ghost_won(self) -> bool:
        return self.winner() == self._ghost_is

    @outcome("Target wins", kind="rate")
    def target_won(self) -> bool:
        return self.winner() == self._target_is

    @outcome("Mean confidence", kind="number")
    def mean_confidence(self) -> float:
        return voting.mean(self.agents.get("confidence"))

    @outcome("Settled by the last round", kind="rate")
    def settled(self) -> bool:
        return self.steps > 0 and all(
            voter.ballot == voter.ballot_before_round for voter in self.agents
        )

    @outcome("Confidence of the ghost's fans", kind="number")
    def ghost_fan_confidence(self) -> float:
        return voting.mean(
            [voter.confidence for voter in self.agents if voter.favourite == self._ghost_is]
        )

    @outcome("Sincere voters would have elected another", kind="rate")
    def upset(self) -> bool:
        return self.winner() != self.sincere_winner()

    @outcome("Settled by a tie", kind="rate")
    def tied(self) -> bool:
        return self._elect(self.true_count)[1]

    @outcome("Winner", kind="label")
    def winner(self) -> int:
        return self._elect(self.true_count)[0]

    @outcome("Sincere voters' winner", kind="label")
    def sincere_winner(self) -> int:
        return self._elect(self._count(self.agents.get("favourite")))[0]

    @outcome("Target", name="target", kind="label")
    def _target_outcome(self) -> int:
        return self._target_is

    @outcome("Ghost", name="ghost", kind="label")
    def _ghost_outcome(self) -> int:
        return self._ghost_is

    def summary(self) -> dict[str, Any]:
        summary = OpinionModel.summary(self._opened())
        return summary | self._names(
            {role: summary[role] for role in ("winner", "target", "ghost")}
        )

    def model_values(self) -> dict[str, Any]:
        values = {"true_count": self.true_count, "poll": self.poll, "leader": self.leader}
        return values | self._names({"leader": self.leader}) | super().model_values()

    def agent_values(self) -> dict[str, np.ndarray]:
        values = super().agent_values()
        return values | self._names({"ballot": values["ballot"]})

    def exported_values(self) -> dict[str, np.ndarray]:
        return super().exported_values() | {"favourite": self.values_of("ranking")[:, 0]}

    def _elect(self, count: np.ndarray) -> tuple[int, bool]:
        """The winner under the voting rule, and whether a tie settled it."""
        first, second, third = voting.top_three(count, self.tie_order)
        if self.voting_rule == "plurality":
            return first, bool(count[first] == count[second])
        duel = np.full(len(count), -1)
        duel[first] = sum(voting.prefers(voter.ranking, first, second) for voter in self.agents)
        duel[second] = len(self.agents) - duel[first]
        is_tied = bool(count[second] == count[third] or duel[first] == duel[second])
        return int(voting.leader(duel, self.tie_order)), is_tied

    def _count(self, ballots: list[int]) -> np.ndarray:
        return np.bincount(ballots, minlength=self.n_candidates)

    def _opened(self) -> "ElectionModel":
        if not self._is_open:
            self._open_campaign()
        return self

    def _names(self, candidates: dict[str, Any]) -> dict[str, Any]:
        """Where the candidates have names, as in a file of ballots."""
        if not (names := self.parameters.candidate_names):
            return {}
        return {f"{key}_name": np.array(names, object)[each] for key, each in candidates.items()}

    def _share_confidence(self, *_change: Any) -> None:
        self.fill("confidence", self.parameters.by_node("confidence"))
