"""Links that the navmesh does not know: pads, teleporters, and ledges to jump up, down or across."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.linalg import norm
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.entities import Entity
from mozu.sim.ai.soldier import above
from mozu.sim.angles import ahead, direction
from mozu.sim.autoplay.bot import Bot, spelled
from mozu.sim.autoplay.reachability import footing_from, leads_to
from mozu.sim.entities.triggers import push_velocity
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import QUAKE_GRAVITY, STEP_HEIGHT
from mozu.sim.state.pilot import BotGoal

HIGHEST_HOP, HIGHEST_BANK, DEEPEST_JUMP = 1.1, 2.1, 8.0  # metres
_STRIDE, _LONG_JUMP = 1.5, 3.4  # metres from where it takes off
_LOOKS_WITHIN = 30.0
_MOST_LEDGES = 30
_FLIGHT_STEP = 0.05  # seconds
_REST = 45.0


class Jump(NamedTuple):
    start: Vec
    end: Vec
    is_by_itself: bool  # whoever gets to the start is sent on


def ride_there(bot: Bot) -> BotGoal | None:
    """By a pad or a teleporter, to an objective that cannot be walked to."""
    place, rides = bot.sim.state.objective_place, list(_rides(bot.sim))
    if not (place and rides) or footing_from(bot.sim, bot.here, place):
        return None
    return _first(bot, [each for each in rides if footing_from(bot.sim, each.end, place)])


def jump_there(bot: Bot, place: Vec) -> BotGoal | None:
    return _first(bot, [each for each in _ledges(bot, place) if footing_from(bot.sim, each.end, place)])


def leap_anywhere(bot: Bot, place: Vec) -> BotGoal | None:
    """To any ground that cannot be walked to, in the hope that there is a way on from it."""
    leaps = [*_rides(bot.sim), *_ledges(bot, place)]
    return _first(bot, [each for each in leaps if not leads_to(bot.sim, bot.here, each.end)])


def _first(bot: Bot, leaps: list[Jump]) -> BotGoal | None:
    for start, end, is_by_itself in leaps:
        title = f"leap from {spelled(start)} to {spelled(end)}"
        if bot.may_try(title) and leads_to(bot.sim, bot.here, start):
            return BotGoal("ride" if is_by_itself else "scramble", title, start, end, 0.05, rest=_REST)
    return None


def _rides(sim: Simulation) -> Iterator[Jump]:
    for number in sim.layout.triggers:
        entity, end = sim.level.entities[number], None
        if entity.classname == "trigger_push":
            end = landing_from(sim, entity, sim.level.collision.bvh)
        elif entity.classname == "trigger_teleport" and (target := entity.keys.get("target")):
            end = next((each.position for each in sim.level.entities if each.name == target), None)
        if end and sim.state.entity_states[number].state == "ready":
            start, end = sim.nav.nearest(entity.position), sim.nav.nearest(end)
            if start and end:
                yield Jump(start, end, is_by_itself=True)


def landing_from(sim: Simulation, pad: Entity, bvh: BVH) -> Vec | None:
    point, velocity = above(pad.position, 0.3), push_velocity(sim, pad)
    collision = replace(sim.level.collision, bvh=bvh)
    while point[2] > sim.level.bounds[0, 2]:
        onward = ahead(point, velocity, _FLIGHT_STEP)
        if struck := collision.trace(point, onward, CollisionMask.CREATURES):
            return ahead(struck.position, struck.normal, 0.4)
        point, velocity = onward, above(velocity, -QUAKE_GRAVITY * _FLIGHT_STEP)
    return None


def _ledges(bot: Bot, goal: Vec) -> list[Jump]:
    """Those that end nearest to the goal and fall least, well apart."""
    sim = bot.sim
    ways = np.array([direction(heading) for heading in range(0, 360, 45)])
    places = sim.nav.places(bot.here, bot.here, _LOOKS_WITHIN, 1.2, 2 * _LOOKS_WITHIN, one_way=True).points
    starts, ways = np.repeat(places, len(ways), axis=0), np.tile(ways, (len(places), 1))
    feet, highest = starts.copy(), HIGHEST_HOP
    if sim.state.bodies["is_swimming"][bot.me.number]:
        feet[:, 2], highest = np.maximum(feet[:, 2], bot.here[2]), HIGHEST_BANK
    near, far = (_rises(sim, feet, ways * reach, highest) for reach in (_STRIDE, _LONG_JUMP))
    is_gap = (near < -2.0) & (np.abs(far) < STEP_HEIGHT)
    is_ledge = ~is_gap & (np.abs(near) > STEP_HEIGHT) & (near > -DEEPEST_JUMP)
    rises = np.where(is_gap, far, near)
    ends = (
        feet
        + ways * np.where(is_gap, _LONG_JUMP, _STRIDE)[:, None]
        + np.outer(np.nan_to_num(rises), (0, 0, 1))
    )
    rows = np.flatnonzero(is_gap | is_ledge)
    costs = norm(ends[rows] - goal, axis=1) + 3.0 * np.maximum(-rises[rows], 0.0)
    leaps: list[Jump] = []
    for row in rows[np.argsort(costs, kind="stable")].tolist():
        end: Vec = tuple(ends[row].tolist())
        if all(math.dist(end, each.end) > 2.5 for each in leaps) and _is_on_mesh(sim, end):
            leaps.append(Jump(tuple(starts[row].tolist()), end, is_by_itself=False))
        if len(leaps) == _MOST_LEDGES:
            break
    return leaps


def _rises(sim: Simulation, feet: F64, strides: F64, highest: float) -> F64:
    """How far above the feet the floor is after each stride; not a number where there is a wall."""
    bvh, chests = sim.level.collision.bvh, feet + np.array((0.0, 0.0, highest + 0.05))
    is_open = cast_rays(bvh, chests, chests + strides, int(CollisionMask.CREATURES)).triangles < 0
    depths = np.array((0.0, 0.0, highest + DEEPEST_JUMP + 1.0))
    falls = cast_rays(
        bvh, chests + strides, chests + strides - depths, int(CollisionMask.CREATURES)
    ).distances
    return np.where(is_open, highest + 0.05 - falls, np.nan)


def _is_on_mesh(sim: Simulation, point: Vec) -> bool:
    floor = sim.nav.nearest(point)
    return floor is not None and math.dist(floor, point) < 0.4
