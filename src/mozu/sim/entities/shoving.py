"""One step of a mover among bodies: it carries those that stand on it, and shoves those in its way."""

import math

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import Tree
from mozu.geometry.capsules import Touch, capsule_overlap, sweep_capsule
from mozu.geometry.grafting import alone, without
from mozu.level.collision import Stops
from mozu.sim.angles import ahead, towards
from mozu.sim.layout.mover_tracks import Track
from mozu.sim.movement.slide_move import SKIN
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT

_SOLID = int(Stops.CREATURES)
_UNDERFOOT = 0.03  # metres
_SQUEEZE = 0.002  # metres of overlap that are let be
_TRIES = 6


def advance_mover(sim: Simulation, track: Track, reach: F64, start: float, end: float) -> bool:
    """False, with nothing changed, if anyone would be left without room. `reach` is `track.reach()`."""
    tree, bodies = sim.level.collision.tree, sim.state.bodies
    own, places = alone(tree, track.part), bodies["position"]
    is_near = (places > reach[0] - STANDING_HEIGHT) & (places < reach[1] + 2 * RADIUS)
    near = np.flatnonzero(is_near.all(axis=1) & ~bodies["is_flying"]).tolist()
    feet = {number: sim.position(sim.state.creatures[number]) for number in near}
    riders = [number for number in near if bodies["on_ground"][number] and stands_on(own, feet[number])]

    tree.placements[track.part] = track.placement(end)
    moved: dict[int, Vec | None] = {}
    for number, place in feet.items():
        height = float(bodies["height"][number])
        if number in riders:
            place = _as_far_as(without(tree, track.part), place, track.carried(place, start, end), height)
        free = _shoved(tree, own, place, height, 3 * abs(end - start) * track.length + 0.02)
        if free is None and bodies["is_solid"][number]:
            tree.placements[track.part] = track.placement(start)
            return False
        moved[number] = free
    for number, free in moved.items():
        if free is None:  # a corpse stays where it lies, and the mover passes through it
            bodies["is_flying"][number], bodies["wish"][number] = True, 0.0
            continue
        bodies["floor"][number] += free[2] - feet[number][2]
        bodies["position"][number] = free
    return True


def stands_on(tree: Tree, feet: Vec) -> bool:
    touch = _sweep(tree, feet, 2 * RADIUS, (0.0, 0.0, -_UNDERFOOT))
    return touch is not None and touch.normal[2] > 0.3


def _ends(feet: Vec, height: float) -> tuple[Vec, Vec]:
    return (feet[0], feet[1], feet[2] + RADIUS), (feet[0], feet[1], feet[2] + height - RADIUS)


def _sweep(tree: Tree, feet: Vec, height: float, motion: Vec) -> Touch | None:
    return sweep_capsule(tree, *_ends(feet, height), RADIUS, motion, _SOLID)


def _as_far_as(tree: Tree, feet: Vec, goal: Vec, height: float) -> Vec:
    touch = _sweep(tree, feet, height, ahead(goal, feet, -1.0))
    return ahead(feet, towards(feet, goal), max(touch.distance - SKIN, 0.0)) if touch else goal


def _shoved(tree: Tree, own: Tree, feet: Vec, height: float, furthest: float) -> Vec | None:
    """The place near by that is clear of the mover and of all else, if there is one."""
    depth, way_out = capsule_overlap(own, *_ends(feet, height), RADIUS, _SOLID)
    place = feet
    for _ in range(_TRIES):
        if depth <= (0.0 if place is feet else _SQUEEZE):
            return place if math.dist(place, feet) <= furthest else None
        place = ahead(place, way_out, depth + SKIN)
        depth, way_out = capsule_overlap(tree, *_ends(place, height), RADIUS, _SOLID)
    return None
