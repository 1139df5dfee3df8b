"""Regenerates the three papers' figures and tests their claims.

Each paper's folder has its `studies` (the sweeps), its `claims` and its `figures`.
"""

import os
from collections.abc import Sequence
from pathlib import Path

import pandas as pd

from experiments import SweepError
from experiments.replication import echo_chamber, election, media_bias
from experiments.replication.report import write_report
from experiments.replication.studies import Results
from experiments.replication.verdicts import VERDICTS
from models.parameters import in_words, suggest

__all__ = ["PAPERS", "replicate"]

DEFAULT_SEED = 1
PAPERS = {paper.name: paper for paper in (election.PAPER, echo_chamber.PAPER, media_bias.PAPER)}


def replicate(
    papers: Sequence[str] = (),
    *,
    full: bool = False,
    out: str | os.PathLike[str],
    workers: int | None = None,
    scheduler: str | None = None,
    seed: int | None = None,
) -> pd.DataFrame:
    """Write `report.html`, `claims.csv`, the figures and the tables to `out`; return the claims.

    papers: names from `PAPERS`; none means all.
    full: use the full scale. Runs that `out` already holds are not done again.
    workers, scheduler: as for `sweep`.
    """
    names = [papers] if isinstance(papers, str) else list(papers)
    for name in names:
        if name not in PAPERS:
            hint = suggest(name, PAPERS) or f" Choose {in_words(PAPERS)}."
            raise SweepError(f"there is no paper {name!r}.{hint}")
    chosen = [paper for name, paper in PAPERS.items() if name in names or not names]
    results = Results(Path(out).expanduser(), full=full)
    studies = [study for paper in chosen for study in paper.studies]
    for number, study in enumerate(studies, start=1):
        print(f"Study {number} of {len(studies)}: {study.model}/{study.name}", flush=True)
        results.gather(study, DEFAULT_SEED if seed is None else seed, workers, scheduler)
    print("Testing the claims and drawing the figures.", flush=True)
    claims = write_report(chosen, results)
    counts = ", ".join(f"{(claims['verdict'] == verdict).sum()} {verdict}" for verdict in VERDICTS)
    print(f"Of {len(claims)} claims: {counts}. See {results.out / 'report.html'}")
    return claims
