"""Putting a body somewhere by decree: spawning, `setpos`, and the end of `noclip`."""

import itertools
import math
from collections.abc import Iterator

from mozu.core.arrays import Vec
from mozu.geometry.capsules import CapsuleHit, capsule_overlap, sweep_capsule
from mozu.kinematics.slide_move import SKIN
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.interiors import is_buried, is_shut_in
from mozu.level.level import Level
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature

_SHALLOW = RADIUS * 0.8  # an overlap that the next tick pushes it out of, the right way
_SNUG = 0.05  # metres of overlap that a body can be left with
_HARMLESS_DROP = 3.0  # metres
_FARTHEST = 2e5  # metres; across the whole world
_WAYS_OUT: list[Vec] = [
    (x / math.hypot(x, y, z), y / math.hypot(x, y, z), z / math.hypot(x, y, z))
    for z, x, y in sorted(
        itertools.product((0, 1, -1), repeat=3), key=lambda way: (way[0] < 0, -way.count(0))
    )
    if x or y or z
]


def place(sim: Simulation, creature: Creature, feet: Vec, is_meant: bool = True) -> None:
    """At rest, and at the nearest free place if this one is inside something.

    A place that nobody meant it to have will not do either if it is over the void, or shut in a model.
    """
    body = sim.state.bodies[creature.number]
    collision, height = sim.level.collision, float(body["height"])
    is_lost = not is_meant and (
        not _touch_below(collision, feet, _FARTHEST) or is_shut_in(sim.level, _middle(feet, height))
    )
    if not body["is_flying"] and (is_lost or not _is_free(sim.level, feet, height)):
        feet = _safe_place_near(sim.level, feet, height)
    body["position"], body["velocity"], body["eye_lag"], body["floor"] = feet, 0.0, 0.0, feet[2]
    body["on_ladder"] = body["is_launched"] = False
    touch = _touch_below(collision, feet, 3 * SKIN)
    body["on_ground"] = not body["is_flying"] and touch is not None and touch.normal[2] > 0.99


def unstick_bodies(sim: Simulation) -> None:
    """After something solid has appeared."""
    for creature in sim.living():
        feet, body = sim.position(creature), sim.state.bodies[creature.number]
        height = float(body["height"])
        is_caged = creature.is_player and is_shut_in(sim.level, _middle(feet, height))
        if not body["is_flying"] and (is_caged or not _is_free(sim.level, feet, height)):
            place(sim, creature, feet, is_meant=False)


def floor_beneath(collision: CollisionWorld, feet: Vec) -> Vec:
    """Where a body let go here would come to rest; the same place if there is no floor."""
    if not collision.has_room(feet, RADIUS, 2 * RADIUS, _SHALLOW):
        roomy = (each for each in _places_near(feet) if collision.has_room(each, RADIUS, STANDING_HEIGHT))
        feet = next((each for each in roomy if _ground_under(collision, each)), feet)
    touch = _touch_below(collision, feet, 1e5)
    return (feet[0], feet[1], feet[2] - touch.distance + SKIN) if touch else feet


def _touch_below(collision: CollisionWorld, feet: Vec, reach: float) -> CapsuleHit | None:
    foot = ahead(feet, (0.0, 0.0, 1.0), RADIUS)
    return sweep_capsule(collision.bvh, foot, foot, RADIUS, (0.0, 0.0, -reach), int(CollisionMask.CREATURES))


def _ground_under(collision: CollisionWorld, feet: Vec) -> bool:
    """Something to land on, other than the top of the sky."""
    foot = ahead(feet, (0.0, 0.0, 1.0), RADIUS)
    ground = collision.trace(foot, ahead(foot, (0.0, 0.0, -1.0), _FARTHEST), CollisionMask.CREATURES)
    return ground is not None and ground.material != SKY_MATERIAL


def _is_free(level: Level, feet: Vec, height: float) -> bool:
    """An overlap is let be if it is shallow, and being pushed out neither wedges nor drops the body."""
    collision = level.collision
    if not collision.has_room(feet, RADIUS, height, _SHALLOW) or is_buried(level, _middle(feet, height)):
        return False
    for push in range(4):
        low, high = (ahead(feet, (0.0, 0.0, 1.0), up) for up in (RADIUS, height - RADIUS))
        depth, way_out = capsule_overlap(collision.bvh, low, high, RADIUS, int(CollisionMask.CREATURES))
        if depth <= _SNUG:
            return not push or _touch_below(collision, feet, _FARTHEST) is not None
        feet = ahead(feet, way_out, depth + SKIN)
    return False


def _safe_place_near(level: Level, feet: Vec, height: float) -> Vec:
    """With ground under it, and not far down. Failing any, the level's start."""
    collision = level.collision
    for each in itertools.chain(_places_near(feet), _places_near(level.start)):
        if _ground_under(collision, each) and collision.has_room(each, RADIUS, height):
            touch = _touch_below(collision, each, _FARTHEST)
            if touch and touch.distance > _HARMLESS_DROP:
                each = ahead(each, (0.0, 0.0, -1.0), touch.distance - SKIN)
            is_inside = is_buried(level, _middle(each, height)) or is_shut_in(level, _middle(each, height))
            if not is_inside and collision.has_room(each, RADIUS, height):
                return each
    return level.start


def _middle(feet: Vec, height: float) -> Vec:
    return ahead(feet, (0.0, 0.0, 1.0), height / 2)


def _places_near(feet: Vec) -> Iterator[Vec]:
    """Ever further away, upward first."""
    distance = 0.1
    while distance < _FARTHEST:
        yield from (ahead(feet, way, distance) for way in _WAYS_OUT)
        distance = max(distance + 0.1, distance * 1.15)
