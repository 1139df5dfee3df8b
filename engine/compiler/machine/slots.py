"""The world: every number and address that the code uses, each in a slot of eight bytes."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import (
    AttributeTemplate,
    infer_getattr,
)
from numba.extending import (
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)

from engine.compiler.machine.intrinsics import I64, declared, int64, primitive

# Every world begins with these slots. Notes are written straight to memory, and so outlast a fault.
HEADER: tuple[str, ...] = ("top", "limit", "fuel", "polls", "size", "acting", "memory")
HEADER += ("note_step", "note_shape", "note_shape_1", "note_shape_2")
FUEL = 2**22  # turns of a loop between two looks for Ctrl-C


class World(types.Type):
    def __init__(self, name: str, **slots: Any) -> None:
        self.slots = dict.fromkeys(HEADER, int64) | slots
        super().__init__(name)


class Pointer(types.Type):
    """The start of a column. Only agents index it, so it needs no check."""

    def __init__(self, dtype: Any, column: str) -> None:
        self.dtype, self.column = dtype, column
        self.item = int64 if isinstance(dtype, types.Integer) else dtype
        super().__init__(f"Pointer({dtype}, {column})")


@register_model(World)
class _WorldModel(models.PrimitiveModel):
    def __init__(self, manager: Any, world: World) -> None:
        super().__init__(manager, world, I64.as_pointer())


@register_model(Pointer)
class _PointerModel(models.PrimitiveModel):
    def __init__(self, manager: Any, pointer: Pointer) -> None:
        super().__init__(manager, pointer, manager[pointer.dtype].get_data_type().as_pointer())


def slot(context: Any, builder: Any, world: World, base: Any, name: str) -> Any:
    kind = context.get_data_type(world.slots[name])
    place = builder.gep(base, [I64(list(world.slots).index(name))])
    return builder.bitcast(place, kind.as_pointer())


@infer_getattr
class _SlotTyping(AttributeTemplate):
    key = World

    def generic_resolve(self, world: World, name: str) -> Any:  # type: ignore[override]
        return world.slots.get(name)


@lower_getattr_generic(World)
def read_slot(context: Any, builder: Any, world: World, base: Any, name: str) -> Any:
    place = slot(context, builder, world, base, name)
    return context.unpack_value(builder, world.slots[name], place)


@lower_setattr_generic(World)
def _write(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    world, given = signature.args
    value = context.cast(builder, values[1], given, world.slots[name])
    place = slot(context, builder, world, values[0], name)
    context.pack_value(builder, world.slots[name], value, place)


def _copy_slots(context: Any, builder: Any, world: World, source: Any, target: Any) -> None:
    for name in world.slots:
        if not (name in HEADER and name.startswith("note")):
            value = builder.load(slot(context, builder, world, source, name))
            builder.store(value, slot(context, builder, world, target, name))


def _memory(context: Any, builder: Any, world: World, base: Any) -> Any:
    return builder.inttoptr(read_slot(context, builder, world, base, "memory"), I64.as_pointer())


@primitive(lambda world, _: world.instance_type(world, int64))
def enter(context: Any, builder: Any, signature: Any, _world: Any, memory: Any) -> Any:
    """A private copy of the slots, which no store to an array can be thought to change."""
    world = signature.return_type
    copy = cgutils.alloca_once(builder, I64, size=len(world.slots))
    _copy_slots(context, builder, world, builder.inttoptr(memory, I64.as_pointer()), copy)
    return copy


@primitive(lambda world: types.none(world))
def leave(context: Any, builder: Any, signature: Any, base: Any) -> None:
    [world] = signature.args
    _copy_slots(context, builder, world, base, _memory(context, builder, world, base))


def _noting(first: str) -> Any:
    def emit(context: Any, builder: Any, signature: Any, base: Any, numbers: Any) -> None:
        memory = _memory(context, builder, signature.args[0], base)
        for place, number in enumerate(cgutils.unpack_tuple(builder, numbers), HEADER.index(first)):
            builder.store(number, builder.gep(memory, [I64(place)]))

    emit.__name__ = first
    return primitive(lambda world, all: types.none(world, types.UniTuple(int64, len(all))))(emit)


note_step, note_shape = _noting("note_step"), _noting("note_shape")


@primitive(lambda world, _: types.none(world, int64))
def tick(context: Any, builder: Any, signature: Any, base: Any, work: Any) -> None:
    """Count some work, and now and then let Python see Ctrl-C."""
    fuel, polls = (slot(context, builder, signature.args[0], base, n) for n in ("fuel", "polls"))
    builder.store(left := builder.sub(builder.load(fuel), work), fuel)
    with cgutils.if_unlikely(builder, builder.icmp_signed("<", left, I64(0))):
        builder.store(I64(FUEL), fuel)
        builder.store(builder.add(builder.load(polls), I64(1)), polls)
        python = context.get_python_api(builder)
        lock = python.gil_ensure()
        failed = builder.call(declared(builder, "PyErr_CheckSignals", ir.IntType(32)), [])
        python.gil_release(lock)
        with cgutils.if_unlikely(builder, cgutils.is_not_null(builder, failed)):
            context.call_conv.return_exc(builder)
