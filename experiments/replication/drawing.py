"""A figure of the report, and the marks that draw estimates with their intervals."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.estimates import Estimate
from experiments.replication.studies import Results

PUBLISHED_MARK: dict[str, Any] = {
    "linestyle": "none",
    "marker": "D",
    "markersize": 6,
    "markerfacecolor": "white",
    "markeredgecolor": style.BLACK,
    "zorder": 5,
    "clip_on": False,
}


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    caption: str
    draw: Callable[[Figure, Results], None]
    size: tuple[float, float] = (8, 4.5)

    def save(self, results: Results, path: Path, stamp: str = "") -> None:
        with style.styled():
            figure = style.new_figure(*self.size)
            self.draw(figure, results)
            figure.suptitle(self.title, fontweight="bold")
            if stamp:
                figure.supxlabel(stamp, x=0.99, ha="right", color=style.GREY, fontsize="small")
            style.save(figure, path)


def bars(axes: Axes, groups: Sequence[str], series: Mapping[str, Sequence[Estimate]]) -> None:
    """Shares as bars side by side, each with its interval and its value."""
    width = 0.8 / len(series)
    for index, (label, estimates) in enumerate(series.items()):
        places = np.arange(len(groups)) + (index - (len(series) - 1) / 2) * width
        values, margins = _with_margins(estimates)
        drawn = axes.bar(places, values, 0.92 * width, yerr=margins, capsize=4, label=label)
        axes.bar_label(drawn, [f"{value:.1%}" for value in values], padding=3)
    axes.set_xticks(range(len(groups)), groups)
    axes.grid(axis="x", visible=False)
    axes.margins(y=0.12)
    style.as_percent(axes.yaxis)


def dots(axes: Axes, rows: Sequence[str], series: Mapping[str, Sequence[Estimate]]) -> None:
    """Shares along a horizontal axis, a row each, for labels that are too long to go under bars."""
    for index, (label, estimates) in enumerate(series.items()):
        places = np.arange(len(rows)) + 0.25 * (index - (len(series) - 1) / 2)
        values, margins = _with_margins(estimates)
        axes.errorbar(values, places, xerr=margins, fmt="o", markersize=6, capsize=3, label=label)
    axes.set_yticks(range(len(rows)), rows)
    axes.set_ylim(len(rows) - 0.5, -0.5)
    style.as_percent(axes.xaxis)


def curve(axes: Axes, x: Any, estimates: Sequence[Estimate], **look: Any) -> None:
    """A line within the band of its intervals."""
    values, lows, highs, _ = np.array(estimates).T
    [line] = axes.plot(x, values, **look)
    axes.fill_between(x, lows, highs, color=line.get_color(), alpha=style.BAND_ALPHA, linewidth=0)


def whiskered(axes: Axes, x: Any, estimates: Sequence[Estimate], **look: Any) -> None:
    """A line with a whisker at each point, for intervals too ragged to make a band."""
    values, margins = _with_margins(estimates)
    axes.errorbar(x, values, yerr=margins, marker="o", capsize=3, elinewidth=1, **look)


def legend_below(figure: Figure, axes: Axes, columns: int = 5) -> None:
    figure.legend(*axes.get_legend_handles_labels(), loc="outside lower center", ncols=columns)


def say_none_found(axes: Axes) -> None:
    """Rare cases may not turn up at the default scale."""
    axes.text(0.5, 0.5, "No such case in these runs", ha="center", transform=axes.transAxes)
    axes.set_axis_off()


def _with_margins(estimates: Sequence[Estimate]) -> tuple[np.ndarray, np.ndarray]:
    values, lows, highs, _ = np.array(estimates).reshape(-1, 4).T
    return values, np.array([values - lows, highs - values])
