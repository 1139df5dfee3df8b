"""Whether a translation still applies. This is asked at every call, so it must be quick."""

from collections.abc import Callable
from itertools import repeat
from operator import attrgetter, call, is_
from types import SimpleNamespace
from typing import Any

from engine.compiler.fields import Field, field_kind
from engine.compiler.values import Held
from engine.compiler.world import World
from engine.declarations import Declaring
from engine.kinds import wider
from engine.population import UNSET, Population

_NOT_PATCHED = ("builtins", "engine", "mesa", "models", "typing")


class Guards:
    """`read` gives the values of the world's `plain_fields` and of its `other_fields`."""

    def __init__(self, world: World) -> None:
        self._constants = world.roots.constants
        seen = world.seen_attributes.values()
        # These need another look only when some class has been patched.
        self._of_classes = [each for each in seen if _counts_its_patches(each[0])]
        self._patches = Declaring.patches
        others = [each for each in seen if not _counts_its_patches(each[0])]
        self._owners, self._names, self._seen = _in_columns(others)
        items = [(table.get, key, seen) for table, key, seen in world.seen_items.values()]
        self._tables, self._keys, self._items = _in_columns(items)
        self._lengths = list(world.seen_lengths.values())
        self._not_overridden = [
            (attrgetter(path), names) for path, names in world.not_overridden.items()
        ]
        attributes = world.attributes.values()
        self._absent = {each.column for each in attributes if each.seen is each.kind is None}
        self._keys_of_columns = [
            (each.column, (_key(each.seen), _key((each.kind, each.is_partial))))
            for each in attributes
            if each.column not in self._absent
        ]
        # For most fields, Python's type says all.
        plain, slotted = world.plain_fields(), world.other_fields()
        rest = [each for each in world.fields.values() if each not in plain + slotted]
        objects = [each for each in rest if isinstance(each.kind, Held)]
        self._n_plain = len(plain)
        self._get_simple = attrgetter(*(each.path for each in plain + objects), "model", "given")
        self._simple_types = tuple(map(type, self._get_simple(world.roots)))
        self._others = [(each, _getter(each)) for each in slotted + rest if each not in objects]

    def read(self, roots: SimpleNamespace, population: Population) -> tuple[Any, Any] | None:
        """None if anything has changed that the translation depends on."""
        columns, others = population.columns, []
        for name, accepted in self._keys_of_columns:
            if ((column := columns.get(name)) and column.key) not in accepted:
                return None
        roots.constants = self._constants
        try:
            simple = self._get_simple(roots)
            if tuple(map(type, simple)) != self._simple_types or not self._is_same_code(roots):
                return None
            for field, get in self._others:
                others.append(value := get(roots))
                kind = value if value is UNSET else field_kind(value, field.path, population)
                if kind is not field.seen and kind != field.seen:
                    has_widened = field.is_assigned and wider(kind, field.kind) == field.kind
                    if not has_widened:
                        return None
        except (AttributeError, ValueError):
            return None
        return (simple[: self._n_plain], others) if self._absent.isdisjoint(columns) else None

    def _is_same_code(self, roots: SimpleNamespace) -> bool:
        if self._patches != Declaring.patches:
            if any(getattr(cls, name, UNSET) is not seen for cls, name, seen in self._of_classes):
                return False
            self._patches = Declaring.patches
        for get, methods in self._not_overridden:
            if not vars(get(roots)).keys().isdisjoint(methods):
                return False
        attributes = map(getattr, self._owners, self._names, repeat(UNSET))
        items = map(call, self._tables, self._keys, repeat(UNSET))
        return (
            all(map(is_, attributes, self._seen))
            and all(map(is_, items, self._items))
            and not (self._lengths and any(len(table) != size for table, size in self._lengths))
        )


def _key(signature: Any) -> Any:
    return signature and (signature[0] and signature[0].key, signature[1])


def _in_columns(triples: list[tuple[Any, Any, Any]]) -> list[tuple[Any, ...]]:
    return list(zip(*triples, strict=True)) or [(), (), ()]


def _counts_its_patches(owner: Any) -> bool:
    """Whether it is a model's or an agent's class, with no plain mix-in that a user might patch."""
    return isinstance(owner, Declaring) and all(
        isinstance(base, Declaring) or base.__module__.partition(".")[0] in _NOT_PATCHED
        for base in owner.__mro__
    )


def _getter(field: Field) -> Callable[[Any], Any]:
    if field.seen is not UNSET:
        return attrgetter(field.path)
    owner, _, name = field.path.rpartition(".")
    get_owner = attrgetter(owner)
    return lambda roots: getattr(get_owner(roots), name, UNSET)
