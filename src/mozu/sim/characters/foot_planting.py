"""Foot planting: a standing foot keeps its print in the world, so it cannot slide at any speed.

One kernel moves every character's feet through a tick, and feels for the floor under them.

A swinging foot heads for where the body will be over it, and the clip adds only its lift and roll.
"""

import math
from struct import Struct
from typing import Any

import msgspec
import numpy as np
from numpy.typing import NDArray

from mozu.anim.strides import Home, Stride, swing_covered
from mozu.core.arrays import Vec
from mozu.core.jit.kernel import jitable, kernel
from mozu.core.strictmath import cos, power, sin, square
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.angles import wrapped
from mozu.sim.clock import TICK
from mozu.sim.state.animation import AnimState, Foot
from mozu.sim.state.bodies import STEEPEST_SLOPE, STEP_HEIGHT

SLOWEST_WALK = 0.2  # m/s

_MISPLACED = 0.1  # metres from its home at which a foot is worth moving
_MISTURNED = 22.0  # degrees
_LEFT_BEHIND = 0.52  # metres from the body at which a foot leaves before its time
_ON_TIPTOE = 0.12  # more if its toes point to the body, for then its heel can rise
_MOST_TWIST = 70.0  # degrees; beyond this a standing foot pivots
_SHORTEST_SWING = 0.2  # of a cycle
_HEEL_AND_TOE = -0.06, 0.2  # metres ahead of the ankle at which the floor is felt for
_LOOK_AHEAD = 0.55  # metres
_LIFTING_HASTE = 0.25
_FASTEST_RISE = 0.09  # metres a tick
_WALKABLE = cos(math.radians(STEEPEST_SLOPE + 1.0))
_SOLID = int(CollisionMask.CREATURES)

TURN_BEFORE_STEPPING = 32.0  # degrees between the hips and the aim


def _floats(*names: str) -> np.dtype[Any]:
    return np.dtype([(name, "<f8") for name in names])


FOOT_REQUEST = _floats(
    *("phase", "rise"),  # of the character: through its cycle, and the height of its origin
    *("x", "y", "z", "speed_x", "speed_y", "speed", "heading", "floor", "landing_speed"),  # its BodyMotion
    *("hips", "stride_seconds", "stride_speed", "stance"),
    *("is_stepping", "is_put_down"),
)
FOOT = _floats(
    *("x", "y", "z", "heading", "floor", "normal_x", "normal_y", "normal_z", "swing", "swing_length"),
    *("home_x", "home_y", "home_heading"),
    "trodden",  # the triangle that it has just come down on, or -1
)


@jitable
def _wrapped(degrees: float) -> float:
    return degrees - 360.0 * math.floor(degrees / 360.0 + 0.5)


@kernel(inline=True)
def _within(value: float, most: float) -> float:
    return min(max(value, -most), most)


@jitable
def footprint_at(home: Home, x: float, y: float, heading: float) -> Home:
    """A foot's home in the world, for a body at this place."""
    sine, cosine = sin(math.radians(heading)), cos(math.radians(heading))
    return x + home[0] * cosine - home[1] * sine, y + home[0] * sine + home[1] * cosine, heading + home[2]


@jitable
def misfit(foot: Any, home: Home) -> float:
    """Above 1 if the foot should be moved."""
    distance = math.sqrt(square(foot.x - home[0]) + square(foot.y - home[1]))
    return max(distance / _MISPLACED, abs(_wrapped(foot.heading - home[2])) / _MISTURNED)


@kernel(inline=True)
def _home(foot: Any) -> Home:
    return foot.home_x, foot.home_y, foot.home_heading


@kernel(inline=True)
def _is_left_behind(foot: Any, tread: Any) -> bool:
    x, y = tread.x - foot.x, tread.y - foot.y
    distance, heading = math.sqrt(x * x + y * y), math.radians(foot.heading)
    if distance < _LEFT_BEHIND - _ON_TIPTOE or x * tread.speed_x + y * tread.speed_y <= 0.0:
        return False
    return distance > _LEFT_BEHIND + _ON_TIPTOE * (y * cos(heading) - x * sin(heading)) / distance


@kernel(inline=True)
def _lifts(foot: Any, tread: Any, phase: float) -> bool:
    is_due = tread.stance - 0.01 <= phase < 1.0 - _SHORTEST_SWING / 2
    if is_due and tread.speed <= SLOWEST_WALK:
        is_due = misfit(foot, footprint_at(_home(foot), tread.x, tread.y, tread.heading)) > 0.5
    if not is_due and not _is_left_behind(foot, tread):
        return False
    foot.swing, foot.swing_length = 0.0, max(1.0 - phase, _SHORTEST_SWING)
    return True


@kernel(internal=True)
def _floor_under(bvh: BVH, foot: Any, tread: Any, x: float, y: float) -> Any:
    """The height, slot and normal of the higher of the floors under its heel and toe, if it were at x, y."""
    sine, cosine = sin(math.radians(foot.heading)), cos(math.radians(foot.heading))
    below = STEP_HEIGHT - 0.15 + 0.3 * min(tread.speed, 3.0)  # one who stands does not dangle a leg
    top = max(tread.floor, min(foot.z, tread.floor + 0.6)) + STEP_HEIGHT + 0.02
    highest, found, its_normal = tread.floor if foot.swing > 0.7 else foot.z, -1, UP
    for ahead in _HEEL_AND_TOE:
        start = x - sine * ahead, y + cosine * ahead, top
        distance, slot, normal = first_hit(bvh, start, (0.0, 0.0, -1.0), top - tread.floor + below, _SOLID)
        if slot >= 0 and normal[2] >= _WALKABLE:
            height = top - distance - (normal[0] * sine - normal[1] * cosine) * ahead / normal[2]
            if found < 0 or height > highest:
                highest, found, its_normal = height, slot, normal
    return highest, found, its_normal


@kernel(internal=True)
def _feel(bvh: BVH, foot: Any, tread: Any, x: float, y: float, haste: float, is_step: bool) -> None:
    """Takes the foot `haste` of the way to the floor at x, y."""
    foot.floor, slot, normal = _floor_under(bvh, foot, tread, x, y)
    if foot.floor > foot.z:  # up at once, to clear the edge; down only as it gets there
        haste = max(haste, _LIFTING_HASTE)
    change = (foot.floor - foot.z) * haste
    foot.z += _within(change, _FASTEST_RISE) if is_step else change
    foot.normal_x += (normal[0] - foot.normal_x) * haste
    foot.normal_y += (normal[1] - foot.normal_y) * haste
    foot.normal_z += (normal[2] - foot.normal_z) * haste
    if foot.swing >= 1.0 and slot >= 0 and (is_step or tread.landing_speed > 0.0):
        foot.trodden = bvh.triangles[slot]


@kernel(internal=True)
def _swing(foot: Any, tread: Any, seconds: float) -> tuple[float, float, float]:
    """Gives the place at which to feel for the floor, and the haste. `seconds` are those of a whole cycle."""
    before, swing = foot.swing, foot.swing + TICK / seconds / foot.swing_length
    lead = ((1.0 - swing) * foot.swing_length + tread.stance / 2) * seconds
    landing = footprint_at(
        _home(foot), tread.x + tread.speed_x * lead, tread.y + tread.speed_y * lead, tread.heading
    )
    covered, foot.swing = swing_covered(before), min(swing, 1.0)
    share = (swing_covered(foot.swing) - covered) / (1.0 - covered) if covered < 1.0 else 1.0
    x, y = landing[0] - foot.x, landing[1] - foot.y
    distance = math.sqrt(x * x + y * y)
    if distance > 0.0:  # a change of mind late in a step must not fling the foot
        fastest = min(3.0 + 2.4 * tread.speed, (9.0 + 17.0 * tread.speed) * (1.0 - before))
        share = min(share, fastest * TICK / distance)
    foot.heading = _wrapped(foot.heading + _wrapped(landing[2] - foot.heading) * share)
    felt = min(share + _LOOK_AHEAD / max(distance, 1e-9), 1.0) if foot.swing < 1.0 else share
    feeling = foot.x + x * felt, foot.y + y * felt, share / felt if foot.swing < 1.0 else 1.0
    foot.x, foot.y = foot.x + x * share, foot.y + y * share
    return feeling


@kernel(internal=True)
def _step(foot: Any, tread: Any, phase: float, seconds: float) -> tuple[float, float, float]:
    """As `_swing`, but the haste is negative for a foot that stays down."""
    if foot.swing < 1.0 or _lifts(foot, tread, phase):
        return _swing(foot, tread, seconds)
    foot.z += _within(foot.floor - foot.z, _FASTEST_RISE)
    twist = _wrapped(foot.heading - tread.hips - foot.home_heading)
    foot.heading -= twist - _within(twist, _MOST_TWIST)
    return foot.x, foot.y, -1.0


@kernel(inline=True)
def _cycle_seconds(tread: Any, left: Any, right: Any) -> float:
    """People go faster partly by quicker steps and partly by longer ones, and take stairs in short ones."""
    hurry = (
        power(min(max(tread.speed / tread.stride_speed, 0.35), 3.0), 0.4) if tread.stride_speed > 0.0 else 1.0
    )
    return tread.stride_seconds / hurry / (1.0 + min(abs(left.z - right.z), 0.5))


@jitable
def over_feet(rise: float, left: float, right: float, body: float) -> float:
    """The hips ride between the feet's heights, nearer the lower, so that stairs do not jerk them."""
    wanted = (left + right) / 2 - 0.35 * abs(left - right)
    rise, low, high = rise + (wanted - rise) * 0.35, body - STEP_HEIGHT, body + STEP_HEIGHT
    return low if rise < low else high if rise > high else rise


@kernel
def step_feet(bvh: BVH, rows: NDArray[Any]) -> None:
    for number in range(len(rows)):
        tread, left, right = rows[number].tread, rows[number].left, rows[number].right
        places, feelings = ((left.x, left.y), (right.x, right.y)), ((0.0, 0.0, -1.0), (0.0, 0.0, -1.0))
        if tread.is_stepping:
            seconds, phase = _cycle_seconds(tread, left, right), tread.phase
            tread.phase = (phase + TICK / seconds) % 1.0
            feelings = _step(left, tread, phase, seconds), _step(right, tread, (phase + 0.5) % 1.0, seconds)
        tread.rise = over_feet(tread.rise, left.z, right.z, tread.z)
        for side in range(2):
            foot, (x, y, haste) = right if side else left, feelings[side]
            if tread.is_put_down:
                _feel(bvh, foot, tread, places[side][0], places[side][1], 1.0, False)
            if haste >= 0.0:
                _feel(bvh, foot, tread, x, y, haste, True)


_ROW = np.dtype([("tread", FOOT_REQUEST), ("left", FOOT), ("right", FOOT)])
_PACKED = Struct(f"{FOOT_REQUEST.itemsize // 8}d").pack
_FOOT_PACKED = Struct(f"{FOOT.itemsize // 8}d").pack
_UNPACKED = Struct(f"4d{FOOT_REQUEST.itemsize - 32}x" + 2 * "10d24xd").iter_unpack


class BodyMotion(msgspec.Struct, gc=False):
    """A body's motion on this tick."""

    position: Vec
    velocity: Vec
    speed: float  # along the ground
    heading: float  # of its aim
    floor: float
    on_ground: bool = True
    landing_speed: float = 0.0
    on_ladder: bool = False


class FootRequest(msgspec.Struct, gc=False):
    """What a character's feet are to do on this tick."""

    anim: AnimState
    travel: BodyMotion
    stride: Stride
    homes: tuple[Home, Home]
    is_put_down: bool  # both are to find the floor at once


def put_down(anim: AnimState, travel: BodyMotion, stride: Stride) -> None:
    """Both feet at their homes, as on landing."""
    (x, y, z), (speed_x, speed_y, _) = travel.position, travel.velocity
    prints = [
        footprint_at(home, x + 0.05 * speed_x, y + 0.05 * speed_y, anim.heading) for home in stride.homes
    ]
    anim.feet = [Foot(foot_x, foot_y, z, heading, z) for foot_x, foot_y, heading in prints]
    anim.is_stepping = False


def ride(anim: AnimState, travel: BodyMotion) -> None:
    """One who stands still rises and sinks with a lift."""
    anim.place = (*anim.place[:2], anim.place[2] + travel.position[2] - anim.body_was_at[2])


def start_or_stop(anim: AnimState, travel: BodyMotion, still: Stride) -> None:
    """Decides whether it is stepping. The foot that has furthest to go starts."""
    if anim.is_stepping and travel.speed > SLOWEST_WALK:
        return
    turn, (left, right) = abs(wrapped(travel.heading - anim.heading)), anim.feet
    if anim.is_stepping and (turn > 10.0 or not (_is_down(left) and _is_down(right))):
        return
    x, y = travel.position[0] + travel.velocity[0], travel.position[1] + travel.velocity[1]
    heading = travel.heading if turn > TURN_BEFORE_STEPPING else anim.heading
    of_left = misfit(left, footprint_at(still.homes[0], x, y, heading))
    of_right = misfit(right, footprint_at(still.homes[1], x, y, heading))
    was_stepping, anim.is_stepping = anim.is_stepping, of_left > 1.0 or of_right > 1.0
    if anim.is_stepping and not was_stepping:
        anim.phase = 0.56 if of_left > of_right else 0.06


def _is_down(foot: Foot) -> bool:
    return foot.swing >= 1.0 and abs(foot.z - foot.floor) < 1e-6


def plant_feet(bvh: BVH, treads: list[FootRequest]) -> list[tuple[int, Foot, int]]:
    """Moves all their feet. For each that came down: its place in `treads`, the foot, and the triangle."""
    rows = bytearray().join(map(_packed, treads))
    step_feet(bvh, np.frombuffer(rows, _ROW))
    footfalls = []
    for number, row in enumerate(_UNPACKED(rows)):
        anim = treads[number].anim
        left, right = anim.feet
        (
            anim.phase, rise, x, y,
            left.x, left.y, left.z, left.heading, left.floor, lx, ly, lz,
            left.swing, left.swing_length, on_left,
            right.x, right.y, right.z, right.heading, right.floor, rx, ry, rz,
            right.swing, right.swing_length, on_right,
        ) = row  # fmt: skip
        anim.place, left.normal, right.normal = (x, y, rise), (lx, ly, lz), (rx, ry, rz)
        if on_left >= 0.0:
            footfalls.append((number, left, int(on_left)))
        if on_right >= 0.0:
            footfalls.append((number, right, int(on_right)))
    return footfalls


def _packed(tread: FootRequest) -> bytes:
    anim, travel, stride = tread.anim, tread.travel, tread.stride
    (x, y, z), (speed_x, speed_y, _), (left, right) = travel.position, travel.velocity, anim.feet
    (lx, ly, lz), (rx, ry, rz), (left_home, right_home) = left.normal, right.normal, tread.homes
    return _PACKED(
        anim.phase, anim.place[2],
        x, y, z, speed_x, speed_y, travel.speed, travel.heading, travel.floor, travel.landing_speed,
        anim.heading, stride.seconds, stride.speed, stride.stance, anim.is_stepping, tread.is_put_down,
    ) + _FOOT_PACKED(
        left.x, left.y, left.z, left.heading, left.floor, lx, ly, lz, left.swing, left.swing_length,
        left_home[0], left_home[1], left_home[2], -1.0,
    ) + _FOOT_PACKED(
        right.x, right.y, right.z, right.heading, right.floor, rx, ry, rz, right.swing, right.swing_length,
        right_home[0], right_home[1], right_home[2], -1.0,
    )  # fmt: skip
