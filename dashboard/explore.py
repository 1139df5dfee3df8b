"""Explore: an outcome against a setting, as a curve with its 95% band."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Any

import numpy as np

from dashboard import charts, limits, wording
from dashboard.address import PRESENTATION, Settings, setting_for, without
from dashboard.charts import Chart
from dashboard.colours import BLUE, VERMILION
from dashboard.edits import redraws_network
from dashboard.plan import Plan, make_plan
from dashboard.reading import read_number
from dashboard.setups import setups_of
from dashboard.study import Cell, Study
from dashboard.uploads import Uploads
from dashboard.wording import as_text, choices_of, title
from experiments.designs.notation import spell_out
from experiments.errors import SweepError
from models.parameters import Parameter, ParameterError

USUAL_POINTS = 10
MOST_NAMED = 5  # of the values that were left out


@dataclass
class Axis:
    """A setting, and the values that it is to take."""

    declared: Parameter
    span: tuple[str, ...]  # the start, the end and the step, unless it takes each of its choices

    @property
    def text(self) -> str:
        return ":".join((self.declared.name, *self.span))

    def values(self) -> list[str]:
        if not self.span:
            return list(choices_of(self.declared))
        try:
            values = spell_out(self.declared, ":".join(self.span), sampling=False)
        except SweepError:
            values = [0] * (limits.MAX_POINTS + 1)
        except ParameterError:
            raise ParameterError("explore", "Those steps never reach the end.") from None
        if len(values) > limits.MAX_POINTS:
            problem = f"A curve may have up to {limits.MAX_POINTS} points. Take larger steps."
            raise ParameterError("explore", problem)
        if isinstance(values[0], str):
            raise ParameterError("explore", "The range needs three ordinary numbers.")
        return list(map(as_text, values))


def explorable(plan: Plan) -> dict[str, Parameter]:
    """The model's own settings come before those of its network."""
    found = {
        name: declared
        for name, declared in plan.schema.declared.items()
        if (choices_of(declared) or declared.kind in ("integer", "number"))
        and plan.using(name)
        and name != "weighted"
        and not (plan.flips and redraws_network(plan, name))
    }
    return dict(sorted(found.items(), key=lambda item: redraws_network(plan, item[0])))


def axis_in(plan: Plan) -> Axis | None:
    """The one that the plan names, or else the usual one for its model."""
    known, given = explorable(plan), plan.settings.get("explore")
    if given and given.partition(":")[0] not in known:
        raise ParameterError.bad_value("explore", given, "names no setting that applies just now.")
    suggested = {each.partition(":")[0]: each for each in plan.view.explorations}
    text = given or next((name for name in (*suggested, *known) if name in known), "")
    if not text:
        return None
    name, *span = suggested.get(text, text).split(":")
    declared = known[name]
    if choices_of(declared):
        if span:
            raise ParameterError("explore", f"{title(name)} has choices, and takes no range.")
        return Axis(declared, ())
    if span and len(span) != 3:
        raise ParameterError.bad_value("explore", text, "must be NAME:START:END:STEP.")
    try:
        numbers = [read_number(declared, each.strip()) for each in span]
    except ParameterError as error:
        raise ParameterError("explore", str(error)) from None
    axis = Axis(declared, tuple(map(as_text, numbers or _usual_span(plan, declared))))
    axis.values()
    return axis


def _usual_span(plan: Plan, declared: Parameter) -> tuple[float, float, float]:
    """About ten round steps: over all of a narrow range, and otherwise to twice the value."""
    variant = plan.using(declared.name) or plan.variants[0]
    value = getattr(variant.parameters, declared.name)
    value = value if isinstance(value, int | float) and np.isfinite(value) else 0
    low, high = plan.view.sliders(variant.parameters).get(declared.name, declared.limits)
    if high - low > USUAL_POINTS:
        low = max(low, min(0, 2 * value))
        high = min(high, limits.HIGHEST.get(declared.name, high), 2 * abs(value) or low + 10)
    rough = Decimal(f"{(high - low) / USUAL_POINTS or 1:.0e}")
    step = max(rough, Decimal(declared.kind == "integer"))
    start = (Decimal(str(low)) / step).to_integral_value("ROUND_CEILING") * step
    return float(start) + 0.0, float(high), float(step)


class Exploration(Study):
    def __init__(self, plan: Plan, axis: Axis, uploads: Uploads) -> None:
        self.axis, self._name = axis, axis.declared.name
        self.points: dict[str, list[Cell]] = {}  # by value: a cell for A, and perhaps one for B
        self._refusals: dict[str, str] = {}
        for value in axis.values():
            try:
                self.points[value] = self._cells_at(make_plan(self.at(plan, value), uploads))
            except ParameterError as error:
                self._refusals[value] = wording.reworded(error, plan.schema)
        if not self.points:
            raise ParameterError("explore", next(iter(self._refusals.values())))
        cells = list(dict.fromkeys(cell for cells in self.points.values() for cell in cells))
        if len(cells) * plan.runs > limits.MAX_EXPLORED_RUNS:
            raise ParameterError(
                "explore",
                f"That is {len(cells) * plan.runs:,} runs, and a tab does up to "
                f"{limits.MAX_EXPLORED_RUNS:,}. Take fewer, or use a sweep.",
            )
        super().__init__(plan, cells, plan.runs)

    def at(self, plan: Plan, value: str) -> Settings:
        """The settings of one point. If it is what run B differs in, there is then one curve."""
        settings = plan.settings | {setting_for(self._name): value}
        is_compared = plan.compared == self._name
        return without(settings, "compare", "fork", "pick") if is_compared else settings

    def is_about(self, plan: Plan) -> bool:
        """It outlasts a change of seed or of its own setting, so that a point can be watched."""
        loose = {"seed", *PRESENTATION}
        ours, theirs = (without(self.at(it, ""), *loose) for it in (self.plan, plan))
        asked = (self.plan.model, self.axis, self.total)
        return ours == theirs and asked == (plan.model, axis_in(plan), plan.runs)

    def typical_seed(self, value: str, curve: int, outcome: str) -> int:
        """Of the point's run that came nearest to its mean."""
        cell, known = self.points[value][curve], self.outcomes()
        name = outcome if outcome in known else next(iter(known))
        gaps = abs(cell.values(name) - cell.estimate(name, known[name])[0])
        return self.seed(int(np.nan_to_num(gaps, nan=np.inf).argmin()) if len(gaps) else 0)

    def chart(self, outcome: str, watched: str) -> Chart:
        """`watched` is the setting's value in the runs on the page."""
        known, values = self.outcomes(), list(self.points)
        if not known:
            return Chart("", None, "This model has no outcome that can be averaged.")
        name = outcome if outcome in known else next(iter(known))
        scale = 1 if known[name].kind == "number" else 100
        places = np.array(values, float) if self.axis.span else np.arange(len(values))
        series = []
        for cells, colour in zip(
            zip(*self.points.values(), strict=True), (BLUE, VERMILION), strict=False
        ):
            estimates = scale * np.array([cell.estimate(name, known[name]) for cell in cells])
            joined = bool(self.axis.span)
            series += charts.estimates(cells[0].setup.caption, places, estimates, colour, joined)
        if self.axis.span:
            x = charts.axis(title(self._name), places.min(), places.max())
        else:
            x = charts.category_axis(title(self._name), map(self.title_of, values))
        marks = {"Watching": places[values.index(watched)].item()} if watched in values else {}
        y = charts.axis("Mean", scale=True, splitNumber=4)
        if scale == 100:
            y["axisLabel"] = {"formatter": "{value}%", "hideOverlap": True}
        heading = f"{known[name].title}, by {title(self._name).lower()}"
        runs = f"Means of {self.done:,} runs, with 95% intervals." if self.done else ""
        return charts.chart(
            heading, x | {"marks": marks}, y, series, " ".join([runs, *self.notes()])
        )

    def title_of(self, value: str) -> str:
        return wording.value_title(self.axis.declared, value)

    def notes(self) -> list[str]:
        if not self._refusals:
            return super().notes()
        named = [*map(self.title_of, self._refusals)]
        listed = ", ".join(named[:MOST_NAMED]) + ", …" * (len(named) > MOST_NAMED)
        return [*super().notes(), f"Left out: {listed}. {next(iter(self._refusals.values()))}"]

    def _labels(self, cell: Cell) -> dict[str, Any]:
        variant = cell.setup.variant
        value = variant.text(self._name) if variant.uses(self._name) else None
        return super()._labels(cell) | {self._name: value}

    def _cells_at(self, plan: Plan) -> list[Cell]:
        """A run on which the setting has no effect is the same at every point, and is done once."""
        earlier = next(iter(self.points.values()), None)
        return [
            earlier[place] if earlier and not self._moves(setup) else Cell(setup)
            for place, setup in enumerate(setups_of(plan))
        ]

    def _moves(self, setup: Any) -> bool:
        return setup.variant.uses(self._name) or setup.starting.uses(self._name)
