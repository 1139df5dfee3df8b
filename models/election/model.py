"""The election model."""

import numpy as np

from agents import NeuralVoter, Voter
from models.base import OpinionModel
from models.election import INFO
from models.election.simulation import ElectionSimulation
from rules import election_loop, voting


class ElectionModel(OpinionModel):
    """Strategic voters answer a poll that may have been tampered with, round after round.

    A reconstruction of doi:10.1155/2022/4010945, with defaults calibrated to its headline figures.
    The keywords are those of `ElectionParameters` and `OpinionModel`.
    """

    info = INFO
    stock_agent = Voter
    simulation: ElectionSimulation

    @property
    def target(self) -> int:
        return self.simulation.setting.target

    @property
    def ghost(self) -> int:
        return self.simulation.setting.ghost

    @property
    def true_count(self) -> np.ndarray:
        """The true ballots for each candidate."""
        return self.simulation.state.true_count.copy()

    @property
    def poll(self) -> np.ndarray:
        """The poll that was published at the start of the latest round."""
        return self.simulation.state.poll.copy()

    @property
    def leader(self) -> int:
        """The poll's leader."""
        return voting.leader(self.simulation.state.poll, self.simulation.setting.tie_order)

    def default_agent_class(self) -> type[Voter]:
        return NeuralVoter if self.parameters.voters == "neural" else Voter

    def exported_values(self) -> dict[str, np.ndarray]:
        return super().exported_values() | {"favourite": self.simulation.state.rankings[:, 0]}

    def step_agents(self, step: int) -> None:
        state, setting, voters = (
            self.simulation.state,
            self.simulation.setting,
            self.agents_in_order,
        )
        learners = voters if self.parameters.voters == "neural" else []
        election_loop.publish_poll(state, self.simulation.links, setting)
        for voter in learners:
            voter.take_turn("assess")
        election_loop.apply_control(state.confidence, setting)
        for index in election_loop.voting_order(setting.order_key, step, len(voters)).tolist():
            voters[index].take_turn("vote")
        for voter in learners:
            voter.take_turn("learn")
        self.call_hooks(voters)
