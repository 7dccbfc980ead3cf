"""A world's navmesh: loaded when it is first needed, and switched to suit its doors and walls.

Doors block the floor under them, and ladders and lifts are off-mesh links.
"""

import math
from collections.abc import Iterator
from itertools import product

import numpy as np

from mozu.core.arrays import Bools, Vec
from mozu.geometry.bvh import only_part
from mozu.geometry.capsules import sweep_capsule
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.level import Level
from mozu.nav.builder import load_navmesh
from mozu.nav.mesh import LinkKind
from mozu.nav.query import NavMeshQuery
from mozu.sim.angles import ahead
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.ladders import Ladder
from mozu.sim.layout.mover_tracks import MoverTrack
from mozu.sim.state.bodies import RADIUS, STANDING_HEIGHT, STEP_HEIGHT
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import GameState
from mozu.sim.state.route import SOLDIER

Crossing = tuple[Vec, Vec, LinkKind, float]
LADDER_TOLL, LIFT_TOLL = 4.0, 10.0  # metres of walking that it is worth to avoid them
LANDING = 0.8  # metres from a lift's edge or a ladder's top to where one waits or steps off
_NEAR_ENOUGH = 0.6  # metres from there to the mesh


def blocking_parts(layout: EntityLayout, entity_states: dict[int, EntityState], is_there: Bools) -> Bools:
    """For each part, whether it closes the floor that it was built on. A door that one can open does not."""
    bars = is_there.copy()
    for number, track in layout.tracks.items():
        if track.is_door and number in entity_states:
            is_locked = any(
                entity_states[leaf].is_locked for leaf in layout.groups[number] if leaf in entity_states
            )
            bars[track.part] &= is_locked and entity_states[number].state != "open"
    return bars


def off_mesh_links(layout: EntityLayout, collision: CollisionWorld, nav: NavMeshQuery) -> list[Crossing]:
    one_way = [link for ladder in layout.ladders for link in _up_ladder(ladder, nav)]
    for track in layout.tracks.values():
        if track.mover == "lift":
            stops = (list(_landings(track, travel, collision, nav)) for travel in (0.0, 1.0))
            one_way += [(low, high, LinkKind.LIFT, LIFT_TOLL) for low, high in product(*stops)]
    return one_way + [(end, start, gait, toll) for start, end, gait, toll in one_way]


def _up_ladder(ladder: Ladder, nav: NavMeshQuery) -> Iterator[Crossing]:
    foot = _on_mesh(nav, ladder.at(ladder.half_depth - LANDING, ladder.bottom), 1.2)
    head = _on_mesh(nav, ladder.at(ladder.half_depth + LANDING, ladder.top), STEP_HEIGHT)
    if foot and head:
        yield foot, head, LinkKind.LADDER, LADDER_TOLL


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


class Navigation:
    """It outlasts restarts and restores, so that neither loads the navmesh again."""

    def __init__(self, level: Level, layout: EntityLayout) -> None:
        self._level, self._layout = level, layout
        self._query: NavMeshQuery | None = None
        self._switched_for: tuple[GameState | None, int] = None, 0

    def query(self, state: GameState, collision: CollisionWorld) -> NavMeshQuery:
        if self._query is None:
            self._query = NavMeshQuery(load_navmesh(self._level, SOLDIER))
            self._query.add_off_mesh_links(off_mesh_links(self._layout, self._level.collision, self._query))
            self._query.build_hub_labels(self._level.start)
        if self._switched_for[0] is not state or self._switched_for[1] != state.nav_revision:
            is_there = collision.bvh.roots >= 0
            self._query.switch(
                bears=is_there, blocks=blocking_parts(self._layout, state.entity_states, is_there)
            )
            self._switched_for = state, state.nav_revision
        return self._query
