"""Where the feet go. A standing foot keeps its print in the world, so it cannot slide at any speed."""

from dataclasses import dataclass
from struct import Struct

import numpy as np

from mozu.anim.strides import Home, Stride
from mozu.core.arrays import Vec
from mozu.geometry.bvh import BVH
from mozu.sim.angles import wrapped
from mozu.sim.characters.treading import FOOT, FOOT_REQUEST, SLOWEST_WALK, footprint_at, misfit, step_feet
from mozu.sim.state.animation import AnimState, Foot

TURN_BEFORE_STEPPING = 32.0  # degrees between the hips and the aim

_REQUEST_ROW, _FOOT_ROW = (Struct(f"{kind.itemsize // 8}d").pack for kind in (FOOT_REQUEST, FOOT))
_TREADS_BACK = Struct(f"2d{FOOT_REQUEST.itemsize - 16}x").iter_unpack
_FEET_BACK = Struct("10d24xd").iter_unpack


@dataclass(slots=True)
class BodyMotion:
    """A body's motion on this tick."""

    position: Vec
    velocity: Vec
    speed: float  # along the ground
    heading: float  # of its aim
    floor: float
    on_ground: bool = True
    landing_speed: float = 0.0
    on_ladder: bool = False


@dataclass(slots=True)
class FootRequest:
    """What a figure's feet are to do on this tick."""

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


def rides(anim: AnimState, travel: BodyMotion) -> bool:
    """One who stands still rises and sinks with a lift."""
    if travel.position[2] == anim.body_was_at[2]:
        return False
    anim.place = (*anim.place[:2], anim.place[2] + travel.position[2] - anim.body_was_at[2])
    return True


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
    rows, feet = _packed(treads)
    step_feet(bvh, np.frombuffer(rows, FOOT_REQUEST), np.frombuffer(feet, FOOT))
    footfalls, feet_back = [], _FEET_BACK(feet)
    for number, (phase, rise) in enumerate(_TREADS_BACK(rows)):
        anim, (x, y, _) = treads[number].anim, treads[number].travel.position
        anim.phase, anim.place = phase, (x, y, rise)
        for foot in anim.feet:
            row = next(feet_back)
            (
                foot.x,
                foot.y,
                foot.z,
                foot.heading,
                foot.floor,
                _,
                _,
                _,
                foot.swing,
                foot.swing_length,
                trodden,
            ) = row
            foot.normal = row[5:8]
            if trodden >= 0.0:
                footfalls.append((number, foot, int(trodden)))
    return footfalls


def _packed(treads: list[FootRequest]) -> tuple[bytearray, bytearray]:
    rows, feet = bytearray(), bytearray()
    for each in treads:
        anim, travel, stride, homes = each.anim, each.travel, each.stride, each.homes
        (x, y, z), (speed_x, speed_y, _) = travel.position, travel.velocity
        rows += _REQUEST_ROW(
            anim.phase, anim.place[2],
            x, y, z, speed_x, speed_y, travel.speed, travel.heading, travel.floor, travel.landing_speed,
            anim.heading, stride.seconds, stride.speed, stride.stance, anim.is_stepping, each.is_put_down,
        )  # fmt: skip
        for side in (0, 1):
            foot, (home_x, home_y, home_heading) = anim.feet[side], homes[side]
            normal_x, normal_y, normal_z = foot.normal
            feet += _FOOT_ROW(
                foot.x, foot.y, foot.z, foot.heading, foot.floor, normal_x, normal_y, normal_z,
                foot.swing, foot.swing_length, home_x, home_y, home_heading, -1.0,
            )  # fmt: skip
    return rows, feet
