"""How links are drawn: with their signs, weights and arrows, and marked if they are new."""

import numpy as np

from dashboard import limits
from dashboard.legends import Key
from dashboard.views.parts import Links, Stroke
from networks.network import Network, pair_keys

PLAIN, HOSTILE, NEW = "#6b7785", "#a3406f", "#009E73"
_SCRAMBLER = np.uint64(0x9E3779B97F4A7C15)


def drawn(start: Network, now: Network, uses_signs: bool) -> Links:
    first, second, signs = now.links()
    weights, keys = now.link_weights(), pair_keys(first, second, now.directed)
    is_new = np.zeros(len(keys), bool)
    if now.adjacency is not start.adjacency:
        is_new = ~np.isin(keys, pair_keys(*start.links()[:2], now.directed), assume_unique=True)
    is_hostile = np.zeros(len(keys), bool) if signs is None else signs < 0
    is_signed = uses_signs and signs is not None

    notes = []
    if len(keys) > limits.MOST_DRAWN_LINKS:
        notes.append(f"{limits.MOST_DRAWN_LINKS:,} of {len(keys):,} links are drawn.")
    if not uses_signs and is_hostile.any():
        counted = f"{is_hostile.sum():,} of {len(keys):,}"
        notes.append(f"This model treats hostile links as plain ties: {counted}.")
    widths = np.full(len(keys), 2.5 if len(keys) <= 30 else 1.4 if len(keys) <= 150 else 1.0)
    if weights is not None and weights.any():
        widths *= 0.25 + 2.5 * weights / weights.max()
        notes.append(f"A thicker link weighs more, up to {weights.max():.3g}.")

    shown = _sample(keys)
    ends = np.column_stack((first, second))[shown]
    links = styled(ends, widths[shown], is_hostile[shown] & is_signed, is_new[shown])
    links.directed, links.signed, links.note = now.directed, is_signed, " ".join(notes)
    links.have_moved = bool(is_new.any()) or len(keys) != start.n_links
    links.keys = sign_keys("Allies", "Opponents") if is_signed else []
    links.keys += [Key("Listens to", PLAIN, line="arrow")] * now.directed
    links.keys += [Key("New link", NEW, line="solid")] * bool(is_new.any())
    return links


def styled(ends: np.ndarray, widths: np.ndarray, dashed: np.ndarray, new: np.ndarray) -> Links:
    """Links that look alike share a stroke, which the browser draws as one path."""
    looks = 4 * np.maximum(1, np.rint(5 * widths)).astype(int) + 2 * new + dashed
    distinct, kinds = np.unique(looks, return_inverse=True)
    strokes = [
        Stroke(NEW if look & 2 else HOSTILE if look & 1 else PLAIN, look // 4 / 5, bool(look & 1))
        for look in distinct.tolist()
    ]
    return Links(ends, kinds, strokes)


def sign_keys(positive: str, negative: str) -> list[Key]:
    return [Key(positive, PLAIN, line="solid"), Key(negative, HOSTILE, line="dashed")]


def _sample(keys: np.ndarray) -> np.ndarray:
    """By a hash of each pair, so that a link that is drawn stays so while others come and go."""
    if len(keys) <= limits.MOST_DRAWN_LINKS:
        return np.arange(len(keys))
    lots = keys.astype(np.uint64) * _SCRAMBLER
    lots = (lots ^ lots >> np.uint64(32)) * _SCRAMBLER
    return np.sort(np.argpartition(lots, limits.MOST_DRAWN_LINKS)[: limits.MOST_DRAWN_LINKS])
