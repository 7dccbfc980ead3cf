"""Water slows a wader, bears a swimmer up, and is left by hauling oneself over its edge."""

import math
from typing import Any

import numpy as np

from mozu.level.collision import Stops
from mozu.level.water import has_water, water_levels
from mozu.sim.angles import ahead, direction
from mozu.sim.command import Command, Control
from mozu.sim.events import Splash
from mozu.sim.movement.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.simulation import Simulation
from mozu.sim.state import Creature

PADDLING_DEPTH = 0.25  # metres over the feet that slow nobody
SWIMMING_DEPTH = 1.28
FLOATING_DEPTH = 1.36  # leaves the eyes well above the surface
SOFT_DEPTH = 0.5  # takes all the harm out of a fall
WADING_PACE = 0.5  # of the speed on land, just short of swimming
SWIMMING_SPEED = 1.9  # m/s
BOBBING_SPEED = 0.9
HAULING_SPEED = 2.6
HIGHEST_BANK = 1.05  # metres above the water
DIVING_LOOK = 25.0  # degrees below level, beyond which a swimmer leaves the surface
_QUIET_ENTRY = 0.6  # m/s
_ANKLE = np.array([0.0, 0.0, 0.02])


def sound_depths(sim: Simulation) -> None:
    """After the bodies have moved."""
    bodies = sim.state.bodies
    if not has_water(sim.level):
        return
    feet = bodies["position"]
    depths = np.maximum(water_levels(sim.level, feet + _ANKLE) - feet[:, 2], 0.0)
    for number in np.flatnonzero((depths > 0.0) & (bodies["depth"] == 0.0)).tolist():
        body, (x, y, z) = bodies[number], feet[number].tolist()
        speed = math.hypot(*body["velocity"], body["landing_speed"])
        if speed > _QUIET_ENTRY:
            sim.tell(Splash((x, y, z + float(depths[number])), speed, is_body=True))
    bodies["depth"] = depths


def swim(sim: Simulation) -> None:
    """After everyone has wished to walk: whoever is in water wishes to wade or swim instead."""
    bodies = sim.state.bodies
    if not has_water(sim.level):
        return
    for number in np.flatnonzero((bodies["depth"] > PADDLING_DEPTH) | bodies["is_swimming"]).tolist():
        creature, body = sim.state.creatures[number], bodies[number]
        is_able = creature.is_alive and not body["is_flying"] and not body["on_ladder"]
        body["is_swimming"] = is_able and _wish_in_water(sim, creature, body)


def _wish_in_water(sim: Simulation, creature: Creature, body: Any) -> bool:
    """Whether it is off its feet."""
    command, depth = creature.command, float(body["depth"])
    body["bank"] = (
        _bank_ahead(sim, creature, body) if depth > SOFT_DEPTH or body["is_swimming"] else -math.inf
    )
    if body["bank"] > -math.inf:
        body["wish"] = *np.multiply(command.stick, SWIMMING_SPEED), HAULING_SPEED
    elif depth < SWIMMING_DEPTH:
        share = max(depth - PADDLING_DEPTH, 0.0) / (SWIMMING_DEPTH - PADDLING_DEPTH)
        body["wish"] *= 1.0 - (1.0 - WADING_PACE) * math.sqrt(share)
        return False
    else:
        body["wish"], body["wished_height"] = _stroke(command, depth), STANDING_HEIGHT
    creature.is_sprinting = False
    return True


def _stroke(command: Command, depth: float) -> tuple[float, float, float]:
    is_under = depth > STANDING_HEIGHT
    pitch = math.radians(command.pitch if is_under or command.pitch < -DIVING_LOOK else 0.0)
    rise = (
        command.forward * math.sin(pitch)
        + bool(command.held & Control.JUMP)
        - bool(command.held & Control.CROUCH)
    )
    rise = min(max(rise, -1.0), 1.0) * SWIMMING_SPEED if abs(rise) > 0.2 else BOBBING_SPEED
    x, y = np.multiply(command.stick, SWIMMING_SPEED * (math.cos(pitch) if command.forward else 1.0)).tolist()
    return x, y, min(rise, (depth - FLOATING_DEPTH) * 3.0)


def _bank_ahead(sim: Simulation, creature: Creature, body: Any) -> float:
    """The height of the edge that it is pressing against and could get onto; -inf if there is none."""
    (x, y), feet, collision = creature.command.stick, sim.position(creature), sim.level.collision
    is_diving = creature.command.held & Control.CROUCH or body["depth"] > STANDING_HEIGHT
    if (
        math.hypot(x, y) < 0.3
        or is_diving
        or (body["on_ground"] and not creature.command.held & Control.JUMP and body["velocity"].any())
    ):
        return -math.inf
    highest = max(feet[2] + float(body["depth"]) + HIGHEST_BANK, float(body["bank"])) + 0.01
    beyond = ahead((feet[0], feet[1], highest), direction(math.degrees(math.atan2(-x, y))), RADIUS + 0.25)
    bank = collision.trace(beyond, (beyond[0], beyond[1], feet[2]), Stops.CREATURES)
    if (
        bank is None
        or bank.normal[2] < 0.7
        or (bank.position[2] < feet[2] + 0.45 and body["bank"] == -math.inf)
    ):
        return -math.inf
    top = bank.position[2] + 0.15
    has_room = all(
        collision.has_room((*place[:2], top), RADIUS, float(body["height"]), 0.05) for place in (feet, beyond)
    )
    return bank.position[2] if has_room else -math.inf
