"""Where a level has level water, in patches of a few metres, and which of it the eye sees most of."""

import math
from typing import NamedTuple

import numpy as np

from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F64, I64, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.geometry.vectors import add, dot, length, row, scale, sub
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
# Of a pool: its solid angle, the metres to it, its corners behind the eye, and `Sighting.corners`.
_ANGLE, _NEAREST, _BEHIND, _LEAST, _MOST, _COLUMNS = 0, 1, 2, 3, 5, 7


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

    def __bool__(self) -> bool:
        return len(self._boxes) > 0

    def in_view(
        self, eye: F64, axes: F64, spread: tuple[float, float], power: float, occlusion: OcclusionCuller
    ) -> Sighting | None:
        """axes, spread: as `OcclusionCuller.look` takes them. power: of a scope, in the view's middle."""
        are_hidden, (x, y, z) = occlusion.hides(self._boxes), map(float, eye.tolist())
        found = np.empty((len(self._heights), _COLUMNS))
        _survey(self._boxes, self._areas, self._pools, (x, y, z), axes, spread, are_hidden, found)
        whole = 4 * spread[0] * spread[1] / power**2  # of the view
        for pool in np.argsort(-found[:, _ANGLE], kind="stable").tolist():
            angle, nearest, behind, left, low, right, high = found[pool].tolist()
            if (share := angle / whole) <= _TOO_LITTLE:
                break
            if nearest < _NEAR or self._is_found(eye, np.flatnonzero(~are_hidden & (self._pools == pool))):
                if behind:  # it runs off the view's foot, and if that is rolled, up one of its sides
                    high = 1.0 if high < low else high + 2 * abs(axes[0, 2]) * spread[0] / spread[1]
                    left, low, right = -1.0, -1.0, 1.0
                strength = min((share - _TOO_LITTLE) / (_ENOUGH - _TOO_LITTLE), 1.0)
                corners = np.array([(left, low), (right, high)]).clip(-1.0, 1.0)
                return Sighting(float(self._heights[pool]), strength, corners)
        return None

    def _is_found(self, eye: F64, patches: I64) -> bool:
        if self._land is None:
            return True
        ends = self._middles[patches[:: len(patches) // _RAYS + 1]] + (0.0, 0.0, _CLEARANCE)
        return bool(
            (cast_rays(self._land, np.broadcast_to(eye, ends.shape), ends, SURFACES).triangles < 0).any()
        )


@kernel(keep_gil=True)
def _survey(
    boxes: F64,
    areas: F64,
    pools: I64,
    eye: Vec,
    axes: F64,
    spread: tuple[float, float],
    are_hidden: Bools,
    found: F64,
) -> None:
    """Fills a row of `found` for each pool. Patches that are out of sight are added to `are_hidden`."""
    for own in found:
        own[_ANGLE], own[_NEAREST], own[_BEHIND] = 0.0, math.inf, 0.0
        own[_LEAST], own[_LEAST + 1], own[_MOST], own[_MOST + 1] = math.inf, math.inf, -math.inf, -math.inf
    for patch in range(len(boxes)):
        if are_hidden[patch]:
            continue
        low, high, own = sub(row(boxes[patch], 0), eye), sub(row(boxes[patch], 1), eye), found[pools[patch]]
        middle, radius = scale(add(low, high), 0.5), length(sub(high, low)) / 2
        are_hidden[patch] = middle[2] >= -_LEAST_DROP
        for side in range(2):
            beyond = abs(dot(middle, row(axes, 2 * side))) - dot(middle, row(axes, 1)) * spread[side]
            are_hidden[patch] |= beyond >= radius * math.hypot(1.0, spread[side])
        if are_hidden[patch]:
            continue
        own[_ANGLE] -= areas[patch] * middle[2] / max(length(middle), 0.5 * radius) ** 3
        own[_NEAREST] = min(own[_NEAREST], length(middle) - radius)
        for corner in range(4):
            point = high[0] if corner & 1 else low[0], high[1] if corner & 2 else low[1], high[2]
            ahead = dot(point, row(axes, 1))
            own[_BEHIND] += ahead <= 0.05
            for side in range(2 if ahead > 0.05 else 0):
                place = dot(point, row(axes, 2 * side)) / ahead / spread[side]
                own[_LEAST + side], own[_MOST + side] = (
                    min(own[_LEAST + side], place),
                    max(own[_MOST + side], place),
                )
