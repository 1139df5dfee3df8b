"""The media-bias model on the page."""

from functools import partial
from typing import Any

import numpy as np

from dashboard import charts, colours, limits
from dashboard.charts import Chart, Part
from dashboard.colours import BLUE, GREY, INK, VERMILION
from dashboard.legends import CIRCLE, DIAMOND, SQUARE, STAR, Key, Legend, link_keys
from dashboard.views import era_plots, learner_why
from dashboard.views.base import Plot, View
from dashboard.views.parts import Explanation, Paint
from dashboard.wording import percent

SHAPES = {"intermittent": CIRCLE, "stable": SQUARE, "turbulent": DIAMOND}  # as in the paper
MOST_LINES, MOST_HEAT_ROWS = 12, 100
BIAS_COLOURS = ("#003a5c", BLUE, "#f4f1e8", VERMILION, "#7a2e00")  # the truth is in the middle


class MediaBiasView(View):
    question = "How biased is this news outlet?"
    introduction = (
        "Each story is a toss of a biased coin, which everyone sees. Agents update by Bayes's "
        "rule, then move towards their allies and away from their opponents. Some settle, some "
        "never do, and a few are intermittent: calm for long eras, and then suddenly unsure."
    )
    source = "Low and Melatos (2022)"
    signed = True
    frames_per_second = 60
    comparisons = ("opponent_share:0", "opponent_share:0.3", "learning_rate:0.05")
    remembered = ("belief",)

    @classmethod
    def sliders(cls, parameters: Any) -> dict[str, tuple[float, float]]:
        return {"true_bias": (parameters.theta[0], parameters.theta[-1])}

    def legend(self) -> Legend:
        theta = self.model.theta
        # A bin beside the truth is already plainly coloured, so that only the truth is pale.
        errors = theta - theta[self.model.true_bin]
        offsets = 0.12 * np.sign(errors) + 0.38 * np.tanh(errors / 0.4)
        keys = [Key(label.capitalize(), shape=shape) for label, shape in SHAPES.items()]
        keys += [Key("Partisan", shape=STAR)] if self.parameters.partisan_bins else []
        keys += link_keys("Allies", "Opponents")
        scale = ("Favoured bias (pale is true)", f"{theta[0]:g}", "1")
        return Legend(colours.ramp(BIAS_COLOURS, 0.5 + offsets), keys, scale)

    def paint(self) -> Paint:
        labels = self.model.labels()
        shapes = np.select([labels == label for label in SHAPES], list(SHAPES.values()))
        shapes[list(self.parameters.partisan_bins)] = STAR
        return Paint(self.of_all("belief").argmax(axis=1), shapes)

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        values = self.model.agent_values()
        return {name: values[name].astype(np.float32) for name in ("mean", "deviation")}

    def readout(self) -> dict[str, str]:
        summary = self.model.summary()
        counts = {label.capitalize(): f"{summary[f'n_{label}']:,}" for label in SHAPES}
        return {"Favour the truth": percent(summary["share_correct"])} | counts

    def halted(self) -> str:
        if self.of_all("era_votes").sum() <= limits.MAX_ERAS:
            return ""
        return f"Stopped: a tab keeps up to {limits.MAX_ERAS:,} eras. Go on in Python."

    def tied_to_network(self) -> dict[str, Any]:
        return {"priors": self.parameters.given_priors}

    def plots(self) -> dict[str, Plot]:
        return {
            "Mean beliefs": self._mean_beliefs,
            "Beliefs now": self._beliefs_now,
            "Doubt": self._doubt,
            "Eras": partial(era_plots.timeline, self),
            "Dwell times": partial(era_plots.dwell_times, self),
        }

    def explain(self, agent: int) -> Explanation:
        return learner_why.explain(self, agent)

    def entry_names(self) -> list[str]:
        return [f"{bias:.3g}" for bias in self.model.theta]

    def _mean_beliefs(self, agent: int | None) -> Chart:
        time, truth = self.time_axis(), np.full(2, self.parameters.true_bias)
        lines = self._agent_lines("mean", "mean_belief", agent)
        lines.append(charts.line("Truth", np.array([0, time["max"]]), truth, INK, 1.2, dashed=True))
        y = charts.axis("Mean belief", scale=True, boundaryGap=["4%", "4%"], splitNumber=4)
        return charts.chart("What the agents believe the bias to be", time, y, lines)

    def _doubt(self, agent: int | None) -> Chart:
        lines = self._agent_lines("deviation", "mean_deviation", agent)
        y = charts.axis("Deviation of belief", splitNumber=4)
        return charts.chart("How unsure the agents are", self.time_axis(), y, lines)

    def _agent_lines(self, of_each: str, of_all: str, agent: int | None) -> list[Part]:
        values, size = self.history[of_each], self.network.size
        if size <= len(colours.SERIES):
            return [
                self.over_time(self.name(one), values[:, one], colour, width=1.3 + (one == agent))
                | {"z": 3 + (one == agent)}
                for one, colour in enumerate(colours.SERIES[:size])
            ]
        some = _spread(np.arange(size), MOST_LINES)
        lines = [self.over_time("", values[:, one], GREY, width=0.8) for one in some]
        lines[0]["name"] = f"{len(some)} of the agents"
        lines.append(self.over_time("Everyone's mean", self.history[of_all], BLUE))
        if agent is not None:
            lines.append(self.over_time(self.name(agent), values[:, agent], VERMILION))
        return lines

    def _beliefs_now(self, _agent: int | None) -> Chart:
        size = self.network.size
        few = size <= MOST_LINES
        rows = _spread(np.arange(size) if few else np.argsort(self.now["mean"]), MOST_HEAT_ROWS)
        biases = charts.category_axis("Bias", self.entry_names())
        agents = self.agent_axis(rows)
        if not few:
            name = f"{len(rows)} agents, by mean"
            agents = charts.category_axis(name, [""]) | {"axisTick": {"show": False}}
        title = "Probability given to each bias"
        return charts.heat_map(title, biases, agents, self.of_all("belief")[rows])


def _spread(items: np.ndarray, most: int) -> np.ndarray:
    """At most that many of the items, evenly spaced."""
    return items[np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
