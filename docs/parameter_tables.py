"""Write each model's parameter table into the manual: `python -m docs.parameter_tables`."""

import re
from pathlib import Path

from docs.slots import fill_slots
from models.catalog import catalog
from models.network_parameters import GENERATORS
from models.parameters import Declaration, in_words

PAGES = sorted(Path(__file__).parent.glob("*.md"))
_OF_GENERATORS = {name for taken in GENERATORS.values() for name in taken}


def with_current_tables(page: str) -> str:
    return fill_slots(page, "parameters", _table)


def _table(subject: str) -> str:
    """A model's own parameters or, for "generators", those that every network model shares."""
    shared = subject == "generators"
    declared = catalog()["media-bias" if shared else subject].parameters.declarations()
    rows = [_row(each) for name, each in declared.items() if (name in _OF_GENERATORS) == shared]
    return "| Parameter | Default | Meaning | Values |\n|---|---|---|---|\n" + "".join(rows)


def _row(declared: Declaration) -> str:
    name = f"`{declared.name}`" + (f" ({declared.symbol})" if declared.symbol else "")
    default = "" if declared.default is None else f"`{declared.default!r}`"
    allowed = declared.allowed
    if declared.name == "network":
        allowed = "see [networks](python.md#networks)"
    for other, needed in declared.only.items():
        options = in_words("left out" if value is None else repr(value) for value in needed)
        allowed += f". Needs `{other}` to be {options}"
    allowed = re.sub(r"'(\w+)'", r"`\1`", allowed)
    return f"| {name} | {default} | {declared.meaning} | {allowed} |\n"


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(with_current_tables(path.read_text("utf-8")), "utf-8")
