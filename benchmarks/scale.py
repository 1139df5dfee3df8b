"""Time and memory at the largest sizes, and at a tenth of them. Each runs in a new process."""

import math
import multiprocessing
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import psutil

from benchmarks.timing import duration, print_table, seconds
from models.catalog import find_model

LARGEST = {"echo-chamber": 1_000_000, "media-bias": 100_000, "election": 100_000}
LARGEST["examples/compromise.py"] = 1_000_000
WARM_UP = 9000  # agents: enough to load all the code that a large run uses
MEAN_DEGREE = 9.3  # of the default election


def main() -> None:
    print_table("Scale", ("Model", "Agents", "Set-up and `run()`", "Peak memory"), rows())


def rows() -> Iterator[tuple[str, ...]]:
    for name, largest in LARGEST.items():
        for size in largest // 10, largest:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
                time, peak = process.submit(measure, name, size).result()
            yield name, f"{size:,}", duration(time), f"{peak / 2**20:,.0f} MB"


def measure(name: str, size: int) -> tuple[float, int]:
    def run(size: int) -> None:
        values: dict[str, Any] = {
            "media-bias": {"max_steps": 1000},
            "election": {"radius": math.sqrt(MEAN_DEGREE / (math.pi * size))},
        }
        find_model(name).model(n_agents=size, rng=1, **values.get(name, {})).run()

    run(WARM_UP)
    time = seconds(lambda: run(size), repeats=1)
    return time, peak_memory()


def peak_memory() -> int:
    """Of this process, in bytes."""
    if sys.platform == "win32":
        return psutil.Process().memory_info().peak_wset
    if sys.platform == "linux":  # where getrusage would count the parent's peak too
        return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) * 1024
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
