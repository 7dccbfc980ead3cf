"""A silent takedown. The man is dead from the moment that he is seized, so he neither calls nor fires."""

import math

from mozu.core.arrays import Vec
from mozu.geometry.vectors import UP
from mozu.level.collision import CollisionMask
from mozu.sim.ai.alertness import learn
from mozu.sim.angles import ahead, angles_towards, direction, wrapped
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.movement import maneuvers
from mozu.sim.proximity import near_line
from mozu.sim.simulation import ActorDamage, Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.game import Creature
from mozu.sim.state.mind import Lead
from mozu.sim.state.moves import Maneuver

REACH = 1.8  # metres between their feet
BEHIND = 65.0  # degrees to either side of his back
ASIDE = 45.0  # degrees by which the look may miss him
CLINCH = 0.5  # metres between them while he is held
SECONDS, HELD_SECONDS = 1.4, 1.1
_LUNGE = 5.0  # m/s
_NECK = 0.8  # of his height


def takedown_target(sim: Simulation, creature: Creature) -> Creature | None:
    """Whom `+strike` would take down now."""
    bodies, here = sim.state.bodies, sim.position(creature)
    if not (bodies["on_ground"][creature.number] and maneuvers.is_free(sim, creature)):
        return None
    near = (sim.state.creatures[number] for number in near_line(bodies["position"], here, UP, 0.0, REACH))
    victims = [each for each in near if _is_unaware(each, creature) and _is_exposed(sim, each, creature)]
    return min(victims, key=lambda each: _nearness(sim, each, here), default=None)


def begin_takedowns(sim: Simulation, strikers: list[Creature]) -> None:
    """Of two who go for one man, the nearer has him."""
    pairs = [(each, victim) for each in strikers if (victim := takedown_target(sim, each))]
    for striker, victim in sorted(pairs, key=lambda pair: _nearness(sim, pair[0], sim.position(pair[1]))):
        if striker.maneuver or victim.maneuver:
            striker.command.pressed &= ~Control.STRIKE
            continue
        here, there, now = sim.position(striker), sim.position(victim), sim.state.tick
        heading = angles_towards(here, there)[0]
        victim.maneuver = Maneuver(
            "seized", now, now + ticks(HELD_SECONDS), heading, there, there, striker.number
        )
        maneuvers.tie_hands(victim)
        maneuvers.begin(
            sim, striker, Maneuver("takedown", now, now + ticks(SECONDS), heading, here, there, victim.number)
        )
        sim.state.bodies["velocity"][victim.number] = 0.0
        neck, way = _neck(sim, victim), direction(heading)
        sim.actor_damage.append(
            ActorDamage(victim, striker, victim.health, neck, way, is_silent=True, cause="strike")
        )


def hold_on(sim: Simulation, creature: Creature, takedown: Maneuver) -> None:
    """Each tick, for both. One whom a script has spared breaks free."""
    assert takedown.other is not None
    other, now = sim.state.creatures[takedown.other], sim.state.tick
    striker, victim = (creature, other) if takedown.kind == "takedown" else (other, creature)
    is_parted = math.dist(sim.position(striker), takedown.end) > REACH + 0.5 or not striker.is_alive
    if now < takedown.until and not (victim.is_alive or is_parted or striker.gesture):
        return
    if creature is striker:
        maneuvers.end(sim, striker)
        return
    victim.maneuver = None
    if victim.is_alive and victim.mind:
        victim.anim.performance.stop()
        learn(victim.mind, Lead("sound", now, striker.number, sim.position(striker)), "excited")


def steer(sim: Simulation, creature: Creature, takedown: Maneuver) -> None:
    body = sim.state.bodies[creature.number]
    body["wish"] = maneuvers.wish_towards(sim.position(creature), takedown.end, CLINCH, _LUNGE)
    body["wished_height"] = STANDING_HEIGHT


def _nearness(sim: Simulation, creature: Creature, place: Vec) -> tuple[float, Vec]:
    return math.dist(sim.position(creature), place), sim.position(creature)


def _neck(sim: Simulation, creature: Creature) -> Vec:
    return ahead(sim.position(creature), UP, _NECK * float(sim.state.bodies["height"][creature.number]))


def _is_unaware(victim: Creature, of: Creature) -> bool:
    """He may be suspicious, or fighting somebody else. Nobody can tell what a player has noticed."""
    mind = victim.mind
    if mind is None or not victim.is_foe_of(of) or not victim.is_alive:
        return False
    return mind.lead.foe != of.number or not (mind.sees or mind.mood == "excited")


def _is_exposed(sim: Simulation, victim: Creature, to: Creature) -> bool:
    """On his feet, with his back turned, and with nothing between them."""
    here, there, collision = sim.position(to), sim.position(victim), sim.level.collision
    if victim.maneuver or victim.prone or victim.gesture == "hands_up" or victim.flight or victim.beast:
        return False
    heading = angles_towards(here, there)[0]
    return bool(
        sim.state.bodies["on_ground"][victim.number]
        and abs(there[2] - here[2]) <= STEP_HEIGHT
        and abs(wrapped(heading - victim.command.heading)) <= BEHIND
        and abs(wrapped(heading - to.command.heading)) <= ASIDE
        and collision.has_room(there, RADIUS, STANDING_HEIGHT, 0.05)
        and not any(
            collision.trace(ahead(here, UP, up), ahead(there, UP, up), CollisionMask.CREATURES)
            for up in (STEP_HEIGHT + 0.05, 1.1)
        )
    )
