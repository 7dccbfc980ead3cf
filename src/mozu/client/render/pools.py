"""Where a level has level water, in patches of a few metres, and which of it the eye sees most of."""

from typing import NamedTuple

import numpy as np

from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F64, I64
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.level.level import Level
from mozu.level.polygons import area_normals
from mozu.level.scenery.batches import Batch, edge_for
from mozu.level.scenery.light_tracing import SURFACES

_LEVELS_APART = 0.1  # metres, within which two waters share a picture
_EDGE, _MOST_TRIANGLES = 6.0, 600  # of a brush's patches
_TOO_LITTLE, _ENOUGH = 0.0005, 0.002  # shares of the view between which a reflection fades in
_LEAST_DROP = 0.05  # metres from the eye down to the water
_NEAR = 25.0  # metres; further water must be found by a ray as well, for hills are no occluders
_RAYS = 48
_CLEARANCE = 0.5  # metres over the water at which they are aimed
_CORNERS = np.array([(0, 0), (0, 1), (1, 0), (1, 1)])


class Patches(NamedTuple):
    boxes: F64  # (patches, 2, 3)
    areas: F64  # (patches,)


class Sighting(NamedTuple):
    height: float
    strength: float  # from 0 to 1
    corners: F64  # (2, 2): the least and the most across and up the view, from -1 to 1, round the water


def clear_liquids(level: Level) -> set[str]:
    """The names of the materials that mirror. Lava does not."""
    liquids = (each.pbr for each in level.brush_surfaces.surfaces if each.role == "liquid")
    return {pbr.name for pbr in liquids if not any(pbr.glow)}


def is_water(batch: Batch, liquids: set[str]) -> bool:
    pbr = batch.mesh.pbr
    return pbr.name in liquids and pbr.alpha == "blend" and pbr.two_sided and not batch.merged


def brush_patches(batches: list[Batch]) -> list[Patches]:
    """Of the tops of those that never move."""
    tops = []
    for batch in (each for each in batches if not each.part):
        if len(level := np.flatnonzero(batch.mesh.normals[batch.mesh.triangles[:, 0], 2] > 0.9999)):
            tops.append(batch.of_triangles(level))
    edge, found = edge_for(tops, _EDGE, _MOST_TRIANGLES), []
    for mesh in (top.subdivided(edge).mesh for top in tops):
        corners = mesh.positions[mesh.triangles].astype(np.float64)
        boxes = np.stack([corners.min(axis=1), corners.max(axis=1)], axis=1)
        found.append(Patches(boxes, np.linalg.norm(area_normals(corners), axis=1)))
    return found


class Pools:
    def __init__(self, patches: list[Patches], land: BVH | None) -> None:
        """land: the light scene's, if the level has terrain."""
        self._land = land
        boxes = np.concatenate([np.empty((0, 2, 3)), *(each.boxes for each in patches)])
        areas = np.concatenate([np.empty(0), *(each.areas for each in patches)])
        steps = np.round(boxes[:, :, 2].mean(axis=1) / _LEVELS_APART)
        _, self._pools = np.unique(steps, return_inverse=True)
        self._boxes, self._areas, self._middles = boxes, areas, boxes.mean(axis=1)
        self._heights = np.bincount(self._pools, self._middles[:, 2]) / np.bincount(self._pools)
        self._radii = np.linalg.norm(boxes[:, 1] - self._middles, axis=1)

    def __bool__(self) -> bool:
        return len(self._boxes) > 0

    def in_view(
        self, eye: F64, axes: F64, spread: tuple[float, float], power: float, occlusion: OcclusionCuller
    ) -> Sighting | None:
        """axes, spread: as `OcclusionCuller.look` takes them. power: of a scope, in the view's middle."""
        offsets = self._middles - eye
        right, ahead, up = (offsets @ axes.T).T
        is_seen = offsets[:, 2] < -_LEAST_DROP
        for aside, tangent in zip((right, up), spread, strict=True):
            is_seen &= np.abs(aside) - ahead * tangent < self._radii * np.hypot(1.0, tangent)
        if not len(seen := np.flatnonzero(is_seen)):
            return None
        distances = np.linalg.norm(offsets[seen], axis=1)
        is_shown = ~occlusion.hides(self._boxes[seen])
        seen, distances = seen[is_shown], distances[is_shown]
        angles = self._areas[seen] * -offsets[seen, 2] / np.maximum(distances, 0.5 * self._radii[seen]) ** 3
        shares = np.bincount(self._pools[seen], angles, 1) * power**2 / (4 * spread[0] * spread[1])
        for pool in np.argsort(-shares).tolist():
            if shares[pool] <= _TOO_LITTLE:
                break
            own = self._pools[seen] == pool
            if (distances[own] - self._radii[seen[own]]).min() < _NEAR or self._is_found(eye, seen[own]):
                strength = min(float(shares[pool] - _TOO_LITTLE) / (_ENOUGH - _TOO_LITTLE), 1.0)
                corners = _corners_round(self._boxes[seen[own]] - eye, axes, spread)
                return Sighting(float(self._heights[pool]), strength, corners)
        return None

    def _is_found(self, eye: F64, patches: I64) -> bool:
        if self._land is None:
            return True
        ends = self._middles[patches[:: len(patches) // _RAYS + 1]] + (0.0, 0.0, _CLEARANCE)
        return bool(
            (cast_rays(self._land, np.broadcast_to(eye, ends.shape), ends, SURFACES).triangles < 0).any()
        )


def _corners_round(boxes: F64, axes: F64, spread: tuple[float, float]) -> F64:
    """boxes: from the eye."""
    points = np.stack(
        [boxes[:, _CORNERS[:, 0], 0], boxes[:, _CORNERS[:, 1], 1], boxes[:, [1] * 4, 2]], axis=2
    )
    seen = points.reshape(-1, 3) @ axes.T
    is_ahead = seen[:, 1] > 0.05
    if not is_ahead.any():
        return np.array([[-1.0, -1.0], [1.0, 1.0]])
    places = seen[is_ahead, ::2] / seen[is_ahead, 1:2] / spread
    corners = np.array([places.min(axis=0), places.max(axis=0)])
    if not is_ahead.all():  # it runs off the view's foot, and if that is rolled, up one of its sides
        corners[0], corners[1, 0] = -1.0, 1.0
        corners[1, 1] += 2 * abs(axes[0, 2]) * spread[0] / spread[1]
    return corners.clip(-1.0, 1.0)
