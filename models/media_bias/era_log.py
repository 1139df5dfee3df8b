"""The stable eras that have broken: the one record of a run that grows with its steps."""

import math
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import pandas as pd

MOST_NEW_ROWS = 2**16  # in one stretch of steps, besides one for each agent


class EraLog:
    """Compiled steps write to the model's `_era_rows`, and this keeps what they have written."""

    def __init__(self, model: Any) -> None:
        self._pieces = [np.empty((0, 3), np.int32)]
        _give_rows(model, 0)

    @contextmanager
    def with_room(self, model: Any, stop: int) -> Iterator[int]:
        """Give `model.log_era` room for all that can break up to the step that this yields."""
        size, shortest = len(model.agents), model.min_dwell + 1
        count = min(stop - model.steps, (1 + MOST_NEW_ROWS // size) * shortest)
        _give_rows(model, size * math.ceil(count / shortest))
        try:
            yield model.steps + count
        finally:
            if model._eras_logged:
                self._pieces.append(model._era_rows[: model._eras_logged].astype(np.int32))
            _give_rows(model, 0)

    def rows(self) -> np.ndarray:
        """The agent's place, the anchor's step and the length."""
        self._pieces = [np.concatenate(self._pieces)]
        return self._pieces[0]

    def dwell_times(self, labels: Sequence[Hashable]) -> pd.DataFrame:
        log = self.rows().astype(np.int64)
        agents, starts, lengths = log[np.argsort(log[:, 0], kind="stable")].T
        # Each stable era may be followed by a turbulent one, up to the agent's next stable era.
        breaks = starts + lengths + 1
        gaps = np.where(np.roll(agents, -1) == agents, np.roll(starts, -1) - breaks, 0)
        lengths = np.column_stack((lengths, gaps)).ravel()
        real = lengths > 0
        nodes = pd.Index(labels, tupleize_cols=False).take(np.repeat(agents, 2)[real])
        return pd.DataFrame(
            {
                "agent": nodes,
                "kind": pd.Index(["stable", "turbulent"]).take(np.flatnonzero(real) % 2),
                "start": np.column_stack((starts, breaks)).ravel()[real],
                "length": lengths[real],
                "node": nodes,
            }
        )


def _give_rows(model: Any, count: int) -> None:
    model._put(_era_rows=np.empty((count, 3), int), _eras_logged=0)
