"""Taking hold of a ladder, going up and down it, and letting go."""

import math
from typing import Any

from mozu.core.arrays import Bools, Vec
from mozu.sim.angles import direction
from mozu.sim.clock import ticks
from mozu.sim.command import Command, Control
from mozu.sim.layout.ladders import Ladder
from mozu.sim.proximity import near_boxes
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, numbers_where
from mozu.sim.state.game import Creature

CLIMBING_SPEED = 2.2  # m/s
SHUFFLING_SPEED = 1.3  # sideways
STEPPING_OFF = 2.2, 2.0  # m/s onward and up, at the top
JUMPING_OFF = 3.2, 3.0  # m/s outward and up
STEEP_LOOK = 40.0  # degrees of pitch beyond which forward goes the way of the eyes
_INTENT = 0.35  # of the stick, towards or away from the ladder
_LIP = 0.15  # metres under the top, above which there is nothing left to climb
_NARROW = 0.6  # metres of half width, up to which a climber keeps to the middle
_LETTING_GO = ticks(0.5)


def climb(sim: Simulation, is_moved: Bools) -> None:
    """After everyone has wished to walk: whoever is on a ladder wishes to climb instead."""
    layout, bodies = sim.layout, sim.state.bodies
    if not layout.ladders:
        return
    near = {number for number, _ in near_boxes(bodies["position"], layout.ladder_boxes, 0.0)}
    for number in sorted(near.union(numbers_where(bodies["on_ladder"]))):
        if not is_moved[number]:
            continue
        creature, body = sim.state.creatures[number], bodies[number]
        is_able = creature.is_alive and not body["is_flying"] and sim.state.tick >= body["grips_from"]
        body["on_ladder"] = is_able and _holds_on(sim, creature, body)


def _holds_on(sim: Simulation, creature: Creature, body: Any) -> bool:
    feet, command = sim.position(creature), creature.command
    touched = (each for each in sim.layout.ladders if each.is_touched_from(feet, body["height"]))
    ladder = next((each for each in touched if not each.is_removed(sim.state)), None)
    if ladder is None:
        if body["on_ladder"] and body["velocity"][2] > 0.0:
            _step_off(body)
        return False
    x, y = direction(command.heading)[:2] if ladder.is_free else ladder.inward
    stick_x, stick_y = command.stick
    rise = _rise(command, stick_x * x + stick_y * y)
    if not (body["on_ladder"] or _takes_hold(ladder, body, rise)) or (body["on_ground"] and rise <= 0.0):
        return False
    if body["on_ladder"] and command.pressed & Control.JUMP:
        body["velocity"] = -x * JUMPING_OFF[0], -y * JUMPING_OFF[0], JUMPING_OFF[1]
        body["grips_from"] = sim.state.tick + _LETTING_GO
        return False
    onward = _onward(ladder, feet, rise)
    aside = SHUFFLING_SPEED * (_to_the_middle(ladder, feet) if rise else stick_x * y - stick_y * x)
    body["wish"] = x * onward + y * aside, y * onward - x * aside, rise * CLIMBING_SPEED
    creature.is_sprinting = False
    return True


def _rise(command: Command, towards: float) -> float:
    """1 is up. Moving towards the ladder climbs and moving away descends, unless he looks along it."""
    if command.forward and command.pitch < -STEEP_LOOK:
        return -1.0
    if command.forward and command.pitch > STEEP_LOOK:
        return math.copysign(1.0, command.forward)
    return math.copysign(1.0, towards) if abs(towards) > _INTENT else 0.0


def _takes_hold(ladder: Ladder, body: Any, rise: float) -> bool:
    """From the floor only by choice; a fall is caught in any case, which is how one gets on at the top."""
    if body["is_swimming"] or body["on_ground"]:
        return bool(rise > 0.0 and body["position"][2] < ladder.top - 2 * RADIUS)
    return bool(body["position"][2] < ladder.top - _LIP or (body["velocity"][2] < 0.0 and rise < 0.0))


def _onward(ladder: Ladder, feet: Vec, rise: float) -> float:
    """The speed that brings him against the rungs; at the top, over the edge or back off it."""
    gap = ladder.half_depth - RADIUS - ladder.offset_of(feet)[0]
    if feet[2] <= ladder.top - 2 * RADIUS:
        return 0.0 if ladder.is_free else min(max(gap * 6.0, 0.0), STEPPING_OFF[0]) * abs(rise)
    if rise < 0.0:
        return -STEPPING_OFF[0] / 2 if gap < 0.05 and not ladder.is_free else 0.0
    return rise * STEPPING_OFF[0]


def _to_the_middle(ladder: Ladder, feet: Vec) -> float:
    if ladder.is_free or ladder.half_width > _NARROW:
        return 0.0
    return min(max(-3.0 * ladder.offset_of(feet)[1], -1.0), 1.0)


def _step_off(body: Any) -> None:
    x, y, _ = body["wish"].tolist()
    scale = STEPPING_OFF[0] / max(math.hypot(x, y), 1.0)
    body["velocity"] = x * scale, y * scale, STEPPING_OFF[1]
