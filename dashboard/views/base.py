"""What every view does. A model's own view adds its colours, its plots and its reasons."""

import copy
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, ClassVar, Self

import numpy as np

from dashboard import charts, colours, limits, wording
from dashboard.address import Settings
from dashboard.charts import Chart, Part
from dashboard.history import History
from dashboard.legends import RING, Key, Legend
from dashboard.views import attributes, inspector, links
from dashboard.views.colouring import Colouring
from dashboard.views.parts import Explanation, Links, Paint, Scene
from models.parameters import ParameterError, suggest
from networks.layouts import layout
from networks.network import Network

Plot = Callable[[int | None], Chart]  # takes the selected agent's place in node order

LONGEST_FIXED_AXIS = 5_000  # steps; a longer run's axis grows with it
OUTCOMES = "Outcomes"  # the plot of any one of them


def is_ours(cls: type) -> bool:
    return cls.__module__.startswith("models.")


class View:
    question: ClassVar[str] = ""
    introduction: ClassVar[str] = ""
    source: ClassVar[str] = ""
    caveat: ClassVar[str] = ""  # shown wherever the model's figures are
    noun: ClassVar[str] = "Agent"
    step_noun: ClassVar[str] = "Step"
    frames_per_second: ClassVar[int] = 10
    comparisons: ClassVar[tuple[str, ...]] = ()  # for Compare to start with, as "name:value"
    explorations: ClassVar[tuple[str, ...]] = ()  # for Explore, as "name:start:end:step"
    remembered: ClassVar[tuple[str, ...]] = ()  # agents' attributes that `reasons` needs `before`
    # The headings of a table of starting values, where they are not the parameter's name.
    starting_columns: ClassVar[dict[str, tuple[str, ...]]] = {}
    # When a link is flipped the network loses its name, so these parameters are then given
    # outright, each from the attribute of `model.parameters` that is named beside it.
    tied_to_network: ClassVar[dict[str, str]] = {}

    def __init__(self, model: Any) -> None:
        self.model, self.history = model, History()
        self.network: Network = model.grid.start
        self.description = model.describe(model.agent_class)
        self.parted_at: int | None = None  # the step at which this run became a branch
        self._before: tuple[int, dict[str, np.ndarray]] = -1, {}
        self._links: tuple[int, Links] | None = None
        # What the stage tells it
        self.furthest_step = 0  # of the runs on the page, which share their time axis
        self.fork_step: int | None = None
        self.colouring: Colouring | None = None  # in place of the view's own colours
        self.outcome = ""

    # What a model's own view overrides

    @classmethod
    def outcome_titles(cls, parameters: Any) -> dict[str, str]:
        """Titles for the outcomes whose own would mislead on the page."""
        return {}

    @classmethod
    def sliders(cls, parameters: Any) -> dict[str, tuple[float, float]]:
        """The ranges that are narrower than declared, given the other parameters."""
        return {}

    @classmethod
    def halted(cls, model: Any) -> str:
        """Why the run may not go on in a tab, if it may not."""
        if model.running and model.steps >= (most := limits.HIGHEST["max_steps"]):
            return f"Stopped: a tab takes up to {most:,} steps. Go on in Python."
        return ""

    def usual_attribute(self) -> str:
        """The one to colour nodes by, if the view has no colours of its own."""
        return ""

    def own_paint(self) -> Paint:
        return Paint(np.zeros(self.network.size, int))

    def own_legend(self) -> Legend:
        return Legend([colours.PALE])

    def own_readout(self) -> dict[str, str]:
        return {}

    def own_plots(self) -> dict[str, Plot]:
        return {}

    def reasons(self, agent: int) -> Explanation:
        return inspector.inspect(self, agent)

    def sample(self) -> dict[str, Any]:
        """What the history keeps of this step. The values must not change afterwards."""
        return self.model.model_values()

    def sample_of_agents(self) -> dict[str, np.ndarray]:
        """What the history keeps of each agent."""
        return {}

    def entry_names(self) -> Sequence[object]:
        """What the entries of this model's vectors stand for, such as its candidates."""
        return []

    def shown_outcomes(self) -> Sequence[str]:
        """Those for which the view has no figures of its own: a subclass's."""
        return () if self.is_shipped else self.description.recorded_outcomes[self._n_shipped :]

    def notes(self) -> list[str]:
        """What the picture of the network does not show, or shows otherwise than was given."""
        notes = [self.links().note]
        if self.model.why_not_compiled:
            notes.append(f"{wording.without_folders(self.model.why_not_compiled)}.")
        return notes

    def draw_links(self) -> Links:
        return links.drawn(self.network, self.model.grid.network(), self._uses_signs)

    def scene(self, network: Network | None = None) -> Scene:
        """Laid out for the links that the run began with, or for these."""
        if network is not None:
            network = copy.copy(network)
            network.positions = None
        return Scene(
            positions=layout(network or self.network).round(4),
            labels=[str(label) for label in self.network.labels],
            noun=self.noun,
            marked=self.own_paint().marks is not None,
            turnable=(network or self.network).positions is None,
            flippable=self.flippable,
        )

    # Keeping up with the run

    def follow(self, model: Any) -> None:
        """The model after some steps. It is another object if the run has forked."""
        if model is not self.model:
            self.model, self.parted_at, self._links = model, model.steps, None

    def copy_for(self, model: Any) -> Self:
        other = copy.copy(self)
        other.model, other.history = model, self.history.copy()
        return other

    def remember(self) -> None:
        """Before a step that is to be explained."""
        is_plain = not self.is_shipped or type(self).reasons is View.reasons
        names = attributes.of_agents(self.model) if is_plain else self.remembered
        self._before = self.model.steps, {name: self.of_all(name) for name in names}

    def record(self) -> None:
        of_agents = {f"each {name}": each for name, each in self.sample_of_agents().items()}
        self.history.add(self.model.steps, self.sample() | of_agents)

    # What the page shows

    def paint(self) -> Paint:
        if self.colouring:
            paint = Paint(self.colouring.shades(self.attribute(self.colouring.name)))
        else:
            paint = self.own_paint()
        paint.rings = reached if len(reached := self.model.reached) else None
        return paint

    def legend(self, drawn: Links) -> Legend:
        legend = self.colouring.legend() if self.colouring else self.own_legend()
        reached = [Key("Reached by the intervention", shape=RING)] * bool(len(self.model.reached))
        return replace(legend, keys=[*legend.keys, *drawn.keys, *reached])

    def links(self) -> Links:
        """The same object, until a link changes."""
        edits = self.model.link_table.edits
        if self._links is None or self._links[0] != edits:
            self._links = edits, self.draw_links()
        return self._links[1]

    def readout(self) -> dict[str, str]:
        """A few figures to show above the network."""
        own, outcomes = self.own_readout(), self.description.outcomes
        shown = self.shown_outcomes()[: max(2, 3 - len(own))]
        figures = {name: self.now.get(name) for name in shown}
        return {outcomes[n].title: wording.figure(outcomes[n], figures[n]) for n in shown} | own

    def plots(self) -> dict[str, Plot]:
        """By title, the main one first."""
        return self.own_plots() | ({OUTCOMES: self._outcome} if self.series() else {})

    def explain(self, agent: int) -> Explanation:
        """A view's own reasons are those of the shipped rules, and would mislead about others."""
        if self.is_shipped and self.parted_at != self.model.steps:
            return self.reasons(agent)
        return inspector.inspect(self, agent)

    def series(self) -> dict[str, str]:
        """The titles of what the Outcomes plot can show."""
        titles = {name: self.description.outcomes[name].title for name in self.shown_outcomes()}
        if not self.is_shipped:
            own = self.now.keys() & vars(self.model).keys() - self.description.own_attributes
            titles |= {name: wording.title(name) for name in sorted(own)}
        is_number = {name: isinstance(self.now.get(name), int | float | None) for name in titles}
        return {name: title for name, title in titles.items() if is_number[name]}

    def check_choices(self, settings: Settings) -> None:
        outcomes = [*self.description.outcomes, *self.series()]
        for name, known in ("colour", self.attribute_names), ("outcome", lambda: outcomes):
            if name in settings and settings[name] not in known():
                problem = f"is not one of this model's.{suggest(settings[name], known())}"
                raise ParameterError.bad_value(name, settings[name], problem)

    # For views to build on

    @property
    def parameters(self) -> Any:
        return self.model.parameters

    @property
    def is_shipped(self) -> bool:
        return is_ours(type(self.model))

    @property
    def now(self) -> dict[str, Any]:
        """The sample of the present step."""
        return self.history.latest

    @property
    def before(self) -> dict[str, np.ndarray]:
        """As things stood before the latest step, if that is known."""
        step, values = self._before
        return values if step == self.model.steps - 1 else {}

    @property
    def flippable(self) -> bool:
        is_signed = self._uses_signs and self.network.signs is not None
        return is_signed and 0 < self.network.n_links <= limits.MOST_FLIPPABLE_LINKS

    def of_all(self, attribute: str) -> np.ndarray:
        """An attribute of the agents, with a row for each in node order."""
        return self.model.values_of(attribute)

    def attribute_names(self) -> list[str]:
        return attributes.colourable(self.model)

    def attribute(self, name: str) -> np.ndarray:
        return attributes.values(self.model, name)

    def neighbors(self, agent: int) -> np.ndarray:
        table = self.model.link_table
        return table.others[table.row(agent)]

    def name(self, agent: int) -> str:
        return f"{self.noun} {self.network.labels[agent]}"

    def time_axis(self) -> Part:
        steps, last = self.furthest_step, self.model.last_step
        end = max(steps, last if last and last <= LONGEST_FIXED_AXIS else 10)
        ticks = {"showMaxLabel": end == last, "hideOverlap": True}
        marks: dict[str, Any] = {} if self.fork_step is None else {"Fork": self.fork_step}
        if getattr(self.parameters, "intervention", "none") != "none":
            marks[wording.title(self.parameters.intervention)] = self.parameters.at_step or None
        marks = {name: at for at, name in {at: name for name, at in marks.items()}.items()}
        shown = {name: step for name, step in marks.items() if step is not None and step <= end}
        return charts.axis(self.step_noun, 0, end, minInterval=1, axisLabel=ticks, marks=shown)

    def agent_axis(self, agents: np.ndarray, endings: Sequence[str] = ()) -> Part:
        names = [wording.shortened(str(self.network.labels[agent])) for agent in agents]
        labels = ["".join(parts) for parts in zip_longest(names, endings, fillvalue="")]
        return charts.category_axis(self.noun, labels, inverse=True, axisLabel={"interval": 0})

    def over_time(self, name: str, values: np.ndarray, colour: str, **style: Any) -> Part:
        return charts.line(name, self.history.steps, values, colour, **style)

    @property
    def _uses_signs(self) -> bool:
        return getattr(self.parameters, "uses_signs", True)

    @property
    def _n_shipped(self) -> int:
        shipped: Any = next(base for base in type(self.model).__mro__ if is_ours(base))
        return len(shipped.recorded)

    def _outcome(self, _agent: int | None) -> Chart:
        titles = self.series()
        name = self.outcome if self.outcome in titles else next(iter(titles))
        values = np.array([wording.as_number(each) for each in self.history[name]])
        y = charts.axis("Value", scale=True, splitNumber=4)
        if getattr(self.description.outcomes.get(name), "kind", None) == "share":
            values, y = 100 * values, charts.percent_axis("Share")
        line = self.over_time("", values, colours.BLUE)
        drawn = charts.chart(titles[name], self.time_axis(), y, [line])
        return replace(drawn, outcome=name, outcomes=titles)


def spread(items: np.ndarray, most: int) -> np.ndarray:
    """At most that many of the items, evenly spaced."""
    return items[np.linspace(0, len(items) - 1, min(most, len(items))).round().astype(int)]
