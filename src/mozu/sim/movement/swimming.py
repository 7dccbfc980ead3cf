"""Water slows a wader, bears a swimmer up, and is left by hauling oneself over its edge."""

import math
from typing import Any

import numpy as np

from mozu.core.arrays import Bools, Vec
from mozu.core.strictmath import cos, sin
from mozu.level.collision import CollisionMask
from mozu.level.volumes import has_water, water_levels
from mozu.sim.columns import Columns
from mozu.sim.command import Command, Control
from mozu.sim.events import Splash
from mozu.sim.proximity import near_boxes
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import BODY, RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import Creature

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
_HANDHOLD = RADIUS + 0.25  # metres ahead
_LOWEST_BANK = 0.45  # metres above the feet; anything lower is swum or stepped over
_WETNESS = Columns(BODY, "depth", "on_ladder", "is_swimming", "is_flying")
_ANKLE = np.array([0.0, 0.0, 0.02])


def update_water_depths(sim: Simulation) -> None:
    """After the bodies have moved."""
    bodies = sim.state.bodies
    if not has_water(sim.level):
        return
    feet, depths = bodies["position"], bodies["depth"]
    before = depths.tolist()
    depths.fill(0.0)
    if not (near := sorted({row for row, _ in near_boxes(feet, sim.layout.water_boxes, PADDLING_DEPTH)})):
        return
    places = feet.take(near, axis=0)
    levels = water_levels(sim.level, places + _ANKLE).tolist()
    for number, (x, y, z), level in zip(near, places.tolist(), levels, strict=True):
        if (depth := level - z) > 0.0:
            depths[number] = depth
            if not before[number]:
                _splash(sim, bodies[number], (x, y, z + depth))


def _splash(sim: Simulation, body: Any, place: Vec) -> None:
    if (speed := math.hypot(*body["velocity"], body["landing_speed"])) > _QUIET_ENTRY:
        sim.emit(Splash(place, speed, is_body=True))


def swim(sim: Simulation, is_moved: Bools) -> None:
    """After everyone has wished to walk: whoever is in water wishes to wade or swim instead."""
    bodies = sim.state.bodies
    if not has_water(sim.level):
        return
    for number, (depth, on_ladder, was_swimming, is_flying) in enumerate(_WETNESS.of_each(bodies)):
        if (depth > PADDLING_DEPTH or was_swimming) and is_moved[number]:
            creature, body = sim.state.creatures[number], bodies[number]
            is_able = creature.is_alive and not is_flying and not on_ladder
            body["is_swimming"] = is_able and _wish_in_water(sim, creature, body, depth, was_swimming)


def _wish_in_water(sim: Simulation, creature: Creature, body: Any, depth: float, was_swimming: bool) -> bool:
    """Whether it is off its feet."""
    command = creature.command
    body["bank"] = bank = (
        _bank_ahead(sim, creature, body) if depth > SOFT_DEPTH or was_swimming else -math.inf
    )
    if bank > -math.inf:
        body["wish"] = *np.multiply(command.stick, SWIMMING_SPEED), HAULING_SPEED
    elif depth < SWIMMING_DEPTH:
        share = max(depth - PADDLING_DEPTH, 0.0) / (SWIMMING_DEPTH - PADDLING_DEPTH)
        (x, y, z), pace = body["wish"].tolist(), 1.0 - (1.0 - WADING_PACE) * math.sqrt(share)
        body["wish"] = x * pace, y * pace, z * pace
        return False
    else:
        body["wish"], body["wished_height"] = _stroke(command, depth), STANDING_HEIGHT
        body["wish"] *= creature.pace if creature.is_player else 1.0
    creature.is_sprinting = False
    return True


def _stroke(command: Command, depth: float) -> tuple[float, float, float]:
    is_under = depth > STANDING_HEIGHT
    pitch = math.radians(command.pitch if is_under or command.pitch < -DIVING_LOOK else 0.0)
    rise = (
        command.forward * sin(pitch) + bool(command.held & Control.JUMP) - bool(command.held & Control.CROUCH)
    )
    rise = min(max(rise, -1.0), 1.0) * SWIMMING_SPEED if abs(rise) > 0.2 else BOBBING_SPEED
    x, y = np.multiply(command.stick, SWIMMING_SPEED * (cos(pitch) if command.forward else 1.0)).tolist()
    return x, y, min(rise, (depth - FLOATING_DEPTH) * 3.0)


def _bank_ahead(sim: Simulation, creature: Creature, body: Any) -> float:
    """The height of the edge that it means to get onto, and could; -inf if there is none."""
    if not _wants_out(creature.command, body):
        return -math.inf
    (x, y, z), collision = sim.position(creature), sim.level.collision
    ahead_x, ahead_y = np.multiply(
        creature.command.stick, _HANDHOLD / math.hypot(*creature.command.stick)
    ).tolist()
    beyond, highest = (
        (x + ahead_x, y + ahead_y),
        max(z + float(body["depth"]) + HIGHEST_BANK, float(body["bank"])),
    )
    bank = collision.trace((*beyond, highest + 0.01), (*beyond, z), CollisionMask.CREATURES)
    is_hauling = body["bank"] > -math.inf
    if bank is None or bank.normal[2] < 0.7 or (bank.position[2] < z + _LOWEST_BANK and not is_hauling):
        return -math.inf
    places = ((east, north, bank.position[2] + 0.15) for east, north in ((x, y), beyond))
    has_room = all(collision.has_room(place, RADIUS, float(body["height"]), 0.05) for place in places)
    return bank.position[2] if has_room else -math.inf


def _wants_out(command: Command, body: Any) -> bool:
    """A swimmer at the surface does, and a wader who jumps or has been brought to a stand."""
    if math.hypot(*command.stick) <= 0.3 or command.held & Control.CROUCH or body["depth"] > STANDING_HEIGHT:
        return False
    return not (body["on_ground"] and any(body["velocity"].tolist()) and not command.held & Control.JUMP)
