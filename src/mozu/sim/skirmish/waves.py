"""The course of a skirmish, as a table: a breather, a wave, and so on until the players fall.

To keep a long one small, a new man takes the number of an old corpse, and old litter goes.
"""

import logging
import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.ai.orders import alert
from mozu.sim.ai.soldier import above
from mozu.sim.ai.spawn_points import are_hidden, can_reach_player, find_spawn_points
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.characters.animation import init_animation
from mozu.sim.clock import ticks
from mozu.sim.definitions.skirmish import Troop
from mozu.sim.entities.movers import send
from mozu.sim.entities.objectives import set_objective
from mozu.sim.events import Message
from mozu.sim.factory import spawn_at
from mozu.sim.movement.placement import place
from mozu.sim.routes.requests import stop
from mozu.sim.simulation import Simulation
from mozu.sim.skirmish.squads import patch_up, place_behind, vacancies
from mozu.sim.state.game import ENEMY_TEAM, Creature
from mozu.sim.state_machine import State, by_name, otherwise, step_all, when
from mozu.sim.weapons.inventory import carried, carry, equip

CORPSES = 12  # beyond these, one that is out of sight goes
MOST_CORPSES = 24  # and beyond these, one goes wherever it lies
MOST_LITTER = 24  # dropped weapons and supplies

FIRST_BREATHER = ticks(5.0)
SQUAD = 3  # men who come in together
BETWEEN_SQUADS = ticks(2.5)
TRAIL_GOES_COLD = ticks(8.0)  # after which a man is told roughly where the player is
STRAGGLERS = 2  # so few are marked as the objective
SIDEARM = "ak47"  # for a level whose loadout has no gun
_ROUGHLY = 4.0  # metres
_SUPPLIES_AT = 4.0  # metres from the player
log = logging.getLogger(__name__)


def replace_corpse(sim: Simulation) -> Creature:
    """Moves the newest creature into the place of a corpse or prisoner of his class, if there are enough."""
    state, newcomer = sim.state, sim.state.creatures[-1]
    dead = [
        each
        for each in state.creatures
        if each.mind and not each.maneuver and (not each.is_alive or each.mind.state == "surrendered")
    ]
    alike = sorted(
        (each for each in dead if each.classname == newcomer.classname), key=lambda c: c.died_at or 0
    )
    if len(dead) < CORPSES or not alike:
        return newcomer
    is_hidden = are_hidden(sim, state.bodies["position"][[each.number for each in alike]])
    if len(dead) < MOST_CORPSES and not is_hidden.any():
        return newcomer
    corpse = alike[int(np.argmax(is_hidden))]
    newcomer.number, newcomer.model = corpse.number, corpse.model  # the client has one model to a number
    state.creatures[corpse.number], state.bodies[corpse.number] = newcomer, state.bodies[-1]
    state.creatures.pop()
    state.tactics.squads[ENEMY_TEAM].clues.pop(corpse.id, None)
    state.bodies = state.bodies[:-1].copy()
    init_animation(sim, newcomer)
    return newcomer


def clear_litter(sim: Simulation) -> None:
    """The oldest. What the level itself put down stays."""
    objects = sim.state.physics_objects
    litter = [row for row, obj in enumerate(objects) if obj.state == "lying" and obj.since > 0]
    for row in litter[:-MOST_LITTER]:
        objects[row].state, sim.state.spheres["is_inert"][row] = "lost", True


def is_due(sim: Simulation) -> bool:
    return sim.state.tick >= sim.state.skirmish.due


def is_beaten(sim: Simulation) -> bool:
    return not (sim.state.skirmish.to_come or _enemies(sim))


def has_room_for_more(sim: Simulation) -> bool:
    return bool(sim.state.skirmish.to_come) and is_due(sim) and _room(sim) > 0


def open_up(sim: Simulation) -> None:
    """No script is going to unlock anything."""
    for number, track in sim.layout.tracks.items():
        if track.is_door and number in sim.state.entity_states and sim.state.entity_states[number].is_locked:
            sim.state.entity_states[number].is_locked = False
            sim.state.nav_revision += 1
            send(sim, number, True)
    kinds = sim.catalog.weapons
    for player in sim.living_players():
        if SIDEARM in kinds and not any(kinds[gun.kind].action == "shoot" for gun in player.guns):
            equip(sim, player, SIDEARM)
        for name in sim.catalog.skirmish.kit:
            if name in kinds and not carried(player, name):
                carry(sim, player, name, kinds[name].magazine * (1 + kinds[name].spare_magazines))
    sim.state.skirmish.phase, sim.state.skirmish.due = "breather", sim.state.tick + FIRST_BREATHER
    sim.state.skirmish.has_squads = True
    _fill_squads(sim)
    set_objective(sim, "skirmish.get_ready")


def begin_wave(sim: Simulation) -> None:
    skirmish = sim.state.skirmish
    skirmish.phase, skirmish.wave = "wave", skirmish.wave + 1
    skirmish.to_come = _muster(sim, skirmish.wave)
    set_objective(sim, "skirmish.survive")


def send_squad(sim: Simulation) -> None:
    skirmish, quarry = sim.state.skirmish, _player_in_turn(sim, sim.state.tick // BETWEEN_SQUADS)
    target = sim.position(quarry)
    skirmish.due = sim.state.tick + BETWEEN_SQUADS
    for entrance in find_spawn_points(sim, quarry, min(SQUAD, _room(sim), len(skirmish.to_come))):
        troops = sim.catalog.skirmish.troops
        troop = troops[skirmish.to_come.pop() % len(troops)]  # the file may have been edited since a save
        name = f"wave_{skirmish.wave}_{len(skirmish.to_come) + 1}"
        keys, heading = {"weapon": troop.weapon, "targetname": name}, angles_towards(entrance, target)[0]
        if _make(sim, troop.classname, entrance, heading, keys):
            _tip_off(sim, replace_corpse(sim), quarry)


def keep_them_coming(sim: Simulation) -> None:
    state, enemies = sim.state, _enemies(sim)
    for man in enemies:
        is_turn = (state.tick + 7 * man.salt) % ticks(2.0) == 0
        if is_turn and man.mind and state.tick - man.mind.lead.at > TRAIL_GOES_COLD:
            quarry = min(
                sim.living_players(), key=lambda each: math.dist(sim.position(each), sim.position(man))
            )
            _bring_back(sim, man, quarry)
            _tip_off(sim, man, quarry)
    is_marked = any(man.name == state.objective_name for man in enemies)
    if len(enemies) <= STRAGGLERS and not (state.skirmish.to_come or is_marked):
        set_objective(sim, "skirmish.finish", sim.position(enemies[0]), subject=enemies[0].name)


def take_breather(sim: Simulation) -> None:
    skirmish, rules = sim.state.skirmish, sim.catalog.skirmish
    skirmish.phase, skirmish.due = "breather", sim.state.tick + ticks(rules.breather)
    sim.emit(Message("skirmish.beaten"))
    sim.state.tactics.reliefs.clear()
    clear_litter(sim)
    patch_up(sim)
    _fill_squads(sim)
    prize = [rules.prizes[(skirmish.wave - 1) % len(rules.prizes)]] if rules.prizes else []
    places = _supply_places(sim, _player_in_turn(sim, skirmish.wave))
    for index, classname in enumerate([*rules.supplies, *prize]):
        _make(sim, classname, above(places[index % len(places)], 0.3), 70.0 * index, {})
    set_objective(sim, "skirmish.resupply", places[0])


PHASES: dict[str, State[Simulation]] = by_name(
    State("opening", otherwise(open_up)),
    State("breather", when(is_due, begin_wave)),
    State(
        "wave",
        when(is_beaten, take_breather),
        when(has_room_for_more, send_squad),
        otherwise(keep_them_coming),
    ),
)


def run_skirmish(sim: Simulation) -> None:
    state = sim.state
    if state.setup.mode == "skirmish" and state.status == "playing":
        step_all([(PHASES[state.skirmish.phase], sim)])
        state.skirmish.men_left = len(state.skirmish.to_come) + len(_enemies(sim))


def _fill_squads(sim: Simulation) -> None:
    for player, classname in vacancies(sim):
        if _make(sim, classname, place_behind(sim, player), player.command.heading, {"leader": player.name}):
            replace_corpse(sim)


def _enemies(sim: Simulation) -> list[Creature]:
    return [each for each in sim.living() if each.mind and each.team == ENEMY_TEAM]


def _player_in_turn(sim: Simulation, turn: int) -> Creature:
    players = sim.living_players()
    return players[turn % len(players)]


def _room(sim: Simulation) -> int:
    return sim.catalog.skirmish.most_at_once - len(_enemies(sim))


def _muster(sim: Simulation, wave: int) -> list[int]:
    """A troop that is new to this wave is sure to be in it, and comes last."""
    rules = sim.catalog.skirmish
    troops = {row: each for row, each in enumerate(rules.troops) if _serves(each, wave)} or {
        0: rules.troops[0]
    }
    new = [row for row, each in troops.items() if each.first_wave == wave]
    totals = np.cumsum([each.share for each in troops.values()])
    draws = [
        sim.random(sim.state.creatures[0], f"troop {man}", 0.0, totals[-1])
        for man in range(rules.size_of(wave))
    ]
    return [*new, *(list(troops)[each] for each in np.searchsorted(totals, draws))][: len(draws)]


def _serves(troop: Troop, wave: int) -> bool:
    return troop.first_wave <= wave <= (troop.last_wave or wave)


def _make(sim: Simulation, classname: str, at: Vec, heading: float, keys: dict[str, str]) -> bool:
    """Says whether it is a creature. What cannot be made is a warning."""
    before = len(sim.state.creatures)
    try:
        spawn_at(sim, classname, at, heading, keys)
    except CommandError as error:
        log.warning("config/skirmish.toml: %s", error)
    return len(sim.state.creatures) > before


def _tip_off(sim: Simulation, man: Creature, quarry: Creature) -> None:
    here = sim.position(quarry)
    guess = ahead(here, direction(sim.random(man, "tip", 0.0, 360.0)), sim.random(man, "slip", 0.0, _ROUGHLY))
    alert(sim, man, guess if sim.nav.is_straight(here, guess) else here)


def _bring_back(sim: Simulation, man: Creature, quarry: Creature) -> None:
    """One who has been cut off from the player comes in again, while nobody is looking."""
    here = sim.position(man)
    if can_reach_player(sim, quarry, here) or not are_hidden(sim, np.array([here]))[0]:
        return
    for entrance in find_spawn_points(sim, quarry, 1):
        stop(sim, man)
        place(sim, man, entrance)


def _supply_places(sim: Simulation, player: Creature) -> list[Vec]:
    """Close together, a few steps from the player and in his view."""
    here = sim.position(player)
    places = sim.nav.places(here, here, 2 * _SUPPLIES_AT, 0.8, 3 * _SUPPLIES_AT).points
    places = places[are_in_view(sim, sim.eye(player), places + np.array((0.0, 0.0, 0.3)))]
    wanted = ahead(here, direction(player.command.heading), _SUPPLIES_AT)
    found: list[Vec] = [(x, y, z) for x, y, z in places.tolist() if sim.nav.is_straight(here, (x, y, z))]
    return sorted(found, key=lambda each: math.dist(each, wanted)) or [here]
