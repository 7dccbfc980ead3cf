"""The kernel that picks every walker a course between the others (local avoidance).

They choose in order of rank, and each keeps clear of those who have chosen. Whoever is about to be
walked into chooses next, whatever his rank: so a whole file backs out of a doorway for one who comes through.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mozu.core.arrays import I64, Vec
from mozu.core.jit.kernel import kernel
from mozu.core.strictmath import cos, sin
from mozu.geometry.vectors import ZERO, along, dot, fetch, length, scale, sub, unit
from mozu.kinematics.bodies import RADIUS, Bodies
from mozu.nav.mesh import NavMesh
from mozu.nav.nearest_polygon import nearest_polygon, raycast_navmesh

STANDING, IMMOVABLE, WRIGGLE, END, LAST_BEFORE_CROSSING, CORNER = range(6)

INTENT = np.dtype(
    [
        ("kind", "<i8"),  # for a walker, what `aim` is
        ("rank", "<f8"),  # the least has the right of way
        ("speed", "<f8"),
        ("aim", "<f8", (3,)),
        ("after", "<f8", (3,)),  # the point that follows a corner
    ]
)
ADVICE = np.dtype(
    [
        ("x", "<f8"),  # the way to go, as a share of full speed
        ("y", "<f8"),
        ("blocker", "<i8"),  # a creature that holds it up, or -1
        ("has_passed", "?"),  # `aim` is done with
        ("is_lost", "?"),  # there is no straight way to `aim`
        ("has_chosen", "?"),
    ],
    align=True,
)
Rows = NDArray[Any]

_ELBOW_ROOM = 2 * RADIUS + 0.05
_NOTICED = 4.0  # metres
_IN_THE_WAY = 1.5
_PROBE = 0.4  # metres of floor that a swerve needs
_FORESIGHT = 0.8  # seconds
_SHOVE = 0.12  # seconds from a bump at which the other is made to choose
_DIRECTIONS = 20
_HALF_SPEED, _STAND = _DIRECTIONS, _DIRECTIONS + 1
# Costs, where a swerve costs as much as it changes the way to go: 1.4 for a right angle.
_WAITING, _WAITING_IN_VAIN = 0.65, 1.9
_BUMPING_WALKER, _BUMPING_BYSTANDER, _BUMPING_CHOSEN = 0.55, 1.1, 3.5
_CHANGING, _KEEPING_LEFT = 0.2, 0.04
_ANGLES = [(n + 1) // 2 * (-math.tau if n % 2 else math.tau) / _DIRECTIONS for n in range(_HALF_SPEED)]
_SWERVES = tuple((cos(angle), sin(angle)) for angle in _ANGLES)


def avoid_neighbours(mesh: NavMesh, bodies: Bodies, intents: Rows, size: float = 1.0) -> Rows:
    """One intent for each body, and one row of advice back. `size` is their radius over RADIUS."""
    advice = np.zeros(len(bodies), ADVICE)
    _steer(mesh, bodies, intents, np.empty((4, len(bodies)), np.int64), advice, size)
    return advice


@kernel(inline=True)
def _level_way(start: Vec, end: Vec) -> Vec:
    return end[0] - start[0], end[1] - start[1], 0.0


@kernel(internal=True)
def _look_along_route(
    mesh: NavMesh, polygon: int, place: Vec, here: Vec, intent: Any, advice: Any, size: float
) -> Vec:
    """The way that it would go if it were alone. A corner is cut as soon as the next point is in view."""
    kind, aim, after = intent["kind"], fetch(intent["aim"]), fetch(intent["after"])
    if kind == STANDING:
        return ZERO
    distance = length(_level_way(here, aim)) / size
    is_lost = kind != WRIGGLE and not raycast_navmesh(mesh, polygon, place, aim)
    has_passed = kind > END and not is_lost and distance < (0.15 if kind == CORNER else 0.35)
    if kind == CORNER and not has_passed:
        is_round = is_lost or distance < 0.45 or dot(_level_way(here, aim), _level_way(aim, after)) < 0.0
        has_passed = is_round and raycast_navmesh(mesh, polygon, place, after)
    advice["has_passed"], advice["is_lost"] = has_passed, is_lost and not has_passed
    return unit(_level_way(here, after if has_passed else aim))


@kernel(internal=True)
def _gather(bodies: Bodies, number: int, way: Vec, near: I64, size: float) -> tuple[int, int]:
    """Lists and counts the others near by, in order of place, and names the nearest that is in the way."""
    here, count, blocker, least = fetch(bodies[number]["position"]), 0, -1, _IN_THE_WAY * size
    for other in range(len(bodies)):
        x, y, z = sub(fetch(bodies[other]["position"]), here)
        is_near = max(abs(x), abs(y)) < _NOTICED * size and abs(z) < 1.5 and other != number
        if is_near and bodies[other]["is_solid"] and not bodies[other]["is_flying"]:
            at, place = count, fetch(bodies[other]["position"])
            while at > 0 and place < fetch(bodies[near[at - 1]]["position"]):
                near[at], at = near[at - 1], at - 1
            near[at], count = other, count + 1
    for other in near[:count]:
        x, y, _ = sub(fetch(bodies[other]["position"]), here)
        distance = math.sqrt(x * x + y * y)
        is_in_line = abs(x * way[1] - y * way[0]) < _ELBOW_ROOM * size
        if x * way[0] + y * way[1] > 0.0 and is_in_line and distance < least:
            blocker, least = other, distance
    return count, blocker


@kernel(internal=True)
def _seconds_to_bump(here: Vec, velocity: Vec, body: Any, intent: Any, advice: Any, size: float) -> float:
    """Into another, who goes as he has chosen to, or else as he was going."""
    going = fetch(body["velocity"])
    if advice["has_chosen"]:
        going = advice["x"] * intent["speed"], advice["y"] * intent["speed"], 0.0
    offset, closing = _level_way(here, fetch(body["position"])), _level_way(going, velocity)
    approach, speed = dot(offset, closing), dot(closing, closing)
    room = approach**2 - speed * (dot(offset, offset) - (_ELBOW_ROOM * size) ** 2)
    will_bump = approach > 0.1 * size * size and room > 0.0
    return max((approach - math.sqrt(room)) / speed, 0.0) if will_bump else math.inf


@kernel(internal=True)
def _bumping_cost(
    bodies: Bodies,
    intents: Rows,
    advice: Rows,
    near: I64,
    here: Vec,
    velocity: Vec,
    foresight: float,
    size: float,
) -> float:
    worst = 0.0
    for other in near:
        kind = intents[other]["kind"]
        weight = _BUMPING_BYSTANDER if kind == STANDING else _BUMPING_WALKER
        weight = _BUMPING_CHOSEN if advice[other]["has_chosen"] or kind == IMMOVABLE else weight
        seconds = _seconds_to_bump(here, velocity, bodies[other], intents[other], advice[other], size)
        worst = max(worst, weight * (1.0 - seconds / foresight))
    return worst


@kernel(internal=True)
def _has_one_to_wait_for(advice: Rows, near: I64) -> bool:
    movers = 0
    for other in near:
        movers += advice[other]["x"] != 0.0 or advice[other]["y"] != 0.0
    return movers > 0


@kernel(inline=True)
def _option(way: Vec, option: int) -> Vec:
    """Straight on, then ever wider swerves to the right and left by turns."""
    if option >= _HALF_SPEED:
        return scale(way, 0.5) if option == _HALF_SPEED else ZERO
    (cosine, sine), (x, y, _) = _SWERVES[option], way if length(way) > 0.0 else (1.0, 0.0, 0.0)
    return x * cosine - y * sine, x * sine + y * cosine, 0.0


@kernel(internal=True)
def _choose(
    mesh: NavMesh, bodies: Bodies, intents: Rows, advice: Rows, number: int, near: I64, size: float
) -> int:
    """Fills in one row of advice and the list of those near by, and counts them."""
    intent, here = intents[number], fetch(bodies[number]["position"])
    polygon, place = nearest_polygon(mesh, here)
    way = _look_along_route(mesh, polygon, place, here, intent, advice[number], size)
    count, blocker = _gather(bodies, number, way, near, size)
    going, foresight = (
        scale(_level_way(ZERO, fetch(bodies[number]["velocity"])), 1.0 / intent["speed"]),
        _FORESIGHT,
    )
    if intent["kind"] == END:
        foresight = min(foresight, length(_level_way(here, fetch(intent["aim"]))) / intent["speed"] + 1e-3)
    waiting = _WAITING if _has_one_to_wait_for(advice, near[:count]) else _WAITING_IN_VAIN
    best, least = way, math.inf
    for option in range(_STAND + 1 if count or intent["kind"] == WRIGGLE else 0):
        stick = _option(way, option)
        cost = length(sub(stick, way)) * (waiting if option >= _HALF_SPEED else 1.0)
        cost += _CHANGING * length(sub(stick, going)) + _KEEPING_LEFT * (option % 2 == 0 and option > 0)
        if cost < least:
            is_making_room = option == _STAND or intent["kind"] == STANDING or dot(stick, way) < 0.1
            velocity, seconds = scale(stick, intent["speed"]), 2 * _SHOVE if is_making_room else foresight
            cost += _bumping_cost(bodies, intents, advice, near[:count], here, velocity, seconds, size)
        is_on_route = option >= _HALF_SPEED or (option == 0 and intent["kind"] >= END)
        if cost < least and (
            is_on_route or raycast_navmesh(mesh, polygon, place, along(place, stick, _PROBE * size))
        ):
            best, least = stick, cost
    blocker = near[0] if blocker < 0 and count and length(best) == 0.0 else blocker
    advice[number]["x"], advice[number]["y"], advice[number]["blocker"] = best[0], best[1], blocker
    advice[number]["has_chosen"] = True
    return count


@kernel(inline=True)
def _precedence(body: Any, intent: Any) -> tuple[float, float, float, float]:
    return intent["rank"], body["position"][2], body["position"][1], body["position"][0]


@kernel(internal=True)
def _rank(bodies: Bodies, intents: Rows, order: I64) -> int:
    """Lists and counts the walkers, by rank and then by place."""
    count = 0
    for number in range(len(bodies)):
        if intents[number]["kind"] > IMMOVABLE:
            at, own = count, _precedence(bodies[number], intents[number])
            while at > 0 and own < _precedence(bodies[order[at - 1]], intents[order[at - 1]]):
                order[at], at = order[at - 1], at - 1
            order[at], count = number, count + 1
    return count


@kernel
def _steer(mesh: NavMesh, bodies: Bodies, intents: Rows, scratch: I64, advice: Rows, size: float) -> None:
    near, waiting, is_called = scratch[0], scratch[1], scratch[2]
    for number in range(len(bodies)):
        is_called[number] = intents[number]["kind"] == IMMOVABLE
    for first in scratch[3, : _rank(bodies, intents, scratch[3])]:
        waiting[0], top, is_called[first] = first, 1 - is_called[first], 1
        while top > 0:
            top -= 1
            number = waiting[top]
            count, here = (
                _choose(mesh, bodies, intents, advice, number, near, size),
                fetch(bodies[number]["position"]),
            )
            velocity = scale((advice[number]["x"], advice[number]["y"], 0.0), intents[number]["speed"])
            for other in near[: count if length(velocity) > 0.0 else 0]:
                seconds = _seconds_to_bump(here, velocity, bodies[other], intents[other], advice[other], size)
                is_ahead = dot(velocity, sub(fetch(bodies[other]["position"]), here)) > 0.0
                if seconds < _SHOVE and is_ahead and not is_called[other]:
                    waiting[top], top, is_called[other] = other, top + 1, 1
