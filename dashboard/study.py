"""Many runs of a few set-ups, done a little at a time. They are those of a paired sweep."""

import time
from collections.abc import Iterator
from typing import Any

import numpy as np

from dashboard import limits
from dashboard.faults import FAULTS, fault_in
from dashboard.plan import Plan
from dashboard.setups import Setup
from dashboard.turns import in_turn, time_slice
from experiments.running.work import run_seed, seed_key
from experiments.statistics import mean_interval, wilson_interval
from models.outcomes import Outcome

FIRST_STRETCH = 4  # steps; it grows for as long as the steps are quick


class Cell:
    """One set-up, and the outcomes of its runs so far."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.rows: list[dict[str, Any]] = []
        self.unforked = 0  # runs that ended before their fork

    def values(self, outcome: str) -> np.ndarray:
        return np.array([row[outcome] for row in self.rows], float)

    def estimate(self, name: str, outcome: Outcome) -> tuple[float, float, float]:
        """The mean, and the ends of its 95% interval."""
        values = self.values(name)
        known = values[np.isfinite(values)]
        if not len(known):
            return np.nan, np.nan, np.nan
        if outcome.kind == "rate":
            return known.mean(), *wilson_interval(known.sum(), len(known))
        ends = mean_interval(known)
        return known.mean(), *(np.clip(ends, 0, 1) if outcome.kind == "share" else ends)


class Study:
    """Each seed goes through every cell before the next, so that all the estimates grow alike."""

    def __init__(self, plan: Plan, cells: list[Cell], total: int) -> None:
        self.plan, self.cells, self.total = plan, cells, total
        self.done = 0  # seeds
        self.halted = ""
        self._work = self._run_all()

    @property
    def finished(self) -> bool:
        return self.done == self.total or bool(self.halted)

    def seed(self, replicate: int) -> int:
        return run_seed(seed_key(self.plan.seed), replicate)

    def work(self) -> None:
        """Do a slice of what is left."""
        with in_turn():
            has_time = time_slice()
            try:
                while has_time() and not self.finished:
                    next(self._work, None)
            except FAULTS as error:
                self.halted = f"Stopped at seed {self.seed(self.done)}. {fault_in(error)}"

    def outcomes(self) -> dict[str, Outcome]:
        """Those that have a mean, with their kinds as far as the runs have shown them."""
        titles: dict[str, str] = {}
        for cell in self.cells:
            titles |= self.plan.view.outcome_titles(cell.setup.variant.parameters)
        found = {}
        for name, outcome in self.plan.description.outcomes.items():
            samples = {type(row[name]): row[name] for cell in self.cells for row in cell.rows}
            kinds = {outcome.kind_for(each) for each in samples.values() if each is not None}
            kinds = kinds or {outcome.kind or "number"}
            if "label" not in kinds and samples.keys() <= {bool, int, float, type(None)}:
                found[name] = Outcome(titles.get(name, outcome.title), min(kinds))
        return found

    def table(self) -> list[dict[str, Any]]:
        return [
            self._labels(cell) | {"seed": str(self.seed(replicate))} | row
            for cell in self.cells
            for replicate, row in enumerate(cell.rows)
        ]

    def notes(self) -> list[str]:
        fork, notes = self.plan.fork, [self.halted]
        if unforked := sum(cell.unforked for cell in self.cells):
            notes.append(f"{unforked:,} of B's runs ended before the fork, and so are A's.")
        if fork and fork.picked and self.cells[0].setup.parameters.given_network is None:
            notes.append("Each seed draws a new network, in which the same numbers are picked.")
        return [note for note in notes if note]

    def _labels(self, cell: Cell) -> dict[str, Any]:
        return {"run": cell.setup.caption} if cell.setup.letter else {}

    def _run_all(self) -> Iterator[None]:
        for replicate in range(self.total):
            for cell in self.cells:
                yield from self._run(cell, self.seed(replicate))
            self.done += 1

    def _run(self, cell: Cell, seed: int) -> Iterator[None]:
        setup, stretch = cell.setup, FIRST_STRETCH
        model = setup.start(seed)
        while model.running:
            yield
            began = time.perf_counter()
            model = setup.advanced(model, stretch)
            spent = (time.perf_counter() - began) / limits.SLICE_SECONDS
            stretch = max(1, int(stretch * min(8, 0.5 / spent)))
            if halted := self.plan.view.halted(model):
                self.halted = halted
                yield
        cell.rows.append(setup.job.results(model)[0])
        cell.unforked += bool(setup.fork and model.steps < setup.fork.step)
        vars(model).clear()  # it refers to itself, so its arrays would pile up till collected
