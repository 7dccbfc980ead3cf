"""Climbing onto a ledge. The body is swept all the way, so a door that shuts meanwhile knocks it off."""

import math

from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.kinematics.creature_collision import APART
from mozu.kinematics.slide_move import SKIN
from mozu.sim.angles import ahead, towards
from mozu.sim.clock import TICK, ticks
from mozu.sim.command import Control
from mozu.sim.movement import maneuvers
from mozu.sim.movement.ledges import climbed, find_ledge, sweep_body
from mozu.sim.proximity import near_line
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import CROUCHED_HEIGHT, STANDING_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.moves import Maneuver

JUMPED_ONTO = 0.88  # metres, up to which a jump does it, with the weapon still in hand
SECONDS, SECONDS_A_METRE = 0.6, 0.38
_LONGEST_DROP = 0.3  # metres under the floor that he left, below which he catches nothing
_KNOCKED_OFF = 0.25  # metres that he can be kept from where he should be
_SETTLING = 0.6  # metres that he may come down at the top


def try_ledge(sim: Simulation, creature: Creature) -> None:
    """One who holds `+jump` climbs what he walks into. So does a player who has jumped at it."""
    command, body = creature.command, sim.state.bodies[creature.number]
    feet, is_airborne = sim.position(creature), not body["on_ground"]
    has_jumped = is_airborne and creature.is_player and feet[2] > body["floor"] + 0.05
    if command.forward <= 0.0 or not (command.held & Control.JUMP or has_jumped):
        return
    floor, height = float(body["floor"]), float(body["height"])
    if feet[2] < floor - _LONGEST_DROP or not maneuvers.is_free(sim, creature):
        return
    ledge = find_ledge(sim.level.collision, feet, command.heading, floor, height)
    if ledge is None or (
        (is_airborne or command.pressed & Control.JUMP) and ledge.top[2] < floor + JUMPED_ONTO
    ):
        return
    track = sim.layout.tracks.get(ledge.entity)
    over = *ledge.foot[:2], ledge.top[2]
    if (track and track.is_door) or any(_is_taken(sim, creature, each) for each in (over, ledge.top)):
        return
    now, seconds = sim.state.tick, SECONDS + SECONDS_A_METRE * (ledge.top[2] - feet[2])
    climb = Maneuver(
        "climb", now, now + ticks(seconds), ledge.heading, feet, ledge.top, None, ledge.foot, height
    )
    maneuvers.begin(sim, creature, climb)
    body["wish"], body["landing_speed"] = 0.0, 0.0


def haul(sim: Simulation, creature: Creature, climb: Maneuver) -> None:
    """A tick of it, in place of walking. He tucks up as he rises, so his head goes no higher than it must."""
    body, here, collision = sim.state.bodies[creature.number], sim.position(creature), sim.level.collision
    share = climb.progress(sim.state.tick)
    is_elsewhere = math.dist(here, place_on(climb, climb.progress(sim.state.tick - 1))) > _KNOCKED_OFF
    if is_elsewhere or body["is_flying"] or creature.gesture or not creature.is_alive:
        body["velocity"] = 0.0
        maneuvers.end(sim, creature)
        return
    goal, tucked = place_on(climb, share), min(climb.height, CROUCHED_HEIGHT)
    tallest = climb.height + (tucked - climb.height) * climbed(share)[1]
    feet = _as_far_as(sim, here, tucked, goal)
    if _is_taken(sim, creature, feet):
        feet = here
    ceiling = sweep_body(collision, feet, tucked, ahead(feet, UP, tallest - tucked))
    body["height"] = body["wished_height"] = (
        tucked + max(ceiling.distance - SKIN, 0.0) if ceiling else tallest
    )
    body["position"], body["velocity"] = feet, [each / TICK for each in ahead(feet, here, -1.0)]
    body["on_ground"], body["eye_lag"] = False, 0.8 * body["eye_lag"] * (share < 0.5)
    is_knocked_off = math.dist(feet, goal) > _KNOCKED_OFF
    if is_knocked_off or share == 1.0:
        body["velocity"] = 0.0
        if not is_knocked_off and (top := sweep_body(collision, feet, tucked, ahead(feet, UP, -_SETTLING))):
            drop = max(top.distance - SKIN, 0.0)
            body["position"], body["floor"], body["eye_lag"] = ahead(feet, UP, -drop), top.point[2], drop
            body["on_ground"] = True
        maneuvers.end(sim, creature)


def place_on(climb: Maneuver, share: float) -> Vec:
    (closer, higher, further), (x, y, z) = climbed(share), climb.start
    return (
        x + (climb.foot[0] - x) * closer + (climb.end[0] - climb.foot[0]) * further,
        y + (climb.foot[1] - y) * closer + (climb.end[1] - climb.foot[1]) * further,
        z + (climb.end[2] - z) * higher,
    )


def _as_far_as(sim: Simulation, feet: Vec, height: float, goal: Vec) -> Vec:
    """Up first and then along, so that what stops the one does not stop the other."""
    for axes in ((0.0, 0.0, 1.0), (1.0, 1.0, 0.0)):
        x, y, z = (at + (end - at) * moves for at, end, moves in zip(feet, goal, axes, strict=True))
        touch = sweep_body(sim.level.collision, feet, height, (x, y, z))
        feet = ahead(feet, towards(feet, (x, y, z)), max(touch.distance - SKIN, 0.0)) if touch else (x, y, z)
    return feet


def _is_taken(sim: Simulation, climber: Creature, feet: Vec) -> bool:
    """By somebody who is already above where the climber began."""
    bodies = sim.state.bodies
    lowest = (climber.maneuver.start if climber.maneuver else sim.position(climber))[2] + 0.3
    for number in near_line(bodies["position"], feet, UP, 0.0, APART + STANDING_HEIGHT):
        other, (x, y, z) = bodies[number], bodies["position"][number].tolist()
        is_level = max(feet[2] - other["height"], lowest) < z < feet[2] + CROUCHED_HEIGHT
        is_near = math.hypot(x - feet[0], y - feet[1]) < APART - 0.02
        if number != climber.number and other["is_solid"] and is_level and is_near:
            return True
    return False
