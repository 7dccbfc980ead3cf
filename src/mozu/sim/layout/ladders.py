"""What a ladder's brushes come to: which way it is faced, and where its climber steps off."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from mozu.core.arrays import F64, I64, Vec
from mozu.core.linalg import matmul, norm
from mozu.geometry.bvh import BVH, only_part
from mozu.geometry.raycast import cast_rays
from mozu.level.brush_surfaces import BrushSurfaces
from mozu.level.collision import CollisionMask
from mozu.level.level import Level
from mozu.sim.angles import ahead
from mozu.sim.state.bodies import RADIUS, STEP_HEIGHT
from mozu.sim.state.game import GameState

GRASP = RADIUS + 0.2  # metres from a ladder within which a body touches it
_APART = 0.3  # metres; brushes of one entity that are further apart are two ladders
_WALL_WITHIN = 0.7  # metres behind it
_SHORTFALL = 1.0  # metres by which it may end below its ledge
_SKIN = 0.02  # metres before a solid one
_BROAD = 0.5  # metres from its middle to its edge
_UP = np.array([0.0, 0.0, 1.0])


@dataclass(frozen=True, slots=True)
class Ladder:
    middle: tuple[float, float]
    inward: tuple[float, float]  # the way that its climber faces
    half_depth: float
    half_width: float
    bottom: float
    top: float  # its ledge, if it has one
    is_free: bool  # it has neither a wall nor a ledge, and is climbed whichever way one faces
    entity: int = 0  # the func_ladder, if it has a name by which it can be removed

    def at(self, inward: float, z: float) -> Vec:
        return self.middle[0] + self.inward[0] * inward, self.middle[1] + self.inward[1] * inward, z

    def offset_of(self, point: Vec) -> tuple[float, float]:
        """Metres inward and to the right of its middle."""
        x, y = point[0] - self.middle[0], point[1] - self.middle[1]
        return x * self.inward[0] + y * self.inward[1], x * self.inward[1] - y * self.inward[0]

    def is_removed(self, state: GameState) -> bool:
        """Its entity has no state until then."""
        return bool(self.entity) and self.entity in state.entity_states

    def is_touched_from(self, feet: Vec, height: float) -> bool:
        inward, right = self.offset_of(feet)
        is_level = self.bottom - height <= feet[2] < self.top
        return is_level and abs(inward) <= self.half_depth + GRASP and abs(right) <= self.half_width + RADIUS


def ladders_of(level: Level) -> list[Ladder]:
    work, bvh = level.brush_surfaces, level.collision.bvh
    fixed = only_part(bvh, 0)
    ladders = []
    for number, entity in enumerate(level.entities):
        if entity.classname == "func_ladder":
            own = np.flatnonzero((work.brush_entities == number) & work.brushes.has_volume)
            found = (_fitted(fixed, *shape) for shape in _shapes(work, own))
            ladders += [replace(each, entity=number if entity.name else 0) for each in found]
    is_solid = work.brush_stops[work.ladders] > 0
    ladders += [_fitted(fixed, *shape) for shape in _shapes(work, work.ladders[~is_solid])]
    for shape in _shapes(work, work.ladders[is_solid]):
        ladders += _open_sides(level, fixed, *shape)
    return ladders


def _shapes(work: BrushSurfaces, brushes: I64) -> Iterator[tuple[F64, F64]]:
    """Each ladder's corners, and the normals of its faces."""
    for group in _groups(work.brushes.boxes, brushes):
        is_face = np.isin(work.brushes.owners, group)
        yield work.polygons.where(is_face[work.polygons.faces]).points, work.brushes.planes[is_face, :3]


def _open_sides(level: Level, bvh: BVH, points: F64, normals: F64) -> list[Ladder]:
    """A solid one, as in Quake II, is climbed on its best side that has room, and on any that is broad."""
    sides = []
    for x, y in _level_ways(normals):
        whole = _faced(bvh, points, x, y)[0]
        depths = matmul(points, (x, y, 0.0))
        ladder, has_ledge, _ = _faced(
            bvh, points - np.outer(depths - depths.min() + _SKIN, (x, y, 0.0)), x, y
        )
        heights = (whole.bottom + (points[:, 2].max() - whole.bottom) * share for share in (0.25, 0.5))
        if any(level.collision.has_room(ladder.at(-GRASP, z), RADIUS, 2 * RADIUS) for z in heights):
            back = whole.at(whole.half_depth - _SKIN, (whole.bottom + points[:, 2].max()) / 2)
            is_backed = level.collision.is_inside(ahead(back, (x, y, 0.0), 0.2), CollisionMask.CREATURES)
            sides.append(((is_backed, has_ledge, ladder.half_width), replace(ladder, is_free=False)))
    best = [ladder for _, ladder in sorted(sides, key=lambda side: side[0], reverse=True)]
    return best[:1] + [ladder for ladder in best[1:] if ladder.half_width >= _BROAD]


def _level_ways(normals: F64) -> list[list[float]]:
    flat = normals[norm(normals[:, :2]) > 0.5, :2]
    ways: list[list[float]] = np.unique(
        np.round(flat / norm(flat, axis=1, keepdims=True), 9), axis=0
    ).tolist()
    return ways or [[0.0, 1.0]]


def _groups(boxes: F64, brushes: I64) -> list[list[int]]:
    """Rails and rungs that adjoin, seen from above."""
    groups: list[list[int]] = []
    for brush in brushes.tolist():
        gaps = np.maximum(boxes[:, 0] - boxes[brush, 1], boxes[brush, 0] - boxes[:, 1])[:, :2].max(axis=1)
        near = [group for group in groups if gaps[group].min() <= _APART]
        groups = [group for group in groups if group not in near]
        groups.append([brush, *(member for group in near for member in group)])
    return groups


def _fitted(bvh: BVH, points: F64, normals: F64) -> Ladder:
    """It is faced square to one of its sides: that with a ledge, a wall, and the least depth."""
    candidates = [_faced(bvh, points, x, y) for x, y in _level_ways(normals)]
    return max(candidates, key=lambda each: (*each[1:], -each[0].half_depth))[0]


def _faced(bvh: BVH, points: F64, x: float, y: float) -> tuple[Ladder, bool, bool]:
    """The ladder if it were faced along (x, y), and whether it would then have a ledge, and a wall."""
    axes = np.array([(x, y, 0.0), (y, -x, 0.0), _UP])
    low, high = matmul(points, axes.T).min(axis=0), matmul(points, axes.T).max(axis=0)
    middle, (depth, width, height) = matmul((low + high) / 2, axes), (high - low).tolist()
    starts = middle + np.outer((-0.25, 0.0, 0.25), _UP * height) - axes[0] * (depth / 2 - 0.01)
    walls = cast_rays(bvh, starts, starts + axes[0] * (depth + _WALL_WITHIN), int(CollisionMask.CREATURES))
    has_wall, bottom, top = bool((walls.triangles >= 0).sum() >= 2), float(low[2]), float(high[2])

    above = middle + np.outer(depth / 2 + np.array([0.1, 0.4, _WALL_WITHIN]), axes[0])
    above[:, 2], reach = top + _SHORTFALL, _SHORTFALL + min(height - STEP_HEIGHT, 2.0)
    floors = cast_rays(bvh, above, above - _UP * reach, int(CollisionMask.CREATURES))
    ledges = above[0, 2] - floors.distances[(floors.triangles >= 0) & (floors.normals[:, 2] > 0.7)]
    top = float(ledges.max()) if len(ledges) else top
    centre = float(middle[0]), float(middle[1])
    is_free = not (has_wall or len(ledges))
    return Ladder(centre, (x, y), depth / 2, width / 2, bottom, top, is_free), len(ledges) > 0, has_wall
