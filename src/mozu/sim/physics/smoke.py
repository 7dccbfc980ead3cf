"""Smoke: how it fills the space round its source, and how much can be seen through it.

A cloud is a few dozen round puffs. Each dims a line of sight once, where the line passes nearest its centre.
The client draws each as the sheet of those very points, so what is hidden from one side is from the other.
"""

import heapq
import math
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.vectors import UP, along, dot, fetch, length, scale, sub
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.sim.angles import ahead
from mozu.sim.clock import ticks
from mozu.sim.definitions.weapons import Smoke
from mozu.sim.rng import hashed_random
from mozu.sim.simulation import Simulation
from mozu.sim.state.smoke import MAX_PUFFS, PUFF, SIDES, Puffs

SOFT_EDGE = 0.25  # metres over which a puff fades into a wall, and away as an eye comes to it
RIM = 0.5  # the share of a puff's radius over which it fades to nothing

_SPACING = 1.5  # metres between puffs, unless a cloud would then need too many
_PUFFS_ACROSS = 3.6  # the most spacings in a cloud's radius
_JITTER = 0.22  # of the spacing
_SIZES = 0.95, 1.25  # a puff's radius, in spacings
_RISING = 1.45  # a metre upward counts as so many along the ground
_SWELLING = 1.6  # seconds in which a puff grows, unless its whole cloud is quicker
_THINNING = 0.35  # the share of a cloud's life in which it fades
_STOPS = CollisionMask.BULLETS  # glass keeps it out, and a grating does not
_STEPS = [step for step in product((-1, 0, 1), repeat=3) if 0 < sum(map(abs, step)) < 3]  # integers
_AXES: list[Vec] = [(1.0, 0.0, 0.0), (0.0, 1.0, 0.0), UP]
_NO_WALL = 0.0, 0.0, 0.0, 1e3


def transmittance(sim: Simulation, start: Vec, end: Vec) -> float:
    """The share of the light from one point that smoke lets reach the other. It is the same both ways."""
    puffs = sim.state.smoke
    if not len(puffs):
        return 1.0
    (x, y, z), (end_x, end_y, end_z) = map(float, start), map(float, end)
    return transmittance_of(puffs, float(sim.state.tick), (x, y, z), (end_x, end_y, end_z))


def clear_smoke(sim: Simulation) -> None:
    state = sim.state
    if len(state.smoke) and state.smoke["gone"].min() <= state.tick:
        state.smoke = state.smoke[state.smoke["gone"] > state.tick]


def release_smoke(sim: Simulation, source: Vec, smoke: Smoke) -> None:
    """It has a volume, so in a corridor it reaches further than its radius. It keeps the shape it takes."""
    state, collision = sim.state, sim.level.collision
    spacing = max(min(_SPACING, smoke.radius / 2), smoke.radius / _PUFFS_ACROSS)
    across = smoke.radius / spacing
    count = round(1.7 * across * across * across)  # as fill a low dome
    places = list(islice(_flood(sim, source, spacing), count))
    puffs, life = np.zeros(len(places), PUFF), max(ticks(smoke.seconds), 1)
    for order, (puff, (parent, place)) in enumerate(zip(puffs, places, strict=True)):
        lateness, temper = order / count, hashed_random(state.seed, state.tick, order, "puff")
        puff["radius"] = radius = spacing * (_SIZES[0] + (_SIZES[1] - _SIZES[0]) * temper)
        puff["start"], puff["end"] = ahead(place, ahead(parent, place, -1.0), 0.6), place
        puff["walls"] = list(_walls_round(collision, place, 2.0 * radius))
        puff["opacity"], puff["color"], puff["temper"] = smoke.opacity, smoke.color, temper
        puff["born"] = state.tick + ticks(smoke.spreads) * (lateness + math.sqrt(lateness)) / 2
        puff["swelling"] = max(ticks(min(_SWELLING, smoke.spreads)), 1)
        puff["gone"], puff["thinning"] = state.tick + life * (1.0 - 0.12 * lateness), life * _THINNING
    both = np.concatenate([state.smoke, puffs])
    state.smoke = both[np.sort(np.argsort(both["gone"], kind="stable")[-MAX_PUFFS:], kind="stable")]


def _flood(sim: Simulation, source: Vec, spacing: float) -> Iterator[tuple[Vec, Vec]]:
    """The points of a rough lattice that air can reach, nearest first, each after the one it comes from."""
    state, collision = sim.state, sim.level.collision
    roof = collision.trace(source, ahead(source, UP, spacing), _STOPS)
    origin = ahead(source, UP, (roof.distance if roof else spacing) * 0.45)
    queue = [(0.0, (0, 0, 0), source)]
    filled: set[tuple[int, int, int]] = set()
    while queue:
        distance, cell, parent = heapq.heappop(queue)
        if cell in filled:
            continue
        x, y, z = (
            each + _JITTER * (2.0 * hashed_random(state.seed, state.tick, axis, f"puff {cell}") - 1.0)
            for axis, each in enumerate(cell)
        )
        place = ahead(origin, (x, y, z), spacing) if filled else origin
        if collision.cast(parent, place, _STOPS)[1] >= 0:
            continue
        filled.add(cell)
        yield parent, place
        for east, north, up in _STEPS:
            if (beside := (cell[0] + east, cell[1] + north, cell[2] + up)) not in filled:
                heapq.heappush(queue, (distance + math.hypot(east, north, up * _RISING), beside, place))


def _walls_round(collision: CollisionWorld, place: Vec, reach: float) -> Iterator[tuple[float, ...]]:
    for axis, sign in product(_AXES, (reach, -reach)):
        if wall := collision.trace(place, ahead(place, axis, sign), _STOPS):
            (x, y, z), (at_x, at_y, at_z) = wall.normal, wall.position
            yield x, y, z, -(x * at_x + y * at_y + z * at_z)
        else:
            yield _NO_WALL


@kernel(inline=True)
def share(value: float) -> float:
    return min(max(value, 0.0), 1.0)


@kernel(inline=True)
def puff_at(puff: Any, tick: float) -> tuple[Vec, float, float]:
    """Its centre, radius and opacity then."""
    young = 1.0 - share((tick - puff["born"]) / puff["swelling"])
    left = share((puff["gone"] - tick) / puff["thinning"])
    grown = 1.0 - young * young
    start = fetch(puff["start"])
    centre = along(start, sub(fetch(puff["end"]), start), grown)
    radius = puff["radius"] * (0.2 + 0.8 * grown) * (1.2 - 0.2 * left)
    return centre, radius, puff["opacity"] * share(3.0 * grown) * left * left


@kernel
def cover(miss: float) -> float:
    """The share of a puff's opacity that is left this far from its middle, in radii."""
    inside = share((1.0 - miss) / RIM)
    return inside * inside * (3.0 - 2.0 * inside)


@kernel(inline=True)
def clearance(puff: Any, point: Vec) -> float:
    """Metres in front of the nearest of its walls."""
    walls, least = puff["walls"], math.inf
    for side in range(SIDES):
        least = min(least, dot((walls[side, 0], walls[side, 1], walls[side, 2]), point) + walls[side, 3])
    return least


@kernel
def transmittance_of(puffs: Puffs, tick: float, start: Vec, end: Vec) -> float:
    """At any moment, between two ticks too."""
    reach, through = length(sub(end, start)), 1.0
    if reach == 0.0:
        return through
    way = scale(sub(end, start), 1.0 / reach)
    for puff in puffs:
        centre, radius, opacity = puff_at(puff, tick)
        depth = dot(sub(centre, start), way)
        nearest = along(start, way, depth)
        miss = length(sub(nearest, centre)) / radius
        if miss < 1.0:
            room = min(clearance(puff, nearest), depth, reach - depth)
            through *= 1.0 - opacity * cover(miss) * share(room / SOFT_EDGE)
    return through
