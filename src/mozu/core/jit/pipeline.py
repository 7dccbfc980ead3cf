"""The steps by which numba compiles our kernels. They name it, so another program's numba is untouched.

This and the modules that it uses reach into numba, which is why its version is pinned.
"""

import inspect
from types import CodeType
from typing import Any

from numba.core import typed_passes, untyped_passes
from numba.core.analysis import dead_branch_prune, rewrite_semantic_constants
from numba.core.compiler import Compiler, _LowerResult
from numba.core.funcdesc import PythonFunctionDescriptor
from numba.core.ir_utils import build_definitions
from numba.core.ssa import reconstruct_ssa
from numba.core.targetconfig import ConfigStack
from numba.core.types import Type
from numba.core.typing import Context

from mozu.core.gc_patience import collecting_seldom
from mozu.core.jit import builtin_calls
from mozu.core.jit.linking import Library
from mozu.core.jit.lowering import LeanLower
from mozu.core.jit.ownership import holds_memory

_signatures: dict[Any, Any] = {}


class _RememberingContext(Context):
    """Numba works out what `a + b` means by trying every template, for each sum in each round of typing."""

    def __init__(self, context: Any) -> None:
        self.__dict__ = context.__dict__

    def resolve_function_type(self, func: Any, args: Any, kws: Any) -> Any:
        if kws or not all(isinstance(each, Type) or type(each) is int for each in args):  # a constant index
            return super().resolve_function_type(func, args, kws)
        if signature := builtin_calls.signature_of(self, getattr(func, "typing_key", None), args):
            return signature
        if (signature := _signatures.get(key := (func, *args))) is None:
            signature = super().resolve_function_type(func, args, kws)
            # What gives an array is compiled to suit a caller that counts references, or one that does not.
            if signature and signature.return_type.is_precise() and not holds_memory(signature.return_type):
                _signatures[key] = signature
        return signature


class KernelCompiler(Compiler):
    def compile_extra(self, func: Any) -> Any:
        self.state.library = Library(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        with collecting_seldom():
            return super().compile_extra(func)

    def _compile_core(self) -> Any:
        """Of numba's thirty passes, those that plain loops and calls need."""
        state = self.state
        if not _is_plain(state.func_id.code):
            return super()._compile_core()
        with ConfigStack().enter(state.flags.copy()):
            _translate(state)
            _infer_types(state)
            _lower(state)
            typed_passes.NoPythonBackend().run_pass(state)
        return state.cr


def _is_plain(code: CodeType) -> bool:
    """With no closure, comprehension, `yield`, `try` or `with`."""
    has_inner_code = any(isinstance(each, CodeType) for each in code.co_consts)
    is_intricate = code.co_exceptiontable or code.co_flags & inspect.CO_GENERATOR
    return not (has_inner_code or is_intricate or "literal_unroll" in code.co_names)


def _translate(state: Any) -> None:
    untyped_passes.TranslateByteCode().run_pass(state)
    untyped_passes.FixupArgs().run_pass(state)
    rewrite_semantic_constants(state.func_ir, state.args)
    dead_branch_prune(state.func_ir, state.args)
    untyped_passes.GenericRewrites().run_pass(state)
    untyped_passes.RewriteDynamicRaises().run_pass(state)
    state.func_ir = reconstruct_ssa(state.func_ir)
    state.func_ir._definitions = build_definitions(state.func_ir.blocks)


def _infer_types(state: Any) -> None:
    state.typingctx = _RememberingContext(state.typingctx)
    typed_passes.NopythonTypeInference().run_pass(state)
    state.func_ir = typed_passes.PreLowerStripPhis()._strip_phi_nodes(state.func_ir)
    state.func_ir._definitions = build_definitions(state.func_ir.blocks)
    typed_passes.InlineOverloads().run_pass(state)


def _lower(state: Any) -> None:
    target, flags, library = state.targetctx, state.flags, state.library
    described = PythonFunctionDescriptor.from_specialized_function(
        state.func_ir,
        state.typemap,
        state.return_type,
        state.calltypes,
        mangler=target.mangler,
        inline=flags.forceinline,
        noalias=flags.noalias,
        abi_tags=[flags.get_mangle_string()],
    )
    with target.push_code_library(library):
        lower = LeanLower(target, library, described, state.func_ir, state.typingctx)
        lower.lower()
        if not flags.no_cpython_wrapper:
            lower.create_cpython_wrapper(flags.release_gil)
    entry = target.get_executable(library, described, lower.env)
    target.insert_user_function(entry, described, [library])
    state.cr = _LowerResult(described, lower.call_helper, entry, lower.env)
