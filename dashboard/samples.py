"""A file to copy, for each setting that takes an upload."""

import numpy as np
import pandas as pd

from dashboard.views import View

_FIXED = {
    "network": {
        "source": ["Ann", "Ann", "Bo", "Cy", "Di", "Ed", "Ed"],
        "target": ["Bo", "Cy", "Cy", "Di", "Ed", "Di", "Ann"],
        "weight": [3, 1, 2, -1, 2, 1, -2],
    },
    "signals": {"signal": [1, 0, 1, 1, 0, 1, 1, 1, 0, 1]},
    "preferences": {
        "choice 1": ["Apples", "Pears", "Plums", "Apples"],
        "choice 2": ["Pears", "Plums", "Pears", "Plums"],
        "choice 3": ["Plums", "Apples", "Apples", "Pears"],
    },
}


def sample(view: View, name: str) -> pd.DataFrame:
    """Starting values are those of this run, with a row for each of its nodes."""
    if name in _FIXED:
        table = pd.DataFrame(_FIXED[name])
        return table + 1 if name == "signals" and view.parameters.signal_type == "die" else table
    declared, nodes = view.description.schema.declared[name], list(view.network.labels)
    if name == "partisans":
        return pd.DataFrame({"node": nodes[:1], "bias": view.model.theta[[-1]]})
    heading = declared.by_node if isinstance(declared.by_node, str) else name
    headings = view.starting_columns.get(name, (heading,))
    return pd.DataFrame({"node": nodes} | {each: _values(view, name, each) for each in headings})


def _values(view: View, name: str, heading: str) -> np.ndarray | float:
    if heading in view.attribute_names() and (held := view.attribute(heading)).dtype.kind in "iuf":
        return held.round(4)
    given = getattr(view.model, name)
    return np.clip(0.0, *view.description.schema.declared[name].limits) if given is None else given
