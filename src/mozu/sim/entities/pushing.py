"""Parts of the collision world that move carry the bodies that stand on them, and push those in their way."""

import math
from collections.abc import Callable

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import BVH
from mozu.geometry.capsules import CapsuleHit, capsule_overlap, sweep_capsule
from mozu.kinematics.slide_move import SKIN
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, towards
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature

_SOLID = int(CollisionMask.CREATURES)
_UNDERFOOT = 0.03  # metres
_SQUEEZE = 0.002  # metres of overlap that are let be
_TRIES = 6


def push_bodies(
    sim: Simulation,
    parts: list[int],
    reach: F64,
    move: Callable[[], None],
    carried: Callable[[Vec], Vec],
    furthest: float,
) -> list[int]:
    """`move` moves the parts, which stay in the box `reach`, and `carried` says where that takes a point.

    Gives the living who would be left without room, and if there are any it has moved no body.
    """
    bodies, creatures = sim.state.bodies, sim.state.creatures
    places = bodies["position"]
    is_near = (places > reach[0] - STANDING_HEIGHT) & (places < reach[1] + 2 * RADIUS)
    near = np.flatnonzero(is_near.all(axis=1) & ~bodies["is_flying"]).tolist()
    feet = {
        each: sim.position(creatures[each]) for each in near if creatures[each].id not in sim.state.parents
    }
    own = _split(sim.level.collision.bvh, parts)[0] if feet else None
    riders = [each for each in feet if own and bodies["on_ground"][each] and stands_on(own, feet[each])]

    move()
    if not feet:
        return []
    bvh, moved = sim.level.collision.bvh, dict[int, Vec | None]()
    own, others = _split(bvh, parts)
    for number, place in feet.items():
        height = float(bodies["height"][number])
        if number in riders:
            place = _as_far_as(others, place, carried(place), height)
        moved[number] = _shoved(bvh, own, place, height, furthest)
    if squeezed := [number for number, free in moved.items() if free is None and bodies["is_solid"][number]]:
        return squeezed
    for number, free in moved.items():
        if free is None:  # a corpse stays where it lies, and the parts pass through it
            bodies["is_flying"][number], bodies["wish"][number] = True, 0.0
            continue
        bodies["floor"][number] += free[2] - feet[number][2]
        bodies["position"][number] = free
    return []


def shove_clear(sim: Simulation, creature: Creature, parts: list[int]) -> None:
    """Out of these parts, which have just moved, if there is room."""
    bvh, body, feet = sim.level.collision.bvh, sim.state.bodies[creature.number], sim.position(creature)
    if parts and not body["is_flying"]:
        free = _shoved(bvh, _split(bvh, parts)[0], feet, float(body["height"]), STANDING_HEIGHT) or feet
        body["floor"] += free[2] - feet[2]
        body["position"] = free


def stands_on(bvh: BVH, feet: Vec) -> bool:
    touch = _sweep(bvh, feet, 2 * RADIUS, (0.0, 0.0, -_UNDERFOOT))
    return touch is not None and touch.normal[2] > 0.3


def _split(bvh: BVH, parts: list[int]) -> tuple[BVH, BVH]:
    """Only these parts as they now stand, and all but them."""
    others = bvh.roots.copy()
    others[parts] = -1
    own = bvh._replace(roots=bvh.roots[parts], placements=bvh.placements[parts])
    return own, bvh._replace(roots=others)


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
