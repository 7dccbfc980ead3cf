"""Models with `merge 1`: lit once at their vertices, and joined with their neighbours into few batches."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from mozu.core.arrays import F32, F64, I64
from mozu.formats.model import Mesh, PbrMaterial
from mozu.formats.model_loader import load_model
from mozu.formats.transforms import moved_mesh
from mozu.level.props import Prop
from mozu.level.scenery.batches import Batch, Merged
from mozu.level.scenery.light_probes import probe_light
from mozu.level.scenery.light_tracing import LightScene
from mozu.level.scenery.surface_lamps import BY_PLACE, Patches, SurfaceLamps

_PROBE_SPACING = 0.7  # metres; the vertices in such a cube of a model share one probe
_CLEARANCE = 0.12  # metres that a probe keeps inside its model's box, and so out of the wall behind it
_BURIED = 0.5  # of the mean light of a model's probes
_CLUSTER = 8.0  # metres along each side of the ground that one batch covers
_CLUSTERS_TO_A_REGION = 4
_INDOORS = 0.02  # of the sky; what sees less is batched apart, so that walls can hide it


class _Template:
    """A model, and where its light is asked for."""

    def __init__(self, meshes: list[Mesh]) -> None:
        self.meshes = [replace(mesh, joints=None, weights=None) for mesh in meshes]
        points = np.concatenate([mesh.positions for mesh in meshes]).astype(np.float64)
        low, high = points.min(axis=0), points.max(axis=0)
        inset = np.minimum((high - low) / 2, _CLEARANCE)
        cubes = np.unique((points - low) // _PROBE_SPACING, axis=0, return_inverse=True)[1].ravel()
        middles = (
            np.column_stack([np.bincount(cubes, axis) for axis in points.T]) / np.bincount(cubes)[:, None]
        )
        self.places: F64 = np.clip(middles, low + inset, high - inset)
        self.probes_of: list[I64] = np.split(cubes, np.cumsum([len(mesh.positions) for mesh in meshes])[:-1])


def merged_batches(props: list[Prop], light_scene: LightScene, radiance: F32) -> list[Batch]:
    models = {file: load_model(file).meshes for file in {prop.model for prop in props}}
    templates = {file: _Template(meshes) for file, meshes in models.items() if meshes}
    props = [prop for prop in props if prop.model in templates]
    if not props:
        return []
    places = [prop.placed(templates[prop.model].places) for prop in props]
    probes = probe_light(light_scene, radiance, np.concatenate(places))
    ends = np.cumsum([len(each) for each in places])[:-1]
    clusters: dict[tuple[tuple[int, int, bool], PbrMaterial], list[Batch]] = defaultdict(list)
    for prop, own_ambient, own_lit in zip(
        props, np.split(probes.ambient, ends), np.split(probes.with_lamps(), ends), strict=True
    ):
        template, ambient, lit = templates[prop.model], _unburied(own_ambient), _unburied(own_lit)
        x, y = (int(along // _CLUSTER) for along in prop.position[:2])
        cluster = x, y, bool(ambient[:, 3, 3].mean() < _INDOORS)
        for mesh, own in zip(template.meshes, template.probes_of, strict=True):
            placed = moved_mesh(mesh, prop.matrix)
            unlisted = np.full(len(own), BY_PLACE, np.int32)
            merged = Merged(_at_vertices(placed, lit[own]), unlisted)
            piece = Batch(placed, _at_vertices(placed, ambient[own]), merged=merged)
            # Its glow is in its light now, so it can be drawn with what does not glow.
            clusters[cluster, replace(mesh.pbr, name="", glow=(0.0, 0.0, 0.0))].append(piece)
    return [_joined(pieces, pbr, _cell_of(*cluster[:2])) for (cluster, pbr), pieces in clusters.items()]


def list_lamps(batches: list[Batch], lamps: SurfaceLamps) -> None:
    """Fills in the `lamp_lists` of those that are merged."""
    if not (merged := [(batch.mesh, batch.merged.lamp_lists) for batch in batches if batch.merged]):
        return
    firsts = np.cumsum([0, *(len(lists) for _, lists in merged)])
    corners = np.concatenate([mesh.positions[mesh.triangles] for mesh, _ in merged])
    corners[:, 1:] -= corners[:, :1]
    normals = np.concatenate([mesh.normals[mesh.triangles] * (not mesh.pbr.two_sided) for mesh, _ in merged])
    owners = [mesh.triangles + first for (mesh, _), first in zip(merged, firsts, strict=False)]
    numbers = lamps.add(Patches(corners, normals, np.concatenate(owners, dtype=np.int32), True), firsts[-1])
    for (_, lists), first in zip(merged, firsts, strict=False):
        lists[:] = numbers[first : first + len(lists)]


def _unburied(probes: F32) -> F32:
    """A model may reach into a wall, as a door frame does. Its probes in there take the mean of the rest."""
    brightness = probes[:, 3, :3].sum(axis=1)
    is_buried = brightness < _BURIED * brightness.mean()
    return np.where(is_buried[:, None, None], probes[~is_buried].mean(axis=0), probes)


def _at_vertices(mesh: Mesh, probes: F32) -> F32:
    """(vertices, 4), from a (4, 4) probe for each, as shaders/surface.frag reads one."""
    light = np.maximum(
        np.einsum("vi,vic->vc", mesh.normals, probes[:, :3]) + probes[:, 3], 0.3 * probes[:, 3]
    )
    light[:, :3] += mesh.pbr.glow
    return light.astype(np.float32)


def _cell_of(x: int, y: int) -> tuple[int, ...]:
    """A branch beside the octree's own eight."""
    (column, across), (row, up) = divmod(x, _CLUSTERS_TO_A_REGION), divmod(y, _CLUSTERS_TO_A_REGION)
    return -1, column, row, across * _CLUSTERS_TO_A_REGION + up


def _joined(pieces: list[Batch], pbr: PbrMaterial, cell: tuple[int, ...]) -> Batch:
    meshes = [piece.mesh for piece in pieces]
    firsts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    white = np.full((1, 4), 255, np.uint8)
    whole = Mesh(
        "merged",
        pbr,
        np.concatenate([mesh.positions for mesh in meshes]),
        np.concatenate([mesh.normals for mesh in meshes]),
        np.concatenate([mesh.uvs for mesh in meshes]),
        np.concatenate(
            [m.triangles + first for m, first in zip(meshes, firsts, strict=True)], dtype=np.int32
        ),
        np.concatenate([white.repeat(len(m.positions), 0) if m.colors is None else m.colors for m in meshes]),
    )
    return Batch(
        whole,
        np.concatenate([piece.baked for piece in pieces]),
        casts_shadow=pbr.alpha != "blend",
        cell=cell,
        merged=Merged(
            *map(np.concatenate, zip(*(piece.merged for piece in pieces if piece.merged), strict=True))
        ),
    )
