"""Moves a crowd that has no physics: each walker slides along the navmesh's edges, and none overlaps."""

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import ZERO, add, along, fetch, length, scale, store, sub, unit
from mozu.kinematics.bodies import Bodies
from mozu.kinematics.creature_collision import gather, separation
from mozu.nav.mesh import CELL, NavMesh
from mozu.nav.nearest_polygon import nearest_polygon, raycast_navmesh

_SIDESTEPS = (0.5, -0.5, 1.0, -1.0, 1.5, -1.5)  # cells


@kernel(internal=True)
def _way_round(mesh: NavMesh, polygon: int, place: Vec, onward: Vec) -> Vec:
    """A slanting edge is a flight of notches. The way out of one, at right angles; or none."""
    for cells in _SIDESTEPS:
        aside = scale(unit((onward[1], -onward[0], 0.0)), cells * CELL)
        if raycast_navmesh(mesh, polygon, place, add(place, aside)):
            beside, there = nearest_polygon(mesh, add(place, aside))
            if raycast_navmesh(mesh, beside, there, along(there, unit(onward), CELL)):
                return scale(unit(aside), min(length(aside), length(onward)))
    return ZERO


@kernel(internal=True)
def _slid(mesh: NavMesh, here: Vec, x: float, y: float) -> Vec:
    """The mesh's edges lie along the axes, so a slide is the greater or the lesser part of the move."""
    polygon, place = nearest_polygon(mesh, here)
    if polygon < 0:
        return here
    motion, greater = (x, y, 0.0), (x, 0.0, 0.0) if abs(x) > abs(y) else (0.0, y, 0.0)
    for attempt in range(4):
        if attempt == 2:
            move = _way_round(mesh, polygon, place, greater)
        else:
            move = motion if attempt == 0 else greater if attempt == 1 else sub(motion, greater)
        if move != ZERO and raycast_navmesh(mesh, polygon, place, add(place, move)):
            return nearest_polygon(mesh, add(place, move))[1]
    return place


@kernel
def step_crowd(mesh: NavMesh, bodies: Bodies, size: float, grip: float, tick: float) -> None:
    """Each body tries for its `wish`. `size` is their radius over RADIUS, and `grip` their acceleration."""
    crowd: F64 = np.empty((len(bodies), 4))
    near = np.empty((len(bodies), 4))
    for number in range(len(bodies)):
        x, y, z = fetch(bodies[number]["position"])
        crowd[number, 0], crowd[number, 1], crowd[number, 2] = x / size, y / size, z
        crowd[number, 3] = bodies[number]["height"]
    for number in range(len(bodies)):
        body, feet = bodies[number], (crowd[number, 0], crowd[number, 1], crowd[number, 2])
        change = sub(fetch(body["wish"]), fetch(body["velocity"]))
        velocity = along(fetch(body["velocity"]), unit(change), min(length(change), grip * tick))
        apart = separation(feet, body["height"], number, near[: gather(crowd, number, 0.0, near)])
        x, y, _ = along(scale(velocity, tick), apart, size)
        store(body["velocity"], velocity)
        if x != 0.0 or y != 0.0:
            store(body["position"], _slid(mesh, fetch(body["position"]), x, y))
