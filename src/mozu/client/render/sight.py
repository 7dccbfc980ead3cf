"""Which cameras must draw a thing: the eye's, the water's, and the sun's if its shadow shows."""

import math
from dataclasses import dataclass

import numpy as np

from mozu.client.render.cascades import CASTS, MIRRORED, SEEN
from mozu.client.render.lod import LodView
from mozu.client.render.occlusion import OcclusionCuller
from mozu.core.arrays import F64, I64, U8, Bools, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import add, along, dot, length, row, scale, sub

BY_EYE, BY_SUN, BY_WATER = (mask.get_word() for mask in (SEEN, CASTS, MIRRORED))
_BLUR = 0.5  # metres by which a shadow may spread
_HELD_REACH = 2.0  # metres from the eye within which the weapon lies, whatever is in its way
_FIRST_STRETCH, _GROWTH, _MOST_STRETCHES = 4.0, 2.5, 4  # a shadow is tried in so many boxes, metres long


@dataclass(slots=True)
class Sight:
    view: LodView
    occlusion: OcclusionCuller
    mirrored: OcclusionCuller | None
    forward: Vec
    corner_angle: float  # radians from there, beyond which nothing is in view
    lowest: float  # the height below which nothing takes a shadow

    def passes(self, boxes: F64, casts: Bools) -> U8:
        """For boxes (things, 2, 3), the sum of BY_EYE, BY_SUN and BY_WATER. A doubt is settled by drawing."""
        passes = self._shown(boxes)
        if any(self.view.towards_sun):
            stretches = np.empty((_MOST_STRETCHES * len(boxes), 2, 3))
            owners = np.empty(len(stretches), np.int64)
            count = _follow_shadows(boxes, casts, self.view, self.lowest, passes, stretches, owners)
            passes[owners[:count][self._shown(stretches[:count]) > 0]] |= BY_SUN
        return passes

    def _shown(self, boxes: F64) -> U8:
        are_seen = ~self.occlusion.hides(boxes) if self.occlusion.is_trusted else self._are_ahead(boxes)
        passes = are_seen.view(np.uint8)  # BY_EYE is 1
        if self.mirrored:
            passes[~self.mirrored.hides(boxes)] |= BY_WATER
        return passes

    def _are_ahead(self, boxes: F64) -> Bools:
        offsets, radii = boxes.mean(axis=1) - self.view.eye, np.linalg.norm(np.ptp(boxes, axis=1), axis=1) / 2
        distances = np.linalg.norm(offsets, axis=1) + 1e-9
        off_axis = np.arccos(np.clip(offsets @ self.forward / distances, -1.0, 1.0))
        return (distances <= radii) | (
            off_axis - np.arcsin(np.minimum(radii / distances, 1.0)) <= self.corner_angle
        )


@kernel(inline=True)
def _sphere_round(box: F64) -> tuple[Vec, float]:
    return scale(add(row(box, 0), row(box, 1)), 0.5), length(sub(row(box, 1), row(box, 0))) / 2


@kernel(keep_gil=True)
def _follow_shadows(
    boxes: F64, casts: Bools, view: LodView, lowest: float, passes: U8, stretches: F64, owners: I64
) -> int:
    """Marks those whose shadows are sure to show. For the doubtful it lists, and counts, boxes along them."""
    count, way = 0, scale(view.towards_sun, -1.0)
    for index in range(len(boxes)):
        if not casts[index]:
            continue
        centre, radius = _sphere_round(boxes[index])
        nearest = dot(sub(view.eye, centre), way)
        aside = length(sub(along(centre, way, nearest), view.eye))
        half = math.sqrt(max((view.shadow_reach + radius + _BLUR) ** 2 - aside * aside, 0.0))
        start, end = max(nearest - half, 0.0), nearest + half
        if way[2] < 0.0:
            end = min(end, max((lowest - _BLUR - boxes[index, 1, 2]) / way[2], _BLUR))
        if end <= start:
            continue
        if passes[index] or (aside < radius + _HELD_REACH and nearest > -radius - _HELD_REACH):
            passes[index] |= BY_SUN
            continue
        stretch = _FIRST_STRETCH
        for left in range(_MOST_STRETCHES - 1, -1, -1):
            until = min(start + stretch, end) if left else end
            for axis in range(3):
                one, other = way[axis] * start, way[axis] * until
                stretches[count, 0, axis] = boxes[index, 0, axis] + min(one, other) - _BLUR
                stretches[count, 1, axis] = boxes[index, 1, axis] + max(one, other) + _BLUR
            owners[count], count, start, stretch = index, count + 1, until, stretch * _GROWTH
            if start >= end:
                break
    return count
