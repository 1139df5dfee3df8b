"""Draws an estimate for each cell of a design."""

import math
import textwrap
from typing import Any, NamedTuple, Self

import numpy as np
import pandas as pd
from matplotlib.axis import Axis
from matplotlib.colors import CenteredNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, MaxNLocator

from experiments.plots import style
from experiments.plots.layout import Factor, Layout, caption, groups
from models.outcomes import Outcome

MOST_TICKS = 8


class Estimates(NamedTuple):
    """An outcome's mean and interval in each cell; NaN where there is nothing to draw."""

    outcome: Outcome
    mean: np.ndarray
    low: np.ndarray
    high: np.ndarray
    is_difference: bool = False

    @classmethod
    def of(
        cls, table: pd.DataFrame, name: str, outcome: Outcome, is_difference: bool = False
    ) -> Self:
        values = table[[f"{name}_{part}" for part in ("mean", "low", "high")]].to_numpy(float).T
        values = np.where(np.isfinite(values), values, np.nan)
        if outcome.kind != "number":
            values = values.clip(-1 if is_difference else 0, 1)
        mean, low, high = values
        return cls(outcome, mean, low, high, is_difference)

    @property
    def is_share(self) -> bool:
        return self.outcome.kind in ("share", "rate")

    @property
    def title(self) -> str:
        if not self.is_difference:
            return self.outcome.title
        return f"{self.outcome.title}\n(difference{', in points' if self.is_share else ''})"


def draw_cells(layout: Layout, estimates: Estimates) -> Figure:
    return _DRAWERS[layout.kind](layout, estimates)


def _lines(layout: Layout, estimates: Estimates) -> Figure:
    [factor], everything = layout.axes, range(len(estimates.mean))
    figure, panels = _panels(layout, everything)
    colors = dict(zip(groups(layout.series, everything), style.PALETTE, strict=False))
    handles = {}
    for axes, cells in panels:
        x = _positions(factor, axes.xaxis)
        for key, members in groups(layout.series, cells).items():
            color = colors[key]
            band = {"color": color, "alpha": style.BAND_ALPHA, "linewidth": 0}
            along = sorted((cell for cell in members if not np.isnan(x[cell])), key=x.__getitem__)
            for cell in set(members).difference(along):  # x does not apply: a level to compare with
                line = axes.axhline(estimates.mean[cell], color=color, linestyle="--")
                axes.axhspan(estimates.low[cell], estimates.high[cell], **band)
            if along:
                marker = "o" if len(along) <= 25 else ""
                [line] = axes.plot(x[along], estimates.mean[along], color=color, marker=marker)
                axes.fill_between(x[along], estimates.low[along], estimates.high[along], **band)
            handles[style.plain(caption(layout.series, members[0]))] = line
        _format(axes.yaxis, estimates)
    _label(figure, factor.title, estimates.title)
    if layout.series:
        figure.legend(handles.values(), handles, loc="outside right center")
        figure.set_figwidth(figure.get_figwidth() + 0.8 + 0.085 * max(map(len, handles)))
    return figure


def _heat_map(layout: Layout, estimates: Estimates) -> Figure:
    figure, panels = _panels(layout, range(len(estimates.mean)))
    columns, rows = (_ranks(factor) for factor in layout.axes)
    scale: dict[str, Any] = {
        "norm": Normalize(np.nanmin(estimates.mean), np.nanmax(estimates.mean))
    }
    if estimates.is_difference:
        reach = np.nanmax(abs(estimates.mean)) or 1
        scale = {"norm": CenteredNorm(halfrange=reach), "cmap": style.SIGNED_COLOR_MAP}
    for axes, cells in panels:
        values = np.full((rows.max() + 1, columns.max() + 1), np.nan)
        values[rows[cells], columns[cells]] = estimates.mean[cells]
        image = axes.imshow(values, origin="lower", aspect="auto", interpolation="none", **scale)
        axes.grid(visible=False)
        for factor, axis in zip(layout.axes, (axes.xaxis, axes.yaxis), strict=True):
            _name_levels(factor, axis)
    bar = figure.colorbar(image, ax=figure.axes, label=style.plain(estimates.title))
    _format(bar.ax.yaxis, estimates)
    _label(figure, layout.axes[0].title, layout.axes[1].title, len(panels))
    return figure


def _dots(layout: Layout, estimates: Estimates) -> Figure:
    cells = range(len(estimates.mean))
    labels = [textwrap.fill(caption(layout.axes, cell), 60) or "all runs" for cell in cells]
    lines = max(label.count("\n") + 1 for label in labels)
    width = 5 + 0.085 * min(60, max(map(len, labels)))
    figure = style.new_figure(width, 1.5 + (0.12 + 0.2 * lines) * len(cells))
    axes = figure.subplots()
    axes.hlines(cells, estimates.low, estimates.high, color=style.BLUE)
    axes.plot(estimates.mean, cells, "o", markersize=6)
    axes.set_yticks(cells, map(style.plain, labels))
    axes.set(ylim=(len(cells) - 0.5, -0.5), xlabel=style.plain(estimates.title))
    _format(axes.xaxis, estimates)
    return figure


def _ranking(layout: Layout, estimates: Estimates) -> Figure:
    figure = style.new_figure()
    axes = figure.subplots()
    order = np.argsort(-estimates.mean, kind="stable")
    ranks = np.arange(1, len(order) + 1)
    low, high = estimates.low[order], estimates.high[order]
    axes.fill_between(ranks, low, high, step="mid", alpha=style.BAND_ALPHA, linewidth=0)
    axes.plot(ranks, estimates.mean[order], ".")
    _format(axes.yaxis, estimates)
    names = ", ".join(factor.name for factor in layout.axes)
    _label(figure, f"Cells ({names}), from highest to lowest", estimates.title)
    return figure


def _scatter(layout: Layout, estimates: Estimates) -> Figure:
    figure, panels = _subplots(len(layout.axes), sharex=False)
    for axes, factor in zip(panels, layout.axes, strict=True):
        size = float(np.clip(3000 / len(estimates.mean), 2, 20))
        x = _positions(factor, axes.xaxis)
        axes.scatter(x, estimates.mean, s=size, alpha=0.7, linewidths=0)
        axes.set_xlabel(factor.title)
        _format(axes.yaxis, estimates)
    figure.supylabel(style.plain(estimates.title), fontsize="medium")
    return figure


_DRAWERS = {
    "lines": _lines,
    "heat_map": _heat_map,
    "dots": _dots,
    "ranking": _ranking,
    "scatter": _scatter,
}


def _subplots(count: int, sharex: bool) -> tuple[Figure, list[Any]]:
    columns = 2 if count == 4 else min(count, 3)
    rows = math.ceil(count / columns)
    size = (7, 4.4) if count == 1 else (1 + 3.4 * columns, 1 + 2.8 * rows)
    figure = style.new_figure(*size)
    panels = list(figure.subplots(rows, columns, squeeze=False, sharex=sharex, sharey=True).flat)
    for index in range(count, len(panels)):
        panels[index].remove()
        panels[index - columns].tick_params(labelbottom=True)
    return figure, panels[:count]


def _panels(layout: Layout, cells: range) -> tuple[Figure, list[tuple[Any, list[int]]]]:
    members = layout.cells_by_panel(cells)
    figure, panels = _subplots(len(members), sharex=True)
    for axes, within in zip(panels, members, strict=True):
        axes.set_title(style.plain(caption(layout.panels, within[0], "\n")), fontsize="small")
    return figure, list(zip(panels, members, strict=True))


def _label(figure: Figure, x: str, y: str, panels: int | None = None) -> None:
    if (panels or len(figure.axes)) == 1:
        figure.axes[0].set(xlabel=style.plain(x), ylabel=style.plain(y))
    else:
        figure.supxlabel(style.plain(x), fontsize="medium")
        figure.supylabel(style.plain(y), fontsize="medium")


def _positions(factor: Factor, axis: Axis) -> np.ndarray:
    """Set an axis up for a factor, and return each cell's place on it, or NaN if it has none."""
    if not factor.is_numeric or math.inf in factor.entries:
        _name_levels(factor, axis)
        return _ranks(factor).astype(float)
    values = np.array(factor.entries, float)
    low, middle, high = np.nanpercentile(np.unique(values), [0, 50, 100])
    if 0 < 50 * low <= high and 4 * middle < high:
        axis.axes.set_xscale("log")
        axis.axes.minorticks_off()
        axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high <= 500 * low else (1,)))
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:,.10g}"))
    elif all(isinstance(entry, int | None) for entry in factor.entries):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    if factor.is_share:
        style.as_percent(axis)
    return values


def _ranks(factor: Factor) -> np.ndarray:
    rank = {level: index for index, level in enumerate(factor.levels)}
    return np.array([rank[entry] for entry in factor.entries])


def _name_levels(factor: Factor, axis: Axis) -> None:
    levels = factor.levels
    shown = range(len(levels) - 1, -1, -math.ceil(len(levels) / MOST_TICKS))
    labels = [style.plain(factor.show(levels[index])) for index in shown]
    axis.set_ticks(shown, labels)
    if axis is axis.axes.xaxis and sum(map(len, labels)) > 30:
        axis.set_ticklabels(labels, rotation=30, horizontalalignment="right")


def _format(axis: Axis, estimates: Estimates) -> None:
    if estimates.is_share:
        style.as_percent(axis, "" if estimates.is_difference else "%")
    if estimates.is_difference:
        zero = axis.axes.axhline if axis is axis.axes.yaxis else axis.axes.axvline
        zero(0, color=style.GREY, linewidth=1)
