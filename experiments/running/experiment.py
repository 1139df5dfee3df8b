"""An experiment, checked from end to end before it touches the disk."""

from collections.abc import Iterable
from dataclasses import replace
from numbers import Real
from pathlib import Path
from secrets import randbelow
from typing import Any

from experiments.code import patches
from experiments.code.fingerprint import fingerprint
from experiments.code.sources import source_hashes
from experiments.designs.growth import Fit
from experiments.designs.recipe import Recipe
from experiments.designs.subject import Subject
from experiments.digest import digest
from experiments.errors import SweepError
from experiments.running.admission import admit
from experiments.running.job import Job
from experiments.running.work import Part, seed_key
from experiments.storage import manifest
from experiments.storage.spans import Span
from models.parameters import SEED_LIMIT
from models.user_files import reference_to

MAX_RUNS = 10**9  # in a cell


class Experiment:
    """All that decides a sweep's results. The keywords are those of `sweep`."""

    def __init__(
        self,
        subject: Subject,
        recipe: Recipe,
        out: Path,
        *,
        runs: int = 1,
        seed: int | None = None,
        paired: bool = False,
        tables: Iterable[str] = (),
        collect_every: int | None = None,
        compiled: bool | None = None,
    ) -> None:
        self.subject, self.out, self.paired = subject, out.expanduser(), bool(paired)
        self.stored = manifest.read(self.out)
        self.runs = whole_number("runs", runs, 1, MAX_RUNS)
        if seed is None:
            seed = self.stored["seed"] if self.stored else randbelow(SEED_LIMIT)
        self.seed = whole_number("seed", seed, 0, 2**63 - 1)
        if collect_every is not None:
            collect_every = whole_number("collect_every", collect_every, 1, MAX_RUNS)
        if (samples := recipe.sampling.samples) is not None:
            samples = whole_number("samples", samples, 1, MAX_RUNS)
        if not isinstance(compiled, bool | None):
            raise SweepError(f"compiled={compiled!r} must be True, False or None")
        if paired and recipe.sampling.is_saltelli:
            raise SweepError(
                "a sensitivity analysis cannot be paired: with the same seeds in every cell, "
                "their share of the variance would pass for the parameters'"
            )

        self.recipe = replace(recipe, sampling=recipe.sampling._replace(samples=samples))
        self.wanted = self.recipe.design(subject, self.seed)
        self.job = Job(
            subject.model,
            subject.agent_classes,
            subject.check_tables(tables),
            collect_every,
            compiled,
            reads_files=bool(self.wanted.inputs),
        )
        if collect_every and not self.job.collects:
            raise SweepError("collect_every applies only to the tables 'steps' and 'agents'")
        self.inventory = patches.inventory(self.job.modules())

        self.fit = Fit(self.wanted, self.wanted.numbers)
        if self.stored:
            self.fit = admit(self.out, self.stored, self._settings(), self.wanted, subject)
        self._cells = dict(zip(self.fit.asked, self.wanted.cells, strict=True))

    def asked(self) -> list[Span]:
        return [Span(cell, 0, self.runs) for cell in self.fit.asked]

    def can_run(self, span: Span) -> bool:
        return span.cell in self._cells

    def part(self, span: Span) -> Part:
        cell = self._cells[span.cell]
        key = seed_key(self.seed, "" if self.paired else cell.seed_mark)
        return Part(span, cell.parameters, cell.agent, key)

    def code(self) -> manifest.Manifest:
        """The part of a manifest that records what the runs are made by."""
        hashes = source_hashes(self.job.modules())
        hashes |= {name: digest(sorted(each.items())) for name, each in self.inventory.items()}
        hashes |= {each.__name__: fingerprint(each) for each in self.job.users_classes}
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
            "model_source": reference_to(self.subject.model),
            "agent_source": self.subject.agent_class and reference_to(self.subject.agent_class),
            "working_folder": str(Path.cwd()),
            "recipe": self.recipe.as_json(self.subject),
            **manifest.describe(self.fit.whole),
        }

    def _settings(self) -> manifest.Manifest:
        return {
            "model": self.subject.name,
            "seed": self.seed,
            "paired": self.paired,
            "tables": list(self.job.tables),
            "collect_every": self.job.collect_every,
            "agent_class": self.subject.agent_class and self.subject.agent_class.__qualname__,
        }


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    is_number = isinstance(value, Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high and value % 1 == 0):
        raise SweepError(f"{name}={value!r} must be a whole number from {low} to {high:,}")
    return int(value)
