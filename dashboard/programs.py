"""Programs that make the screen again: its runs in Python, and Repeat or Explore as a sweep.

A user's text gets into one only through `repr`.
"""

import math
from enum import Enum
from typing import Any

from dashboard import shelf
from dashboard.explore import Exploration
from dashboard.plan import Plan
from dashboard.setups import Setup
from dashboard.stage import Stage
from dashboard.study import Study
from dashboard.uploads import columns_from
from dashboard.variants import FILE_OPTIONS, Variant

WIDTH = 92  # characters, past which a call is written one argument to a line

Sources = dict[str, str]  # Python's text for each keyword


def as_python(stage: Stage, link: str) -> str:
    plan, setups = stage.plan, [run.setup for run in stage.runs]
    names = ["a", "b"] if len(setups) > 1 else ["model"]
    lines = [*_opening(setups, link), *_imports(plan), ""]
    for name, run in zip(names, stage.runs, strict=True):
        setup, steps = run.setup, run.model.steps
        lines += _flipping(setup)
        keywords = _keywords(setup) | {"rng": str(plan.seed)}
        lines += _call(f"{name} = {_class_name(plan)}", keywords)
        if setup.fork and steps >= setup.fork.step:
            lines += [f"{name}.run({setup.fork.step})"] * bool(setup.fork.step)
            lines += [*_call(f"{name} = {name}.branch", _changes(setup)), *_picking(name, setup)]
            steps -= setup.fork.step
        lines += [f"{name}.run({steps})"] * bool(steps)
        lines += [f"print({name}.summary())", ""]
    return "\n".join(lines)


def as_sweep(study: Study, link: str, outcome: str) -> str:
    """`a` and `b` come out as tables with a row for each run."""
    plan = study.plan
    is_curve = isinstance(study, Exploration)
    points = study.points if isinstance(study, Exploration) else {"": study.cells}
    curves = [[cell.setup for cell in cells] for cells in zip(*points.values(), strict=True)]
    varied = study.axis.declared.name if isinstance(study, Exploration) else ""
    is_forked = any(setups[0].fork for setups in curves)
    lines = _opening([setups[0] for setups in curves], link)
    lines += ["import pandas as pd", ""] * is_forked + ["from experiments import sweep"]
    lines += ["from experiments.statistics import difference_interval"] * (
        len(curves) > 1 and not is_curve
    )
    lines += [*_imports(plan), ""]
    lines += _forked_run(curves[1][0]) if is_forked else []
    body = []
    for name, setups in zip("ab", curves, strict=False):
        body += _flipping(setups[0])
        body += _forks(setups) if setups[0].fork else _sweep(name, study, setups)
        is_grouped = len(set(setups)) > 1 or (varied and setups[0].variant.uses(varied))
        grouped = f"{name}.groupby({varied!r})" if is_grouped else name
        body += [f"print({grouped}[{outcome!r}].mean())" if outcome else f"print({name})", ""]
    if len(curves) > 1 and not is_curve and outcome:
        body += [f"print(difference_interval(b[{outcome!r}], a[{outcome!r}], paired=True))", ""]
    return "\n".join(
        [*lines, 'if __name__ == "__main__":', *(line and f"    {line}" for line in body)]
    )


def _sweep(name: str, study: Study, setups: list[Setup]) -> list[str]:
    """A sweep leaves out, cell by cell, whatever cannot apply."""
    grid: dict[str, dict[str, None]] = {}
    for setup in setups:
        for keyword, source in _keywords(setup).items():
            grid.setdefault(keyword, {})[source] = None
    rows = [f"    {keyword!r}: [{', '.join(values)}]," for keyword, values in grid.items()]
    options = f"runs={study.total}, seed={study.plan.seed}, paired=True"
    written = ["grid = {", *rows, "}"] if rows else ["grid = {}"]
    return [*written, f"{name} = sweep({_class_name(study.plan)}, grid, {options})"]


def _forked_run(setup: Setup) -> list[str]:
    step = setup.fork.step if setup.fork else 0
    return [
        "",
        "def forked_run(seed, settings, changes):",
        f"    model = {_class_name(setup.plan)}(**settings, rng=int(seed))",
        f"    model.run({step})",
        f"    if model.steps == {step}:  # or else it has ended before the fork",
        "        model = model.branch(**changes)",
        *(f"        {line}" for line in _picking("model", setup)),
        "    model.run()",
        "    return settings | changes | model.summary()",
        "",
        "",
    ]


def _forks(setups: list[Setup]) -> list[str]:
    """A sweep cannot change a run part way, so these are run one by one, from its seeds."""
    cells = [
        f"    ({_mapping(_keywords(it))}, {_mapping(_changes(it))}),"
        for it in dict.fromkeys(setups)
    ]
    runs = 'forked_run(seed, *cell) for cell in cells for seed in a["seed"].unique()'
    return ["cells = [", *cells, "]", f"b = pd.DataFrame({runs})"]


def _opening(setups: list[Setup], link: str) -> list[str]:
    plan = setups[0].plan
    files = [each.file_name for setup in setups for each in setup.variant.uploads.values()]
    files = [plan.name.partition(":")[0]] * shelf.is_own(plan.name) + files
    needed = ", ".join(map(repr, dict.fromkeys(files)))
    lines = [f"# Made with Opinion Lab: {ascii(link)[1:-1]}"]
    return [*lines, *[f"# Run it in a folder that holds {needed}."] * bool(files), ""]


def _imports(plan: Plan) -> list[str]:
    if not shelf.is_own(plan.name):
        return [f"from models import {_class_name(plan)}"]
    found = f"{_class_name(plan)} = find_model({plan.name!r}).model"
    return ["from models.catalog import find_model", "", found]


def _class_name(plan: Plan) -> str:
    return "Model" if shelf.is_own(plan.name) else plan.model.__name__


def _flipping(setup: Setup) -> list[str]:
    plan = setup.plan
    if not plan.flips:
        return []
    keywords = _given(setup.starting) | {"rng": str(plan.seed)}
    lines = [*_call(f"unflipped = {_class_name(plan)}", keywords)]
    lines += ["graph = unflipped.grid.network().to_graph()", "nodes = list(graph)"]
    return lines + [f'graph.edges[nodes[{a}], nodes[{b}]]["sign"] *= -1' for a, b in plan.flips]


def _keywords(setup: Setup) -> Sources:
    given, plan = _given(setup.starting), setup.plan
    if not plan.flips:
        return given
    given = {name: source for name, source in given.items() if setup.parameters.given(name)}
    given |= {"network": "graph"} | ({"directed": "True"} if setup.parameters.directed else {})
    return given | {
        name: f"unflipped.parameters.{attribute}"
        for name, attribute in plan.view.tied_to_network.items()
        if setup.parameters.given(name)
    }


def _given(variant: Variant) -> Sources:
    values = variant.parameters.as_given()
    if "network" in variant.uploads:
        columns, part = map(variant.texts.get, FILE_OPTIONS)
        options = zip(FILE_OPTIONS, (columns and columns_from(columns), part), strict=True)
        values |= {name: value for name, value in options if value}
    return {name: _source(variant, name, value) for name, value in values.items()}


def _changes(setup: Setup) -> Sources:
    changes = setup.fork.changes if setup.fork else {}
    return {name: _source(setup.variant, name, value) for name, value in changes.items()}


def _picking(name: str, setup: Setup) -> list[str]:
    if not (setup.fork and setup.fork.picked):
        return []
    labels = [setup.parameters.labels[place] for place in setup.fork.picked]
    picked = f"map({name}.agent_at, {labels!r})"
    if not all(type(label) in (int, str) for label in labels):
        picked = f"[{name}.agents[place] for place in {list(setup.fork.picked)}]"
    return [f"{name}.intervene({setup.fork.intervention!r}, {picked})"]


def _source(variant: Variant, name: str, value: Any) -> str:
    if name in variant.uploads:
        file = variant.uploads[name].file_name
        return repr(file if "." in file and file[0] != "~" else f"./{file}")
    if isinstance(value, Enum):
        return repr(value.name)
    if isinstance(value, float) and math.isinf(value):
        return f"float({str(value)!r})"
    if isinstance(value, str | int | float | list | dict | None):
        return repr(value)
    declared = variant.parameters.schema.declared[name]
    which = f"choices[{declared.choices.index(value)}]" if value in declared.choices else "default"
    return f"Model.describe().schema.declared[{name!r}].{which}"


def _call(start: str, keywords: Sources) -> list[str]:
    arguments = [f"{name}={source}" for name, source in keywords.items()]
    if len(line := f"{start}({', '.join(arguments)})") <= WIDTH:
        return [line]
    return [f"{start}(", *(f"    {argument}," for argument in arguments), ")"]


def _mapping(keywords: Sources) -> str:
    return f"dict({', '.join(f'{name}={source}' for name, source in keywords.items())})"
