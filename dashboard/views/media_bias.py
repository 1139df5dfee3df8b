"""The media-bias model on the page."""

from functools import lru_cache, partial
from typing import Any, ClassVar

import numpy as np

from dashboard import charts, colours, limits
from dashboard.charts import Chart, Part
from dashboard.colours import BLUE, GREY, INK, VERMILION
from dashboard.legends import CIRCLE, DIAMOND, SQUARE, STAR, Key, Legend
from dashboard.views import era_plots, learner_why
from dashboard.views.base import Plot, View, spread
from dashboard.views.parts import Explanation, Paint
from dashboard.wording import percent

SHAPES = {"intermittent": CIRCLE, "stable": SQUARE, "turbulent": DIAMOND}  # as in the paper
MOST_LINES, MOST_STEPS, MOST_HEAT_ROWS = 12, 150, 100
BIAS_COLOURS = ("#003a5c", BLUE, "#f4f1e8", VERMILION, "#7a2e00")  # the truth is in the middle


class MediaBiasView(View):
    question = "How biased is this news outlet?"
    introduction = (
        "Each story is a toss of a biased coin, which everyone sees. Agents update by Bayes's "
        "rule, then move towards their allies and away from their opponents. Some settle, some "
        "never do, and a few are intermittent: calm for long eras, and then suddenly unsure."
    )
    source = "Low and Melatos (2022)"
    frames_per_second = 60
    comparisons = ("opponent_share:0", "opponent_share:0.3", "learning_rate:0.05")
    explorations = ("opponent_share:0:1:0.1",)
    remembered = ("belief",)
    starting_columns: ClassVar = {"priors": ("mean", "deviation")}
    tied_to_network: ClassVar = {"priors": "given_priors"}

    @classmethod
    def sliders(cls, parameters: Any) -> dict[str, tuple[float, float]]:
        return {"true_bias": (parameters.theta[0], parameters.theta[-1])}

    @classmethod
    def halted(cls, model: Any) -> str:
        may_be_full = model.steps * len(model.agents) > limits.MAX_ERAS
        if may_be_full and model.values_of("era_votes").sum() > limits.MAX_ERAS:
            return f"Stopped: a tab keeps up to {limits.MAX_ERAS:,} eras. Go on in Python."
        return ""

    def own_legend(self) -> Legend:
        theta = self.model.theta
        keys = [Key(label.capitalize(), shape=shape) for label, shape in SHAPES.items()]
        keys += [Key("Partisan", shape=STAR)] if self.of_all("is_partisan").any() else []
        scale = ("Favoured bias (pale is true)", f"{theta[0]:g}", "1")
        return Legend(_palette(tuple(theta), self.model.true_bin), keys, scale)

    def own_paint(self) -> Paint:
        labels = self.model.labels()
        shapes = np.select([labels == label for label in SHAPES], list(SHAPES.values()))
        shapes[self.of_all("is_partisan")] = STAR
        return Paint(self.of_all("belief").argmax(axis=1), shapes)

    def sample(self) -> dict[str, Any]:
        return super().sample() | {"true_bias": self.model.true_bias}  # which a fork may change

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        values = self.model.agent_values()
        return {name: values[name].astype(np.float32) for name in ("mean", "deviation")}

    def own_readout(self) -> dict[str, str]:
        labels = self.model.labels()
        counts = {label.capitalize(): f"{np.count_nonzero(labels == label):,}" for label in SHAPES}
        return {"Favour the truth": percent(self.now["share_correct"])} | counts

    def own_plots(self) -> dict[str, Plot]:
        return {
            "Mean beliefs": self._mean_beliefs,
            "Beliefs now": self._beliefs_now,
            "Doubt": self._doubt,
            "Eras": partial(era_plots.timeline, self),
            "Dwell times": partial(era_plots.dwell_times, self),
        }

    def reasons(self, agent: int) -> Explanation:
        return learner_why.explain(self, agent)

    def entry_names(self) -> list[str]:
        return [f"{bias:.3g}" for bias in self.model.theta]

    def _mean_beliefs(self, agent: int | None) -> Chart:
        time, truth = self.time_axis(), self.history["true_bias"]
        steps, truth = np.append(self.history.steps, time["max"]), np.append(truth, truth[-1])
        lines = self._agent_lines("mean", "mean_belief", agent)
        lines.append(charts.line("Truth", steps, truth, INK, 1.2, dashed=True))
        y = charts.axis("Mean belief", scale=True, boundaryGap=["4%", "4%"], splitNumber=4)
        return charts.chart("What the agents believe the bias to be", time, y, lines)

    def _doubt(self, agent: int | None) -> Chart:
        lines = self._agent_lines("deviation", "mean_deviation", agent)
        y = charts.axis("Deviation of belief", splitNumber=4)
        return charts.chart("How unsure the agents are", self.time_axis(), y, lines)

    def _agent_lines(self, of_each: str, of_all: str, agent: int | None) -> list[Part]:
        values, size = self.history[f"each {of_each}"], self.network.size
        if size <= len(colours.SERIES):
            return [
                self.over_time(self.name(one), values[:, one], colour, width=1.3 + (one == agent))
                | {"z": 3 + (one == agent)}
                for one, colour in enumerate(colours.SERIES[:size])
            ]
        some = spread(np.arange(size), MOST_LINES)
        rows = spread(np.arange(len(values)), MOST_STEPS)
        lines = [charts.lines(self.history.steps[rows], values[np.ix_(rows, some)], GREY, 0.8)]
        lines[0]["name"] = f"{len(some)} of the agents"
        lines.append(self.over_time("Everyone's mean", self.history[of_all], BLUE))
        if agent is not None:
            lines.append(self.over_time(self.name(agent), values[:, agent], VERMILION))
        return lines

    def _beliefs_now(self, _agent: int | None) -> Chart:
        size = self.network.size
        few = size <= MOST_LINES
        rows = spread(np.arange(size) if few else np.argsort(self.now["each mean"]), MOST_HEAT_ROWS)
        biases = charts.category_axis("Bias", self.entry_names())
        agents = self.agent_axis(rows)
        if not few:
            name = f"{len(rows)} agents, by mean"
            agents = charts.category_axis(name, [""]) | {"axisTick": {"show": False}}
        title = "Probability given to each bias"
        return charts.heat_map(title, biases, agents, self.of_all("belief")[rows])


@lru_cache(maxsize=64)
def _palette(theta: tuple[float, ...], true_bin: int) -> list[str]:
    """A bin beside the truth is already plainly coloured, so that only the truth is pale."""
    errors = np.array(theta) - theta[true_bin]
    return colours.ramp(BIAS_COLOURS, 0.5 + 0.12 * np.sign(errors) + 0.38 * np.tanh(errors / 0.4))
