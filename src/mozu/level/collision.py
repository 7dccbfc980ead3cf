"""The collision world: a fixed BVH with movable parts, whose triangles know what they are and stop."""

import math
from dataclasses import dataclass
from enum import IntFlag
from functools import cached_property
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, U8, Vec
from mozu.geometry.bvh import BVH, aligned, build_bvh
from mozu.geometry.capsules import capsule_overlap
from mozu.geometry.raycast import Caster, bind_raycast
from mozu.level.brushes import Brushes


class CollisionMask(IntFlag):
    NOTHING = 0
    CREATURES = 1
    SIGHT = 2
    BULLETS = 4
    ALL = 7


class Solid(NamedTuple):
    """Triangles on their way into the collision world. All but `corners` has one entry for each."""

    corners: F64  # (triangles, 3, 3)
    stops: U8
    materials: I32  # into CollisionWorld.material_names
    entities: I32  # into Level.entities
    brushes: I32  # into CollisionWorld.brushes, or -1 for a model's


class Trace(NamedTuple):
    distance: float
    position: Vec
    normal: Vec  # on the side that was met
    material: str
    entity: int


@dataclass
class CollisionWorld:
    bvh: BVH
    materials: I32  # (triangles,), like the next two, as in Solid
    entities: I32
    brush_of: I32
    material_names: list[str]
    brushes: Brushes  # kept closed, to tell inside from outside
    brush_stops: U8
    brush_parts: I32

    def __post_init__(self) -> None:
        self.bvh = self.bvh._replace(boxes=aligned(self.bvh.boxes))  # the cache gives them back anywhere

    @cached_property
    def cast(self) -> Caster:
        return bind_raycast(self.bvh)

    def trace(self, start: Vec, end: Vec, stops: CollisionMask) -> Trace | None:
        """The first thing on the segment that stops any of `stops`."""
        (x, y, z), (end_x, end_y, end_z) = map(float, start), map(float, end)
        distance, triangle, nx, ny, nz = self.cast((x, y, z), (end_x, end_y, end_z), stops)
        if triangle < 0:
            return None
        run_x, run_y, run_z = end_x - x, end_y - y, end_z - z
        share = distance / math.hypot(run_x, run_y, run_z)
        position = x + run_x * share, y + run_y * share, z + run_z * share
        normal = (-nx, -ny, -nz) if nx * run_x + ny * run_y + nz * run_z > 0 else (nx, ny, nz)
        material = self.material_names[self.materials[triangle]]
        return Trace(distance, position, normal, material, int(self.entities[triangle]))

    def is_inside(self, point: Vec, stops: CollisionMask) -> bool:
        """Whether the point is within a brush, wherever its part has moved to."""
        bvh, is_solid = self.bvh, (self.brush_stops & stops) > 0
        is_there, has_moved = bvh.roots >= 0, (bvh.placements != (0, 0, 0, 1, 0)).any(axis=1)
        searches = [(point, is_there & ~has_moved)]
        for part in np.flatnonzero(is_there & has_moved):
            *shift, cosine, sine = bvh.placements[part]
            x, y, z = np.subtract(point, shift)
            as_built = x * cosine + y * sine, y * cosine - x * sine, z
            searches.append((as_built, np.arange(len(is_there)) == part))
        return any(
            is_solid[brush] and parts[self.brush_parts[brush]]
            for place, parts in searches
            for brush in self.brushes.holding(np.array(place))
        )

    def has_room(self, feet: Vec, radius: float, height: float, allowance: float = 1e-4) -> bool:
        """Whether a creature fits here, overlapping nothing by more than the allowance."""
        x, y, z = feet
        low, high = (x, y, z + radius), (x, y, z + height - radius)
        depth, _ = capsule_overlap(self.bvh, low, high, radius, int(CollisionMask.CREATURES))
        return depth <= allowance and not self.is_inside(low, CollisionMask.CREATURES)


def build_collision(
    solids: list[Solid], entity_parts: I32, material_names: list[str], brushes: Brushes
) -> CollisionWorld:
    whole = Solid(*(np.concatenate(column) for column in zip(*solids, strict=True)))
    parts = entity_parts[whole.entities]
    order = np.argsort(parts, kind="stable")
    order = order[whole.stops[order] != CollisionMask.NOTHING]
    corners, stops, materials, entities, brush_of = (column[order] for column in whole)
    del whole  # a landscape makes it large
    brush_stops, brush_parts = np.zeros(len(brushes.boxes), np.uint8), np.zeros(len(brushes.boxes), np.int32)
    brush_stops[brush_of[brush_of >= 0]] = stops[brush_of >= 0]
    brush_parts[brush_of[brush_of >= 0]] = parts[order][brush_of >= 0]
    bvh = build_bvh(corners, stops, np.bincount(parts[order], minlength=entity_parts.max() + 1).tolist())
    return CollisionWorld(
        bvh, materials, entities, brush_of, material_names, brushes, brush_stops, brush_parts
    )
