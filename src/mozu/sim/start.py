"""A new game on a level."""

import logging
from functools import partial

from mozu.core.errors import CommandError
from mozu.level.level import Level
from mozu.level.needs import require_mods
from mozu.sim.catalog import Catalog
from mozu.sim.command import Command
from mozu.sim.factory import add_creature, entity_classes, spawn
from mozu.sim.fixtures.parts import arrange_parts
from mozu.sim.hits import HIT_CHAIN
from mozu.sim.key_faults import loadout_of
from mozu.sim.movement.placing import place
from mozu.sim.record import Mode, Setup
from mozu.sim.score import keep_score
from mozu.sim.simulation import Simulation
from mozu.sim.state import PLAYER, PLAYER_HEALTH, Creature, GameState
from mozu.sim.weapons.inventory import carry, equip

PLAYER_MODEL = "models/people/soldier_c.bam"
_LEFT_OUT: dict[Mode, tuple[str, ...]] = {
    "mission": (),
    "skirmish": ("npc_", "info_objective", "env_birds"),
    "backdrop": ("info_objective",),
}
log = logging.getLogger(__name__)


def resume(level: Level, catalog: Catalog, state: GameState) -> Simulation:
    """Raises ContentError if the level needs a mod that is not loaded."""
    require_mods(level.entities[0])
    sim = Simulation(level, catalog, state, list(HIT_CHAIN))
    sim.listeners.append(partial(keep_score, state))
    arrange_parts(sim)
    return sim


def new_game(
    level: Level, catalog: Catalog, seed: int, difficulty: str, setup: Setup | None = None
) -> Simulation:
    """An entity that cannot be made is a warning."""
    sim = resume(level, catalog, GameState(seed, difficulty, setup or Setup()))
    mode = sim.state.setup.mode
    sim.state.cheats.god = sim.state.cheats.ignoreall = mode == "backdrop"
    player = Creature(PLAYER, "player", "player", PLAYER_MODEL, PLAYER_HEALTH, Command(level.start_heading))
    add_creature(sim, player, level.start)
    sim.state.controls.face(level.start_heading, 0.0)
    _arm(sim, player)
    sim.state.story.music = level.entities[0].keys.get("music", "patrol").strip()
    classes = entity_classes(catalog)
    for entity in level.entities:
        try:
            is_made = entity.classname in classes and classes[entity.classname].make
            if is_made and not entity.classname.startswith(_LEFT_OUT[mode]):
                spawn(sim, entity)
        except CommandError as error:
            log.warning("%s", entity.remark(f"this {entity.classname} is left out: {error}"))
    return sim


def carry_player_over(old: Simulation, new: Simulation) -> None:
    """Into a new game on an edited level. A dead player begins afresh."""
    new.state.cheats = old.state.cheats
    if old.player.is_alive:
        new.state.controls, new.player.health = old.state.controls, old.player.health
        new.player.command = Command(old.state.controls.heading, old.state.controls.pitch)
        new.state.bodies[PLAYER] = old.state.bodies[PLAYER]
        place(new, new.player, old.position(old.player))
        for gun in sorted(old.player.guns, key=lambda gun: gun is old.player.gun):
            equip(new, new.player, gun.kind)


def rounds_carried(player: Creature) -> dict[str, int]:
    return {gun.kind: gun.ammo + gun.reserve for gun in player.guns}


def _arm(sim: Simulation, player: Creature) -> None:
    for name in reversed(loadout_of(sim.level.entities[0], sim.catalog)):
        equip(sim, player, name)
    for name, rounds in sim.state.setup.carried.items():
        supplied = rounds_carried(player).get(name)
        if name in sim.catalog.weapons and (rounds or not sim.catalog.weapons[name].is_consumed):
            carry(sim, player, name, max(rounds - (supplied or 0), 0))
