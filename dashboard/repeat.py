"""Run one setting from many seeds, a little at a time, and estimate its outcomes."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from dashboard.history import History
from dashboard.plan import Plan
from dashboard.wording import number, percent
from experiments.statistics import mean_interval, wilson_interval
from models.outcomes import Outcome
from models.schema import Parameters

MOST_SEEDS_SHOWN = 4
LONGEST_STRETCH = 2**20  # agents × steps between chances to stop


@dataclass
class Estimate:
    title: str
    value: str
    interval: str  # at 95%
    bar: tuple[float, float, float] | None  # a share or a rate, with the interval's ends
    seeds: list[str]  # of the first runs in which an uncommon thing happened


class Repeat:
    def __init__(self, plan: Plan, parameters: Parameters, seeds: range) -> None:
        self._plan, self._parameters, self.seeds = plan, parameters, seeds
        self.rows: list[dict[str, Any]] = []
        self.halted = ""
        self._work = self._run_all()

    @property
    def finished(self) -> bool:
        return len(self.rows) == len(self.seeds) or bool(self.halted)

    def work(self) -> None:
        """Do a small piece of what is left."""
        next(self._work, None)

    def report(self) -> dict[str, Any]:
        titles = self._plan.view.outcome_titles(self._parameters)
        estimates = [
            self._estimate(name, Outcome(titles.get(name, outcome.title), kind))
            for name, outcome in self._plan.info.model.describe().outcomes.items()
            if self.rows and (kind := outcome.kind_for(self.rows[0][name])) != "label"
        ]
        seed, done = self.seeds[0], len(self.rows)
        return {
            "done": done,
            "total": len(self.seeds),
            "note": self.halted or (f"Seeds {seed} to {seed + done - 1}." if done else ""),
            "estimates": estimates,
        }

    def _run_all(self) -> Iterator[None]:
        info = self._plan.info
        for seed in self.seeds:
            model = info.model.from_parameters(self._parameters, rng=seed, collect_every=0)
            view = self._plan.view(info, model, History())
            work = len(model.agents) + model.link_table.count
            while model.running:
                yield
                model.run(max(1, min(LONGEST_STRETCH // work, 8 + model.steps)))
                if halted := view.halted():
                    self.halted = halted
                    return
            self.rows.append({"seed": seed, **model.summary()})

    def _estimate(self, name: str, outcome: Outcome) -> Estimate:
        values = np.array([row[name] for row in self.rows], float)
        seeds = []
        if outcome.kind == "rate":
            mean = values.mean()
            low, high = wilson_interval(int(values.sum()), len(values))
            if mean < 0.5 and not self._plan.flips:
                places = np.flatnonzero(values)[:MOST_SEEDS_SHOWN]
                seeds = [str(self.rows[place]["seed"]) for place in places]
        else:
            known = values[~np.isnan(values)]
            mean = known.mean() if len(known) else np.nan
            low, high = mean_interval(known)
        if outcome.kind == "number":
            return Estimate(outcome.title, number(mean), _span(number, low, high), None, seeds)
        low, high = np.clip((low, high), 0, 1)
        span = _span(percent, low, high)
        return Estimate(outcome.title, percent(mean), span, (mean, low, high), seeds)


def _span(written: Callable[[float], str], low: float, high: float) -> str:
    return "" if np.isnan(low) else f"{written(low)} to {written(high)}"
