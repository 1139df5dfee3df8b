"""The source and the starting values that a cascade is given."""

from functools import cached_property
from typing import Any

import numpy as np

import networks
from models.network_parameters import NetworkParameters
from models.starting_values import (
    as_array,
    as_table,
    check_range,
    is_table,
    reported_as,
    table_column,
)

# Each starting value, with the names that its column may have in a table.
_COLUMNS = {
    "priors": ("prior", "priors"),
    "expertise": ("expertise",),
    "trustworthiness": ("trustworthiness", "trust"),
}


class EchoChamberInputs(NetworkParameters):
    extra_nodes = 1
    uses_signs = False

    @property
    def centred(self) -> bool:
        """Whether the source is an extra node in the middle of the square."""
        return self.given_network is None and self.network == "nearest"

    @cached_property
    def source_number(self) -> int | None:
        """The source's place in node order, unless each run picks its own."""
        if self.centred:
            return self.n_agents
        return None if self.source is None else self.node_number("source", self.source)

    @cached_property
    def given_values(self) -> dict[str, np.ndarray]:
        """The starting values that were given, by parameter name, with an entry for every node."""
        found: dict[str, np.ndarray] = {}
        source = self.source_number
        for name, columns in _COLUMNS.items():
            value = getattr(self, name)
            if value is None:
                continue
            with reported_as(name):
                if is_table(value):
                    optional = [] if source is None else [self.labels[source]]
                    table = as_table(value, columns[0], self.labels, optional)
                    read = {name: table_column(table, *columns)}
                    if name == "priors":
                        read = self._other_columns(table) | read
                elif source is not None and np.shape(value) == (self.n_agents,):
                    read = {name: np.insert(as_array(value, self.n_agents), source, 0.5)}
                else:
                    read = {name: as_array(value, self.n_nodes)}
                for key, values in read.items():
                    found[key] = values = np.array(values)
                    if source is not None:
                        values[source] = 0.5  # never used, so it may be left out
                    check_range(values, self.labels, _COLUMNS[key][0], 0, 1)
        return found

    def _other_columns(self, table: Any) -> dict[str, np.ndarray]:
        names = [name for name in _COLUMNS if getattr(self, name) is None]
        columns = {name: networks.column(table, *_COLUMNS[name]) for name in names}
        return {name: values for name, values in columns.items() if values is not None}

    def ruled_out(self) -> dict[str, str]:
        reasons = super().ruled_out()
        if self.centred:
            reasons["source"] = "on a 'nearest' network the source is the centre"
        if self.stories == 1:
            reasons["unfollow"] = "it acts between stories, and there is only one"
        return reasons

    def settle(self) -> None:
        super().settle()
        _ = self.given_values  # read now, so that faults show before any run
