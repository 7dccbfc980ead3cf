"""Where the feet go. A standing foot keeps its print in the world, so it cannot slide at any speed.

A swinging foot heads for where the body will be over it, and the clip adds only its lift and roll.
"""

import math
from typing import NamedTuple

import numpy as np

from mozu.anim.strides import Home, Stride, swing_covered
from mozu.core.arrays import Vec
from mozu.geometry.rays import cast_rays
from mozu.level.collision import Collision, Stops
from mozu.sim.angles import wrapped
from mozu.sim.clock import TICK
from mozu.sim.figures.figure import Figure, Foot
from mozu.sim.movement.bodies import STEEPEST_SLOPE, STEP_HEIGHT

SLOWEST_WALK = 0.2  # m/s

_MISPLACED = 0.1  # metres from its home at which a foot is worth moving
_MISTURNED = 22.0  # degrees
_OVERSTRETCHED = 0.68  # metres from the body at which a foot leaves before its time
_MOST_TWIST = 70.0  # degrees; beyond this a standing foot pivots
_SHORTEST_SWING = 0.2  # of a cycle
_TURN_BEFORE_STEPPING = 32.0  # degrees between the hips and the aim
_HEEL, _TOE = -0.06, 0.2  # metres ahead of the ankle at which the floor is felt for
_LOOK_AHEAD = 0.3  # metres
_WALKABLE = math.cos(math.radians(STEEPEST_SLOPE + 1.0))


class Travel(NamedTuple):
    """A body's motion on this tick."""

    position: Vec
    floor: float
    velocity: Vec
    speed: float  # along the ground
    heading: float  # of its aim


class Probe(NamedTuple):
    """A foot that needs to know the floor at `x`, `y`."""

    foot: Foot
    x: float
    y: float
    travel: Travel
    haste: float  # the share of the way to that floor that it goes on this tick


def print_of(home: Home, x: float, y: float, heading: float) -> tuple[float, float, float]:
    """A foot's home in the world, for a body at this place."""
    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    return x + home[0] * cosine - home[1] * sine, y + home[0] * sine + home[1] * cosine, heading + home[2]


def put_down(figure: Figure, travel: Travel, stride: Stride) -> list[Probe]:
    """Both feet at their homes at once, as on landing."""
    x, y, z = travel.position
    prints = [print_of(home, x, y, figure.heading) for home in stride.homes]
    figure.feet = [Foot(foot_x, foot_y, z, heading) for foot_x, foot_y, heading in prints]
    figure.is_stepping = False
    return [Probe(foot, foot.x, foot.y, travel, 1.0) for foot in figure.feet]


def start_or_stop(figure: Figure, travel: Travel, still: Stride) -> None:
    """Decides whether it is stepping. The foot that has furthest to go starts."""
    (left, right), turn = figure.feet, abs(wrapped(travel.heading - figure.heading))
    if figure.is_stepping and (
        travel.speed > SLOWEST_WALK or turn > 10.0 or min(left.swing, right.swing) < 1.0
    ):
        return
    x, y = (travel.position[axis] + travel.velocity[axis] for axis in range(2))
    heading = travel.heading if turn > _TURN_BEFORE_STEPPING else figure.heading
    misfits = [
        _misfit(foot, print_of(home, x, y, heading))
        for foot, home in zip(figure.feet, still.homes, strict=True)
    ]
    was_stepping, figure.is_stepping = figure.is_stepping, max(misfits) > 1.0
    if figure.is_stepping and not was_stepping:
        figure.phase = 0.56 if misfits[0] > misfits[1] else 0.06


def _misfit(foot: Foot, home: tuple[float, float, float]) -> float:
    """Above 1 if the foot should be moved."""
    distance = math.hypot(foot.x - home[0], foot.y - home[1])
    return max(distance / _MISPLACED, abs(wrapped(foot.heading - home[2])) / _MISTURNED)


def step(figure: Figure, travel: Travel, stride: Stride, homes: tuple[Home, Home]) -> list[Probe]:
    """Advances the cycle, and the feet that are in the air."""
    seconds = _cycle_seconds(figure, travel, stride)
    figure.phase = (figure.phase + TICK / seconds) % 1.0
    (x, y, _), (speed_x, speed_y, _) = travel.position, travel.velocity
    probes = []
    for foot, home, phase in zip(figure.feet, homes, (figure.phase, (figure.phase + 0.5) % 1.0), strict=True):
        if foot.swing >= 1.0 and not _lifts(foot, travel, home, phase, stride.stance):
            twist = wrapped(foot.heading - figure.heading - home[2])
            foot.heading -= twist - min(max(twist, -_MOST_TWIST), _MOST_TWIST)
            continue
        before = foot.swing
        foot.swing = min(before + TICK / seconds / foot.swing_length, 1.0)
        lead = ((1.0 - foot.swing) * foot.swing_length + stride.stance / 2) * seconds
        landing = print_of(home, x + speed_x * lead, y + speed_y * lead, travel.heading)
        probes.append(_swing_towards(foot, landing, before, travel))
    return probes


def _cycle_seconds(figure: Figure, travel: Travel, stride: Stride) -> float:
    """People go faster partly by quicker steps and partly by longer ones, and take stairs in short ones."""
    hurry = min(max(travel.speed / stride.speed, 0.35), 3.0) ** 0.4 if stride.speed > 0.0 else 1.0
    return stride.seconds / hurry / (1.0 + min(abs(figure.feet[0].z - figure.feet[1].z), 0.5))


def _lifts(foot: Foot, travel: Travel, home: Home, phase: float, stance: float) -> bool:
    x, y, _ = travel.position
    is_due = stance <= phase < 1.0 - _SHORTEST_SWING / 2
    if is_due and travel.speed <= SLOWEST_WALK:
        is_due = _misfit(foot, print_of(home, x, y, travel.heading)) > 0.5
    if not is_due and (phase < 0.1 or math.hypot(foot.x - x, foot.y - y) < _OVERSTRETCHED):
        return False
    foot.swing, foot.swing_length = 0.0, max(1.0 - phase, _SHORTEST_SWING)
    return True


def _swing_towards(
    foot: Foot, landing: tuple[float, float, float], swing_before: float, travel: Travel
) -> Probe:
    covered = swing_covered(swing_before)
    share = (swing_covered(foot.swing) - covered) / (1.0 - covered) if covered < 1.0 else 1.0
    x, y = landing[0] - foot.x, landing[1] - foot.y
    distance = math.hypot(x, y)
    if distance > 0.0:  # a change of mind late in a step must not fling the foot
        share = min(share, (3.0 + 2.4 * travel.speed) * TICK / distance)
    foot.heading = wrapped(foot.heading + wrapped(landing[2] - foot.heading) * share)
    felt = min(share + _LOOK_AHEAD / distance, 1.0) if foot.swing < 1.0 and distance > 0.0 else share
    probe = Probe(foot, foot.x + x * felt, foot.y + y * felt, travel, max(0.4, foot.swing**4))
    foot.x, foot.y = foot.x + x * share, foot.y + y * share
    return probe


def feel_floors(collision: Collision, probes: list[Probe]) -> list[int]:
    """Moves each foot towards the higher of the floors under its heel and its toe, whose triangles it returns."""
    rays = []
    for foot, x, y, travel, _ in probes:
        sine, cosine = math.sin(math.radians(foot.heading)), math.cos(math.radians(foot.heading))
        reach = STEP_HEIGHT - 0.15 + 0.2 * min(travel.speed, 3.0)  # one who stands does not dangle a leg
        for ahead in (_HEEL, _TOE):
            there = x - sine * ahead, y + cosine * ahead
            rays.append((*there, travel.floor + reach + 0.2, *there, travel.floor - reach))
    ends = np.array(rays)
    hits = cast_rays(collision.tree, ends[:, :3], ends[:, 3:], int(Stops.CREATURES))
    found = list(zip(rays, *(column.tolist() for column in hits), strict=True))
    return [_settle(probe, found[2 * i : 2 * i + 2]) for i, probe in enumerate(probes)]


def _settle(probe: Probe, found: list[tuple]) -> int:
    floors = []
    for (x, y, top, *_), distance, triangle, (nx, ny, nz) in found:
        if triangle >= 0 and nz >= _WALKABLE:
            height = top - distance - (nx * (probe.x - x) + ny * (probe.y - y)) / nz
            floors.append((height, triangle, (nx, ny, nz)))
    height, triangle, normal = max(floors, default=(probe.travel.floor, -1, (0.0, 0.0, 1.0)))
    foot, haste = probe.foot, probe.haste
    foot.z += (height - foot.z) * haste
    if foot.normal != normal:
        nx, ny, nz = (old + (new - old) * haste for old, new in zip(foot.normal, normal, strict=True))
        foot.normal = nx, ny, nz
    return triangle
