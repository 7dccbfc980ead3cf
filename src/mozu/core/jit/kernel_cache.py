"""Machine code on disk: one file for each kernel and signature, with a checksum.

Numba's own files have none, so a damaged one is run. Two processes that compile at once can leave its index
pointing at the code for another signature. And it parses each kernel's bitcode, which few ever need.
"""

import hashlib
import os
import pickle
import shutil
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numba
from numba.core.caching import NullCache
from numba.core.compiler import compile_result
from numba.core.compiler_lock import global_compiler_lock
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from mozu.core.caching.locks import sole_maker
from mozu.core.caching.serialization import pack, unpack
from mozu.core.caching.source_digest import source_digest
from mozu.core.folders import cache_folder, copies_of, replacing
from mozu.core.jit.linking import Library

_KEEP_OUTDATED_SECONDS = 7 * 24 * 3600  # another copy of the game may still be using them


class KernelCache(NullCache):
    """Takes the place of a dispatcher's own."""

    def __init__(self, dispatcher: Any) -> None:
        self._dispatcher, self._function = dispatcher, dispatcher.py_func
        self._compile: Callable[[Any], Any] = dispatcher.compile
        dispatcher._cache, dispatcher.compile = self, self._compile_once

    def file_names(self) -> list[str]:
        """Of the signatures that are ready."""
        return [self._path(signature).name for signature in self._dispatcher.signatures]

    def load_file(self, name: str) -> bool:
        """Ahead of the first call. Says whether it could be."""
        with global_compiler_lock:
            if name in self.file_names():
                return True
            if result := self._read(self._folder / name):
                result.target_context.insert_user_function(
                    result.entry_point, result.fndesc, [result.library]
                )
                self._dispatcher.add_overload(result)
        return bool(result)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        return self._read(self._path(sig))

    def save_overload(self, sig: Any, cres: Any) -> None:
        if not cres.library.has_dynamic_globals:
            drop_outdated(self._folder)
            cres.fndesc.typemap = cres.fndesc.calltypes = None
            data = dumps((cres.library.saved(), cres.fndesc, cres.environment, cres.signature))
            with suppress(OSError), replacing(self._path(sig), is_precious=False) as stream:
                stream.write(pack(data))

    def _compile_once(self, signature: Any) -> Any:
        """If another process is at it already, this one waits and loads that."""
        with global_compiler_lock:
            path = None if signature in self._dispatcher.overloads else self._path(signature)
            if path is None or any(copy.exists() for copy in copies_of(path)):
                return self._compile(signature)
            with sole_maker(f"{self._folder.name}.{path.suffix[1:]}"):
                return self._compile(signature)

    def _read(self, path: Path) -> Any:
        if not (stored := read_kernel(path)):
            return None
        saved, described, environment, signature = stored
        target = self._dispatcher.targetctx
        rtsys.initialize(target)
        names = described.llvm_cpython_wrapper_name, described.env_name
        library = Library.restored(target.codegen(), saved, names)
        return compile_result(
            typing_context=target.typing_context,
            target_context=target,
            entry_point=target.get_executable(library, described, environment),
            library=library,
            signature=signature,
            objectmode=False,
            lifted=(),
            fndesc=described,
            environment=environment,
            reload_init=[],
        )

    def _path(self, signature: Any) -> Path:
        digest = hashlib.sha256(f"{signature!r} {self._makers}".encode()).hexdigest()
        return self._folder / f"{self._function.__name__}.{digest[:16]}"

    @cached_property
    def _folder(self) -> Path:
        return kernel_folder(self._function.__module__)

    @cached_property
    def _makers(self) -> str:
        """Not the source's place, so that a game which is moved or installed twice compiles once."""
        code, cells = self._function.__code__, self._function.__closure__ or ()
        function = _file_digest(code.co_filename), code.co_qualname, code.co_firstlineno
        enclosed = [dumps(cell.cell_contents) for cell in cells]
        return repr((function, enclosed))


def read_kernel(path: Path) -> tuple[Any, Any, Any, Any] | None:
    """Its machine code, description, environment and signature. None if it is missing or damaged."""
    for copy in copies_of(path):
        with suppress(OSError, ValueError):
            return pickle.loads(unpack(copy.read_bytes(), bytes))
    return None


@cache
def kernel_folder(module: str) -> Path:
    """Named for the module's source and that of all it imports, and for what compiles it, for what."""
    checked = "checked" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "fast"
    return cache_folder().joinpath("kernels", checked, module, source_digest(module) + _target_digest())


def drop_outdated(folder: Path) -> None:
    """Before the first file goes into a module's folder: those of its earlier sources."""
    if not folder.exists():
        with suppress(OSError):
            for outdated in folder.parent.iterdir():
                if time.time() - outdated.stat().st_mtime > _KEEP_OUTDATED_SECONDS:
                    shutil.rmtree(outdated)


@cache
def _target_digest() -> str:
    """A download and a checkout share the player's cache, and so may two machines."""
    machine = cpu_target.target_context.codegen().magic_tuple()
    target = repr((machine, numba.__version__, sys.implementation.cache_tag))
    return hashlib.sha256(target.encode()).hexdigest()[:8]


@cache
def _file_digest(path: str) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()
