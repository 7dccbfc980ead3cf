"""Makes numba optimise and emit machine code only for what Python can call.

Left alone, it does both for every function, and again for each caller that the function is linked
into.
"""

from types import SimpleNamespace
from typing import Any

from llvmlite.binding import Linkage, parse_bitcode
from numba.core.codegen import JITCodeLibrary

_ENVIRONMENT, _WRAPPERS = "_ZN08NumbaEnv", ("_ZN7cpython", "cfunc.")


class Library(JITCodeLibrary):
    """One that holds a function with no wrapper is an ingredient: it stays as its own plain IR."""

    is_ingredient = False
    may_fail = True  # by raising an exception
    _hidden: tuple[str, ...] = ()
    _bitcode = b""  # of one that was restored, in case another kernel calls it

    def saved(self) -> tuple[str, bytes, bytes]:
        name, _, (code, bitcode) = self.serialize_using_object_code()
        return name, code, bitcode

    @classmethod
    def restored(cls, codegen: Any, saved: tuple[str, bytes, bytes], symbols: tuple[str, ...]) -> "Library":
        name, code, bitcode = saved
        library = cls(codegen, name)
        library._bitcode = bitcode
        library.enable_object_caching()
        library._set_compiled_object(code)
        library._finalize_final_module()
        codegen._engine._defined_symbols.update(symbols)
        return library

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
        if self._bitcode:
            self._shared_module, self._bitcode = parse_bitcode(self._bitcode), b""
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
        """Numba's would run over each function the passes that the whole module goes through anyway."""
        ll_module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        """What nothing else can call may lose its unused arguments, and a BVH alone is sixty of them."""
        for name in self._hidden:
            function = self._final_module.get_function(name)
            # Renamed, or LLVM's loader would take it for a later module's copy, which has all its arguments.
            function.linkage, function.name = Linkage.internal, f"{name}.hidden"
        passes, builder = self._codegen._module_pass_manager()
        passes.run(self._final_module, builder)


def _is_ingredient(library: Any) -> bool:
    return getattr(library, "is_ingredient", False)


def _defined(module: Any) -> set[str]:
    return {function.name for function in module.functions if not function.is_declaration}
