"""Whether a translation still applies. This is asked at every call, so it must be quick."""

import operator
from collections.abc import Callable
from itertools import repeat
from types import SimpleNamespace
from typing import Any

from engine.compiler.fields import field_kind, signature
from engine.compiler.values import Held
from engine.compiler.world import World
from engine.kinds import wider
from engine.population import UNSET, Population


class Guards:
    """`plain` and `others` are the fields whose values `read` gives, in that order."""

    def __init__(self, world: World) -> None:
        self._constants = world.roots.constants
        self._class_attributes = list(zip(*world.seen_attributes.values(), strict=True))
        self._items = list(world.seen_items.values())
        self._lengths = list(world.seen_lengths.values())
        self._not_overridden = [
            (operator.attrgetter(path), names) for path, names in world.not_overridden.items()
        ]
        attributes = world.attributes.values()
        self._absent = {each.column for each in attributes if each.seen is each.kind is None}
        self._signatures = [
            (each.column, (each.seen, (each.kind, each.is_partial)))
            for each in attributes
            if each.column not in self._absent
        ]
        used = world.used_fields()
        self.plain = [each for each in used if each.is_plain]
        unused = [each for each in world.fields.values() if each not in used]
        objects = [each for each in unused if isinstance(each.kind, Held)]
        self.others = [each for each in used + unused if each not in self.plain + objects]
        # For most fields, Python's type says all.
        paths = [each.path for each in self.plain + objects]
        self._get_simple = operator.attrgetter(*paths, "model", "given")
        self._simple_types = tuple(map(type, self._get_simple(world.roots)))
        self._getters = [_getter(each.path) for each in self.others]

    def read(self, roots: SimpleNamespace, population: Population) -> tuple[Any, Any] | None:
        """The fields' values, or None if anything has changed that the translation depends on."""
        columns = population.columns
        for name, accepted in self._signatures:
            if signature(columns.get(name)) not in accepted:
                return None
        roots.constants = self._constants
        try:
            simple, others = self._get_simple(roots), [get(roots) for get in self._getters]
            if tuple(map(type, simple)) != self._simple_types or not self._is_same_code(roots):
                return None
        except (AttributeError, ValueError):
            return None
        for field, value in zip(self.others, others, strict=True):
            kind = value if value is UNSET else field_kind(value, field.path, population)
            if kind is not field.seen and kind != field.seen:
                has_widened = field.is_assigned and wider(kind, field.kind) == field.kind
                if not has_widened:
                    return None
        return (simple[: len(self.plain)], others) if self._absent.isdisjoint(columns) else None

    def _is_same_code(self, roots: SimpleNamespace) -> bool:
        owners, names, seen = self._class_attributes
        if not all(map(operator.is_, map(getattr, owners, names, repeat(UNSET)), seen)):
            return False
        for table, key, value in self._items:
            if table.get(key, UNSET) is not value:
                return False
        for get, methods in self._not_overridden:
            if not vars(get(roots)).keys().isdisjoint(methods):
                return False
        return all(len(table) == length for table, length in self._lengths)


def _getter(path: str) -> Callable[[Any], Any]:
    owner, _, name = path.rpartition(".")
    get_owner = operator.attrgetter(owner)
    return lambda roots: getattr(get_owner(roots), name, UNSET)
