"""A run's data as files. The figures are saved by the browser, which drew them."""

import tempfile
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from dashboard import limits
from dashboard.run import Run
from dashboard.wording import title

if TYPE_CHECKING:
    import pandas as pd


def offered(run: Run) -> dict[str, str]:
    """The files that can be asked for, with their titles."""
    files = {"history.csv": "Over time", "agents.csv": "Agents now"}
    files |= {f"{table}.csv": title(table) for table in run.model.info.tables}
    if run.repeat and run.repeat.rows:
        files["repeats.csv"] = "Repeated runs"
    if run.simulation.network.n_links:
        files["network.graphml"] = "Network for Gephi"
    return files


def file_text(runs: dict[str, Run], name: str) -> str:
    """One of the files offered. A table holds all the runs, under their captions if compared."""
    import pandas as pd

    from experiments.storage.spreadsheets import write_csv

    with tempfile.TemporaryDirectory() as folder:
        first = next(iter(runs.values()))
        file = Path(folder, name)
        if file.suffix == ".graphml":
            first.model.export_network(file)
        else:
            tables = {caption: _table(run, file.stem) for caption, run in runs.items()}
            table = pd.concat(tables, names=["run"])
            if len(table) > limits.MAX_DOWNLOAD_ROWS:
                raise ValueError(
                    f"That table has {len(table):,} rows, and a tab sends up to "
                    f"{limits.MAX_DOWNLOAD_ROWS:,}. Run the same set-up in Python to get it."
                )
            write_csv(table.reset_index("run", drop=len(runs) == 1), file)
        return file.read_bytes().decode()


def _table(run: Run, name: str) -> "pd.DataFrame":
    import pandas as pd

    simulation = run.simulation
    match name:
        case "history":
            columns = {column: run.history[column] for column in simulation.model_values()}
            return pd.DataFrame({"step": run.history.steps} | _flattened(columns))
        case "agents":
            nodes = {"node": list(simulation.network.labels)}
            return pd.DataFrame(nodes | _flattened(run.model.exported_values()))
        case "repeats":
            return pd.DataFrame(run.repeat.rows if run.repeat else [])
        case _:
            return getattr(simulation, name)()


def _flattened(columns: dict[str, np.ndarray]) -> dict[str, Any]:
    """A column of vectors becomes a column per entry: poll_0, poll_1, ..."""
    flat = {}
    for name, column in columns.items():
        if column.ndim == 1:
            flat[name] = column
        else:
            flat |= {f"{name}_{place}": part for place, part in enumerate(column.T)}
    return flat
