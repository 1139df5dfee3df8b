"""Write the parameter tables into the manual: `python -m tests.manual.parameter_tables`.

A slot names a model, or a group of the parameters that the models share.
"""

import re
from pathlib import Path

from experiments.cli.model_help import conditions
from models import interventions
from models.catalog import find_model
from models.network_parameters import NetworkChoices
from models.parameters import Parameter, in_words
from tests.manual.slots import fill_slots

PAGES = sorted(Path(__file__).parents[2].glob("docs/*.md"))

# `network`, `n_agents` and `intervention` stay with each model, as their values differ.
SHARED = {
    "generators": vars(NetworkChoices).keys() - {"network", "n_agents"},
    "interventions": set(interventions.NAMES) - {"intervention"},
}


def with_current_tables(page: str) -> str:
    return fill_slots(page, "parameters", _table)


def _table(subject: str) -> str:
    declared = find_model("media-bias" if subject in SHARED else subject).model.describe()
    declared = declared.schema.declared
    names = SHARED.get(subject) or set(declared).difference(*SHARED.values())
    rows = [_row(each) for name, each in declared.items() if name in names]
    return "| Parameter | Default | Meaning | Values |\n|---|---|---|---|\n" + "".join(rows)


def _row(declared: Parameter) -> str:
    name = f"`{declared.name}`" + (f" ({declared.symbol})" if declared.symbol else "")
    default = "" if declared.default is None else f"`{declared.default!r}`"
    allowed = declared.allowed
    if declared.name == "network":
        allowed = "see [networks](python.md#networks)"
    if declared.name not in SHARED["interventions"]:  # which need any one of a model's own
        for other, needed in conditions(declared).items():
            options = in_words("left out" if value is None else repr(value) for value in needed)
            allowed += f". Needs `{other}` to be {options}"
    meaning, allowed = (re.sub(r"'(\w+)'", r"`\1`", text) for text in (declared.meaning, allowed))
    return f"| {name} | {default} | {meaning} | {allowed} |\n"


if __name__ == "__main__":
    for path in PAGES:
        path.write_text(with_current_tables(path.read_text("utf-8")), "utf-8")
