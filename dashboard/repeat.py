"""Repeat: the runs on the page from many seeds, and whether B's difference from A is luck."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from dashboard.address import PRESENTATION, without
from dashboard.plan import Plan
from dashboard.setups import setups_of
from dashboard.study import Cell, Study
from dashboard.wording import number, percent
from experiments.statistics import difference_interval
from models.outcomes import Outcome

MOST_SEEDS_SHOWN = 4


@dataclass
class Estimate:
    value: str
    interval: str  # at 95%
    bar: tuple[float, float, float] | None  # a share or a rate, with the interval's ends
    seeds: dict[int, str]  # by the run's number: the first in which an uncommon thing happened


@dataclass
class Gap:
    """B − A, from pairs of runs that share a seed."""

    value: str
    interval: str
    is_clear: bool  # the interval leaves out 0
    sentence: str


class Repeat(Study):
    def __init__(self, plan: Plan, total: int) -> None:
        super().__init__(plan, [Cell(setup) for setup in setups_of(plan)], total)

    def is_about(self, plan: Plan) -> bool:
        """It outlasts a change of seed, so that one of its runs can be watched."""
        ours, theirs = (without(it.settings, "seed", *PRESENTATION) for it in (self.plan, plan))
        return (ours, self.plan.model) == (theirs, plan.model)

    def report(self, chosen: str) -> dict[str, Any]:
        """`chosen` is the outcome to give a verdict on."""
        outcomes = self.outcomes() if self.done else {}
        rows = [
            {
                "name": name,
                "title": outcome.title,
                "estimates": [self._estimate(cell, name, outcome) for cell in self.cells],
                "gap": self._gap(name, outcome) if len(self.cells) > 1 else None,
            }
            for name, outcome in outcomes.items()
        ]
        seeds = f"The seeds are those of a sweep from seed {self.plan.seed}."
        if len(self.cells) > 1:
            seeds += " A and B share each one. Luck alone makes one row in twenty look real."
        return {
            "done": self.done,
            "total": self.total,
            "note": " ".join([*self.notes(), seeds]),
            "rows": rows,
            "chosen": chosen if chosen in outcomes else next(iter(outcomes), ""),
        }

    def _estimate(self, cell: Cell, name: str, outcome: Outcome) -> Estimate:
        mean, low, high = cell.estimate(name, outcome)
        written = number if outcome.kind == "number" else percent
        interval = "" if np.isnan(low) else f"{written(low)} to {written(high)}"
        seeds = {}
        if outcome.kind == "rate" and mean < 0.5 and not self.plan.flips:
            runs = np.flatnonzero(cell.values(name) == 1)[:MOST_SEEDS_SHOWN].tolist()
            seeds = {run + 1: str(self.seed(run)) for run in runs}
        bar = None if outcome.kind == "number" or np.isnan(mean) else (mean, low, high)
        return Estimate(written(mean), interval, bar, seeds)

    def _gap(self, name: str, outcome: Outcome) -> Gap:
        first, second = (cell.values(name)[: self.done] for cell in self.cells)
        is_rate, scale = outcome.kind == "rate", 1 if outcome.kind == "number" else 100
        with np.errstate(invalid="ignore"):  # infinity less infinity
            mean, low, high, pairs = difference_interval(second, first, paired=True, rate=is_rate)
        unit = "" if scale == 1 else " points"

        def size(value: float) -> str:
            return number(abs(value)) if scale == 1 else f"{abs(100 * value):.1f}"

        def signed(value: float) -> str:
            return ("+" if value > 0 else "−" if value < 0 else "") + size(value)

        if not np.isfinite(mean):
            return Gap("–", "", False, f"“{outcome.title}” has no value in both runs of any pair.")
        interval = f"{signed(low)} to {signed(high)}" if np.isfinite(low) else ""
        is_clear = bool(low > 0 or high < 0)
        way = f"{size(mean)}{unit} {'higher' if mean > 0 else 'lower'} in B than in A"
        found = f"“{outcome.title}” is {way if mean else 'the same in A and B, on average'}."
        if not self.finished:
            verdict = "Wait for the rest of the runs before judging."
        elif np.array_equal(first, second, equal_nan=True):
            found, verdict = f"“{outcome.title}” was the same in A and B,", "for every seed."
        elif not interval:
            verdict = "One pair of runs cannot tell that from luck."
        else:
            verdict = "That is more than luck" if is_clear else "That could be luck"
            verdict += f": over {pairs:,} pairs of runs, the 95% interval is {interval}"
            verdict += "." if is_clear else ", which includes no difference."
        return Gap(signed(mean) + unit, interval, is_clear, f"{found} {verdict}")
