"""Bullet holes, blood and scorches. Each moves with the part of the level that it is on, and goes with it."""

import numpy as np
from numpy.typing import ArrayLike

from mozu.core.arrays import F64
from mozu.core.settings import options
from mozu.formats.colors import to_linear
from mozu.formats.transforms import unit
from mozu.geometry.rays import cast_rays
from mozu.level.collision import Stops
from mozu.view.effects.atlas import CELLS, CORNERS
from mozu.view.effects.quads import Quads
from mozu.view.effects.shading import probe
from mozu.view.effects.sprays import WHITE
from mozu.view.render.scene import Scene
from mozu.view.render.vertex_light import brightness

CAPACITY = 384  # beyond that, the oldest goes
_LIFT = 0.002  # metres off the surface, and this share of the way to the eye
_SHRINKINGS = (1.0, 0.6, 0.35)
_MARK = np.dtype(
    [
        ("corners", "f8", (4, 3)),  # these two in its part's space
        ("normal", "f8", 3),
        ("color", "f8", 4),
        ("ambient", "f8", 4),
        ("cell", "i4"),
        ("part", "i4"),
    ]
)


class Marks:
    def __init__(self, scene: Scene) -> None:
        self._scene, self._tree = scene, scene.level.collision.tree
        self._marks = np.zeros(0, _MARK)
        self._quads = Quads(scene, scene.root, "MARK")

    def add(
        self,
        cell: int,
        place: ArrayLike,
        normal: ArrayLike,
        radius: float,
        roll: float,
        part: int,
        tint: ArrayLike = WHITE,
    ) -> None:
        """It shrinks so as not to hang over an edge, and is left out if it still would."""
        place, normal = np.asarray(place, np.float64), np.asarray(normal, np.float64)
        level = unit(np.cross((0.0, 1e-3, 1.0), normal))
        right = level * np.cos(roll) + np.cross(normal, level) * np.sin(roll)
        square = CORNERS @ np.array([right, np.cross(normal, right)]) * radius
        share = next(
            (share for share in _SHRINKINGS if self._lies_flat(place + 0.6 * share * square, normal)), 0
        )
        if share:
            mark, placement = np.zeros(1, _MARK), self._tree.placements[part]
            turn = _turns(placement[None])[0]
            mark["corners"] = (place + share * square + _LIFT * normal - placement[:3]) @ turn
            mark["normal"], mark["cell"], mark["part"] = normal @ turn, cell, part
            mark["color"], mark["ambient"] = self._lighting(place, normal, tint)
            self._marks = np.concatenate([self._marks[1 - CAPACITY :], mark])

    def draw(self, placements: F64) -> None:
        self._marks = marks = self._marks[self._tree.roots[self._marks["part"]] >= 0]
        if not self._scene.settings[options.GORE]:
            marks = marks[~np.isin(marks["cell"], CELLS["blood"])]
        if not len(marks):
            self._quads.clear()
            return
        eye, placed = self._scene.eye, placements[marks["part"]]
        turns = _turns(placed).swapaxes(1, 2)
        corners = (marks["corners"] @ turns + (placed[:, None, :3] - eye)) * (1 - _LIFT)
        normals = np.repeat((marks["normal"][:, None] @ turns)[:, 0], 4, axis=0)
        ambient = np.repeat(marks["ambient"], 4, axis=0)
        self._quads.draw(eye, corners, marks["cell"], marks["color"], normal=normals, ambient=ambient)

    def _lies_flat(self, points: F64, normal: F64) -> bool:
        slack = normal * (0.005 + 0.04 * np.linalg.norm(points[2] - points[0]))
        return bool((cast_rays(self._tree, points + slack, points - slack, int(Stops.BULLETS))[1] >= 0).all())

    def _lighting(self, place: F64, normal: F64, tint: ArrayLike) -> tuple[F64, F64]:
        """Its colour, and the light from all round. The shaders add sun and lamps themselves."""
        probes = probe(self._scene, place + 0.05 * normal)
        ambient = np.maximum(np.append(normal, 1) @ probes.ambient[0], 0)
        if not self._scene.is_fixed:
            return np.append(to_linear(tint), 1), ambient
        light = probes.total(self._scene.scenery.stage)[0]
        return np.append(np.asarray(tint) * brightness(light), 1), ambient


def _turns(placements: F64) -> F64:
    """(parts, 3, 3), from each one's space to the world's."""
    turns = np.tile(np.eye(3), (len(placements), 1, 1))
    turns[:, 0, 0] = turns[:, 1, 1] = placements[:, 3]
    turns[:, 1, 0], turns[:, 0, 1] = placements[:, 4], -placements[:, 4]
    return turns
