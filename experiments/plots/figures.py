"""A sweep's figures, each titled and saved under its outcome's name."""

from pathlib import Path

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from experiments.analysis.summary import Summary
from experiments.designs.cells import Design
from experiments.designs.values import Entry
from experiments.plots import style
from experiments.plots.cells import Estimates, draw_cells
from experiments.plots.indices import draw_indices
from experiments.plots.layout import Factor, caption, choose_layout
from experiments.storage.atomic import replacing


class Figures:
    def __init__(self, folder: Path, design: Design, summary: Summary) -> None:
        self._folder, self._design, self._summary = folder, design, summary
        self._layout = choose_layout(design)

    @style.styled()
    def means(self, name: str) -> None:
        estimates = Estimates.of(self._summary.table, name, self._summary.outcomes[name])
        fewest, most = self._summary.table["runs"].agg(["min", "max"])
        runs = f"{most:,}" if fewest == most else f"{fewest:,} to {most:,}"
        note = "one run in each cell" if most == 1 else f"mean of {runs} runs"
        if most > 1 and self._layout.has_intervals:
            note += ", with 95% interval"
        self._save(draw_cells(self._layout, estimates), name, note)

    @style.styled()
    def differences(
        self, name: str, table: pd.DataFrame, cells: list[int], baseline: dict[str, Entry]
    ) -> None:
        """`cells` are the places in the design of the table's rows."""
        estimates = Estimates.of(table, name, self._summary.outcomes[name], is_difference=True)
        if np.isnan(estimates.mean).all():
            return
        layout = choose_layout(self._design, cells)
        # What all the cells have in place of the baseline's values shows nowhere else.
        theirs = {
            key: {self._design.cells[at].entries.get(key) for at in cells} for key in baseline
        }
        shared = {key: each.pop() for key, each in theirs.items() if len(each) == 1}
        note = f"{_caption(shared)} less" if shared else "difference from"
        note += f" {_caption(baseline)}"
        if self._summary.table["runs"].max() == 1:
            note += ", one run in each cell"
        elif layout.has_intervals:
            note += ", with 95% interval"
        self._save(draw_cells(layout, estimates), f"differences_{name}", note)

    @style.styled()
    def sensitivity(self, name: str, indices: pd.DataFrame) -> None:
        if indices["total"].notna().any():
            figure = draw_indices(indices, self._summary.outcomes[name].title)
            self._save(figure, f"sensitivity_{name}", "Sobol's indices, with 95% intervals")

    def _save(self, figure: Figure, name: str, note: str) -> None:
        title = style.plain(f"{self._design.outline.title}: {note}")
        figure.suptitle(title, fontsize="medium", wrap=True)
        with replacing(self._folder / f"{name}.png") as file:
            figure.savefig(file, format="png")


def _caption(entries: dict[str, Entry]) -> str:
    return caption([Factor(name, name, [entry]) for name, entry in entries.items()], 0)
