"""All the objects of one kind in the scene: ever coarser models with distance, and at last impostors."""

from typing import Any, NamedTuple

import numpy as np
from panda3d.core import ColorAttrib, CullFaceAttrib, RenderState, SamplerState, ShaderAttrib

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.cull_bins import FAR_STANDS, NEAR_STANDS, in_turn
from mozu.client.render.lod import LodView, allowed_errors
from mozu.client.render.material_states import GLASS, MAP_USES, has_holes, has_vertex_alpha
from mozu.client.render.terrain.batches import Batch, InstancedBatch, MergedBatch, Objects
from mozu.client.render.terrain.context import TerrainContext
from mozu.client.render.terrain.impostors import load_impostor
from mozu.client.render.texture_loading import load_texture
from mozu.client.render.textures import buffer_texture
from mozu.core.arrays import F32, F64, I64
from mozu.core.settings import options
from mozu.formats.model import Mesh
from mozu.geometry.raycast import cast_rays
from mozu.geometry.vectors import ZERO
from mozu.level.scenery.light_tracing import (
    FAR,
    GLOOM,
    HORIZON,
    SUNLIGHT,
    SURFACES,
    TOWARDS_SUN,
    ZENITH,
    LightScene,
)
from mozu.level.scenery.terrain_light import TerrainLight
from mozu.level.simplify import load_lods
from mozu.level.terrain.height_field import HeightField
from mozu.level.terrain.objects import Scatter

_MOST_SHARPNESS = 1.25  # by which `portrait` is put off; a scope would otherwise turn a forest into models
_SHADOW_SHARPNESS = 0.5
_MIRRORED_SHARPNESS = 0.5
_PLAIN_SHARE = 0.6  # of `reach` and `portrait`, where the picture is kept simple


class _Grade(NamedTuple):
    seen: list[Batch]
    casting: list[Batch]
    mirrored: list[Batch]


class ScatterNodes:
    def __init__(
        self, context: TerrainContext, stand: Scatter, field: HeightField, light: TerrainLight
    ) -> None:
        self.stand, self._context, kind = stand, context, stand.kind
        detailed, is_fixed = load_lods(stand.model), context.materials.is_fixed
        share = 1.0 if context.settings[options.DETAIL] and not is_fixed else _PLAIN_SHARE
        self._reach = kind.reach * share or np.inf
        self._casts = context.has_shadows and not is_fixed and not kind.reach
        self._places = stand.placings[:, :3].astype(np.float32)
        bounds = detailed.model.bounds()
        self._height, self._radius = max(float(bounds[1, 2]), 1e-3), float(np.abs(bounds[:, :2]).max())
        is_baked = is_fixed or context.settings[options.BAKED]
        foot = light.sampled(field, stand.placings, is_baked, context.has_shadows)
        top = _light_above(context.light_scene, stand, self._height) if not kind.reach else foot
        self._objects = Objects(stand.placings, _slopes(stand, field), foot, top, _tints(stand))
        self._rows = None if is_fixed else buffer_texture(self._objects.rows())
        if len(near := context.relighting.within_reach(stand.placings[:, :3])):
            places = stand.placings[near]
            context.relighting.listen(
                lambda _: self._relight(near, light.sampled(field, places, is_baked, context.has_shadows))
            )

        self._flat_from = kind.portrait * share or np.inf
        coarser = detailed.coarser if context.settings[options.LOD] else []
        self._errors = np.array([detail.error for detail in coarser])
        self._grades = [
            self._grade(meshes) for meshes in (detailed.model.meshes, *(d.meshes for d in coarser))
        ]
        if kind.portrait:
            self._grades.append(self._grade([load_impostor(stand.model).card], is_impostor=True))
        boxes = stand.boxes()
        self._spheres = np.column_stack(
            [boxes.mean(axis=1), np.linalg.norm(np.ptp(boxes, axis=1), axis=1) / 2]
        )
        self._view, self._step = LodView(ZERO, 0.0, ZERO, 0.0), 0.0

    def _relight(self, objects: I64, light: F32) -> None:
        self._objects.foot[objects] = light
        if self._rows:
            np.frombuffer(self._rows.modify_ram_image(), np.float32).reshape(-1, 4, 4)[objects, 2] = light
        for batch in (batch for grade in self._grades for batch in grade.seen):
            if isinstance(batch, MergedBatch):
                batch.relight(objects)

    @property
    def repeated_triangles(self) -> int:
        return sum(batch.repeated_triangles for grade in self._grades for batch in grade.seen)

    def look(self, view: LodView, step: float) -> None:
        """Levels of detail are chosen for any eye within `step` metres of this one."""
        self._view, self._step = view if self._casts else view._replace(towards_sun=ZERO), step

    def show(self, visible: I64, eye: F64, lod_scale: float) -> None:
        graded = self._graded(visible, eye, min(lod_scale, _MOST_SHARPNESS))
        for grade, chosen in zip(self._grades, graded, strict=True):
            for batch in grade.seen:
                batch.draw(chosen, eye)

    def mirror(self, visible: I64, eye: F64) -> None:
        """Grass, and whatever else has a `reach`, is too small to show in water."""
        if self._grades[0].mirrored:
            for grade, chosen in zip(
                self._grades, self._graded(visible, eye, _MIRRORED_SHARPNESS), strict=True
            ):
                for batch in grade.mirrored:
                    batch.draw(chosen, eye)

    def cast(self, shading: I64, eye: F64, reach: float) -> None:
        """Those that can shade anything within `reach`; the nearest to the sun first, to hide the rest."""
        if not self._casts:
            return
        sun, sizes = (
            self._context.light_scene.sky[TOWARDS_SUN],
            self.stand.placings[shading, 4] * self._height,
        )
        middles = self._places[shading] + np.outer(sizes, (0, 0, 0.5)) - eye
        aside = np.linalg.norm(middles - np.outer((middles @ sun).clip(0), sun), axis=1)
        graded = self._graded(shading[aside < reach + 0.6 * sizes], eye, _SHADOW_SHARPNESS)
        for grade, chosen in zip(self._grades, graded, strict=True):
            for batch in grade.casting:
                batch.draw(chosen[np.argsort(self._places[chosen] @ -sun)], eye)

    def _graded(self, objects: I64, eye: F64, sharpness: float) -> list[I64]:
        """For each grade, the nearest first, so that what is hidden is not shaded."""
        offsets = self._places.take(objects, axis=0) - eye.astype(np.float32)
        distances = np.sqrt(np.einsum("ij,ij->i", offsets, offsets))
        objects, distances = objects[distances < self._reach], distances[distances < self._reach]
        order = np.argsort(distances, kind="stable")
        objects, flat = np.split(
            objects[order],
            [np.searchsorted(distances[order], self._flat_from * max(sharpness, _SHADOW_SHARPNESS))],
        )
        graded = [objects]
        if len(self._errors):
            allowed = allowed_errors(self._spheres[objects] + (0, 0, 0, self._step), self._view)
            levels = np.searchsorted(self._errors, allowed / self.stand.placings[objects, 4])
            graded = [objects[levels == level] for level in range(len(self._errors) + 1)]
        return [*graded, flat] if self.stand.kind.portrait else graded

    def _grade(self, meshes: list[Mesh], is_impostor: bool = False) -> _Grade:
        context, grade, kind = self._context, _Grade([], [], []), self.stand.kind
        is_near = not is_impostor and bool(kind.reach or kind.portrait)
        for mesh in (each for each in meshes if len(each.triangles)):
            if context.materials.is_fixed:
                state, sunlight = (
                    context.materials.surface(mesh, "VERTEX_LIGHT"),
                    context.light_scene.sky[SUNLIGHT],
                )
                state = in_turn(state, FAR_STANDS)
                batch = MergedBatch(context.root, state, CASTS, mesh, self._objects, sunlight, is_impostor)
                grade.seen.append(batch)
                continue
            defines = ["PORTRAIT"] * is_impostor
            state = in_turn(self._state(mesh, defines, "stand"), NEAR_STANDS if is_near else FAR_STANDS)
            grade.seen.append(InstancedBatch(context.root, state, CASTS | MIRRORED, mesh))
            if context.may_mirror and not kind.reach:
                grade.mirrored.append(InstancedBatch(context.root, state, CASTS | SEEN, mesh))
            if self._casts:
                state = in_turn(self._state(mesh, [*defines, "CASTER"], "caster"), FAR_STANDS)
                grade.casting.append(InstancedBatch(context.root, state, SEEN | MIRRORED, mesh))
        return grade

    def _state(self, mesh: Mesh, defines: list[str], fragment: str) -> RenderState:
        context, pbr = self._context, mesh.pbr
        has_bumps = context.settings[options.BUMP] or "PORTRAIT" in defines
        wanted = {"color_map": pbr.color_map, "normal_map": pbr.normal_map if has_bumps else None}
        maps = {
            name: texture
            for name, each in wanted.items()
            if (
                texture := load_texture(
                    context.lease, each, MAP_USES[name], compression=context.materials.compression
                )
            )
        }
        # Leaves that were exported as blended look better cut out, as nothing sorts them.
        is_glass = pbr.alpha == "blend" and (pbr.color[3] < 1 or not maps.get("color_map"))
        is_leafy = has_holes(mesh) or (pbr.alpha == "blend" and not is_glass)
        is_card = is_leafy and "color_map" in maps and 0 <= mesh.uvs.min() <= mesh.uvs.max() <= 1
        if is_card:  # or its foot would show at its tip
            maps["color_map"].wrap_u = maps["color_map"].wrap_v = SamplerState.WM_clamp
        if is_leafy:
            maps.setdefault("color_map", context.materials.white)
        more_defines, more_inputs = context.materials.material_inputs(pbr, is_leafy, "CASTER" in defines)
        switches = {"TWO_SIDED": is_leafy, "BLEND": is_glass, "VERTEX_ALPHA": has_vertex_alpha(mesh)}
        more_defines += [name for name, is_on in switches.items() if is_on]
        inputs: dict[str, Any] = {
            "objects": self._rows,
            "tint": pbr.color,
            "open_light": tuple(_open_light(context.light_scene).tolist()),
            "stand": (self._height, self._radius, self.stand.kind.sway, min(self._reach, 1e9)),
        }
        defines = [*defines, "GROUND", *map(str.upper, maps), *more_defines]
        state = context.materials.shader("stand", defines, fragment, **inputs, **more_inputs, **maps)
        if colors := maps.get("color_map"):
            sampled = context.materials.holes_input if "CASTER" in defines else context.materials.color_input
            state = state.add_attrib(state.get_attrib(ShaderAttrib).set_shader_input(sampled(colors)))
        if is_glass:  # it writes no depth, so it casts no shadow
            state = state.compose(GLASS)
        if pbr.two_sided or "CASTER" in defines:
            state = state.add_attrib(CullFaceAttrib.make(CullFaceAttrib.M_cull_none))
        return state.add_attrib(ColorAttrib.make_vertex())


def _open_light(light_scene: LightScene) -> F64:
    return 0.6 * light_scene.sky[ZENITH] + 0.4 * light_scene.sky[HORIZON] + light_scene.sky[GLOOM]


def _light_above(light_scene: LightScene, stand: Scatter, height: float) -> Any:
    """Only the land shades a treetop."""
    tops = stand.placings[:, :3] + np.outer(stand.placings[:, 4], (0, 0, 0.8 * height))
    is_sunny = (
        cast_rays(light_scene.bvh, tops, tops + light_scene.sky[TOWARDS_SUN] * FAR, SURFACES).triangles < 0
    )
    return np.column_stack([np.tile(_open_light(light_scene), (len(tops), 1)), is_sunny]).astype(np.float32)


def _slopes(stand: Scatter, field: HeightField) -> F64:
    if not stand.kind.hugs:
        return np.zeros((len(stand.placings), 2))
    within = np.round((stand.placings[:, 1::-1] - field.origin[1::-1]) / field.cell).astype(np.int64)
    normals = field.normals()[within[:, 0], within[:, 1]].astype(np.float64)
    return -normals[:, :2] / normals[:, 2:]


def _tints(stand: Scatter) -> F64:
    luck = stand.placings[:, 3:4] * 7.3 % 1  # the heading is as good as chance
    first, second = np.array(stand.kind.tints, np.float64)
    return first + (second - first) * luck
