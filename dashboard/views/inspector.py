"""Why?, for any model: what an agent holds, what it held a step ago, and what its neighbours do."""

import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np

from agents import NodeAgent
from dashboard import wording
from dashboard.views import attributes
from dashboard.views.parts import Explanation
from models.mentions import names_reached

if TYPE_CHECKING:
    from dashboard.views.base import View

MOST_NEIGHBORS = 8
MOST_ENTRIES = 4  # of an array


def inspect(view: "View", agent: int) -> Explanation:
    model, before = view.model, view.before
    just_forked = view.parted_at == model.steps
    names = dict.fromkeys([*model.agent_class.recorded, *attributes.of_agents(model)])
    now = {name: view.of_all(name)[agent] for name in names}
    rows = [[name, _written(value)] for name, value in now.items()]
    lines = ["Run B parts from run A here. Take a step to see what follows."] * just_forked
    if before and not just_forked:
        earlier = {name: before[name][agent] for name in now if name in before}
        changed = [name for name in now if not _is_same(earlier.get(name), now[name])]
        if not any(map(_may_change_in_place, now.values())):
            lines.append(f"Step {model.steps:,} changed {', '.join(changed) or 'nothing in it'}.")
        for row, name in zip(rows, now, strict=True):
            is_known = name in earlier and not _may_change_in_place(earlier[name])
            row.insert(1, _written(earlier[name]) if is_known else "–")
    headings = ["Attribute", *["A step ago"] * bool(before and not just_forked), "Now"]
    lines.append(_neighbors(view, agent))
    if own := {name: each[agent] for name, each in model.grid.attributes.items()}:
        lines.append(f"Its node: {', '.join(f'{k} {_written(v)}' for k, v in own.items())}.")
    table = [headings, *rows] if rows else None
    return Explanation(view.name(agent), lines, table, verbs_of(model))


def verbs_of(model: Any) -> list[str]:
    """The agent's methods that the model's step calls, in the order in which they are written."""
    called = names_reached(["step"], [base for base in type(model).__mro__ if _is_own(base)])
    own = [base for base in model.agent_class.__mro__ if base not in NodeAgent.__mro__]
    verbs = (name for base in own for name, each in vars(base).items() if callable(each))
    return list(dict.fromkeys(name for name in verbs if name in called))


def _is_own(base: type) -> bool:
    return not base.__module__.startswith("mesa")


def _neighbors(view: "View", agent: int) -> str:
    others = view.neighbors(agent)
    if not len(others):
        return "It has no neighbours."
    named = [str(view.network.labels[other]) for other in others[:MOST_NEIGHBORS]]
    heading = f"It listens to {len(others):,}"
    if view.colouring:
        held = view.attribute(view.colouring.name)[others]
        named = [f"{name} ({_written(value)})" for name, value in zip(named, held, strict=False)]
        heading += f", here with their {view.colouring.name}"
    return f"{heading}: {', '.join(named)}{', …' if len(others) > MOST_NEIGHBORS else '.'}"


def _may_change_in_place(value: Any) -> bool:
    return isinstance(value, list | dict | set) or (
        hasattr(value, "__dict__") and not hasattr(value, "name")
    )


def _is_same(one: Any, other: Any) -> bool:
    if isinstance(one, np.ndarray) or isinstance(other, np.ndarray):
        return np.array_equal(one, other)
    return repr(one) == repr(other)  # which holds for NaN too


def _written(value: Any) -> str:
    if isinstance(value, np.ndarray):
        more = f", … ({value.size:,} in all)" * (value.size > MOST_ENTRIES)
        return ", ".join(map(_written, value.flat[:MOST_ENTRIES])) + more
    value = value.item() if isinstance(value, np.generic) else value
    if isinstance(value, float):
        return "–" if np.isnan(value) else f"{value:.4g}".replace("-", "−")
    return wording.shortened(value, 60) if isinstance(value, str) else reprlib.repr(value)
