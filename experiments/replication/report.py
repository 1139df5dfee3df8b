"""Turns stored results into `claims.csv`, the figures, the tables and `report.html`."""

import base64
from collections.abc import Sequence
from pathlib import Path

import jinja2
import pandas as pd

from experiments.replication.paper import Paper
from experiments.replication.studies import Results
from experiments.replication.verdicts import VERDICTS
from experiments.storage.spreadsheets import write_csv


def write_report(papers: Sequence[Paper], results: Results) -> pd.DataFrame:
    claims = pd.DataFrame(
        {"paper": paper.name, **claim.check(results)} for paper in papers for claim in paper.claims
    )
    write_csv(claims, results.out / "claims.csv")
    images = {}
    for paper in papers:
        for plot in paper.plots:
            path = results.out / "figures" / f"{paper.name}-{plot.name}.png"
            plot.save(results, path, paper.stamp)
            images[plot] = base64.b64encode(path.read_bytes()).decode()
        for table in paper.tables:
            write_csv(table.make(results), results.out / f"{paper.name}-{table.name}.csv")
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    page = templates.get_template("report.html").render(
        papers=papers,
        results=results,
        claims=claims.to_dict("records"),
        images=images,
        verdicts=VERDICTS,
    )
    (results.out / "report.html").write_text(page, encoding="utf-8")
    return claims
