"""Compiles a generated module's functions as one piece of machine code.

Numba would optimise each function, and again inside every caller, which takes three times as long.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Flags, compile_extra
from numba.core.registry import cpu_target

from engine.compiler.machine.intrinsics import as_intrinsic


class _Library(JITCodeLibrary):
    def add_ir_module(self, module: Any) -> None:
        """Most loops are over a few neighbours, and unrolled ones have more branches to guess."""
        rule = module.add_metadata([ir.MetaDataString(module, "llvm.loop.unroll.runtime.disable")])
        for function in module.functions:
            passed = set()
            for block in function.blocks:
                passed.add(id(block))
                if any(id(target) in passed for target in block.terminator.operands):
                    loop = module.add_metadata([rule, ir.IntType(64)(len(module.metadata))])
                    loop.operands = loop, rule  # LLVM knows a loop's node by its naming itself
                    block.terminator.set_metadata("llvm.loop", loop)
        super().add_ir_module(module)


class Unit:
    def __init__(self, name: str) -> None:
        self._library = _Library(cpu_target.target_context.codegen(), name)
        self._library.enable_object_caching()

    def function(self, signature: Any) -> Callable[[Any], Any]:
        """It is inlined wherever it is called, so that the world can live in registers."""

        def declare(function: Any) -> Any:
            lowered = self._lower(function, signature, is_entry=False).fndesc
            self._library._final_module.get_function(lowered.mangled_name).linkage = "linkonce_odr"

            def call(context: Any, builder: Any, _signature: Any, *values: Any) -> Any:
                return context.call_internal(builder, lowered, signature, values)

            return as_intrinsic(function.__name__, len(signature.args), lambda *_: signature, call)

        return declare

    def entry(self, function: Any) -> Any:
        """What Python calls, with the address of the world."""
        return self._lower(function, types.none(types.int64), is_entry=True)

    def _lower(self, function: Any, signature: Any, is_entry: bool) -> Any:
        flags: Any = Flags()
        flags.nrt, flags.boundscheck, flags.no_cfunc_wrapper = False, True, True
        flags.no_compile = flags.no_cpython_wrapper = flags.forceinline = not is_entry
        flags.release_gil = is_entry
        contexts = cpu_target.typing_context, cpu_target.target_context
        arguments, result = signature.args, signature.return_type
        return compile_extra(*contexts, function, arguments, result, flags, {}, self._library)
