"""What is measured of the learners, and what is recorded."""

from typing import Any

import numpy as np
import pandas as pd

from models.base import OpinionModel
from models.outcomes import outcome
from rules import eras, learning


class MediaBiasOutcomes(OpinionModel):
    @outcome("Agents who favour the true bias", kind="share")
    def share_correct(self) -> float:
        peaks = self.beliefs.argmax(axis=1)
        return np.count_nonzero(peaks == self.true_bin) / len(peaks)

    @outcome("Intermittent agents", kind="number")
    def n_intermittent(self) -> int:
        return self._count_labelled("intermittent")

    @outcome("Stable agents", kind="number")
    def n_stable(self) -> int:
        return self._count_labelled("stable")

    @outcome("Turbulent agents", kind="number")
    def n_turbulent(self) -> int:
        return self._count_labelled("turbulent")

    @outcome("Runs with an intermittent agent", kind="rate")
    def any_intermittent(self) -> bool:
        return self.n_intermittent() > 0

    @outcome("Mean belief about the bias", kind="number")
    def mean_belief(self) -> float:
        return self._moments()[0].mean()

    @outcome("Mean distance from the true bias", kind="number")
    def mean_error(self) -> float:
        """Of the mean beliefs of all but the partisans."""
        errors = abs(self._moments()[0] - self.true_bias)[~self.values_of("is_partisan")]
        return errors.mean() if len(errors) else np.nan

    @outcome("Most stable eras of any agent", kind="number")
    def most_eras(self) -> int:
        return self.era_counts().max()

    @outcome("Type A agents", kind="number")
    def n_type_a(self) -> int:
        return self._count_typed("A")

    @outcome("Type B agents", kind="number")
    def n_type_b(self) -> int:
        return self._count_typed("B")

    @outcome("Type C agents", kind="number")
    def n_type_c(self) -> int:
        return self._count_typed("C")

    @outcome("Intermittent agents of no type", kind="number")
    def n_type_other(self) -> int:
        return self._count_typed("other")

    def era_counts(self) -> np.ndarray:
        """Each agent's completed stable eras."""
        return self.values_of("era_votes").sum(axis=1)

    def labels(self) -> np.ndarray:
        """Each agent's behaviour so far: intermittent, stable or turbulent."""
        return np.array(eras.LABELS)[self._labels()]

    def behavior(self) -> pd.DataFrame:
        """A row per agent: its `label`, its `type` if intermittent, its count of stable `eras`,
        and its `learning_time` if stable."""
        nodes, labels = pd.Series(self.node_labels), self.labels()
        types = np.array(eras.TYPES)[eras.agent_types(self.values_of("era_votes"))]
        return pd.DataFrame(
            {
                "agent": nodes,
                "label": labels,
                "type": pd.Series(types).where(labels == "intermittent"),
                "eras": self.era_counts(),
                "learning_time": np.where(labels == "stable", self.values_of("era_start"), np.nan),
                "node": nodes,
            }
        )

    def stable_eras(self) -> np.ndarray:
        """A row of (agent's place, anchor step, length) for each stable era, as they broke."""
        return self._eras.rows()

    def dwell_times(self) -> pd.DataFrame:
        """A row per completed era: the `agent`, its `kind`, its `start` and its `length`."""
        return self._eras.dwell_times(self.node_labels)

    def model_values(self) -> dict[str, Any]:
        means, deviations = self._moments()
        values = {"mean_belief": float(means.mean()), "mean_deviation": float(deviations.mean())}
        return values | {"share_correct": self.share_correct()} | super().model_values()

    def agent_values(self) -> dict[str, np.ndarray]:
        values, (means, deviations) = super().agent_values(), self._moments()
        return {"belief": values["belief"], "mean": means, "deviation": deviations} | values

    def exported_values(self) -> dict[str, np.ndarray]:
        return super().exported_values() | {"behavior": self.labels(), "eras": self.era_counts()}

    def _moments(self) -> tuple[np.ndarray, np.ndarray]:
        return learning.moments(self.values_of("belief"), self._theta)

    def _labels(self) -> np.ndarray:
        open_lengths = self.steps - self.values_of("era_start")
        return eras.labels(self.era_counts(), open_lengths, self.min_eras, self.min_dwell)

    def _count_labelled(self, label: str) -> int:
        return int(np.count_nonzero(self._labels() == eras.LABELS.index(label)))

    def _count_typed(self, name: str) -> int:
        votes = self.values_of("era_votes")[self.era_counts() >= self.min_eras]
        if not len(votes):
            return 0
        return int(np.count_nonzero(eras.agent_types(votes) == eras.TYPES.index(name)))
