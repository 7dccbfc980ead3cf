"""`@kernel`: numba's `njit` as the whole game uses it."""

import hashlib
import os
import pickle
import shutil
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from pathlib import Path
from typing import Any, TypeVar, cast, overload

import numba
from numba.core.caching import CompileResultCacheImpl, FunctionCache, InTreeCacheLocator
from numba.core.runtime import rtsys
from numba.core.serialize import dumps
from numba.core.types import unliteral

from mozu.core.caching.serialization import pack, unpack
from mozu.core.caching.source_digest import source_digest
from mozu.core.folders import cache_folder, write_atomically
from mozu.core.jit.linking import LateLinkingCompiler

Function = TypeVar("Function", bound=Callable[..., Any])

# No fastmath: it gives different bits on different processors.
OPTIONS: Any = {
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "pipeline_class": LateLinkingCompiler,
}
KERNELS: list[Any] = []  # every one that Python can call, of the modules imported so far
_KEEP_OUTDATED_SECONDS = 7 * 24 * 3600  # another copy of the game may still be using them


class _Locator(InTreeCacheLocator):
    """By the source alone, so that a game which is moved or installed twice compiles once."""

    def __init__(self, function: Callable[..., Any], source: str) -> None:
        super().__init__(function, source)
        self._cache_path = str(kernel_folder(function.__module__))

    def ensure_cache_path(self) -> None:
        """A folder that cannot be written is still worth reading."""


class _LocatedResults(CompileResultCacheImpl):
    _locator_classes = (_Locator,)  # type: ignore[assignment]


class _Shelf:
    """Machine code on disk: one file for each signature, with a checksum.

    Numba's own files have none, so a damaged one is run. And two processes that compile at once can leave
    its index pointing at the code for another signature.
    """

    def __init__(self, locator: Any, name: str) -> None:
        self._folder, self._name = Path(locator.get_cache_path()), name
        self._makers = locator.get_source_stamp(), numba.__version__

    def load(self, key: Any) -> Any:
        with suppress(OSError, ValueError):
            return pickle.loads(unpack(self._path(key).read_bytes(), bytes))
        return None

    def save(self, key: Any, code: Any) -> None:
        with suppress(OSError):
            write_atomically(self._path(key), pack(dumps(code)))

    def _path(self, key: Any) -> Path:
        digest = hashlib.sha256(repr((key, self._makers)).encode()).hexdigest()
        return self._folder / f"{self._name}.{digest[:16]}"


class _Cache(FunctionCache):
    _impl_class = _LocatedResults

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _Shelf(self._impl.locator, self._impl.filename_base)  # type: ignore[assignment]

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Numba's own first imports all that a compile could need, which takes half a second."""
        rtsys.initialize(target_context)
        return self._load_overload(sig, target_context)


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
    dispatcher: Any = numba.njit(**OPTIONS, **options)(function)
    if dispatcher is not function:  # NUMBA_DISABLE_JIT hands the function back
        # Left alone, numba compiles a callee once more for each constant that it is passed.
        template = dispatcher.get_call_template
        dispatcher.get_call_template = lambda args, named: template(tuple(map(unliteral, args)), named)
    return cast(Function, dispatcher)


def _kept(dispatcher: Any) -> Any:
    if hasattr(dispatcher, "py_func"):
        dispatcher._cache = _Cache(dispatcher.py_func)
    KERNELS.append(dispatcher)
    return dispatcher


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
        return _compiled(function, no_cpython_wrapper=True, _nrt=False)
    return _kept(_compiled(function, _nrt=False) if keep_gil else _compiled(function, nogil=True))
