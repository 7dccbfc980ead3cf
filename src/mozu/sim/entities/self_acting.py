"""Doors, buttons and lifts that need no `+use`: those that feel who comes near, and those that are shot."""

import numpy as np

from mozu.level.volumes import touching
from mozu.sim.clock import ticks
from mozu.sim.entities.movers import activate_mover, announce, is_locked, send
from mozu.sim.entities.targets import show_message
from mozu.sim.layout.mover_tracks import STARTS_OPEN, TOGGLES
from mozu.sim.simulation import EntityDamage, Simulation
from mozu.sim.state.bodies import QUAKE_HALF_WIDTH
from mozu.sim.state.entities import GONE
from mozu.sim.state.game import Creature
from mozu.sim.story.keys import can_unlock, try_key

DOOR_FIELD = np.array([1.9, 1.9, 0.25])  # metres round a door within which it opens
_CONTACT = np.array([0.05, 0.05, 0.05])
_BODY = np.array([QUAKE_HALF_WIDTH, QUAKE_HALF_WIDTH, 0.0])
_ABOARD = 0.28  # metres inside a lift's edge
_LINGERING = ticks(1.0)  # that a lift stays up after its rider has left


def touch_movers(sim: Simulation) -> None:
    layout, bodies = sim.layout, sim.state.bodies
    if not layout.touched:
        return
    is_about = bodies["is_solid"] & ~bodies["is_flying"]
    is_astir = np.asarray(bodies["velocity"].any(axis=1))  # or a monster would open the door that hides him
    is_astir[[each.number for each in sim.state.players]] = True
    rows = np.flatnonzero(is_about & is_astir)
    near: dict[int, list[Creature]] = {}
    for row, numbers in layout.movers_near_each(bodies["position"][rows], 2.5).items():
        for number in numbers:
            near.setdefault(number, []).append(sim.state.creatures[rows[row]])
    for number in layout.touched:
        entity_state = sim.state.entity_states[number]
        if (number in near or entity_state.inside) and entity_state.state not in GONE:
            _feel(sim, number, sorted(near.get(number, ()), key=sim.position))


def _feel(sim: Simulation, number: int, near: list[Creature]) -> None:
    track, entity_state = sim.layout.tracks[number], sim.state.entity_states[number]
    players = [each for each in near if each.is_player]
    before, entity_state.inside = entity_state.inside, {}
    if track.mover == "lift":
        for rider in filter(lambda each: _is_in_shaft(sim, number, each), players):
            _carry(sim, number, rider)
    elif track.is_door and not is_locked(sim, number):
        comer = next((each for each in near if _is_in_field(sim, number, each)), None)
        if comer and not (track.flags & TOGGLES and entity_state.state in ("opening", "open")):
            send(sim, number, not track.flags & STARTS_OPEN, comer)
    elif entity_state.state == "closed":
        for player in filter(lambda each: _touches(sim, number, each), players):
            entity_state.inside[player.number] = before.get(player.number, sim.state.tick)
            if not is_locked(sim, number):
                activate_mover(sim, number, player)
            elif player.number not in before or can_unlock(sim, number, player):
                _knock(sim, number, player)


def _knock(sim: Simulation, number: int, player: Creature) -> None:
    """At one that is locked."""
    if try_key(sim, number, player):
        activate_mover(sim, number, player)
    elif sim.level.entities[number].keys.get("message") and sim.state.entity_states[number].since < 0:
        announce(sim, number, "locked")
        show_message(sim, number)


def _carry(sim: Simulation, number: int, rider: Creature) -> None:
    entity_state = sim.state.entity_states[number]
    if entity_state.state == "closed" and not entity_state.is_locked:
        send(sim, number, True, rider)
    elif entity_state.state == "open" and entity_state.due is not None:
        entity_state.due = sim.state.tick + _LINGERING


def _is_in_shaft(sim: Simulation, number: int, creature: Creature) -> bool:
    """On the deck, or over it."""
    track, feet = sim.layout.tracks[number], sim.position(creature)
    deck = track.high[2] + track.shift[2] * sim.state.entity_states[number].travel
    return -0.3 < feet[2] - deck < 0.3 and all(
        abs(feet[axis] - track.middle[axis]) < max((track.high[axis] - track.low[axis]) / 2 - _ABOARD, 0.5)
        for axis in (0, 1)
    )


def _box_of(sim: Simulation, creature: Creature) -> tuple[np.ndarray, np.ndarray]:
    body = sim.state.bodies[creature.number]
    return body["position"] - _BODY, body["position"] + _BODY + (0.0, 0.0, body["height"])


def _is_in_field(sim: Simulation, number: int, creature: Creature) -> bool:
    track, (low, high) = sim.layout.tracks[number], _box_of(sim, creature)
    return bool(((low <= track.high + DOOR_FIELD) & (high >= track.low - DOOR_FIELD)).all())


def _touches(sim: Simulation, number: int, creature: Creature) -> bool:
    """Where it was built."""
    surfaces, (low, high) = sim.level.brush_surfaces, _box_of(sim, creature)
    own = np.flatnonzero((surfaces.brush_entities == number) & surfaces.brushes.has_volume)
    return bool(touching(surfaces.brushes, own, (low - _CONTACT)[None], (high + _CONTACT)[None]).any())


def damage_mover(sim: Simulation, hit: EntityDamage) -> None:
    """A handler of the entities' hit chain. `health` counts the damage that it has taken."""
    track, entity_state = sim.layout.tracks.get(hit.entity), sim.state.entity_states.get(hit.entity)
    if track and entity_state and track.shot and entity_state.state == track.rest:
        entity_state.health += hit.damage
        if entity_state.health >= track.shot:
            entity_state.health = 0.0
            activate_mover(sim, hit.entity, hit.by)
