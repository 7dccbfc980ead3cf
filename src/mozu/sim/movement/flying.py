"""Drones in the air: finding a way for a sphere, following it along whatever it touches, and crashing."""

import math
from itertools import pairwise

from mozu.core.arrays import Vec
from mozu.core.strictmath import cos, sin
from mozu.geometry.capsules import CapsuleHit, capsule_overlap, sweep_capsule
from mozu.geometry.vectors import UP, ZERO
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.definitions.enemies import Airframe
from mozu.sim.events import Shatter
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import numbers_where
from mozu.sim.state.drone import HEIGHT, MIDDLE, DroneFlight
from mozu.sim.state.game import Creature, Noise

THRUST = 9.0  # m/s²
CRASH_REACH = 18.0  # metres within which it is heard
_GRAVITY = 9.8
_GAP, _HEADROOM = 0.02, 0.25  # metres kept from what it touches, and from what it stops short of
_HOPS = (2.0, 5.0, 12.0)  # metres by which it tries climbing over what is in its way
_UNDER_LINTELS = 1.4  # metres above a walker's path
_LONGEST_SEARCH = 20_000  # in links weighed
_DEEPEST = 200.0  # metres, to a floor
_PASSED, _SAME_GOAL = 0.3, 0.6  # metres
_LOOKING_AHEAD, _STUCK, _RETRYING = ticks(0.2), ticks(1.5), ticks(3.0)
_TILT = 3.5  # degrees for each m/s
_TUMBLE = (-1.5, 4.0, 9.0)  # degrees a tick as it falls: pitch, roll and heading
_WRECK = 0.15  # metres from its middle to the ground that it lies on
_SOLID = int(CollisionMask.CREATURES)


def middle_of(sim: Simulation, drone: Creature) -> Vec:
    return ahead(sim.position(drone), UP, MIDDLE)


def take_off(sim: Simulation, drone: Creature, origin: Vec) -> None:
    """It has been stood on the floor like anybody else, and is now put where it would have risen to."""
    airframe, body = sim.catalog.enemies[drone.classname].airframe, sim.state.bodies[drone.number]
    x, y, z = start = ahead(sim.position(drone), UP, 1.0)
    top = as_far_as(sim, start, (x, y, max(z - 1.0 + airframe.altitude, origin[2])), airframe.radius)
    body["position"], body["height"] = ahead(top, UP, -MIDDLE), HEIGHT
    body["is_flying"], body["on_ground"] = True, False
    drone.flight, drone.is_flashlight_on = DroneFlight(), True


def station_over(sim: Simulation, point: Vec, airframe: Airframe) -> Vec:
    """At its altitude above the floor there, or at the point if that is higher, but under any ceiling."""
    x, y, z = point
    floor = _floor_under(sim, (x, y, z + 0.5))[2]
    low = x, y, max(z, floor + airframe.radius + _HEADROOM)
    return as_far_as(sim, low, (x, y, max(floor + airframe.altitude, low[2])), airframe.radius)


def as_far_as(sim: Simulation, start: Vec, end: Vec, radius: float) -> Vec:
    """The end, or a little short of what a sphere on its way there would touch."""
    start = _freed(sim, start, radius)
    touch = _touch(sim, start, end, radius)
    return ahead(start, towards(start, end), max(touch.distance - _HEADROOM, 0.0)) if touch else end


def hover(drone: Creature) -> None:
    if drone.flight:
        drone.flight.goal, drone.flight.course = None, []


def fly_to(sim: Simulation, drone: Creature, goal: Vec) -> None:
    """May be called on every tick. Its course is empty once it is there, or can get no nearer."""
    flight, here, now = drone.flight, middle_of(sim, drone), sim.state.tick
    if flight is None:
        return
    (west, south, _), (east, north, _) = sim.level.bounds.tolist()
    goal = min(max(goal[0], west), east), min(max(goal[1], south), north), goal[2]
    is_short = not flight.course and math.dist(here, goal) > _SAME_GOAL
    is_same = flight.goal is not None and math.dist(goal, flight.goal) < _SAME_GOAL
    if is_same and not (is_short and now - flight.planned_at > _RETRYING):
        return
    radius = sim.catalog.enemies[drone.classname].airframe.radius
    flight.goal, flight.planned_at = goal, now
    _set_course(flight, _plot(sim, here, goal, radius), here, now)


def fly(sim: Simulation) -> None:
    """Sets each drone's wish, which its body then follows whatever is in the way."""
    for number in numbers_where(sim.state.bodies["is_flying"]):
        drone = sim.state.creatures[number]
        if flight := drone.flight:
            here = middle_of(sim, drone)
            there = here if flight.is_wrecked else (_cruise if drone.is_alive else _fall)(sim, drone, flight)
            sim.state.bodies["wish"][number] = ahead(ZERO, ahead(there, here, -1.0), 1.0 / TICK)
            drone.anim.place = ahead(there, UP, -MIDDLE)


def _plot(sim: Simulation, start: Vec, goal: Vec, radius: float) -> list[Vec]:
    """Straight there; else over the top; else the way that a man would walk, as far as that goes."""
    tops = (max(start[2], goal[2]) + hop for hop in _HOPS)
    for course in ([goal], *([(*start[:2], top), (*goal[:2], top), goal] for top in tops)):
        if not any(_touch(sim, a, b, radius) for a, b in pairwise([start, *course])):
            return course
    path = sim.nav.path(_floor_under(sim, start), _floor_under(sim, goal), _LONGEST_SEARCH)
    return [ahead(point, UP, _UNDER_LINTELS) for point in path.points] + [goal] * path.found


def _set_course(flight: DroneFlight, course: list[Vec], here: Vec, now: int) -> None:
    flight.course, flight.gained_at = course, now
    flight.nearest = math.dist(here, course[0]) if course else 0.0


def _keep_track(sim: Simulation, flight: DroneFlight, here: Vec, radius: float) -> None:
    course, now = flight.course, sim.state.tick
    left = math.dist(here, course[0])
    may_cut = len(course) > 1 and now % _LOOKING_AHEAD == 0 and not _touch(sim, here, course[1], radius)
    if may_cut or left < (_PASSED if len(course) == 1 else max(_PASSED, radius)):
        _set_course(flight, course[1:], here, now)
    elif left < flight.nearest - 0.1:
        flight.nearest, flight.gained_at = left, now
    elif now - flight.gained_at > _STUCK:
        flight.course = []


def _cruise(sim: Simulation, drone: Creature, flight: DroneFlight) -> Vec:
    airframe = sim.catalog.enemies[drone.classname].airframe
    here, speed, wanted = (
        _freed(sim, middle_of(sim, drone), airframe.radius),
        airframe.speed * drone.pace,
        ZERO,
    )
    if drone.role:
        wanted = ahead(ZERO, (*drone.command.stick, 0.0), speed)
    elif flight.course:
        braking = math.sqrt(THRUST * math.dist(here, flight.course[0]))
        wanted = ahead(ZERO, towards(here, flight.course[0]), min(speed, braking))
        _keep_track(sim, flight, here, airframe.radius)
    lacking = math.dist(flight.velocity, wanted)
    is_reached = lacking <= THRUST * TICK
    flight.velocity = (
        wanted if is_reached else ahead(flight.velocity, towards(flight.velocity, wanted), THRUST * TICK)
    )
    _bank(flight, drone.command.heading)
    return _slide(sim, flight, here, airframe.radius)[0]


def _bank(flight: DroneFlight, heading: float) -> None:
    (x, y, _), (pitch, roll), facing = flight.velocity, flight.tilt, math.radians(heading)
    forward, right = y * cos(facing) - x * sin(facing), x * cos(facing) + y * sin(facing)
    nose, side = (min(max(speed * _TILT, -30.0), 30.0) for speed in (-forward, right))
    flight.tilt = pitch + (nose - pitch) * 0.15, roll + (side - roll) * 0.15


def _fall(sim: Simulation, drone: Creature, flight: DroneFlight) -> Vec:
    drone.is_flashlight_on, flight.course = False, []
    flight.velocity = ahead(flight.velocity, UP, -_GRAVITY * TICK)
    flight.tilt = flight.tilt[0] + _TUMBLE[0], flight.tilt[1] + _TUMBLE[1]
    drone.command.heading = math.remainder(drone.command.heading + _TUMBLE[2], 360.0)
    here = middle_of(sim, drone)
    there, ground = _slide(sim, flight, here, _WRECK)
    is_wedged = math.dist(here, there) < 1e-4 and sim.state.tick - (drone.died_at or 0) > _STUCK
    if (ground and ground.normal[2] > 0.5) or is_wedged:
        flight.is_wrecked, flight.velocity = True, ZERO
        flight.tilt = sim.random(drone, "pitch", -8.0, 8.0), 180.0 + sim.random(drone, "roll", -14.0, 14.0)
        sim.emit(
            Shatter(None, there, "metal", ahead(there, (1.0, 1.0, 0.3), -0.3), ahead(there, (1.0,) * 3, 0.3))
        )
        sim.state.noises.append(Noise(-1, there, CRASH_REACH, "impact"))
    elif there[2] < sim.level.bounds[0, 2] - _DEEPEST / 10:
        flight.is_wrecked, flight.velocity = True, ZERO
    return there


def _slide(sim: Simulation, flight: DroneFlight, here: Vec, radius: float) -> tuple[Vec, CapsuleHit | None]:
    """Where a tick's flight ends, and the last thing that it touched. What it runs into takes that speed."""
    seconds, last = TICK, None
    for _ in range(3):
        end = ahead(here, flight.velocity, seconds)
        if (touch := _touch(sim, here, end, radius)) is None:
            return end, last
        seconds *= 1.0 - touch.distance / math.dist(here, end)
        here, last = ahead(here, towards(here, end), max(touch.distance - _GAP, 0.0)), touch
        into = math.fsum(a * b for a, b in zip(flight.velocity, touch.normal, strict=True))
        flight.velocity = ahead(flight.velocity, touch.normal, -1.05 * into)
    return here, last


def _touch(sim: Simulation, start: Vec, end: Vec, radius: float) -> CapsuleHit | None:
    if math.dist(start, end) < 1e-9:
        return None
    return sweep_capsule(sim.level.collision.bvh, start, start, radius, ahead(end, start, -1.0), _SOLID)


def _freed(sim: Simulation, point: Vec, radius: float) -> Vec:
    """Out of what it overlaps, such as a door that has swung into it."""
    depth, way_out = capsule_overlap(sim.level.collision.bvh, point, point, radius, _SOLID)
    return ahead(point, way_out, min(depth + _GAP, radius / 2)) if depth else point


def _floor_under(sim: Simulation, point: Vec) -> Vec:
    floor = sim.level.collision.trace(point, ahead(point, UP, -_DEEPEST), CollisionMask.CREATURES)
    return floor.position if floor else point
