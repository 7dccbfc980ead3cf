"""The kernel that flies every bird through one tick: whom it mobs, how it wheels, and what it avoids.

The boids' three rules (separation, alignment, cohesion) are worked out over a spatial hash.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP, ZERO, add, along, dot, fetch, length, put, row, scale, sub, unit
from mozu.level.collision import CollisionMask
from mozu.sim.clock import TICK, ticks
from mozu.sim.state.birds import LURED, NOBODY, SCARED, Birds

_CELL = 3.0  # metres; a bird looks into the eight cells nearest to it
_PER_CELL = 6  # others that it heeds in each, so that a dense flock costs no more than a thin one
_ROOM = 1.3  # metres that it likes to have
_SEPARATION, _ALIGNMENT, _COHESION = 30.0, 1.6, 1.2

STEERING = 3  # ticks for which a bird holds its course; a third of the flock steers on each
SIGHT = 50.0  # metres at which it notices a person
LURE = 80.0  # and a flare, which it need not see
BEAK = 0.75  # metres from someone's chest

_LOOKING = STEERING * 30  # ticks between looks round for prey
_ROUND = ticks(4.0)  # of wheeling and diving
_DIVING = 0.3  # the share of a round
_CRUISE, _DIVE, _SLOWEST = 7.5, 9.5, 3.5  # m/s
_AGILITY = 24.0  # m/s²
_FEELER = 4.0  # metres
_SOARING = 45.0  # metres over its home, once it has been scared off
_CLEARANCE = 0.2
_SOLID = int(CollisionMask.BULLETS)


class Grid(NamedTuple):
    """The birds as they were when the tick began, bucket by bucket."""

    ends: I32  # (buckets + 1,), where the buckets are a power of two
    positions: F64
    velocities: F64


def grid_for(birds: Birds) -> Grid:
    buckets = 1 << len(birds).bit_length()
    return Grid(np.zeros(buckets + 1, np.int32), np.empty((len(birds), 3)), np.empty((len(birds), 3)))


@kernel(inline=True)
def _bucket(grid: Grid, point: Vec) -> int:
    x, y, z = math.floor(point[0] / _CELL), math.floor(point[1] / _CELL), math.floor(point[2] / _CELL)
    return (x * 73856093 ^ y * 19349663 ^ z * 83492791) & (len(grid.ends) - 2)


@kernel(internal=True)
def fill(grid: Grid, birds: Birds) -> None:
    """A counting sort. Afterwards bucket n lies from `ends[n]` to `ends[n + 1]`."""
    for index in range(len(birds)):
        grid.ends[_bucket(grid, fetch(birds[index]["position"]))] += 1
    for bucket in range(1, len(grid.ends)):
        grid.ends[bucket] += grid.ends[bucket - 1]
    for index in range(len(birds)):
        position = fetch(birds[index]["position"])
        bucket = _bucket(grid, position)
        grid.ends[bucket] -= 1
        put(grid.positions, grid.ends[bucket], position)
        put(grid.velocities, grid.ends[bucket], fetch(birds[index]["velocity"]))


@kernel(internal=True)
def flocking(grid: Grid, position: Vec, velocity: Vec, turn: int) -> Vec:
    """An acceleration. `turn` chooses which of a crowded cell's birds are heeded this time."""
    apart, heading, centre, count = ZERO, ZERO, ZERO, 0
    for corner in range(8):
        towards = (corner & 1) - 0.5, (corner >> 1 & 1) - 0.5, (corner >> 2) - 0.5
        bucket = _bucket(grid, along(position, towards, _CELL))
        first, size = grid.ends[bucket], grid.ends[bucket + 1] - grid.ends[bucket]
        start = turn % max(size, 1)
        for nth in range(start, start + min(size, _PER_CELL)):
            other = first + (nth if nth < size else nth - size)
            offset = sub(row(grid.positions, other), position)
            distance = math.sqrt(dot(offset, offset))
            if 0.0 < distance < _CELL:
                heading, centre, count = (
                    add(heading, row(grid.velocities, other)),
                    add(centre, offset),
                    count + 1,
                )
                apart = along(apart, offset, -max(1.0 - distance / _ROOM, 0.0) / distance)
    if count == 0:
        return ZERO
    urge = along(scale(apart, _SEPARATION), sub(scale(heading, 1.0 / count), velocity), _ALIGNMENT)
    return along(urge, centre, _COHESION / count)


class Sky(NamedTuple):
    """What there is for birds to mind."""

    bvh: BVH
    chests: F64  # (creatures, 3); infinite for the dead
    flares: F64  # (flares, 3)
    tick: int
    spread: float  # 1 for a small flock; a larger one wheels wider, and each of it dives less often


@kernel(inline=True)
def _whim(bird: Any, salt: int) -> float:
    """From 0 to 1, and different for each bird and salt."""
    bits = (int(bird["temper"] * 2**30) + salt * 40503) * 0x2C1B3C6D & 0x7FFFFFFF
    return ((bits ^ bits >> 15) * 0x297A2D39 >> 16 & 0xFFFF) / 65536.0


@kernel(internal=True)
def _look_for_prey(sky: Sky, bird: Any) -> int:
    """Near people are likelier, but a flock shares itself among all whom it can see."""
    here, prey, least = fetch(bird["position"]), NOBODY, math.inf
    for number in range(len(sky.chests)):
        distance = length(sub(row(sky.chests, number), here))
        score = (distance + 20.0) * (0.3 + _whim(bird, sky.tick + 977 * number))
        if distance < SIGHT and score < least:
            prey, least = number, score
    for number in (prey, bird["prey"]):
        way = sub(row(sky.chests, max(number, 0)), here)
        if (
            number >= 0
            and length(way) < SIGHT
            and first_hit(sky.bvh, here, unit(way), length(way), _SOLID)[1] < 0
        ):
            return number
    return NOBODY


@kernel(internal=True)
def _nearest_flare(sky: Sky, here: Vec) -> int:
    nearest, least = -1, LURE
    for flare in range(len(sky.flares)):
        distance = length(sub(row(sky.flares, flare), here))
        if distance < least:
            nearest, least = flare, distance
    return nearest


@kernel(internal=True)
def _wheeling(bird: Any, centre: Vec, radius: float, height: float) -> Vec:
    """The velocity that keeps it on a ring of its own about the centre."""
    x, y, z = sub(centre, fetch(bird["position"]))
    inward, stray = unit((x, y, 0.0)), math.sqrt(x * x + y * y) - radius * (0.45 + _whim(bird, 1))
    way = along((inward[1], -inward[0], 0.0), inward, 0.25 + stray * 0.35)
    return scale(unit(along(way, UP, (z + height * (0.25 + _whim(bird, 2))) * 0.35)), _CRUISE)


@kernel(internal=True)
def _wish(sky: Sky, bird: Any, index: int) -> Vec:
    """The velocity that it would have if it were alone."""
    here = fetch(bird["position"])
    if bird["prey"] == SCARED:
        return _wheeling(bird, along(fetch(bird["home"]), UP, _SOARING), 30.0 * sky.spread, 16.0)
    flare = _nearest_flare(sky, here)
    if flare >= 0:
        bird["prey"] = LURED
        return _wheeling(bird, row(sky.flares, flare), 3.5 * sky.spread, 4.0 * sky.spread)
    if bird["prey"] == LURED or (sky.tick + index) % _LOOKING == 0:
        bird["prey"] = _look_for_prey(sky, bird)
    if bird["prey"] < 0 or math.isinf(sky.chests[bird["prey"], 0]):
        return _wheeling(bird, fetch(bird["home"]), 12.0 * sky.spread, 8.0 * sky.spread)
    chest, rounds = row(sky.chests, bird["prey"]), sky.spread**3
    if (sky.tick / _ROUND + _whim(bird, 3) * rounds) % rounds < _DIVING * sky.spread:
        return scale(unit(along(sub(chest, here), UP, 0.3)), _DIVE)
    return _wheeling(bird, chest, 6.0 * sky.spread, 4.0 * sky.spread)


@kernel(internal=True)
def _clear_of_walls(bvh: BVH, here: Vec, velocity: Vec) -> Vec:
    """Veers from what lies ahead. The course is then tried to its end, so no bird passes through anything."""
    speed = length(velocity)
    for is_last in (False, True):
        reach = speed * STEERING * TICK + _CLEARANCE if is_last else _FEELER
        distance, slot, normal = first_hit(bvh, here, unit(velocity), reach, _SOLID)
        if slot < 0:
            break
        normal = normal if dot(normal, velocity) < 0.0 else scale(normal, -1.0)
        if is_last:
            return scale(velocity, -1e-3)
        push = (0.25 * speed - dot(velocity, normal)) * (1.0 - distance / _FEELER) ** 2
        velocity = scale(unit(along(velocity, normal, push)), speed)
    return velocity


@kernel(internal=True)
def _steered(sky: Sky, grid: Grid, bird: Any, index: int) -> Vec:
    here, velocity = fetch(bird["position"]), fetch(bird["velocity"])
    urge = add(
        scale(sub(_wish(sky, bird, index), velocity), 3.0), flocking(grid, here, velocity, sky.tick + index)
    )
    velocity = along(velocity, unit(urge), min(length(urge), _AGILITY) * STEERING * TICK)
    velocity = scale(unit(velocity), min(max(length(velocity), _SLOWEST), _DIVE))
    return _clear_of_walls(sky.bvh, here, velocity)


@kernel
def fly(sky: Sky, grid: Grid, birds: Birds, beaks: I32) -> None:
    """beaks: (creatures,), counts the birds that are at each."""
    fill(grid, birds)
    for index in range(len(birds)):
        bird = birds[index]
        if (sky.tick + index) % STEERING == 0:
            bird["velocity"][0], bird["velocity"][1], bird["velocity"][2] = _steered(sky, grid, bird, index)
        here = along(fetch(bird["position"]), fetch(bird["velocity"]), TICK)
        bird["position"][0], bird["position"][1], bird["position"][2] = here
        if bird["prey"] >= 0:
            way = sub(row(sky.chests, bird["prey"]), here)
            if length(way) < BEAK and first_hit(sky.bvh, here, unit(way), length(way), _SOLID)[1] < 0:
                beaks[bird["prey"]] += 1
