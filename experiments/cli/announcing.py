"""What the command says when a sweep ends."""

import sys
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.analysis.sensitivity import UNDEFINED
from experiments.outputs import Findings
from files.source import counted


def announce(out: Path, seed: int, findings: Findings) -> int:
    """Say where the results are, and return the exit status."""
    print(f"{counted(findings.runs, 'run')} in {counted(findings.cells, 'cell')}, seed {seed}.")
    if findings.indices is not None and len(findings.indices):
        print(_shares(findings.indices))
    print(f"Results: {out}")
    if (out / "plots").is_dir():
        print(f"Plots:   {out / 'plots'}")
    if findings.failures:
        print(findings.failures, file=sys.stderr)
    return 1 if findings.failures else 0


def _shares(indices: pd.DataFrame) -> str:
    """The first outcome's indices, as a small table."""
    outcome = indices["outcome"].iloc[0]
    rows = indices[indices["outcome"] == outcome].sort_values("total", ascending=False)
    if rows["total"].isna().all():
        return UNDEFINED.format(outcome)

    def shown(row: Any, index: str) -> str:
        return "{:5.2f} ({:5.2f} to {:5.2f})".format(*row[[index, f"{index}_low", f"{index}_high"]])

    width = max(len("the seed"), *map(len, rows["parameter"]))
    lines = [
        f"Shares of the variance of {outcome}, with 95% intervals:",
        f"  {'':{width}}   {'first order':24}total",
        *(
            f"  {row['parameter']:{width}}  {shown(row, 'first_order')}  {shown(row, 'total')}"
            for _, row in rows.iterrows()
        ),
        f"  {'the seed':{width}}  {'':22}  {shown(rows.iloc[0], 'seed_share')}",
    ]
    return "\n".join(lines)
