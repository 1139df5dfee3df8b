"""Dwell times among four agents: Figures 5 and 6, and telling the types apart."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import PUBLISHED_MARK, Plot, legend_below
from experiments.replication.media_bias import census, dwell_times, fits, telling_apart
from experiments.replication.media_bias.dwell_times import lengths
from experiments.replication.studies import Results

PUBLISHED_QUARTILES = (-0.0055, -0.0034, -0.0026)
PUBLISHED_EXPONENT = -0.0069  # of Figure 5(a)'s one run


def draw_histogram(axes: Axes, times: np.ndarray, kind: str, *, log_bins: bool) -> None:
    """Densities with Poisson whiskers."""
    centres, densities, counts = (fits.log_histogram if log_bins else fits.linear_histogram)(times)
    errors = densities / np.sqrt(counts)
    # A bin with one era would reach down to zero, which a log axis cannot show.
    margins = [np.minimum(errors, 0.75 * densities), errors]
    axes.errorbar(centres, densities, margins, fmt="o", markersize=3, elinewidth=0.6)
    axes.set(xscale="log" if log_bins else "linear", yscale="log")
    axes.set(xlabel=f"{kind.capitalize()} dwell time (steps)", ylabel="Density")


def histograms(figure: Figure, results: Results) -> None:
    panels = figure.subplots(2, 3)
    fitted = {
        ("A", "stable"): dwell_times.stable_exponential,
        ("A", "turbulent"): dwell_times.turbulent_tail,
        ("B", "stable"): dwell_times.stable_power_law,
        ("B", "turbulent"): dwell_times.turbulent_exponential,
    }
    for column, name in zip(panels.T, "ABC", strict=True):
        runs = dwell_times.long_runs(results, name)
        eras = max(runs, key=len) if name == "C" else runs[0]
        column[0].set_title(f"Type {name}: {len(lengths(eras, 'stable')):,} stable eras")
        for axes, kind in zip(column, ("stable", "turbulent"), strict=True):
            is_power_law = (name, kind) == ("B", "stable")
            log_bins = is_power_law or name == "C"
            draw_histogram(axes, lengths(eras, kind), kind, log_bins=log_bins)
            if (name, kind) in fitted:
                _draw_fit(axes, fitted[name, kind](eras), is_power_law)


def _draw_fit(axes: Axes, fit: fits.Fit, is_power_law: bool) -> None:
    shape = "Power" if is_power_law else "Exponent"
    label = f"{shape} {fit.slope:.2g}\nR² = {fit.r_squared:.2f}".replace("-", "−")
    axes.plot(fit.centres, fit.densities, color=style.VERMILION, label=label, zorder=3)
    axes.legend(loc="upper right")


def collapse(figure: Figure, results: Results) -> None:
    cumulative, exponents, by_bias = figure.subplots(1, 3, width_ratios=(3, 1, 3))
    samples = dwell_times.type_a_samples(results)
    for index, stable in enumerate(samples):
        label = "" if index else f"{len(samples)} runs"
        cumulative.ecdf(fits.scaled(stable), color="#BBBBBB", linewidth=0.5, label=label)
    x = np.linspace(0, 6)
    cumulative.plot(x, 1 - np.exp(-x), color=style.BLACK, label="1 − exp(−x)")
    cumulative.set(xlim=(0, 6), ylabel="Share of stable eras that are shorter")
    cumulative.set_xlabel("x: stable dwell time past 100 steps, over its mean")
    style.as_percent(cumulative.yaxis)
    cumulative.legend(loc="lower right")
    cases = census.cases(results, 4, "A", "type_a")
    slopes = [fits.stable_exponent(stable) for stable in samples]
    exponents.boxplot(slopes, widths=0.4)
    exponents.plot([1.35] * 3, PUBLISHED_QUARTILES, label="Published\nquartiles", **PUBLISHED_MARK)
    exponents.set(xticks=(), ylabel="Exponent (per step)")
    exponents.legend(loc="upper center", bbox_to_anchor=(0.5, 0))
    by_bias.sharey(exponents)
    by_bias.scatter(cases["wrong_bias"], slopes, s=14, alpha=0.5, label="One run")
    by_bias.axhline(
        PUBLISHED_EXPONENT, color=style.BLACK, linestyle="--", label="Figure 5(a)'s run"
    )
    by_bias.set_xlabel("The wrong bias that rivals the true 0.6")
    by_bias.tick_params(labelleft=False)
    by_bias.legend(loc="lower center")


def telling(figure: Figure, results: Results) -> None:
    panels = figure.subplots(1, 2, sharex=True, sharey=True)
    edges = np.geomspace(0.5, np.sqrt(telling_apart.ERAS_SEEN), 36)
    for axes, size, name in zip(
        panels, (4, 5), ("Four agents, held out", "Five agents"), strict=True
    ):
        for kind, values in zip("AB", telling_apart.held_out(results, size), strict=True):
            shares = np.histogram(values.clip(edges[0]), edges)[0] / max(len(values), 1)
            axes.stairs(shares, edges, fill=True, alpha=0.65, label=f"Type {kind}")
        threshold = telling_apart.fitted_threshold(results)
        axes.axvline(threshold, color=style.BLACK, linestyle="--", label="The fitted rule")
        value, low, high, runs = telling_apart.accuracy(results, size)
        axes.set_title(f"{name}: {value:.0%} right ({low:.0%}–{high:.0%}), {runs} runs")
        axes.set(xscale="log", xlabel="Variation of 50 stable dwell times (deviation over mean)")
        axes.set_xticks((0.5, 1, 2, 4), ("0.5", "1", "2", "4"))
        axes.minorticks_off()
    panels[0].set_ylabel("Share of the type's runs")
    style.as_percent(panels[0].yaxis)
    legend_below(figure, panels[0])


PLOTS = (
    Plot(
        "dwell-times",
        "Dwell times of the three types",
        "Figure 5: agent 1 in one run of 10⁷ steps from the beliefs of Figure 2; for Type C, the "
        "run with the most eras. Whiskers are one standard error. Type A's turbulent times are "
        "fitted from 200 steps, and Type B's stable times up to 5,000.",
        histograms,
        (12, 6.5),
    ),
    Plot(
        "type-a-exponents",
        "Type A's stable dwell times, from random priors",
        "Figure 6. The box spans the quartiles, and its whiskers 1.5 times that. The last panel is "
        "ours: the exponent follows from which wrong bias the priors leave in play.",
        collapse,
        (12, 4.8),
    ),
    Plot(
        "telling-apart",
        "Telling Type A from Type B by dwell times alone",
        "Past the paper. One threshold is fitted to half of the four-agent cases, and tried on the "
        "other half and on five-agent networks. The score is the mean of the two types' hit rates.",
        telling,
        (11, 4.6),
    ),
)
