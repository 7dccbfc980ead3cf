"""Where the feet go. A standing foot keeps its print in the world, so it cannot slide at any speed."""

from dataclasses import dataclass
from struct import Struct

import numpy as np

from mozu.anim.strides import Home, Stride
from mozu.core.arrays import Vec
from mozu.geometry.bvh import Tree
from mozu.sim.angles import wrapped
from mozu.sim.characters.treading import FOOT, SLOWEST_WALK, TREAD, misfit, print_of, tread_all
from mozu.sim.state.animation import Figure, Foot

TURN_BEFORE_STEPPING = 32.0  # degrees between the hips and the aim

_TREAD_ROW, _FOOT_ROW = (Struct(f"{kind.itemsize // 8}d").pack for kind in (TREAD, FOOT))
_TREADS_BACK = Struct(f"2d{TREAD.itemsize - 16}x").iter_unpack
_FEET_BACK = Struct("10d24xd").iter_unpack


@dataclass(slots=True)
class Travel:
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
class Tread:
    """What a figure's feet are to do on this tick."""

    figure: Figure
    travel: Travel
    stride: Stride
    homes: tuple[Home, Home]
    is_put_down: bool  # both are to find the floor at once


def put_down(figure: Figure, travel: Travel, stride: Stride) -> None:
    """Both feet at their homes, as on landing."""
    (x, y, z), (speed_x, speed_y, _) = travel.position, travel.velocity
    prints = [print_of(home, x + 0.05 * speed_x, y + 0.05 * speed_y, figure.heading) for home in stride.homes]
    figure.feet = [Foot(foot_x, foot_y, z, heading, z) for foot_x, foot_y, heading in prints]
    figure.is_stepping = False


def rides(figure: Figure, travel: Travel) -> bool:
    """One who stands still rises and sinks with a lift."""
    if travel.position[2] == figure.body_was_at[2]:
        return False
    figure.place = (*figure.place[:2], figure.place[2] + travel.position[2] - figure.body_was_at[2])
    return True


def start_or_stop(figure: Figure, travel: Travel, still: Stride) -> None:
    """Decides whether it is stepping. The foot that has furthest to go starts."""
    if figure.is_stepping and travel.speed > SLOWEST_WALK:
        return
    turn, (left, right) = abs(wrapped(travel.heading - figure.heading)), figure.feet
    if figure.is_stepping and (turn > 10.0 or not (_is_down(left) and _is_down(right))):
        return
    x, y = travel.position[0] + travel.velocity[0], travel.position[1] + travel.velocity[1]
    heading = travel.heading if turn > TURN_BEFORE_STEPPING else figure.heading
    of_left = misfit(left, print_of(still.homes[0], x, y, heading))
    of_right = misfit(right, print_of(still.homes[1], x, y, heading))
    was_stepping, figure.is_stepping = figure.is_stepping, of_left > 1.0 or of_right > 1.0
    if figure.is_stepping and not was_stepping:
        figure.phase = 0.56 if of_left > of_right else 0.06


def _is_down(foot: Foot) -> bool:
    return foot.swing >= 1.0 and abs(foot.z - foot.floor) < 1e-6


def tread(tree: Tree, treads: list[Tread]) -> list[tuple[int, Foot, int]]:
    """Moves all their feet. For each that came down: its place in `treads`, the foot, and the triangle."""
    rows, feet = _packed(treads)
    tread_all(tree, np.frombuffer(rows, TREAD), np.frombuffer(feet, FOOT))
    footfalls, feet_back = [], _FEET_BACK(feet)
    for number, (phase, rise) in enumerate(_TREADS_BACK(rows)):
        figure, (x, y, _) = treads[number].figure, treads[number].travel.position
        figure.phase, figure.place = phase, (x, y, rise)
        for foot in figure.feet:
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


def _packed(treads: list[Tread]) -> tuple[bytearray, bytearray]:
    rows, feet = bytearray(), bytearray()
    for each in treads:
        figure, travel, stride, homes = each.figure, each.travel, each.stride, each.homes
        (x, y, z), (speed_x, speed_y, _) = travel.position, travel.velocity
        rows += _TREAD_ROW(
            figure.phase, figure.place[2],
            x, y, z, speed_x, speed_y, travel.speed, travel.heading, travel.floor, travel.landing_speed,
            figure.heading, stride.seconds, stride.speed, stride.stance, figure.is_stepping, each.is_put_down,
        )  # fmt: skip
        for side in (0, 1):
            foot, (home_x, home_y, home_heading) = figure.feet[side], homes[side]
            normal_x, normal_y, normal_z = foot.normal
            feet += _FOOT_ROW(
                foot.x, foot.y, foot.z, foot.heading, foot.floor, normal_x, normal_y, normal_z,
                foot.swing, foot.swing_length, home_x, home_y, home_heading, -1.0,
            )  # fmt: skip
    return rows, feet
