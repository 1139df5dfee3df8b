"""All that is replicated from one paper."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import pandas as pd

from experiments.replication.claims import Claim
from experiments.replication.drawing import Plot
from experiments.replication.studies import Results, Study


@dataclass(frozen=True)
class Table:
    """Findings with too many rows for the report, which become a CSV file."""

    name: str
    caption: str
    make: Callable[[Results], pd.DataFrame]


@dataclass(frozen=True)
class Paper:
    name: str  # on the command line
    title: str
    citation: str
    remark: str  # what a reader of its results must know
    studies: Sequence[Study]
    claims: Sequence[Claim]
    plots: Sequence[Plot]
    tables: Sequence[Table] = ()
    stamp: str = ""  # printed on each figure, which may be shown without the report
