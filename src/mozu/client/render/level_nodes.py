"""A level's batches in the scene graph, which is the octree: Panda3D culls it by each node's box."""

import math
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
from panda3d.core import (
    BoundingBox,
    BoundingVolume,
    ColorWriteAttrib,
    CullBinAttrib,
    DepthOffsetAttrib,
    Geom,
    GeomNode,
    GeomVertexData,
    Material,
    NodePath,
    RenderState,
)

from mozu.client.render.batch_joining import Piece, joined_casters, joined_pieces
from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.cull_bins import FACES, MERGED
from mozu.client.render.flushes import add_flushes
from mozu.client.render.geoms import boxed_node, make_geom, mesh_geom, vertex_order
from mozu.client.render.material_states import Lit, MaterialStates
from mozu.client.render.pools import is_water
from mozu.client.render.relighting import Bulb, Relighting, unlit
from mozu.client.render.static_culling import StaticCuller
from mozu.client.render.texture_animation import TextureAnimation
from mozu.client.render.vertex_light import vertex_colors
from mozu.core.arrays import F32, F64, I64
from mozu.core.settings import options
from mozu.core.settings.store import Settings
from mozu.geometry.bvh import BVH
from mozu.level.scenery.batches import Batch, Boxed, edge_for
from mozu.level.scenery.scenery import Scenery
from mozu.level.scenery.shadow_casters import ShadowCaster

_FIXED_EDGE = 0.75  # metres
_FIXED_TRIANGLES = 160_000
_CASTERS = (-2,)  # a branch beside the octree's own
_Place = tuple[int, tuple[int, ...]]  # a part, and a cell of the octree


class LevelNodes:
    def __init__(
        self,
        root: NodePath,
        relighting: Relighting,
        materials: MaterialStates,
        stills: StaticCuller,
        settings: Settings,
        has_shadows: bool,
        liquids: set[str],
        is_for_card: bool,
    ) -> None:
        """liquids: the names of the materials that mirror."""
        self._liquids = liquids
        self._stills, self._relighting, scenery = stills, relighting, relighting.scenery
        self.root = root.attach_new_node("level")
        self._cells: dict[_Place, NodePath] = {}
        self._placed: dict[int, list[float]] = {}
        self._animation, self._moved = TextureAnimation(), set[int]()
        self._is_staged = not (is_for_card or materials.is_fixed)
        if materials.is_fixed:
            self._add_fixed(scenery, materials, has_shadows)
        else:
            pieces = [*map(Piece, zip(count()), scenery.batches, scenery.boxed)]
            if self._is_staged:
                add_flushes(root)
            if is_for_card:
                pieces = joined_pieces(pieces)
            self._add_shaded(scenery, pieces, materials, settings[options.BAKED])
            if has_shadows:
                self._add_casters(
                    joined_casters(scenery.casters) if is_for_card else scenery.casters, pieces, materials
                )
        self._movable = [(part, node) for (part, cell), node in self._cells.items() if part and not cell]

    def follow(self, bvh: BVH, placements: F64) -> None:
        """Puts each part where the collision world has it, or hides it."""
        for part, node in self._movable:
            if (now := [*placements[part].tolist(), bvh.roots[part] >= 0]) != self._placed.get(part):
                x, y, z, cosine, sine, is_there = self._placed[part] = now
                node.set_pos_hpr((x, y, z), (math.degrees(math.atan2(sine, cosine)), 0, 0))
                node.unstash() if is_there else node.stash()
                self._moved = self._moved | {part} if x or y or z else self._moved - {part}

    def animate(self, time: float) -> None:
        self._animation.show(time, self._moved)

    def _cell(self, part: int, cell: tuple[int, ...]) -> NodePath:
        if (part, cell) not in self._cells:
            parent = self._cell(part, cell[:-1]) if cell else self.root
            self._cells[part, cell] = parent.attach_new_node(f"part {part} cell {cell}")
            self._cells[part, cell].node().set_bounds_type(BoundingVolume.BT_box)
        return self._cells[part, cell]

    def _add(self, batch: Batch, geom: Geom, state: RenderState, boxed: Boxed) -> GeomNode:
        # Panda3D would be far slower to find these.
        geom.set_bounds(
            BoundingBox(tuple(boxed.boxes[:, 0].min(axis=0)), tuple(boxed.boxes[:, 1].max(axis=0)))
        )
        if batch.mesh.pbr.alpha == "cutout":  # paint lies a hair above its wall
            state = state.add_attrib(DepthOffsetAttrib.make(1))
        node = boxed_node(batch.mesh.name, geom, state)
        parent = self._cell(batch.part, batch.cell)
        if batch.is_sky or is_water(batch, self._liquids):
            (parent := parent.attach_new_node("unmirrored")).hide(MIRRORED)
        path = parent.attach_new_node(node)
        path.hide(CASTS)
        if self._is_staged:  # what has a bin in its own state keeps that
            path.set_bin(MERGED if batch.merged else FACES, 0)
        if not batch.part:
            self._stills.add(path, boxed.boxes, boxed.places)
        return node

    def _add_shaded(
        self, scenery: Scenery, pieces: list[Piece], materials: MaterialStates, is_baked: bool
    ) -> None:
        dimmings = (
            {number: both[is_baked] for number, *both in scenery.outage.merged} if scenery.outage else {}
        )
        for numbers, batch, boxed in pieces:
            lit: Lit = "LIGHTMAP" if batch.has_lightmap else "MERGED" if batch.merged else "VERTEX_LIGHT"
            if batch.is_sky:
                state = materials.shader("sky")
            elif is_water(batch, self._liquids):
                state = materials.water(batch.mesh, lit)
            else:
                state = materials.surface(batch.mesh, lit)
            lamps = batch.merged.lamp_lists[:, None] if batch.merged and not is_baked else None
            geom = mesh_geom(
                batch.mesh, materials.has_bumps, baked=_light_of(batch, is_baked), lamp_list=lamps
            )
            node = self._add(batch, geom, state, boxed)
            if not is_water(batch, self._liquids):
                self._animation.add(batch, node, partial(materials.surface, lit=lit))
            if batch.lamp >= 0:
                glowing = node.get_geom_state(0)
                dark = glowing.compose(materials.surface(unlit(batch.mesh), lit))
                self._relighting.add_bulbs(batch.lamp, [Bulb(node, 0, glowing, dark)])
            if any(number in dimmings for number in numbers):
                order, first = vertex_order(batch.mesh, materials.has_bumps), 0
                for number in numbers:
                    light = _light_of(scenery.batches[number], is_baked)
                    if number in dimmings:
                        rows = _rows_of(order, first, len(light))
                        self._relighting.add_light(partial(_vertices, node), light, *rows, dimmings[number])
                    first += len(light)

    def _add_casters(self, solid: list[ShadowCaster], pieces: list[Piece], materials: MaterialStates) -> None:
        def add(part: int, geom: Geom, state: RenderState) -> None:
            self._cell(part, _CASTERS).attach_new_node(boxed_node("caster", geom, state))
            self._cell(part, _CASTERS).hide(SEEN | MIRRORED)

        for positions, triangles, part in solid:
            add(part, make_geom({"vertex": positions}, triangles), materials.caster())
        for _, batch, _ in pieces:
            if batch.casts_shadow and (mesh := batch.mesh).pbr.alpha != "opaque":
                colors = {} if mesh.colors is None else {"color": mesh.colors}  # their alpha cuts out too
                geom = make_geom({"vertex": mesh.positions, "texcoord": mesh.uvs, **colors}, mesh.triangles)
                add(batch.part, geom, materials.caster(mesh))

    def _add_fixed(self, scenery: Scenery, materials: MaterialStates, has_shadows: bool) -> None:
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
        darkest = self._relighting.darkest
        for number, (batch, boxed) in enumerate(zip(scenery.batches, scenery.boxed, strict=True)):
            if batch.is_sky:
                self._add(batch, mesh_geom(batch.mesh), only_depth, boxed)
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
            state = materials.surface(mesh, "VERTEX_LIGHT")
            geom = make_geom(columns, mesh.triangles)
            node = self._add(batch, geom, state, boxed if fine is batch else fine.boxed())
            self._animation.add(batch, node, partial(materials.surface, lit="VERTEX_LIGHT"))
            if darkest:
                dim = darkest.batches[number] if batch.merged else fine
                dark = vertex_colors(
                    replace(dim, mesh=unlit(mesh)) if batch.lamp >= 0 else dim, darkest, has_shadows
                )
                vertices = partial(_vertices, node)
                self._relighting.add_colors(vertices, colors, dark, fine.drawn_in(), mesh.normals, batch.lamp)


def _light_of(batch: Batch, is_baked: bool) -> F32:
    return batch.merged.lamplit if is_baked and batch.merged else batch.baked


def _rows_of(order: I64 | slice, first: int, count: int) -> tuple[I64 | slice, I64 | slice]:
    """Where a run of a mesh's vertices is in its Geom, and which of the run each of those is."""
    if isinstance(order, slice):
        return slice(first, first + count), order
    rows = np.flatnonzero((order >= first) & (order < first + count))
    return rows, order[rows] - first


def _vertices(node: GeomNode) -> GeomVertexData:
    return node.modify_geom(0).modify_vertex_data()
