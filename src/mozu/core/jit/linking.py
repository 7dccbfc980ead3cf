"""Makes numba optimise and emit machine code only for what Python can call.

Left alone, it does both for every function, and again for each caller that the function is linked
into. This reaches into numba, which is why its version is pinned.
"""

import gc
from typing import Any

from llvmlite.binding import Linkage
from numba.core import event
from numba.core.codegen import JITCodeLibrary, JITCPUCodegen

_ENVIRONMENT, _WRAPPERS = "_ZN08NumbaEnv", ("_ZN7cpython", "cfunc.")
_PATIENT_THRESHOLD = 100_000  # new objects between two collections


class _Library(JITCodeLibrary):
    """One that holds a function with no wrapper is an ingredient: it stays as its own plain IR."""

    is_ingredient = False
    _hidden: tuple[str, ...] = ()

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
        """What nothing else can call may lose its unused arguments, and a tree alone is sixty of them."""
        for name in self._hidden:
            self._final_module.get_function(name).linkage = Linkage.internal
        super()._optimize_final_module()


class _Patience(event.Listener):
    """The compiler makes millions of objects, which need not be looked over every 700."""

    def __init__(self) -> None:
        self._usual: list[tuple[int, ...]] = []

    def on_start(self, _event: Any) -> None:
        self._usual.append(gc.get_threshold())
        gc.set_threshold(_PATIENT_THRESHOLD)

    def on_end(self, _event: Any) -> None:
        gc.set_threshold(*self._usual.pop())


def _is_ingredient(library: Any) -> bool:
    return getattr(library, "is_ingredient", False)


def _defined(module: Any) -> set[str]:
    return {function.name for function in module.functions if not function.is_declaration}


def link_late() -> None:
    event.register("numba:compile", _Patience())
    set_environment = JITCPUCodegen.set_env

    def set_if_emitted(codegen: Any, name: str, environment: Any) -> None:
        if codegen._engine.get_global_value_address(name):
            set_environment(codegen, name, environment)

    JITCPUCodegen._library_class, JITCPUCodegen.set_env = _Library, set_if_emitted  # type: ignore[method-assign]
