"""Putting a body somewhere by decree: spawning, `setpos`, and the end of `noclip`."""

import itertools
import math

from mozu.core.arrays import Vec
from mozu.geometry.capsules import Touch, sweep_capsule
from mozu.level.collision import Collision, Stops
from mozu.sim.angles import ahead
from mozu.sim.movement.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.movement.sliding import SKIN
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

_SHALLOW = RADIUS * 0.8  # an overlap that the next tick pushes it out of, the right way
_WAYS_OUT: list[Vec] = [
    (x / math.hypot(x, y, z), y / math.hypot(x, y, z), z / math.hypot(x, y, z))
    for z, x, y in sorted(
        itertools.product((0, 1, -1), repeat=3), key=lambda way: (way[0] < 0, sum(map(abs, way)))
    )
    if x or y or z
]


def place(sim: Simulation, creature: Creature, feet: Vec) -> None:
    """At rest, and at the nearest free place if this one is inside something."""
    body = sim.state.bodies[creature.number]
    collision = sim.level.collision
    if not body["is_flying"] and not collision.has_room(feet, RADIUS, body["height"], _SHALLOW):
        feet = _free_place_near(collision, feet, body["height"])
    body["position"], body["velocity"], body["eye_lag"], body["floor"] = feet, 0.0, 0.0, feet[2]
    body["on_ladder"] = body["is_launched"] = False
    touch = _touch_below(collision, feet, 3 * SKIN)
    body["on_ground"] = not body["is_flying"] and touch is not None and touch.normal[2] > 0.99


def floor_beneath(collision: Collision, feet: Vec) -> Vec:
    """Where a body let go here would come to rest; the same place if there is no floor."""
    if not collision.has_room(feet, RADIUS, 2 * RADIUS, _SHALLOW):
        feet = _free_place_near(collision, feet, STANDING_HEIGHT)
    touch = _touch_below(collision, feet, 1e5)
    return (feet[0], feet[1], feet[2] - touch.distance + SKIN) if touch else feet


def _touch_below(collision: Collision, feet: Vec, reach: float) -> Touch | None:
    foot = ahead(feet, (0.0, 0.0, 1.0), RADIUS)
    return sweep_capsule(collision.tree, foot, foot, RADIUS, (0.0, 0.0, -reach), int(Stops.CREATURES))


def _free_place_near(collision: Collision, feet: Vec, height: float) -> Vec:
    distance = 0.1
    while distance < 200.0:
        for way in _WAYS_OUT:
            if collision.has_room(candidate := ahead(feet, way, distance), RADIUS, height):
                return candidate
        distance = max(distance + 0.1, distance * 1.15)
    return feet
