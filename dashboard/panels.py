"""What the open panel shows. It takes longer than a frame, and so is sent less often in play."""

from dataclasses import replace
from typing import Any

from dashboard import downloads, programs, wording
from dashboard.explore import Exploration, axis_in, explorable
from dashboard.listing import AGENT, listing, text_piece
from dashboard.repeat import Repeat
from dashboard.run import Run
from dashboard.study import Study
from dashboard.workbench import CODE, EXPLORE, REPEAT, WHY, Workbench
from models.parameters import ParameterError

PYTHON, SWEEP = "Copy as Python", "Copy as a sweep"
USUAL_REPEATS = 200


def panels(tab: Workbench) -> list[dict[str, Any]]:
    """One for each run. A panel that is about both has its content in the first."""
    files, name = downloads.offered(tab.stage, tab.studies), tab.focus.panel
    shared = _SHARED.get(name)
    found = []
    for place, run in enumerate(tab.stage.runs):
        agent = (
            tab.focus.agent
            if tab.focus.agent in range(len(tab.stage.scenes[place].labels))
            else None
        )
        content = (None if place else shared(tab)) if shared else _of_one_run(run, name, agent)
        found.append(
            {
                "name": name,
                "shared": bool(shared),
                "content": content,
                "step": run.model.steps,
                "agent": agent,
                "neighbors": [] if agent is None else run.view.neighbors(agent).copy(),
                "colours": {each: wording.title(each) for each in run.view.attribute_names()},
                "files": files,
            }
        )
    return found


def _of_one_run(run: Run, name: str, agent: int | None) -> Any:
    if name == WHY:
        return None if agent is None else run.view.explain(agent)
    plots = run.view.plots()
    return plots.get(name, next(iter(plots.values())))(agent)


def _repeat(tab: Workbench) -> Any:
    return tab.repeated and tab.repeated.report(tab.plan.settings.get("outcome", ""))


def _explore(tab: Workbench) -> dict[str, Any] | None:
    plan, held, outcomes = tab.plan, tab.explored, _averaged(tab)
    if not ((axis := axis_in(plan)) and outcomes):
        return None
    name, outcome = axis.declared.name, _chosen_outcome(tab)
    form = {
        "setting": name,
        "settings": {each: wording.title(each) for each in explorable(plan)},
        "span": axis.span,
        "outcome": outcome,
        "outcomes": outcomes,
        "runs": plan.runs,
    }
    if not held:
        return {"form": form}
    made = replace(held.plan, settings=held.plan.settings | {"outcome": outcome})
    variant = plan.using(name) or plan.variants[0]
    return {
        "form": form,
        "chart": held.chart(outcome, variant.text(name)),
        "points": list(map(held.title_of, held.points)),
        "done": held.done,
        "total": held.total,
        "made": {
            "link": tab.link_to(made),
            "seed": str(made.seed),
            "file_stem": downloads.stem(made),
        },
    }


def _code(tab: Workbench) -> dict[str, Any]:
    model, focus = tab.stage.runs[0].model, tab.focus
    parts = listing(tab.plan.model, model.agent_class)
    texts = {PYTHON: programs.as_python(tab.stage, tab.link_to(tab.plan))}
    study = _study_to_copy(tab)
    texts[SWEEP] = programs.as_sweep(study, tab.link_to(study.plan), _chosen_outcome(tab))
    part = focus.part if focus.part in (*parts, *texts) else next(iter(parts), PYTHON)
    pieces = [text_piece(texts[part])] if part in texts else parts[part]
    # The first class that has the verb is the one whose method runs.
    owners = [place for place, each in enumerate(pieces) if focus.verb in each.methods]
    marked = (
        [owners[0], *pieces[owners[0]].methods[focus.verb]] if owners and part == AGENT else None
    )
    return {
        "parts": list(parts),
        "programs": texts,
        "part": part,
        "pieces": pieces,
        "marked": marked,
    }


def _study_to_copy(tab: Workbench) -> Study:
    """Explore's or Repeat's, whichever was last in view, even if it has not been run."""
    if tab.focus.study == EXPLORE and (axis := axis_in(tab.plan)):
        try:
            return tab.explored or Exploration(tab.plan, axis, tab.uploads)
        except ParameterError:
            pass
    return tab.repeated or Repeat(tab.plan, USUAL_REPEATS)


def _averaged(tab: Workbench) -> dict[str, str]:
    """The titles of the outcomes that have a mean."""
    view = tab.stage.runs[0].view
    titles = view.outcome_titles(view.parameters)
    return {
        name: titles.get(name, outcome.title)
        for name, outcome in view.description.outcomes.items()
        if outcome.kind_for(view.now.get(name)) != "label"
    }


def _chosen_outcome(tab: Workbench) -> str:
    known, chosen = _averaged(tab), tab.plan.settings.get("outcome", "")
    return chosen if chosen in known else next(iter(known), "")


_SHARED = {REPEAT: _repeat, EXPLORE: _explore, CODE: _code}
