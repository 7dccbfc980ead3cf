"""`@kernel`: numba's `njit` as the whole game uses it."""

import os
import pickle
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, InTreeCacheLocator
from numba.core.types import unliteral

from mozu.core.folders import cache_folder
from mozu.core.sources import source_digest

Function = TypeVar("Function", bound=Callable[..., Any])

KERNELS: list[Any] = []  # every one that Python can call, of the modules imported so far
_KEEP_OUTDATED_SECONDS = 7 * 24 * 3600  # another copy of the game may still be using them


class _Locator(InTreeCacheLocator):
    """By the source alone, so that a game which is moved or installed twice compiles once."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        self._cache_path = str(kernel_folder(function.__module__))


class _LocatedResults(CompileResultCacheImpl):
    _locator_classes = (_Locator,)  # type: ignore[assignment]


class _ForgivingCache(FunctionCache):
    """Compiles afresh where numba would raise for a damaged file or a full disk."""

    _impl_class = _LocatedResults

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(sig, target_context)
        except (pickle.UnpicklingError, EOFError, OSError, ValueError, TypeError, AttributeError):
            with suppress(OSError):
                self.flush()
            return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)


@cache
def kernel_folder(module: str) -> Path:
    """Numba notices only edits to a kernel's own file, so the folder is named for its imports too."""
    checked = "checked" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "fast"
    folder = cache_folder() / "kernels" / checked / module / source_digest(module)
    if not folder.exists():
        with suppress(OSError):
            for outdated in folder.parent.iterdir():
                if time.time() - outdated.stat().st_mtime > _KEEP_OUTDATED_SECONDS:
                    shutil.rmtree(outdated)
    return folder


def _compiled(function: Function, **options: Any) -> Function:
    # No fastmath: it gives different bits on different processors.
    dispatcher: Any = numba.njit(nogil=True, error_model="numpy", **options)(function)
    if dispatcher is not function:  # NUMBA_DISABLE_JIT hands the function back
        # Left alone, numba compiles a callee once more for each constant that it is passed.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, named: template(tuple(map(unliteral, args)), named)
        with suppress(RuntimeError):  # nowhere to write: compile on every start
            dispatcher._cache = _ForgivingCache(function)
    return cast(Function, dispatcher)


def kernel(function: Function) -> Function:
    """Compiles a function over flat arrays, without the GIL, and keeps the result on disk."""
    KERNELS.append(compiled := _compiled(function))
    return compiled


def inner(function: Function) -> Function:
    """A kernel that only other kernels call. It is inlined, and has no wrapper for Python to build."""
    return _compiled(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, forceinline=True)


def routine(function: Function) -> Function:
    """Like `inner`, for one too large to inline. It counts no references, so it cannot make arrays."""
    return _compiled(function, no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
