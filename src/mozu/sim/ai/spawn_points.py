"""Where attackers may come in: out of the players' sight, with a way to walk to one of them."""

import math
from itertools import product

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import matmul, norm
from mozu.core.strictmath import cos
from mozu.sim.ai.visibility import are_in_view
from mozu.sim.angles import ahead, direction
from mozu.sim.simulation import Simulation
from mozu.sim.state.game import Creature

NEAREST, LIKED = 8.0, 30.0  # metres from the player, on foot
BEHIND = 115.0  # degrees from his look, beyond which no screen shows anything
_SURVEYS = (45.0, 120.0)  # metres round him, tried in turn
_APART = 1.2  # metres from anybody
_MOST_PATHS = 10
_OVERLOOKING, _LEAST_GROUND, _MOST_GROUNDS = 40.0, 20.0, 4  # metres from him, and m² within them
OUTLINE = np.array(
    [(x, y, z) for x, y in ((0.6, 0), (-0.6, 0), (0, 0.6), (0, -0.6)) for z in (0.2, 1.0, 1.9)]
)
OUTLINE = np.vstack([OUTLINE, [(0.0, 0.0, z) for z in (0.1, 0.5, 0.9, 1.3, 1.6, 1.9)]])


def find_spawn_points(sim: Simulation, player: Creature, count: int) -> list[Vec]:
    """Up to so many, close together. Only where he can see every place do they come from behind his back."""
    here = sim.position(player)
    if found := _find_from(sim, player, here, count):
        return found
    # He is down a pit or up a tower, so they come on the ground that is nearest to it.
    grounds = sim.nav.regions_near(here, _OVERLOOKING, _LEAST_GROUND)
    brinks = [each for each in grounds if not sim.nav.path(here, each, one_way=False).found][:_MOST_GROUNDS]
    return next(filter(None, (_find_from(sim, player, each, count) for each in brinks)), [])


def _find_from(sim: Simulation, player: Creature, start: Vec, count: int) -> list[Vec]:
    here = sim.position(player)
    for radius in _SURVEYS:
        survey = sim.nav.places(start, here, radius, radius / 22, radius * 1.6)
        whims = (np.arange(len(survey.costs)) * 0.618 + sim.random(player, "entrance")) % 1.0
        is_far = norm(survey.points - here, axis=1) > NEAREST
        order = np.argsort(np.abs(survey.costs - LIKED) + 25.0 * whims, kind="stable")
        places = survey.points[order[is_far[order]]]
        hidden = places[are_hidden(sim, places)]
        if found := _group(sim, player, hidden, count):
            return found
    is_behind = np.ones(len(places), np.bool_)
    for each in sim.living_players():
        is_behind &= _are_behind(sim, each, places)
    return [] if len(hidden) else _group(sim, player, places[is_behind], count)


def are_hidden(sim: Simulation, places: F64) -> Bools:
    """Whether no part of a man at each would show to any player, even if he stood up or leaned a little."""
    return are_hidden_from(sim, [eye for each in sim.living_players() for eye in eyes_of(sim, each)], places)


def eyes_of(sim: Simulation, watcher: Creature) -> list[Vec]:
    """Where they are, and where they would be if he stood up and leaned."""
    return [sim.eye(watcher), *eyes_at(sim.position(watcher), watcher.command.heading)]


def eyes_at(feet: Vec, heading: float = 0.0) -> list[Vec]:
    return [ahead((*feet[:2], feet[2] + 1.7), direction(heading + 90.0), side) for side in (-0.3, 0.3)]


def are_hidden_from(sim: Simulation, eyes: list[Vec], places: F64) -> Bools:
    is_hidden = np.ones(len(places), np.bool_)
    for eye, offset in product(eyes, OUTLINE[::-1]):
        if is_hidden.any():
            is_hidden[is_hidden] = ~are_in_view(sim, eye, places[is_hidden] + offset)
    return is_hidden


def can_reach_player(sim: Simulation, player: Creature, place: Vec) -> bool:
    """Or a brink from which he shows, for a man takes no drop that he cannot come back from."""
    here = sim.position(player)
    path = sim.nav.path(place, here, one_way=False)
    if path.found or not path.points:
        return path.found
    end = path.points[-1]
    is_in_view = are_in_view(sim, (*end[:2], end[2] + 1.6), sim.eye(player))[0]
    return math.dist(end, here) < _OVERLOOKING and bool(is_in_view)


def _are_behind(sim: Simulation, player: Creature, places: F64) -> Bools:
    offsets = (places - sim.position(player))[:, :2]
    along = matmul(offsets, direction(player.command.heading)[:2])
    return along < norm(offsets, axis=1) * cos(math.radians(BEHIND))


def _group(sim: Simulation, player: Creature, places: F64, count: int) -> list[Vec]:
    """The first that will do, and then those nearest to it."""
    taken, found = [sim.position(each) for each in sim.living()], list[Vec]()
    for _ in range(_MOST_PATHS):
        others = np.reshape([*taken, *found], (-1, 3))
        places = places[norm(places[:, None] - others, axis=2).min(axis=1, initial=np.inf) > _APART]
        if len(found) == count or not len(places):
            break
        row = norm(places - found[0], axis=1).argmin() if found else 0
        place: Vec = tuple(places[row].tolist())
        is_joined = can_reach_player(sim, player, place) or sim.nav.path(place, sim.position(player)).found
        (found if is_joined and _is_harmless(sim, place) else taken).append(place)
    return found


def _is_harmless(sim: Simulation, place: Vec) -> bool:
    """Not in a fire, on a pad or in a teleporter."""
    return not sim.nav.is_risky(place)
