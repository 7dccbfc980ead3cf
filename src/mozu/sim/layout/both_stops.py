"""A level with each mover at both its stops at once, for a navmesh that has the floors of either.

Other games make bridges, stairs and lifts out of doors.
"""

from dataclasses import replace

import numpy as np

from mozu.core.arrays import F64
from mozu.geometry.bvh import build_bvh
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.sim.layout.level_navmesh import triangle_parts
from mozu.sim.layout.mover_tracks import MoverTrack


def placed(corners: F64, track: MoverTrack, travel: float) -> F64:
    """(triangles, 3, 3)"""
    *shift, cosine, sine = track.placement(travel)
    x, y, z = corners.transpose(2, 0, 1)
    return np.dstack([x * cosine - y * sine, x * sine + y * cosine, z]) + shift


def at_both_stops(level: Level, tracks: dict[int, MoverTrack]) -> Level:
    """At its far stop a mover is a part of its own, whose number is the level's count of parts more."""
    collision, count = level.collision, len(level.collision.bvh.roots)
    slots = np.argsort(collision.bvh.triangles, kind="stable")
    corners, entities = [collision.bvh.corners[slots]], list(level.entities)
    triangles, owners = [np.arange(len(slots))], [collision.entities]
    for number, track in sorted(tracks.items(), key=lambda each: each[1].part):
        own = np.flatnonzero(collision.entities == number)
        if track.has_far_stop:
            corners.append(placed(corners[0][own], track, 1.0))
            triangles.append(own)
            owners.append(np.full(len(own), len(entities), np.int32))
            entities.append(Entity({}, part=count + track.part))
        corners[0][own] = placed(corners[0][own], track, 0.0)
    copied = np.concatenate(triangles)
    doubled = replace(
        collision,
        materials=collision.materials[copied],
        entities=np.concatenate(owners),
        brush_of=collision.brush_of[copied],
    )
    level = replace(level, entities=entities, collision=doubled)
    sizes = np.bincount(triangle_parts(level), minlength=2 * count).tolist()
    bvh = build_bvh(np.concatenate(corners), collision.bvh.kinds[slots][copied], sizes)
    return replace(level, collision=replace(doubled, bvh=bvh))
