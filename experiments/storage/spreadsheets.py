"""Tables as CSV files, fit for R and Excel."""

from pathlib import Path
from typing import Any

import pandas as pd

from experiments.storage.atomic import replacing

_FORMULA_SIGNS = ("=", "+", "-", "@")


def write_csv(table: pd.DataFrame, path: Path) -> None:
    """Write a table so that a spreadsheet takes none of its text for a formula."""
    text = {name: table[name].map(_as_text) for name in table.select_dtypes(exclude="number")}
    with replacing(path) as file:
        table.assign(**text).to_csv(file, index=False, lineterminator="\r\n")


def _as_text(value: Any) -> Any:
    is_formula = isinstance(value, str) and value.lstrip().startswith(_FORMULA_SIGNS)
    return f"'{value}" if is_formula else value
