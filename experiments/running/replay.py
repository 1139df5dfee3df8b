"""Does a few of a folder's runs again, to see that new rows would belong with the stored ones.

No hash can see all that a run depends on, such as a file that an agent opens.
"""

import random
import tempfile
from bisect import bisect
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from experiments.errors import SweepError
from experiments.running.dispatch import Perform
from experiments.storage.columns import common_schema, conform
from experiments.storage.spans import Span, count
from experiments.storage.store import Store

# The fewest runs to replay, their share of those stored, and the most.
LIGHT = 3, 0.02, 100  # where the code is known to be the same
THOROUGH = 30, 0.05, 1000  # where it is another release's, so that the replay alone must tell
MOST_ROWS = 1_000_000  # of a table, to compare


def replay(store: Store, spans: list[Span], perform: Perform, is_same_code: bool) -> None:
    """Refuse the folder unless a sample of these stored runs gives the same rows again."""
    fewest, share, most = LIGHT if is_same_code else THOROUGH
    rows_each = max(pieces.rows().edges[-1] for pieces in store.tables.values()) / count(spans)
    wanted = min(max(fewest, share * count(spans)), most, max(1, MOST_ROWS / rows_each))
    sample = _spread(spans, int(wanted))
    with tempfile.TemporaryDirectory(prefix="replay-") as scratch:
        again = Store(Path(scratch), store.design, tuple(store.tables)[:-1])
        for report in perform(sample):
            if error := next(filter(None, report.errors), None):
                raise _refusal(store, f"one of them now fails with {error}")
            again.add(report)
        again.save()
        for name in reversed(store.tables):
            if difference := _difference(store.read(name, sample), again.read(name, sample)):
                raise _refusal(store, f"they now give {difference}")


def _refusal(store: Store, cause: str) -> SweepError:
    return SweepError(
        f"{store.out} holds runs that do not replay: {cause}. Something that the runs use has "
        "since changed, or they draw random numbers that do not follow from their seeds. The "
        "folder can still be read. Choose another for new runs."
    )


def _spread(spans: list[Span], wanted: int) -> list[Span]:
    """A run from each of `wanted` equal stretches, so that as many cells as can be are tried."""
    edges = np.cumsum([0, *(span.size for span in spans)]).tolist()
    total, wanted = edges[-1], min(wanted, edges[-1])
    chance, sample = random.Random(total), []  # a folder that has grown is tried on other runs
    for stretch in range(wanted):
        place = chance.randrange(stretch * total // wanted, (stretch + 1) * total // wanted)
        index = bisect(edges, place) - 1
        replicate = spans[index].start + place - edges[index]
        sample.append(Span(spans[index].cell, replicate, replicate + 1))
    return sample


def _difference(stored: pa.Table, again: pa.Table) -> str | None:
    """What has changed in the columns that were stored. A later release may add columns."""
    if len(stored) != len(again):
        return "another number of rows"
    known = [name for name in stored.column_names if stored[name].null_count < len(stored)]
    schema = common_schema([stored.schema, again.schema])
    stored, again = conform(stored, schema), conform(again, schema)
    for name in known:
        if not _is_same(stored[name], again[name]):
            return f"other values of {name}"
    return None


def _is_same(one: pa.ChunkedArray, other: pa.ChunkedArray) -> bool:
    if pa.types.is_list(one.type):
        one, other = pc.list_flatten(one), pc.list_flatten(other)
        return len(one) == len(other) and _is_same(one, other)
    if pa.types.is_floating(one.type):  # another processor may round the last digit otherwise
        return np.allclose(one.to_numpy(), other.to_numpy(), 1e-9, 1e-12, equal_nan=True)
    return one.equals(other)
