"""Columns, arrays and scratch memory."""

import operator
from typing import Any

from numba import types
from numba.core import cgutils
from numba.core.typing.templates import (
    AbstractTemplate,
    infer_global,
)
from numba.extending import (
    lower_builtin,
)
from numba.np.arrayobj import populate_array

from engine.compiler.machine.intrinsics import (
    I64,
    SCRATCH,
    Request,
    fault_if,
    int64,
    primitive,
)
from engine.compiler.machine.slots import Pointer, read_slot, slot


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
    top = slot(context, builder, world, base, "top")
    start = builder.load(top)
    end = builder.add(start, builder.and_(builder.add(size, I64(31)), I64(-32)))
    is_full = builder.icmp_unsigned(">", end, read_slot(context, builder, world, base, "limit"))
    with cgutils.if_unlikely(builder, is_full):
        context.call_conv.return_user_exc(builder, Request, (SCRATCH,))
    builder.store(end, top)
    return _array(context, builder, kind, builder.inttoptr(start, I64.as_pointer()), lengths)


@primitive(lambda array, like: like(array, like))
def start_of(context: Any, builder: Any, signature: Any, array: Any, _like: Any) -> Any:
    """For keeping an array in a slot."""
    return _opened(context, builder, signature.args[0], array).data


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
