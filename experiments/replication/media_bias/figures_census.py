"""The censuses of four and five agents."""

from math import ceil, sqrt

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import (
    PUBLISHED_MARK,
    Plot,
    bars,
    curve,
    say_none_found,
)
from experiments.replication.estimates import rate
from experiments.replication.media_bias import census, new_types, sketches
from experiments.replication.media_bias.signed_networks import census_name, mixed_networks
from experiments.replication.media_bias.studies import CENSUS, FIGURE_NETWORKS, PAPER_CENSUS_RUNS
from experiments.replication.studies import Results
from rules.eras import TYPES

GALLERY_SHAPE = 1.6  # columns over rows
EXAMPLES_OF_A_TYPE = 3
TYPE_COLORS = dict(zip(TYPES, style.PALETTE, strict=False))
TYPE_NAMES = {kind: "No type" if kind == "other" else f"Type {kind}" for kind in TYPES}
USUAL_MIN_ERAS = 50
PUBLISHED_NETWORKS = 15


def gallery(figure: Figure, results: Results) -> None:
    networks = census.intermittent_networks(results, 4)
    columns = max(3, ceil(sqrt(GALLERY_SHAPE * len(networks))))
    _draw_gallery(figure, results, 4, networks, columns)


def gallery_of_five(figure: Figure, results: Results) -> None:
    by_type = census.intermittent_networks(results, 5).groupby("type")
    networks = by_type.head(EXAMPLES_OF_A_TYPE).sort_values("type", kind="stable")
    _draw_gallery(figure, results, 5, networks, 2 * EXAMPLES_OF_A_TYPE)


def _draw_gallery(
    figure: Figure, results: Results, size: int, networks: pd.DataFrame, columns: int
) -> None:
    runs = census.intermittent_runs(results, size)
    in_figure_2 = {census_name(name): kind.lower() for kind, name in FIGURE_NETWORKS.items()}
    rows = max(2, ceil(len(networks) / columns))
    for place, (network, found) in enumerate(networks.iterrows(), start=1):
        typical = runs[(runs["network"] == network) & (runs[census.TYPE_COUNTS[found["type"]]] > 0)]
        axes = figure.add_subplot(rows, columns, place)
        sketches.draw_network(axes, census.replay(typical.iloc[0]))
        name = TYPE_NAMES[found["type"]]
        name += f", Fig. 2({in_figure_2[network]})" if network in in_figure_2 else ""
        digits = 2 if found["rate"] < 0.01 else 1
        share, low, high = (f"{100 * found[part]:.{digits}f}" for part in ("rate", "low", "high"))
        axes.set_title(f"{name}\n{share}% ({low}–{high})", fontsize="small")
    scale = f"Shares of {results.replicates(CENSUS[size]):,} runs a network, with 95% intervals"
    figure.legend(handles=sketches.network_key(), title=scale, loc="outside lower center", ncols=5)


def discovery(figure: Figure, results: Results) -> None:
    panels = figure.subplots(1, 2)
    for axes, size, name in zip(panels, (4, 5), ("four", "five"), strict=True):
        needed, done = census.runs_to_find(results, size), results.replicates(CENSUS[size])
        runs = np.arange(1, done + 1)
        axes.step(runs, np.searchsorted(needed, runs, "right"), where="post", label="Measured")
        axes.set(xscale="log", xlabel="Runs of each network", ylim=(0, None))
        axes.set_ylabel("Networks with an intermittent run")
        axes.set_title(f"The {len(mixed_networks(size))} networks of {name}")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    panels[0].plot(PAPER_CENSUS_RUNS, PUBLISHED_NETWORKS, label="Published", **PUBLISHED_MARK)
    panels[0].set_ylim(0, 1.05 * max(PUBLISHED_NETWORKS, len(census.runs_to_find(results, 4))))
    panels[0].legend(loc="upper left")


def thresholds(figure: Figure, results: Results) -> None:
    found, often = figure.subplots(1, 2)
    levels = np.arange(1, 151)
    for size, name in ((4, "four"), (3, "three")):
        most = results.runs(CENSUS[size]).groupby("network")["most_eras"].max()
        counts = [(most >= level).sum() for level in levels]
        found.step(levels, counts, where="mid", label=f"{len(most)} networks of {name}")
    eras = results.runs(CENSUS[4], {"network": census_name("type_a")})["most_eras"]
    curve(often, levels, [rate(eras >= level) for level in levels], label="Measured")
    found.plot([USUAL_MIN_ERAS] * 2, [PUBLISHED_NETWORKS, 0], label="Published", **PUBLISHED_MARK)
    often.plot(USUAL_MIN_ERAS, 0.25, label="Published", **PUBLISHED_MARK)
    found.set_ylabel("Networks with an intermittent run")
    often.set(ylabel="Intermittent runs in Figure 2(a)'s network", ylim=(0, 1))
    style.as_percent(often.yaxis)
    for axes in (found, often):
        axes.axvline(USUAL_MIN_ERAS, color=style.GREY, linestyle=":")
        axes.set_xlabel("Stable eras that make an agent intermittent")
        axes.legend()


def five_agents(figure: Figure, results: Results) -> None:
    ranked, kinds = figure.subplots(1, 2, width_ratios=(1, 1.2))
    networks = census.intermittent_networks(results, 5)
    networks = networks.assign(rank=np.arange(len(networks)) + 1)
    ranked.vlines(networks["rank"], networks["low"], networks["high"], color="#DDDDDD", zorder=1)
    for kind, color in TYPE_COLORS.items():
        own = networks[networks["type"] == kind]
        label = f"{TYPE_NAMES[kind]} ({len(own)})"
        ranked.scatter(own["rank"], own["rate"], s=14, color=color, label=label)
    scale = f"{results.replicates(CENSUS[5]):,} runs each"
    ranked.set(
        title=f"{len(networks)} of {len(mixed_networks(5))} networks are intermittent, in {scale}",
        xlabel="Networks, from the most often intermittent",
        ylabel="Runs with an intermittent agent",
        yscale="log",
    )
    style.as_percent(ranked.yaxis)
    ranked.legend(title="Commonest type", loc="lower left")

    series = {
        name: [
            rate(census.intermittent_runs(results, size)[n] > 0)
            for n in census.TYPE_COUNTS.values()
        ]
        for size, name in ((4, "Four agents"), (5, "Five agents"))
    }
    kinds.set_prop_cycle(color=[style.GREY, style.PURPLE])
    bars(kinds, list(TYPE_NAMES.values()), series)
    kinds.set(title="Types of intermittent agent", ylabel="Intermittent runs with such an agent")
    kinds.legend()


def new_type(figure: Figure, results: Results) -> None:
    found = new_types.extended(results)
    found = found[found["unexplained"] & found["lasting"]]
    if found.empty:
        say_none_found(figure.subplots())
        return
    network, means, eras = figure.subplots(1, 3, width_ratios=(1, 1.7, 1.3))
    case = found[found["network"] == found["network"].mode()[0]].iloc[0]
    finished = census.replay(case)
    sketches.draw_network(network, finished, numbered=True)
    steps = range(80_000, 100_001, 5)
    history = sketches.history(CENSUS[5].start({"network": case["network"]}, case["seed"]), steps)
    place = case["agent"] - 1
    sketches.draw_history(means, steps, history["mean"], focus=place)
    means.axhline(finished.true_bias, color=style.GREY, linestyle=":", label="True bias")
    means.set(xlabel="Step", ylabel="Mean belief about the bias")
    beliefs = history["belief"][:, place]
    for index in np.flatnonzero(beliefs.max(axis=0) > finished.tolerance):
        color = style.BLACK if index == beliefs.mean(axis=0).argmax() else style.GREY
        eras.plot(
            steps, beliefs[:, index], lw=1, color=color, label=f"θ = {finished.theta[index]:g}"
        )
    eras.set(xlabel="Step", ylabel=f"Agent {case['agent']}'s belief", xticks=steps[::2000])
    eras.xaxis.set_major_formatter("{x:,.0f}")
    eras.legend(loc="center right")
    handles = sketches.network_key() + means.get_legend_handles_labels()[0]
    figure.legend(handles=handles, loc="outside lower center", ncols=6)


PLOTS = (
    Plot(
        "gallery",
        "The networks of four that show intermittency",
        "Figures 2 and 11. Each network has its commonest type, and the share of its runs with an "
        "intermittent agent. Agents are marked as they behaved in the first run of that type.",
        gallery,
        (12, 7.5),
    ),
    Plot(
        "min-eras",
        "How the census depends on what counts as intermittent",
        "The same runs, counted at each value of min_eras. The paper gives no value; our 50, the "
        "dotted line, was calibrated to its counts.",
        thresholds,
        (10, 4.5),
    ),
    Plot(
        "discovery",
        "More runs find more networks",
        "Past the paper. Most networks are intermittent so rarely that the count depends on how "
        "long the census goes on.",
        discovery,
        (10, 4.5),
    ),
    Plot(
        "five-agents",
        "The census of five agents",
        "Past the paper: every connected network of five with both allies and opponents, for 10⁵ "
        "steps. A run can have agents of several types.",
        five_agents,
        (12, 4.8),
    ),
    Plot(
        "gallery-of-five",
        "The most often intermittent networks of five, by their commonest type",
        "Past the paper, and drawn as the networks of four are.",
        gallery_of_five,
        (12, 5.6),
    ),
    Plot(
        "new-type",
        "Intermittency among five agents that is not Type A, B or C",
        "The first run whose eras fit no type and last to 10⁶ steps, in the network that has the "
        "most such runs.",
        new_type,
        (12, 4.6),
    ),
)
