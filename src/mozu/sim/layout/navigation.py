"""A world's navmesh: loaded when it is first needed, and switched to suit its doors and walls."""

from mozu.level.collision import CollisionWorld
from mozu.level.level import Level
from mozu.nav.builder import load_navmesh
from mozu.nav.query import NavMeshQuery
from mozu.sim.entities.passage import blocking_parts, off_mesh_links
from mozu.sim.layout.entity_layout import EntityLayout
from mozu.sim.state.game import GameState
from mozu.sim.state.route import SOLDIER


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
