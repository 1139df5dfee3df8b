"""The view of any model that has none of its own: the classics', and users'."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from dashboard import charts, wording
from dashboard.charts import Chart
from dashboard.colours import INK
from dashboard.views.base import Plot, View, spread
from dashboard.views.colouring import Colouring, as_numbers

MOST_LINES, MOST_STEPS = 100, 101  # in the plot of each agent; a larger crowd gets half the lines
MOST_KEPT = 12  # attributes whose history is kept
BINS = 20
LINE_COLOURS = ("#003a5c", "#0072B2", "#7f9fae", "#c99a6b", "#D55E00", "#7a2e00")  # none is pale


class PlainView(View):
    def usual_attribute(self) -> str:
        """The model's `drawn`, or else the agents' likeliest to be an opinion."""
        names = self.attribute_names()
        held = [name for name in names if f"each {name}" in self.now]
        wanted = self.model.drawn, "opinion", "belief", "state"
        return next(iter([*(name for name in wanted if name in names), *held]), "")

    def shown_outcomes(self) -> Sequence[str]:
        return list(self.description.outcomes)

    def sample(self) -> dict[str, Any]:
        values = super().sample()
        return (
            values if values.keys() >= {*self.shown_outcomes()} else self.model.summary() | values
        )

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        columns = [item for item in self.model.agent_values().items() if item[1].ndim == 1]
        return {
            name: column.astype(np.float32) if column.dtype.kind == "f" else column
            for name, column in columns[:MOST_KEPT]
        }

    def own_plots(self) -> dict[str, Plot]:
        return {"Over time": self._over_time, "Now": self._now}

    def _over_time(self, agent: int | None) -> Chart:
        colouring = self.colouring
        if not colouring or f"each {colouring.name}" not in self.now:
            why = "Colour the network by an attribute that the agents record, to see it change."
            return Chart("The agents over time", None, why)
        values = self.history[f"each {colouring.name}"]
        return (
            self._courses(colouring, values, agent)
            if colouring.is_ramp
            else self._shares(colouring, values)
        )

    def _courses(self, colouring: Colouring, values: np.ndarray, agent: int | None) -> Chart:
        """A line for each of some agents, in the colour of its first value."""
        name, values = wording.title(colouring.name), as_numbers(values)
        first = values[np.isfinite(values).any(axis=1).argmax()]
        some = spread(np.argsort(first), MOST_LINES // (1 + (len(first) > MOST_LINES)))
        rows = spread(np.arange(len(values)), MOST_STEPS * max(1, 20 // len(some)))
        steps, values = self.history.steps[rows], values[rows]
        bands = np.array_split(some, len(LINE_COLOURS))
        lines = [
            charts.lines(steps, values[:, band], colour, width=2 if len(some) <= 12 else 0.9)
            for band, colour in zip(bands, LINE_COLOURS, strict=True)
            if len(band)
        ]
        if agent is not None:
            lines.append(charts.line(self.name(agent), steps, values[:, agent], INK))
        low, high = colouring.span
        y = charts.axis(name, low, high, interval=(high - low) / 4)
        note = f"{len(some)} of the {len(first):,} agents." if len(some) < len(first) else ""
        return charts.chart(f"{name} of each agent", self.time_axis(), y, lines, note)

    def _shares(self, colouring: Colouring, values: np.ndarray) -> Chart:
        shades = colouring.shades(values.ravel()).reshape(values.shape)
        lines = [
            self.over_time(title, 100 * (shades == shade).mean(axis=1), colouring.palette[shade])
            for shade, title in enumerate(colouring.state_titles)
        ]
        title = f"Share of the agents, by {wording.title(colouring.name).lower()}"
        return charts.chart(title, self.time_axis(), charts.percent_axis("Agents"), lines)

    def _now(self, _agent: int | None) -> Chart:
        if not (colouring := self.colouring):
            return Chart("The agents now", None, "These agents have no attribute to show.")
        name, values = wording.title(colouring.name), self.attribute(colouring.name)
        if colouring.is_ramp:
            numbers = as_numbers(values)
            low, high = colouring.span
            counts, edges = np.histogram(numbers[np.isfinite(numbers)], BINS, (low, high))
            labels = [f"{edge:.4g}" for edge in edges[:-1]]
            x = charts.category_axis(f"{name}, from", labels)
            shades = colouring.shades((edges[:-1] + edges[1:]) / 2)
        else:
            shades = np.arange(len(colouring.states))
            counts = np.bincount(colouring.shades(values), minlength=len(shades))[shades]
            x = charts.category_axis(name, map(wording.shortened, colouring.state_titles))
        bars = charts.painted_bars(counts, [colouring.palette[shade] for shade in shades])
        return charts.chart(f"{name} now", x, charts.count_axis("Agents"), [bars])
