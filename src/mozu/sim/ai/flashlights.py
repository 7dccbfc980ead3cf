"""Flashlights and searchlights: the players' switch, and when a soldier works his."""

from mozu.sim.ai.soldier import Soldier, whose_turn
from mozu.sim.ai.visibility import INDOORS, steady_light
from mozu.sim.clock import ticks
from mozu.sim.command import Control
from mozu.sim.events import Flashlight
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import ENEMY_TEAM, Creature

_PONDERING = ticks(0.5)
_ON_THE_BEAT = ("patrol", "return")
_SEARCHING = ("search", "chase", "roll_call")
_PUTS_IT_AWAY = (
    "idle",
    "scripted",
    "goto",
    "cover",
    "reload",
    "flank",
    "flee",
    "detour",
    "retreat",
    "regroup",
    "siege",
)


def switch_flashlight(sim: Simulation, creature: Creature, is_on: bool) -> None:
    if is_on != creature.is_flashlight_on:
        creature.is_flashlight_on = is_on
        sim.state.tactics.lights.clear()
        sim.emit(Flashlight(creature.name, is_on, creature.number, creature.id))


def obey_flashlight(sim: Simulation, creature: Creature) -> None:
    if creature.command.pressed & Control.FLASHLIGHT:
        switch_flashlight(sim, creature, not creature.is_flashlight_on)


def work_players_flashlights(sim: Simulation) -> None:
    for creature in sim.living_players():
        obey_flashlight(sim, creature)


def use_flashlights(sim: Simulation, soldiers: list[Soldier]) -> None:
    for soldier in whose_turn(soldiers, _PONDERING):
        switch_flashlight(sim, soldier.me, _wants_light(soldier))


def _wants_light(soldier: Soldier) -> bool:
    """In a fight he leaves it as it is, unless he is trying not to be seen. The player's friends go dark."""
    me, state, use = soldier.me, soldier.mind.state, soldier.kind.beam.use
    if me.role and me.role.held & Control.FLASHLIGHT:
        return True
    if use != "search":
        return use == "always"
    if me.team != ENEMY_TEAM or not me.guns or me.gesture == "hands_up" or state in _PUTS_IT_AWAY:
        return False
    if soldier.sim.level.sky.is_night:
        return me.is_flashlight_on or state in (*_ON_THE_BEAT, *_SEARCHING)
    if state in _SEARCHING:
        return steady_light(soldier.sim, soldier.eye) <= INDOORS
    return me.is_flashlight_on and state not in _ON_THE_BEAT
