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
from mozu.sim.angles import direction, wrapped
from mozu.sim.clock import TICK
from mozu.sim.figures.figure import Figure, Foot
from mozu.sim.movement.bodies import STEEPEST_SLOPE, STEP_HEIGHT

SLOWEST_WALK = 0.2  # m/s
TURN_BEFORE_STEPPING = 32.0  # degrees between the hips and the aim

_MISPLACED = 0.1  # metres from its home at which a foot is worth moving
_MISTURNED = 22.0  # degrees
_LEFT_BEHIND = 0.52  # metres from the body at which a foot leaves before its time
_ON_TIPTOE = 0.12  # more if its toes point to the body, for then its heel can rise
_MOST_TWIST = 70.0  # degrees; beyond this a standing foot pivots
_SHORTEST_SWING = 0.2  # of a cycle
_HEEL, _TOE = -0.06, 0.2  # metres ahead of the ankle at which the floor is felt for
_LOOK_AHEAD = 0.55  # metres
_LIFTING_HASTE = 0.25
_FASTEST_RISE = 0.09  # metres a tick
_WALKABLE = math.cos(math.radians(STEEPEST_SLOPE + 1.0))


class Travel(NamedTuple):
    """A body's motion on this tick."""

    position: Vec
    velocity: Vec
    speed: float  # along the ground
    heading: float  # of its aim
    floor: float
    on_ground: bool = True
    landing_speed: float = 0.0
    on_ladder: bool = False


class Probe(NamedTuple):
    """A foot that needs to know the floor at `x`, `y`."""

    foot: Foot
    x: float
    y: float
    travel: Travel
    haste: float  # the share of the way to that floor that it goes on this tick
    is_step: bool = True


def print_of(home: Home, x: float, y: float, heading: float) -> tuple[float, float, float]:
    """A foot's home in the world, for a body at this place."""
    sine, cosine = math.sin(math.radians(heading)), math.cos(math.radians(heading))
    return x + home[0] * cosine - home[1] * sine, y + home[0] * sine + home[1] * cosine, heading + home[2]


def put_down(figure: Figure, travel: Travel, stride: Stride) -> list[Probe]:
    """Both feet at their homes at once, as on landing."""
    (x, y, z), (speed_x, speed_y, _) = travel.position, travel.velocity
    prints = [print_of(home, x + 0.05 * speed_x, y + 0.05 * speed_y, figure.heading) for home in stride.homes]
    figure.feet = [Foot(foot_x, foot_y, z, heading, z) for foot_x, foot_y, heading in prints]
    figure.is_stepping = False
    return [Probe(foot, foot.x, foot.y, travel, 1.0, is_step=False) for foot in figure.feet]


def ride(figure: Figure, travel: Travel) -> list[Probe]:
    """The feet of one who stands still rise and sink with a lift."""
    if travel.position[2] == figure.body_was_at[2]:
        return []
    figure.place = (*figure.place[:2], figure.place[2] + travel.position[2] - figure.body_was_at[2])
    return [Probe(foot, foot.x, foot.y, travel, 1.0, is_step=False) for foot in figure.feet]


def start_or_stop(figure: Figure, travel: Travel, still: Stride) -> None:
    """Decides whether it is stepping. The foot that has furthest to go starts."""
    turn = abs(wrapped(travel.heading - figure.heading))
    is_down = all(foot.swing >= 1.0 and abs(foot.z - foot.floor) < 1e-6 for foot in figure.feet)
    if figure.is_stepping and (travel.speed > SLOWEST_WALK or turn > 10.0 or not is_down):
        return
    x, y = (travel.position[axis] + travel.velocity[axis] for axis in range(2))
    heading = travel.heading if turn > TURN_BEFORE_STEPPING else figure.heading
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
    before = figure.phase
    figure.phase = (before + TICK / seconds) % 1.0
    (x, y, _), (speed_x, speed_y, _) = travel.position, travel.velocity
    probes = []
    for foot, home, phase in zip(figure.feet, homes, (before, (before + 0.5) % 1.0), strict=True):
        if foot.swing >= 1.0 and not _lifts(foot, travel, home, phase, stride.stance):
            foot.z += min(max(foot.floor - foot.z, -_FASTEST_RISE), _FASTEST_RISE)
            twist = wrapped(foot.heading - figure.heading - home[2])
            foot.heading -= twist - min(max(twist, -_MOST_TWIST), _MOST_TWIST)
            continue
        swing = foot.swing + TICK / seconds / foot.swing_length
        lead = ((1.0 - swing) * foot.swing_length + stride.stance / 2) * seconds
        landing = print_of(home, x + speed_x * lead, y + speed_y * lead, travel.heading)
        probes.append(_swing_towards(foot, landing, min(swing, 1.0), travel))
    return probes


def _cycle_seconds(figure: Figure, travel: Travel, stride: Stride) -> float:
    """People go faster partly by quicker steps and partly by longer ones, and take stairs in short ones."""
    hurry = min(max(travel.speed / stride.speed, 0.35), 3.0) ** 0.4 if stride.speed > 0.0 else 1.0
    return stride.seconds / hurry / (1.0 + min(abs(figure.feet[0].z - figure.feet[1].z), 0.5))


def _lifts(foot: Foot, travel: Travel, home: Home, phase: float, stance: float) -> bool:
    x, y, _ = travel.position
    is_due = stance - 0.01 <= phase < 1.0 - _SHORTEST_SWING / 2
    if is_due and travel.speed <= SLOWEST_WALK:
        is_due = _misfit(foot, print_of(home, x, y, travel.heading)) > 0.5
    if not is_due and not _is_left_behind(foot, travel):
        return False
    foot.swing, foot.swing_length = 0.0, max(1.0 - phase, _SHORTEST_SWING)
    return True


def _is_left_behind(foot: Foot, travel: Travel) -> bool:
    x, y = travel.position[0] - foot.x, travel.position[1] - foot.y
    distance = math.hypot(x, y)
    if distance < _LEFT_BEHIND - _ON_TIPTOE or x * travel.velocity[0] + y * travel.velocity[1] <= 0.0:
        return False
    toes_x, toes_y, _ = direction(foot.heading)
    return distance > _LEFT_BEHIND + _ON_TIPTOE * (x * toes_x + y * toes_y) / distance


def _swing_towards(foot: Foot, landing: tuple[float, float, float], swing: float, travel: Travel) -> Probe:
    before, covered, foot.swing = foot.swing, swing_covered(foot.swing), swing
    share = (swing_covered(foot.swing) - covered) / (1.0 - covered) if covered < 1.0 else 1.0
    x, y = landing[0] - foot.x, landing[1] - foot.y
    distance = math.hypot(x, y)
    if distance > 0.0:  # a change of mind late in a step must not fling the foot
        fastest = min(3.0 + 2.4 * travel.speed, (9.0 + 17.0 * travel.speed) * (1.0 - before))
        share = min(share, fastest * TICK / distance)
    foot.heading = wrapped(foot.heading + wrapped(landing[2] - foot.heading) * share)
    felt = min(share + _LOOK_AHEAD / max(distance, 1e-9), 1.0) if foot.swing < 1.0 else share
    probe = Probe(
        foot, foot.x + x * felt, foot.y + y * felt, travel, share / felt if foot.swing < 1.0 else 1.0
    )
    foot.x, foot.y = foot.x + x * share, foot.y + y * share
    return probe


def feel_floors(collision: Collision, probes: list[Probe]) -> list[int]:
    """Moves each foot towards the higher of the floors under its heel and toe. Returns their triangles."""
    rays = []
    for foot, x, y, travel, *_ in probes:
        sine, cosine = math.sin(math.radians(foot.heading)), math.cos(math.radians(foot.heading))
        below = STEP_HEIGHT - 0.15 + 0.3 * min(travel.speed, 3.0)  # one who stands does not dangle a leg
        above = max(travel.floor, min(foot.z, travel.floor + 0.6)) + STEP_HEIGHT + 0.02
        for ahead in (_HEEL, _TOE):
            there = x - sine * ahead, y + cosine * ahead
            rays.append((*there, above, *there, travel.floor - below))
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
    foot, haste = probe.foot, probe.haste
    unfelt = probe.travel.floor if foot.swing > 0.7 else foot.z
    height, triangle, normal = max(floors, default=(unfelt, -1, (0.0, 0.0, 1.0)))
    if height > foot.z:  # up at once, to clear the edge; down only as it gets there
        haste = max(haste, _LIFTING_HASTE)
    foot.floor, change = height, (height - foot.z) * haste
    foot.z += min(max(change, -_FASTEST_RISE), _FASTEST_RISE) if probe.is_step else change
    if foot.normal != normal:
        nx, ny, nz = (old + (new - old) * haste for old, new in zip(foot.normal, normal, strict=True))
        foot.normal = nx, ny, nz
    return triangle
