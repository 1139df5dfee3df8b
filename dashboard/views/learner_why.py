"""Why a learner's belief moved as it did."""

from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np

from dashboard import wording
from dashboard.views.parts import Explanation
from rules import learning

if TYPE_CHECKING:
    from dashboard.views.media_bias import MediaBiasView

MOST_COLUMNS = 4


def explain(view: "MediaBiasView", agent: int) -> Explanation:
    model, neighbors = view.model, view.neighbors(agent)
    learner = model.agents[agent]
    weights = np.array([link.signed_weight for link in learner.links])
    peers = {"Allies": weights > 0, "Opponents": weights < 0}
    counts = ", ".join(f"{kind.lower()}: {them.sum()}" for kind, them in peers.items())
    title = f"{view.name(agent)} ({view.model.labels()[agent]}; {counts})"
    belief, theta = view.of_all("belief")[agent], model.theta
    if learner.is_partisan:
        return Explanation(title, ["A partisan never updates."], _table({"Belief": belief}, theta))
    if not view.before or _has_just_intervened(model):
        lines = ["This is its belief. Take a step to see it change."]
        return Explanation(
            title, lines, _table({"Belief" if model.steps else "Prior": belief}, theta)
        )

    signal, before = _signal_for(learner), view.before["belief"]
    seen = ("tails", "heads")[signal] if view.parameters.signal_type == "coin" else f"a {signal}"
    shown = np.array([_half_step(model.agents[one], before[one]) for one in (agent, *neighbors)])
    rows = {"Before the toss": before[agent], f"After {seen}": shown[0]}
    for kind, them in peers.items():
        if them.any():
            rows[f"{kind} show, on average"] = np.average(shown[1:][them], 0, weights[them])
    toss = "rival outlet's toss" if learner.follows_rival else "toss"
    rows["After its peers"] = pushed = _before_the_cut(shown, weights, model.learning_rate)
    lines = [
        f"The {toss} was {seen}, so biases that make {seen} likely gained. "
        "Then it moved towards what allies show, and away from what opponents show."
    ]
    if pushed.min() < 0:
        rows["Cut at 0 and rescaled"] = belief
        lines.append(
            f"That pushed its belief in {theta[pushed.argmin()]:.3g} to "
            f"{wording.probability(pushed.min())}, which is cut to 0. No toss can raise a belief "
            "from 0: only its peers can."
        )
    return Explanation(title, lines, _table(rows, theta), ["observe", "confer"])


def _has_just_intervened(model: Any) -> bool:
    """Then the links and the outlets are no longer those that the latest step had."""
    return model.intervention != "none" and model.at_step == model.steps


def _signal_for(learner: Any) -> int:
    return learner.model.rival_signal if learner.follows_rival else learner.model.signal


def _half_step(learner: Any, belief: np.ndarray) -> np.ndarray:
    """What a learner showed to its peers. A partisan's is the same after any signal."""
    return learning.observe(belief, learner.model.likelihood(_signal_for(learner)))


def _before_the_cut(shown: np.ndarray, weights: np.ndarray, learning_rate: float) -> np.ndarray:
    """Eq. 3 without its max, for the agent in row 0 of `shown` among its neighbours in the rest."""
    pressure = sum(map(partial(learning.pull, shown[0]), shown[1:], weights))
    return shown[0] + learning_rate / (abs(weights).sum() or 1) * pressure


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
