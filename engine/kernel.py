"""A translated program, ready to run: the way into compiled code, and the way out."""

import ctypes
import hashlib
import linecache
import operator
import struct
import sys
from collections.abc import Callable
from functools import cached_property, lru_cache
from types import ModuleType, SimpleNamespace
from typing import Any

import numpy as np
from numba.core.compiler_lock import global_compiler_lock

from engine import cache
from engine.columns import Column, address, dtype_of
from engine.compiler.fields import Field, as_array
from engine.compiler.machine.intrinsics import Fault
from engine.compiler.machine.slots import FUEL, HEADER
from engine.compiler.program import Program
from engine.compiler.values import Held
from engine.guards import Guards
from engine.jit import engine_fingerprint
from engine.kinds import WORD, Items, word_number
from engine.population import UNSET, Population

_FORMATS = {"float64": "d", "boolean": "?7x"}
_NO_NOTES = [-1] * (len(HEADER) - HEADER.index("note_step"))


class Memory:
    """The world's slots, followed by scratch memory. Pages that are never touched cost nothing."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.array: Any = np.empty(size // 8, np.int64)
        self.address = address(self.array)

    def notes(self, first: str, count: int = 1) -> list[int]:
        return self.array[HEADER.index(first) :][:count].tolist()


class Kernel:
    def __init__(self, program: Program) -> None:
        world = program.world
        self.guards = Guards(world)
        self.refusal, self.source, self.digests = program.refusal, program.source, program.digests
        self.requests, self.places = program.requests, program.places
        self.changes_links = program.changes_links
        self._words = {word_number(word): word for word in world.words}
        self._attributes = world.used_attributes()
        plain, self._fields = world.plain_fields(), world.other_fields()
        self._n_numbers = sum(each.kind != WORD for each in plain)
        self._plain_results = [
            (place, *_split(each.path))
            for place, each in enumerate(plain, len(HEADER))
            if each.is_assigned
        ]
        self.written_columns = [each.column for each in self._attributes if each.is_written]
        # What is changed where it lies, and so must be saved first.
        self.in_place = [
            operator.attrgetter(each.path)
            for each in self._fields
            if isinstance(each.kind, Held) or (each.is_edited and each.path.count(".") == 1)
        ]
        formats = (_FORMATS.get(kind, "q") for kind in world.slots().values())
        self._layout = struct.Struct("q" * len(HEADER) + "".join(formats))
        self._spare = [0] * len(world.own_slots())

    def widen_columns(self, population: Population) -> None:
        """Each attribute takes the widest kind that the program gives it."""
        population.words.update(self._words)
        for each in self._attributes:
            column = population.columns.get(each.column)
            if column is None:
                shape = (0,) * getattr(each.kind, "ndim", 0)
                population.replace(each.column, Column.empty(each.kind, population.size, shape))
            elif column.key[0] != each.kind.key:
                population.replace(each.column, column.widened(each.kind))

    def run(
        self, roots: SimpleNamespace, population: Population, values: Any, memory: Memory
    ) -> None:
        """`values` are what the guards read. If this raises, the caller must undo its work."""
        plain, others = values
        top, limit = (memory.address + self._layout.size + 63) & -64, memory.address + memory.size
        slots = [top, limit, FUEL, 0, population.size, -1, memory.address, *_NO_NOTES]
        slots += plain[: self._n_numbers]
        slots += map(population.word_number, plain[self._n_numbers :])
        results, arrays = [], []
        for field, given in zip(self._fields, others, strict=False):
            place, value = len(slots), given
            if type(field.kind) is Items:
                arrays.append(value := _array_for(field, given, roots, population))  # kept alive
                slots += address(value), *value.shape
            else:
                slots += _slots(field, value, population)
            if field.seen is UNSET:
                slots.append(given is not UNSET)
            if field.is_assigned:
                results.append((field, value, place, len(slots) - 1))
        for each in self._attributes:
            slots += population.columns[each.column].slots
        try:
            self._layout.pack_into(memory.array, 0, *slots, *self._spare)
        except struct.error:  # a whole number has outgrown 64 bits
            raise Fault from None
        try:
            self._entry(memory.address)
        finally:
            population.forget(self.written_columns)
        after = self._layout.unpack_from(memory.array)
        for place, get_owner, name in self._plain_results:
            if after[place] != slots[place]:
                setattr(get_owner(roots), name, after[place])
        for field, value, place, last in results:
            is_array, is_new = type(field.kind) is Items, field.seen is UNSET and not slots[last]
            if after[last] if is_new else is_array or after[place] != slots[place]:
                get_owner, name = _split(field.path)
                value = value if is_array else population.decode(field.kind, after[place])
                setattr(get_owner(roots), name, value)

    @cached_property
    def _entry(self) -> Callable[[int], None]:
        description = engine_fingerprint() + self.source
        name = f"engine_{hashlib.sha256(description.encode()).hexdigest()[:16]}"
        with global_compiler_lock:
            module: Any = sys.modules.setdefault(name, ModuleType(name))
            module.compiled = getattr(module, "compiled", None) or cache.load(description)
            if module.compiled is None:
                linecache.cache[name] = 0, None, self.source.splitlines(keepends=True), name
                exec(compile(self.source, name, "exec"), vars(module))
                module.compiled = module.entry
                cache.save(description, module.compiled)
        return module.compiled.entry_point


def _array_for(field: Field, value: Any, roots: SimpleNamespace, population: Population) -> Any:
    if value is UNSET:
        shape = roots.shapes.get(field.path, (0,) * field.kind.ndim)
        return np.zeros(shape, dtype_of(field.kind))
    if field.is_assigned:  # a copy, since an array that was put aside must not change
        return value.astype(dtype_of(field.kind))
    return as_array(value, field.kind, population)


def _slots(field: Field, value: Any, population: Population) -> list[Any]:
    if not isinstance(field.kind, Held):
        return [0 if value is UNSET else population.encode(field.kind, value)]
    bits = value.bit_generator.ctypes
    functions = bits.next_uint64, bits.next_uint32, bits.next_double
    return [bits.state_address, *(ctypes.cast(each, ctypes.c_void_p).value for each in functions)]


@lru_cache(maxsize=4096)
def _split(path: str) -> tuple[Callable[[Any], Any], str]:
    owner, _, name = path.rpartition(".")
    return operator.attrgetter(owner), name
