"""The `sweep` command: from flags, and a file or a folder, to an experiment and an exit status."""

import pkgutil
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from experiments.cli import folder_source
from experiments.cli.announcing import announce
from experiments.cli.design_file import read_design
from experiments.cli.experiment_file import Settings, grids_of, read_settings
from experiments.designs.notation import as_axis, assignments
from experiments.designs.recipe import Recipe
from experiments.designs.sampling import Sampling
from experiments.errors import SweepError
from experiments.outputs import Outputs
from experiments.running.experiment import Experiment
from experiments.running.runner import carried_out
from experiments.running.subject import find_model, is_model
from experiments.storage import manifest

_FOR_RESULTS = {"runs", "seed", "paired", "tables", "collect_every"}
_FOR_OUTPUTS = {"baseline", "outcome", "csv", "plots"}
_FOR_ENGINES = {"workers", "scheduler", "timeout"}


def run_sweep(flags: dict[str, Any]) -> int:
    given = flags["experiment"]
    source = Path(given).expanduser()
    stored = manifest.require(source) if source.is_dir() and not is_model(given) else None
    if stored:
        settings = folder_source.settings_of(source, stored)
    elif source.suffix.lower() == ".toml":
        settings = read_settings(source)
    else:
        settings = Settings(model=given)
    if "workers" in flags or "scheduler" in flags:
        settings.workers = settings.scheduler = None
    overridden = flags.keys() & Settings.model_fields.keys()
    settings = settings.model_copy(update={name: flags[name] for name in overridden})
    wishes = {name: getattr(settings, name) for name in _FOR_OUTPUTS}

    # A finished folder is analysed as it stands, whatever has become of its code and its inputs.
    if stored and not flags["set"] and overridden <= _FOR_OUTPUTS | _FOR_ENGINES:
        with folder_source.if_finished(source, stored) as store:
            if store:
                store.finish()
                findings = Outputs(source, store.design, **wishes).write(store)
                return announce(source, stored["seed"], findings)

    experiment = _experiment(settings, flags["set"], source, stored)
    outputs = Outputs(experiment.out, experiment.fit.whole, **wishes)
    engine = {name: getattr(settings, name) for name in _FOR_ENGINES}
    with carried_out(experiment, **engine, progress=not flags["quiet"]) as store:
        return announce(experiment.out, experiment.seed, outputs.write(store))


def _experiment(
    settings: Settings, typed: list[str], source: Path, stored: manifest.Manifest | None
) -> Experiment:
    parameters = find_model(settings.model).parameters
    values = assignments("--set", typed, parameters, settings.sample is not None)
    axes = {name: as_axis(name, each) for name, each in values.items()}
    if stored:
        agent_class = _find_class(*folder_source.agent_of(source, stored, settings.agent_class))
        recipe = folder_source.recipe_of(source, stored, agent_class, axes)
    else:
        agent_class = _find_class(settings.agent_class, source.parent)
        recipe = Recipe([grid | axes for grid in grids_of(settings, parameters, source.parent)])
    if settings.design is not None:
        recipe = replace(recipe, rows=read_design(Path(settings.design), parameters))
    return Experiment(
        settings.model,
        replace(recipe, sampling=Sampling(settings.sample, settings.samples)),
        Path(settings.out or Path("results", source.stem)),
        agent_class=agent_class,
        **{name: getattr(settings, name) for name in _FOR_RESULTS},
    )


def _find_class(name: str | None, folder: Path) -> type | None:
    if name is None:
        return None
    module, _, attribute = name.partition(":")
    if not attribute or not all(map(str.isidentifier, f"{module}.{attribute}".split("."))):
        raise SweepError(f"agent class {name!r} must be MODULE:CLASS, as in my_voters:Stubborn")
    # Last on the path, so that a user's own agents.py does not hide the project's.
    sys.path += [str(folder.resolve()), str(Path.cwd())]
    try:
        return pkgutil.resolve_name(f"{module.removesuffix('.py')}:{attribute}")
    except Exception as error:
        raise SweepError(f"cannot load {name}: {type(error).__name__}: {error}") from None
