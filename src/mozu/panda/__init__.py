"""Mozu's navmesh, collision, character controller and shadows, for any Panda3D program: docs/panda.md."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from mozu.panda.arguments import InputError
    from mozu.panda.collision import Collision
    from mozu.panda.controller import CharacterController
    from mozu.panda.crowd import Crowd
    from mozu.panda.navmesh import NavMesh
    from mozu.panda.shadows import Shadows
    from mozu.panda.space import Vector

__all__ = ["CharacterController", "Collision", "Crowd", "InputError", "NavMesh", "Shadows", "Vector"]

_HOMES = {
    "CharacterController": "controller",
    "Collision": "collision",
    "Crowd": "crowd",
    "InputError": "arguments",
    "NavMesh": "navmesh",
    "Shadows": "shadows",
    "Vector": "space",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        """Only when they are asked for, so that shadows alone do not wait for numba."""
        if name not in _HOMES:
            raise AttributeError(f"module 'mozu.panda' has no attribute '{name}'")
        return getattr(import_module(f"mozu.panda.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
