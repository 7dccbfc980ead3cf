"""Makes numba optimise and emit machine code only for what Python can call.

Left alone, it does both for every function, and again for each caller that the function is linked
into. This reaches into numba, which is why its version is pinned.
"""

import gc
from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

_ENVIRONMENT, _WRAPPERS = "_ZN08NumbaEnv", ("_ZN7cpython", "cfunc.")
_PATIENT_THRESHOLD = 100_000  # new objects between two collections


class _Library(JITCodeLibrary):
    """One that holds a function with no wrapper is an ingredient: it stays as its own plain IR."""

    is_ingredient = False
    _hidden: tuple[str, ...] = ()

    @property
    def codegen(self) -> Any:
        """An ingredient has no machine code in which to note its environment."""
        return SimpleNamespace(set_env=lambda *_: None) if self.is_ingredient else self._codegen

    def finalize(self) -> None:
        module = self._final_module
        is_function = any(each.name.startswith(_ENVIRONMENT) for each in module.global_variables)
        if is_function and not any(each.name.startswith(_WRAPPERS) for each in module.functions):
            self.is_ingredient = self._finalized = True
            return
        own, needed = _defined(module), self._needed({})
        for ingredient in filter(_is_ingredient, needed):
            module.link_in(ingredient.as_ingredient())
        self._hidden = tuple(name for name in _defined(module) - own if name.startswith("_ZN"))
        self._linking_libraries = [each for each in needed if not _is_ingredient(each)]
        super().finalize()

    def as_ingredient(self) -> Any:
        module = self._final_module.clone()
        for function in module.functions:
            if not function.is_declaration and function.linkage == Linkage.external:
                function.linkage = Linkage.weak_odr
        return module

    def _get_module_for_linking(self) -> Any:
        """A caller that numba compiles in its own way expects all that a function calls to come with it."""
        if not self.is_ingredient:
            return super()._get_module_for_linking()
        module = self.as_ingredient()
        for each in self._needed({}):
            part = each.as_ingredient() if _is_ingredient(each) else each._get_module_for_linking()
            module.link_in(part, preserve=True)
        return module

    def _needed(self, found: dict[Any, None]) -> dict[Any, None]:
        for library in self._linking_libraries:
            if library not in found:
                found[library] = None
                if _is_ingredient(library):
                    library._needed(found)
        return found

    def _optimize_functions(self, ll_module: Any) -> None:
        """As numba's own, which builds a pipeline afresh for every function that is merely declared, too."""
        ll_module.data_layout = self._codegen._data_layout
        for function in ll_module.functions:
            if not function.is_declaration:
                passes, builder = self._codegen._function_pass_manager()
                passes.run(function, builder)

    def _optimize_final_module(self) -> None:
        """What nothing else can call may lose its unused arguments, and a BVH alone is sixty of them."""
        for name in self._hidden:
            function = self._final_module.get_function(name)
            # Renamed, or LLVM's loader would take it for a later module's copy, which has all its arguments.
            function.linkage, function.name = Linkage.internal, f"{name}.hidden"
        super()._optimize_final_module()


class LateLinkingCompiler(Compiler):
    """Our kernels name it as their pipeline, so nothing changes for another program's use of numba."""

    def compile_extra(self, func: Any) -> Any:
        self.state.library = _Library(self.state.targetctx.codegen(), func.__qualname__)
        self.state.library.enable_object_caching()
        usual = gc.get_threshold()
        gc.set_threshold(_PATIENT_THRESHOLD)  # the compiler makes millions of objects
        try:
            return super().compile_extra(func)
        finally:
            gc.set_threshold(*usual)


def _is_ingredient(library: Any) -> bool:
    return getattr(library, "is_ingredient", False)


def _defined(module: Any) -> set[str]:
    return {function.name for function in module.functions if not function.is_declaration}
