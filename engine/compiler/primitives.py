"""What generated code is made of, besides Python's own operators.

Each is a numba intrinsic, which costs next to nothing to compile. None counts references.
"""

import operator
from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils
from numba.core.typing.templates import (
    AbstractTemplate,
    AttributeTemplate,
    infer_getattr,
    infer_global,
)
from numba.extending import (
    intrinsic,
    lower_builtin,
    lower_getattr_generic,
    lower_setattr_generic,
    models,
    register_model,
)
from numba.np.arrayobj import populate_array

I64, F64 = ir.IntType(64), ir.DoubleType()
int64, float64, boolean = types.int64, types.float64, types.boolean

# Every world begins with these slots. Notes are written straight to memory, and so outlast a fault.
HEADER: tuple[str, ...] = ("top", "limit", "fuel", "polls", "size", "acting", "memory")
HEADER += ("note_step", "note_shape", "note_shape_1", "note_shape_2")
FUEL = 2**22  # turns of a loop between two looks for Ctrl-C
SCRATCH = -1  # the request for more of it


class Fault(Exception):
    """Python must take this step. An argument is the generated function that found it so."""


class Request(Exception):
    """Compiled code needs more room. The argument says for what."""


def primitive(typer: Callable[..., Any]) -> Callable[[Any], Any]:
    """`typer` gives the signature, and the function emits the code."""
    return lambda emit: as_intrinsic(emit.__name__, emit.__code__.co_argcount - 3, typer, emit)


def as_intrinsic(name: str, arity: int, typer: Callable[..., Any], emit: Callable[..., Any]) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        result = emit(context, builder, signature, *values)
        return context.get_dummy_value() if result is None else result

    def definition(_context: Any, *kinds: Any) -> Any:
        return typer(*kinds), generate

    # Numba counts an intrinsic's parameters in its signature.
    parameters = [
        Parameter(f"p{place}", Parameter.POSITIONAL_OR_KEYWORD) for place in range(arity + 1)
    ]
    definition.__name__, definition.__signature__ = name, Signature(parameters)  # type: ignore[attr-defined]
    return intrinsic(prefer_literal=True)(definition)


def fault_if(context: Any, builder: Any, condition: Any) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, Fault, (context.fndesc.qualname,))


def declared(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    return cgutils.get_or_insert_function(builder.module, ir.FunctionType(result, arguments), name)


# The world: every number and address that the code uses, each in a slot of eight bytes.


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


def _slot(context: Any, builder: Any, world: World, base: Any, name: str) -> Any:
    kind = context.get_data_type(world.slots[name])
    place = builder.gep(base, [I64(list(world.slots).index(name))])
    return builder.bitcast(place, kind.as_pointer())


@infer_getattr
class _SlotTyping(AttributeTemplate):
    key = World

    def generic_resolve(self, world: World, name: str) -> Any:
        return world.slots.get(name)


@lower_getattr_generic(World)
def _read(context: Any, builder: Any, world: World, base: Any, name: str) -> Any:
    place = _slot(context, builder, world, base, name)
    return context.unpack_value(builder, world.slots[name], place)


@lower_setattr_generic(World)
def _write(context: Any, builder: Any, signature: Any, values: Any, name: str) -> None:
    world, given = signature.args
    value = context.cast(builder, values[1], given, world.slots[name])
    place = _slot(context, builder, world, values[0], name)
    context.pack_value(builder, world.slots[name], value, place)


def _copy_slots(context: Any, builder: Any, world: World, source: Any, target: Any) -> None:
    for name in world.slots:
        if not (name in HEADER and name.startswith("note")):
            value = builder.load(_slot(context, builder, world, source, name))
            builder.store(value, _slot(context, builder, world, target, name))


def _memory(context: Any, builder: Any, world: World, base: Any) -> Any:
    return builder.inttoptr(_read(context, builder, world, base, "memory"), I64.as_pointer())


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
    fuel, polls = (_slot(context, builder, signature.args[0], base, n) for n in ("fuel", "polls"))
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


# Columns and arrays


@infer_global(operator.getitem)
@infer_global(operator.setitem)
class _ColumnTyping(AbstractTemplate):
    def generic(self, kinds: Any, _keywords: Any) -> Any:
        if not isinstance(pointer := kinds[0], Pointer):
            return None
        if len(kinds) == 2:
            return pointer.item(pointer, int64)
        return types.none(pointer, int64, pointer.item)


def _apart(builder: Any, access: Any, column: str) -> Any:
    """Tell LLVM that no other column shares this memory. An array's access may touch any."""
    add = builder.module.add_metadata
    tag = add([column, add(["columns"]), I64(0)])
    access.set_metadata("tbaa", add([tag, tag, I64(0)]))
    return access


@lower_builtin(operator.getitem, Pointer, types.Integer)
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pointer = signature.args[0]
    raw = _apart(builder, builder.load(builder.gep(values[0], [values[1]])), pointer.column)
    value = context.data_model_manager[pointer.dtype].from_data(builder, raw)
    return context.cast(builder, value, pointer.dtype, pointer.item)


@lower_builtin(operator.setitem, Pointer, types.Integer, types.Any)
def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    pointer = signature.args[0]
    value = context.cast(builder, values[2], pointer.item, pointer.dtype)
    raw = context.data_model_manager[pointer.dtype].as_data(builder, value)
    _apart(builder, builder.store(raw, builder.gep(values[0], [values[1]])), pointer.column)
    return context.get_dummy_value()


def _array(context: Any, builder: Any, kind: Any, start: Any, shape: list[Any]) -> Any:
    array = context.make_array(kind)(context, builder)
    item = context.get_data_type(kind.dtype)
    strides = [size := I64(context.get_abi_sizeof(item))]
    for length in shape[:0:-1]:
        strides.insert(0, builder.mul(strides[0], length))
    data = builder.bitcast(start, item.as_pointer())
    populate_array(array, data=data, shape=shape, strides=strides, itemsize=size, meminfo=None)
    return array._getvalue()


def _opened(context: Any, builder: Any, kind: Any, value: Any) -> Any:
    return context.make_array(kind)(context, builder, value)


def _shaped(dtype: Any, shape: Any, *first: Any) -> Any:
    return types.Array(dtype, len(shape), "C")(*first, types.UniTuple(int64, len(shape)))


@primitive(lambda start, _, shape: _shaped(start.dtype, shape, start, int64))
def view(context: Any, builder: Any, signature: Any, start: Any, skip: Any, shape: Any) -> Any:
    """An array of this shape, so many items after the start of a column or of another array."""
    if isinstance(signature.args[0], types.Array):
        start = _opened(context, builder, signature.args[0], start).data
    lengths = cgutils.unpack_tuple(builder, shape)
    return _array(context, builder, signature.return_type, builder.gep(start, [skip]), lengths)


@primitive(lambda world, dtype, shape: _shaped(dtype.instance_type, shape, world, dtype))
def scratch(context: Any, builder: Any, signature: Any, base: Any, _dtype: Any, shape: Any) -> Any:
    """A new array, which lasts until `top` is put back."""
    world, kind = signature.args[0], signature.return_type
    lengths = cgutils.unpack_tuple(builder, shape)
    size = I64(context.get_abi_sizeof(context.get_data_type(kind.dtype)))
    for length in lengths:
        fault_if(context, builder, builder.icmp_unsigned(">", length, I64(2**31)))
        size = builder.mul(size, length)
        fault_if(context, builder, builder.icmp_unsigned(">", size, I64(2**32)))
    top = _slot(context, builder, world, base, "top")
    start = builder.load(top)
    end = builder.add(start, builder.and_(builder.add(size, I64(31)), I64(-32)))
    is_full = builder.icmp_unsigned(">", end, _read(context, builder, world, base, "limit"))
    with cgutils.if_unlikely(builder, is_full):
        context.call_conv.return_user_exc(builder, Request, (SCRATCH,))
    builder.store(end, top)
    return _array(context, builder, kind, builder.inttoptr(start, I64.as_pointer()), lengths)


def _widest(dtype: Any) -> Any:
    return int64 if isinstance(dtype, types.Integer) else dtype


@primitive(lambda array, _: _widest(array.dtype)(array, int64))
def at(context: Any, builder: Any, signature: Any, array: Any, place: Any) -> Any:
    """An item, counted through all dimensions and not checked."""
    kind = signature.args[0]
    pointer = builder.gep(_opened(context, builder, kind, array).data, [place])
    value = context.unpack_value(builder, kind.dtype, pointer)
    return context.cast(builder, value, kind.dtype, signature.return_type)


@primitive(lambda array, *_: types.none(array, int64, array.dtype))
def put(context: Any, builder: Any, signature: Any, array: Any, place: Any, value: Any) -> None:
    kind = signature.args[0]
    pointer = builder.gep(_opened(context, builder, kind, array).data, [place])
    context.pack_value(builder, kind.dtype, value, pointer)


@primitive(lambda target, source: types.none(target, target))
def copy_into(context: Any, builder: Any, signature: Any, target: Any, source: Any) -> None:
    """The two have the same size, and may overlap."""
    to, of = (_opened(context, builder, signature.args[0], each) for each in (target, source))
    cgutils.raw_memmove(builder, to.data, of.data, of.nitems, of.itemsize)


@primitive(lambda *_: int64(int64, int64))
def within(context: Any, builder: Any, _signature: Any, index: Any, length: Any) -> Any:
    """An index as Python reads it: from the end if negative, and never outside."""
    before = builder.block
    with cgutils.if_unlikely(builder, builder.icmp_unsigned(">=", index, length)):
        wrapped = builder.add(index, length)
        is_outside = builder.icmp_unsigned(">=", wrapped, length)
        fault_if(
            context, builder, builder.or_(is_outside, builder.icmp_signed(">=", index, I64(0)))
        )
        after = builder.block
    place = builder.phi(I64)
    place.add_incoming(index, before)
    place.add_incoming(wrapped, after)
    return place


# Numbers


@primitive(lambda kind: kind.instance_type(kind))
def blank(context: Any, _builder: Any, signature: Any, _kind: Any) -> Any:
    """A value of this type, for a variable that has yet to be set."""
    return context.get_constant_null(signature.return_type)


@primitive(lambda _: types.none(boolean))
def require(context: Any, builder: Any, _signature: Any, condition: Any) -> None:
    fault_if(context, builder, builder.not_(condition))


@primitive(lambda value, _: types.unliteral(value)(types.unliteral(value), boolean))
def provided(context: Any, builder: Any, _signature: Any, value: Any, condition: Any) -> Any:
    fault_if(context, builder, builder.not_(condition))
    return value


def _checked(name: str) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, one: Any, other: Any) -> Any:
        result = getattr(builder, f"{name}_with_overflow")(one, other)
        fault_if(context, builder, builder.extract_value(result, 1))
        return builder.extract_value(result, 0)

    emit.__name__ = name
    return primitive(lambda *_: int64(int64, int64))(emit)


plus, minus, times = map(_checked, ("sadd", "ssub", "smul"))


@primitive(lambda _: float64(int64))
def exact(context: Any, builder: Any, _signature: Any, number: Any) -> Any:
    """The same number as a float. Python would keep all the digits of a larger one."""
    shifted = builder.add(number, I64(2**53))
    fault_if(context, builder, builder.icmp_unsigned(">", shifted, I64(2**54)))
    return builder.sitofp(number, F64)


def _fault_unless_below(context: Any, builder: Any, number: Any, limit: float) -> None:
    size = builder.call(declared(builder, "llvm.fabs.f64", F64, F64), [number])
    fault_if(context, builder, builder.fcmp_unordered(">=", size, F64(limit)))


@primitive(lambda _: int64(float64))
def truncated(context: Any, builder: Any, _signature: Any, number: Any) -> Any:
    _fault_unless_below(context, builder, number, 2.0**63)
    return builder.fptosi(number, I64)


@primitive(lambda _: float64(float64))
def finite(context: Any, builder: Any, _signature: Any, number: Any) -> Any:
    """Where C gives infinity or NaN, Python's `math` mostly raises."""
    _fault_unless_below(context, builder, number, float("inf"))
    return number


@primitive(lambda name, numbers: float64(name, types.UniTuple(float64, len(numbers))))
def libm(_context: Any, builder: Any, signature: Any, _name: Any, numbers: Any) -> Any:
    """The C library's function, as Python calls it. LLVM would turn pow(x, 2) into x × x."""
    arguments, name = cgutils.unpack_tuple(builder, numbers), signature.args[0].literal_value
    callee = declared(builder, name, F64, *[F64] * len(arguments))
    if not name.startswith("llvm."):
        callee.attributes.update(("nobuiltin", "nounwind", "readnone"))
    return builder.call(callee, arguments)


@primitive(lambda _: int64(float64))
def as_bits(_context: Any, builder: Any, _signature: Any, number: Any) -> Any:
    return builder.bitcast(number, I64)


@primitive(lambda _: float64(int64))
def from_bits(_context: Any, builder: Any, _signature: Any, bits: Any) -> Any:
    return builder.bitcast(bits, F64)


_GENERATOR = types.NumPyRandomGeneratorType("NumPyRandomGeneratorType")
GENERATOR_PARTS = ("state", "fnptr_next_uint64", "fnptr_next_uint32", "fnptr_next_double")


@primitive(lambda parts: _GENERATOR(types.UniTuple(int64, len(parts))))
def generator(context: Any, builder: Any, _signature: Any, parts: Any) -> Any:
    """NumPy's generator, from the addresses of its state and its functions."""
    whole = cgutils.create_struct_proxy(_GENERATOR)(context, builder)
    kind = context.data_model_manager[_GENERATOR].get_member_fe_type("bit_generator")
    bits = cgutils.create_struct_proxy(kind)(context, builder)
    for name, part in zip(GENERATOR_PARTS, cgutils.unpack_tuple(builder, parts), strict=True):
        setattr(bits, name, part)
    whole.bit_generator = bits._getvalue()
    return whole._getvalue()


# Numba's own versions of these two count references, which generated code is not allowed to.
draw_integers = njit(_nrt=True)(lambda rng, low, high: rng.integers(low, high))
draw_poisson = njit(_nrt=True)(lambda rng, lam: rng.poisson(lam))
