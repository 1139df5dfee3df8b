"""A tab's data as files, each with the link that makes it again. The browser saves the figures."""

import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple
from xml.sax.saxutils import escape

import pandas as pd

from dashboard import limits
from dashboard.repeat import Repeat
from dashboard.run import Run
from experiments.storage.spreadsheets import write_csv

BYTE_ORDER_MARK = "\ufeff"  # without which Excel garbles accents


class Offer(NamedTuple):
    title: str
    text: Callable[[str], str]  # takes the link


def offered(runs: list[Run], repeats: list[Repeat]) -> dict[str, str]:
    """The files that can be asked for, with their titles."""
    return {name: offer.title for name, offer in _offers(runs, repeats).items()}


def file(runs: list[Run], repeats: list[Repeat], link: str, name: str) -> dict[str, str]:
    offers = _offers(runs, repeats)
    if name not in offers:
        raise ValueError("This run has no such file.")
    stem = f"{runs[0].file_stem}-step{max(run.model.steps for run in runs)}"
    return {"name": f"{stem}-{name}", "text": offers[name].text(link)}


def _offers(runs: list[Run], repeats: list[Repeat]) -> dict[str, Offer]:
    """A table holds both runs of a comparison, and each has a network of its own."""
    if not runs:
        return {}

    def table(title: str, makers: list[Callable[[], object]]) -> Offer:
        return Offer(title, partial(_csv, dict(zip(runs, makers, strict=True))))

    offers = {"result.csv": table("Settings and result", [run.result for run in runs])}
    for name, (title, _) in runs[0].view.tables().items():
        offers[f"{name}.csv"] = table(title, [run.view.tables()[name].columns for run in runs])
    if any(repeat.rows for repeat in repeats):
        offers["repeats.csv"] = table("Repeated runs", [repeat.rows.copy for repeat in repeats])
    for run in runs:
        if run.model.link_table.count:
            name = f"network {run.letter}".strip()
            title = f"N{name[1:]} for Gephi"
            offers[f"{name.replace(' ', '-')}.graphml"] = Offer(title, partial(_graphml, run))
    return offers


def _csv(makers: dict[Run, Callable[[], object]], link: str) -> str:
    tables = {run.caption: pd.DataFrame(make()) for run, make in makers.items()}
    table = pd.concat(tables, names=["run"]).reset_index("run", drop=len(tables) == 1)
    if table.size > limits.MAX_DOWNLOAD_CELLS:
        raise ValueError(
            f"That table has {table.size:,} cells, and a tab sends up to "
            f"{limits.MAX_DOWNLOAD_CELLS:,}. Run the same set-up in Python to get it."
        )
    # In a column, since a line above the header would trip whatever reads the table.
    table = table.reset_index(drop=True).assign(made_with=pd.Series([link]))
    return BYTE_ORDER_MARK + _written("table.csv", partial(write_csv, table))


def _graphml(run: Run, link: str) -> str:
    described = f"{run.caption} at step {run.model.steps}, made with {link}".strip()
    text = _written("network.graphml", run.model.export_network)
    return text.replace("<key ", f"<desc>{escape(described)}</desc>\n  <key ", 1)


def _written(name: str, write: Callable[[Path], None]) -> str:
    with tempfile.TemporaryDirectory() as folder:
        write(path := Path(folder, name))
        return path.read_bytes().decode()
