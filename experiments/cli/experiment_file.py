"""An experiment's settings, as a TOML file or the command line gives them."""

import tomllib
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from experiments.designs.grids import meet_agents
from experiments.designs.notation import as_axis, located, spell_out
from experiments.designs.subject import AGENT_CLASS, Subject
from experiments.errors import SweepError
from models import user_files
from models.catalog import SHIPPED
from models.parameters import suggest

MAX_FILE_BYTES = 16 * 2**20


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)

    model: str
    parameters: dict[str, Any] | list[dict[str, Any]] = {}
    design: str | None = None
    runs: int | float = 1
    seed: int | None = None
    paired: bool = False
    sample: str | None = None
    samples: int | None = None
    agent_class: str | None = None
    compiled: bool | None = None
    tables: list[str] = []
    collect_every: int | None = None
    out: str | None = None
    workers: int | None = None
    scheduler: str | None = None
    timeout: float | None = None
    baseline: dict[str, Any] | str | list[str] | None = None
    outcome: str | None = None
    csv: bool = False
    plots: bool = True


def read_settings(path: Path) -> Settings:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise SweepError(f"{path} is over the limit of {MAX_FILE_BYTES >> 20} MB")
        settings = Settings.model_validate(tomllib.loads(path.read_text(encoding="utf-8-sig")))
    except OSError as error:
        raise SweepError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise SweepError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise SweepError(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        raise SweepError(f"{path}: {_explain(error)}") from None
    for name in ("out", "design"):
        if (given := getattr(settings, name)) is not None:
            setattr(settings, name, str(path.parent / Path(given).expanduser()))
    if settings.model not in SHIPPED:
        settings.model = user_files.located(settings.model, path.parent)
    if settings.agent_class:
        settings.agent_class = user_files.located(settings.agent_class, path.parent)
    return settings


def grids_of(settings: Settings, subject: Subject, folder: Path) -> list[dict[str, Any]]:
    """The grids, with their ranges spelled out and their files found from `folder`."""

    def axis(name: str, given: Any) -> Any:
        if name in Settings.model_fields and name not in subject.names:
            raise SweepError(f"{name} is a setting of the sweep: put it above [parameters]")
        declared, values = subject.declaration(name), []
        for item in given if isinstance(given, list) else [given]:
            if isinstance(item, str):
                item = located(declared, item, folder)
                values += spell_out(declared, item, settings.sample is not None)
            else:
                values.append(item)
        return as_axis(name, values)

    grids = [settings.parameters] if isinstance(settings.parameters, dict) else settings.parameters
    meet_agents(
        [{AGENT_CLASS: axis(AGENT_CLASS, grid.get(AGENT_CLASS))} for grid in grids], subject
    )
    return [{name: axis(name, given) for name, given in grid.items()} for grid in grids]


def _explain(error: ValidationError) -> str:
    # A misspelt name also counts as a missing one, and the misspelling is the news.
    fault = min(error.errors(), key=lambda each: each["type"] != "extra_forbidden")
    name = fault["loc"][0]
    if fault["type"] == "extra_forbidden":
        hint = suggest(name, Settings.model_fields) or " A model's own go under [parameters]."
        return f"there is no setting {name!r}.{hint}"
    if fault["type"] == "missing":
        return f"it needs a line that gives the {name}"
    return f"{name} = {fault['input']!r} is not allowed: {fault['msg'].lower()}"
