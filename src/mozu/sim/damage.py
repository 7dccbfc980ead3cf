"""The hit chain: every blow passes through these handlers in order. A new consequence is a new handler."""

from functools import partial

from mozu.sim.ai.hearing import feel_blow
from mozu.sim.ai.perils import feel_sting
from mozu.sim.characters.hit_reactions import flinch
from mozu.sim.command import Command
from mozu.sim.entities.breakable import wear
from mozu.sim.events import Death, Hit
from mozu.sim.score import keep_score
from mozu.sim.simulation import Blow, Harm, HarmHandler, HitHandler, Simulation
from mozu.sim.story.cutscenes import spare_watcher
from mozu.sim.weapons.throwing import drop_lit_grenade

ZONE_DAMAGE: dict[str | None, float] = {"head": 3.0, "torso": 1.0, "arm": 0.6, "leg": 0.7, None: 1.0}


def weigh(sim: Simulation, blow: Blow) -> None:
    """The difficulty softens what soldiers do to players, and not what players do to one another."""
    weight = ZONE_DAMAGE[blow.zone]
    if blow.target.is_player and blow.by is not None and not blow.by.is_player:
        weight = min(weight, sim.difficulty.head) * sim.difficulty.damage
    blow.damage *= weight


def spare_victor(sim: Simulation, blow: Blow) -> None:
    """The world goes on behind the result screen."""
    if blow.target.is_player and sim.state.status == "won":
        blow.damage = 0.0


def ask_script(sim: Simulation, blow: Blow) -> None:
    sim.script.weigh(blow)


def wound(sim: Simulation, blow: Blow) -> None:
    player = sim.player_of(blow.target)
    if not (player and player.cheats.god) or blow.is_certain_death:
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
    ids = target.id, blow.by.id if blow.by else None
    sim.tell(Hit(target.name, by, blow.damage, blow.zone, target.number, blow.position, blow.direction, *ids))
    if blow.has_killed:
        sim.tell(Death(target.name, by, target.number, *ids))


def lose_mission(sim: Simulation, blow: Blow) -> None:
    if blow.has_killed and sim.state.status == "playing" and not sim.living_players():
        sim.state.status = "lost"


HIT_CHAIN: tuple[HitHandler, ...] = (
    weigh,
    spare_watcher,
    spare_victor,
    ask_script,
    wound,
    kill,
    drop_lit_grenade,
    flinch,
    announce,
    keep_score,
    feel_blow,
    feel_sting,
    lose_mission,
)
HARM_CHAIN: tuple[HarmHandler, ...] = (wear,)


def _source(sim: Simulation, hit: Blow | Harm) -> tuple[float, ...]:
    """Of several who hit at once, where they stand says who is first, and so who has the kill."""
    return sim.position(hit.by) if hit.by else ()


def resolve_hits(sim: Simulation) -> None:
    """All of a tick's rounds are in the air by now, so two who shoot each other both die."""
    while sim.blows or sim.harms:
        blows, harms, sim.blows, sim.harms = sim.blows, sim.harms, [], []
        harms.sort(key=partial(_source, sim))
        blows.sort(key=partial(_source, sim))
        for harm in harms:
            for harm_handler in HARM_CHAIN:
                harm_handler(sim, harm)
        for blow in () if sim.state.setup.mode == "backdrop" else blows:  # behind the menu nobody is hurt
            if blow.target.is_alive:
                for handler in HIT_CHAIN:
                    handler(sim, blow)
