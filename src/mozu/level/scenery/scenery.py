"""Everything that drawing a level takes, built once and cached."""

from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64, U8
from mozu.core.caching.disk_cache import cached_on_disk
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.core.progress import stage as progress_stage
from mozu.formats.colors import to_linear
from mozu.formats.images import read_image
from mozu.formats.model import TextureImage
from mozu.geometry.bvh import BVH, build_bvh
from mozu.level.level import Level, load_level
from mozu.level.lighting import Sky
from mozu.level.scenery import light_tracing as kinds
from mozu.level.scenery.bake import bake, survey
from mozu.level.scenery.bare_models import bare_model_batches
from mozu.level.scenery.batches import Batch, Boxed, in_octree
from mozu.level.scenery.dimming import Outage
from mozu.level.scenery.faces import Faces, Occluders, brush_parts, face_batches, faces_of, occluders_of
from mozu.level.scenery.lamps import grid_of, lamp_rows, trace_shadows
from mozu.level.scenery.light_tracing import LightScene, sky_rows
from mozu.level.scenery.lightmap import LIFT, PATTERNS, Atlas, Samples, lay_charts, samples_of
from mozu.level.scenery.outage import bake_outage, split_fittings
from mozu.level.scenery.shadow_casters import ShadowCaster, solid_casters
from mozu.level.scenery.static_batching import list_lamps, merged_batches
from mozu.level.scenery.surface_lamps import BY_PLACE, Patches, SurfaceLamps
from mozu.level.scenery.terrain_light import TerrainLight, TerrainSampler, object_occluders
from mozu.level.simplify import load_rough

_Occluders = list[tuple[F64, U8, I64]]  # corners, kinds and owners, as in LightScene


@dataclass(slots=True)
class Scenery:
    batches: list[Batch]
    lightmap: F32  # (rows, columns, 4), bottom row first: ambient light, and the share of sky seen
    direct_map: F32  # laid out the same: the lamps' light, and the share of the sun seen
    lamp_shadows: F32
    light_scene: LightScene
    radiance: F32  # of each sample, for probes
    ground_lights: list[TerrainLight]  # for each of Landscape.grounds
    occluders: Occluders
    boxed: list[Boxed]  # for each batch
    casters: list[ShadowCaster]  # of all the opaque batches
    lamp_lists: I32  # the grid's, and then those of `SurfaceLamps`
    texel_lamps: I32  # laid out as the lightmap: the number of each texel's list
    outage: Outage | None  # if any lamp can go out
    sky: Sky  # that it is lit by


def load_scenery(file: File, sky: Sky | None = None) -> Scenery:
    """Each sky has a bake of its own; by default it is `Level.sky`. Raises ContentError."""
    sky = sky or load_level(file).sky
    return cached_on_disk(Scenery, File(f"{file.path} under {sky}"), _build, file, sky)


def _build(_key: File, file: File, sky: Sky) -> Scenery:
    level = replace(load_level(file), sky=sky)
    with progress_stage("loading.surfaces", 0.0, 0.15):
        faces = faces_of(level)
        charts = lay_charts(
            faces.tiles, level.brush_surfaces.brushes.planes[faces.tiles.faces, :3], faces.texels
        )
        atlas = Atlas(charts)
        meshes = bare_model_batches(file)
        firsts = np.cumsum([charts.firsts[-1], *(len(batch.baked) for batch in meshes)])
        samplers = [TerrainSampler(field) for field in level.landscape.grounds]
        ground_firsts = np.cumsum([firsts[-1], *(sampler.count for sampler in samplers)]).tolist()
        grounds = list(zip(samplers, ground_firsts, strict=False))
        bvh, owners = _light_bvh(level, faces, meshes, firsts, _ground_occluders(level, grounds))
    with progress_stage("loading.lamps", 0.15, 0.3):
        lamps = lamp_rows(level.lamps)
        shadows = trace_shadows(lamps, bvh, kinds.EVERYTHING)
        light_scene = LightScene(bvh, owners, charts, sky_rows(level.sky), grid_of(lamps, shadows))
    with progress_stage("loading.light", 0.3, 0.7):
        on_faces = samples_of(charts, faces.tiles, bvh, kinds.SURFACES)
        sampled = [_smoothed(on_faces, level, faces, np.diff(charts.firsts)), *map(_corner_samples, meshes)]
        sampled += [sampler.samples() for sampler in samplers]
        samples = Samples(*map(np.concatenate, zip(*sampled, strict=True)))
        surveyed = survey(light_scene, samples)
    with progress_stage("loading.light", 0.7, 0.75):
        colors = _colors(level, faces, np.diff(charts.firsts), meshes, samplers)
        baked = bake(light_scene, samples, surveyed, *colors)
    for batch, first in zip(meshes, firsts, strict=False):
        batch.baked = baked.ambient[first : first + len(batch.baked)]
    batches = in_octree([*face_batches(level, faces, atlas.uvs(faces.points, faces.point_tiles)), *meshes])
    batches, outage = split_fittings(batches, level.fittings), None
    with progress_stage("loading.light", 0.75, 0.85):
        batches += merged_batches(
            [prop for prop in level.props if prop.is_merged], light_scene, baked.radiance
        )
    if level.fittings:
        with progress_stage("loading.lamps", 0.85, 0.95):
            outage = bake_outage(
                level, light_scene, samples, surveyed, colors, baked, atlas, grounds, batches
            )
    lightmap, direct_map = (atlas.picture(light, baked.trust) for light in (baked.ambient, baked.direct))
    ground_lights = [sampler.light(baked, first) for sampler, first in grounds]
    surface_lamps = SurfaceLamps(light_scene.lamps, shadows)
    with progress_stage("loading.lamps", 0.95, 0.98):
        texel_lamps = _texel_lamps(level, faces, light_scene, atlas, samples, surface_lamps)
    with progress_stage("loading.lamps", 0.98, 1.0):
        list_lamps(batches, surface_lamps)
    return Scenery(
        batches,
        lightmap,
        direct_map,
        shadows,
        light_scene,
        baked.radiance,
        ground_lights,
        occluders_of(level, faces.pieces),
        [batch.boxed() for batch in batches],
        solid_casters(batches, level.sky.towards_sun),
        surface_lamps.lists,
        texel_lamps,
        outage,
        sky,
    )


def _texel_lamps(
    level: Level, faces: Faces, light_scene: LightScene, atlas: Atlas, samples: Samples, lamps: SurfaceLamps
) -> I32:
    """What moves is lit by the lamps of wherever it is."""
    work, (charts, chosen, places) = level.brush_surfaces, atlas.texels()
    tile_faces, squares = faces.tiles.faces[charts], np.square(faces.texels[charts, None])
    across, up = (axis[charts, :3] * squares for axis in (light_scene.charts.across, light_scene.charts.up))
    shapes = np.stack([samples.points[chosen] - (across + up) / 2, across, up], axis=1, dtype=np.float32)
    has_one_side = np.array([not surface.pbr.two_sided for surface in work.surfaces], np.bool_)
    normals = samples.normals[chosen, None] * has_one_side[work.face_surfaces[tile_faces], None, None]
    patches = Patches(shapes, normals, places[:, None].astype(np.int32), False)
    numbers = lamps.add(patches, atlas.height * atlas.width)
    numbers[places[brush_parts(level)[work.brushes.owners[tile_faces]] > 0]] = BY_PLACE
    return numbers.reshape(atlas.height, atlas.width)


def _smoothed(samples: Samples, level: Level, faces: Faces, chart_sizes: I64) -> Samples:
    """Those on a patch face as its curve does."""
    owners = np.repeat(faces.tiles.faces, chart_sizes)
    curved = np.flatnonzero(owners >= level.brush_surfaces.first_curved)
    samples.normals[curved] = level.brush_surfaces.normals_at(owners[curved], samples.points[curved])
    return samples


def _corner_samples(batch: Batch) -> Samples:
    normals = (
        batch.mesh.normals / (np.linalg.norm(batch.mesh.normals, axis=1, keepdims=True) + 1e-9)
    ).astype(np.float32)
    return Samples(batch.drawn_in() + normals * LIFT, normals, np.full(len(normals), PATTERNS, np.uint8))


def _light_bvh(
    level: Level, faces: Faces, meshes: list[Batch], firsts: I64, ground: _Occluders
) -> tuple[BVH, I32]:
    surfaces = level.brush_surfaces.surfaces
    by_surface = [
        kinds.SKY_FACES * (s.role == "sky") + kinds.SURFACES * (s.is_opaque and s.casts_shadow)
        for s in surfaces
    ]
    face_kinds = np.array(by_surface, np.uint8)[
        level.brush_surfaces.face_surfaces[faces.tiles.faces[faces.triangle_tiles]]
    ]
    occluders: _Occluders = [
        (faces.points[faces.triangles], face_kinds, faces.triangle_tiles),
        *_prop_occluders(level),
        *ground,
    ]
    for batch, first in zip(meshes, firsts, strict=False):
        triangles, kind = batch.mesh.triangles, kinds.SURFACES * (batch.mesh.pbr.alpha == "opaque")
        corners = batch.mesh.positions[triangles].astype(np.float64)
        occluders.append((corners, np.full(len(triangles), kind, np.uint8), ~(first + triangles[:, 0])))
    corners, triangle_kinds, owners = map(np.concatenate, zip(*occluders, strict=True))
    stops = triangle_kinds > 0
    return build_bvh(corners[stops], triangle_kinds[stops]), owners[stops].astype(np.int32)


def _prop_occluders(level: Level) -> _Occluders:
    """Merged models that stop nothing are trim, and stop no light either. A child would leave its shadow."""
    props = [p for p in level.props if not p.is_merged or level.entities[p.entity].number("solid", 1.0)]
    props, shapes = [each for each in props if not level.entities[each.entity].keys.get("parent")], {}
    for file in {prop.model for prop in props}:
        meshes = load_rough(file)
        coarse = [mesh for mesh in meshes if mesh.pbr.alpha == "opaque" and not mesh.pbr.is_luminous]
        shapes[file] = np.concatenate(
            [np.empty((0, 3, 3)), *(mesh.positions[mesh.triangles] for mesh in coarse)]
        )
    return [_as_prop(prop.placed(shapes[prop.model])) for prop in props]


def _ground_occluders(level: Level, grounds: list[tuple[TerrainSampler, int]]) -> _Occluders:
    """grounds: each with the number of its first sample."""
    occluders: _Occluders = []
    for sampler, first in grounds:
        corners, samples = sampler.occluder()
        occluders.append((corners, np.full(len(corners), kinds.SURFACES, np.uint8), ~(first + samples)))
    return occluders + [_as_prop(corners) for corners in object_occluders(level.landscape.stands)]


def _as_prop(corners: F64) -> tuple[F64, U8, I64]:
    return corners, np.full(len(corners), kinds.PROPS, np.uint8), np.zeros(len(corners), np.int64)


def _colors(
    level: Level, faces: Faces, chart_sizes: I64, meshes: list[Batch], samplers: list[TerrainSampler]
) -> tuple[F32, F32]:
    """The albedo and the glow of every sample."""
    pbr_materials = [surface.pbr for surface in level.brush_surfaces.surfaces] + [
        batch.mesh.pbr for batch in meshes
    ]
    first_coat = len(pbr_materials)
    pbr_materials += [coat.pbr for coat in level.landscape.coats]
    means = {picture: _mean_color(picture) for picture in {pbr.color_map for pbr in pbr_materials}}
    albedo = np.array([means[pbr.color_map] * pbr.color[:3] for pbr in pbr_materials], np.float32).clip(
        0, 0.8
    )
    glow = np.array([pbr.glow for pbr in pbr_materials], np.float32)
    emitted = np.array([_mean_color(f.emission_map) * f.emission for f in pbr_materials], np.float32).reshape(
        glow.shape
    )
    albedo = np.maximum(albedo, np.minimum(emitted, 1) / 16)  # the bake multiplies glow by it
    glow += emitted / np.maximum(albedo, 1e-9)
    of_charts = np.repeat(level.brush_surfaces.face_surfaces[faces.tiles.faces], chart_sizes)
    of_corners = np.repeat(
        np.arange(first_coat - len(meshes), first_coat), [len(batch.baked) for batch in meshes]
    )
    of_ground = [first_coat + sampler.coats() for sampler in samplers]
    numbers = np.concatenate([of_charts, of_corners, *of_ground]).astype(np.int64)
    return albedo.reshape(-1, 3)[numbers], glow.reshape(-1, 3)[numbers]


def _mean_color(picture: TextureImage | None) -> F64:
    with suppress(ContentError):  # whoever draws it will say what is wrong
        if picture:
            return to_linear(read_image(picture)[::8, ::8, :3] / 255).mean(axis=(0, 1))
    return np.ones(3)
