"""The hit chain: every blow passes through these handlers in order. A new consequence is a new handler."""

from mozu.sim.ai.hearing import feel_blow
from mozu.sim.ai.perils import feel_sting
from mozu.sim.command import Command
from mozu.sim.events import Death, Hit
from mozu.sim.figures.dying import flinch
from mozu.sim.fixtures.breakable import wear
from mozu.sim.simulation import Blow, HarmHandler, HitHandler, Simulation
from mozu.sim.state import PLAYER
from mozu.sim.story.directing import spare_watcher
from mozu.sim.weapons.throwing import drop_lit_grenade

ZONE_DAMAGE: dict[str | None, float] = {"head": 3.0, "torso": 1.0, "arm": 0.6, "leg": 0.7, None: 1.0}


def weigh(sim: Simulation, blow: Blow) -> None:
    weight = ZONE_DAMAGE[blow.zone]
    if blow.target.number == PLAYER and blow.by is not None and blow.by is not blow.target:
        weight = min(weight, sim.difficulty.head) * sim.difficulty.damage
    blow.damage *= weight


def spare_victor(sim: Simulation, blow: Blow) -> None:
    """The world goes on behind the result screen."""
    if blow.target.number == PLAYER and sim.state.status == "won":
        blow.damage = 0.0


def wound(sim: Simulation, blow: Blow) -> None:
    if blow.target.number != PLAYER or not sim.state.cheats.god or blow.is_certain_death:
        blow.target.health = max(blow.target.health - blow.damage, 0.0)


def kill(sim: Simulation, blow: Blow) -> None:
    target = blow.target
    if target.health == 0.0:
        blow.has_killed, target.died_at = True, sim.state.tick
        target.command = Command(target.command.heading, target.command.pitch)
        target.is_aiming = target.is_sprinting = False
        body = sim.state.bodies[target.number]
        body["is_solid"], body["wish"] = False, 0.0


def announce(sim: Simulation, blow: Blow) -> None:
    target, by = blow.target, blow.by.name if blow.by else None
    sim.tell(Hit(target.name, by, blow.damage, blow.zone, target.number, blow.position, blow.direction))
    if blow.has_killed:
        sim.tell(Death(target.name, by, target.number))


def lose_mission(sim: Simulation, blow: Blow) -> None:
    if blow.has_killed and blow.target.number == PLAYER and sim.state.status == "playing":
        sim.state.status = "lost"


HIT_CHAIN: tuple[HitHandler, ...] = (
    weigh,
    spare_watcher,
    spare_victor,
    wound,
    kill,
    drop_lit_grenade,
    flinch,
    announce,
    feel_blow,
    feel_sting,
    lose_mission,
)
HARM_CHAIN: tuple[HarmHandler, ...] = (wear,)


def resolve_hits(sim: Simulation) -> None:
    """All of a tick's rounds are in the air by now, so two who shoot each other both die."""
    while sim.blows or sim.harms:
        blows, harms, sim.blows, sim.harms = sim.blows, sim.harms, [], []
        for harm in harms:
            for harm_handler in HARM_CHAIN:
                harm_handler(sim, harm)
        for blow in blows:
            if blow.target.is_alive:
                for handler in sim.hit_chain:
                    handler(sim, blow)
