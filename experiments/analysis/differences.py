"""`differences.csv`: each cell less its baseline, with a 95% interval."""

import numpy as np
import pandas as pd

from experiments.analysis.moments import Batches, as_values, moments
from experiments.analysis.summary import Summary, estimate_columns
from experiments.statistics import Moments, paired_difference, unpaired_difference
from experiments.storage.spans import Finder
from experiments.storage.store import Store


def differences(
    store: Store, summary: Summary, pairs: dict[int, int | None], paired: bool
) -> pd.DataFrame:
    """A row for each cell of `pairs`, which is blank if the cell has no baseline."""
    known = {cell: base for cell, base in pairs.items() if base is not None}
    cells, bases = np.array(list(known.items())).T
    gaps = _gaps(store, list(summary.outcomes), cells, bases) if paired else None
    columns: dict[str, np.ndarray] = {}
    for which, (name, outcome) in enumerate(summary.outcomes.items()):
        is_rate = outcome.kind == "rate"
        if gaps:
            found = paired_difference(Moments(*(each[:, which] for each in gaps)), is_rate)
        else:
            one, base = (Moments(*(m[at, which] for m in summary.moments)) for at in (cells, bases))
            found = unpaired_difference(one, base, is_rate)
        columns |= estimate_columns(name, *found)
    estimates = pd.DataFrame(columns, cells)
    return summary.table.loc[list(pairs), store.design.names].join(estimates)


def _gaps(store: Store, outcomes: list[str], cells: np.ndarray, bases: np.ndarray) -> Moments:
    """Of each run less the baseline's run with the same seed, by pair and outcome."""
    rows, numbers = store.runs.rows(), np.array(store.design.numbers)
    pair_of = {number: pair for pair, number in enumerate(numbers[cells].tolist())}
    spans = [span for span in store.stored() if span.cell in pair_of]
    pairs, find = np.array([pair_of[span.cell] for span in spans], int), Finder(rows.spans)

    def batches() -> Batches:
        for places, batch in rows.batches(spans, outcomes):
            replicates = batch["replicate"].to_numpy()
            found = find(numbers[bases[pairs[places]]], replicates)
            has = found >= 0
            others = rows.take((rows.edges[found] + replicates - find.starts[found])[has], outcomes)
            yield pairs[places[has]], as_values(batch, outcomes)[has] - as_values(others, outcomes)

    return moments(batches, len(cells), len(outcomes))
