"""Taking a player out of the world, and bringing him back where no foe sees it."""

import math
from dataclasses import fields

import numpy as np

from mozu.core.arrays import F64, Vec
from mozu.core.linalg import norm
from mozu.sim.absence import stand_up
from mozu.sim.ai.spawn_points import OUTLINE, are_hidden_from
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.angles import wrapped
from mozu.sim.command import Command
from mozu.sim.joining import arm
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT
from mozu.sim.state.game import PLAYER_CLASS, PLAYER_HEALTH, Creature
from mozu.sim.state.pilot import Pilot
from mozu.sim.state.player import Player
from mozu.sim.story.dismissal import dismiss

_APART = 1.0  # metres from anybody
_TRAP_BERTH = 6.0  # and from anything that is about to go off
_LEEWAY = 0.8  # metres between a place on the navmesh and the floor
_SNUG = 0.05  # and of overlap with a wall
_FINEST, _MOST_ACROSS = (
    0.8,
    150,
)  # metres between the places of a search, and places from its start to its rim
_MOST_HIDEOUTS = 300
_TRAPS = ("waiting", "armed")
_HEAD = np.array((0.0, 0.0, 1.6))


def bench(sim: Simulation, player: Player) -> None:
    """Out of the world, with no death and no body, until he is respawned. His traps go with him."""
    dismiss(sim, sim.creature_of(player))
    player.is_frozen = False
    _clear_traps(sim, player)


def respawn(sim: Simulation, player: Player, feet: Vec, heading: float) -> None:
    """Whole, and with his loadout. He keeps his name, id, team and score; his corpse and traps are gone."""
    state, old = sim.state, sim.creature_of(player)
    contest, heading = state.rules.contest, wrapped(heading)
    model = contest.models.get(old.team, old.model) if contest else old.model
    new = Creature(
        old.number, old.name, PLAYER_CLASS, model, PLAYER_HEALTH, Command(heading), old.team, old.id
    )
    new.pace = old.pace
    for field in fields(Creature):  # in place, as a hit that is under way may refer to him
        setattr(old, field.name, getattr(new, field.name))
    state.marks = [each for each in state.marks if each.target != old.number]
    player.is_use_pending, player.carried, player.watching = False, {}, None
    forget_plans(player)
    _clear_traps(sim, player)
    arm(sim, old, player)
    stand_up(sim, old, _floor_at(sim, feet), heading)


def forget_plans(player: Player) -> None:
    """The bot begins each life afresh."""
    player.errand = None
    if pilot := player.pilot:
        player.pilot = Pilot(pilot.manner, pilot.until, log=pilot.log)


def unseen_places(sim: Simulation, places: F64, eyes: list[Vec], most: int) -> list[int]:
    """The first rows at which no part of a man would show to any of the eyes, and he could safely stand."""
    state = sim.state
    is_left = _gaps(places, [sim.position(each) for each in sim.living()]) > _APART
    live = [
        row
        for row, obj in enumerate(state.physics_objects)
        if obj.state in (*_TRAPS, "ticking", "tripped") and sim.catalog.weapons[obj.weapon].blast
    ]
    is_left &= _gaps(places, state.spheres["position"][live]) > _TRAP_BERTH
    for eye in eyes:  # one ray rules out most
        if is_left.any():
            is_left[is_left] = ~are_in_view(sim, eye, places[is_left] + _HEAD)
    starts, found = np.repeat(np.reshape(eyes, (-1, 3)), len(OUTLINE), axis=0), list[int]()
    for row in np.flatnonzero(is_left).tolist():
        feet = _footing(sim, tuple(places[row].tolist()))
        if feet and not (eyes and are_in_view(sim, starts, np.tile(feet + OUTLINE, (len(eyes), 1))).any()):
            found.append(row)
        if len(found) == most:
            break
    return found


def hideouts(sim: Simulation, start: Vec, furthest: float, eyes: list[Vec], most: int) -> list[Vec]:
    """As `unseen_places`, of all the floor within a walk of the start. The furthest from them first."""
    floor = sim.nav.places(start, start, furthest, max(_FINEST, furthest / _MOST_ACROSS), furthest).points
    floor = floor[are_hidden_from(sim, eyes, floor)]
    floor = floor[np.argsort(-_gaps(floor, eyes), kind="stable")[:_MOST_HIDEOUTS]]
    places: list[Vec] = [tuple(each) for each in floor.tolist() if not sim.nav.is_risky(each)]
    return [places[row] for row in unseen_places(sim, np.reshape(places, (-1, 3)), eyes, most)]


def _footing(sim: Simulation, place: Vec) -> Vec | None:
    """Where `respawn` would put him. None if a lift has left the place, or a crate has come."""
    feet = _floor_at(sim, place)
    is_near = math.dist(feet, place) < _LEEWAY
    return feet if is_near and sim.level.collision.has_room(feet, RADIUS, STANDING_HEIGHT, _SNUG) else None


def _floor_at(sim: Simulation, place: Vec) -> Vec:
    """The navmesh may lie a little under a slope."""
    return floor_beneath(sim.level.collision, (place[0], place[1], place[2] + _LEEWAY / 2))


def _gaps(places: F64, others: F64 | list[Vec]) -> F64:
    """From each place to the nearest of the others."""
    gaps: F64 = norm(places[:, None] - np.reshape(others, (1, -1, 3))).min(axis=1, initial=np.inf)
    return gaps


def _clear_traps(sim: Simulation, player: Player) -> None:
    for row, obj in enumerate(sim.state.physics_objects):
        if obj.owner == player.number and obj.state in _TRAPS:
            obj.state, sim.state.spheres["is_inert"][row] = "removed", True
