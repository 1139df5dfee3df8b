"""The election paper's Figures 4 to 13, and our controls."""

from functools import partial

import numpy as np
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import PUBLISHED_MARK, Plot, bars, curve, dots
from experiments.replication.election import studies
from experiments.replication.election.measures import (
    PUBLISHED_RANGE,
    fans_above_average,
    ghost_wins,
    responses,
    target_wins,
)
from experiments.replication.election.studies import FIXED, HONEST, NEURAL
from experiments.replication.estimates import mean
from experiments.replication.studies import Cell, Results

WON = "Elections won"
BLACK_SWANS = "Elections won by the ghost (black swans)"


def dog(figure: Figure, results: Results) -> None:
    panels = figure.subplots(1, 2, sharey=True)
    for axes, interference in zip(panels, (False, True), strict=True):
        for probe, label, line in (
            ("bell_response", "to the bell alone", "-"),
            ("idle_response", "to nothing at all", "--"),
        ):
            by_step = responses(results, {"interference": interference}, probe).T
            estimates = [mean(dogs) for dogs in by_step]
            curve(axes, range(len(by_step)), estimates, label=label, linestyle=line)
        title = "Every tenth bell brings no food" if interference else "Food every time"
        axes.set(title=title, xlabel="Lessons")
    panels[0].set(ylabel="Salivation", ylim=(0.45, 1))
    panels[0].legend(loc="lower right")


def polls(figure: Figure, results: Results, cell: Cell, published: dict[float, float]) -> None:
    """`published` has the paper's rates, by their bar's place along the axis."""
    axes = figure.subplots()
    cells = (cell | HONEST, cell)
    series = {
        "Target": [target_wins(results, each) for each in cells],
        "Ghost": [ghost_wins(results, each) for each in cells],
    }
    bars(axes, ["Honest polls", "Tampered polls"], series)
    if published:
        beside_labels = np.array(list(published)) + 0.13
        axes.plot(beside_labels, [*published.values()], label="Published", **PUBLISHED_MARK)
    axes.set(ylabel=WON, ylim=(0, 1))
    axes.legend(loc="upper left")


def against(figure: Figure, results: Results, name: str, values: list[float], label: str) -> None:
    axes = figure.subplots()
    for role, wins in (("Target", target_wins), ("Ghost", ghost_wins)):
        estimates = [wins(results, FIXED | {name: value}) for value in values]
        curve(axes, values, estimates, marker="o", label=role)
    axes.set(xlabel=label, ylabel=WON, ylim=(-0.02, 1.02))
    style.as_percent(axes.yaxis)
    axes.legend()


def confidence(figure: Figure, results: Results) -> None:
    label = "Confidence: how far behind a candidate may be and still get a vote"
    against(figure, results, "confidence", [*studies.CONFIDENCES], label)
    [axes], place = figure.axes, studies.CONFIDENCES[-1] + 1.5
    for wins, color in ((target_wins, style.BLUE), (ghost_wins, style.VERMILION)):
        axes.plot(place, wins(results, studies.FANATICS).value, "o", color=color)
    axes.set_xticks([*studies.CONFIDENCES, place], [*map(str, studies.CONFIDENCES), "Fanatics"])


def variations(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    changes = [{}, *studies.VARIATIONS]
    names = [", ".join(f"{k} = {v:g}" for k, v in each.items()) or "defaults" for each in changes]
    series = {
        label: [ghost_wins(results, NEURAL | change | poll) for change in changes]
        for label, poll in (("Honest polls", HONEST), ("Tampered polls", {}))
    }
    dots(axes, names, series)
    axes.axvspan(*PUBLISHED_RANGE, color=style.GREY, alpha=0.15, label="Published range")
    axes.set_xlabel(BLACK_SWANS)
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1))


def equal_confidence(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    estimates = [ghost_wins(results, cell) for cell in (studies.FIXED_AT_NEURAL_MEAN, NEURAL)]
    bars(axes, ["Voters fixed at 5.7", "Neural voters"], {"Ghost": estimates})
    axes.set_ylabel(BLACK_SWANS)


def fans(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    cases = {"All elections": "", "The target wins": "target_won", "The ghost wins": "ghost_won"}
    bars(axes, list(cases), {"": [fans_above_average(results, when) for when in cases.values()]})
    axes.set(
        ylabel="Elections in which the ghost's supporters\nare more confident than average",
        ylim=(0, 1),
    )


def controls(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    cells = {
        "Neural voters": NEURAL,
        "Neural, confidences shuffled": studies.SHUFFLED,
        "Neural, never learning": studies.UNTRAINED,
        "Neural, all at their mean": studies.EQUALISED,
        "Fixed, all at 5": FIXED,
        "Fixed, a quarter overconfident (7)": studies.OVERCONFIDENT_QUARTER,
        "Fixed, a quarter doubting (3)": studies.DOUBTING_QUARTER,
        "Fixed, a quarter of each": studies.BOTH_QUARTERS,
    }
    dots(axes, list(cells), {"Ghost": [ghost_wins(results, cell) for cell in cells.values()]})
    axes.set(xlabel=BLACK_SWANS, xlim=(0, None))


def black_swan_map(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    rates = results.runs(studies.BLACK_SWAN_MAP).pivot_table("ghost_won", "radius", "confidence")
    mesh = axes.pcolormesh(rates.columns, rates.index, rates.astype(float), vmin=0)
    for (radius, level), share in rates.stack().items():
        color = "black" if share > 0.6 * mesh.get_clim()[1] else "white"
        axes.text(level, radius, f"{share:.0%}", ha="center", va="center", color=color)
    axes.set(xlabel="Confidence of every voter", ylabel="Radius of a neighbourhood")
    axes.set(xticks=rates.columns, yticks=rates.index)
    style.as_percent(figure.colorbar(mesh, label="Elections won by the ghost").ax.yaxis)


PLOTS = (
    Plot(
        "dog",
        "Pavlov's dog learns to drool",
        "Figures 4 and 5: means over dogs. The dashed control shows how much of the response has "
        "nothing to do with the bell.",
        dog,
        (9, 4.5),
    ),
    Plot(
        "tampering",
        "Tampered polls, among voters of fixed confidence",
        "Figure 6. The paper gives the ghost's rate only as under 3%.",
        partial(polls, cell=FIXED, published={-0.2: 0, 0.8: 0.88}),
    ),
    Plot(
        "radius",
        "Tampering against the density of the network",
        "Figure 7, over more radii. Voters have a fixed confidence of 5.",
        partial(against, name="radius", values=studies.RADII, label="Radius of a neighbourhood"),
    ),
    Plot(
        "confidence",
        "Tampering against the voters' confidence",
        "Figure 8, over more levels. Fanatics always vote for their favourite.",
        confidence,
    ),
    Plot(
        "popular-ghost",
        "Tampered polls, when the ghost is the best-liked candidate",
        "Figure 9.",
        partial(polls, cell=studies.POPULAR_GHOST, published={}),
    ),
    Plot(
        "neural-voters",
        "Tampered polls, among neural voters",
        "Figure 10.",
        partial(polls, cell=NEURAL, published={1.2: 0.09}),
    ),
    Plot(
        "variations",
        "Black swans among neural voters, under other settings",
        "Figure 11. The paper does not say which settings it varied, so these are ours.",
        variations,
        (9, 5.5),
    ),
    Plot(
        "equal-confidence",
        "Black swans at the same mean confidence",
        "Figure 12. Scores are whole numbers, so a fixed 5.7 acts as 5.",
        equal_confidence,
    ),
    Plot("ghost-fans", "The confidence of the ghost's supporters", "Figure 13.", fans),
    Plot(
        "controls",
        "Overconfidence, or the spread of confidence?",
        "Our controls, all with tampered polls. Shuffling keeps the spread and changes who is "
        "confident; giving everyone the mean removes the spread.",
        controls,
    ),
    Plot(
        "black-swan-map",
        "Black swans among voters of fixed confidence",
        "Our map, with tampered polls; the defaults are confidence 5 and radius 0.188. A cell's "
        "95% interval is at most ±6 points at the default scale, and ±3 at full scale.",
        black_swan_map,
        (8, 5),
    ),
)
