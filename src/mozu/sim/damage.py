"""The hit chain: all damage passes through these handlers in order. A new consequence is a new handler."""

from functools import partial

from mozu.sim.ai.hearing import notice_damage
from mozu.sim.ai.losses import count_loss
from mozu.sim.ai.perception import notice_hazard_damage
from mozu.sim.characters.hit_reactions import flinch
from mozu.sim.command import Command
from mozu.sim.entities.breakable import damage_breakable
from mozu.sim.entities.lamps import damage_lamp
from mozu.sim.entities.self_acting import damage_mover
from mozu.sim.entities.targets import fire_death_target
from mozu.sim.events import Death, Hit
from mozu.sim.physics.loose.blows import push_struck
from mozu.sim.score import keep_score
from mozu.sim.simulation import ActorDamage, ActorDamageHandler, EntityDamage, EntityDamageHandler, Simulation
from mozu.sim.squadmates.wounded import fall_wounded
from mozu.sim.story.cutscenes import spare_watcher
from mozu.sim.story.keys import drop_keys
from mozu.sim.weapons.armour import block_with_helmet, block_with_plates, block_with_shield, block_with_vest
from mozu.sim.weapons.throwing import drop_lit_grenade

ZONE_DAMAGE: dict[str | None, float] = {
    "head": 3.0,
    "torso": 1.0,
    "arm": 0.6,
    "leg": 0.7,
    "shield": 1.0,
    None: 1.0,
}
MONSTERS_DAMAGE = 0.3  # another game's levels have many more foes, and little cover


def scale_damage(sim: Simulation, hit: ActorDamage) -> None:
    """The difficulty softens what soldiers do to players and their squads, and nothing that players do."""
    weight = ZONE_DAMAGE[hit.zone]
    if (hit.target.is_player or hit.target.mate) and hit.by is not None and not hit.by.is_player:
        weight = min(weight, sim.difficulty.head) * sim.difficulty.damage
        weight *= MONSTERS_DAMAGE if sim.level.rules != "mozu" and not sim.state.setup.is_mode else 1.0
    hit.damage *= weight


def spare_comrade(sim: Simulation, hit: ActorDamage) -> None:
    if _is_by_a_comrade(hit):
        hit.damage *= sim.state.rules.friendly_fire


def _is_by_a_comrade(hit: ActorDamage) -> bool:
    by, target = hit.by, hit.target
    if by is None or by is target or hit.is_certain_death:
        return False
    return by.is_player and target.is_player and by.team == target.team


def spare_victor(sim: Simulation, hit: ActorDamage) -> None:
    """The world goes on behind the result screen."""
    if hit.target.is_player and sim.state.status == "won":
        hit.damage = 0.0


def ask_script(sim: Simulation, hit: ActorDamage) -> None:
    sim.script.weigh(hit)


def apply_damage(sim: Simulation, hit: ActorDamage) -> None:
    player = sim.player_of(hit.target)
    if not (player and player.cheats.god) or hit.is_certain_death:
        hit.target.health = max(hit.target.health - hit.damage, 0.0)


def kill(sim: Simulation, hit: ActorDamage) -> None:
    target = hit.target
    if target.health == 0.0 and target.number not in sim.state.wounded:
        hit.has_killed, target.died_at = True, sim.state.tick
        target.command = Command(target.command.heading, target.command.pitch)
        target.is_aiming = target.is_sprinting = False
        body = sim.state.bodies[target.number]
        body["is_solid"], body["wish"] = False, 0.0


def announce(sim: Simulation, hit: ActorDamage) -> None:
    target, by = hit.target, hit.by.name if hit.by else None
    ids = target.id, hit.by.id if hit.by else None
    where, how = (hit.position, hit.direction), (hit.weapon or None, hit.armour or None)
    sim.emit(Hit(target.name, by, hit.damage, hit.zone, target.number, *where, *ids, *how))
    if hit.has_killed:
        sim.emit(Death(target.name, by, target.number, *ids, hit.is_silent, hit.weapon or None))


def lose_mission(sim: Simulation, hit: ActorDamage) -> None:
    can_be_lost = sim.state.status == "playing" and sim.state.rules.contest is None
    if hit.has_killed and can_be_lost and not sim.living_players():
        sim.state.status = "lost"


ACTOR_DAMAGE_CHAIN: tuple[ActorDamageHandler, ...] = (
    block_with_shield,
    block_with_helmet,
    block_with_plates,
    scale_damage,
    spare_comrade,
    spare_watcher,
    spare_victor,
    ask_script,
    block_with_vest,
    apply_damage,
    fall_wounded,
    kill,
    drop_lit_grenade,
    drop_keys,
    flinch,
    announce,
    keep_score,
    notice_damage,
    notice_hazard_damage,
    count_loss,
    fire_death_target,
    lose_mission,
)
ENTITY_DAMAGE_CHAIN: tuple[EntityDamageHandler, ...] = (
    push_struck,
    damage_breakable,
    damage_lamp,
    damage_mover,
)


def _source(sim: Simulation, hit: ActorDamage | EntityDamage) -> tuple[float, ...]:
    """Of several who hit at once, where they stand says who is first, and so who has the kill."""
    return sim.position(hit.by) if hit.by else ()


def resolve_damage(sim: Simulation) -> None:
    """All of a tick's rounds are in the air by now, so two who shoot each other both die."""
    while sim.actor_damage or sim.entity_damage:
        hits, damages, sim.actor_damage, sim.entity_damage = sim.actor_damage, sim.entity_damage, [], []
        damages.sort(key=partial(_source, sim))
        hits.sort(key=partial(_source, sim))
        for damage in damages:
            for entity_handler in ENTITY_DAMAGE_CHAIN:
                entity_handler(sim, damage)
        for hit in () if sim.state.setup.mode == "backdrop" else hits:  # behind the menu nobody is hurt
            if hit.target.is_alive and (sim.state.rules.friendly_fire or not _is_by_a_comrade(hit)):
                for handler in ACTOR_DAMAGE_CHAIN:
                    handler(sim, hit)
