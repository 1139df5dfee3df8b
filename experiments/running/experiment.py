"""An experiment, checked from end to end before it touches the disk."""

from collections.abc import Iterable
from numbers import Real
from pathlib import Path
from secrets import randbelow
from typing import Any

from experiments.designs.cells import check_design
from experiments.designs.grids import Grid, expand
from experiments.errors import SweepError
from experiments.running.user_code import UserCode
from experiments.running.work import MESA_TABLES, Job
from experiments.storage import manifest
from models.catalog import ModelInfo, catalog
from models.parameters import SEED_LIMIT, in_words, suggest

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
        implied = {} if agent_class is None else info.model.implied_by(agent_class)
        self.design = check_design(info, points, implied)
        self.user_code = None if agent_class is None else UserCode(agent_class)
        reads_files = bool(self.design.inputs)
        self.job = Job(model, agent_class, _tables(info, tables), collect_every, reads_files)
        self.sources = self.job.sources()
        if collect_every and not self.job.collects:
            raise SweepError("collect_every applies only to the tables 'steps' and 'agents'")

    def key(self, cell: int) -> str:
        """What the seeds of a cell's runs follow from."""
        return f"{self.seed} {'paired' if self.paired else self.design.cells[cell].mark}"

    def manifest(self) -> manifest.Manifest:
        code = self.user_code
        return manifest.describe(
            self.design,
            runs=self.runs,
            seed=self.seed,
            paired=self.paired,
            tables=list(self.job.tables),
            collect_every=self.job.collect_every,
            agent_class=code and code.name,
            sources=self.sources | ({code.name: code.hash} if code else {}),
        )


def find_model(name: str) -> ModelInfo:
    if name not in catalog():
        hint = suggest(name, catalog()) or f" Choose {in_words(catalog())}."
        raise SweepError(f"there is no model {name!r}.{hint}")
    return catalog()[name]


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and value % 1 == 0):
        raise SweepError(f"{name}={value!r} must be a whole number from {low} to {high:,}")
    return int(value)


def _tables(info: ModelInfo, wanted: Iterable[str]) -> tuple[str, ...]:
    names = {wanted} if isinstance(wanted, str) else set(wanted)
    offered = (*MESA_TABLES, *info.tables)
    for name in names.difference(offered):
        hint = suggest(name, offered) or f" Choose {in_words(offered)}."
        raise SweepError(f"{info.name} has no table {name!r}.{hint}")
    return tuple(sorted(names))
