"""Wang Yi's generator wyrand, which is behind `self.random`: a draw costs one multiplication.

Its state is one whole number of 64 bits.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.extending import intrinsic

from engine.jit import signed, tight, unsigned


def _typed_product(_context: Any, _one: Any, _other: Any) -> Any:
    """The high and the low half of a product of 128 bits."""

    def emit(context: Any, builder: Any, signature: Any, factors: Any) -> Any:
        wide, half = ir.IntType(128), ir.IntType(64)
        whole = builder.mul(*(builder.zext(each, wide) for each in factors))
        halves = [builder.trunc(each, half) for each in (builder.lshr(whole, wide(64)), whole)]
        return context.make_tuple(builder, signature.return_type, halves)

    return types.UniTuple(types.uint64, 2)(types.uint64, types.uint64), emit


_product: Any = intrinsic(_typed_product)


@tight
def following(state: int) -> int:
    return signed(unsigned(state) + np.uint64(0xA0761D6478BD642F))


@tight
def bits(state: int) -> int:
    """64 random bits, read as a signed number."""
    high, low = _product(unsigned(state), unsigned(state) ^ np.uint64(0xE7037ED1A0B428DB))
    return signed(high ^ low)


@tight
def fraction(state: int) -> float:
    """In [0, 1)."""
    return signed(unsigned(bits(state)) >> unsigned(11)) * 2.0**-53


@tight
def below(state: int, limit: int) -> int:
    """A whole number. The chances are even to within a share of limit / 2⁶⁴."""
    return signed(_product(unsigned(bits(state)), unsigned(limit))[0])
