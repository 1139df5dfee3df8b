"""Arithmetic that faults where Python's would differ, and the ways to C's and NumPy's numbers."""

from typing import Any

from llvmlite import ir
from numba import njit, types
from numba.core import cgutils

from engine.compiler.machine.intrinsics import (
    F64,
    I64,
    boolean,
    declared,
    fault_if,
    float64,
    int64,
    primitive,
)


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


@primitive(lambda _: float64(int64))
def factor(_context: Any, builder: Any, _signature: Any, number: Any) -> Any:
    """As a float. If LLVM could see that it was 0 or 1, it would make a branch of it."""
    hide = ir.InlineAsm(ir.FunctionType(I64, [I64]), "", "=r,0")
    return builder.sitofp(builder.call(hide, [number], attrs=("readnone", "nounwind")), F64)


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
_counting: dict[str, Any] = {"_nrt": True}
draw_integers = njit(**_counting)(lambda rng, low, high: rng.integers(low, high))
draw_poisson = njit(**_counting)(lambda rng, lam: rng.poisson(lam))
