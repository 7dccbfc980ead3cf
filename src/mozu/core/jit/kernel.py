"""`@kernel`: numba's `njit` as the whole game uses it."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar, cast, overload

import numba
from numba.core.types import Dispatcher, unliteral
from numba.core.typing.templates import infer_global

from mozu.core.jit.kernel_cache import KernelCache
from mozu.core.jit.pipeline import KernelCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it gives different bits on different processors.
_OPTIONS: Any = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": KernelCompiler,
}
KERNELS: list[Any] = []  # every one that Python can call, of the modules imported so far
_JITABLES: list[Any] = []  # numba holds them only weakly


def _compiled(function: Function, **options: Any) -> Function:
    dispatcher: Any = numba.njit(**_OPTIONS, **options)(function)
    if dispatcher is not function:  # NUMBA_DISABLE_JIT hands the function back
        # Left alone, numba compiles a callee once more for each constant that it is passed.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, named: template(tuple(map(unliteral, args)), named)
    return cast(Function, dispatcher)


def _kept(dispatcher: Any) -> Any:
    if hasattr(dispatcher, "py_func"):
        KernelCache(dispatcher)
    KERNELS.append(dispatcher)
    return dispatcher


def jitable(function: Function, stand_in: Function | None = None) -> Function:
    """Stays plain Python, which kernels can call too. With a `stand_in`, that is what Python calls."""
    compiled = _compiled(function, no_cpython_wrapper=True, forceinline=False, _nrt=False)
    if compiled is not function:
        _JITABLES.append(compiled)
        infer_global(stand_in or function, Dispatcher(compiled))
    return stand_in or function


def ready_kernels() -> dict[str, list[str]]:
    """Those that are compiled or loaded so far, for `load_kernels` in another process."""
    return {name: files for name, cache in _caches().items() if (files := cache.file_names())}


def load_kernels(listed: dict[str, list[str]]) -> bool:
    """Those of the modules imported so far. Says whether the cache had them all."""
    caches = _caches()
    return all(caches[name].load_file(file) for name in listed if name in caches for file in listed[name])


def _caches() -> dict[str, KernelCache]:
    return {f"{each.__module__}.{each.__name__}": each._cache for each in KERNELS if hasattr(each, "_cache")}


@overload
def kernel(function: Function, /) -> Function: ...
@overload
def kernel(
    *, inline: bool = ..., internal: bool = ..., keep_gil: bool = ...
) -> Callable[[Function], Function]: ...
def kernel(
    function: Any = None, /, *, inline: bool = False, internal: bool = False, keep_gil: bool = False
) -> Any:
    """Compiles a function over flat arrays. It runs without the GIL and is kept on disk, or else:

    inline: only other kernels call it, and it is inlined into them.
    internal: only other kernels call it, and it is too large to inline. It cannot make arrays.
    keep_gil: it is over too soon to be worth releasing the GIL. It cannot make arrays.
    """
    if function is None:
        return partial(kernel, inline=inline, internal=internal, keep_gil=keep_gil)
    if inline:
        return _compiled(function, no_cpython_wrapper=True, forceinline=True)
    if internal:
        return _compiled(function, no_cpython_wrapper=True, forceinline=False, _nrt=False)
    return _kept(_compiled(function, _nrt=False) if keep_gil else _compiled(function, nogil=True))
