"""Colours for any attribute of the agents. A value keeps its colour as far as it can."""

import math
from typing import Any

import numpy as np

from dashboard import colours, wording
from dashboard.colours import BLUE, GREY, VERMILION
from dashboard.legends import Key, Legend

RAMP = colours.ramp(("#003a5c", BLUE, "#f4f1e8", VERMILION, "#7a2e00"))
STATES = (*colours.SERIES, "#F0E442", colours.INK, "#7a2e00", "#b8e6c8", "#5d3a9b", "#ffd2c2")
TRUTHS = {"False": colours.PALE, "True": VERMILION, "None": colours.WHITE}


class Colouring:
    """A colour for each of a few states, or else a ramp over all the numbers seen so far."""

    def __init__(self, name: str) -> None:
        self.name = name
        self.states: list[str] = []
        self.is_ramp = False
        self._least, self._most = math.inf, -math.inf
        self._has_others = False  # values that are not numbers, or states past the last colour

    def see(self, values: np.ndarray) -> None:
        if values.dtype.kind in "iuf":
            known = values[np.isfinite(values)].astype(float)
            self._least, self._most = known.min(initial=self._least), known.max(initial=self._most)
            self.is_ramp |= values.dtype.kind == "f" or self._most - self._least >= len(STATES)
            self._has_others |= len(known) < len(values)
        if not self.is_ramp:
            new = [state for state in _states_of(values)[0] if state not in self.states]
            self._has_others |= len(self.states) + len(new) > len(STATES)
            self.states = [*self.states, *new][: len(STATES)]

    @property
    def span(self) -> tuple[float, float]:
        """Round numbers, so that the scale seldom moves."""
        least, most = float(self._least), float(self._most)
        if least >= -1 and most <= 1:
            return (0 if least >= 0 else -1), 1
        unit = 10.0 ** math.floor(math.log10(min(most - least or abs(most), 1e300)))
        return math.floor(least / unit) * unit, math.floor(most / unit + 1 - 1e-9) * unit

    @property
    def palette(self) -> list[str]:
        """The last colour is for any other value."""
        if self.is_ramp:
            return [*RAMP, GREY]
        return [*(TRUTHS.get(*pair) for pair in zip(self.states, STATES, strict=False)), GREY]

    def shades(self, values: np.ndarray) -> np.ndarray:
        if self.is_ramp:
            numbers = as_numbers(values)
            return np.where(np.isnan(numbers), len(RAMP), colours.shades(numbers, *self.span))
        states, places = _states_of(values)
        known = {state: shade for shade, state in enumerate(self.states)}
        return np.array([known.get(state, len(known)) for state in states])[places]

    def legend(self) -> Legend:
        title, palette = wording.title(self.name), self.palette
        if self.is_ramp:
            low, high = (f"{end:g}".replace("-", "−") for end in self.span)
            others = [Key("No value", GREY)] * self._has_others
            return Legend(palette, others, (title, low, high), shades_in_scale=len(RAMP))
        keys = [Key(*pair) for pair in zip(self.state_titles, palette, strict=False)]
        keys.sort(key=lambda key: (wording.as_number(key.title, math.inf), key.title))
        return Legend(palette, keys + [Key("Others", GREY)] * self._has_others, title=title)

    @property
    def state_titles(self) -> list[str]:
        return [{"True": "Yes", "False": "No"}.get(state, state[:40]) for state in self.states]


def as_numbers(values: np.ndarray) -> np.ndarray:
    if values.dtype.kind in "biuf":
        return values.astype(float)
    return np.reshape([wording.as_number(each) for each in values.flat], values.shape)


def _states_of(values: np.ndarray) -> tuple[list[str], np.ndarray]:
    """The distinct values as text, and each agent's place among them."""
    if values.dtype != object:
        distinct, places = np.unique(values, return_inverse=True)
        return list(map(str, distinct.tolist())), places
    texts: list[Any] = [str(getattr(each, "name", each)) for each in values]
    states = sorted(set(texts))
    place_of = {state: place for place, state in enumerate(states)}
    return states, np.array([place_of[text] for text in texts])
