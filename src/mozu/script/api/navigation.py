"""Questions about the lie of the land, for scripts that must work on any level."""

import math
from typing import Annotated, Literal, TypedDict

import numpy as np
from msgspec import Meta

from mozu.core.arrays import Vec
from mozu.core.content.tables import Record
from mozu.core.errors import CommandError
from mozu.level.collision import CollisionMask
from mozu.script.api.call import DEAR, VERY_DEAR, Place, call
from mozu.script.api.names import Name, about
from mozu.sim.ai import spawn_points as spawning
from mozu.sim.ai.place_queries import Wish, find_cover_from, find_places, find_rooms, room_at
from mozu.sim.ai.soldier import above
from mozu.sim.ai.tactical_queries import COVER_WITHIN, EYES
from mozu.sim.ai.visibility import is_roofed
from mozu.sim.simulation import Simulation
from mozu.sim.squadmates.rooms import Room
from mozu.sim.state.player import FIRST_PLAYER
from mozu.sim.story.lookup import creature_named, entity_name, point_of, sight_point, the_creature

SURVEY, WHOLE_SURVEY = 250_000, 5_000_000  # work, as in call.py
Walk = Annotated[float, Meta(ge=0, le=2000)]
_STOPS = {"sight": CollisionMask.SIGHT, "bullets": CollisionMask.BULLETS, "bodies": CollisionMask.CREATURES}


class Wanted(Record, frozen=True):
    """What is wanted of a place."""

    nearest: Annotated[Walk, about("The least walk from the start, in metres.")] = 0.0
    furthest: Annotated[Walk, about("The longest walk from the start, in metres.")] = 40.0
    apart: Annotated[Walk, about("The least distance between two of them.")] = 1.2
    clearance: Annotated[float, Meta(ge=0, le=50), about("Metres of open floor all round.")] = 0.0
    near: Annotated[Place | None, about("Those nearest to this come first; else any may.")] = None
    spread: Annotated[bool, about("Each is as far from those before it as can be.")] = False
    straight: Annotated[bool, about("The walk from the start is a straight line.")] = False
    hidden: Annotated[bool, about("No part of a man there shows to any player.")] = False
    hidden_from: Annotated[Place | None, about("No part of a man there shows to one here.")] = None
    seen_from: Annotated[Place | None, about("A thing that lies there shows to a man here.")] = None
    indoors: Annotated[bool | None, about("Under a roof, or under the sky.")] = None


class Route(TypedDict):
    found: bool
    length: float
    points: list[Vec]


class Doorway(TypedDict):
    pos: Vec
    inward: Vec
    width: float
    door: str | None


class FoundRoom(TypedDict):
    middle: Vec
    corners: list[Vec]
    places: list[Vec]
    outside: list[Vec]
    walk: float
    doorway: Doorway | None


class Traced(TypedDict):
    pos: Vec
    normal: Vec
    distance: float
    material: str
    name: str | None


@call(VERY_DEAR, only_asks=True)
def path(sim: Simulation, start: Place, goal: Place, drops: bool = True) -> Route:
    """Gives whether a way on foot was `found`, its `length` and its `points`, which else end near by."""
    found = sim.nav.path(point_of(sim, start), point_of(sim, goal), one_way=drops)
    return {"found": found.found, "length": found.length, "points": found.points}


@call(only_asks=True)
def floor(sim: Simulation, place: Place) -> Vec | None:
    """Gives the nearest point on the navmesh, or nil if there is none."""
    return sim.nav.nearest(point_of(sim, place))


@call(only_asks=True)
def straight(sim: Simulation, start: Place, goal: Place) -> bool:
    """Says whether one can walk from the start to the goal in a straight line."""
    return sim.nav.is_straight(point_of(sim, start), point_of(sim, goal))


@call(SURVEY, only_asks=True)
def places(
    sim: Simulation, start: Place, count: Annotated[int, Meta(ge=1, le=200)], wanted: Wanted | None = None
) -> list[Vec]:
    """Gives up to so many free places to stand, with a way there from the start and a way back."""
    return find_places(sim, point_of(sim, start), _wish(sim, count, wanted or Wanted()))


@call(SURVEY, only_asks=True)
def place(sim: Simulation, start: Place, wanted: Wanted | None = None) -> Vec | None:
    """Gives one place as `game.places` does, or nil."""
    return next(iter(find_places(sim, point_of(sim, start), _wish(sim, 1, wanted or Wanted()))), None)


@call(SURVEY, only_asks=True)
def cover(
    sim: Simulation, start: Place, threat: Place, within: Annotated[float, Meta(gt=0, le=100)] = COVER_WITHIN
) -> Vec | None:
    """Gives a place near the start in which a crouching man is hidden from the threat, or nil."""
    return find_cover_from(sim, point_of(sim, start), point_of(sim, threat), within)


@call(VERY_DEAR, only_asks=True)
def hidden(sim: Simulation, place: Place) -> bool:
    """Says whether no part of a man who stood there would show to any player."""
    return bool(spawning.are_hidden(sim, np.array([point_of(sim, place)]))[0])


@call(only_asks=True)
def indoors(sim: Simulation, place: Place) -> bool:
    """Says whether there is a roof over it."""
    return is_roofed(sim, above(point_of(sim, place), 0.1))


@call(VERY_DEAR, only_asks=True)
def can_reach(sim: Simulation, start: Place, name: Name) -> bool:
    """Says whether a soldier at the start could walk to that creature, or to a brink that overlooks him."""
    return spawning.can_reach_player(sim, the_creature(sim, name), point_of(sim, start))


@call(SURVEY, only_asks=True)
def spawn_points(
    sim: Simulation, name: Name = FIRST_PLAYER, count: Annotated[int, Meta(ge=1, le=8)] = 1
) -> list[Vec]:
    """Gives up to so many places, close together and unseen, from which attackers can reach that creature."""
    return spawning.find_spawn_points(sim, the_creature(sim, name), count)


@call(SURVEY, only_asks=True)
def room(sim: Simulation, place: Place, start: Place = FIRST_PLAYER) -> FoundRoom | None:
    """Gives the room round a place, with the doorway by which one comes in from the start, or nil."""
    found = room_at(sim, point_of(sim, place), point_of(sim, start))
    return _told(sim, found, point_of(sim, start)) if found else None


@call(WHOLE_SURVEY, only_asks=True)
def rooms(sim: Simulation, start: Place = FIRST_PLAYER, furthest: Walk = 200.0) -> list[FoundRoom]:
    """Gives the roofed rooms that one can walk to from the start, the nearest first."""
    here = point_of(sim, start)
    found = [_told(sim, each, here) for each in find_rooms(sim, here, furthest)]
    return sorted(found, key=lambda each: each["walk"])


@call(DEAR, only_asks=True)
def trace(
    sim: Simulation, start: Place, goal: Place, stops: Literal["sight", "bullets", "bodies"] = "bullets"
) -> Traced | None:
    """Gives the `pos`, `normal`, `distance`, `material` and `name` of the first wall on a line, or nil."""
    hit = sim.level.collision.trace(sight_point(sim, start), sight_point(sim, goal), _STOPS[stops])
    if hit is None:
        return None
    return {
        "pos": hit.position,
        "normal": hit.normal,
        "distance": hit.distance,
        "material": hit.material,
        "name": entity_name(sim, hit.entity) if hit.entity > 0 else None,
    }


def _wish(sim: Simulation, count: int, wanted: Wanted) -> Wish:
    if wanted.nearest > wanted.furthest:
        raise CommandError(f"nearest is {wanted.nearest:g}, which is beyond furthest, {wanted.furthest:g}")
    return Wish(
        count,
        wanted.nearest,
        wanted.furthest,
        wanted.apart,
        wanted.clearance,
        None if wanted.near is None else point_of(sim, wanted.near),
        wanted.spread,
        wanted.straight,
        wanted.hidden,
        _eye_at(sim, wanted.hidden_from),
        _eye_at(sim, wanted.seen_from),
        wanted.indoors,
    )


def _eye_at(sim: Simulation, place: Place | None) -> Vec | None:
    """A creature's own, or else that of a man who stands there."""
    if isinstance(place, str) and (creature := creature_named(sim, place)):
        return sim.eye(creature)
    return None if place is None else above(point_of(sim, place), EYES)


def _told(sim: Simulation, room: Room, start: Vec) -> FoundRoom:
    doorway = room.doorway
    return {
        "middle": room.middle,
        "corners": room.corners,
        "places": sorted(room.places, key=lambda each: math.dist(each, room.middle)),
        "outside": room.stack,
        "walk": sim.nav.path(start, room.middle).length,
        "doorway": None
        if doorway is None
        else {
            "pos": doorway.middle,
            "inward": doorway.inward,
            "width": doorway.width,
            "door": None if doorway.door is None else entity_name(sim, doorway.door),
        },
    }
