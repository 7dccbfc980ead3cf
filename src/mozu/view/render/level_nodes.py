"""A level's batches in the scene graph, which is the octree: Panda3D culls it by each node's box."""

import math
from collections import defaultdict

import numpy as np
from panda3d.core import (
    BoundingVolume,
    ColorWriteAttrib,
    CullBinAttrib,
    DepthOffsetAttrib,
    Geom,
    GeomNode,
    LODNode,
    Material,
    NodePath,
    RenderState,
)

from mozu.core.arrays import F32, F64, I32
from mozu.core.settings import options
from mozu.core.settings.current import Settings
from mozu.geometry.tree import Tree
from mozu.level.scenery.batches import Batch, edge_for
from mozu.level.scenery.scenery import Scenery
from mozu.view.render.cascades import CASTS, SEEN
from mozu.view.render.geoms import make_geom, mesh_geom, thinned
from mozu.view.render.looks import Lit, Looks
from mozu.view.render.stills import Stills
from mozu.view.render.vertex_light import vertex_colors

_FIXED_EDGE = 0.75  # metres
_FIXED_TRIANGLES = 160_000
_GIRTHS = (
    0.0,
    0.04,
    0.08,
    0.16,
    0.32,
)  # metres; each level of a merged batch keeps the pieces thicker than this
_LEAST_SEEN = 0.0016  # radians: about a pixel at 720 lines
_NEVER = 1e9
_Place = tuple[int, tuple[int, ...]]  # a part, and a cell of the octree


class LevelNodes:
    def __init__(
        self,
        root: NodePath,
        scenery: Scenery,
        looks: Looks,
        stills: Stills,
        settings: Settings,
        has_shadows: bool,
    ) -> None:
        self._stills, self._has_lod = stills, settings[options.LOD]
        self.root = root.attach_new_node("level")
        self._cells: dict[_Place, NodePath] = {}
        self._placed: dict[int, list[float]] = {}
        if looks.is_fixed:
            self._add_fixed(scenery, looks, has_shadows)
        else:
            self._add_shaded(scenery, looks, settings[options.BAKED])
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

    def _add(self, batch: Batch, geom: Geom, state: RenderState, boxes: F64 | None = None) -> None:
        """With `boxes` it is for the eye, and without them for the sun."""
        if batch.mesh.finish.alpha == "cutout" and boxes is not None:  # paint lies a hair above its wall
            state = state.add_attrib(DepthOffsetAttrib.make(1))
        if batch.merged and self._has_lod and boxes is not None:
            node = _thinning_node(geom, state, batch.merged.girths, boxes.mean(axis=(0, 1)))
        else:
            node = _boxed_node(batch.mesh.name, geom, state)
        path = self._cell(batch.part, batch.cell).attach_new_node(node)
        path.hide(SEEN if boxes is None else CASTS)
        if boxes is not None and not batch.part:
            self._stills.add(path, boxes)

    def _add_shaded(self, scenery: Scenery, looks: Looks, is_baked: bool) -> None:
        for batch, boxes in zip(scenery.batches, scenery.boxes, strict=True):
            lit: Lit = "LIGHTMAP" if batch.has_lightmap else "MERGED" if batch.merged else "VERTEX_LIGHT"
            state = looks.shader("sky") if batch.is_sky else looks.surface(batch.mesh, lit)
            baked = batch.merged.lamplit if is_baked and batch.merged else batch.baked
            self._add(batch, mesh_geom(batch.mesh, looks.has_bumps, baked=baked), state, boxes)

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
                self._add(batch, geom, looks.caster(batch.mesh))
        for members in solid.values():
            meshes = [batch.mesh for batch in members]
            firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
            triangles = np.concatenate(
                [_casting(batch) + first for batch, first in zip(members, firsts, strict=False)]
            )
            geom = make_geom({"vertex": np.concatenate([mesh.positions for mesh in meshes])}, triangles)
            self._add(members[0], geom, looks.caster())

    def _add_fixed(self, scenery: Scenery, looks: Looks, has_shadows: bool) -> None:
        # The baked colours count as ambient light, so that a flash can be added to them.
        material = Material()
        material.diffuse = (0.5, 0.5, 0.5, 1.0)
        self.root.set_material(material)
        only_depth = RenderState.make(
            ColorWriteAttrib.make(ColorWriteAttrib.C_off), CullBinAttrib.make("background", 9)
        )
        longest = edge_for(
            [each for each in scenery.batches if not each.merged], _FIXED_EDGE, _FIXED_TRIANGLES
        )
        for batch, boxes in zip(scenery.batches, scenery.boxes, strict=True):
            if batch.is_sky:
                self._add(batch, mesh_geom(batch.mesh), only_depth, boxes)
                continue
            fine = batch if batch.merged else batch.subdivided(longest)
            mesh = fine.mesh
            colors = vertex_colors(fine, scenery, has_shadows)
            columns = {
                "vertex": mesh.positions,
                "normal": mesh.normals,
                "texcoord": mesh.uvs,
                "color": colors,
            }
            self._add(batch, make_geom(columns, mesh.triangles), looks.surface(mesh, "VERTEX_LIGHT"), boxes)


def _casting(batch: Batch) -> I32:
    """The thinnest pieces of merged models are finer than a shadow map's texels."""
    return batch.mesh.triangles[batch.merged.girths >= _GIRTHS[2]] if batch.merged else batch.mesh.triangles


def _boxed_node(name: str, geom: Geom, state: RenderState) -> GeomNode:
    geom.set_bounds_type(BoundingVolume.BT_box)
    node = GeomNode(name)
    node.set_bounds_type(BoundingVolume.BT_box)
    node.add_geom(geom, state)
    return node


def _thinning_node(geom: Geom, state: RenderState, girths: F32, middle: F64) -> LODNode:
    """Leaves out each piece from as far away as it is thinner than a pixel."""
    chooser, starts = LODNode("merged"), [girth / _LEAST_SEEN for girth in _GIRTHS]
    chooser.set_center(tuple(middle))
    for girth, near, far in zip(_GIRTHS, starts, [*starts[1:], _NEVER], strict=True):
        if (kept := girths >= girth).any():
            chooser.add_child(_boxed_node("merged", thinned(geom, kept), state))
            chooser.add_switch(far, near)
    return chooser
