"""Numba's compiler, less the work that plain loops over numbers don't need.

Steps are left out only on versions of Numba where that is known to be harmless. The other savings override
a method, so if a later Numba renames it, the work is done in full again, which costs only time.
"""

import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numba
from llvmlite import ir
from numba.core import codegen, compiler, compiler_machinery, registry, types
from numba.core.ir import Assign, Global
from numba.core.runtime import rtsys
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin

_NEWEST_CHECKED = (0, 68)
# These serve closures, array expressions, slices of tuples, and branches that depend on a type.
_NEEDLESS = {
    "inline_closure_likes",
    "inline_overloads",
    "generic_rewrites",
    "nopython_rewrites",
    "dead_branch_prune",
}
_FREEING = "ir_legalization"  # marks where each variable dies, so that its memory can be freed


def load_without_compiler(cache: Any) -> None:
    """Before it reads its cache, Numba would import all that it can compile, and SciPy. That takes 0.3 s."""

    def load(signature: Any, context: Any) -> Any:
        rtsys.initialize(context)
        with cache._guard_against_spurious_io_errors():
            return cache._load_overload(signature, context)

    if numba.version_info.short <= _NEWEST_CHECKED:
        cache.load_overload = load


class Pipeline(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        if state.library is None:
            state.library = _Kernel(state.targetctx.codegen(), state.func_id.func_qualname)
            state.library.enable_object_caching()
        needless = _NEEDLESS if state.flags.nrt else _NEEDLESS | {_FREEING}
        if numba.version_info.short > _NEWEST_CHECKED:
            needless = set()
        [full], short = super().define_pipelines(), compiler_machinery.PassManager("short")
        for step, description in full.passes:
            if step.name() == "nopython_type_inference":
                short.add_pass(_ChooseInPlace)
            if step.name() not in needless:
                short.add_pass(step, description)
        short.finalize()
        return [short]


def define_call(function: Any, signature_for: Callable[..., Any], lower: Callable[..., Any]) -> None:
    """Lets compiled code call `function` with any types for which `signature_for` has an answer."""

    class Typing(AbstractTemplate):
        key = function

        def generic(self, arguments: Any, keywords: Any) -> Any:
            return signature_for(*map(types.unliteral, arguments))

    infer_global(function, types.Function(Typing))
    lower_builtin(function, types.VarArg(types.Any))(lower)


def _chooser(beats: Any) -> Any:
    """`min` or `max` of several numbers. As in Python, the first stays unless a later one `beats` it."""

    def choose(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        test = context.get_function(beats, types.boolean(*signature.args[:2]))
        return reduce(lambda best, value: builder.select(test(builder, (value, best)), value, best), values)

    def signature_for(*numbers: Any) -> Any:
        kind = registry.cpu_target.typing_context.unify_types(*numbers)
        return kind(*[kind] * len(numbers))

    define_call(choose, signature_for, choose)
    return choose


_CHOOSERS = {"min": _chooser(operator.lt), "max": _chooser(operator.gt)}


@compiler_machinery.register_pass(mutates_CFG=False, analysis_only=False)
class _ChooseInPlace(compiler_machinery.FunctionPass):
    """Numba compiles `min` and `max` as functions of their own, once for each mix of types."""

    _name = "w2vgui_choose_in_place"

    def __init__(self) -> None:
        super().__init__()

    def run_pass(self, state: Any) -> bool:
        for block in state.func_ir.blocks.values():
            for line in block.find_insts(Assign):
                if isinstance(line.value, Global) and (line.value.value is min or line.value.value is max):
                    line.value.value = _CHOOSERS[line.value.value.__name__]
        return True


class _Kernel(codegen.JITCodeLibrary):
    def add_ir_module(self, module: ir.Module) -> None:
        """Leaves unoptimised the wrapper that unpacks Python's arguments, which is long and runs once."""
        for function in module.functions:
            if function.blocks and function.name.startswith("_ZN7cpython"):
                function.attributes.add("noinline")
                function.attributes.add("optnone")
        super().add_ir_module(module)


class Part(codegen.JITCodeLibrary):
    """Holds a part's code only until a kernel links it in."""

    needs: tuple[Any, ...] = ()

    def add_linking_library(self, library: Any) -> None:
        """Leaves it to the kernel, so that no code is copied from part to part on its way there."""
        self.needs += (library,)

    def add_ir_module(self, module: ir.Module) -> None:
        """Leaves loops of unknown length as they are written. They are short, or already work on vectors."""
        hints = [["llvm.loop.unroll.runtime.disable"], ["llvm.loop.isvectorized", ir.IntType(32)(1)]]
        loop = module.add_metadata([module.add_metadata(hint) for hint in hints])
        loop.operands = (loop, *loop.operands)  # LLVM knows a loop's hints by this
        for function in module.functions:
            for number, block in enumerate(function.blocks):
                if any(
                    target is earlier
                    for target in block.terminator.operands
                    for earlier in function.blocks[: number + 1]
                ):
                    block.terminator.set_metadata("llvm.loop", loop)
        super().add_ir_module(module)

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = True
