"""One hundred agents against the share of opponents: Figures 4, 7 and 12."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import (
    PUBLISHED_MARK,
    Plot,
    legend_below,
    say_none_found,
    whiskered,
)
from experiments.replication.estimates import rate
from experiments.replication.media_bias import fits, large_networks
from experiments.replication.media_bias.dwell_times import lengths
from experiments.replication.media_bias.figures_dwell import draw_histogram
from experiments.replication.media_bias.large_networks import KINDS, pooled
from experiments.replication.media_bias.studies import LONG_HUNDRED, SHARES
from experiments.replication.studies import Results

BOX_WIDTH = 0.05
OUTLIER_ERAS = 200  # with fewer, a poor fit may be only noise


def intermittent_agents(figure: Figure, results: Results) -> None:
    boxes, qualifying = figure.subplots(2, 1, height_ratios=(3, 1), sharex=True)
    counts = [large_networks.counts(results, [q]) for q in SHARES]
    drawn = boxes.boxplot(
        counts, positions=SHARES, widths=BOX_WIDTH, showmeans=True, manage_ticks=False
    )
    [marks] = boxes.plot([0.01, 0.99], [73, 1], **PUBLISHED_MARK)
    boxes.legend(
        [drawn["medians"][0], drawn["means"][0], marks], ["Median", "Mean", "Published mean"]
    )
    for q, runs in zip(SHARES, counts, strict=True):
        boxes.text(q, 105, f"n = {len(runs)}", ha="center", color=style.GREY, fontsize="small")
    boxes.set(ylabel="Intermittent agents, in runs with any", ylim=(-3, 103))
    runs_by_share = large_networks.all_runs(results).groupby("opponent_share")["any_intermittent"]
    whiskered(qualifying, SHARES, [rate(runs) for _, runs in runs_by_share])
    qualifying.set(ylabel="Runs with any", ylim=(-0.05, 1.05))
    style.as_percent(qualifying.yaxis)
    _share_axis(qualifying)


def exponents(figure: Figure, results: Results) -> None:
    violins, (exponential, briefer) = figure.subplots(2, 2, sharex=True)
    agents = large_networks.agents(results)
    for axes, kind in zip(violins, KINDS, strict=True):
        for q, values in agents.groupby("q")[f"{kind}_log_exponent"]:
            _draw_violin(axes, q, values.dropna().to_numpy())
        axes.set(title=f"{kind.capitalize()} times, where exponential", ylabel="log₁₀ |exponent|")
    violins[0].plot(0.01, -1.7, label="Published median", **PUBLISHED_MARK)
    violins[0].fill_between(
        (0.06, 1.03), -2.3, -2.1, color=style.GREY, alpha=0.2, label="Published medians"
    )
    violins[0].legend(loc="lower center", ncols=2, fontsize="small")

    for shift, kind in zip((-0.01, 0, 0.01), (*KINDS, "both"), strict=True):
        estimates = [pooled(results, f"{kind}_exponential", [q]) for q in SHARES]
        whiskered(exponential, np.add(SHARES, shift), estimates, label=kind.capitalize())
    for kind, color in zip(KINDS, style.PALETTE, strict=False):
        shares = agents.groupby("q")[f"{kind}_exponential_before_gap"].mean()
        label = f"{kind.capitalize()}, fitted up to the first empty bin"
        exponential.plot(shares.index, shares, ":", color=color, label=label)
    exponential.set(title="Exponential dwell times (R² > 0.9)", ylabel="Intermittent agents")
    legend_below(figure, exponential)
    whiskered(briefer, SHARES, [pooled(results, "stable_is_briefer", [q]) for q in SHARES])
    briefer.set(title="Stable eras are the shorter", ylabel="Agents with both exponential")
    for axes in (exponential, briefer):
        axes.set_ylim(-0.03, 1.03)
        style.as_percent(axes.yaxis)
        _share_axis(axes)


def outliers(figure: Figure, results: Results) -> None:
    eras = results.table(LONG_HUNDRED, "dwell_times", results.runs(LONG_HUNDRED))

    def worst_fitted(kind: str) -> list[np.ndarray]:
        by_agent = (lengths(own, kind) for _, own in eras.groupby("agent"))
        long = [times for times in by_agent if len(times) >= OUTLIER_ERAS]
        return sorted(long, key=fits.distance_from_both, reverse=True)

    stable, turbulent = worst_fitted("stable"), worst_fitted("turbulent")
    examples = (("stable", stable[:1]), ("stable", stable[1:2]), ("turbulent", turbulent[:1]))
    for axes, (kind, found) in zip(figure.subplots(1, 3), examples, strict=True):
        if not found:
            say_none_found(axes)
            continue
        draw_histogram(axes, found[0], kind, log_bins=True)
        axes.set_title(f"{len(found[0]):,} eras of one agent")


def _draw_violin(axes: Axes, q: float, values: np.ndarray) -> None:
    if not len(values):
        return
    if np.ptp(values) > 0:
        for body in axes.violinplot(values, [q], widths=0.08, showextrema=False)["bodies"]:  # type: ignore[attr-defined]
            body.set_facecolor(style.BLUE)
    low, middle, high = np.quantile(values, (0.25, 0.5, 0.75))
    axes.vlines(q, low, high, color=style.BLUE, linewidth=4)
    axes.plot(q, middle, "_", color=style.VERMILION, markersize=12, markeredgewidth=2)


def _share_axis(axes: Axes) -> None:
    axes.set(xlabel="Links that join opponents, q", xticks=SHARES, xlim=(-0.05, 1.05))
    style.as_percent(axes.xaxis)


PLOTS = (
    Plot(
        "intermittent-agents",
        "Intermittent agents among 100",
        "Figure 4: Barabási–Albert networks over 10⁶ steps. The paper has 100 runs in each box, "
        "and our number, n, is above it. Boxes span the quartiles.",
        intermittent_agents,
        (9, 6),
    ),
    Plot(
        "exponents",
        "Dwell times among 100 agents",
        "Figure 7, by the paper's rule: automatic bins, a line through the log counts, and R² "
        "above 0.9. The paper does not mention empty bins, and the claims skip them; the dotted "
        "lines are a second reading, tried after the first had failed. Bars span the quartiles. "
        "Intervals resample whole runs, and need five.",
        exponents,
        (12, 7.5),
    ),
    Plot(
        "outliers",
        "Dwell times that fit neither an exponential nor a power law",
        "Figure 12: the agents furthest from both, of those with 200 eras or more in one run of "
        "10⁷ steps at q = 0.5. Whiskers are one standard error.",
        outliers,
        (12, 4.2),
    ),
)
