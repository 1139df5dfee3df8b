"""The echo-chamber paper's Figures 3 to 6, its robustness checks, and its text taken literally."""

from collections.abc import Mapping
from itertools import product

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import PUBLISHED_MARK, Plot, bars, curve, dots, legend_below
from experiments.replication.echo_chamber import published, studies
from experiments.replication.echo_chamber.measures import STRONGEST, cell_clustering, grid, overall
from experiments.replication.echo_chamber.studies import (
    ASOCIAL,
    CHECKS,
    GRID,
    SOCIAL,
    TEXT,
    USERS,
)
from experiments.replication.estimates import mean
from experiments.replication.studies import Results

POPULATIONS = {"Social": SOCIAL, "Asocial": ASOCIAL}
CLUSTERING = "Like-minded neighbours"
BELIEFS = {
    1: ("Supports", style.VERMILION),
    -1: ("Rejects", style.BLUE),
    0: ("Undecided", style.GREY),
}


def global_shares(figure: Figure, results: Results) -> None:
    beliefs, neighbours = figure.subplots(1, 2, width_ratios=(2, 1), sharey=True)
    for axes, outcomes in (
        (beliefs, {"Support": "support", "Reject": "reject", "Undecided": "undecided"}),
        (neighbours, {CLUSTERING: "like_minded"}),
    ):
        series = {
            name: [overall(results, users, outcome) for outcome in outcomes.values()]
            for name, users in POPULATIONS.items()
        }
        bars(axes, list(outcomes), series)
    beliefs.set_ylabel("Mean over the grid")
    beliefs.legend(loc="center right")


def support(figure: Figure, results: Results) -> None:
    panels = _panels(figure, results, "support", "Supporters")
    panels[0, 0].set_ylim(0, 1)
    legend_below(figure, panels[0, 0])


def clustering(figure: Figure, results: Results) -> None:
    panels = _panels(figure, results, "like_minded", CLUSTERING)
    for (_, declaring), points in published.LIKE_MINDED.items():
        _published(panels[0, studies.DECLARATIONS.index(declaring)], points)
    legend_below(figure, panels[0, 0])


def pace(figure: Figure, results: Results) -> None:
    peak, duration = figure.subplots(1, 2)
    for axes, outcome, label, points in (
        (peak, "peak_rate", "Most users deciding in one step", published.PEAK_RATE),
        (duration, "duration", "Steps in the cascade", published.DURATION),
    ):
        _by_density(axes, grid(results, STRONGEST), outcome, "Measured")
        _published(axes, points)
        _density_axis(axes)
        axes.set(ylabel=label, ylim=(0, None))
    style.as_percent(peak.yaxis)
    peak.legend()


def examples(figure: Figure, results: Results) -> None:
    panels = figure.subplots(1, 4)
    for axes, (ties, name) in zip(panels, product((10, 50), POPULATIONS), strict=True):
        cell = POPULATIONS[name] | {"ties": ties}
        run = GRID.rerun(cell, results.cell(GRID, cell)["seed"].iloc[0])
        network, beliefs = run.grid.network(), run.values_of("belief")
        places, (first, second, _) = network.positions, network.links()
        links = np.stack((places[first], places[second]), axis=1)
        axes.add_collection(LineCollection(list(links), colors="#DDDDDD", linewidths=0.3, zorder=0))
        for belief, (label, color) in BELIEFS.items():
            axes.scatter(*places[beliefs == belief].T, s=9, color=color, label=label)
        share = run.summary()["like_minded"]
        axes.set_title(f"{name}, density {ties / USERS:.0%}\n{share:.0%} like-minded")
        axes.set_aspect("equal")
        axes.set_axis_off()
    legend_below(figure, panels[0])


def robustness(figure: Figure, results: Results) -> None:
    sizes, priors, shapes = panels = figure.subplots(1, 3, sharey=True)
    for users in studies.SIZES:
        cells = [studies.sized(users, density) for density in studies.DENSITIES]
        estimates = [cell_clustering(results, CHECKS, cell) for cell in cells]
        curve(sizes, studies.DENSITIES, estimates, marker="o", label=f"{users:,} users")

    usual = grid(results, STRONGEST | {"ties": studies.CHECKED_TIES})
    _by_density(priors, usual, "like_minded", "Normal, deviation 0.2", marker="o")
    for label, prior in studies.PRIORS.items():
        runs = [results.cell(CHECKS, prior | {"ties": ties}) for ties in studies.CHECKED_TIES]
        _by_density(priors, pd.concat(runs), "like_minded", label, marker="o")

    _by_density(shapes, usual, "like_minded", "Nearest neighbours", marker="o")
    runs = [
        results.cell(CHECKS, studies.SCALE_FREE | {"attachment": attachment}).assign(ties=ties)
        for ties, attachment in studies.ATTACHMENT_FOR_TIES.items()
    ]
    _by_density(shapes, pd.concat(runs), "like_minded", "Scale-free, same degree", marker="o")

    for axes, title in zip(panels, ("Size", "Priors", "Network"), strict=True):
        _density_axis(axes)
        axes.set_title(title)
        axes.legend(loc="upper right", fontsize="small")
    sizes.set(ylabel=CLUSTERING, ylim=(0, 1.15), yticks=np.linspace(0, 1, 5))
    style.as_percent(sizes.yaxis)


def readings(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    series = {
        f"P(Declaration) = {declaring:g}": [
            cell_clustering(results, TEXT, reading | {"p_declare": declaring})
            for reading in studies.READINGS.values()
        ]
        for declaring in (1.0, 0.1)
    }
    dots(axes, list(studies.READINGS), series)
    axes.axvline(0.5, color=style.GREY, linestyle=":", label="Chance")
    axes.axvline(published.LIKE_MINDED[0.4, 1.0][10], color=style.BLACK, lw=1, label="Published")
    axes.set(xlabel=CLUSTERING, xlim=(-0.02, 1))
    legend_below(figure, axes)


def _panels(figure: Figure, results: Results, outcome: str, label: str) -> np.ndarray:
    """A row for each population, a column for each P(Declaration), and a line for each τ."""
    panels = figure.subplots(2, 3, sharex=True, sharey=True)
    for row, (name, users) in zip(panels, POPULATIONS.items(), strict=True):
        for axes, declaring in zip(row, studies.DECLARATIONS, strict=True):
            for strength in studies.STRENGTHS:
                where = users | {"p_declare": declaring, "expertise_strength": strength}
                _by_density(axes, grid(results, where), outcome, f"Expertise τ = {strength:g}")
            _density_axis(axes)
            axes.set(title=f"{name}, P(Declaration) = {declaring:g}", ylabel=label)
            style.as_percent(axes.yaxis)
    for axes in panels.flat:
        axes.label_outer()
    return panels


def _by_density(axes: Axes, runs: pd.DataFrame, outcome: str, label: str, marker: str = "") -> None:
    means = {ties / USERS: mean(values) for ties, values in runs.groupby("ties")[outcome]}
    curve(axes, list(means), list(means.values()), label=label, marker=marker)


def _published(axes: Axes, points: Mapping[int, float]) -> None:
    label = "" if "Published" in axes.get_legend_handles_labels()[1] else "Published"
    axes.plot(np.array(list(points)) / USERS, list(points.values()), label=label, **PUBLISHED_MARK)


def _density_axis(axes: Axes) -> None:
    axes.set(xscale="log", xlabel="Density (ties over users)")
    low, high = axes.get_xlim()
    axes.set_xticks([x for x in (0.005, 0.01, 0.02, 0.05, 0.1, 0.2, 0.5) if low <= x <= high])
    axes.minorticks_off()
    style.as_percent(axes.xaxis)


PLOTS = (
    Plot(
        "global-shares",
        "Beliefs and clustering over the whole grid",
        "Figure 3: means over the 900 settings of each population.",
        global_shares,
        (9, 4.5),
    ),
    Plot(
        "support",
        "The share of supporters, at every setting",
        "Figure 4. Where few speak and ties are few, cascades stall and most users stay undecided.",
        support,
        (11, 6.5),
    ),
    Plot(
        "clustering",
        "Echo chambers against density, expertise and declaration",
        "Figure 5, with some of the authors' means of 50 runs.",
        clustering,
        (11, 6.5),
    ),
    Plot(
        "pace",
        "The pace of a cascade",
        "Social users at τ = 0.4, all declaring, against the authors' means. A cascade's steps "
        "include the source's and the two quiet ones that end it.",
        pace,
        (9, 4.2),
    ),
    Plot(
        "examples",
        "Beliefs after one cascade",
        "Figure 6: the first run of each setting, at τ = 0.4 with everyone declaring.",
        examples,
        (12, 4.2),
    ),
    Plot(
        "robustness",
        "The checks on size, priors and network",
        "Social users at τ = 0.4, all declaring. The scale-free networks are Barabási–Albert, "
        "with a random source.",
        robustness,
        (12, 4.6),
    ),
    Plot(
        "literal-readings",
        "What each literal reading of the text does",
        "One change at a time from the authors' program, at 10 ties and τ = 0.4. The published "
        "line is for P(Declaration) = 1. An undecided user counts as having no like-minded "
        "neighbours, so values far below 50% are stalled cascades.",
        readings,
        (9, 4.8),
    ),
)
