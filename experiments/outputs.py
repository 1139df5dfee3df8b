"""What is made from a folder's runs: the summary, differences, sensitivity, CSV files and plots."""

from pathlib import Path
from typing import NamedTuple

import pandas as pd

from experiments.analysis.differences import differences
from experiments.analysis.sensitivity import sobol_table
from experiments.analysis.summary import Summary, summarise
from experiments.designs.baseline import Baseline, baseline_entries, pair_cells
from experiments.designs.cells import Design
from experiments.designs.recipe import strict
from experiments.designs.values import Entry
from experiments.errors import SweepError
from experiments.storage import manifest
from experiments.storage.spreadsheets import export, write_csv
from experiments.storage.store import Store
from experiments.storage.tabulate import result_column
from models.parameters import in_words, suggest

DIFFERENCES, SENSITIVITY = "differences.csv", "sensitivity.csv"
MOST_FIGURES = 4  # of each kind


class Findings(NamedTuple):
    runs: int
    cells: int
    failures: str  # a few lines on the runs that failed, or nothing if none did
    indices: pd.DataFrame | None  # of a sensitivity analysis


class Outputs:
    """Checked before any run. A file that was asked for earlier is kept up to date."""

    def __init__(
        self,
        out: Path,
        design: Design,
        baseline: Baseline | None = None,
        outcome: str | None = None,
        csv: bool = False,
        plots: bool = True,
    ) -> None:
        if not baseline and (out / DIFFERENCES).exists():
            stored = manifest.require(out).get("baseline", {})
            baseline = {name: manifest.as_entry(entry) for name, entry in stored.items()}
        self._baseline = baseline_entries(design, baseline or {})
        self._pairs = pair_cells(design, self._baseline) if baseline else {}
        self._outcome = outcome and _checked(outcome, design)
        self._csv, self._plots = csv or (out / "runs.csv").exists(), plots

    def write(self, store: Store) -> Findings:
        out, design, summary = store.out, store.design, summarise(store)
        write_csv(summary.table, out / "summary.csv")
        names = [name for name in summary.outcomes if self._outcome in (None, name)]
        if self._outcome and not names and not summary.failures:
            raise SweepError(f"{self._outcome} cannot be averaged: its values are not numbers")
        indices = compared = None
        if design.sample == "saltelli":
            indices = sobol_table(summary, design, names)
            write_csv(indices, out / SENSITIVITY)
        if self._pairs:
            stored = manifest.require(out)
            compared = differences(store, summary, self._pairs, stored["paired"])
            manifest.write(out, stored | {"baseline": _strictly(self._baseline)})
            write_csv(compared, out / DIFFERENCES)
        if self._csv:
            for name in store.tables:
                export(store, name, out / f"{name}.csv")
        if self._plots:
            self._draw(out / "plots", design, summary, names, indices, compared)
        runs = summary.table["runs"].sum() + summary.table["errors"].sum()
        return Findings(runs, len(design.cells), summary.failures, indices)

    def _draw(
        self,
        folder: Path,
        design: Design,
        summary: Summary,
        names: list[str],
        indices: pd.DataFrame | None,
        compared: pd.DataFrame | None,
    ) -> None:
        from experiments.plots.figures import Figures  # late, as matplotlib is slow to import

        figures = Figures(folder, design, summary)
        for name in [name for name in names if summary.has_values(name)][:MOST_FIGURES]:
            figures.means(name)
            if indices is not None:
                figures.sensitivity(name, indices[indices["outcome"] == name])
            if compared is not None:
                figures.differences(name, compared, list(self._pairs), self._baseline)


def _strictly(entries: dict[str, Entry]) -> dict[str, Entry]:
    return {name: strict(entry) for name, entry in entries.items()}


def _checked(outcome: str, design: Design) -> str:
    names = [name for name, each in design.outline.outcomes.items() if each.kind != "label"]
    if outcome not in names:
        hint = suggest(outcome, names) or (f" Choose {in_words(names)}." if names else "")
        raise SweepError(f"{design.outline.name} has no outcome {outcome!r} to average.{hint}")
    return result_column(outcome, design)
