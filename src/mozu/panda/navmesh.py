"""The game's navmesh, for any scene and any size of agent."""

import math
import random
from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from panda3d.core import BitMask32, NodePath

from mozu.core.arrays import F64, Vec
from mozu.geometry.bvh import EVERYTHING
from mozu.geometry.raycast import Caster, bind_raycast
from mozu.nav import obstacles
from mozu.nav.mesh import CELL, Agent, outlines
from mozu.nav.query import NavMeshQuery
from mozu.panda import drawing
from mozu.panda.arguments import InputError, as_number, as_point, as_triangles, refusal
from mozu.panda.baking import bake, with_storeys_parted
from mozu.panda.scene_graph import scene_triangles
from mozu.panda.solids import box_triangles, cylinder_triangles
from mozu.panda.space import Space, Vector

_STRAY = 0.45  # in the engine's units: how far above or below a polygon its floor is looked for
_FLAT = 0.02  # and the height of an obstacle that is none
_MOST_CUT = 2_000_000  # cells under one obstacle
_BLOCKER = 1
_TRIES = 1000


class Path(NamedTuple):
    """It is true if it was found."""

    found: bool  # otherwise it ends as near to the goal as one can get
    points: list[Vector]  # on the floor, from the start to the goal
    length: float

    def __bool__(self) -> bool:
        return self.found


class Obstacle:
    """It shuts the floor under it, and for an agent's radius round it."""

    def __init__(self, mesh: "NavMesh", node: NodePath | None) -> None:
        self._mesh, self.node = mesh, node

    def update(self) -> None:
        """Call it when its node has moved."""
        if self.node is not None and self in self._mesh.obstacles:
            self._mesh._put(self, self._mesh._corners_of(self.node))

    def remove(self) -> None:
        self._mesh.remove_obstacle(self)


class NavMesh:
    """Where an upright cylinder can walk in a scene, as that was when the mesh was made."""

    def __init__(self, corners: F64, space: Space, agent: Agent, cell: float | None) -> None:
        """Use `from_node` or `from_triangles`."""
        self.radius, self.height, self.step, self.slope = agent[:4]
        self._built, self.space, self.agent, self._bvh = bake(corners, space, agent, cell)
        self.cell = CELL / self.space.across
        self.revision = 0  # grows whenever the obstacles change
        self._obstacles: dict[Obstacle, F64] = {}
        self._drawings: list[tuple[NodePath, Any]] = []

    @classmethod
    def from_node(
        cls,
        scene: NodePath,
        radius: float = 0.35,
        height: float = 1.75,
        step: float = 0.57,
        slope: float = 46.0,
        *,
        cell: float | None = None,
        relative_to: NodePath | None = None,
        mask: BitMask32 | None = None,
        skip: Iterable[NodePath] | NodePath = (),
        up: str | None = None,
        clear: bool = False,
    ) -> "NavMesh":
        """On the geometry and collision solids at and below a node, in the world's coordinates."""
        agent, cell = _checked(radius, height, step, slope, cell)
        corners = scene_triangles(scene, relative_to, mask, skip, clear).corners
        return cls(corners, Space.around(corners, relative_to, up), agent, cell)

    @classmethod
    def from_triangles(
        cls,
        vertices: Any,
        indices: Any = None,
        *,
        radius: float = 0.35,
        height: float = 1.75,
        step: float = 0.57,
        slope: float = 46.0,
        cell: float | None = None,
        up: str | None = None,
    ) -> "NavMesh":
        """On triangles (n, 3, 3); or on vertices (n, 3) and their indices in threes."""
        (agent, cell), corners = _checked(radius, height, step, slope, cell), as_triangles(vertices, indices)
        return cls(corners, Space.around(corners, None, up), agent, cell)

    def path(self, start: Any, goal: Any) -> Path:
        found, points = self.route(self.space.point_in("start", start), self.space.point_in("goal", goal))
        placed = [self.on_the_floor(each) for each in points]
        return Path(found, placed, math.fsum(math.dist(a, b) for a, b in pairwise(placed)))

    def nearest(self, point: Any) -> Vector | None:
        """The nearest place where an agent can stand. A point belongs to the floor beneath it."""
        place, _ = self.locate(self.space.point_in("point", point))
        return place and self.on_the_floor(place)

    def is_straight(self, start: Any, end: Any) -> bool:
        """Whether an agent can walk from one to the other without turning."""
        first, is_on = self.locate(self.space.point_in("start", start))
        last, is_also_on = self.locate(self.space.point_in("end", end))
        return bool(first and last and is_on and is_also_on and self.query.is_straight(first, last))

    def random_point(self, start: Any, rng: Any = random) -> Vector | None:
        """Anywhere that there is a path to from the start. rng: a `random.Random`."""
        here, _ = self.locate(self.space.point_in("start", start))
        polygons = self.query.mesh.polygons
        areas = ((polygons["high"] - polygons["low"]).prod(axis=1) * polygons["is_open"]).cumsum()
        for _ in range(_TRIES if here else 0):
            a, b, _, d = outlines(polygons[[areas.searchsorted(rng.random() * areas[-1], "right")]])[0]
            x, y, z = (a + (b - a) * rng.random() + (d - a) * rng.random()).tolist()
            if here and self.query.path(here, (x, y, z)).found:
                return self.on_the_floor((x, y, z))
        return here and self.on_the_floor(here)

    @property
    def polygons(self) -> F64:
        """(polygons, 4, 3): the corners of those that are open."""
        polygons = self.query.mesh.polygons
        return self.space.points_out(outlines(polygons[polygons["is_open"]]))

    @property
    def obstacles(self) -> list[Obstacle]:
        return list(self._obstacles)

    def add_obstacle(self, node: NodePath) -> Obstacle:
        """Of a node's own shape, where it is now."""
        return self._put(Obstacle(self, node), self._corners_of(node))

    def add_box(self, corner: Any, opposite: Any) -> Obstacle:
        ends = np.sort([self.space.point_in("a corner", each) for each in (corner, opposite)], axis=0)
        return self._put(Obstacle(self, None), box_triangles(*ends))

    def add_cylinder(self, foot: Any, radius: float, height: float) -> Obstacle:
        space, radius, height = self.space, as_number("radius", radius), as_number("height", height)
        corners = cylinder_triangles(radius * space.across, height * space.upward) + space.point_in(
            "foot", foot
        )
        return self._put(Obstacle(self, None), corners)

    def remove_obstacle(self, obstacle: Obstacle) -> None:
        if not isinstance(obstacle, Obstacle) or obstacle._mesh is not self:
            raise refusal("obstacle", "one that was added to this mesh", obstacle)
        if self._obstacles.pop(obstacle, None) is not None:
            self._changed()

    def draw(self, parent: NodePath, color: Any = drawing.OPEN) -> NodePath:
        """A picture of the mesh, which follows its obstacles until it is removed."""
        color, picture = drawing.as_color(color), drawing.sheet(parent, self.space, "navmesh")
        self._drawings.append((NodePath(picture), color))
        drawing.draw_mesh(picture, self.query.mesh, self.space, color)
        return picture

    def draw_path(self, parent: NodePath, path: Path, color: Any = None) -> NodePath:
        if not isinstance(path, Path):
            raise refusal("path", "what `path` gave", path)
        color = drawing.as_color(
            (drawing.WHOLE if path.found else drawing.PARTIAL) if color is None else color
        )
        picture, points = (
            drawing.sheet(parent, self.space, "path"),
            [as_point("path", p) for p in path.points],
        )
        drawing.draw_line(picture, self.space.points_in(np.reshape(points, (-1, 3))), self.space, color)
        return picture

    # The rest is in the engine's space, for a Crowd too.

    @cached_property
    def query(self) -> NavMeshQuery:
        """Obstacles are cut when it is next wanted, all afresh from the mesh as built."""
        cuts = [obstacles.Obstacle(each, _BLOCKER, self.agent.radius) for each in self._obstacles.values()]
        mesh = obstacles.with_obstacles(self._built, cuts, self.agent._replace(step=_FLAT))
        query = NavMeshQuery(with_storeys_parted(mesh, self._bvh, self.agent))
        query.switch(np.ones(_BLOCKER + 1, np.bool_), np.ones(_BLOCKER + 1, np.bool_))
        return query

    def locate(self, point: Vec) -> tuple[Vec | None, bool]:
        """The nearest place; and whether the point counts as there, as one against a wall does."""
        place, agent = self.query.nearest(point), self.agent
        if place and self._is_beside(point, place) and (away := self._wall_between(point, place)):
            place = self.query.nearest(Vector(*point) + away * agent.radius)
            return place, bool(
                place and self._is_beside(point, place) and not self._wall_between(point, place)
            )
        return place, bool(place and self._is_beside(point, place))

    def route(self, start: Vec, goal: Vec) -> tuple[bool, list[Vec]]:
        (first, is_on), (last, is_also_on) = self.locate(start), self.locate(goal)
        if not (first and last):
            return False, []
        path = self.query.path(first, last)
        return path.found and is_on and is_also_on, path.points

    def on_the_floor(self, place: Vec) -> Vector:
        """In the program's space. A polygon is only near to its floor."""
        x, y, z = place
        top = z + min(_STRAY, 0.7 * self.agent.height)  # under the next storey
        distance, triangle, *_ = self._cast((x, y, top), (x, y, z - _STRAY), EVERYTHING)
        return self.space.point_out((x, y, round(top - distance, 12) if triangle >= 0 else z))

    def __getstate__(self) -> dict[str, Any]:
        """So that a mesh can be pickled. The bound kernels hold addresses, which mean nothing in a copy."""
        kept = {name: value for name, value in vars(self).items() if name not in ("query", "_cast")}
        return kept | {"_drawings": []}

    @cached_property
    def _cast(self) -> Caster:
        return bind_raycast(self._bvh)

    def _is_beside(self, point: Vec, place: Vec) -> bool:
        gap, rise, agent = math.dist(point[:2], place[:2]), point[2] - place[2], self.agent
        return gap <= math.sqrt(2) * (agent.radius + CELL) and -0.7 <= rise <= max(agent.height, 0.7)

    def _wall_between(self, point: Vec, place: Vec) -> Vector | None:
        """If there is one, the way from the place to the point."""
        way = Vector(point[0] - place[0], point[1] - place[1], 0.0)
        if way.length() < 1e-6:
            return None
        start = place[0], place[1], max(place[2] + self.agent.step + 0.1, point[2])
        return way.normalized() if self._cast(start, (*(way * 0.99 + start),), EVERYTHING)[1] >= 0 else None

    def _corners_of(self, node: NodePath) -> F64:
        relative_to = self.space.node or None
        return self.space.points_in(scene_triangles(node, relative_to).corners)

    def _put(self, obstacle: Obstacle, corners: F64) -> Obstacle:
        polygons, low, high = self._built.polygons, corners.min(axis=(0, 1))[:2], corners.max(axis=(0, 1))[:2]
        under = np.minimum(polygons["high"], high + 1.0) - np.maximum(polygons["low"], low - 1.0)
        cells = under.clip(0.0).prod(axis=1).sum() / CELL**2
        if cells > _MOST_CUT or cells * len(corners) > 500 * _MOST_CUT:
            raise InputError(
                f"an obstacle of {len(corners):,} triangles over {cells:,.0f} cells is too much. "
                "Use a box or a cylinder, or make the mesh again with it in the scene"
            )
        self._obstacles[obstacle] = corners
        self._changed()
        return obstacle

    def _changed(self) -> None:
        self.revision += 1
        vars(self).pop("query", None)
        self._drawings = [each for each in self._drawings if each[0].node().get_num_parents()]
        for picture, color in self._drawings:
            drawing.draw_mesh(picture, self.query.mesh, self.space, color)


def _checked(radius: Any, height: Any, step: Any, slope: Any, cell: Any) -> tuple[Agent, float | None]:
    sizes = as_number("radius", radius), as_number("height", height), as_number("step", step, 0.0)
    agent = Agent(*sizes, as_number("slope", slope, 0.0, 89.0), 0.0, 0.0)
    return agent, None if cell is None else as_number("cell", cell)
