"""A level's landscape in the scene graph."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import CullBinAttrib, NodePath

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.cull_bins import GROUND
from mozu.client.render.geoms import vertex_data
from mozu.client.render.lod import LodView
from mozu.client.render.pools import Patches
from mozu.client.render.terrain.context import TerrainContext
from mozu.client.render.terrain.fixed_function import (
    add_mapped_cells,
    corner_colors,
    ground_corners,
    ground_sheets,
)
from mozu.client.render.terrain.ground_mesh import GroundMesh
from mozu.client.render.terrain.scatter import ScatterNodes
from mozu.client.render.terrain.shaded import ground_state, splat_inputs
from mozu.client.render.terrain.water import Lake
from mozu.client.render.textures import light_texture, set_light
from mozu.client.render.viewpoint import Viewpoint
from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.settings import options
from mozu.level.scenery.terrain_light import TerrainLight
from mozu.level.terrain.height_field import HeightField
from mozu.level.terrain.landscape import Landscape
from mozu.level.terrain.quadtree import Quadtree, Sees

_STEP = 1.5  # metres that the eye may move before the patches are chosen again
_TURN = 0.1  # radians that it may turn
_DISTANT = 40.0  # metres; a layer further off than this is chosen with far more room to spare
_DISTANT_SLACK = 12.0, 0.35

Axes = tuple[float, ...]  # right, forward and up, one after another


class _Choice(NamedTuple):
    """The view for which a layer's patches were chosen, and how far it may stray."""

    eye: Vec
    axes: Axes
    lens: tuple[float, ...]  # the tangents of half its two angles, and its scale of detail
    step: float = _STEP
    turn: float = _TURN


class LayerNodes:
    """One field. `visible` lists the objects on it that show, by their identities."""

    def __init__(
        self, context: TerrainContext, parent: NodePath, field: HeightField, stands: list[ScatterNodes]
    ) -> None:
        self.root = parent.attach_new_node("terrain")
        self.root.set_pos(*field.origin)
        self.sheets: list[GroundMesh] = []
        self.caster: GroundMesh | None = None
        self.mirrored: GroundMesh | None = None
        self._mirrored_for: tuple[_Choice, float, bool] | None = None
        self.stands = stands
        self._firsts = np.cumsum([0, *(len(each.stand.placings) for each in stands)])
        boxes = np.concatenate([np.empty((0, 2, 3)), *(each.stand.boxes() for each in stands)])
        self._tree, self._splits = Quadtree(field, boxes), list[Bools]()
        self._drawn: list[Any] = []
        self.visible: I64 = np.arange(len(boxes))
        self._settings, self._towards_sun = context.settings, np.array(context.sky.towards_sun)
        self._choice = _Choice((math.inf, math.inf, math.inf), (), ())
        self._is_culled = True

    def look(self, axes: Axes, lens: tuple[float, ...], view: LodView) -> None:
        """Patches are chosen with room to spare, and kept until that is used up."""
        last, settings = self._choice, self._settings
        if math.dist(view.eye, last.eye) > last.step or lens != last.lens:
            eye = np.array(view.eye)
            slack = _DISTANT_SLACK if self._tree.distance(eye) > _DISTANT else (_STEP, _TURN)
            self._choice = _Choice(view.eye, axes, lens, *slack)
            shadow_reach = settings[options.SHADOW_DISTANCE] + 2 * slack[0]
            for stand in self.stands:
                stand.look(view, slack[0])
            self._refine(eye, lens[2] if settings[options.LOD] else None, shadow_reach)
        elif math.dist(axes, last.axes) > last.turn * math.sqrt(2):
            self._choice = last._replace(axes=axes)
        elif self._is_culled == settings[options.CULL]:
            return
        self._is_culled = settings[options.CULL]
        self._cull(np.array(view.eye), lens[2], _in_view(self._choice) if self._is_culled else _everywhere)

    def mirror(self, height: float) -> None:
        """After `look`, for water at this height."""
        choice, last = self._choice, self._mirrored_for
        if not self.mirrored or (last and last[0] is choice and last[1:] == (height, self._is_culled)):
            return
        self._mirrored_for = choice, height, self._is_culled
        sees = _in_mirror(choice, height) if self._is_culled else _everywhere
        patches = self._tree.patches(self._splits, sees)
        self.mirrored.draw(self._tree.triangles(patches))
        for stand, own in self._by_stand(self._tree.objects(patches)):
            stand.mirror(own, np.array(choice.eye))

    def _refine(self, eye: F64, lod_scale: float | None, shadow_reach: float) -> None:
        """The sun is shown the same patches as the eye, or the ground would shadow itself."""
        self._splits = self._tree.splits(eye, lod_scale)
        if self.caster:
            patches = self._tree.patches(self._splits, _near_line(eye, self._towards_sun, shadow_reach))
            self.caster.draw(self._tree.triangles(patches))
            for stand, own in self._by_stand(self._tree.objects(patches)):
                stand.cast(own, eye, shadow_reach)

    def _cull(self, eye: F64, lod_scale: float, sees: Sees) -> None:
        patches = self._tree.patches(self._splits, sees)
        if (drawn := [(nodes.tobytes(), seams.tobytes()) for _, nodes, seams in patches]) != self._drawn:
            self._drawn = drawn
            for sheet in self.sheets:
                sheet.draw(self._tree.triangles(self._tree.coated(patches, sheet.coat)))
        self.visible = self._tree.objects(patches)
        for stand, own in self._by_stand(self.visible):
            stand.show(own, eye, lod_scale)

    def _by_stand(self, objects: I64) -> Iterator[tuple[ScatterNodes, I64]]:
        """Each with its own among the objects, counted from its first."""
        ends = np.searchsorted(objects, self._firsts)
        for number, stand in enumerate(self.stands):
            yield stand, objects[ends[number] : ends[number + 1]] - self._firsts[number]


class TerrainNodes:
    def __init__(
        self, context: TerrainContext, level_root: NodePath, landscape: Landscape, lights: list[TerrainLight]
    ) -> None:
        self.layers = [
            _ground(context, level_root, landscape, field, light)
            for field, light in zip(landscape.grounds, lights, strict=True)
        ]
        self._lakes = []
        for field in landscape.waters:
            self.layers.append(layer := LayerNodes(context, context.root, field, []))
            lake = Lake(layer.root, field, landscape, context)
            layer.sheets = [lake.sheet]
            self._lakes.append(lake)
        for layer in self.layers:
            for sheet in layer.sheets:
                sheet.node.hide(CASTS | MIRRORED)

    @property
    def repeated_triangles(self) -> int:
        """Those that the card draws by instancing, which the scene graph does not show."""
        return sum(stand.repeated_triangles for layer in self.layers for stand in layer.stands)

    @property
    def water_patches(self) -> list[Patches]:
        return [lake.patches for lake in self._lakes]

    def update(self, viewpoint: Viewpoint, time: float, view: LodView, water: float | None) -> None:
        """After the camera is set. water: the height of any that mirrors."""
        if not self.layers:
            return
        for lake in self._lakes:
            lake.ripple(time)
        axes = tuple(viewpoint.axes.ravel().tolist())
        lens = *viewpoint.spread, viewpoint.lod_scale * viewpoint.magnification
        for layer in self.layers:
            layer.look(axes, lens, view)
            if water is not None:
                layer.mirror(water)


def _ground(
    context: TerrainContext, parent: NodePath, landscape: Landscape, field: HeightField, light: TerrainLight
) -> LayerNodes:
    materials, settings, has_shadows = context.materials, context.settings, context.has_shadows
    own = (stand for stand in landscape.stands if stand.entity == field.entity)
    layer = LayerNodes(context, parent, field, [ScatterNodes(context, each, field, light) for each in own])
    if materials.is_fixed:
        colors = corner_colors(field, light, context.light_scene, has_shadows)
        corners = ground_corners(field, colors)
        layer.sheets = ground_sheets(layer.root, field, corners, landscape.coats, materials)
        add_mapped_cells(layer.root, field, colors, landscape.coats, materials)
        if darkest := context.relighting.darkest:
            own_light = darkest.ground_lights[[each.entity for each in landscape.grounds].index(field.entity)]
            dark = corner_colors(field, own_light, context.light_scene, has_shadows)
            points, normals = field.points().reshape(-1, 3), field.facing_normals().reshape(-1, 3)
            context.relighting.add_colors(lambda: corners, colors, dark, points, normals)
        return layer
    corners = vertex_data({"vertex": field.points().reshape(-1, 3) - field.origin})
    coats = splat_inputs(landscape.coats, context.lease, settings[options.BUMP], materials)
    is_baked = settings[options.BAKED]
    light_map = light_texture(light.picture(is_baked, has_shadows))
    context.relighting.listen(lambda _: set_light(light_map, light.picture(is_baked, has_shadows)))
    state = ground_state(field, light, light_map, materials, coats)
    # The finest first: a skyline is behind the ground that it rings.
    state = state.add_attrib(CullBinAttrib.make(GROUND, round(100 * field.cell)))
    layer.sheets = [GroundMesh(layer.root, corners, state)]
    if has_shadows:
        layer.caster = GroundMesh(layer.root, corners, materials.caster())
        layer.caster.node.hide(SEEN | MIRRORED)
    if context.may_mirror:
        layer.mirrored = GroundMesh(layer.root, corners, state)
        layer.mirrored.node.hide(SEEN | CASTS)
    return layer


def _in_view(choice: _Choice) -> Sees:
    eye, turned, lens, step, turn = choice
    axes, halves = np.reshape(turned, (3, 3)), np.arctan(lens[:2])[:, None]
    ahead, aside = np.sin(halves) * axes[1], np.cos(halves) * axes[::2]
    inward = np.concatenate([ahead + aside, ahead - aside]).T

    def sees(lows: F64, highs: F64) -> Bools:
        middles, halves = (lows + highs) / 2 - eye, (highs - lows) / 2
        slack = step + turn * np.linalg.norm(np.abs(middles) + halves, axis=1)
        return (middles @ inward + halves @ np.abs(inward)).min(axis=1) >= -slack

    return sees


def _in_mirror(choice: _Choice, height: float) -> Sees:
    (x, y, z), axes = choice.eye, np.multiply(choice.axes, (1, 1, -1) * 3)
    sees = _in_view(choice._replace(eye=(x, y, 2 * height - z), axes=tuple(axes)))
    return lambda lows, highs: sees(lows, highs) & (highs[:, 2] > height)


def _everywhere(lows: F64, _highs: F64) -> Bools:
    return np.ones(len(lows), np.bool_)


def _near_line(start: F64, way: F64, reach: float) -> Sees:
    def sees(lows: F64, highs: F64) -> Bools:
        middles = (lows + highs) / 2 - start
        off = middles - np.maximum(middles @ way, 0)[:, None] * way
        return np.linalg.norm(off, axis=1) < reach + np.linalg.norm(highs - lows, axis=1) / 2

    return sees
