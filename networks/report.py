"""What was read, merged and set aside on the way from a file to a network."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from files.records import Records
from files.rows import TEXT
from files.source import counted, listed
from files.weights import KEEPING_SIZES
from networks.network import Network, pair_keys, run_starts

# What a pair's records hold between them, a bit for each.
FORWARD, BACKWARD, POSITIVE, NEGATIVE = 1, 2, 4, 8


def report(records: Records, network: Network) -> str:
    """One line on what was read, merged and set aside on the way to this network."""
    repeats, pairs = _pairs(records, network.directed)
    cancelled = len(pairs) - network.n_links
    mixed = int((pairs & (POSITIVE | NEGATIVE) == POSITIVE | NEGATIVE).sum())
    loops = int((records.first == records.second).sum())
    parts = [
        f"read {_contents(network)} from {records.kind}"
        + (", with positions" if records.positions is not None else ""),
        repeats and f"merged {counted(repeats, 'repeated or reverse record')}",
        mixed and f"summed the signs of {counted(mixed, 'pair')} whose records disagree",
        cancelled and f"dropped {counted(cancelled, 'pair')} that summed to zero",
        loops and f"dropped {counted(loops, 'self-loop')}",
        not network.directed and _direction(pairs),
        network.weights is None and _sizes(records),
        network.attributes and f"kept the nodes' {listed(list(network.attributes))}",
        _lookalikes(records.labels),
        *records.notes,
    ]
    return "; ".join(part for part in parts if isinstance(part, str) and part)


def _contents(network: Network) -> str:
    starts, neighbors = network.adjacency
    alone = np.diff(starts) == 0
    if network.directed:
        alone[neighbors] = False
    isolated = f" ({alone.sum():,} isolated)" if alone.any() else ""
    kind = "directed " * network.directed + "weighted " * (network.weights is not None)
    signs = "unsigned"
    if network.signs is not None:
        signs = f"{(network.signs < 0).sum() // (1 if network.directed else 2):,} negative"
    links = counted(network.n_links, f"{kind}link")
    return f"{counted(network.size, 'node')}{isolated} and {links} ({signs})"


def _pairs(records: Records, directed: bool) -> tuple[int, np.ndarray]:
    """How many records repeat a pair, and the bits of each distinct pair."""
    first, second, values = records.one_way() if directed else records.as_listed()
    bits = np.where(first < second, np.int8(FORWARD), np.int8(BACKWARD))
    if not directed:
        bits[np.broadcast_to(records.mutual, len(bits))] = FORWARD | BACKWARD
    if values is not None:
        bits |= np.where(values > 0, np.int8(POSITIVE), np.int8(NEGATIVE))
        bits[values == 0] = 0
    keys = np.sort((pair_keys(first, second, directed) << 4 | bits)[first != second])
    starts = run_starts(keys >> 4)
    return len(keys) - len(starts), np.bitwise_or.reduceat(keys.astype(np.int8) & 15, starts)


def _direction(pairs: np.ndarray) -> str:
    ways = pairs[pairs > 0] & (FORWARD | BACKWARD)
    if not (one_way := int((ways != FORWARD | BACKWARD).sum())):
        return ""
    return (
        f"set aside the direction of {counted(one_way, 'one-way link')}, "
        f"{one_way / len(ways):.0%} of all (directed=True keeps it)"
    )


def _sizes(records: Records) -> str:
    numbers = records.values.numbers
    sizes = np.ones(0) if numbers is None else abs(numbers[numbers != 0])
    if (sizes == 1).all():
        return ""
    return f"set aside the weights' sizes, from {sizes.min():g} to {sizes.max():g} {KEEPING_SIZES}"


def _lookalikes(labels: list[str]) -> str:
    """A note on labels such as Bo and BO, or 1 and 1.0, which may be one node typed two ways."""
    folded = pc.utf8_lower(pc.utf8_normalize(pa.array(labels, TEXT), "NFKC"))
    keys = pc.replace_substring_regex(folded, r"(\.0*)?(e\+0+)?$", "").dictionary_encode()
    codes = keys.indices.to_numpy()
    if len(keys.dictionary) == len(labels):
        return ""
    alike = np.flatnonzero(codes == np.bincount(codes).argmax())[:2]
    return f"kept similar labels apart, such as {listed([labels[index] for index in alike])}"
