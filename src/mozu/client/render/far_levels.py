"""Levels of detail for people and their weapons when they are only a few pixels across.

Ordinary levels keep every piece, seam and crease, and so a thousand vertices. From far off a pixel averages
those anyway. So here pieces that hug others are dropped, and the rest is welded and collapsed. Then each
vertex takes the normal and colour of what rays from all round see near it on the whole model, and all is
swollen until it stops as many of them.
"""

import itertools
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, I64, U8
from mozu.core.caching.disk_cache import cached_on_disk, seems_cached
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.formats.colors import to_bytes, to_linear, to_srgb
from mozu.formats.images import read_image
from mozu.formats.model import Mesh, Model, PbrMaterial, TextureImage
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import unit
from mozu.geometry.bvh import build_bvh
from mozu.geometry.raycast import cast_rays
from mozu.level.lod.collapse import Collapser
from mozu.level.lod.surface import Welded
from mozu.level.polygons import area_normals
from mozu.level.simplify import MOST_LEVELS, LodLevel, LodModel, coarser_levels

_ERRORS = 1 / 32, 1 / 16, 1 / 8  # of the model's size
_START, _HUGGING, _COLLAPSING = (
    0.4,
    0.5,
    0.6,
)  # of an error: what it is made from, dropping pieces, collapsing
_RAYS_ACROSS = 80  # the model's size, from each of 26 sides
_MOST_GLIMPSES, _SCATTERED = 6000, 2000
_TRIAL_RAYS = 5  # one in so many is cast at each far level too
_SWELLING, _MOST_SWELLING = 0.05, 0.3  # of an error: a trial, and the limit
_UNLIKE, _MOSTLY = 0.15, 0.9  # of sRGB's range, within which this share of what is seen must keep its colour
_METAL_DARKENS, _SMOOTHEST = 0.55, 0.7  # a pixel has facets of every slant, so none of it glints
_MOST_TRIANGLES, _MOST_VERTICES = (
    12_000,
    1500,
)  # to begin with, and in the end; more would not be worth the wait
_WORTH_KEEPING = 0.75  # of the vertices of the level before, at most


class _Glimpses(NamedTuple):
    """Points that are seen from outside, as thickly as they are."""

    points: F64
    normals: F64
    looks: F64  # (points, 4): sRGB and roughness
    rays: tuple[F64, F64]  # the starts and ends of some of those that were cast
    cover: int  # how many of these met it


def load_with_far_levels(file: File) -> LodModel:
    """Raises ContentError."""
    return cached_on_disk(LodModel, file, _loaded)


def has_cached_far_levels(file: File) -> bool:
    return seems_cached(file, _loaded)


def _loaded(file: File) -> LodModel:
    return with_far_levels(load_model(file))


def with_far_levels(model: Model) -> LodModel:
    """Glass, cut-outs, whatever glows and whatever no joint moves stay as the ordinary levels have them."""
    levels, size = coarser_levels(model), float(np.linalg.norm(np.ptp(model.bounds(), axis=0)))
    are_plain = [_is_plain(mesh, model) for mesh in model.meshes]
    try:
        glimpses = _glimpses(list(itertools.compress(model.meshes, are_plain)), size) if levels else None
    except ContentError:  # which is told as the texture is loaded
        glimpses = None
    if glimpses is None:
        return LodModel(model, levels)
    ordinary = [LodLevel(model.meshes, 0.0), *levels]
    start = [each for each in ordinary if each.error <= _START * _ERRORS[0] * size][-1]
    mesh, kept = _joined(list(itertools.compress(start.meshes, are_plain))), list[LodLevel]()
    for error in (share * size for share in _ERRORS if len(mesh.triangles) <= _MOST_TRIANGLES):
        mesh = _collapsed(_without_hugging_pieces(mesh, model, _HUGGING * error), model, _COLLAPSING * error)
        if len(mesh.positions) > _MOST_VERTICES:
            continue
        like = [each for each in ordinary if each.error <= error][-1]
        others = [each for each, is_plain in zip(like.meshes, are_plain, strict=True) if not is_plain]
        far = LodLevel([fitted := _fitted(mesh, glimpses, error), *others], error)
        is_smaller = _vertices(far) <= _WORTH_KEEPING * _vertices(kept[-1] if kept else like)
        if is_smaller and _keeps_colors(fitted, glimpses, error):
            kept.append(far)
    nearer = [each for each in levels if not kept or each.error < kept[0].error]
    return LodModel(model, nearer[: MOST_LEVELS - 1 - len(kept)] + kept)


def _vertices(level: LodLevel) -> int:
    return sum(len(mesh.positions) for mesh in level.meshes)


def _is_plain(mesh: Mesh, model: Model) -> bool:
    pbr = mesh.pbr
    is_lit = not (pbr.unlit or any(pbr.glow) or any(pbr.emission))
    return is_lit and pbr.alpha == "opaque" and (mesh.joints is None) == (not model.joints)


def _joined(meshes: list[Mesh]) -> Mesh:
    """Their shape alone."""
    firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes)])
    positions = np.concatenate([mesh.positions for mesh in meshes])
    is_skinned = meshes[0].joints is not None
    return Mesh(
        "far",
        PbrMaterial("far", two_sided=any(mesh.pbr.two_sided for mesh in meshes)),
        positions,
        np.tile(np.array([0, 0, 1], np.float32), (len(positions), 1)),
        np.zeros((len(positions), 2), np.float32),
        np.concatenate(
            [mesh.triangles + first for mesh, first in zip(meshes, firsts, strict=False)], dtype=np.int32
        ),
        joints=np.concatenate([mesh.joints for mesh in meshes]) if is_skinned else None,
        weights=np.concatenate([mesh.weights for mesh in meshes]) if is_skinned else None,
    )


def _without_hugging_pieces(mesh: Mesh, model: Model, near: float) -> Mesh:
    """A piece goes if all of it is so near to larger ones, at rest and in the trial poses."""
    welded = Welded(Model([mesh], model.joints), keeps_looks=True)
    places, corners = welded.surface.places, welded.surface.corners
    pieces, areas = _pieces(corners, len(places)), np.linalg.norm(area_normals(places[corners, :3]), axis=1)
    chance = np.random.default_rng(0)
    under = chance.choice(len(corners), _SCATTERED, p=areas / areas.sum())
    scattered = np.einsum("pc,pcx->px", chance.dirichlet(np.ones(3), _SCATTERED), places[corners[under]])
    points, owners = np.concatenate([places, scattered]), np.concatenate([pieces, pieces[corners[under, 0]]])
    gaps, is_kept = np.full(len(points), np.inf), np.zeros(len(places), np.bool_)
    sizes = np.bincount(pieces[corners[:, 0]], areas)
    for piece in np.argsort(-sizes)[: np.count_nonzero(sizes)]:
        is_own, loose = owners == piece, np.flatnonzero(gaps > near**2)
        if is_own[loose].any():
            is_kept[piece] = True
            own = points[is_own][-_SCATTERED:]
            gaps[loose] = _least_squared_gaps(points[loose], own) * 3 / points.shape[1]
    left = is_kept[pieces[corners[:, 0]]]
    return welded.rebuilt(corners[left], welded.surface.wedges[left], welded.surface.meshes[left])[0]


def _pieces(corners: I64, places: int) -> I64:
    """For each place, the least of those that triangles join it to."""
    pieces, before = np.arange(places), None
    while before is None or (pieces != before).any():
        before = pieces.copy()
        np.minimum.at(pieces, corners, pieces[corners].min(axis=1, keepdims=True))
        pieces = pieces[pieces]
    return pieces


def _collapsed(mesh: Mesh, model: Model, tolerance: float) -> Mesh:
    welded = Welded(Model([mesh], model.joints), keeps_looks=True)
    collapser = Collapser(welded.surface, welded.samples(has_layers=False), is_thorough=True)
    steps = [collapser.collapse_within(share * tolerance) for share in (0.35, 0.5, 0.7, 1.0)]
    return welded.rebuilt(*steps[-1])[0]


def _glimpses(meshes: list[Mesh], size: float) -> _Glimpses | None:
    """Raises ContentError."""
    meshes = [mesh for mesh in meshes if len(mesh.triangles)]
    if not meshes:
        return None
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh in meshes]).astype(np.float64)
    middle, chance = (corners.min(axis=(0, 1)) + corners.max(axis=(0, 1))) / 2, np.random.default_rng(0)
    ways = unit(np.array([each for each in itertools.product((-1.0, 0.0, 1.0), repeat=3) if any(each)]))
    ways, extent = ways.repeat(_RAYS_ACROSS**2 // 4, axis=0), np.ptp(corners, axis=(0, 1))
    starts = middle + chance.uniform(-0.5, 0.5, ways.shape) * extent - size * ways
    hits = cast_rays(build_bvh(corners), starts, ends := starts + 2 * size * ways)
    met = chance.permutation(np.flatnonzero(hits.triangles >= 0))[:_MOST_GLIMPSES]
    met = met[np.argsort(hits.triangles[met], kind="stable")]
    points, triangles = starts[met] + ways[met] * hits.distances[met, None], hits.triangles[met]
    spokes = corners[triangles] - points[:, None]
    shares = np.linalg.norm(np.cross(np.roll(spokes, 1, axis=1), np.roll(spokes, 2, axis=1)), axis=2) + 1e-30
    shares /= shares.sum(axis=1, keepdims=True)
    firsts, seen = np.cumsum([0, *(len(mesh.triangles) for mesh in meshes)]), []
    for mesh, first in zip(meshes, firsts, strict=False):
        own = (triangles >= first) & (triangles < first + len(mesh.triangles))
        seen.append(_looks_at(mesh, mesh.triangles[triangles[own] - first], shares[own]))
    rows = np.concatenate(seen)
    rays, cover = (
        (starts[::_TRIAL_RAYS], ends[::_TRIAL_RAYS]),
        int((hits.triangles[::_TRIAL_RAYS] >= 0).sum()),
    )
    return _Glimpses(points, unit(rows[:, :3]), rows[:, 3:], rays, cover) if cover else None


def _looks_at(mesh: Mesh, corners: I32, shares: F64) -> F64:
    """(points, 7): the normal, and then as in `_Glimpses`."""

    def mixed(values: F32 | U8) -> F64:
        return np.einsum("pc,pcx->px", shares, values[corners])

    pbr, uvs = mesh.pbr, mixed(mesh.uvs)
    color = _texels(pbr.color_map, uvs) * (1.0 if mesh.colors is None else mixed(mesh.colors)[:, :3] / 255)
    orm = _texels(pbr.orm_map, uvs) * (1.0, pbr.roughness, pbr.metallic)
    shaded = to_linear(color) * pbr.color[:3] * orm[:, :1] * (1.0 - _METAL_DARKENS * orm[:, 2:])
    return np.column_stack([mixed(mesh.normals), to_srgb(shaded), orm[:, 1]])


def _texels(picture: TextureImage | None, uvs: F64) -> F64:
    if picture is None:
        return np.ones((len(uvs), 3))
    pixels = read_image(picture)[::-1]
    columns, rows = (np.floor(uvs * pixels.shape[1::-1]).astype(np.int64) % pixels.shape[1::-1]).T
    return pixels[rows, columns, :3] / 255


def _fitted(mesh: Mesh, glimpses: _Glimpses, error: float) -> Mesh:
    """Each vertex stands for what is nearest to it and faces its way."""
    places, (points, normals, looks, rays, cover) = mesh.positions.astype(np.float64), glimpses
    outward = np.zeros_like(places)
    np.add.at(outward, mesh.triangles, area_normals(places[mesh.triangles])[:, None])
    outward = unit(outward)
    weights = _nearness(places, points, error, 0.25)
    facing = outward.astype(np.float32) @ normals.T.astype(np.float32)
    weights *= np.maximum(facing, 0.02, out=facing)
    # Each point counts once in all, and each vertex takes a mean.
    values = np.column_stack([normals, looks[:, :3], np.ones(len(points))]) / weights.sum(axis=0)[:, None]
    sums = weights @ values.astype(np.float32)
    means = sums / sums[:, -1:]
    trials = (places + outward * (share * error) for share in (0.0, _SWELLING))
    bare, swollen = (
        (cast_rays(build_bvh(each[mesh.triangles]), *rays).triangles >= 0).sum() for each in trials
    )
    swelling = np.clip(_SWELLING * (cover - bare) / max(swollen - bare, 1), 0.0, _MOST_SWELLING)
    return replace(
        mesh,
        pbr=replace(mesh.pbr, roughness=max(float(looks[:, 3].mean()), _SMOOTHEST)),
        positions=(places + outward * (swelling * error)).astype(np.float32),
        normals=unit(means[:, :3]).astype(np.float32),
        colors=to_bytes(means[:, 3:]),
    )


def _keeps_colors(mesh: Mesh, glimpses: _Glimpses, error: float) -> bool:
    """Not where a pattern lies within large faces, which have no vertices to carry it."""
    assert mesh.colors is not None
    tried = glimpses.points[:: len(glimpses.points) // 400 + 1]
    own, far = (_nearness(tried, each, error, 0.5) for each in (glimpses.points, mesh.positions))
    wanted = own @ glimpses.looks[:, :3] / own.sum(axis=1, keepdims=True)
    shown = far @ (mesh.colors[:, :3] / 255) / far.sum(axis=1, keepdims=True)
    return bool(np.quantile(np.abs(shown - wanted).max(axis=1), _MOSTLY) < _UNLIKE)


def _nearness(these: F64, those: F32 | F64, error: float, softness: float) -> F32:
    """(these, those). In one product and then in place, as there are millions."""
    rows, columns = ((each - these[0]) / error for each in (these, those))  # near 0, for 32 bits to do
    rows = np.column_stack([-2 * rows, np.square(rows).sum(axis=1) + softness, np.ones(len(rows))])
    columns = np.column_stack([columns, np.ones(len(columns)), np.square(columns).sum(axis=1)])
    gaps = rows.astype(np.float32) @ columns.T.astype(np.float32)
    gaps *= np.square(gaps)
    return np.reciprocal(gaps, out=gaps)


def _least_squared_gaps(these: F64, those: F64) -> F64:
    """For each of these. A few at a time, which stay in the processor's cache."""
    across = np.vstack([-2 * those.T, np.square(those).sum(axis=1)])
    blocks = np.array_split(
        np.column_stack([these, np.ones(len(these))]), len(these) * len(those) // 50_000 + 1
    )
    return np.concatenate([(block @ across).min(axis=1) for block in blocks]) + np.square(these).sum(axis=1)
