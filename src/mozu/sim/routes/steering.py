"""The kernel that looks along every walker's route, and picks it a way between the other creatures."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import Vec
from mozu.core.kernel import inner, kernel, routine
from mozu.geometry.vectors import ZERO, along, dot, length, scale, sub, unit
from mozu.nav.locating import locate, runs_straight
from mozu.nav.mesh import Mesh
from mozu.nav.search import vector
from mozu.sim.movement.bodies import RADIUS, Bodies

CORNER, LAST_BEFORE_CROSSING, END, SIDESTEP = range(4)

INTENT = np.dtype(
    [
        ("number", "<i8"),
        ("kind", "<i8"),  # what `aim` is
        ("aim", "<f8", (3,)),
        ("after", "<f8", (3,)),  # the point that follows a corner
    ]
)
ADVICE = np.dtype(
    [
        ("x", "<f8"),  # the way to go, as a share of full speed
        ("y", "<f8"),
        ("blocker", "<i8"),  # the creature right in front, or -1
        ("has_passed", "?"),  # `aim` is done with
        ("is_lost", "?"),  # there is no straight way to `aim`
    ]
)

_ELBOW_ROOM = 2 * RADIUS + 0.06
_NOTICED = 4.0  # metres
_IN_THE_WAY = 1.2
_FORESIGHT = 1.0  # seconds
_SLOWEST = 2.0  # m/s that are reckoned with, even from rest
_PROBE = 0.45  # metres of floor that a swerve needs
_SWERVE = math.radians(18.0)
_SWERVES = 5  # to each side
_BUMP_COST, _CHANGE_COST, _LEFT_COST = 2.2, 0.2, 0.04  # where standing still costs 1


@inner
def _level_way(start: Vec, end: Vec) -> Vec:
    return end[0] - start[0], end[1] - start[1], 0.0


@routine
def _gather(bodies: Bodies, number: int, way: Vec, near: NDArray[np.int64]) -> tuple[int, int]:
    """Lists those ahead, and names the nearest in the way. Those behind must look out for themselves."""
    here, count, blocker, least = vector(bodies[number]["position"]), 0, -1, _IN_THE_WAY
    for other in range(len(bodies)):
        there = vector(bodies[other]["position"])
        if (
            abs(there[0] - here[0]) > _NOTICED
            or abs(there[1] - here[1]) > _NOTICED
            or abs(there[2] - here[2]) > 1.5
        ):
            continue
        offset = _level_way(here, there)
        ahead, aside = dot(offset, way), abs(offset[0] * way[1] - offset[1] * way[0])
        if ahead > -0.2 and other != number and bodies[other]["is_solid"] and not bodies[other]["is_flying"]:
            near[count], count = other, count + 1
            if ahead > 0.0 and aside < _ELBOW_ROOM and length(offset) < least:
                blocker, least = other, length(offset)
    return count, blocker


@routine
def _seconds_to_bump(bodies: Bodies, here: Vec, velocity: Vec, near: NDArray[np.int64], count: int) -> float:
    soonest = math.inf
    for index in range(count):
        other = bodies[near[index]]
        offset, closing = (
            _level_way(here, vector(other["position"])),
            _level_way(vector(other["velocity"]), velocity),
        )
        approach, speed = dot(offset, closing), dot(closing, closing)
        room = approach**2 - speed * (dot(offset, offset) - _ELBOW_ROOM**2)
        if approach > 1e-3 and room > 0.0:
            soonest = min(soonest, max((approach - math.sqrt(room)) / speed, 0.0))
    return soonest


@inner
def _option(way: Vec, option: int) -> Vec:
    """Straight on, swerves to the right and left by turns, half speed, and standing still."""
    if option > 2 * _SWERVES:
        return scale(way, 0.5) if option == 2 * _SWERVES + 1 else ZERO
    angle = (option + 1) // 2 * (-_SWERVE if option % 2 else _SWERVE)
    cosine, sine = math.cos(angle), math.sin(angle)
    return way[0] * cosine - way[1] * sine, way[0] * sine + way[1] * cosine, 0.0


@routine
def _advise(mesh: Mesh, bodies: Bodies, intent: Any, near: NDArray[np.int64], advice: Any) -> None:
    body, kind = bodies[intent["number"]], intent["kind"]
    here, aim, after = vector(body["position"]), vector(intent["aim"]), vector(intent["after"])
    polygon, place = locate(mesh, here)
    distance = length(_level_way(here, aim))
    is_lost = kind != SIDESTEP and (polygon < 0 or not runs_straight(mesh, polygon, place, aim))
    has_passed = (
        kind <= LAST_BEFORE_CROSSING and not is_lost and distance < (0.15 if kind == CORNER else 0.35)
    )
    if kind == CORNER and polygon >= 0 and not has_passed:
        is_round = is_lost or distance < 0.45 or dot(_level_way(here, aim), _level_way(aim, after)) < 0.0
        has_passed = is_round and runs_straight(mesh, polygon, place, after)
    advice["has_passed"], advice["is_lost"] = has_passed, is_lost and not has_passed

    way, velocity = (
        unit(_level_way(here, after if has_passed else aim)),
        _level_way(ZERO, vector(body["velocity"])),
    )
    count, advice["blocker"] = _gather(bodies, intent["number"], way, near)
    speed = max(length(velocity), _SLOWEST)
    foresight = min(_FORESIGHT, distance / speed + 1e-3) if kind == END else _FORESIGHT
    best, least = way, math.inf
    for option in range(2 * _SWERVES + 3 if polygon >= 0 and (count or kind == SIDESTEP) else 0):
        stick = _option(way, option)
        bump = max(1.0 - _seconds_to_bump(bodies, here, scale(stick, speed), near, count) / foresight, 0.0)
        cost = length(sub(stick, way)) + _CHANGE_COST * length(sub(stick, scale(velocity, 1.0 / speed)))
        cost += _BUMP_COST * bump**2 + _LEFT_COST * (stick[1] * way[0] > stick[0] * way[1] + 1e-6)
        is_on_route = kind != SIDESTEP and not 0 < option <= 2 * _SWERVES
        if cost < least and (is_on_route or runs_straight(mesh, polygon, place, along(place, stick, _PROBE))):
            best, least = stick, cost
    advice["x"], advice["y"] = best[0], best[1]


@kernel
def steer(
    mesh: Mesh, bodies: Bodies, intents: NDArray[Any], near: NDArray[np.int64], advice: NDArray[Any]
) -> None:
    """One row of advice for each intent. near: (bodies,), scratch."""
    for index in range(len(intents)):
        _advise(mesh, bodies, intents[index], near, advice[index])
