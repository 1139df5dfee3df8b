"""Pavlov's dog on the page. The network that is drawn is the one in its head."""

import numpy as np

from dashboard import charts, colours
from dashboard.charts import Chart
from dashboard.colours import BLUE, GREY, WHITE
from dashboard.legends import CIRCLE, SQUARE, Key, Legend
from dashboard.views import links
from dashboard.views.base import Plot, View
from dashboard.views.parts import Explanation, Links, Paint, Scene
from dashboard.wording import percent
from rules import conditioning
from rules.neural import ACTIVITY, INPUTS, NEURONS

VERBS = ["respond", "learn"]
SENSES = ("Food", "Bell", "Picture")
LABELS = [*SENSES, *(f"Neuron {neuron + 1}" for neuron in range(NEURONS - 1)), "Reflex"]
# Nodes are numbered like the entries of `activity`, and links like those of `weights`.
LAYERS = np.arange(ACTIVITY) // INPUTS
LINKS = np.array(
    [
        (source, node)
        for node in range(INPUTS, ACTIVITY)
        for source in np.flatnonzero(LAYERS[node] - 1 == LAYERS)
    ]
)


class PavlovView(View):
    question = "Can seven neurons learn that a bell means food?"
    introduction = (
        "The dog gets food with a bell and with a picture, in turn, and its small neural network "
        "learns from each surprise. The election's voters have the same network in their heads."
    )
    source = "doi:10.1155/2022/4010945"
    caveat = "A reconstruction: the paper's equations are rebuilt from its prose."
    comparisons = ("interference:true", "interference:false")
    remembered = ("weights",)

    def scene(self, network: object = None) -> Scene:
        heights = np.append(np.tile([0.85, 0.5, 0.15], 3), 0.5)
        return Scene(np.column_stack((LAYERS / LAYERS[-1], heights)), LABELS, "Node", marked=True)

    def attribute_names(self) -> list[str]:
        return []  # the nodes are not agents

    def links(self) -> Links:
        weights = self.of_all("weights")[0].ravel()
        widths = np.minimum(9, 0.4 + 2.2 * abs(weights))
        return links.styled(LINKS, widths, weights < 0, np.zeros(len(LINKS), bool))

    def own_legend(self) -> Legend:
        keys = [Key("Sense", shape=SQUARE), Key("Neuron")]
        keys += links.sign_keys("Positive weight", "Negative")
        return Legend(colours.ramp((WHITE, BLUE)), keys, ("Activity", "0", "1"))

    def own_paint(self) -> Paint:
        activity = self.of_all("activity")[0]
        return Paint(
            shades=colours.shades(activity, 0, 1),
            shapes=np.where(LAYERS == 0, SQUARE, CIRCLE),
            marks=[f"{value:.2f}".removesuffix(".00") for value in activity],
        )

    def own_readout(self) -> dict[str, str]:
        return {
            "Salivation at the bell": percent(self.now["bell_response"]),
            "At nothing": percent(self.now["idle_response"]),
        }

    def own_plots(self) -> dict[str, Plot]:
        return {"Learning curve": self._learning_curve}

    def neighbors(self, agent: int) -> np.ndarray:
        return np.empty(0, int)

    def explain(self, agent: int) -> Explanation:
        if not self.is_shipped and self.model.steps:
            return super().explain(0)
        if not self.before:
            return Explanation(LABELS[agent], ["Take a step to give the dog its first lesson."])
        activity = self.of_all("activity")[0]
        food, reflex = activity[0], activity[-1]
        shown = " and ".join(
            sense.lower() for sense, on in zip(SENSES, activity, strict=False) if on
        )
        error = conditioning.return_value(reflex, food)
        lines = [
            f"The dog was shown: {shown}. Its reflex was {reflex:.3f}, and food "
            f"{'came' if food else 'did not come'}, so the error was {error:+.3f}.",
            "The error ran backwards through the network, and moved each weight to shrink it.",
        ]
        title = f"{LABELS[agent]}: activity {activity[agent]:.3f}"
        if agent < INPUTS:
            return Explanation(title, lines, verbs=VERBS)
        weights = self.before["weights"], self.of_all("weights")
        before, after = (each[0, agent - INPUTS] for each in weights)
        sources = LINKS[LINKS[:, 1] == agent, 0]
        rows = [
            [LABELS[source], f"{activity[source]:.3f}", f"{old:+.3f}", f"{new:+.3f}"]
            for source, old, new in zip(sources, before, after, strict=True)
        ]
        return Explanation(title, lines, [["From", "Input", "Weight", "New weight"], *rows], VERBS)

    def _learning_curve(self, _agent: int | None) -> Chart:
        lines = [
            self.over_time("At the bell alone", 100 * self.history["bell_response"], BLUE, width=3),
            self.over_time("At nothing", 100 * self.history["idle_response"], GREY, dashed=True),
        ]
        y = charts.percent_axis("Salivation")
        return charts.chart("The learning curve", self.time_axis(), y, lines)
