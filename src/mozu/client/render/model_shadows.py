"""Spares the shadow maps draw calls: one Geom for a model, and none for a prop whose shadow is unseen."""

from collections.abc import Callable
from functools import cached_property

import numpy as np
from panda3d.core import Geom

from mozu.client.render.geoms import make_geom
from mozu.client.render.material_states import has_holes
from mozu.client.render.model_geometry import LazyGeom, Level
from mozu.client.render.sight import BY_SUN, Sight
from mozu.core.arrays import F64, U8, Bools
from mozu.formats.model import Mesh


def casters_of(level: Level) -> Level:
    """Materials are nothing to a shadow, but for their holes."""
    casting = [(mesh, geom) for mesh, geom in level if mesh.pbr.alpha != "blend"]
    is_skinned = any(mesh.joints is not None for mesh, _ in casting)
    are_plain = [
        not (has_holes(mesh) or mesh.morphs) and (mesh.joints is not None) == is_skinned
        for mesh, _ in casting
    ]
    if sum(are_plain) < 2:
        return casting
    meshes = [mesh for (mesh, _), is_plain in zip(casting, are_plain, strict=True) if is_plain]
    # The least rigid of them chooses the shader.
    softest = min(meshes, key=lambda mesh: 1.0 if mesh.weights is None else mesh.weights[:, 0].min())
    joined = softest, LazyGeom(_joined, meshes)
    return [joined, *(each for each, is_plain in zip(casting, are_plain, strict=True) if not is_plain)]


def _joined(meshes: list[Mesh]) -> Geom:
    is_skinned = meshes[0].joints is not None
    names = {"vertex": "positions"} | ({"joints": "joints", "weights": "weights"} if is_skinned else {})
    columns = {name: np.concatenate([getattr(mesh, own) for mesh in meshes]) for name, own in names.items()}
    firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)], dtype=np.int32)
    triangles = np.concatenate([mesh.triangles + first for mesh, first in zip(meshes, firsts, strict=False)])
    return make_geom(columns, triangles)


class StillShadows:
    def __init__(self) -> None:
        self._boxes: list[F64] = []
        self._switches: list[Callable[[bool], None]] = []

    def add(self, box: F64, switch: Callable[[bool], None]) -> None:
        """box: (2, 3). `switch` is told whether to cast. Only before the first frame."""
        self._boxes.append(box)
        self._switches.append(switch)

    def cull(self, sight: Sight) -> None:
        if self._boxes:
            boxes, everybody, before = self._table
            now = sight.passes(boxes, everybody) & BY_SUN
            for index in (now != before).nonzero()[0].tolist():
                self._switches[index](bool(now[index]))
            before[:] = now

    @cached_property
    def _table(self) -> tuple[F64, Bools, U8]:
        count = len(self._boxes)
        return np.array(self._boxes), np.ones(count, np.bool_), np.full(count, BY_SUN, np.uint8)
