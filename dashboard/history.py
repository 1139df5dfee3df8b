"""What the plots over time draw from, in bounded memory."""

from typing import Any

import numpy as np

from engine.population import as_column

MOST_SAMPLES = 512


class History:
    """Samples at steps 0, k, 2k, ... and at the latest step. When it is full, k doubles."""

    def __init__(self) -> None:
        self.samples: dict[int, dict[str, Any]] = {}
        self.stride = 1

    def add(self, step: int, sample: dict[str, Any]) -> None:
        latest = next(reversed(self.samples), 0)
        if latest % self.stride:
            del self.samples[latest]
        if len(self.samples) > MOST_SAMPLES:
            self.stride *= 2
            self.samples = {at: kept for at, kept in self.samples.items() if at % self.stride == 0}
        self.samples[step] = sample

    def copy(self) -> "History":
        other = History()
        other.samples, other.stride = dict(self.samples), self.stride
        return other

    @property
    def steps(self) -> np.ndarray:
        return np.array(list(self.samples))

    @property
    def latest(self) -> dict[str, Any]:
        return self.samples[next(reversed(self.samples))]

    def __getitem__(self, name: str) -> np.ndarray:
        """One quantity, with a row per sample. It is NaN before a user's code first set it."""
        values = [sample.get(name) for sample in self.samples.values()]
        if isinstance(values[-1], np.ndarray):
            blank = np.full(values[-1].shape, np.nan)
            values = [blank if each is None else each for each in values]
        return as_column([each.item() if isinstance(each, np.generic) else each for each in values])
