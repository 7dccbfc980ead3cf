"""A world's navmesh: loaded when it is first needed, and switched to suit its doors and walls."""

from mozu.level.collision import Collision
from mozu.level.level import Level
from mozu.nav.builder import load_mesh
from mozu.nav.query import Ways
from mozu.sim.entities.passage import barring, crossings_of
from mozu.sim.layout.entity_layout import Layout
from mozu.sim.state.game import GameState
from mozu.sim.state.route import SOLDIER


class Navigation:
    """It outlasts restarts and restores, so that neither loads the navmesh again."""

    def __init__(self, level: Level, layout: Layout) -> None:
        self._level, self._layout = level, layout
        self._query: Ways | None = None
        self._switched_for: tuple[GameState | None, int] = None, 0

    def query(self, state: GameState, collision: Collision) -> Ways:
        if self._query is None:
            self._query = Ways(load_mesh(self._level, SOLDIER))
            self._query.add_crossings(crossings_of(self._layout, self._level.collision, self._query))
            self._query.put_up_signposts(self._level.start)
        if self._switched_for[0] is not state or self._switched_for[1] != state.rearrangements:
            is_there = collision.tree.roots >= 0
            self._query.switch(bears=is_there, blocks=barring(self._layout, state.fixtures, is_there))
            self._switched_for = state, state.rearrangements
        return self._query
