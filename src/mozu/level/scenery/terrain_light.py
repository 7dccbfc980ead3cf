"""Terrain in the bake: a coarse copy that stops light, sampled at its corners."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F32, F64, I64
from mozu.level.scenery.bake import Baked
from mozu.level.scenery.lightmap import Samples
from mozu.level.terrain.height_field import FLIPPED, HeightField, at_corners, grid_triangles, pooled, spread
from mozu.level.terrain.loader import topmost_coats
from mozu.level.terrain.objects import Scatter, cone

_MOST_CELLS = 256  # along a side
_LIFT = 0.12  # metres
_CROWN_SHARE = 0.7  # of its leaves lie within the solid that stands for a crown


@dataclass(slots=True)
class TerrainLight:
    """At every `stride`th corner of a field; laid out as Scenery's two maps are."""

    stride: int
    ambient: F32
    direct: F32

    def sunny(self, has_shadows: bool) -> F32:
        """The share of the sun that is seen. With no shadows wanted, it shines on all that sees some sky."""
        return self.direct[..., 3] if has_shadows else (self.ambient[..., 3] * 8).clip(0, 1)

    def sampled(self, field: HeightField, places: F64, is_baked: bool, has_shadows: bool) -> F32:
        """(places, 4): the light from all round at the nearest sample, and the share of the sun seen."""
        nearest = np.round((places[:, 1::-1] - field.origin[1::-1]) / (field.cell * self.stride))
        rows, columns = nearest.clip(0, np.array(self.ambient.shape[:2]) - 1).astype(np.int64).T
        return self.picture(is_baked, has_shadows)[rows, columns]

    def picture(self, is_baked: bool, has_shadows: bool) -> F32:
        """(rows, columns, 4). Lamps are in it only where no shader works them out."""
        return np.dstack([self.ambient[..., :3] + self.direct[..., :3] * is_baked, self.sunny(has_shadows)])


class TerrainSampler:
    def __init__(self, field: HeightField) -> None:
        self._field, self._stride = field, -(-max(field.states.shape) // _MOST_CELLS)
        self._corners = np.ix_(*field.lines(self._stride))
        self._points = field.points(self._stride)
        self.count = self._points.size // 3

    def samples(self) -> Samples:
        normals = self._field.facing_normals()[self._corners]
        rows, columns = np.indices(normals.shape[:2])
        patterns = (rows % 3 * 3 + columns % 3).astype(np.uint8)
        points = self._points + normals * _LIFT
        return Samples(points.reshape(-1, 3), normals.reshape(-1, 3), patterns.ravel())

    def coats(self) -> I64:
        """(samples,): into Landscape.coats."""
        return at_corners(topmost_coats(self._field))[self._corners].ravel().astype(np.int64)

    def occluder(self) -> tuple[F64, I64]:
        """Triangles, and a sample for each. They lie behind the true surface, so that they bury nothing."""
        field, points = self._field, self._points.copy()
        if self._stride > 1:
            sunk, raised = (
                spread(field.heights, choose, self._stride // 2)[self._corners]
                for choose in (np.minimum, np.maximum)
            )
            is_flipped = at_corners(field.states)[self._corners] == FLIPPED
            points[..., 2] = np.where(is_flipped, raised, sunk) + field.origin[2]
        triangles = grid_triangles(pooled(field.states, self._stride, np.minimum))
        return points.reshape(-1, 3)[triangles], triangles[:, 0]

    def light(self, baked: Baked, first: int) -> TerrainLight:
        """Each three by three samples make one set of rays, and are averaged."""
        own, shape = slice(first, first + self.count), (*self._points.shape[:2], -1)
        trust = baked.trust[own].reshape(shape)

        def summed(values: F32) -> F32:
            return np.dstack([spread(channel, np.add) for channel in np.moveaxis(values, 2, 0)])

        ambient, direct = (
            summed(light[own].reshape(shape) * trust) / summed(trust)
            for light in (baked.ambient, baked.direct)
        )
        return TerrainLight(self._stride, ambient, direct)


def object_occluders(stands: list[Scatter]) -> Iterator[F64]:
    for stand in stands:
        for mesh in () if stand.kind.reach else stand.rough_meshes():
            if mesh.pbr.alpha != "opaque":
                yield stand.placed(_crown(mesh.positions))
            elif not stand.kind.trunk:
                yield stand.placed(mesh.positions[mesh.triangles].astype(np.float64))


def _crown(leaves: F32) -> F64:
    """Two cones, base to base, that stop about as much light as the leaves do."""
    low, waist, high = np.quantile(leaves[:, 2], (0.02, 0.3, 1.0)).tolist()
    radius = float(np.quantile(np.hypot(leaves[:, 0], leaves[:, 1]), _CROWN_SHARE))
    return np.concatenate([cone(radius, waist, tip, 4) for tip in (low, high)])
