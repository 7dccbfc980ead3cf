"""What every benchmark is handed: its inputs, and the running game, which the application lends it."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol

import numpy as np

from mozu.client.screen import Screen
from mozu.core.arrays import F32, F64, I32, Bools
from mozu.core.content.files import File
from mozu.core.errors import ContentError
from mozu.level.collision import CollisionMask
from mozu.level.level import Level, load_level
from mozu.nav.mesh import LinkKind, with_links
from mozu.nav.query import NavMeshQuery
from mozu.sim.events import Event
from mozu.sim.layout.level_navmesh import load_navmesh
from mozu.sim.simulation import Simulation
from mozu.sim.state.route import SOLDIER
from mozu.sim.world import World

if TYPE_CHECKING:
    from mozu.net.server import Server

PUBLIC_LEVELS = ("map/lqdm13.map", "map/lqdm2_old.map", "nav/dungeon.obj")
_WITHIN = 150.0  # metres of the start


class Match(Protocol):
    """A game on a level."""

    @property
    def sim(self) -> Simulation: ...

    @property
    def world(self) -> World: ...

    def run(self, commands: str) -> None: ...

    def tick(self) -> list[Event]: ...

    def prepare_frame(self) -> None:
        """All of our own work for a frame, but not the drawing."""

    def listen(self) -> "Server":
        """Hosts it on loopback, unless it is served already."""

    def run_by_clock(self, goes_on: Callable[[], bool], watcher: Callable[[list[Event]], None]) -> None:
        """`watcher` is told each tick's events."""


class Host(Protocol):
    def play(self, level: File, drawn_with: Sequence[str] | None = None) -> AbstractContextManager[Match]:
        """Without its script or soldiers. Headless, unless it has settings (NAME=VALUE) to be drawn with."""

    def begin(self, level: File) -> AbstractContextManager[Match]:
        """Its mission after one tick, with whatever its script has locked or opened by then."""

    def serve(self, level: File, mode: str) -> AbstractContextManager[Match]:
        """As `mozu serve` does, on loopback."""

    def screen(self, width: int, height: int) -> Screen:
        """Raises NoScreenError."""


@dataclass
class BenchContext:
    host: Host
    file: File  # the level that gives each benchmark its headline
    public: Path | None  # the folder of other people's files
    scratch: Path
    effort: float = 1.0  # the share of the usual work to do
    _levels: dict[File, Level] = field(default_factory=dict)

    def scaled(self, count: float, least: int = 1) -> int:
        return max(round(count * self.effort), least)

    @property
    def level(self) -> Level:
        return self._loaded(self.file)

    @property
    def levels(self) -> list[Level]:
        """The headline's, and then those of the public files that are there."""
        paths = [self.public / name for name in PUBLIC_LEVELS] if self.public else []
        return [self.level, *(self._loaded(File.on_disk(path)) for path in paths if path.is_file())]

    def _loaded(self, file: File) -> Level:
        if file not in self._levels:
            self._levels[file] = load_level(file)
        return self._levels[file]


def described(level: Level) -> str:
    return f"{level.file.stem}, {len(level.collision.bvh.corners):,} triangles"


def open_navmesh(level: Level) -> NavMeshQuery:
    """With every door out of the way, and no climbing, of which Recast knows nothing."""
    built = load_navmesh(level, SOLDIER)
    mesh, parts = built.mesh, len(level.collision.bvh.roots)
    unclimbed = mesh.links.compress(mesh.links["gait"] != LinkKind.CLIMB)
    nav = NavMeshQuery(with_links(mesh._replace(links=unclimbed[:0]), unclimbed), built.basis)
    nav.switch(bears=np.ones(parts, np.bool_), blocks=np.zeros(parts, np.bool_))
    return nav


def standing_places(level: Level, count: int) -> F64:
    """(count, 3): floors that can be walked to from the start, at random. Raises ContentError."""
    places = (
        open_navmesh(level).places(level.start, level.start, _WITHIN, 0.75, 4 * _WITHIN, one_way=True).points
    )
    if not len(places):
        raise ContentError(level.file, None, "nothing can be measured here, for there is no floor to walk on")
    return places[np.random.default_rng(0).integers(len(places), size=count)]


class TriangleSoup(NamedTuple):
    vertices: F32
    triangles: I32

    @property
    def corners(self) -> F64:
        """(triangles, 3, 3): the very same numbers, as we take them."""
        return self.vertices[self.triangles].astype(np.float64)


def triangle_soup(
    level: Level, stops: CollisionMask = CollisionMask.ALL, parts: Bools | None = None
) -> TriangleSoup:
    """In the order of the level's file, so that nobody gains by our BVH's. `parts`: which to take."""
    bvh = level.collision.bvh
    slots = np.argsort(bvh.triangles)
    is_kept = bvh.kinds[slots] & int(stops) > 0
    if parts is not None:
        is_kept &= parts[np.array([entity.part for entity in level.entities])[level.collision.entities]]
    points = np.ascontiguousarray(bvh.corners[slots[is_kept]].reshape(-1, 3), np.float32)
    _, firsts, which = np.unique(points.view("V12").ravel(), return_index=True, return_inverse=True)
    order = np.argsort(firsts)
    return TriangleSoup(points[firsts[order]], np.argsort(order)[which].reshape(-1, 3).astype(np.int32))
