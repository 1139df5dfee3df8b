"""What the browser is told: the page around the runs, a frame of each run, and its open panel."""

from itertools import zip_longest
from typing import Any

from dashboard import controls, downloads, limits
from dashboard.address import PRESENTATION, write_address
from dashboard.lessons import LESSONS
from dashboard.plan import MissingFile, Plan
from dashboard.repeat import Repeat
from dashboard.run import Run
from dashboard.tab import REPEAT, WHY, Focus, Tab
from dashboard.uploads import tag_part
from dashboard.wording import title
from models.catalog import SHIPPED


def page(tab: Tab) -> dict[str, Any]:
    """What changes only with the set-up."""
    plan = tab.plan
    return {
        "address": write_address(plan.settings),
        "link": tab.links[0],
        "model": plan.info.name,
        "title": plan.info.title,
        "menu": _menu(),
        "story": _story(plan),
        "missing": plan.missing and _missing(plan.missing),
        "form": controls.form(plan, tab.uploads) if tab.runs else None,
        "runs": [_heading(tab, run) for run in tab.runs],
        "panels": tab.panels,
        "flips": len(plan.flips),
        "presentation": PRESENTATION,
        "frames_per_second": plan.frames_per_second,
        "largest_upload": limits.MAX_UPLOAD_BYTES,
    }


def frames(tab: Tab) -> list[dict[str, Any]]:
    """What is drawn at every step."""
    return [
        {
            "step": run.model.steps,
            "last_step": run.model.last_step,
            "finished": run.finished,
            "repeating": any(not repeat.finished for repeat in tab.repeats),
            "paint": run.view.paint(),
            "readout": run.view.readout(),
            "halted": run.view.halted(),
        }
        for run in tab.runs
    ]


def panels(tab: Tab) -> list[dict[str, Any]]:
    """What takes longer to work out and to draw, and so is sent less often during play."""
    files = downloads.offered(tab.runs, tab.repeats)
    return [
        _panel(run, repeat, tab.focus) | {"files": files}
        for run, repeat in zip_longest(tab.runs, tab.repeats)
    ]


def _panel(run: Run, repeat: Repeat | None, focus: Focus) -> dict[str, Any]:
    view = run.view
    agent = focus.agent if focus.agent in range(len(run.scene.labels)) else None
    content: Any
    if focus.panel == WHY:
        content = None if agent is None else view.explain(agent)
    elif focus.panel == REPEAT:
        content = repeat and repeat.report()
    else:
        content = view.plots()[focus.panel](agent)
    return {
        "name": focus.panel,
        "content": content,
        "step": run.model.steps,
        "agent": agent,
        "neighbors": [] if agent is None else view.neighbors(agent),
    }


def _menu() -> list[dict[str, Any]]:
    return [
        {
            "model": model,
            "title": info.title,
            "lessons": {
                name: each.title
                for name, each in LESSONS.items()
                if each.settings["model"] == model
            },
        }
        for model, info in SHIPPED.items()
    ]


def _story(plan: Plan) -> dict[str, Any]:
    view, lesson = plan.view, plan.lesson
    return {
        "question": (lesson or view).question or plan.info.title,
        "introduction": view.introduction,
        "source": view.source,
        "caveat": view.caveat,
        "lesson": lesson,
        "changed": bool(lesson and lesson.is_changed_in(plan.settings)),
    }


def _missing(missing: MissingFile) -> dict[str, str]:
    described = {"title": title(missing.parameter), "name": tag_part(missing.tag, "file_name")}
    return missing._asdict() | described


def _heading(tab: Tab, run: Run) -> dict[str, str]:
    stem = "-".join(filter(None, (run.file_stem, run.letter)))
    return {"caption": run.caption, "file_stem": stem, "seed": str(tab.plan.seed)}
