"""What was read, merged and dropped on the way from a file to a network."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.records import Records
from files.rows import TEXT
from files.source import counted, listed
from networks.network import Network


def report(records: Records, network: Network) -> str:
    """One line on what was read, merged and dropped on the way to this network."""
    apart = records.first != records.second
    low, high = np.minimum(records.first, records.second), np.maximum(records.first, records.second)
    keys = np.sort((low.astype(np.int64) * network.size + high)[apart])
    repeats = int((keys[1:] == keys[:-1]).sum())
    loops = len(apart) - len(keys)
    cancelled = len(keys) - repeats - network.n_links
    isolated = int((np.diff(network.adjacency.starts) == 0).sum())
    signs = "unsigned" if network.signs is None else f"{(network.signs < 0).sum() // 2:,} negative"
    parts = [
        f"read {counted(network.size, 'node')}"
        + (f" ({isolated:,} isolated)" if isolated else "")
        + f" and {counted(network.n_links, 'link')} ({signs}) from {records.kind}"
        + (", with positions" if records.positions is not None else ""),
        f"merged {counted(repeats, 'repeated or reverse record')}" if repeats else "",
        f"dropped {counted(cancelled, 'pair')} that summed to zero" if cancelled else "",
        f"dropped {counted(loops, 'self-loop')}" if loops else "",
        _lookalikes(records.labels),
        *records.notes,
    ]
    return "; ".join(filter(None, parts))


def _lookalikes(labels: list[str]) -> str:
    """A note on labels such as Bo and BO, or 1 and 1.0, which may be one node typed two ways."""
    folded = pc.utf8_lower(pc.utf8_normalize(pa.array(labels, TEXT), "NFKC"))
    keys = pc.replace_substring_regex(folded, r"(\.0*)?(e\+0+)?$", "").dictionary_encode()
    codes = keys.indices.to_numpy()
    if len(keys.dictionary) == len(labels):
        return ""
    alike = np.flatnonzero(codes == np.bincount(codes).argmax())[:2]
    return f"kept similar labels apart, such as {listed([labels[index] for index in alike])}"
