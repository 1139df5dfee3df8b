"""One run's parameters, read from a browser's text and held to a tab's limits."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from dashboard import limits
from dashboard.address import Settings
from dashboard.reading import read_value
from dashboard.uploads import Reading, Upload, Uploads, columns_from
from dashboard.wording import as_text
from models.parameters import Parameter, ParameterError
from models.schema import Parameters, Schema

FILE_OPTIONS = ("network_columns", "network_part")


@dataclass(frozen=True)
class Variant:
    parameters: Any
    texts: Settings  # by parameter, with those that do not apply
    uploads: dict[str, Upload]  # by parameter
    reports: dict[str, str]  # on what was read from them

    def why_unused(self, name: str) -> str:
        is_spent_on_upload = name in FILE_OPTIONS and "network" in self.uploads
        return "" if is_spent_on_upload else self._reasons.get(name, "")

    def uses(self, name: str) -> bool:
        return not self.why_unused(name)

    def text(self, name: str) -> str:
        """The value in use, as it is typed."""
        declared = self.parameters.schema.declared[name]
        is_as_given = name in self.texts and (declared.takes_file or name in FILE_OPTIONS)
        return self.texts[name] if is_as_given else as_text(getattr(self.parameters, name))

    @property
    def used_texts(self) -> Settings:
        return {name: text for name, text in self.texts.items() if self.uses(name)}

    @cached_property
    def _reasons(self) -> dict[str, str]:
        return self.parameters.inapplicable()


def read_variant(schema: Schema, texts: Settings, uploads: Uploads) -> Variant:
    """Settings that cannot apply are left out."""
    declared = schema.declared
    files = {name: uploads[name, text] for name, text in texts.items() if (name, text) in uploads}
    values = {
        name: read_value(declared[name], text) if name in declared else text
        for name, text in texts.items()
        if name not in files
    }
    readings = {name: _read(upload, schema, values) for name, upload in files.items()}
    values |= {name: reading.content for name, reading in readings.items()}
    parameters = _parse_in_range(schema, values)
    _check_size(parameters)
    return Variant(parameters, texts, files, {name: it.report for name, it in readings.items()})


def _read(upload: Upload, schema: Schema, values: dict[str, Any]) -> Reading:
    if upload.parameter != "network":
        return upload.read()
    options = "directed", "weighted", *FILE_OPTIONS
    draft = schema.draft({name: values[name] for name in options if name in values})
    return upload.read(
        directed=draft.directed,
        weighted=draft.weighted and draft.uses_weights,
        columns=draft.network_columns and columns_from(draft.network_columns),
        part=draft.network_part,
    )


def _check_size(parameters: Parameters) -> None:
    declared = parameters.schema.declared
    for name in limits.HIGHEST.keys() & declared.keys():
        value = getattr(parameters, name)
        if isinstance(value, int | float) and value > limits.HIGHEST[name]:
            raise _out_of_range(declared[name], value)
    if hasattr(parameters, "expected_links") and parameters.expected_links() > limits.MAX_LINKS:
        raise ParameterError(
            "links",  # no parameter, so the setting that led to it gets the blame
            f"That makes about {parameters.expected_links():,.0f} links, and a tab holds "
            f"{limits.MAX_LINKS:,}. Use fewer agents or a sparser network.",
        )


def _parse_in_range(schema: Schema, values: dict[str, Any]) -> Parameters:
    """A refusal gives the limit that holds here: the tab's, or one set by the other values."""
    declared = schema.declared
    nearest = {
        name: _nearest_allowed(declared[name], value)
        for name, value in values.items()
        if isinstance(value, int | float)
    }
    beyond = [name for name in nearest if nearest[name] != values[name]]
    if not beyond:
        return schema.parse(values, leave_out=True)
    name = beyond[0]
    try:
        schema.parse(values | nearest, leave_out=True)
    except ParameterError as error:
        start = f"{name}={nearest[name]!r}"
        if str(error).startswith(start):
            problem = str(error).split(" ", 1)[1]
            raise ParameterError.bad_value(name, values[name], problem) from None
    raise _out_of_range(declared[name], values[name])


def _nearest_allowed(declared: Parameter, value: float) -> float:
    low = -math.inf if declared.low is None else declared.low
    high = limits.HIGHEST.get(declared.name, math.inf if declared.high is None else declared.high)
    return min(max(value, math.nextafter(low, high) if declared.above_low else low), high)


def _out_of_range(declared: Parameter, value: float) -> ParameterError:
    limit = _nearest_allowed(declared, value)
    if value < limit:
        problem = f"must be {'above' if declared.above_low else 'at least'} {declared.low:,}."
    elif declared.name in limits.HIGHEST:
        problem = f"is too large: a tab allows up to {limit:,}. For more, use a sweep or Python."
    else:
        problem = f"must be at most {limit:,}."
    return ParameterError.bad_value(declared.name, value, problem)
