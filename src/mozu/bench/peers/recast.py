"""Recast and Detour. PyPI has no binding, so recast.cpp is compiled against the system's own libraries."""

import ctypes
import logging
import os
import subprocess
import sys
import weakref
from pathlib import Path

import numpy as np

from mozu.core.arrays import F32, F64, I32
from mozu.nav.mesh import CELL, Agent

_CELL_HEIGHT = 0.1  # metres
_PREFIXES = (sys.prefix, "/usr", "/usr/local", "/opt/homebrew")
log = logging.getLogger(__name__)


def compiled(folder: Path) -> ctypes.CDLL | None:
    """None, with a warning that says why, if the libraries or a compiler are absent."""
    headers = [Path(prefix, "include", "recastnavigation") for prefix in _PREFIXES]
    if not (found := next(filter(Path.is_dir, headers), None)):
        log.warning("Recast is not installed. On Debian and Ubuntu: sudo apt install g++ librecast-dev")
        return None
    source, library = Path(__file__).with_suffix(".cpp"), folder / "recast.so"
    command = [os.environ.get("CXX", "c++"), "-std=c++14", "-O2", "-shared", "-fPIC", source, "-o", library]
    command += [f"-I{found}", f"-L{found.parents[1] / 'lib'}", "-lRecast", "-lDetour"]
    try:
        if not library.exists():
            subprocess.run(command, check=True, capture_output=True, text=True)  # type: ignore[arg-type]
        return ctypes.CDLL(str(library))
    except (OSError, subprocess.CalledProcessError) as error:
        log.warning("Recast cannot be used: %s", getattr(error, "stderr", None) or error)
        return None


def y_up(points: F64 | F32) -> F32:
    return np.ascontiguousarray(points[..., [0, 2, 1]] * (1, 1, -1), np.float32)


class RecastMesh:
    def __init__(
        self, library: ctypes.CDLL, vertices: F32, triangles: I32, agent: Agent, is_monotone: bool
    ) -> None:
        """The vertices are `y_up`. A monotone mesh is the quicker to build, and the slower to search."""
        numbers = np.array([*agent[:4], CELL, _CELL_HEIGHT, is_monotone], np.float32)
        library.build.restype = ctypes.c_void_p
        made = library.build(vertices.ctypes, len(vertices), triangles.ctypes, len(triangles), numbers.ctypes)
        self._library, self._query = library, ctypes.c_void_p(made)
        weakref.finalize(self, library.release, self._query)

    def path_lengths(self, ends: F32) -> F32:
        """ends: (paths, 2, 3), `y_up`. Infinite where there is no path."""
        lengths = np.empty(len(ends), np.float32)
        self._library.path_lengths(self._query, ends.ctypes, len(ends), lengths.ctypes)
        return lengths
