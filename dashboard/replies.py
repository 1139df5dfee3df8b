"""What the browser is told: the page around the runs, and a frame of each run."""

import inspect
import sys
from typing import Any

from dashboard import controls, downloads, limits, shelf
from dashboard.address import PRESENTATION, setting_for, write_address
from dashboard.lessons import LESSONS
from dashboard.plan import MissingFile, Plan, lowered_defaults
from dashboard.run import Run
from dashboard.uploads import tag_part
from dashboard.views.base import LONGEST_FIXED_AXIS, is_ours
from dashboard.wording import title
from dashboard.workbench import Workbench

LONGEST_HEADING = 110  # characters


def page(tab: Workbench) -> dict[str, Any]:
    """What changes only with the set-up."""
    plan, runs = tab.plan, tab.stage.runs
    return {
        "address": write_address(plan.settings),
        "link": tab.link_to(plan),
        "model": plan.name,
        "title": plan.title,
        "menu": _menu(),
        "story": _story(plan),
        "missing": plan.missing and _missing(plan.missing),
        "failure": tab.failure,
        "is_watched": shelf.is_own(plan.name),
        "form": controls.form(plan, tab.uploads) if plan.variants else None,
        "runs": [_heading(plan, run) for run in runs],
        "panels": tab.panels,
        "flips": len(plan.flips),
        "colour": plan.settings.get("colour", ""),
        "presentation": PRESENTATION,
        "frames_per_second": plan.frames_per_second,
        "largest_upload": limits.MAX_UPLOAD_BYTES,
    }


def status(tab: Workbench) -> dict[str, Any]:
    """What the transport shows, and which of its errands are unfinished."""
    stage = tab.stage
    last = max((run.model.last_step or 0 for run in stage.runs), default=0)
    studies = {"repeat": tab.repeated, "explore": tab.explored}
    going = {mode: bool(study and not study.finished) for mode, study in studies.items()}
    return {
        "step": stage.step,
        "last_step": last,
        "furthest": max(stage.furthest, stage.goal, last * (last <= LONGEST_FIXED_AXIS)),
        "goal": max(stage.goal, stage.step) if stage.is_seeking else stage.step,
        "finished": stage.finished,
        "going": going
        | {"seek": stage.is_seeking, "play": not stage.finished, "end": not stage.finished},
    }


def frame(run: Run) -> dict[str, Any]:
    """What is drawn at every step."""
    view, fork = run.view, run.setup.fork
    halted = view.halted(run.model)
    if fork and not run.model.running and view.parted_at is None and run.model.steps < fork.step:
        halted = f"The run ended before step {fork.step:,}, so it never forked."
    return {
        "step": run.model.steps,
        "paint": view.paint(),
        "readout": view.readout(),
        "halted": halted,
        "fault": run.fault,
    }


def _menu() -> list[dict[str, Any]]:
    return [
        {
            "model": model,
            "title": heading,
            "lessons": {
                name: each.title
                for name, each in LESSONS.items()
                if each.settings["model"] == model
            },
        }
        for model, heading in shelf.titles().items()
    ]


def _story(plan: Plan) -> dict[str, Any]:
    view, lesson, model = plan.view, plan.lesson, plan.model
    question, introduction, source = view.question, view.introduction, view.source
    if plan.found and not (question and is_ours(model)):
        question, introduction = _from_docstring(plan)
        source = (
            source
            or (inspect.getdoc(sys.modules[model.__module__]) if is_ours(model) else "")
            or ""
        )
    lowered = [
        f"A tab allows up to {int(text):,} for {title(name)}, where the model asks for more."
        for name, text in lowered_defaults(plan.schema).items()
    ]
    return {
        "question": lesson.question if lesson else question,
        "introduction": introduction,
        "source": source,
        "caveat": " ".join(filter(None, (view.caveat, *lowered))),
        "lesson": lesson,
        "changed": bool(lesson and lesson.is_changed_in(plan.settings)),
    }


def _from_docstring(plan: Plan) -> tuple[str, str]:
    """Its first paragraph as a heading, if that is short, and the rest."""
    text = plan.model.__doc__.partition("Parameters:")[0] if hasattr(plan.found, "model") else ""
    first, *rest = (" ".join(paragraph.split()) for paragraph in text.split("\n\n"))
    if 0 < len(first) <= LONGEST_HEADING:
        return first, " ".join(rest).strip()
    return plan.title, " ".join([first, *rest]).strip()


def _missing(missing: MissingFile) -> dict[str, str]:
    described = {"title": title(missing.parameter), "name": tag_part(missing.tag, "file_name")}
    return missing._asdict() | described | {"parameter": setting_for(missing.parameter)}


def _heading(plan: Plan, run: Run) -> dict[str, str]:
    stem = "-".join(filter(None, (downloads.stem(plan), run.setup.letter)))
    return {"caption": run.setup.caption, "file_stem": stem, "seed": str(plan.seed)}
