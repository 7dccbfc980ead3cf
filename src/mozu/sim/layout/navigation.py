"""A world's navmesh: loaded when it is first needed, and switched to suit its doors and walls.

Doors and spawned things block the floor under them, and ladders, lifts and buttons are off-mesh links.
"""

import math
from collections.abc import Callable
from functools import cached_property

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.geometry.rigid import Transform
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.level import Level
from mozu.nav.mesh import LinkKind, NavMesh
from mozu.nav.obstacles import Obstacle, with_obstacles
from mozu.nav.query import NavMeshQuery
from mozu.sim.angles import ahead, angles_towards, direction
from mozu.sim.layout.both_stops import at_both_stops, placed
from mozu.sim.layout.buttons import is_free_to_press
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.layout.level_navmesh import load_navmesh, triangle_parts
from mozu.sim.layout.moved import is_away
from mozu.sim.layout.off_mesh_links import BLOCKERS_PER_PART, button_links, off_mesh_links
from mozu.sim.state.bodies import RADIUS
from mozu.sim.state.entities import EntityState
from mozu.sim.state.game import GameState, entity_id
from mozu.sim.state.route import SOLDIER

LedgeFinder = Callable[[CollisionWorld, Vec, float], object]  # from the feet and the heading
_BERTH = RADIUS - 0.03  # as the mesh keeps from walls
_LEAF_BERTH = 0.2  # a body slides along a leaf, and any more would shut a corridor that it opens into
_WIDE_DOORWAY = 2.0  # metres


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


def _climbable(mesh: NavMesh, collision: CollisionWorld, find_ledge: LedgeFinder) -> NavMesh:
    """The builder goes by a few rays. The rule by which bodies climb has the last word."""
    is_kept = mesh.links["gait"] != LinkKind.CLIMB
    for number in np.flatnonzero(~is_kept).tolist():
        (x, y, z), end = mesh.links["a"][number].tolist(), mesh.links["b"][number].tolist()
        heading = angles_towards((x, y, z), end)[0]
        stands = (ahead((x, y, z + 0.01), direction(heading), each) for each in (0.3, 0.0))
        is_kept[number] = any(find_ledge(collision, feet, heading) for feet in stands)
    if is_kept.all():
        return mesh
    removed = np.searchsorted(np.flatnonzero(~is_kept), mesh.first_links).astype(np.int32)
    return mesh._replace(links=mesh.links.compress(is_kept), first_links=mesh.first_links - removed)


def _far_ends(layout: EntityLayout, level: Level) -> list[Obstacle]:
    """Each door and lift where it stands when it is open. No door shuts its own doorway."""
    tracks = [each for each in layout.tracks.values() if each.mover != "button"]
    obstacles, parts = [], len(level.collision.bvh.roots)
    for track, corners in zip(tracks, _triangles_of(level, [each.part for each in tracks]), strict=True):
        moved = placed(corners, track, 1.0)
        is_tight = track.is_door and math.hypot(*track.shift[:2]) < _WIDE_DOORWAY
        berth, spares = _LEAF_BERTH if track.swing else _BERTH, track.part if is_tight else 0
        obstacles.append(Obstacle(moved, parts + track.part, berth, spares))
    return obstacles


def _triangles_of(level: Level, parts: list[int]) -> list[F64]:
    """Those that stop a creature. A BVH's slots go part after part."""
    if not parts:
        return []
    bvh = level.collision.bvh
    solid = np.flatnonzero(bvh.kinds & int(CollisionMask.CREATURES))
    owners = triangle_parts(level)[solid]
    spans = [slice(*ends) for ends in np.searchsorted(owners, [(each, each + 1) for each in parts]).tolist()]
    return [bvh.corners[solid[each]] for each in spans]


def _reshaped(state: GameState) -> dict[int, tuple[object, object]]:
    """Each entity that has been moved or is solid in the pose of a clip, with what says how."""
    posed = {
        number: (each.clip, each.solid_at)
        for number, each in state.prop_clips.items()
        if each.solid_at is not None
    }
    return {each: (state.entity_poses.get(each), posed.get(each)) for each in (*state.entity_poses, *posed)}


def _is_away(mover: EntityState) -> bool:
    return mover.state == "open" or (mover.state == "stopped" and mover.travel == 1.0)


def _is_between(mover: EntityState | None) -> bool:
    return bool(mover and not _is_away(mover) and (mover.travel or mover.state not in ("closed", "stopped")))


class Navigation:
    """It outlasts restarts and restores, so that neither loads the navmesh again.

    Its switches are numbered: the level's parts at home, the same at their far ends, each entity's links
    if it is a button, the parts that have been spawned, and then those that have been put somewhere else.
    """

    def __init__(self, level: Level, layout: EntityLayout, find_ledge: LedgeFinder) -> None:
        self._find_ledge = find_ledge
        self._level, self._layout, self._parts = level, layout, len(level.collision.bvh.roots)
        self._first_spawned = BLOCKERS_PER_PART * self._parts + len(level.entities)
        self._movers = [number for number, track in layout.tracks.items() if track.mover != "button"]
        self._keys = [number for number, wiring in layout.buttons.items() if wiring.locked_doors]
        self._has_far_floors = level.rules != "mozu" or any(
            track.path or any(track.offset) for track in layout.tracks.values()
        )
        self._as_built: NavMeshQuery | None = None
        self._query: NavMeshQuery | None = None
        self._cut_for: object = (
            None  # what tells the things that have been cut into the mesh, and their shapes
        )
        self._state: GameState | None = None
        self._switched_for: object = None
        self.switches = np.zeros(0, np.bool_), np.zeros(0, np.bool_)  # as `query` last set them

    @cached_property
    def surveyed(self) -> Level:
        """The level as its navmesh is made from it."""
        return at_both_stops(self._level, self._layout.tracks) if self._has_far_floors else self._level

    @property
    def latest(self) -> NavMeshQuery | None:
        """As it was last asked about, if it has been. For those who must change nothing."""
        return self._query

    def query(self, state: GameState, level: Level) -> NavMeshQuery:
        """`level` is the world's own copy."""
        states = state.entity_states
        away = [each for each in self._movers if each in states and _is_away(states[each])]
        moving = (
            [each for each in self._movers if _is_between(states.get(each))] if self._has_far_floors else []
        )
        keys = [each for each in self._keys if is_free_to_press(self._layout.buttons[each], state)]
        wanted = state.nav_revision, len(level.entities), away, keys, moving
        if self._query is None or self._state is not state or self._switched_for != wanted:
            settled = self._settled(state, level)
            self._query = self._with_spawned(state, level, settled)
            bears, blocks = self._switches(state, level, away, keys, moving)
            self.switches = bears, np.append(blocks, np.ones(len(settled), np.bool_))
            self._query.switch(*self.switches)
            self._state, self._switched_for = state, wanted
        return self._query

    def _switches(
        self, state: GameState, level: Level, away: list[int], keys: list[int], moving: list[int]
    ) -> tuple[Bools, Bools]:
        is_there, parts = level.collision.bvh.roots >= 0, self._parts
        moved = [level.entities[number] for number in state.entity_poses]
        is_there[[each.part for each in moved if each.part and is_away(each)]] = False
        is_there[self._parts_on_doors(state, level)] = False
        # A barrier that its clip has lifted no longer shuts the floor that it was built over.
        posed = [level.entities[number].part for number, each in state.prop_clips.items() if each.solid_at]
        is_there[[part for part in posed if part]] = False
        at_far_end, is_dead = np.zeros(parts, np.bool_), np.ones(len(self._level.entities), np.bool_)
        at_far_end[[self._layout.tracks[each].part for each in away]], is_dead[keys] = True, False
        at_home = blocking_parts(self._layout, state.entity_states, is_there)[:parts] & ~at_far_end
        bears = is_there[:parts] & ~at_far_end
        for number in moving:
            bears[self._layout.tracks[number].part] = False
            at_home[self._layout.tracks[number].part] &= number not in self._layout.trains
        for ladder in self._layout.ladders:
            is_dead[ladder.entity] = ladder.is_removed(state)
        for number in self._layout.fickle_lifts:
            lift = state.entity_states.get(number)
            is_dead[number] = lift is None or lift.is_locked or lift.state == "removed"
        return np.append(bears, at_far_end), np.concatenate([at_home, at_far_end, is_dead, is_there[parts:]])

    def _parts_on_doors(self, state: GameState, level: Level) -> list[int]:
        """A sign or a pane does not shut the doorway that its door would open."""
        tracks, parts = self._layout.tracks, []
        for child, link in state.parents.items():
            while link.parent in state.parents and entity_id(link.parent) not in tracks:
                link = state.parents[link.parent]
            door = tracks.get(entity_id(link.parent))
            if door and door.is_door and child < 0 and entity_id(child) not in tracks:
                parts.append(level.entities[entity_id(child)].part)
        return [part for part in parts if part]

    def _settled(self, state: GameState, level: Level) -> list[int]:
        """The solid things that stand by themselves, but not as they were built or spawned."""
        is_there, built = level.collision.bvh.roots >= 0, len(self._level.entities)
        return [
            number
            for number in sorted(_reshaped(state))
            if (entity := level.entities[number]).part
            and is_there[entity.part]
            and (number >= built or is_away(entity))
            and not (
                number in self._layout.tracks
                or number in state.unsettled
                or entity_id(number) in state.parents
            )
        ]

    def _with_spawned(self, state: GameState, level: Level, settled: list[int]) -> NavMeshQuery:
        """It is always cut from the mesh as built, so that a loaded game has the very same."""
        self._as_built = as_built = self._as_built or self._load()
        built, reshaped, bvh = len(self._level.entities), _reshaped(state), level.collision.bvh
        added = enumerate(level.entities[built:], built)
        spawned = [each for number, each in added if each.part and number not in reshaped]
        shapes = [(each, len(bvh.roots), level.entities[each].keys, *reshaped[each]) for each in settled]
        wanted, parts = (
            ([(each.part, each.keys) for each in spawned], shapes),
            [each.part for each in spawned],
        )
        if self._query and self._cut_for == wanted:
            return self._query
        self._cut_for = wanted
        if not (spawned or settled):
            return as_built
        obstacles = [
            Obstacle(corners, self._first_spawned + part - self._parts, _BERTH)
            for part, corners in zip(parts, _triangles_of(level, parts), strict=True)
        ]
        parts, first = (
            [level.entities[each].part for each in settled],
            self._first_spawned + len(bvh.roots) - self._parts,
        )
        for blocker, (part, corners) in enumerate(
            zip(parts, _triangles_of(level, parts), strict=True), first
        ):
            placement = Transform.of_placement(tuple(bvh.placements[part].tolist()))
            obstacles.append(Obstacle(placement.move_points(corners), blocker, _BERTH))
        self._open_all(as_built)
        mesh = with_obstacles(as_built.mesh, obstacles, SOLDIER)
        return as_built if mesh is as_built.mesh else NavMeshQuery(mesh, as_built.basis)

    def _load(self) -> NavMeshQuery:
        level, layout = self._level, self._layout
        built = load_navmesh(self.surveyed, SOLDIER)
        mesh = _climbable(built.mesh, self.surveyed.collision, self._find_ledge)
        nav = NavMeshQuery(
            with_obstacles(mesh, [] if self._has_far_floors else _far_ends(layout, level), SOLDIER),
            built.basis,
        )
        nav.add_off_mesh_links(off_mesh_links(layout, level.collision, nav))
        if self._keys:
            links = button_links(layout, level, nav)
            self._open_all(nav)
            nav.add_off_mesh_links(links)
        return nav

    def _open_all(self, nav: NavMeshQuery) -> None:
        nav.switch(
            bears=np.ones(BLOCKERS_PER_PART * self._parts, np.bool_),
            blocks=np.zeros(self._first_spawned, np.bool_),
        )
