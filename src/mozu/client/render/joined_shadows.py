"""For a graphics card: the shadows of many models that stand still, in a few draw calls."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import GeomNode, NodePath

from mozu.client.render.batch_joining import renumbered, runs
from mozu.client.render.cascades import MIRRORED, SEEN
from mozu.client.render.geoms import boxed_node, make_geom, set_triangles
from mozu.client.render.material_states import MaterialStates, has_holes, has_vertex_alpha
from mozu.core.arrays import F64, I32
from mozu.formats.model import Mesh, Model

_PLAIN = 5000  # triangles; a finer model is worth its own levels of detail
_MOST_TRIANGLES, _MOST_TOGETHER = 400_000, 20_000  # in all, and in a draw call
_STRIP = 32.0  # metres across those along which neighbours are gathered


class Caster(NamedTuple):
    owner: Hashable
    model: Model
    matrix: F64  # into the world


class _Part(NamedTuple):
    owner: Hashable
    mesh: Mesh
    matrix: F64


class JoinedShadows:
    """An owner is `in` it, with all of his casters, or must cast for himself."""

    def __init__(self, parent: NodePath, materials: MaterialStates, casters: Iterable[Caster]) -> None:
        """Raises ShaderError."""
        self._root = parent.attach_new_node("joined shadows")
        self._root.hide(SEEN | MIRRORED)
        self._spans: dict[Hashable, list[tuple[GeomNode, slice]]] = defaultdict(list)  # of triangles
        self._triangles: dict[GeomNode, I32] = {}
        alike: dict[object, list[_Part]] = defaultdict(list)
        for owner, model, matrix in sorted(_worth_joining(list(casters)), key=_along_strips):
            for mesh in model.meshes:
                if mesh.pbr.alpha != "blend" and len(mesh.triangles):
                    holes = has_holes(mesh) and (mesh.pbr, has_vertex_alpha(mesh))
                    alike[holes].append(_Part(owner, mesh, matrix))
        for parts in alike.values():
            for run in runs(parts, lambda part: len(part.mesh.triangles), _MOST_TOGETHER):
                self._join(run, materials)

    def __contains__(self, owner: Hashable) -> bool:
        return owner in self._spans

    def leave_out(self, owners: Iterable[Hashable]) -> None:
        """From now on, as they have moved."""
        spans = [span for owner in owners for span in self._spans.pop(owner, ())]
        for node, span in spans:
            self._triangles[node][span] = 0  # which have no area
        for node in {node for node, _ in spans}:
            set_triangles(node, self._triangles[node])

    def _join(self, parts: list[_Part], materials: MaterialStates) -> None:
        meshes = [part.mesh for part in parts]
        points = [mesh.positions @ matrix[:3, :3].T + matrix[:3, 3] for _, mesh, matrix in parts]
        columns: dict[str, Any] = {"vertex": np.concatenate(points, dtype=np.float32)}
        if has_holes(meshes[0]):
            columns["texcoord"] = np.concatenate([mesh.uvs for mesh in meshes])
            if has_vertex_alpha(meshes[0]):
                columns["color"] = np.concatenate([mesh.colors for mesh in meshes])
        triangles = renumbered([mesh.triangles for mesh in meshes], points)
        node = boxed_node("caster", make_geom(columns, triangles), materials.caster(meshes[0]))
        self._root.attach_new_node(node)
        self._triangles[node], first = triangles, 0
        for owner, mesh, _ in parts:
            self._spans[owner].append((node, slice(first, first := first + len(mesh.triangles))))


def _worth_joining(casters: list[Caster]) -> list[Caster]:
    """A copy of each is made, so there is a limit."""
    refused, total = set(), 0
    for owner, model, _ in casters:
        is_plain = model.triangle_count <= _PLAIN and not any(mesh.morphs for mesh in model.meshes)
        total += model.triangle_count * is_plain
        if not is_plain or total > _MOST_TRIANGLES:
            refused.add(owner)
    return [each for each in casters if each.owner not in refused]


def _along_strips(caster: Caster) -> tuple[float, float]:
    return caster.matrix.item(0, 3) // _STRIP, caster.matrix.item(1, 3)
