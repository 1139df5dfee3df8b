"""Clocks, and tables in Markdown."""

import time
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from experiments import sweep

Row = tuple[str, float, str, float]  # the work, our time, the baseline, its time


def seconds(work: Callable[[], Any], repeats: int = 3, clock: Any = time.process_time) -> float:
    """The least of a few timings, in processor time unless another clock is given."""
    timings = []
    for _ in range(repeats):
        began = clock()
        work()
        timings.append(clock() - began)
    return min(timings)


def swept(model: Any, grid: dict[str, Any], runs: int, **options: Any) -> float:
    """Processor time for one run of a sweep on one core, once it has been compiled."""
    options = {"runs": runs, "seed": 1, "workers": 1, "progress": False} | options
    count = len(sweep(model, grid, **options))
    return seconds(lambda: sweep(model, grid, **options), 2) / count


def compare(title: str, *parts: Iterable[Row]) -> None:
    rows = (
        (work, duration(ours), baseline, duration(theirs), ratio(ours, theirs))
        for work, ours, baseline, theirs in chain(*parts)
    )
    print_table(title, ("Work", "Time", "Baseline", "Its time", "Ratio"), rows)


def ratio(ours: float, theirs: float) -> str:
    times = max(theirs / ours, ours / theirs)
    return f"{times:,.{int(times < 10)}f}× {'faster' if ours < theirs else 'slower'}"


def duration(time: float) -> str:
    units = (("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9))
    unit, size = next((pair for pair in units if time >= pair[1]), units[-1])
    return f"{float(f'{time / size:.3g}'):g} {unit}"


def print_table(title: str, header: Iterable[str], rows: Iterable[Iterable[str]]) -> None:
    """Print each row as soon as it has been measured."""
    header = list(header)
    print(f"\n## {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)
