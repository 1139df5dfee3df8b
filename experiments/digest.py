"""A hash of data. Stored seeds follow from it, so it must stay the same for the same content."""

import hashlib
import json
from typing import Any

import numpy as np

import networks


def digest(value: Any) -> str:
    """Of nested data: plain values, arrays, tables and objects made of them."""
    return hashlib.sha256(as_json(value).encode()).hexdigest()


def as_json(value: Any) -> str:
    return json.dumps(value, default=_as_data)


def _as_data(value: Any) -> Any:
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, np.ndarray):
        if value.dtype.kind not in "biuf":
            return value.tolist()
        return value.shape, hashlib.sha256(np.ascontiguousarray(value, float).data).hexdigest()
    if isinstance(value, networks.Network):
        plain = value.adjacency, value.signs, value.positions, list(value.labels)
        is_plain = not value.directed and value.weights is None
        return plain if is_plain else (*plain, value.directed, value.weights)
    if hasattr(value, "is_multigraph"):
        return list(value.nodes(data=True)), list(value.edges(data=True))
    if hasattr(value, "iloc"):
        return [list(axis) for axis in value.axes], value.to_numpy()
    if isinstance(value, set | frozenset):
        return sorted(map(as_json, value))
    return getattr(value, "__dict__", None) or repr(value)
