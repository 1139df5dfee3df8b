"""Reading a sweep's folder."""

import os
from pathlib import Path

import pandas as pd

from experiments.errors import SweepError
from experiments.storage import manifest
from experiments.storage.pieces import Pieces


def read_table(out: str | os.PathLike[str], name: str = "runs") -> pd.DataFrame:
    """One of the tables in a sweep's folder, as far as the sweep has got."""
    folder = Path(out).expanduser()
    stored = manifest.require(folder)
    names = ["runs", *stored["tables"]]
    if name not in names:
        raise SweepError(f"{out} has no table {name!r}; it has {', '.join(names)}")
    rows = Pieces(folder, name).rows()
    if not rows.schema:
        return pd.DataFrame(columns=[*stored["columns"], "replicate", "seed"])
    return rows.read(rows.spans).to_pandas()
