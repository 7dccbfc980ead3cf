"""Men who have been called for come in one by one, and never before a player's eyes."""

import logging
import math

import numpy as np

from mozu.core.arrays import Vec
from mozu.core.errors import CommandError
from mozu.sim.ai.alarm import entrances
from mozu.sim.ai.alertness import SHAKEN, grow_wary
from mozu.sim.ai.orders import alert
from mozu.sim.ai.spawn_points import are_hidden, find_spawn_points
from mozu.sim.angles import angles_towards
from mozu.sim.clock import ticks
from mozu.sim.factory import spawn_at
from mozu.sim.simulation import Simulation
from mozu.sim.state.mind import Relief

BETWEEN_MEN = ticks(1.0)
_ROOM = 0.8  # metres round an entrance that must be empty
log = logging.getLogger(__name__)


def bring_reinforcements(sim: Simulation) -> None:
    tactics, now = sim.state.tactics, sim.state.tick
    if not tactics.reliefs or sim.state.status != "playing" or sim.state.story.scene:
        return
    for relief in tactics.reliefs:
        if relief.count and now >= relief.due:
            relief.due = now + BETWEEN_MEN
            if _is_cut_off(sim, relief):
                relief.count = 0
            elif place := _way_in(sim, relief):
                _bring(sim, relief, place)
    tactics.reliefs = [each for each in tactics.reliefs if each.count]


def _is_cut_off(sim: Simulation, relief: Relief) -> bool:
    """Their entrance has been removed."""
    ways_in = (sim.level.entities[number].position for number in entrances(sim, "sent"))
    return relief.entrance is not None and relief.entrance not in ways_in


def _way_in(sim: Simulation, relief: Relief) -> Vec | None:
    if (entrance := relief.entrance) is None:
        players = sorted(sim.living_players(), key=lambda each: math.dist(sim.position(each), relief.goal))
        return next(iter(find_spawn_points(sim, players[0], 1)), None) if players else None
    is_taken = any(math.dist(sim.position(each), entrance) < _ROOM for each in sim.living())
    return None if is_taken or not are_hidden(sim, np.array([entrance]))[0] else entrance


def _bring(sim: Simulation, relief: Relief, place: Vec) -> None:
    relief.count, last_id = relief.count - 1, sim.state.last_id
    try:
        sim.catalog.enemy(relief.classname)
        spawn_at(
            sim, relief.classname, place, angles_towards(place, relief.goal)[0], {"weapon": relief.weapon}
        )
    except CommandError as error:
        relief.count = 0
        log.warning("reinforcements cannot come: %s", error)
        return
    if (man := sim.state.made_since(last_id)) and man.mind:
        alert(sim, man, relief.goal)
        grow_wary(man.mind, SHAKEN)
        man.mind.reinforcements = sim.catalog.enemy(relief.classname).reinforcements  # or it would never end
