"""One step of a mover among bodies: it carries those that stand on it, and shoves those in its way."""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import CapsuleHit, capsule_overlap, sweep_capsule
from mozu.geometry.grafting import only_part, without_part
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, towards
from mozu.sim.layout.mover_tracks import MoverTrack
from mozu.sim.movement.slide_move import SKIN
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT

_SOLID = int(CollisionMask.CREATURES)
_UNDERFOOT = 0.03  # metres
_SQUEEZE = 0.002  # metres of overlap that are let be
_TRIES = 6


def advance_mover(sim: Simulation, track: MoverTrack, reach: F64, start: float, end: float) -> bool:
    """False, with nothing changed, if anyone would be left without room. `reach` is `track.reach()`."""
    bvh, bodies = sim.level.collision.bvh, sim.state.bodies
    own, places = only_part(bvh, track.part), bodies["position"]
    is_near = (places > reach[0] - STANDING_HEIGHT) & (places < reach[1] + 2 * RADIUS)
    near = np.flatnonzero(is_near.all(axis=1) & ~bodies["is_flying"]).tolist()
    feet = {number: sim.position(sim.state.creatures[number]) for number in near}
    riders = [number for number in near if bodies["on_ground"][number] and stands_on(own, feet[number])]

    bvh.placements[track.part] = track.placement(end)
    moved: dict[int, Vec | None] = {}
    for number, place in feet.items():
        height = float(bodies["height"][number])
        if number in riders:
            place = _as_far_as(without_part(bvh, track.part), place, track.carried(place, start, end), height)
        free = _shoved(bvh, own, place, height, 3 * abs(end - start) * track.length + 0.02)
        if free is None and bodies["is_solid"][number]:
            bvh.placements[track.part] = track.placement(start)
            return False
        moved[number] = free
    for number, free in moved.items():
        if free is None:  # a corpse stays where it lies, and the mover passes through it
            bodies["is_flying"][number], bodies["wish"][number] = True, 0.0
            continue
        bodies["floor"][number] += free[2] - feet[number][2]
        bodies["position"][number] = free
    return True


def stands_on(bvh: BVH, feet: Vec) -> bool:
    touch = _sweep(bvh, feet, 2 * RADIUS, (0.0, 0.0, -_UNDERFOOT))
    return touch is not None and touch.normal[2] > 0.3


def _ends(feet: Vec, height: float) -> tuple[Vec, Vec]:
    return (feet[0], feet[1], feet[2] + RADIUS), (feet[0], feet[1], feet[2] + height - RADIUS)


def _sweep(bvh: BVH, feet: Vec, height: float, motion: Vec) -> CapsuleHit | None:
    return sweep_capsule(bvh, *_ends(feet, height), RADIUS, motion, _SOLID)


def _as_far_as(bvh: BVH, feet: Vec, goal: Vec, height: float) -> Vec:
    touch = _sweep(bvh, feet, height, ahead(goal, feet, -1.0))
    return ahead(feet, towards(feet, goal), max(touch.distance - SKIN, 0.0)) if touch else goal


def _shoved(bvh: BVH, own: BVH, feet: Vec, height: float, furthest: float) -> Vec | None:
    """The place near by that is clear of the mover and of all else, if there is one."""
    depth, way_out = capsule_overlap(own, *_ends(feet, height), RADIUS, _SOLID)
    place = feet
    for _ in range(_TRIES):
        if depth <= (0.0 if place is feet else _SQUEEZE):
            return place if math.dist(place, feet) <= furthest else None
        place = ahead(place, way_out, depth + SKIN)
        depth, way_out = capsule_overlap(bvh, *_ends(place, height), RADIUS, _SOLID)
    return None
