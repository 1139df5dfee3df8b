"""A run's network with its agents' states, as a file."""

from pathlib import Path
from typing import Any

import numpy as np

import networks


def export_network(model: Any, path: str | Path) -> None:
    network, columns = model.grid.network(), model.exported_values()
    states = {name: column.tolist() for name, column in columns.items() if column.ndim == 1}
    # Where a node's own attribute has a state's name, both are kept.
    own = {
        f"node_{name}" if name in states else name: values
        for name, values in network.attributes.items()
    }
    network.attributes = {name: list(map(_scalar, each)) for name, each in (own | states).items()}
    networks.write_network(network.to_graph(), path)


def _scalar(value: Any) -> Any:
    return value if isinstance(value, int | float | str | np.generic | None) else str(value)
