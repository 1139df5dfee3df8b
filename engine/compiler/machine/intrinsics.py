"""How a primitive is made, and how compiled code gives up.

Each is a numba intrinsic, which costs next to nothing to compile. None counts references.
"""

from collections.abc import Callable
from inspect import Parameter, Signature
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
)

I64, F64 = ir.IntType(64), ir.DoubleType()
int64, float64, boolean = types.int64, types.float64, types.boolean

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
