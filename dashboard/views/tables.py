"""A view's data as tables, to download."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from dashboard import wording
from dashboard.views.base import View

_EACH = "each "


class Table(NamedTuple):
    title: str
    columns: Callable[[], Any]  # whatever makes a DataFrame


def tables(view: View) -> dict[str, Table]:
    """By the name of its file."""
    found = {
        "history": Table("Over time", partial(_history, view)),
        "agents": Table("Agents now", partial(_agents, view)),
    }
    if any(name.startswith(_EACH) for name in view.now):
        found["agents-history"] = Table("Each agent over time", partial(_agents_history, view))
    own = {
        name: Table(wording.title(name), getattr(view.model, name)) for name in view.model.tables
    }
    return found | own


def _history(view: View) -> dict[str, Any]:
    columns = {name: view.history[name] for name in view.now if not name.startswith(_EACH)}
    return {"step": view.history.steps} | _flat(view, columns)


def _agents_history(view: View) -> dict[str, Any]:
    return {"step": view.history.steps} | {
        f"{name.removeprefix(_EACH)}_{label}": values
        for name in view.now
        if name.startswith(_EACH)
        for label, values in zip(view.network.labels, view.history[name].T, strict=True)
    }


def _agents(view: View) -> dict[str, Any]:
    return {"node": list(view.network.labels)} | _flat(view, view.model.exported_values())


def _flat(view: View, columns: dict[str, np.ndarray]) -> dict[str, Any]:
    """A column of vectors becomes a column for each entry: belief_0.05, belief_0.1, ..."""
    flat = {}
    for name, column in columns.items():
        if column.ndim == 1:
            flat[name] = column
            continue
        parts, entries = column.reshape(len(column), -1).T, view.entry_names()
        entries = entries if len(entries) == len(parts) else range(len(parts))
        flat |= {f"{name}_{entry}": part for entry, part in zip(entries, parts, strict=True)}
    return flat
