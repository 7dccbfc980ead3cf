"""The ways that no floor shows: ladders, lifts, and buttons that open locked doors."""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from mozu.core.arrays import Vec
from mozu.geometry.bvh import only_part
from mozu.geometry.capsules import sweep_capsule
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.level import Level
from mozu.nav.mesh import LinkKind
from mozu.nav.query import NavMeshQuery, OffMeshLink
from mozu.sim.angles import ahead
from mozu.sim.clock import TICK
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.ladders import Ladder
from mozu.sim.layout.mover_tracks import TOGGLES, MoverTrack
from mozu.sim.state.bodies import EYE_BELOW_TOP, RADIUS, STANDING_HEIGHT, STEP_HEIGHT

LADDER_TOLL, LIFT_TOLL, BUTTON_TOLL = 4.0, 10.0, 8.0  # metres of walking that it is worth to avoid them
LANDING = 0.8  # metres from a lift's edge or a ladder's top to where one waits or steps off
_NEAR_ENOUGH = 0.6  # metres from there to the mesh
PRESSED_FROM = 1.8  # metres from the eye
_HURRYING = 2.0  # m/s at which anybody gets from a button to its door
BLOCKERS_PER_PART = 2  # switches of the navmesh: at home, and at its far end


def off_mesh_links(layout: EntityLayout, collision: CollisionWorld, nav: NavMeshQuery) -> list[OffMeshLink]:
    """A lift that rises under whoever steps onto it is no way down."""
    first_switch = BLOCKERS_PER_PART * len(collision.bvh.roots)  # of the entities'
    one_way = [
        link._replace(blocker=ladder.entity and first_switch + ladder.entity)
        for ladder in layout.ladders
        for link in _up_ladder(ladder, collision, nav)
    ]
    only_up: list[OffMeshLink] = []
    for number, track in layout.tracks.items():
        if track.mover == "lift":
            stops = (list(_landings(track, travel, collision, nav)) for travel in (0.0, 1.0))
            switch = first_switch + number if number in layout.fickle_lifts else 0
            links = [
                OffMeshLink(low, high, LinkKind.LIFT, LIFT_TOLL, switch) for low, high in product(*stops)
            ]
            (only_up if track.is_touched else one_way).extend(links)
    return one_way + [link._replace(start=link.end, end=link.start) for link in one_way] + only_up


def _up_ladder(ladder: Ladder, collision: CollisionWorld, nav: NavMeshQuery) -> Iterator[OffMeshLink]:
    foot = _on_mesh(nav, ladder.at(ladder.half_depth - LANDING, ladder.bottom), 1.2)
    head = _on_mesh(nav, ladder.at(ladder.half_depth + LANDING, ladder.top), STEP_HEIGHT)
    if foot and head and _is_open_above(ladder, collision):
        yield OffMeshLink(foot, head, LinkKind.LADDER, LADDER_TOLL)


def _is_open_above(ladder: Ladder, collision: CollisionWorld) -> bool:
    """One that runs into a ceiling or the sky does not lead to its upper side. A trapdoor may open."""
    low = max(ladder.bottom + RADIUS, ladder.top - STANDING_HEIGHT)
    starts = np.array([ladder.at(side * ladder.half_depth - RADIUS, low) for side in (1.0, -1.0)])
    ends = starts + np.array((0.0, 0.0, ladder.top + RADIUS - low))
    hits = cast_rays(only_part(collision.bvh, 0), starts, ends, int(CollisionMask.CREATURES))
    return bool((hits.triangles < 0).any())


def _landings(
    track: MoverTrack, travel: float, collision: CollisionWorld, nav: NavMeshQuery
) -> Iterator[Vec]:
    """Beside the deck at one of its stops, wherever nothing is in between."""
    x, y, _ = track.middle
    deck, half = (x, y, track.high[2] + track.shift[2] * travel), np.subtract(track.high, track.low) / 2
    knee, head = ((x, y, deck[2] + up) for up in (STEP_HEIGHT + RADIUS, STANDING_HEIGHT - RADIUS))
    for axis, sign in product((0, 1), (-1.0, 1.0)):
        way = (sign, 0.0, 0.0) if axis == 0 else (0.0, sign, 0.0)
        place = _on_mesh(nav, ahead(deck, way, float(half[axis]) + LANDING), STEP_HEIGHT)
        if place is None:
            continue
        motion = place[0] - x, place[1] - y, 0.0
        if not sweep_capsule(
            only_part(collision.bvh, 0), knee, head, RADIUS, motion, int(CollisionMask.CREATURES)
        ):
            yield place


def _on_mesh(nav: NavMeshQuery, point: Vec, rise: float) -> Vec | None:
    place = nav.nearest(point)
    is_near = place and math.dist(place[:2], point[:2]) <= _NEAR_ENOUGH and abs(place[2] - point[2]) <= rise
    return place if is_near else None


def button_links(layout: EntityLayout, level: Level, nav: NavMeshQuery) -> list[OffMeshLink]:
    """From before each button to both sides of its locked doors, where one would get there in time.

    It leaves the switches as it last needed them.
    """
    links, parts = [], len(level.collision.bvh.roots)
    for number, wiring in layout.buttons.items():
        stand = _before_button(level, number, layout.tracks[number], nav) if wiring.locked_doors else None
        if stand is None:
            continue
        is_shut = np.zeros(BLOCKERS_PER_PART * parts + len(level.entities), np.bool_)
        for other, track in layout.tracks.items():
            is_locked = track.is_door and level.entities[other].number("locked", 0.0)
            is_shut[track.part] = bool(is_locked) and other not in wiring.movers
        nav.switch(bears=np.ones(BLOCKERS_PER_PART * parts, np.bool_), blocks=is_shut)
        for door in (layout.tracks[each] for each in wiring.locked_doors):
            stays = math.inf if door.wait is None or door.flags & TOGGLES else door.wait * TICK
            for side in _beside_door(door, nav):
                way = nav.path(stand, side, one_way=False)
                if way.found and way.length < stays * _HURRYING:
                    toll = way.length - math.dist(stand, side) + BUTTON_TOLL
                    links.append(
                        OffMeshLink(stand, side, LinkKind.BUTTON, toll, BLOCKERS_PER_PART * parts + number)
                    )
    return links


def _before_button(level: Level, number: int, track: MoverTrack, nav: NavMeshQuery) -> Vec | None:
    """The nearest floor from which it shows within arm's reach."""
    places = []
    for way in ((1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (-1.0, 0.0, 0.0), (0.0, -1.0, 0.0)):
        if place := nav.nearest(ahead(track.middle, way, LANDING)):
            eye = ahead(place, (0.0, 0.0, 1.0), STANDING_HEIGHT - EYE_BELOW_TOP)
            wall = level.collision.trace(eye, track.middle, CollisionMask.BULLETS)
            if math.dist(eye, track.middle) < PRESSED_FROM and (wall is None or wall.entity == number):
                places.append(place)
    return min(places, key=lambda each: math.dist(each, track.middle), default=None)


def _beside_door(door: MoverTrack, nav: NavMeshQuery) -> Iterator[Vec]:
    width, depth = door.high[0] - door.low[0], door.high[1] - door.low[1]
    across, sill = (1.0, 0.0, 0.0) if width < depth else (0.0, 1.0, 0.0), (*door.middle[:2], door.low[2])
    for sign in (-1.0, 1.0):
        if place := _on_mesh(nav, ahead(sill, across, sign * (min(width, depth) / 2 + LANDING)), 1.2):
            yield place
