"""Where a player is put who joins his comrades, and whether one can still get to them from where he is."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from mozu.core.arrays import Vec
from mozu.level.collision import CollisionMask
from mozu.sim.ai.spawn_points import are_hidden_from
from mozu.sim.angles import ahead, direction
from mozu.sim.movement.placement import floor_beneath
from mozu.sim.simulation import Simulation
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.game import Creature

_APART = 1.2  # metres from anybody else
_BEARINGS = (-135.0, 135.0, 180.0, -90.0, 90.0, -45.0, 45.0, 0.0)  # out of a comrade's way first
_RINGS = 12
_MOST_TRIED, _MOST_EYES = 20, 8
_SEEN_FROM = 80.0  # metres
_A_SHORT_WALK = 50.0
_AT_CLOSE_QUARTERS = 8.0


def comrades_of(sim: Simulation, team: str, but: Creature | None = None) -> list[Creature]:
    """The team's living players. Those come first beside whom it is best to appear."""
    state = sim.state

    def unfitness(creature: Creature) -> tuple[bool, bool]:
        return creature.number in state.wounded, not state.bodies["on_ground"][creature.number]

    found = (each for each in sim.living_players() if each.team == team and each is not but)
    return sorted(found, key=unfitness)


def free_floor(sim: Simulation, origin: Vec, heading: float) -> Vec:
    """The nearest on which nobody stands."""
    origin = floor_beneath(sim.level.collision, origin)
    return next(_free_floors(sim, origin, heading), origin)


def place_beside(sim: Simulation, origin: Vec, heading: float, team: str) -> Vec:
    """Of the free places nearby, the first that is harmless and hidden from the team's foes, if any is."""
    origin = floor_beneath(sim.level.collision, origin)
    places = list(islice(_free_floors(sim, origin, heading), _MOST_TRIED))
    if sim.state.tick:  # a level's start is safe, and its navmesh may never be needed
        places = [each for each in places if not sim.nav.is_risky(each)]
    foes = [each for each in _foes_of(sim, team) if math.dist(sim.position(each), origin) < _SEEN_FROM]
    if places and foes:
        eyes = sorted(map(sim.eye, foes), key=lambda eye: math.dist(eye, origin))[:_MOST_EYES]
        return places[int(np.argmax(are_hidden_from(sim, eyes, np.array(places))))]
    return places[0] if places else origin


def is_still_good(sim: Simulation, place: Vec, team: str, others: list[Vec]) -> bool:
    """Whether one who left from there can come back to it. His comrades are at `others`."""
    has_floor = math.dist(floor_beneath(sim.level.collision, place), place) < 2.0
    if not others:
        return has_floor
    is_overrun = any(math.dist(sim.position(foe), place) < _AT_CLOSE_QUARTERS for foe in _foes_of(sim, team))
    return has_floor and not is_overrun and not sim.nav.is_risky(place) and _is_with(sim, place, others)


def _is_with(sim: Simulation, place: Vec, others: list[Vec]) -> bool:
    """Whether any of them is a short walk away."""
    paths = (sim.nav.path(place, each) for each in others if math.dist(place, each) <= _A_SHORT_WALK)
    return any(path.found and path.length <= _A_SHORT_WALK for path in paths)


def _foes_of(sim: Simulation, team: str) -> list[Creature]:
    return [each for each in sim.living() if each.keeps_watch and each.team != team]


def _free_floors(sim: Simulation, origin: Vec, heading: float) -> Iterator[Vec]:
    taken = [sim.position(each) for each in sim.living()]
    for each in _floors_round(sim, origin, heading):
        if all(math.dist(each, other) >= _APART for other in taken):
            yield each


def _floors_round(sim: Simulation, origin: Vec, heading: float) -> Iterator[Vec]:
    """The nearest first, about as high as it, and with no wall between."""
    collision, waist = sim.level.collision, ahead(origin, (0.0, 0.0, 1.0), STEP_HEIGHT)
    yield origin
    for ring in range(1, _RINGS + 1):
        for bearing in _BEARINGS:
            above = ahead(waist, direction(heading + bearing), 1.25 * _APART * ring)
            if collision.has_room(above, RADIUS, STANDING_HEIGHT) and not collision.trace(
                waist, above, CollisionMask.CREATURES
            ):
                feet = floor_beneath(collision, above)
                if 0.0 < above[2] - feet[2] < 2 * STEP_HEIGHT:
                    yield feet
