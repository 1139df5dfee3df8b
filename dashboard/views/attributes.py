"""What a model's agents and nodes have, by name."""

from typing import Any

import numpy as np

from agents import NodeAgent, State
from engine.population import as_column

_NOT_ITS_OWN = ("model", "index", "unique_id")
DEGREE = "number_of_links"


def of_agents(model: Any) -> list[str]:
    """Every attribute that an agent holds. Properties are left out, since they would run code."""
    cls = model.agent_class
    return [
        name
        for name in dir(model.agents[0])
        if not (name.startswith("_") or name in _NOT_ITS_OWN or hasattr(NodeAgent, name))
        and isinstance(getattr(cls, name, 0), State | int | float | str | None)
    ]


def colourable(model: Any) -> list[str]:
    """Those with one plain value for each node, the model's own choice first."""
    columns = model.exported_values()
    columns |= {name: model.values_of(name) for name in of_agents(model) if name not in columns}
    plain = [name for name, column in columns.items() if column.ndim == 1 and _is_plain(column)]
    return list(dict.fromkeys([*plain, *model.grid.attributes, DEGREE]))


def values(model: Any, name: str) -> np.ndarray:
    """Of any that `colourable` has named. It is None for each node if it has since gone."""
    if name in model.agent_class.recorded and (held := model.values_of(name)).ndim == 1:
        return held
    if (exported := model.exported_values().get(name)) is not None:
        return exported
    if name not in of_agents(model):
        if name in model.grid.attributes:
            return as_column(model.grid.attributes[name])
        if name == DEGREE:
            return (model.link_table.ends - model.link_table.starts).astype(float)
    return model.values_of(name)


def _is_plain(column: np.ndarray) -> bool:
    return column.dtype != object or not isinstance(column[0], list | dict | set | np.ndarray)
