"""The plain view, which suits any model. A model's own view overrides what it can do better."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import Any, ClassVar

import numpy as np

from dashboard import charts, colours, limits, wording
from dashboard.charts import Chart, Part
from dashboard.history import History
from dashboard.legends import Legend
from dashboard.views.parts import Explanation, Paint, Scene, Table
from models.catalog import Found
from networks.layouts import layout

Plot = Callable[[int | None], Chart]  # takes the selected agent's place in node order

LONGEST_FIXED_AXIS = 5_000  # steps; a longer run's axis grows with it


class View:
    question: ClassVar[str] = ""
    introduction: ClassVar[str] = ""
    source: ClassVar[str] = ""
    caveat: ClassVar[str] = ""  # shown wherever the model's figures are
    noun: ClassVar[str] = "Agent"
    step_noun: ClassVar[str] = "Step"
    signed: ClassVar[bool] = False  # whether the links' signs matter
    frames_per_second: ClassVar[int] = 30
    comparisons: ClassVar[tuple[str, ...]] = ()  # for Compare to start with, as "name:value"
    remembered: ClassVar[tuple[str, ...]] = ()  # agents' attributes that `explain` needs `before`

    def __init__(self, info: Found, model: Any, history: History) -> None:
        self.info, self.model, self.history = info, model, history
        self.parameters, self.network = model.parameters, model.grid.start
        self.before: dict[str, np.ndarray] = {}  # as things stood before the latest step
        self.furthest_step = 0  # of the runs on the page, which share their time axis

    @classmethod
    def outcome_titles(cls, parameters: Any) -> dict[str, str]:
        """Titles for the outcomes whose own would mislead on the page."""
        return {}

    @classmethod
    def sliders(cls, parameters: Any) -> dict[str, tuple[float, float]]:
        """The ranges that are narrower than declared, given the other parameters."""
        return {}

    def of_all(self, attribute: str) -> np.ndarray:
        """An attribute of the agents, with a row for each in node order."""
        return self.model.values_of(attribute)

    def remember(self) -> None:
        self.before = {name: self.of_all(name) for name in self.remembered}

    @property
    def now(self) -> dict[str, Any]:
        """The sample of the present step."""
        return self.history.samples[self.model.steps]

    def legend(self) -> Legend:
        title = wording.title(self._first_agent_value()[0])
        return Legend(colours.ramp((colours.WHITE, colours.BLUE)), scale=(title, "least", "most"))

    def notes(self) -> list[str]:
        """What the picture of the network does not show, or shows otherwise than was given."""
        notes, total, signs = [], self.network.n_links, self.network.signs
        if total > limits.MOST_DRAWN_LINKS:
            notes.append(f"{limits.MOST_DRAWN_LINKS:,} of {total:,} links are drawn.")
        if not self.signed and signs is not None and (hostile := np.count_nonzero(signs < 0) // 2):
            notes.append(
                f"This model treats hostile links as plain ties: {hostile:,} of {total:,}."
            )
        return notes

    def paint(self) -> Paint:
        values = self._first_agent_value()[1]
        return Paint(colours.shades(values, values.min(), values.max()))

    def sample(self) -> dict[str, Any]:
        """What the history keeps of this step. The values must not change afterwards."""
        return self.model.model_values()

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        """What the history keeps of each agent."""
        return {}

    def plots(self) -> dict[str, Plot]:
        """The plots by title, the main one first."""
        return {"Over time": self._model_values}

    def readout(self) -> dict[str, str]:
        """A few figures to show above the network."""
        summary = self.model.summary()
        outcomes = list(self.model.describe().outcomes.items())[:3]
        written = {"share": wording.percent, "rate": wording.yes_or_no, "number": wording.number}
        return {
            each.title: written.get(each.kind_for(summary[name]), str)(summary[name])
            for name, each in outcomes
        }

    def explain(self, agent: int) -> Explanation:
        values = self.model.agent_values()
        lines = [f"{wording.title(name)}: {column[agent]}" for name, column in values.items()]
        return Explanation(self.name(agent), lines)

    def tables(self) -> dict[str, Table]:
        """What can be downloaded, by the name of its file."""
        tables = {
            "history": Table("Over time", self._history),
            "agents": Table("Agents now", self._agents),
        }
        if self.sample_of_agents():
            tables["agents-history"] = Table("Each agent over time", self._agents_history)
        return tables | {
            name: Table(wording.title(name), getattr(self.model, name))
            for name in self.model.tables
        }

    def entry_names(self) -> Sequence[object]:
        """What the entries of this model's vectors stand for, such as its candidates."""
        return []

    def halted(self) -> str:
        """Why the run may not go on in a tab, if it may not."""
        return ""

    def tied_to_network(self) -> dict[str, Any]:
        """Values to give outright when a link is flipped, since the network then loses its name."""
        return {}

    def scene(self) -> Scene:
        first, second, signs = self.network.links()
        drawn = np.sort(np.random.default_rng(0).permutation(len(first))[: limits.MOST_DRAWN_LINKS])
        return Scene(
            positions=layout(self.network).round(4),
            labels=[str(label) for label in self.network.labels],
            links=np.column_stack((first, second))[drawn],
            signs=signs[drawn] if self.signed else None,
            legend=self.legend(),
            noun=self.noun,
            marked=self.paint().marks is not None,
            turnable=self.network.positions is None,
            flippable=self.flippable,
            note=" ".join(self.notes()),
        )

    @property
    def flippable(self) -> bool:
        return self.signed and 0 < self.network.n_links <= limits.MOST_FLIPPABLE_LINKS

    def neighbors(self, agent: int) -> np.ndarray:
        return self.network.adjacency.neighbors[self.network.row(agent)]

    def name(self, agent: int) -> str:
        return f"{self.noun} {self.network.labels[agent]}"

    def time_axis(self) -> Part:
        steps, last = self.furthest_step, self.model.last_step
        end = max(steps, last if last and last <= LONGEST_FIXED_AXIS else 10)
        ticks = {"showMaxLabel": end == last, "hideOverlap": True}
        return charts.axis(self.step_noun, 0, end, minInterval=1, axisLabel=ticks)

    def agent_axis(self, agents: np.ndarray, endings: Sequence[str] = ()) -> Part:
        names = [wording.shortened(str(self.network.labels[agent])) for agent in agents]
        labels = ["".join(parts) for parts in zip_longest(names, endings, fillvalue="")]
        return charts.category_axis(self.noun, labels, inverse=True, axisLabel={"interval": 0})

    def over_time(self, name: str, values: np.ndarray, colour: str, **style: Any) -> Part:
        return charts.line(name, self.history.steps, values, colour, **style)

    def _model_values(self, _agent: int | None) -> Chart:
        names = [name for name, value in self.sample().items() if isinstance(value, int | float)]
        lines = [
            self.over_time(wording.title(name), self.history[name], colour)
            for name, colour in zip(names, colours.SERIES, strict=False)
        ]
        return charts.chart(self.info.title, self.time_axis(), charts.axis("Value"), lines)

    def _history(self) -> dict[str, Any]:
        columns = {name: self.history[name] for name in self.sample()}
        return {"step": self.history.steps} | self._flat(columns)

    def _agents_history(self) -> dict[str, Any]:
        return {"step": self.history.steps} | {
            f"{name}_{label}": values
            for name in self.sample_of_agents()
            for label, values in zip(self.network.labels, self.history[name].T, strict=True)
        }

    def _agents(self) -> dict[str, Any]:
        return {"node": list(self.network.labels)} | self._flat(self.model.exported_values())

    def _flat(self, columns: dict[str, np.ndarray]) -> dict[str, Any]:
        """A column of vectors becomes a column for each entry: belief_0.05, belief_0.1, ..."""
        flat = {}
        for name, column in columns.items():
            if column.ndim == 1:
                flat[name] = column
            else:
                entries = self.entry_names() or range(column.shape[1])
                flat |= {
                    f"{name}_{entry}": part for entry, part in zip(entries, column.T, strict=True)
                }
        return flat

    def _first_agent_value(self) -> tuple[str, np.ndarray]:
        for name, column in self.model.agent_values().items():
            if column.ndim == 1 and column.dtype.kind in "biuf":
                return name, column.astype(float)
        return "agents", np.zeros(self.network.size)
