"""From a command to a wish: how fast a creature goes, what that costs it, and what a fall does."""

import math
from functools import cache
from typing import Any

import numpy as np

from mozu.core.arrays import Bools
from mozu.core.strictmath import square
from mozu.kinematics.bodies import MoveRules, least_upright
from mozu.kinematics.body_step import new_footings, step_bodies
from mozu.level.collision import CollisionMask
from mozu.sim.angles import ahead, direction
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.events import Landing
from mozu.sim.movement.body_rows import HARD_LANDING, has_any_come_down, set_wishes, wish
from mozu.sim.movement.ladder_climbing import climb
from mozu.sim.movement.leaning import LEANING, lean
from mozu.sim.movement.moves import begin_moves, finish_moves, steer_moves
from mozu.sim.movement.prone import crawling_speed
from mozu.sim.movement.swimming import SOFT_DEPTH, swim, update_water_depths
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.bodies import (
    AIR_GRIP,
    CROUCHED_HEIGHT,
    GRAVITY,
    GROUND_GRIP,
    QUAKE_GRAVITY,
    STANDING_HEIGHT,
    STEEPEST_SLOPE,
    STEP_HEIGHT,
    TERMINAL_SPEED,
    numbers_where,
)
from mozu.sim.state.game import Creature
from mozu.sim.state.loose import BARS_THE_WAY, IS_SHOVED

CROUCHING_SPEED = 1.6  # m/s
AIMING_SPEED = 2.0
WALKING_SPEED = 3.8
SPRINTING_SPEED = 6.0
EXHAUSTED_SPEED = 2.9
BEAST_SPEED = 5.5  # a sprinter gets away, until he tires
FLYING_SPEED = 9.0
JUMP_HEIGHT = 0.9
QUAKE_PACE, QUAKE_JUMP_HEIGHT = 10.0 / SPRINTING_SPEED, 1.42  # a player's, on a level made for another game
QUAKE_FALL_DAMAGE = 5.0

SPRINT_SECONDS = 8.0  # on full stamina
RECOVERY_SECONDS = 7.0
BREATHER = ticks(0.8)  # before stamina starts to come back
RECOVERED = 0.35  # the stamina at which exhaustion ends
JUMP_COST = 0.07

SAFE_FALL = 3.6  # metres
DEADLY_FALL = 13.0
_QUAKE_SAFE_FALL = 8.25
OUT_OF_THE_WORLD = 20.0  # metres below the level's lowest point
_SNAGS_TO_PASS = 3
_RULES = MoveRules(
    tick=TICK,
    step=STEP_HEIGHT,
    walkable=least_upright(STEEPEST_SLOPE),
    gravity=GRAVITY,
    launched_gravity=QUAKE_GRAVITY,
    terminal_speed=TERMINAL_SPEED,
    ground_grip=GROUND_GRIP,
    air_grip=AIR_GRIP,
    solid=int(CollisionMask.CREATURES),
    loose=BARS_THE_WAY,
    shoved=IS_SHOVED,
)
_CROUCH, _JUMP, _SPRINT = Control.CROUCH, Control.JUMP, Control.SPRINT
_SPRINT_OR_FIGHT = Control.SPRINT | Control.AIM | Control.ATTACK


def move(sim: Simulation, only: Creature | None = None) -> None:
    bodies, creatures = sim.state.bodies, sim.state.creatures
    walkers = [only] if only else [each for each in creatures if each.died_at is None and not each.flight]
    is_moved = np.arange(len(bodies)) == only.number if only else _all(len(bodies), True)
    held = [each for each in sim.state.creatures if each.id in sim.state.parents] if sim.state.parents else []
    for creature in held:
        is_moved[creature.number] = False
    if waiting := sim.waiting():
        is_moved[waiting], walkers = False, [each for each in walkers if each.number not in waiting]
    busy = begin_moves(sim, only)
    for player in sim.state.players:
        if player.cheats.noclip and is_moved[player.number] and (flier := sim.creature_of(player)).is_alive:
            walkers = [each for each in walkers if each is not flier]
            _wish_to_fly(sim, flier)
    _wish_all(sim, walkers)
    steer_moves(sim, busy, is_moved)
    climb(sim, is_moved)
    swim(sim, is_moved)
    carried = [
        each.number for each in held if each.id in sim.hierarchy.carriers and bodies["is_solid"][each.number]
    ]
    for number in carried:  # or he would be in his carrier's way
        bodies["is_solid"][number] = False
    if len(sim.footings) < len(bodies):
        sim.footings = new_footings(len(bodies))
    step_bodies(
        sim.level.collision.bvh, _RULES, bodies, is_moved, _who_minds_loose(sim, walkers), sim.footings
    )
    for number in carried:
        bodies["is_solid"][number] = True
    finish_moves(sim, busy, only)
    update_water_depths(sim)
    for creature in [only] if only else sim.state.creatures:
        if (creature.lean or creature.command.held & LEANING) and creature.number not in waiting:
            lean(sim, creature)
    abyss = float(sim.level.bounds[0, 2]) - OUT_OF_THE_WORLD
    if has_any_come_down(bodies, is_moved, abyss):
        _come_down(sim, is_moved, abyss)


def _come_down(sim: Simulation, is_moved: Bools, abyss: float) -> None:
    bodies = sim.state.bodies
    for number in numbers_where(is_moved & (bodies["landing_speed"] > HARD_LANDING)):
        _land(sim, sim.state.creatures[number], float(bodies["landing_speed"][number]))
    for number in numbers_where(is_moved & bodies["is_launched"] & bodies["on_ground"]):
        _end_flight(bodies[number])
    is_lost = bodies["position"][:, 2] < abyss
    for number in numbers_where(is_moved & is_lost & ~bodies["is_flying"]):
        creature = sim.state.creatures[number]
        bodies["is_flying"][number], bodies["wish"][number] = True, 0.0  # or it would fall for ever
        sim.actor_damage.append(
            ActorDamage(creature, None, creature.health, sim.position(creature), is_certain_death=True)
        )


def _all(count: int, truth: bool) -> Bools:
    """Several times as quick as `np.full`."""
    return np.frombuffer(bytearray((truth,)) * count, np.bool_)


def _who_minds_loose(sim: Simulation, walkers: list[Creature]) -> Bools:
    """No route knows of loose things, so one who is stuck on his way squeezes past them."""
    minds = _all(len(sim.state.bodies), sim.loose.room is not None)
    for creature in walkers if sim.loose.room else ():
        if (route := creature.route).snags >= _SNAGS_TO_PASS and route.is_under_way:
            minds[creature.number] = math.dist(sim.position(creature), route.snag) > 2.0
    return minds


def _wish_all(sim: Simulation, walkers: list[Creature]) -> None:
    heights, wishes = sim.state.bodies["height"].tolist(), []
    for creature in walkers:
        command = creature.command
        is_stirring = command.forward or command.right or command.pressed or command.held & _CROUCH
        if creature.beast:
            wishes.append(_wish_of_beast(sim, creature, creature.beast.height))
        elif is_stirring or creature.stamina != 1.0 or creature.is_exhausted:
            wishes.append(_wish_to_walk(sim, creature, heights[creature.number]))
        else:
            creature.is_sprinting = False
            wishes.append(_standing_still(creature.number))
    set_wishes(sim.state.bodies, wishes)


@cache
def _standing_still(number: int) -> bytes:
    return wish(number, STANDING_HEIGHT, 0.0, 0.0, 0.0, 0.0, 0.0)


def _wish_of_beast(sim: Simulation, creature: Creature, height: float) -> bytes:
    """It has one stance, and is never out of breath."""
    command = creature.command
    forward, right = command.forward, command.right
    creature.is_sprinting = bool(command.held & Control.SPRINT and forward > 0)
    speed = (BEAST_SPEED if creature.is_sprinting else WALKING_SPEED) * creature.pace
    if command.pressed & Control.JUMP and (body := sim.state.bodies[creature.number])["on_ground"]:
        body["velocity"][2] = math.sqrt(2 * GRAVITY * JUMP_HEIGHT)
    return wish(creature.number, height, speed, command.heading, forward, right, math.hypot(forward, right))


def _wish_to_walk(sim: Simulation, creature: Creature, height: float) -> bytes:
    command = creature.command
    held, forward, right = command.held, command.forward, command.right
    is_low = held & _CROUCH != 0 or height < STANDING_HEIGHT - 0.2
    creature.is_sprinting = is_sprinting = (
        held & _SPRINT_OR_FIGHT == _SPRINT and bool(forward > 0) and not (is_low or creature.is_exhausted)
    )
    speed = top_speed(creature, is_low) * creature.pace if forward or right else 0.0
    cost = TICK / SPRINT_SECONDS if is_sprinting else 0.0
    if command.pressed & _JUMP and (body := sim.state.bodies[creature.number])["on_ground"]:
        rise = QUAKE_JUMP_HEIGHT if _moves_as_in_quake(sim, creature) else JUMP_HEIGHT
        body["velocity"][2], cost = math.sqrt(2 * GRAVITY * rise), cost + JUMP_COST
    if creature.stamina < 1.0 or creature.is_exhausted or (cost and not _moves_as_in_quake(sim, creature)):
        _tire(sim, creature, cost)
    height = CROUCHED_HEIGHT if held & _CROUCH else STANDING_HEIGHT
    return wish(creature.number, height, speed, command.heading, forward, right, math.hypot(forward, right))


def _moves_as_in_quake(sim: Simulation, creature: Creature) -> bool:
    """Its mapper measured every gap, climb and drop by that game's player."""
    return sim.level.rules != "mozu" and creature.is_player


def top_speed(creature: Creature, is_low: bool) -> float:
    if creature.prone:
        return crawling_speed(creature)
    if is_low:
        return CROUCHING_SPEED
    if creature.is_aiming or (creature.lean and not creature.is_sprinting):
        return AIMING_SPEED
    if creature.is_sprinting:
        return SPRINTING_SPEED
    return EXHAUSTED_SPEED if creature.is_exhausted else WALKING_SPEED


def _tire(sim: Simulation, creature: Creature, cost: float) -> None:
    if cost:
        creature.stamina, creature.tired_at = max(creature.stamina - cost, 0.0), sim.state.tick
    elif sim.state.tick - creature.tired_at > BREATHER:
        creature.stamina = min(creature.stamina + TICK / RECOVERY_SECONDS, 1.0)
    creature.is_exhausted = creature.stamina < RECOVERED if creature.is_exhausted else creature.stamina == 0.0


def _wish_to_fly(sim: Simulation, creature: Creature) -> None:
    command = creature.command
    rise = float(bool(command.held & Control.JUMP) - bool(command.held & Control.CROUCH))
    way = ahead((0.0, 0.0, rise), direction(command.heading, command.pitch), command.forward)
    way = ahead(way, direction(command.heading - 90.0), command.right)
    speed = FLYING_SPEED * (3.0 if command.held & Control.SPRINT else 1.0)
    sim.state.bodies["wish"][creature.number] = np.multiply(way, speed / max(math.hypot(*way), 1.0))
    creature.is_sprinting = False


def _end_flight(body: Any) -> None:
    """Whoever a trigger_push has thrown must not skid off the far side of where he comes down."""
    if body["landing_speed"] > 0.0:
        body["velocity"] *= SPRINTING_SPEED / max(math.hypot(*body["velocity"]), SPRINTING_SPEED)
    body["is_launched"] = False


def _land(sim: Simulation, creature: Creature, speed: float) -> None:
    sim.emit(Landing(creature.number, speed))
    height, body = square(speed) / (2 * GRAVITY), sim.state.bodies[creature.number]
    if height > SAFE_FALL and body["depth"] < SOFT_DEPTH and not body["is_launched"]:
        damage = 100.0 * (height - SAFE_FALL) / (DEADLY_FALL - SAFE_FALL)
        if _moves_as_in_quake(sim, creature):
            damage = QUAKE_FALL_DAMAGE * (height > _QUAKE_SAFE_FALL)
        if not damage:
            return
        sim.actor_damage.append(ActorDamage(creature, None, damage, sim.position(creature)))
