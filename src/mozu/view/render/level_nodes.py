"""A level's batches in the scene graph, which is the octree: Panda3D culls it by each node's box."""

import math
from collections import defaultdict

import numpy as np
from panda3d.core import (
    BitMask32,
    BoundingVolume,
    ColorWriteAttrib,
    CullBinAttrib,
    DepthOffsetAttrib,
    Geom,
    GeomNode,
    Material,
    NodePath,
    RenderState,
)

from mozu.core.arrays import F64
from mozu.geometry.tree import Tree
from mozu.level.scenery.batches import Batch, edge_for
from mozu.level.scenery.scenery import Scenery
from mozu.view.render.cascades import CASTS, SEEN
from mozu.view.render.geoms import make_geom, mesh_geom
from mozu.view.render.looks import Lit, Looks
from mozu.view.render.vertex_light import vertex_colors

_FIXED_EDGE = 0.75  # metres
_FIXED_TRIANGLES = 160_000
_Place = tuple[int, tuple[int, ...]]  # a part, and a cell of the octree


class LevelNodes:
    def __init__(self, root: NodePath, scenery: Scenery, looks: Looks, has_shadows: bool) -> None:
        self.root = root.attach_new_node("level")
        self._cells: dict[_Place, NodePath] = {}
        self._placed: dict[int, list[float]] = {}
        if looks.is_fixed:
            self._add_fixed(scenery, looks, has_shadows)
        else:
            self._add_shaded(scenery.batches, looks)
            if has_shadows:
                self._add_casters([batch for batch in scenery.batches if batch.casts_shadow], looks)
        self._movable = [(part, node) for (part, cell), node in self._cells.items() if part and not cell]

    def follow(self, tree: Tree, placements: F64) -> None:
        """Puts each part where the collision world has it, or hides it."""
        for part, node in self._movable:
            if (now := [*placements[part].tolist(), tree.roots[part] >= 0]) != self._placed.get(part):
                x, y, z, cosine, sine, is_there = self._placed[part] = now
                node.set_pos_hpr((x, y, z), (math.degrees(math.atan2(sine, cosine)), 0, 0))
                node.unstash() if is_there else node.stash()

    def _cell(self, part: int, cell: tuple[int, ...]) -> NodePath:
        if (part, cell) not in self._cells:
            parent = self._cell(part, cell[:-1]) if cell else self.root
            self._cells[part, cell] = parent.attach_new_node(f"part {part} cell {cell}")
            self._cells[part, cell].node().set_bounds_type(BoundingVolume.BT_box)
        return self._cells[part, cell]

    def _add(self, batch: Batch, geom: Geom, state: RenderState, hidden_from: BitMask32) -> None:
        geom.set_bounds_type(BoundingVolume.BT_box)
        node = GeomNode(batch.mesh.name)
        node.set_bounds_type(BoundingVolume.BT_box)
        if batch.mesh.finish.alpha == "cutout" and hidden_from == CASTS:  # paint lies a hair above its wall
            state = state.add_attrib(DepthOffsetAttrib.make(1))
        node.add_geom(geom, state)
        self._cell(batch.part, batch.cell).attach_new_node(node).hide(hidden_from)

    def _add_shaded(self, batches: list[Batch], looks: Looks) -> None:
        for batch in batches:
            lit: Lit = "LIGHTMAP" if batch.has_lightmap else "VERTEX_LIGHT"
            state = looks.shader("sky") if batch.is_sky else looks.surface(batch.mesh, lit)
            self._add(batch, mesh_geom(batch.mesh, baked=batch.baked), state, CASTS)

    def _add_casters(self, batches: list[Batch], looks: Looks) -> None:
        """The sun cares for no material, so all that is opaque in a cell is one batch to it."""
        solid: dict[_Place, list[Batch]] = defaultdict(list)
        for batch in batches:
            if batch.mesh.finish.alpha == "opaque":
                solid[batch.part, batch.cell].append(batch)
            else:
                geom = make_geom(
                    {"vertex": batch.mesh.positions, "texcoord": batch.mesh.uvs}, batch.mesh.triangles
                )
                self._add(batch, geom, looks.caster(batch.mesh), SEEN)
        for members in solid.values():
            meshes = [batch.mesh for batch in members]
            firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
            triangles = np.concatenate(
                [mesh.triangles + first for mesh, first in zip(meshes, firsts, strict=False)]
            )
            geom = make_geom({"vertex": np.concatenate([mesh.positions for mesh in meshes])}, triangles)
            self._add(members[0], geom, looks.caster(), SEEN)

    def _add_fixed(self, scenery: Scenery, looks: Looks, has_shadows: bool) -> None:
        # The baked colours count as ambient light, so that a flash can be added to them.
        material = Material()
        material.diffuse = (0.5, 0.5, 0.5, 1.0)
        self.root.set_material(material)
        only_depth = RenderState.make(
            ColorWriteAttrib.make(ColorWriteAttrib.C_off), CullBinAttrib.make("background", 9)
        )
        longest = edge_for(scenery.batches, _FIXED_EDGE, _FIXED_TRIANGLES)
        for batch in scenery.batches:
            if batch.is_sky:
                self._add(batch, mesh_geom(batch.mesh), only_depth, CASTS)
                continue
            fine = batch.subdivided(longest)
            mesh = fine.mesh
            colors = vertex_colors(fine, scenery, has_shadows)
            columns = {
                "vertex": mesh.positions,
                "normal": mesh.normals,
                "texcoord": mesh.uvs,
                "color": colors,
            }
            self._add(batch, make_geom(columns, mesh.triangles), looks.surface(mesh, "VERTEX_LIGHT"), CASTS)
