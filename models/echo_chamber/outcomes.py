"""What is measured of a cascade."""

import math

import numpy as np

from models.base import OpinionModel
from models.outcomes import outcome


class EchoChamberOutcomes(OpinionModel):
    """Shares are of all nodes, the source included, unless they say otherwise."""

    @outcome("Like-minded neighbours", kind="share")
    def like_minded(self) -> float:
        shares = 0.0
        for user in self.agents:
            if user.belief and user.neighbors:
                alike = sum(other.belief == user.belief for other in user.neighbors)
                shares += alike / len(user.neighbors)
        return shares / len(self.agents)

    @outcome("Users who support", kind="share")
    def support(self) -> float:
        return self._share_believing(1)

    @outcome("Undecided users", kind="share")
    def undecided(self) -> float:
        return self._share_believing(0)

    @outcome("Duration (steps)", kind="number")
    def duration(self) -> int:
        return self.steps

    @outcome("Users who reject", kind="share")
    def reject(self) -> float:
        return self._share_believing(-1)

    @outcome("Like-minded neighbours, among the decided", kind="share")
    def like_minded_decided(self) -> float:
        shares, counted = 0.0, 0
        for user in self.agents:
            alike = decided = 0
            for other in user.neighbors:
                alike += other.belief == user.belief
                decided += other.belief != 0
            if user.belief and decided:
                shares, counted = shares + alike / decided, counted + 1
        return shares / counted if counted else math.nan

    @outcome("Most users deciding in one step", kind="share")
    def peak_rate(self) -> float:
        """Of the users."""
        return self._most_deciding / self.n_agents

    @outcome("Polarisation", kind="share")
    def polarisation(self) -> float:
        """The users' mean |2 P(h) − 1|, by the latest posterior or else the prior."""
        certainty = 0.0
        for user in self.agents:
            if not user.is_source:
                latest = user.prior if math.isnan(user.posterior) else user.posterior
                certainty += abs(2 * latest - 1)
        return certainty / self.n_agents

    def exported_values(self) -> dict[str, np.ndarray]:
        traits = {name: self.values_of(name) for name in ("prior", "expertise", "trustworthiness")}
        is_source = np.arange(len(self.agents)) == self.source.index
        return super().exported_values() | traits | {"is_source": is_source}

    def _share_believing(self, side: int) -> float:
        return sum(user.belief == side for user in self.agents) / len(self.agents)
