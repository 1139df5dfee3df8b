"""Who wins an election, what else is measured of it, and what is recorded."""

from typing import Any

import numpy as np

from models.base import OpinionModel
from models.outcomes import outcome
from rules import voting


class ElectionOutcomes(OpinionModel):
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
        has_changed = any(voter.ballot != voter.ballot_before_round for voter in self.agents)
        return self.steps > 0 and not has_changed

    @outcome("Confidence of the ghost's fans", kind="number")
    def ghost_fan_confidence(self) -> float:
        ghost = self._ghost_is
        return voting.mean([voter.confidence for voter in self.agents if voter.favourite == ghost])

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
        self._opened()
        summary = super().summary()
        roles = {role: summary[role] for role in ("winner", "target", "ghost")}
        return summary | self._names(roles)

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

    def _names(self, candidates: dict[str, Any]) -> dict[str, Any]:
        """Where the candidates have names, as in a file of ballots."""
        if not (names := self.parameters.candidate_names):
            return {}
        return {f"{key}_name": np.array(names, object)[each] for key, each in candidates.items()}
