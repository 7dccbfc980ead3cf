"""A new game on a level."""

import logging
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from mozu.core.errors import CommandError
from mozu.level.bundle import require_mods
from mozu.level.conditions import Conditions
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.level.weather import sky_in
from mozu.sim.absence import set_aside
from mozu.sim.definitions.catalog import Catalog
from mozu.sim.entities.collision_parts import arrange_parts
from mozu.sim.entities.lamps import add_missing_lamps
from mozu.sim.entities.progress import point_to_exit
from mozu.sim.factory import entity_classes, spawn
from mozu.sim.hierarchy.level_keys import obey_keys
from mozu.sim.hierarchy.parents import arrange_hierarchy
from mozu.sim.joining import enter
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.navigation import Navigation
from mozu.sim.movement.ledges import find_ledge
from mozu.sim.population import clear_away, population
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import NEUTRAL_TEAM, GameState, Mode, entity_id
from mozu.sim.state.loadout import Loadout
from mozu.sim.state.player import FIRST_PLAYER, Absence
from mozu.sim.story.player_names import name_players
from mozu.sim.weapons.loadouts import armoury_of

_LEFT_OUT: dict[Mode, tuple[str, ...]] = {"mission": (), "backdrop": ("info_objective",)}
_LEFT_OUT_OF_MODES = ("npc_", "info_objective", "info_reinforcements", "env_birds")
log = logging.getLogger(__name__)


class Entrant(NamedTuple):
    """A player who is there from the start."""

    name: str = FIRST_PLAYER
    team: str | None = None
    carried: dict[str, int] | None = None
    loadout: Loadout | None = None
    is_guest: bool = False
    is_away: bool = False


def resume(level: Level, catalog: Catalog, state: GameState, before: Simulation | None = None) -> Simulation:
    """Takes over the navmesh of the game `before` it, if that is on the same level.

    Raises ContentError if the level needs a mod that is not loaded.
    """
    require_mods(level.entities[0])
    before = before if before and before.built_level is level else None
    layout = before.layout.built if before else EntityLayout(level)
    sim = Simulation(
        level,
        level,
        layout,
        before.navigation if before else Navigation(level, layout, find_ledge),
        catalog,
        state,
    )
    arrange_parts(sim, before)
    set_conditions(sim, state.conditions)
    add_missing_lamps(sim)
    arrange_hierarchy(sim)
    return sim


def set_conditions(sim: Simulation, conditions: Conditions) -> None:
    sim.state.conditions = conditions
    sim.level = replace(sim.level, sky=sky_in(sim.built_level, conditions))


def _seat(sim: Simulation, entrants: Sequence[Entrant]) -> None:
    """Scripts need somebody to begin with, so if all are away the first stays until `line_up`."""
    for each in entrants:
        player = enter(sim, each.name, each.team, each.carried, each.loadout, each.is_guest)
        player.is_vacant = each is entrants[0] and all(other.is_away for other in entrants)
        if each.is_away and not player.is_vacant:
            player.absence = Absence(0)
            set_aside(sim, sim.creature_of(player))
    name_players(sim)


def new_game(
    level: Level,
    catalog: Catalog,
    state: GameState,
    entrants: Sequence[Entrant] = (Entrant(),),
    before: Simulation | None = None,
) -> Simulation:
    """`state` has only a seed, a difficulty and a setup. An entity that cannot be made is a warning."""
    state.conditions = state.setup.conditions
    sim = resume(level, catalog, state, before)
    clear_away(sim)
    state.rules.limits_guns = armoury_of(level.entities[0], state.setup.mode, catalog) is not None
    _seat(sim, entrants)
    state.story.music = level.entities[0].keys.get("music", "patrol").strip()
    state.tactics.allows_surrender = bool(level.entities[0].number("surrender", 1.0))
    state.stored = dict(state.setup.stored)
    classes, left_out = entity_classes(catalog), _LEFT_OUT.get(state.setup.mode, _LEFT_OUT_OF_MODES)
    ids = {id(entity): entity_id(number) for number, entity in enumerate(level.entities)}
    made: list[tuple[Entity, int]] = []
    for entity in population(sim):
        last_id = state.last_id
        try:
            is_made = entity.classname in classes and classes[entity.classname].make
            is_neutral = (kind := catalog.enemies.get(entity.classname)) and kind.side == NEUTRAL_TEAM
            if is_made and (is_neutral or not entity.classname.startswith(left_out)):
                spawn(sim, entity)
        except CommandError as error:
            log.warning("%s", entity.remark(f"this {entity.classname} is left out: {error}"))
        if id_ := state.last_id if state.last_id != last_id else ids.get(id(entity)):
            made.append((entity, id_))
    obey_keys(sim, made)
    point_to_exit(sim)
    return sim
