"""The `sweep` command: from flags and a file to an experiment, and on to its exit status."""

import pkgutil
import sys
from pathlib import Path
from typing import Any

from experiments.analysis.summary import Summary
from experiments.cli.experiment_file import Settings, grids_of, read_settings
from experiments.designs.grids import declaration
from experiments.designs.notation import as_axis, split_values
from experiments.errors import SweepError
from experiments.running.experiment import Experiment
from experiments.running.runner import carry_out
from experiments.running.subject import find_model
from models.parameters import Parameters


def run_sweep(flags: dict[str, Any]) -> int:
    source = Path(flags["experiment"]).expanduser()
    is_file = source.suffix.lower() == ".toml"
    settings = read_settings(source) if is_file else Settings(model=flags["experiment"])
    if "workers" in flags or "scheduler" in flags:
        settings.workers = settings.scheduler = None
    for name in flags.keys() & Settings.model_fields.keys():
        setattr(settings, name, flags[name])

    parameters = find_model(settings.model).parameters
    overrides = _axes(flags["set"], parameters, settings.sample is not None)
    experiment = Experiment(
        settings.model,
        [grid | overrides for grid in grids_of(settings, parameters, source.parent)],
        Path(settings.out or Path("results", source.stem)),
        agent_class=_find_class(settings.agent_class, source.parent),
        **settings.model_dump(
            include={"runs", "seed", "paired", "sample", "samples", "tables", "collect_every"}
        ),
    )
    engine = settings.workers, settings.scheduler, settings.timeout
    return announce(experiment, carry_out(experiment, *engine, settings.plots, not flags["quiet"]))


def announce(experiment: Experiment, summary: Summary) -> int:
    """Say where the results are, and return the exit status."""
    table, out = summary.table, experiment.out
    total = table["runs"].sum() + table["errors"].sum()
    print(f"{_counted(total, 'run')} in {_counted(len(table), 'cell')}, seed {experiment.seed}.")
    print(f"Results: {out}")
    if (out / "plots").is_dir():
        print(f"Plots:   {out / 'plots'}")
    if summary.failures:
        print(summary.failures, file=sys.stderr)
    return 1 if summary.failures else 0


def _axes(assignments: list[str], parameters: type[Parameters], sampling: bool) -> dict[str, Any]:
    values: dict[str, list[Any]] = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise SweepError(f"--set {assignment} must be NAME=VALUES, as in --set n_agents=50,100")
        declared = declaration(parameters, name.strip())
        values.setdefault(declared.name, []).extend(split_values(declared, text, sampling))
    return {name: as_axis(name, each) for name, each in values.items()}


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


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
