"""Beliefs in single runs (Figures 3, 8 and 9), and how typical the die's runs are."""

import numpy as np
from matplotlib.figure import Figure

from experiments.plots import style
from experiments.replication.drawing import Plot, curve, legend_below
from experiments.replication.estimates import rate
from experiments.replication.media_bias import sketches, studies
from experiments.replication.media_bias.die import first_settling_times, learning_times
from experiments.replication.media_bias.studies import DIE, LONG_RUN, LONG_RUNS
from experiments.replication.studies import Results
from models.media_bias import priors

MOMENTS = {"mean": "Mean belief", "deviation": "Deviation of belief"}


def type_a(figure: Figure, results: Results) -> None:
    cell = {"network": "type_a", "priors": "figure", "max_steps": LONG_RUN}
    model = LONG_RUNS.start(cell, results.cell(LONG_RUNS, cell)["seed"].iloc[0])
    steps = range(60_000, 70_001)
    history = sketches.history(model, steps)
    panels = figure.subplots(2, 2, width_ratios=(5, 2), sharex="col")
    for axes, (name, label) in zip(panels[:, 0], MOMENTS.items(), strict=True):
        sketches.draw_history(axes, steps, history[name], focus=0)
        axes.set_ylabel(label)

    doubt = history["deviation"][:, 0]
    moments = {"stable": np.flatnonzero(doubt == doubt.min())[0], "turbulent": doubt.argmax()}
    for axes, (era, moment) in zip(panels[:, 1], moments.items(), strict=True):
        for place, belief in enumerate(history["belief"][moment]):
            axes.bar(model.theta + 0.012 * (place - 1.5), belief, 0.011)
        title = f"Step {steps[moment]:,}: agent 1 is {era}"
        axes.set(title=title, ylabel="Belief", xlim=(0.53, 0.82), ylim=(0, 1.05))
    panels[1, 0].set_xlabel("Step")
    panels[1, 1].set(xlabel="Bias θ", xticks=(0.55, 0.6, 0.65, 0.7, 0.75, 0.8))
    legend_below(figure, panels[0, 0])


def prior(figure: Figure, results: Results) -> None:
    axes = figure.subplots()
    theta, between = np.linspace(0, 1, 21), np.linspace(0, 1, 201)
    on_grid, smooth = (
        priors.gaussians(np.array([0.4]), np.array([0.3]), x)[0] for x in (theta, between)
    )
    axes.plot(between, smooth * on_grid.max() / smooth.max(), label="Mean 0.4, deviation 0.3")
    axes.plot(theta, on_grid, "x", markersize=9, markeredgewidth=2, label="The 21 bins")
    axes.set(xlabel="Bias θ", ylabel="Prior belief", ylim=(0, None))
    axes.legend()


def die(figure: Figure, results: Results) -> None:
    cells = {
        "Two allies": studies.DIE_ALLIES,
        "Two opponents": studies.DIE_OPPONENTS,
        "Opponents 1 and 2, both allied to 3": studies.DIE_TRIAD,
    }
    seed = results.cell(DIE, studies.DIE_OPPONENTS)["seed"].iloc[0]
    steps = range(0, 10_001, 5)
    panels = figure.subplots(2, 3, sharex=True, sharey="row")
    for column, (title, cell) in zip(panels.T, cells.items(), strict=True):
        model = DIE.start(cell, seed)
        history = sketches.history(model, steps)
        for axes, (name, label) in zip(column, MOMENTS.items(), strict=True):
            sketches.draw_history(axes, steps, history[name])
            axes.set(xlabel="Step", ylabel=label, xticks=(0, 4000, 8000))
        truth = model.true_bias
        column[0].axhline(truth, color=style.GREY, linestyle=":", label="True bias")
        column[0].set_title(title)
    figure.align_ylabels()
    for axes in panels.flat:
        axes.label_outer()
    legend_below(figure, panels[0, 2])


def settling(figure: Figure, results: Results) -> None:
    panels = figure.subplots(1, 2, sharey=True)
    pairs = (
        ("Two allies", studies.DIE_ALLIES, 2841),
        ("Two opponents", studies.DIE_OPPONENTS, 3508),
    )
    steps = range(0, 10_001, 50)
    for axes, (title, cell, published) in zip(panels, pairs, strict=True):
        readings = {
            "For good, as the paper defines it": learning_times(results, cell).max(
                axis=1, skipna=False
            ),
            "For at least 100 steps": first_settling_times(results, cell),
        }
        for label, times in readings.items():
            curve(axes, steps, [rate(times < step) for step in steps], label=label)
        axes.axvline(published, color=style.BLACK, linestyle="--", label="The paper's run")
        axes.set(title=title, xlabel="Step")
        axes.xaxis.set_major_formatter("{x:,.0f}")
    panels[0].set_ylabel("Runs in which both have settled")
    style.as_percent(panels[0].yaxis)
    legend_below(figure, panels[0])


PLOTS = (
    Plot(
        "type-a",
        "Type A intermittency",
        "Figure 3: one run from the beliefs of Figure 2(a). Agent 1 is locked out of θ = 0.75 by "
        "its opponent, agent 4, until a run of heads lets its two allies outweigh that.",
        type_a,
        (12, 6),
    ),
    Plot("prior", "A prior", "Figure 8: a Gaussian, cut to the range and put in bins.", prior),
    Plot(
        "die",
        "Inferring the bias of a die",
        "Figure 9: one run of each network, with the same throws. The allies' lines coincide.",
        die,
        (11, 6),
    ),
    Plot(
        "die-settling",
        "When two agents with a die settle",
        "Past the paper: where Figure 9's learning times fall among many runs. The claims use the "
        "paper's definition; the other reading was tried after that had failed for the allies.",
        settling,
        (10, 4.6),
    ),
)
