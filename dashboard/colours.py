"""The page's colours. They are the figures' palette, which is safe for colour-blind viewers."""

import numpy as np

from experiments.plots.style import PALETTE

BLUE, VERMILION, GREEN, ORANGE, PURPLE, SKY, _ = PALETTE
INK, GREY, PALE, WHITE = "#1d2733", "#8a94a0", "#d9dee4", "#ffffff"
SERIES = (BLUE, ORANGE, GREEN, VERMILION, PURPLE, SKY)

SHADES = 41  # in a ramp


def ramp(anchors: tuple[str, ...], places: np.ndarray | None = None) -> list[str]:
    """Colours blended between evenly spaced anchors, at places from 0 to 1."""
    places = np.linspace(0, 1, SHADES) if places is None else places
    channels = np.array([list(bytes.fromhex(anchor[1:])) for anchor in anchors]).T
    stops = np.linspace(0, 1, len(anchors))
    blended = np.column_stack([np.interp(places, stops, channel) for channel in channels])
    return [f"#{bytes(colour).hex()}" for colour in blended.round().astype(np.uint8)]


def shades(values: np.ndarray, low: float, high: float) -> np.ndarray:
    """Each value's place in a ramp that runs from `low` to `high`."""
    places = np.nan_to_num((values - low) / ((high - low) or 1)).clip(0, 1)
    return (places * (SHADES - 1)).round().astype(int)
