"""`sweep FOLDER`: an experiment's settings, as its own folder gives them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from experiments.cli.experiment_file import Settings
from experiments.designs.grids import meet_agents
from experiments.designs.recipe import Recipe
from experiments.designs.subject import Outline, Subject
from experiments.designs.values import as_file
from experiments.errors import SweepError
from experiments.storage import first_release, manifest
from experiments.storage.manifest import Manifest
from experiments.storage.store import Store
from models.catalog import SHIPPED


def settings_of(out: Path, stored: Manifest) -> Settings:
    names = ("model", "runs", "seed", "paired", "tables", "collect_every", "timeout", "compiled")
    settings: dict[str, Any] = {name: stored.get(name) for name in names}
    settings |= {name: (stored.get("recipe") or {}).get(name) for name in ("sample", "samples")}
    return Settings(out=str(out), **settings)


def subject_of(out: Path, stored: Manifest, typed_agent: str | None) -> Subject:
    """This runs the files of the folder's model and agent class."""
    model = stored["model"] if stored["model"] in SHIPPED else stored["model_source"]
    if not model:
        raise SweepError(
            f"{out} was made from Python, with a model that has no file of its own. "
            "Call sweep again as you did then."
        )
    agent = typed_agent or stored.get("agent_source")
    if (name := stored["agent_class"]) and not agent:
        raise SweepError(f"{out} needs its class {name}: add --agent-class MODULE:{name}")
    return Subject(model, agent)


def recipe_of(out: Path, stored: Manifest, subject: Subject) -> Recipe:
    if "recipe" not in stored:
        return first_release.recover(out, stored, subject, [])[0]
    if stored["recipe"] is None:
        raise SweepError(
            f"{out} was made from Python, with a value that it cannot keep, such as a graph. "
            "Call sweep again as you did then."
        )
    recipe = Recipe.from_json(_with_files_found(stored["recipe"], stored))
    meet_agents([*recipe.grids, *(recipe.rows or ())], subject)
    return recipe


def extended(grids: list[Mapping[str, Any]], axes: dict[str, Any]) -> list[Mapping[str, Any]]:
    """Stored grids, with the values in `axes` added to them."""
    return [
        {**grid, **{name: _extended(grid.get(name, [None]), new) for name, new in axes.items()}}
        for grid in grids
    ]


@contextmanager
def if_finished(out: Path, stored: Manifest) -> Iterator[Store | None]:
    """Hold the folder, and give its store if there is no run left to do."""
    name = stored["model"]
    with manifest.claiming(out, stored):
        design = (
            manifest.design_in(stored, Outline.from_json(name, stored["outline"]))
            if "outline" in stored
            else first_release.design_from_rows(out, stored, Subject(name))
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
