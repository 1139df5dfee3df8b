"""Put a full replication's tables and figures in the manual.

python -m tests.manual.replication_tables results/replication
"""

import re
import sys
from pathlib import Path
from typing import Any

import pandas as pd
from PIL import Image

from experiments.replication import PAPERS
from experiments.replication.verdicts import VERDICTS
from tests.manual.slots import fill_slots

DOCS = Path(__file__).parents[2] / "docs"
IMAGE_WIDTH = 1100


def with_claims(page: str, claims: pd.DataFrame) -> str:
    """Each slot names a paper, or "counts"."""

    def table(subject: str) -> str:
        if subject == "counts":
            return _counts(claims)
        head = "| Source | Claim | Published | Measured (95% interval) | Runs | Verdict |\n"
        rows = claims[claims["paper"] == subject].itertuples()
        return head + "|---|---|---|---|--:|---|\n" + "".join(map(_row, rows))

    return fill_slots(page, "claims", table)


def _counts(claims: pd.DataFrame) -> str:
    lines = [["Paper", *map(str.capitalize, VERDICTS)], ["---", *["--:"] * len(VERDICTS)]]
    for name, paper in reversed(PAPERS.items()):
        verdicts = list(claims["verdict"][claims["paper"] == name])
        lines.append([paper.title, *(str(verdicts.count(verdict)) for verdict in VERDICTS)])
    return "".join(map(_line, lines))


def _row(claim: Any) -> str:
    interval = f" ({claim.interval.removesuffix(' points')})" if claim.interval else ""
    runs = f"{int(claim.runs):,}" if int(claim.runs) else ""
    verdict = f"**{claim.verdict}**" if claim.verdict == "not reproduced" else claim.verdict
    verdict += " †" if claim.standing == "calibrated" else ""
    measured = claim.measured + interval
    return _line([claim.source, claim.claim, claim.published, measured, runs, verdict])


def _line(cells: list[str]) -> str:
    return f"| {' | '.join(cells)} |\n"


def _shrink(figure: Path, to: Path) -> None:
    image = Image.open(figure).convert("RGB")
    image.thumbnail((IMAGE_WIDTH, IMAGE_WIDTH), Image.Resampling.LANCZOS)
    image.quantize(128, Image.Quantize.FASTOCTREE).save(to, optimize=True)


if __name__ == "__main__":
    out = Path(sys.argv[1])
    measured = pd.read_csv(out / "claims.csv", dtype=str, keep_default_na=False)
    for path in DOCS / "claims.md", DOCS / "replication.md":
        text = with_claims(path.read_text("utf-8"), measured)
        path.write_text(text, "utf-8")
        for image_name in re.findall(r"\]\(images/(.+?)\)", text):
            _shrink(out / "figures" / image_name, DOCS / "images" / image_name)
