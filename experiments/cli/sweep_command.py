"""The `sweep` command: from flags, and a file or a folder, to an experiment and an exit status."""

from pathlib import Path
from typing import Any

from experiments.cli import folder_source
from experiments.cli.announcing import announce
from experiments.cli.design_file import read_design
from experiments.cli.experiment_file import Settings, grids_of, read_settings
from experiments.cli.model_help import model_help
from experiments.designs.grids import meet_agents
from experiments.designs.notation import as_axis, assignments
from experiments.designs.recipe import Recipe
from experiments.designs.sampling import Sampling
from experiments.designs.subject import AGENT_CLASS, Subject
from experiments.outputs import Outputs
from experiments.running.experiment import Experiment
from experiments.running.runner import carried_out
from experiments.storage import manifest
from models import user_files
from models.catalog import SHIPPED

_FOR_RUNS = {"runs", "seed", "paired", "tables", "collect_every", "compiled"}
_FOR_OUTPUTS = {"baseline", "outcome", "csv", "plots"}
_FOR_ENGINES = {"workers", "scheduler", "timeout"}


class SweepCommand:
    def __init__(self, flags: dict[str, Any]) -> None:
        given, self._flags = flags["experiment"], flags
        self._source = source = Path(given).expanduser()
        is_folder = source.is_dir() and given not in SHIPPED
        self._stored = manifest.require(source) if is_folder else None
        if self._stored:
            settings = folder_source.settings_of(source, self._stored)
        elif source.suffix.lower() == ".toml":
            settings = read_settings(source)
        else:
            settings = Settings(model=given)
        if "workers" in flags or "scheduler" in flags:
            settings.workers = settings.scheduler = None
        self._overridden = flags.keys() & Settings.model_fields.keys()
        self._settings = settings.model_copy(update={n: flags[n] for n in self._overridden})

    def help(self) -> str:
        return model_help(self._plan()[0])

    def run(self) -> int:
        source, stored, wishes = self._source, self._stored, self._among(_FOR_OUTPUTS)
        # A finished folder is analysed as it stands, whatever has become of its code and inputs.
        if stored and not self._flags["set"] and self._overridden <= _FOR_OUTPUTS | _FOR_ENGINES:
            with folder_source.if_finished(source, stored) as store:
                if store:
                    store.finish()
                    findings = Outputs(source, store.design, **wishes).write(store)
                    return announce(source, stored["seed"], findings)

        experiment = Experiment(*self._plan(), self._out(), **self._among(_FOR_RUNS))
        outputs = Outputs(experiment.out, experiment.fit.whole, **wishes)
        progress = not self._flags["quiet"]
        with carried_out(experiment, **self._among(_FOR_ENGINES), progress=progress) as store:
            return announce(experiment.out, experiment.seed, outputs.write(store))

    def _among(self, names: set[str]) -> dict[str, Any]:
        return {name: getattr(self._settings, name) for name in names}

    def _out(self) -> Path:
        place, class_name = user_files.split(self._flags["experiment"])
        return Path(self._settings.out or Path("results", class_name or place.stem))

    def _plan(self) -> tuple[Subject, Recipe]:
        source, stored, settings = self._source, self._stored, self._settings
        if stored:
            subject = folder_source.subject_of(source, stored, settings.agent_class)
        else:
            subject = Subject(settings.model, settings.agent_class)
        # Agent classes come first, as they may declare the other names.
        typed = self._flags["set"]
        classes = [each for each in typed if each.partition("=")[0].strip() == AGENT_CLASS]
        meet_agents([self._axes(classes, subject)], subject)
        rows = None if settings.design is None else read_design(Path(settings.design), subject)
        if stored:
            held = folder_source.recipe_of(source, stored, subject)
            grids = folder_source.extended(held.grids, self._axes(typed, subject))
            rows = held.rows if rows is None else rows
        else:
            own = grids_of(settings, subject, source.parent)
            grids = [grid | self._axes(typed, subject) for grid in own]
        recipe = Recipe(grids, rows, Sampling(settings.sample, settings.samples))
        return subject, recipe.with_baseline(settings.baseline, subject)

    def _axes(self, typed: list[str], subject: Subject) -> dict[str, Any]:
        values = assignments("--set", typed, subject, self._settings.sample is not None)
        return {name: as_axis(name, each) for name, each in values.items()}
