"""Moves a crowd that has no physics: each walker slides along the navmesh's edges, and none overlaps."""

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import along, fetch, length, scale, store, sub, unit
from mozu.kinematics.bodies import Bodies
from mozu.kinematics.creature_collision import gather, separation
from mozu.nav.mesh import NavMesh
from mozu.nav.nearest_polygon import nearest_polygon, raycast_navmesh


@kernel(internal=True)
def _slid(mesh: NavMesh, here: Vec, x: float, y: float) -> Vec:
    """The mesh's edges lie along the axes, so a slide is one half of the move."""
    polygon, place = nearest_polygon(mesh, here)
    if polygon < 0:
        return here
    is_across = abs(x) > abs(y)
    for share_x, share_y in ((True, True), (is_across, not is_across), (not is_across, is_across)):
        end = place[0] + x * share_x, place[1] + y * share_y, place[2]
        if raycast_navmesh(mesh, polygon, place, end):
            return nearest_polygon(mesh, end)[1]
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
