"""Mozu, a tactical first-person shooter."""

import sys
from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mozu.api import Command, World
    from mozu.core.errors import MozuError

__version__ = "2.0.0"
__all__ = ["Command", "MozuError", "World", "__version__"]

if sys.platform == "win32":  # numba needs MSVCP140.dll, which a bare Windows has only from Panda3D
    import panda3d.core  # noqa: F401

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Only when they are asked for, so that `mozu --help` is instant."""
        if name not in __all__:
            raise AttributeError(f"module 'mozu' has no attribute '{name}'")
        return getattr(import_module("mozu.core.errors" if name == "MozuError" else "mozu.api"), name)
