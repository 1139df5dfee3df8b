"""An experiment, checked from end to end before it touches the disk."""

from collections.abc import Iterable
from numbers import Real
from pathlib import Path
from secrets import randbelow
from typing import Any

from experiments.designs.cells import check_design
from experiments.designs.grids import Grid, expand
from experiments.errors import SweepError
from experiments.running.fingerprint import fingerprint
from experiments.running.subject import Job, check_tables, find_model, implied_by
from experiments.storage import manifest
from models.parameters import SEED_LIMIT

MAX_RUNS = 10**9  # in a cell


class Experiment:
    """All that decides a sweep's results. The arguments are those of `sweep`."""

    def __init__(
        self,
        model: str,
        grid: Grid,
        out: Path,
        *,
        runs: int = 1,
        seed: int | None = None,
        paired: bool = False,
        sample: str | None = None,
        samples: int | None = None,
        agent_class: type | None = None,
        tables: Iterable[str] = (),
        collect_every: int | None = None,
    ) -> None:
        info = find_model(model)
        out = out.expanduser()
        self.out, self.paired, self.sampled = out, bool(paired), sample is not None
        self.runs = whole_number("runs", runs, 1, MAX_RUNS)
        if seed is None:
            stored = manifest.read(out)
            seed = stored["seed"] if stored else randbelow(SEED_LIMIT)
        self.seed = whole_number("seed", seed, 0, 2**63 - 1)
        if samples is not None:
            samples = whole_number("samples", samples, 1, MAX_RUNS)
        if collect_every is not None:
            collect_every = whole_number("collect_every", collect_every, 1, MAX_RUNS)

        points = expand(grid, info.parameters, sample, samples, self.seed)
        self.design = check_design(info, points, implied_by(info, agent_class))
        self.agent_class = agent_class
        reads_files = bool(self.design.inputs)
        self.job = Job(model, agent_class, check_tables(info, tables), collect_every, reads_files)
        self.sources = self.job.sources()
        if collect_every and not self.job.collects:
            raise SweepError("collect_every applies only to the tables 'steps' and 'agents'")

    def key(self, cell: int) -> str:
        """What the seeds of a cell's runs follow from."""
        return f"{self.seed} {'paired' if self.paired else self.design.cells[cell].mark}"

    def manifest(self) -> manifest.Manifest:
        own = self.agent_class
        return manifest.describe(
            self.design,
            runs=self.runs,
            seed=self.seed,
            paired=self.paired,
            tables=list(self.job.tables),
            collect_every=self.job.collect_every,
            agent_class=own and own.__qualname__,
            sources=self.sources | ({own.__qualname__: fingerprint(own)} if own else {}),
        )


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and value % 1 == 0):
        raise SweepError(f"{name}={value!r} must be a whole number from {low} to {high:,}")
    return int(value)
