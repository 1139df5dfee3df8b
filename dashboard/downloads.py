"""A tab's data as files, each with the link that makes it again. The browser saves the figures."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import pandas as pd

from dashboard import limits
from dashboard.plan import Plan
from dashboard.run import Run
from dashboard.stage import Stage
from dashboard.study import Study
from dashboard.views.tables import tables
from experiments.storage.spreadsheets import write_csv

BYTE_ORDER_MARK = "\ufeff"  # without which Excel garbles accents

Linker = Callable[[Plan], str]
Studies = dict[str, Study | None]  # by the title of their tables


class Offer(NamedTuple):
    title: str
    text: Callable[[str], str]  # takes the link
    plan: Plan  # that it comes from


def offered(stage: Stage, studies: Studies) -> dict[str, str]:
    """The files that can be asked for, with their titles."""
    return {name: offer.title for name, offer in _offers(stage, studies).items()}


def file(stage: Stage, studies: Studies, link_to: Linker, name: str) -> dict[str, str]:
    if not (offer := _offers(stage, studies).get(name)):
        raise ValueError("This run has no such file.")
    step = f"-step{stage.step}" * (offer.title not in studies)
    return {"name": f"{stem(offer.plan)}{step}-{name}", "text": offer.text(link_to(offer.plan))}


def stem(plan: Plan) -> str:
    """What the names of a plan's files start with."""
    return f"{plan.name.replace('.py', '').replace(':', '-')}-seed{plan.seed}"


def as_csv(table: pd.DataFrame) -> str:
    return BYTE_ORDER_MARK + _written("table.csv", partial(write_csv, table))


def _offers(stage: Stage, studies: Studies) -> dict[str, Offer]:
    """A table holds both runs of a comparison, and each has a network of its own."""
    runs = stage.runs
    if not runs:
        return {}

    def table(title: str, makers: list[Callable[[], object]]) -> Offer:
        by_caption = {run.setup.caption: make for run, make in zip(runs, makers, strict=True)}
        return Offer(title, partial(_csv, by_caption), stage.plan)

    offers = {"result.csv": table("Settings and result", [run.result for run in runs])}
    own = [tables(run.view) for run in runs]
    for name, (title, _) in own[0].items():
        offers[f"{name}.csv"] = table(title, [each[name].columns for each in own])
    for title, study in studies.items():
        if study and study.done:
            name = f"{title.lower().replace(' ', '-')}.csv"
            offers[name] = Offer(title, partial(_csv, {"": study.table}), study.plan)
    for run in runs:
        if run.model.link_table.count:
            name = f"network {run.setup.letter}".strip()
            offer = Offer(f"N{name[1:]} for Gephi", partial(_graphml, run), stage.plan)
            offers[f"{name.replace(' ', '-')}.graphml"] = offer
    return offers


def _csv(makers: dict[str, Callable[[], object]], link: str) -> str:
    parts = {caption: pd.DataFrame(make()) for caption, make in makers.items()}
    table = pd.concat(parts, names=["run"]).reset_index("run", drop=len(parts) == 1)
    if table.size > limits.MAX_DOWNLOAD_CELLS:
        raise ValueError(
            f"That table has {table.size:,} cells, and a tab sends up to "
            f"{limits.MAX_DOWNLOAD_CELLS:,}. Run the same set-up in Python to get it."
        )
    # In a column, since a line above the header would trip whatever reads the table.
    return as_csv(table.reset_index(drop=True).assign(made_with=pd.Series([link])))


def _graphml(run: Run, link: str) -> str:
    described = f"{run.setup.caption} at step {run.model.steps}, made with {link}".strip()
    text = _written("network.graphml", run.model.export_network)
    return text.replace("<key ", f"<desc>{escape(described)}</desc>\n  <key ", 1)


def _written(name: str, write: Callable[[Path], None]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, name))
        return path.read_bytes().decode()
