"""A blow with the club, or with whatever is in the hand. It lands only during its strike frames."""

import math

from mozu.sim.angles import ahead, towards
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.entities.lamps import strike_lamp
from mozu.sim.events import Swing, Thud
from mozu.sim.physics.explosions import set_off
from mozu.sim.simulation import ActorDamage, EntityDamage
from mozu.sim.state.game import Creature, Noise
from mozu.sim.weapons.context import WeaponContext
from mozu.sim.weapons.hitscan import HitscanResult, hitscan

ARC = 35.0  # degrees to either side of the line of sight
GIRTH = 0.25  # metres from a body's axis to its skin
THUD_REACH = 7.0  # metres within which it is heard


def wants_strike(hands: WeaponContext) -> bool:
    return hands.presses(Control.STRIKE)


def swing(hands: WeaponContext) -> None:
    hands.gun.trigger.spend()
    hands.gun.struck = []
    hands.enter("striking", hands.kind.strike.duration)
    hands.sim.emit(Swing(hands.owner.number, hands.gun.kind))


def in_strike_frames(hands: WeaponContext) -> bool:
    first, last = hands.kind.strike.frames
    return ticks(first) <= hands.now - hands.gun.since <= ticks(last)


def land_strike(hands: WeaponContext) -> None:
    """On each creature in the arc once, and on one thing straight ahead."""
    sim, gun, strike = hands.sim, hands.gun, hands.kind.strike
    for creature in sim.living():
        is_fresh = creature is not hands.owner and creature.number not in gun.struck
        if is_fresh and (struck := _within_arc(hands, creature)):
            gun.struck.append(creature.number)
            hit = ActorDamage(creature, hands.owner, strike.damage, struck.position, hands.gaze, struck.zone)
            hit.weapon, hit.cause = gun.kind, "strike"
            sim.actor_damage.append(hit)
            _thud(hands, struck)
    if gun.has_acted or gun.struck:
        return
    gun.has_acted = strike_lamp(sim, hands.owner, hands.eye, hands.gaze, strike.reach, strike.damage)
    struck = hitscan(sim, hands.eye, ahead(hands.eye, hands.gaze, strike.reach), hands.owner)
    if struck and struck.creature is None:
        gun.has_acted = True
        _thud(hands, struck)
        if struck.obj:
            set_off(sim, struck.obj, hands.owner)
        elif struck.entity:
            sim.entity_damage.append(
                EntityDamage(struck.entity, hands.owner, strike.damage, struck.position, hands.gaze, "strike")
            )


def _within_arc(hands: WeaponContext, creature: Creature) -> HitscanResult | None:
    """Where the swing meets this body: on its axis, as near as can be to where the striker looks."""
    sim, eye, gaze, reach = hands.sim, hands.eye, hands.gaze, hands.kind.strike.reach
    x, y, feet = sim.position(creature)
    across = math.hypot(x - eye[0], y - eye[1])
    if across > reach + GIRTH:
        return None
    top = feet + float(sim.state.bodies["height"][creature.number])
    looked_at = eye[2] + across * gaze[2] / max(math.hypot(gaze[0], gaze[1]), 1e-6)
    point = x, y, min(max(looked_at, feet + GIRTH), top - GIRTH / 2)
    distance, way = math.dist(eye, point), towards(eye, point)
    if distance > reach + GIRTH or math.dist(way, gaze) > math.radians(ARC):
        return None
    struck = hitscan(sim, eye, point, hands.owner)
    if struck is None:
        return HitscanResult(distance, point, towards(point, eye), "flesh", creature=creature, zone="torso")
    return struck if struck.creature is creature else None


def _thud(hands: WeaponContext, struck: HitscanResult) -> None:
    hands.sim.emit(Thud(struck.position, struck.material, struck.normal, hands.owner.number))
    hands.sim.state.noises.append(Noise(hands.owner.number, struck.position, THUD_REACH, "strike"))
