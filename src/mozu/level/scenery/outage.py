"""Bakes a level a second time with its lamps out, for `dimming`, and sets their glowing faces apart."""

from dataclasses import replace

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64, Bools
from mozu.level.fittings import Fitting
from mozu.level.level import Level
from mozu.level.scenery.bake import Baked, Survey, bake
from mozu.level.scenery.batches import Batch
from mozu.level.scenery.dimming import (
    Blame,
    Dimming,
    Outage,
    blame_at,
    direct_blame,
    losing_rows,
    without_lamps,
)
from mozu.level.scenery.light_tracing import LightScene
from mozu.level.scenery.lightmap import Atlas, Samples
from mozu.level.scenery.static_batching import merged_batches
from mozu.level.scenery.terrain_light import TerrainSampler

_AROUND = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)]


def split_fittings(batches: list[Batch], fittings: list[Fitting]) -> list[Batch]:
    """The glowing faces of each lamp that can go out become a batch of their own."""
    split = []
    for batch in batches:
        if not (fittings and batch.has_lightmap and batch.mesh.pbr.is_luminous):
            split.append(batch)
            continue
        corners = batch.mesh.positions[batch.mesh.triangles]
        owners = np.full(len(corners), -1)
        for fitting in fittings:
            owners[_is_within(corners, fitting)] = fitting.lamp
        split += [
            replace(batch.of_triangles(np.flatnonzero(owners == lamp)), lamp=lamp)
            for lamp in np.unique(owners).tolist()
        ]
    return split


def bake_outage(
    level: Level,
    light_scene: LightScene,
    samples: Samples,
    survey: Survey,
    colors: tuple[F32, F32],
    lit: Baked,
    atlas: Atlas,
    grounds: list[tuple[TerrainSampler, int]],
    batches: list[Batch],
) -> Outage:
    """colors: the albedo and the glow of every sample. grounds: each with the number of its first sample."""
    lamps, (albedo, glow) = np.array([each.lamp for each in level.fittings], np.int64), colors
    dark_scene, glow, glowing = (
        without_lamps(light_scene, lamps),
        glow.copy(),
        np.flatnonzero(glow.any(axis=1)),
    )
    for fitting in level.fittings:  # a face's samples lie up to a texel beyond it
        glow[glowing[_is_within(samples.points[glowing, None], fitting, slack=0.6)]] = 0.0
    dark = bake(dark_scene, samples, survey, albedo, glow)

    direct, shades = direct_blame(light_scene, lamps, samples.points, samples.normals), albedo.mean(axis=1)
    bounced = direct.gathered(survey.seen, shades, direct).gathered(survey.seen, shades, direct, share=1e-3)
    rows = losing_rows(lit.radiance, dark.radiance)
    whole = bounced.gathered(rows[:, None], besides=Blame(direct.lamps[rows], direct.amounts[rows]))
    radiance = Dimming.of(rows, lit.radiance, dark.radiance, whole)

    near = _texels_samples(atlas, light_scene)
    lightmap, direct_map = (
        _blurred(atlas.picture(bright, lit.trust), atlas.picture(dim, lit.trust), blame, near)
        for bright, dim, blame in ((lit.ambient, dark.ambient, bounced), (lit.direct, dark.direct, direct))
    )
    on_ground = []
    for sampler, first in grounds:
        bright, dim = sampler.light(lit, first), sampler.light(dark, first)
        near = (first + _corners_samples(*bright.ambient.shape[:2])).astype(np.int32)
        on_ground.append(
            (
                _blurred(bright.ambient, dim.ambient, bounced, near),
                _blurred(bright.direct, dim.direct, direct, near),
            )
        )
    merged = [(number, batch, batch.merged) for number, batch in enumerate(batches) if batch.merged]
    darkened = merged_batches([prop for prop in level.props if prop.is_merged], dark_scene, dark.radiance)
    on_models, leaving = [], radiance.blame(len(shades)) if merged else Blame.none(0)
    for (number, batch, own), other in zip(merged, darkened, strict=True):
        assert other.merged
        if len(rows := losing_rows(own.lamplit, other.merged.lamplit)):
            points, normals = batch.mesh.positions[rows].astype(np.float64), batch.mesh.normals[rows]
            round_about, in_all = blame_at(light_scene, lamps, leaving, points, normals, are_specks=True)
            baked = Dimming.of(rows, batch.baked, other.baked, round_about)
            on_models.append((number, baked, Dimming.of(rows, own.lamplit, other.merged.lamplit, in_all)))
    return Outage(lamps, radiance, lightmap, direct_map, on_ground, on_models)


def _is_within(shapes: F32 | F64, fitting: Fitting, slack: float = 0.0) -> Bools:
    """For each of (shapes, points, 3), whether all of it is in the box of one of the things that glow."""
    low, high = fitting.boxes[1:, None, None, 0] - slack, fitting.boxes[1:, None, None, 1] + slack
    return np.asarray(((shapes >= low) & (shapes <= high)).all(axis=(2, 3)).any(axis=0))


def _blurred(lit: F32, dark: F32, blame: Blame, near: I32) -> Dimming:
    """near: (rows, 9), the samples that each row is a blur of."""
    rows = losing_rows(lit, dark)
    return Dimming.of(rows, lit, dark, blame.gathered(near[rows]))


def _texels_samples(atlas: Atlas, light_scene: LightScene) -> I32:
    (charts, samples, places), near = atlas.texels(), np.full((atlas.height * atlas.width, 9), -1, np.int32)
    for index, (across, up) in enumerate(_AROUND):
        near[places, index] = samples + across + up * light_scene.charts.sizes[charts, 0]
    return near


def _corners_samples(rows: int, columns: int) -> I64:
    numbers = np.pad(np.arange(rows * columns).reshape(rows, columns), 1, "edge")
    return np.column_stack(
        [numbers[1 + up :, 1 + across :][:rows, :columns].ravel() for across, up in _AROUND]
    )
