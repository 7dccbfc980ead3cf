"""Mozu, a tactical first-person shooter."""

import sys

__version__ = "1.0.0"

if sys.platform == "win32":  # numba needs MSVCP140.dll, which a bare Windows has only from Panda3D
    import panda3d.core  # noqa: F401
