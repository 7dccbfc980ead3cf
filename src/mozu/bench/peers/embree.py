"""Intel's Embree, through embreex, which the `bench` extra installs."""

from importlib import import_module
from importlib.util import find_spec
from typing import Any

import numpy as np

from mozu.core.arrays import F32, I32

NAME = "Embree (embreex)"


def is_installed() -> bool:
    return find_spec("embreex") is not None


class Embree:
    """One device for all of its scenes. They are not `robust`: that is slower, and ours are watertight."""

    def __init__(self) -> None:
        self._device = import_module("embreex.rtcore").EmbreeDevice()

    def scene(self, vertices: F32, triangles: I32) -> Any:
        scene = import_module("embreex.rtcore_scene").EmbreeScene(self._device)
        import_module("embreex.mesh_construction").TriangleMesh(scene, vertices, triangles)
        scene.run(np.zeros((1, 3), np.float32), np.ones((1, 3), np.float32))  # the first ray builds the BVH
        return scene


def distances(scene: Any, starts: F32, directions: F32, reaches: F32) -> F32:
    """The reach where nothing is met."""
    return scene.run(starts, directions, dists=reaches.copy(), query="DISTANCE")
