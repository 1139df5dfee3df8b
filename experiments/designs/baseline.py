"""Pairs each cell with its baseline: the cell that is like it but for the baseline's values."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from experiments.designs.cells import Design
from experiments.designs.notation import assignments
from experiments.designs.subject import AGENT_CLASS, Outline
from experiments.designs.values import Entry
from experiments.errors import SweepError

Baseline = Mapping[str, Any] | str | list[str]  # values by name, or as "name=value"


def baseline_values(outline: Outline, baseline: Baseline) -> Mapping[str, Any]:
    if isinstance(baseline, Mapping):
        return baseline
    texts = [baseline] if isinstance(baseline, str) else baseline
    typed = assignments("baseline", texts, outline, sampling=False)
    if any(len(values) > 1 for values in typed.values()):
        raise SweepError("a baseline has one value of each parameter, as in tamper=false")
    return {name: value for name, [value] in typed.items()}


def baseline_entries(design: Design, baseline: Baseline) -> dict[str, Entry]:
    """The baseline's values as the tables show them."""
    values = baseline_values(design.outline, baseline)
    return {name: _entry(design, name, value) for name, value in values.items()}


def pair_cells(design: Design, baseline: dict[str, Entry]) -> dict[int, int | None]:
    """For each other cell's place in the design, that of its baseline, if it has one."""
    cells = [cell.entries for cell in design.cells]
    bases = [
        index
        for index, cell in enumerate(cells)
        if all(cell.get(name) == entry for name, entry in baseline.items())
    ]
    names = _names_to_match(design, baseline, [cells[index] for index in bases])

    # A parameter that is blank on either side does not apply there, so it need not match.
    def given(index: int, among: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(name for name in among if cells[index].get(name) is not None)

    kinds: dict[tuple[str, ...], list[int]] = {}
    for index in bases:
        kinds.setdefault(given(index, names), []).append(index)

    @cache
    def by_values(kind: tuple[str, ...], shared: tuple[str, ...]) -> dict[Any, list[int]]:
        found: dict[Any, list[int]] = {}
        for index in kinds[kind]:
            found.setdefault(tuple(cells[index][name] for name in shared), []).append(index)
        return found

    pairs: dict[int, int | None] = {}
    for index in sorted(set(range(len(cells))).difference(bases)):
        matches = []
        for kind in kinds:
            shared = given(index, kind)
            matches += by_values(kind, shared).get(tuple(cells[index][n] for n in shared), [])
        if len(matches) > 1:
            raise _ambiguous(design, *(cells[each] for each in matches[:2]))
        pairs[index] = matches[0] if matches else None
    if all(base is None for base in pairs.values()):
        raise SweepError("no cell differs from another only in the baseline's parameters")
    return pairs


def _names_to_match(
    design: Design, baseline: dict[str, Entry], bases: list[dict[str, Entry]]
) -> tuple[str, ...]:
    labels = [name for name in design.names if design.outline.is_label(name)]
    names = [name for name in design.names if name not in (*baseline, *labels)]
    if baseline.keys() & labels:  # the name stands for the values that all its cells share
        return tuple(name for name in names if len({cell.get(name) for cell in bases}) > 1)
    return tuple(names)


def _ambiguous(design: Design, one: dict[str, Entry], other: dict[str, Entry]) -> SweepError:
    apart = [name for name in design.names if one.get(name) != other.get(name)]
    remedy = f"Give the baseline a value of {apart[0]} too." if apart else "Remove its repeats."
    return SweepError(f"a cell would have more than one baseline. {remedy}")


def _entry(design: Design, name: str, value: Any) -> Entry:
    declared = design.outline.declaration(name)
    if name not in design.names:
        raise SweepError(f"the baseline is given by {name}, which this sweep does not vary")
    entries = list(dict.fromkeys(design.column(name)))
    if isinstance(value, Entry) and value in entries:
        return entries[entries.index(value)]
    if name == AGENT_CLASS:
        text = getattr(value, "__name__", value) or design.outline.default_agent
        value = str(text).rpartition(":")[2]
    value = declared.default if value is None else declared.checked(value)
    wanted = design.values.record(declared, value).entry
    same = [each for each in entries if each == wanted or str(each).lower() == str(wanted).lower()]
    # An experiment file's paths are stored in full, and may be named by their ends.
    ends = [each for each in entries if each in design.inputs and _ends_with(each, wanted)]
    if len(found := same or ends) != 1:
        shown = ", ".join(map(str, entries[:10])) + (", ..." if entries[10:] else "")
        raise SweepError(f"the baseline {name}={wanted} must be one of its values: {shown}")
    return found[0]


def _ends_with(path: Entry, end: Entry) -> bool:
    parts = Path(str(end)).parts
    return Path(str(path)).parts[-len(parts) :] == parts
