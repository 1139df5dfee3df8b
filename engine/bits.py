"""Processor instructions that numba does not reach by itself, for set-up routines."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import intrinsic


def _count_bits(_context: Any, _mask: Any) -> Any:
    return types.int64(types.int64), lambda _c, builder, _s, args: builder.ctpop(args[0])


def _at_most(_context: Any, values: Any, _word: Any, _limit: Any) -> Any:
    def generate(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        block, index = ir.VectorType(ir.DoubleType(), 64), ir.IntType(32)
        data = context.make_array(values)(context, builder, args[0]).data
        loaded = builder.load(
            builder.gep(builder.bitcast(data, block.as_pointer()), [args[1]]), align=8
        )
        limit = builder.insert_element(block(None), args[2], index(0))
        limits = builder.shuffle_vector(limit, limit, ir.VectorType(index, 64)(None))
        return builder.bitcast(builder.fcmp_ordered("<=", loaded, limits), ir.IntType(64))

    return types.int64(values, types.int64, types.float64), generate


# Only compiled code can call these.
count_bits: Any = intrinsic(_count_bits)  # (mask): how many of its bits are set
at_most: Any = intrinsic(_at_most)  # (values, word, limit): which of 64 are up to the limit
