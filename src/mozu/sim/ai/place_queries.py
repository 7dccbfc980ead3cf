"""Places that a script asks for on a level that it has never seen: to stand in, to hide in, and rooms."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.linalg import norm
from mozu.sim.ai.soldier import above
from mozu.sim.ai.spawn_points import are_hidden, are_hidden_from
from mozu.sim.ai.tactical_queries import Candidates, best_cover
from mozu.sim.ai.visibility import are_in_view, is_roofed
from mozu.sim.angles import ahead, direction
from mozu.sim.rng import hashed_random
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.rooms import Room, find_room

_FINEST = 0.8  # metres between the places of a survey
_ENOUGH = 400  # places; a survey that has fewer is made again, finer
_MOST_TRIES = 1500  # of places, for one answer
_ROOM_SPACING = 1.5  # metres between the places that are tried for rooms
_ELBOW_ROOM = 1.2  # metres from anybody
_ANKLES = 0.3  # metres above the floor
_SAME_ROOM = 2.0  # metres from one of its places
_ALL_ROUND = [direction(45.0 * turn) for turn in range(8)]


@dataclass(frozen=True, slots=True)
class Wish:
    """What is wanted of some places. Lengths are metres; `nearest` and `furthest` are on foot."""

    count: int
    nearest: float
    furthest: float
    apart: float
    clearance: float
    near: Vec | None
    is_spread: bool
    is_straight: bool
    is_hidden: bool  # from every player
    hidden_from: Vec | None  # an eye
    seen_from: Vec | None  # likewise
    is_indoors: bool | None


def find_places(sim: Simulation, start: Vec, wish: Wish) -> list[Vec]:
    """With a way there and back, harmless, and with nobody in them."""
    survey = _survey(sim, start, wish.furthest)
    points = survey.points[survey.walks >= wish.nearest]
    for creature in sim.living():
        points = points[norm(points - sim.position(creature), axis=1) > _ELBOW_ROOM]
    if wish.seen_from:
        points = points[are_in_view(sim, wish.seen_from, points + np.array((0.0, 0.0, _ANKLES)))]
    if wish.hidden_from:
        points = points[are_hidden_from(sim, [wish.hidden_from], points)]
    if wish.is_hidden:
        points = points[are_hidden(sim, points)]
    costs = norm(points - wish.near, axis=1) if wish.near else _lots(sim, len(points))
    gaps, found = np.full(len(points), np.inf), list[Vec]()
    for _ in range(_MOST_TRIES):
        is_left = gaps >= max(wish.apart, 1e-3)
        if len(found) == wish.count or not is_left.any():
            break
        row = int(np.where(is_left, -gaps if wish.is_spread and found else costs, np.inf).argmin())
        place: Vec = tuple(points[row].tolist())
        if _will_do(sim, start, place, wish):
            found.append(place)
            gaps = np.minimum(gaps, norm(points - place, axis=1))
        gaps[row] = 0.0
    return found


def find_cover_from(sim: Simulation, start: Vec, foe: Vec, within: float) -> Vec | None:
    """As a soldier would choose it. `foe` is on the floor."""
    survey = _survey(sim, start, within)
    for there in map(sim.position, sim.living()):
        if math.dist(there, start) > 0.1:
            survey = survey.only(survey.distances(there) > _ELBOW_ROOM)
    survey = survey.only(np.array([not sim.nav.is_risky(each) for each in survey.points.tolist()], np.bool_))
    return best_cover(sim, survey, foe, math.dist(start, foe), partial(_shows, sim))


def room_at(sim: Simulation, place: Vec, start: Vec) -> Room | None:
    """As one who comes from the start finds it. Without a doorway there is none."""
    path = sim.nav.path(start, place)
    room = find_room(sim, path) if path.found and len(path.points) > 1 else None
    return room if room and room.doorway else None


def find_rooms(sim: Simulation, start: Vec, furthest: float) -> Iterator[Room]:
    """All those with roofs. Every roofed place is tried, unless it is in or beside one that has been."""
    everywhere = sim.nav.places(start, start, furthest, _ROOM_SPACING, furthest).points
    points = everywhere[
        np.array([is_roofed(sim, above(each, 1.0)) for each in everywhere.tolist()], np.bool_)
    ]
    is_left, found = np.ones(len(points), np.bool_), np.zeros((0, 3))
    tries = [(start, tuple(each)) for each in everywhere[-1:].tolist()]  # his own, as one comes home to it
    while tries or is_left.any():
        place, outside = (
            tries.pop() if tries else (tuple(points[np.flatnonzero(is_left)[-1]].tolist()), start)
        )
        room = room_at(sim, place, outside)
        is_left &= ~_are_beside(sim, points, is_left, [place], _SAME_ROOM if room else 2 * _SAME_ROOM)
        is_left &= norm(points - place, axis=1) > 0.0
        if room:
            is_left &= ~_are_beside(sim, points, is_left, room.places, _SAME_ROOM)
            is_known = _are_beside(sim, found, np.ones(len(found), np.bool_), [room.middle], _SAME_ROOM).any()
            if not is_known and is_roofed(sim, above(room.middle, 1.0)):
                found = np.vstack([found, room.middle, *room.places])
                yield room


def _are_beside(sim: Simulation, points: F64, among: Bools, places: list[Vec], within: float) -> Bools:
    """Near one of the places, with no wall between."""
    is_beside = np.zeros(len(points), np.bool_)
    for place in places:
        for row in np.flatnonzero(among & ~is_beside & (norm(points - place, axis=1) < within)).tolist():
            is_beside[row] = sim.nav.is_straight(place, points[row].tolist())
    return is_beside


def _survey(sim: Simulation, start: Vec, furthest: float) -> Candidates:
    spacing = furthest / 16
    while True:
        places = sim.nav.places(start, start, furthest, max(spacing, _FINEST), furthest)
        if len(places.costs) >= _ENOUGH or spacing <= _FINEST:
            return Candidates(places.points, places.costs)
        spacing /= 2.5


def _lots(sim: Simulation, count: int) -> F64:
    """Others each time, though it is asked twice in a tick."""
    state = sim.state
    state.lots_drawn += 1
    return np.array([hashed_random(state.seed, state.lots_drawn, row, "place") for row in range(count)])


def _will_do(sim: Simulation, start: Vec, place: Vec, wish: Wish) -> bool:
    nav = sim.nav
    if nav.is_risky(place) or (wish.is_straight and not nav.is_straight(start, place)):
        return False
    if wish.is_indoors is not None and is_roofed(sim, above(place, 1.0)) != wish.is_indoors:
        return False
    return not wish.clearance or all(
        nav.is_straight(place, ahead(place, way, wish.clearance)) for way in _ALL_ROUND
    )


def _shows(sim: Simulation, survey: Candidates, height: float, point: Vec) -> Bools:
    return are_in_view(sim, survey.points + np.array((0.0, 0.0, height)), point)
