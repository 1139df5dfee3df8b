"""An experiment, checked from end to end before it touches the disk."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from pathlib import Path
from secrets import randbelow
from typing import Any

from experiments.designs.growth import Fit
from experiments.designs.recipe import Recipe
from experiments.errors import SweepError
from experiments.running.admission import admit
from experiments.running.fingerprint import fingerprint
from experiments.running.subject import Job, check_tables, find_model, implied_by
from experiments.running.work import Part
from experiments.storage import manifest
from experiments.storage.spans import Span
from models.parameters import SEED_LIMIT

MAX_RUNS = 10**9  # in a cell


class Experiment:
    """All that decides a sweep's results. The keywords are those of `sweep`."""

    def __init__(
        self,
        model: str,
        recipe: Recipe,
        out: Path,
        *,
        runs: int = 1,
        seed: int | None = None,
        paired: bool = False,
        agent_class: type | None = None,
        tables: Iterable[str] = (),
        collect_every: int | None = None,
    ) -> None:
        info = find_model(model)
        self.out, self.paired, self.agent_class = out.expanduser(), bool(paired), agent_class
        self.stored = manifest.read(self.out)
        self.runs = whole_number("runs", runs, 1, MAX_RUNS)
        if seed is None:
            seed = self.stored["seed"] if self.stored else randbelow(SEED_LIMIT)
        self.seed = whole_number("seed", seed, 0, 2**63 - 1)
        if collect_every is not None:
            collect_every = whole_number("collect_every", collect_every, 1, MAX_RUNS)
        if (samples := recipe.sampling.samples) is not None:
            samples = whole_number("samples", samples, 1, MAX_RUNS)
        if paired and recipe.sampling.is_saltelli:
            raise SweepError(
                "a sensitivity analysis cannot be paired: with the same seeds in every cell, "
                "their share of the variance would pass for the parameters'"
            )

        self.recipe = replace(recipe, sampling=recipe.sampling._replace(samples=samples))
        implied = implied_by(info, agent_class)
        self.wanted = self.recipe.design(info, self.seed, implied)
        reads_files = bool(self.wanted.inputs)
        self.job = Job(model, agent_class, check_tables(info, tables), collect_every, reads_files)
        if collect_every and not self.job.collects:
            raise SweepError("collect_every applies only to the tables 'steps' and 'agents'")
        self.sources = self.job.sources()

        self.fit = Fit(self.wanted, self.wanted.numbers)
        if self.stored:
            self.fit = admit(self.out, self.stored, self._settings(), self.wanted, implied)
        self._cells = dict(zip(self.fit.asked, self.wanted.cells, strict=True))

    def asked(self) -> list[Span]:
        return [Span(cell, 0, self.runs) for cell in self.fit.asked]

    def can_run(self, span: Span) -> bool:
        return span.cell in self._cells

    def part(self, span: Span) -> Part:
        cell = self._cells[span.cell]
        return Part(span, cell.parameters, f"{self.seed} {'paired' if self.paired else cell.mark}")

    def code(self) -> manifest.Manifest:
        """The part of a manifest that records what the runs are made by."""
        own = self.agent_class
        hashes = self.sources | ({own.__qualname__: fingerprint(own)} if own else {})
        return {"sources": hashes, **manifest.environment()}

    def description(self) -> manifest.Manifest:
        """The part that records what the folder holds, and how to go on with it."""
        stored = self.stored or {}
        described = {
            "format_version": manifest.FORMAT_VERSION,
            **self._settings(),
            "runs": max(self.runs, stored.get("runs", 0)),
        }
        if self.fit.is_part:
            return described
        return described | {
            "agent_source": self.agent_class and _source_of(self.agent_class),
            "working_folder": str(Path.cwd()),
            "recipe": self.recipe.as_json(self.wanted.info.parameters),
            **manifest.describe(self.fit.whole),
        }

    def _settings(self) -> manifest.Manifest:
        return {
            "model": self.job.model,
            "seed": self.seed,
            "paired": self.paired,
            "tables": list(self.job.tables),
            "collect_every": self.job.collect_every,
            "agent_class": self.agent_class and self.agent_class.__qualname__,
        }


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and value % 1 == 0):
        raise SweepError(f"{name}={value!r} must be a whole number from {low} to {high:,}")
    return int(value)


def _source_of(users_class: type) -> list[str] | None:
    """MODULE:CLASS and the folder to import it from, unless it lives in a script or a function."""
    module, name = users_class.__module__, users_class.__qualname__
    file = getattr(sys.modules.get(module), "__file__", None)
    if file is None or module == "__main__" or "<" in name:
        return None
    depth = module.count(".") + (Path(file).stem == "__init__")
    return [f"{module}:{name}", str(Path(file).resolve().parents[depth])]
