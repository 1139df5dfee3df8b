"""The classic models beside other simulators, on the same network and one core."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from benchmarks import peers
from benchmarks.timing import duration, print_table, ratio, seconds
from models.catalog import find_model

STEPS = {1000: 10_000, 1_000_000: 10}  # by size
NDLIB_STEPS = 30
CASES = (
    ("voter", 0.01, "graph-tool"),
    ("majority", 0.1, "graph-tool"),
    ("voter", 0.01, "sponet"),
    ("deffuant", 0, "ndlib"),
    ("hegselmann-krause", 0, "ndlib"),
)


def main() -> None:
    header = ("Model", "Agents", "An update", "With data collection", "Peer", "Its time", "Ratio")
    print_table("The classics", header, (row for size in STEPS for row in rows(size)))


def rows(size: int) -> Iterator[tuple[str, ...]]:
    for rule, noise, peer in CASES:
        values: dict[str, Any] = {"n_agents": size, "network": "barabasi_albert", "attachment": 5}
        values |= {"noise": noise} if noise else {}
        ours, links = update_time(rule, collect_every=0, **values)
        recorded, _ = update_time(rule, **values)
        if peer != "ndlib":
            theirs = peers.seconds_per_update(peer, rule, noise, links, STEPS[size])
        elif size == min(STEPS):
            theirs = peers.seconds_per_update(peer, rule, noise, links, NDLIB_STEPS)
        else:
            theirs = None
        versus = (duration(theirs), ratio(ours, theirs)) if theirs else ("not run", "")
        yield rule, f"{size:,}", duration(ours), duration(recorded), peer, *versus


def update_time(rule: str, **values: Any) -> tuple[float, np.ndarray]:
    """Through `run()`, without the set-up. Also the network's links."""
    size, cls = values["n_agents"], find_model(rule).model
    models = [cls(rng=1, max_steps=STEPS[size], **values) for _ in range(3)]
    links = np.column_stack(models[0].grid.network().links()[:2])
    return seconds(lambda: models.pop().run()) / (STEPS[size] * size), links
