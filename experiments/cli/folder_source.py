"""`sweep FOLDER`: an experiment's settings, as its own folder gives them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from experiments.cli.experiment_file import Settings
from experiments.designs.recipe import Recipe
from experiments.designs.values import as_file
from experiments.errors import SweepError
from experiments.running.subject import find_model, implied_by
from experiments.storage import first_release, manifest
from experiments.storage.manifest import Manifest
from experiments.storage.store import Store


def settings_of(out: Path, stored: Manifest) -> Settings:
    names = ("model", "runs", "seed", "paired", "tables", "collect_every", "timeout")
    settings: dict[str, Any] = {name: stored.get(name) for name in names}
    settings |= {name: (stored.get("recipe") or {}).get(name) for name in ("sample", "samples")}
    return Settings(out=str(out), **settings)


def agent_of(out: Path, stored: Manifest, typed: str | None) -> tuple[str | None, Path]:
    """The agent class's name, and the folder to import it from."""
    if typed or not stored["agent_class"]:
        return typed, Path()
    if not stored.get("agent_source"):
        name = stored["agent_class"]
        raise SweepError(f"{out} needs its class {name}: add --agent-class MODULE:{name}")
    name, folder = stored["agent_source"]
    return name, Path(folder)


def recipe_of(
    out: Path, stored: Manifest, agent_class: type | None, axes: dict[str, Any]
) -> Recipe:
    """The stored recipe, with the values in `axes` added to it."""
    info = find_model(stored["model"])
    if "recipe" not in stored:
        recipe, _ = first_release.recover(out, stored, info, implied_by(info, agent_class), [])
    elif stored["recipe"] is None:
        raise SweepError(
            f"{out} was made from Python, with a value that it cannot keep, such as a graph. "
            "Call sweep again as you did then."
        )
    else:
        recipe = Recipe.from_json(_with_files_found(stored["recipe"], stored))
    grids = [
        {**grid, **{name: _extended(grid.get(name, [None]), new) for name, new in axes.items()}}
        for grid in recipe.grids
    ]
    return replace(recipe, grids=[*grids])


@contextmanager
def if_finished(out: Path, stored: Manifest) -> Iterator[Store | None]:
    """Hold the folder, and give its store if there is no run left to do."""
    info = find_model(stored["model"])
    with manifest.claiming(out, stored):
        design = (
            manifest.design_in(stored, info)
            if "design" in stored
            else first_release.design_from_rows(out, stored, info)
        )
        store = design and Store(out, design, tuple(stored["tables"]))
        yield store if store and store.has_all(stored["runs"]) else None


def _extended(old: Any, new: Any) -> Any:
    if not (isinstance(old, list) and isinstance(new, list)):
        return new  # bounds, which cannot be added to
    typed = set(map(str, new))
    return [*(value for value in old if str(value) not in typed), *new]


def _with_files_found(value: Any, stored: Manifest) -> Any:
    """Input files that are not found from here are looked for from where the sweep began."""
    if isinstance(value, dict):
        return {name: _with_files_found(each, stored) for name, each in value.items()}
    if isinstance(value, list):
        return [_with_files_found(each, stored) for each in value]
    is_lost = value in stored["inputs"] and not as_file(value)
    return str(Path(stored["working_folder"], value)) if is_lost else value
