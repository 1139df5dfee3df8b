"""Short arrays of floats in the processor's vectors, since LLVM does little with a loop over 21.

Every operation gives the bits that NumPy gives, on any processor.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from engine.compiler.machine.intrinsics import F64, I64, declared, primitive
from engine.vectors import COLUMNS

I32 = ir.IntType(32)
Emit = Callable[..., Any]


class Vector(types.Type):
    """Held as parts of 8, of 4 and of what is left: LLVM handles a vector of 12 or 21 badly."""

    def __init__(self, count: int) -> None:
        sizes = [8] * (count // 8) + [COLUMNS] * (count % 8 // COLUMNS) + [count % COLUMNS]
        self.parts = [ir.VectorType(F64, size) for size in sizes if size]
        super().__init__(f"Vector{count}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        super().__init__(manager, vector, ir.LiteralStructType(vector.parts))


def _places(context: Any, builder: Any, vector: Vector, kind: Any, array: Any) -> list[Any]:
    start, places = context.make_array(kind)(context, builder, array).data, []
    for part in vector.parts:
        places.append(builder.bitcast(start, part.as_pointer()))
        start = builder.gep(start, [I64(part.count)])
    return places


@primitive(lambda array, count: Vector(count.literal_value)(array, count))
def load(context: Any, builder: Any, signature: Any, array: Any, _count: Any) -> Any:
    places = _places(context, builder, signature.return_type, signature.args[0], array)
    return cgutils.pack_struct(builder, [builder.load(place, align=8) for place in places])


@primitive(lambda array, vector: types.none(array, vector))
def store(context: Any, builder: Any, signature: Any, array: Any, vector: Any) -> None:
    places = _places(context, builder, signature.args[1], signature.args[0], array)
    for index, place in enumerate(places):
        builder.store(builder.extract_value(vector, index), place, align=8)


def _pick(builder: Any, vector: Any, places: Any, spare: Any = None) -> Any:
    mask = ir.Constant(ir.VectorType(I32, len(places)), list(places))
    return builder.shuffle_vector(vector, vector if spare is None else spare, mask)


def _parts(context: Any, builder: Any, value: Any, kind: Any, vector: Vector) -> list[Any]:
    """The parts of a vector, or of a number spread across one."""
    if isinstance(kind, Vector):
        return cgutils.unpack_tuple(builder, value, len(vector.parts))
    number = context.cast(builder, value, kind, types.float64)
    first = builder.insert_element(ir.Constant(ir.VectorType(F64, 1), None), number, I32(0))
    return [_pick(builder, first, [0] * part.count) for part in vector.parts]


def _vector_among(kinds: Any) -> Vector | None:
    return next((kind for kind in kinds if isinstance(kind, Vector)), None)


def _on_each_part(emit: Emit, context: Any, builder: Any, signature: Any, values: Any) -> Any:
    if not (vector := _vector_among(signature.args)):
        return emit(builder, *values)
    pairs = zip(values, signature.args, strict=True)
    operands = [_parts(context, builder, *pair, vector) for pair in pairs]
    return cgutils.pack_struct(
        builder, [emit(builder, *each) for each in zip(*operands, strict=True)]
    )


def _typing(*kinds: Any) -> Any:
    arguments = (kind if isinstance(kind, Vector) else types.float64 for kind in kinds)
    return (_vector_among(kinds) or types.float64)(*arguments)


def _teach_operator(function: Any, emit: Emit) -> None:
    @infer_global(function)
    class Typing(AbstractTemplate):
        def generic(self, kinds: Any, _keywords: Any) -> Any:
            return _typing(*kinds) if _vector_among(kinds) else None

    for kinds in (Vector, Vector), (Vector, types.Float), (types.Float, Vector):
        lower_builtin(function, *kinds)(lambda *given: _on_each_part(emit, *given))


def _elementwise(name: str, emit: Emit) -> Any:
    """A function of two floats or vectors."""

    def on_two(context: Any, builder: Any, signature: Any, one: Any, other: Any) -> Any:
        return _on_each_part(emit, context, builder, signature, (one, other))

    on_two.__name__ = name
    return primitive(_typing)(on_two)


def _keeping(comparison: str, also_nan: bool = False) -> Emit:
    def emit(builder: Any, one: Any, other: Any) -> Any:
        keep = builder.fcmp_ordered(comparison, one, other)
        if also_nan:
            keep = builder.or_(keep, builder.fcmp_unordered("uno", one, one))
        return builder.select(keep, one, other)

    return emit


def _emit_zero_below(builder: Any, part: Any, floor: Any) -> Any:
    return builder.select(builder.fcmp_ordered(">=", part, floor), part, part.type(None))


def _llvms(builder: Any, name: str, *parts: Any, **options: Any) -> Any:
    kind = parts[0].type
    suffix = f"v{kind.count}f64" if isinstance(kind, ir.VectorType) else "f64"
    callee = declared(builder, f"llvm.{name}.{suffix}", kind, *[kind] * len(parts))
    return builder.call(callee, parts, **options)


def _emit_absolute(builder: Any, part: Any) -> Any:
    return _llvms(builder, "fabs", part)


def _emit_smaller(builder: Any, one: Any, other: Any) -> Any:
    """A comparison would be stored with a mask, which is very slow on AMD's processors."""
    return _llvms(builder, "minnum", one, other, fastmath=("nnan", "nsz"))


@primitive(_typing)
def absolute(context: Any, builder: Any, signature: Any, value: Any) -> Any:
    return _on_each_part(_emit_absolute, context, builder, signature, (value,))


def _reduction(name: str, combine: Emit, neutral: float) -> Any:
    """From a vector to a number, in the order that `vectors.total` uses."""

    def emit(_context: Any, builder: Any, signature: Any, vector: Any) -> Any:
        rows = []
        for part in cgutils.unpack_tuple(builder, vector, len(signature.args[0].parts)):
            count, spare = part.type.count, part.type([neutral] * part.type.count)
            places = [min(place, count) for place in range(max(count, COLUMNS))]
            rows += [
                _pick(builder, part, places[i : i + COLUMNS], spare) for i in places[::COLUMNS]
            ]
        columns = reduce(lambda so_far, row: combine(builder, so_far, row), rows)
        pair = combine(builder, _pick(builder, columns, (0, 1)), _pick(builder, columns, (2, 3)))
        return combine(builder, *(builder.extract_element(pair, I32(i)) for i in (0, 1)))

    emit.__name__ = name
    return primitive(lambda vector: types.float64(vector))(emit)


_teach_operator(operator.add, ir.IRBuilder.fadd)
_teach_operator(operator.sub, ir.IRBuilder.fsub)
_teach_operator(operator.mul, ir.IRBuilder.fmul)
divide = _elementwise("divide", ir.IRBuilder.fdiv)
smaller = _elementwise("smaller", _emit_smaller)
minimum = _elementwise("minimum", _keeping("<", also_nan=True))
maximum = _elementwise("maximum", _keeping(">", also_nan=True))
zero_below = _elementwise("zero_below", _emit_zero_below)
lanes_total = _reduction("lanes_total", ir.IRBuilder.fadd, -0.0)
lanes_largest = _reduction("lanes_largest", _keeping(">"), -float("inf"))
lanes_smallest = _reduction("lanes_smallest", _keeping("<"), float("inf"))
