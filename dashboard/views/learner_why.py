"""Why a learner's belief moved as it did."""

from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from dashboard import wording
from dashboard.views.parts import Explanation
from rules import learning

if TYPE_CHECKING:
    from dashboard.views.media_bias import MediaBiasView

MOST_COLUMNS = 4


def explain(view: "MediaBiasView", agent: int) -> Explanation:
    model, neighbors = view.model, view.neighbors(agent)
    signs = view.network.signs[view.network.row(agent)]
    peers = {"Allies": signs > 0, "Opponents": signs < 0}
    counts = ", ".join(f"{kind.lower()}: {them.sum()}" for kind, them in peers.items())
    title = f"{view.name(agent)} ({view.model.labels()[agent]}; {counts})"
    belief, theta = view.of_all("belief")[agent], model.theta
    if agent in view.parameters.partisan_bins:
        return Explanation(title, ["A partisan never updates."], _table({"Belief": belief}, theta))
    if not view.before:
        lines = ["This is its starting belief. Take a step to see it change."]
        return Explanation(title, lines, _table({"Prior": belief}, theta))

    signal, before = model.signal, view.before["belief"]
    seen = ("tails", "heads")[signal] if view.parameters.signal_type == "coin" else f"a {signal}"
    likelihood = model.likelihood(signal)
    shown = np.array([learning.observe(before[one], likelihood) for one in (agent, *neighbors)])
    rows = {"Before the toss": before[agent], f"After {seen}": shown[0]}
    for kind, them in peers.items():
        if them.any():
            rows[f"{kind} show, on average"] = shown[1:][them].mean(axis=0)
    rows["After its peers"] = pushed = _before_the_cut(shown, signs, view.parameters.learning_rate)
    lines = [
        f"The toss was {seen}, so biases that make {seen} likely gained. "
        "Then it moved towards what allies show, and away from what opponents show."
    ]
    if pushed.min() < 0:
        rows["Cut at 0 and rescaled"] = belief
        lines.append(
            f"That pushed its belief in {theta[pushed.argmin()]:.3g} to "
            f"{wording.probability(pushed.min())}, which is cut to 0. No toss can raise a belief "
            "from 0: only its peers can."
        )
    return Explanation(title, lines, _table(rows, theta))


def _before_the_cut(shown: np.ndarray, signs: np.ndarray, learning_rate: float) -> np.ndarray:
    """Eq. 3 without its max, for the agent in row 0 of `shown` among its neighbours in the rest."""
    pressure = sum(map(partial(learning.pull, shown[0]), shown[1:], signs))
    return shown[0] + learning_rate / (len(signs) or 1) * pressure


def _table(beliefs: dict[str, np.ndarray], theta: np.ndarray) -> list[list[str]]:
    """The beliefs in the few bins that matter most to any of them, and in the deepest cut."""
    rows = np.array(list(beliefs.values()))
    weight = rows.max(axis=0)
    if rows.min() < 0:
        weight[rows.min(axis=0).argmin()] = np.inf
    bins = sorted(place for place in np.argsort(-weight)[:MOST_COLUMNS] if weight[place])
    return [
        ["Belief that the bias is", *(f"{theta[place]:.3g}" for place in bins), "Mean"],
        *(
            [name, *(wording.probability(row[place]) for place in bins), f"{row @ theta:.3f}"]
            for name, row in beliefs.items()
        ),
    ]
