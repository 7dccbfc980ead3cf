"""Recast and Detour. PyPI has no binding, so recast.cpp is compiled.

If RECAST_SOURCE names their sources, they are built in as a game ships them. Otherwise the system's are used.
"""

import ctypes
import hashlib
import logging
import os
import subprocess
import sys
import weakref
from pathlib import Path
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32
from mozu.core.folders import cache_folder, write_atomically
from mozu.nav.mesh import CELL, Agent

_CELL_HEIGHT = 0.1  # metres
_PREFIXES = (sys.prefix, "/usr", "/usr/local", "/opt/homebrew")
# CMake's Release, with calls bound as they are in a program that links them statically.
_FLAGS = ("-std=c++14", "-O3", "-DNDEBUG", "-fvisibility=hidden", "-shared", "-fPIC")
_MODULES = ("Recast", "Detour")
log = logging.getLogger(__name__)


class Library(NamedTuple):
    calls: ctypes.CDLL
    build: str  # which it is, for the report


def compiled(folder: Path) -> Library | None:
    """None, with a warning that says why, if the libraries or a compiler are absent."""
    try:
        if root := os.environ.get("RECAST_SOURCE"):
            return _from_source(Path(root), folder)
        return _from_system(folder)
    except (OSError, subprocess.CalledProcessError) as error:
        log.warning("Recast cannot be used: %s", getattr(error, "stderr", None) or error)
        return None


def _from_source(root: Path, folder: Path) -> Library:
    """It takes half a minute, and so is cached."""
    sources = sorted(file for each in _MODULES for file in (root / each / "Source").glob("*.cpp"))
    if not sources:
        raise FileNotFoundError(f"RECAST_SOURCE is {root}, which has no Recast/Source and Detour/Source")
    texts = [file.read_bytes() for file in (*sources, Path(__file__).with_suffix(".cpp"))]
    kept = (
        cache_folder() / "peers" / f"recast-{hashlib.sha256(repr((texts, _FLAGS)).encode()).hexdigest()}.so"
    )
    if not kept.exists():
        headers = (f"-I{root / each / 'Include'}" for each in _MODULES)
        write_atomically(kept, _compile(folder, "-flto", *map(str, sources), *headers).read_bytes())
    return Library(ctypes.CDLL(str(kept)), "a release build")


def _from_system(folder: Path) -> Library:
    headers = [Path(prefix, "include", "recastnavigation") for prefix in _PREFIXES]
    if not (found := next(filter(Path.is_dir, headers), None)):
        raise FileNotFoundError(
            "it is not installed. On Debian and Ubuntu: sudo apt install g++ librecast-dev"
        )
    library = _compile(folder, f"-I{found}", f"-L{found.parents[1] / 'lib'}", "-lRecast", "-lDetour")
    return Library(ctypes.CDLL(str(library)), "the system's build")


def _compile(folder: Path, *arguments: str) -> Path:
    source, library = Path(__file__).with_suffix(".cpp"), folder / "recast.so"
    if not library.exists():
        command = [os.environ.get("CXX", "c++"), *_FLAGS, str(source), "-o", str(library), *arguments]
        subprocess.run(command, check=True, capture_output=True, text=True)
    return library


def y_up(points: F64 | F32) -> F32:
    return np.ascontiguousarray(points[..., [0, 2, 1]] * (1, 1, -1), np.float32)


class RecastMesh:
    def __init__(
        self,
        library: Library,
        vertices: F32,
        triangles: I32,
        places: F32,
        agent: Agent,
        is_monotone: bool,
    ) -> None:
        """Only the tiles that hold one of the places are built. They and the vertices are `y_up`.

        A monotone mesh is the quicker to build, and the slower to search.
        """
        numbers, calls = np.array([*agent[:4], CELL, _CELL_HEIGHT, is_monotone], np.float32), library.calls
        calls.build.restype = ctypes.c_void_p
        arrays = (each for array in (vertices, triangles, places) for each in (array.ctypes, len(array)))
        self._calls, self._query = calls, ctypes.c_void_p(calls.build(*arrays, numbers.ctypes))
        weakref.finalize(self, calls.release, self._query)

    def path_lengths(self, ends: F32) -> F32:
        """ends: (paths, 2, 3), `y_up`. Infinite where there is no path, and not a number off its mesh."""
        lengths = np.empty(len(ends), np.float32)
        self._calls.path_lengths(self._query, ends.ctypes, len(ends), lengths.ctypes)
        return lengths
