"""A bench for light models, of boxes, turned shapes and cards. Whatever has a front shows it to -Y."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from forge.benchwork.stuffs import Stuff
from forge.levels.kit.site import Span, around
from forge.modelling.parts import move
from mozu.core.arrays import F64, I64
from mozu.formats.transforms import unit

_SQUARE = np.array([(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)])
_TEXTURES = ("plain", "grain")  # a face takes a piece of these as large as itself, and of the rest the whole
_TEXTURE_M = 1.2


@dataclass(frozen=True)
class Patch:
    points: F64
    normals: F64
    places: F64  # on its stuff's picture
    triangles: I64
    stuff: Stuff


@dataclass(frozen=True)
class Bench:
    patches: list[Patch] = field(default_factory=list)
    matrix: F64 = field(default_factory=lambda: np.eye(4))
    random: np.random.Generator = field(default_factory=lambda: np.random.default_rng(0))

    def at(
        self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0, tip: float = 0, roll: float = 0
    ) -> "Bench":
        """Moved, and turned by degrees about Z; `tip` is about X, and `roll` about Y."""
        return replace(self, matrix=self.matrix @ move((x, y, z), (tip, roll, turn)))

    def both_ways(self) -> tuple["Bench", "Bench"]:
        return self, self.at(turn=180)

    def pick(self, *stuffs: Stuff) -> Stuff:
        return stuffs[self.random.integers(len(stuffs))]

    def face(self, corners: ArrayLike, stuff: Stuff, places: F64 | None = None) -> None:
        """Convex, and anticlockwise from the bottom left of its picture."""
        points = np.asarray(corners, np.float64)
        normal = unit(np.cross(points[1] - points[0], points[2] - points[0]))
        across = unit(points[1] - points[0])
        flat = points @ np.column_stack([across, np.cross(normal, across)])
        flat -= flat.min(axis=0)
        if stuff.picture in _TEXTURES:
            flat = flat[:, np.argsort(-flat.max(axis=0))]  # the grain runs the long way
            flat /= np.maximum(flat.max(axis=0), (_TEXTURE_M, _TEXTURE_M / 2))
            places = flat + (1 - flat.max(axis=0)) * self.random.random(2)
        elif places is None:
            places = flat / flat.max(axis=0)
        fan = np.array([(0, index, index + 1) for index in range(1, len(points) - 1)])
        self._add(points, np.tile(normal, (len(points), 1)), places, fan, stuff)

    def card(self, x: Span, y: float, z: Span, stuff: Stuff, part: Span = (0, 1)) -> None:
        """It shows that `part` of its picture's width."""
        corners = [(x[0], y, z[0]), (x[1], y, z[0]), (x[1], y, z[1]), (x[0], y, z[1])]
        self.face(corners, stuff, _SQUARE * (part[1] - part[0], 1) + (part[0], 0))

    def box(
        self, x: Span, y: Span, z: Span, stuff: Stuff, front: Stuff | None = None, lacks: str = ""
    ) -> None:
        """`lacks` has the initials of faces that are never seen: left, right, front, back, under, top."""
        (left, right), (near, far), (low, high) = sorted(x), sorted(y), sorted(z)
        plan = [(left, near), (right, near), (right, far), (left, far)]
        for side, (start, end) in zip("frbl", pairwise([*plan, plan[0]]), strict=True):
            if side not in lacks:
                corners = [(*start, low), (*end, low), (*end, high), (*start, high)]
                self.face(corners, front if front and side == "f" else stuff)
        if "t" not in lacks:
            self.face([(*corner, high) for corner in plan], stuff)
        if "u" not in lacks:
            self.face([(*corner, low) for corner in plan[::-1]], stuff)

    def block(self, width: float, depth: float, z: Span, stuff: Stuff, front: Stuff | None = None) -> None:
        self.box(around(0, width), around(0, depth), z, stuff, front)

    def legs(self, width: float, depth: float, height: float, thickness: float, stuff: Stuff) -> None:
        for x, y in (_SQUARE - 0.5) * (width, depth):
            self.box(around(x, thickness), around(y, thickness), (0, height), stuff, lacks="tu")

    def prism(self, x: Span, profile: Sequence[Span], stuff: Stuff) -> None:
        """A convex profile in Y and Z, anticlockwise from +X, drawn out along X."""
        self.face([(x[1], *corner) for corner in profile], stuff)
        self.face([(x[0], *corner) for corner in profile[::-1]], stuff)
        for start, end in pairwise([*profile, profile[0]]):
            self.face([(x[0], *start), (x[0], *end), (x[1], *end), (x[1], *start)], stuff)

    def lathe(self, profile: Sequence[Span], stuff: Stuff, sides: int = 8) -> None:
        """(height, radius) rows, turned about Z, from the bottom up. The picture goes once round."""
        turns = np.linspace(0, 2 * np.pi, sides + 1) + np.pi
        self._skin(profile, np.column_stack([np.cos(turns), np.sin(turns)]), stuff)

    def drum(self, z: Span, radius: float, stuff: Stuff, sides: int = 8, top: Stuff | None = None) -> None:
        self.lathe([(z[0], radius), (z[1], radius)], stuff, sides)
        self.disc(z[1], radius, top or stuff, sides)

    def disc(self, z: float, radius: float, stuff: Stuff, sides: int = 8) -> None:
        turns = np.linspace(0, 2 * np.pi, sides, endpoint=False) + np.pi
        ring = np.column_stack([np.cos(turns), np.sin(turns)])
        self.face(np.insert(ring * radius, 2, z, axis=1), stuff, ring / 2 + 0.5)

    def ball(self, radius: float, stuff: Stuff, sides: int = 6, squash: float = 1.0) -> None:
        rises = np.linspace(0, np.pi, sides // 2 + 2)
        self.lathe([(-radius * squash * np.cos(rise), radius * np.sin(rise)) for rise in rises], stuff, sides)

    def pad(self, width: float, depth: float, z: Span, stuff: Stuff) -> None:
        """A box gone soft, as a cushion or a mattress is."""
        edge = min((z[1] - z[0]) / 2, 0.07)
        corner = np.array([(1, 0.78), (0.82, 1), (-0.82, 1), (-1, 0.78)]) * (width / 2, depth / 2)
        outline, within = np.vstack([corner, -corner, corner[:1]]), 1 - 2 * edge / min(width, depth)
        self._skin([(z[0], 0.97), (z[1] - edge, 1), (z[1], within), (z[1] + edge / 3, 0)], outline, stuff)

    def rod(self, path: ArrayLike, radius: float, stuff: Stuff, sides: int = 4) -> None:
        for start, end in pairwise(np.asarray(path, np.float64)):
            x, y, z = way = end - start
            aimed = self.at(
                start[0],
                start[1],
                start[2],
                turn=np.degrees(np.arctan2(y, x)),
                roll=np.degrees(np.arctan2(np.hypot(x, y), z)),
            )
            aimed.lathe([(0, radius), (float(np.linalg.norm(way)), radius)], stuff, sides)

    def _skin(self, profile: Sequence[Span], outline: F64, stuff: Stuff) -> None:
        rows, count = np.asarray(profile, np.float64), len(outline)
        points = np.concatenate([np.insert(outline * scale, 2, z, axis=1) for z, scale in rows])
        steps = unit(np.diff(rows, axis=0) * (1, np.linalg.norm(outline, axis=1).mean()))
        slopes = np.vstack([steps[:1], steps]) + np.vstack([steps, steps[-1:]])
        normals = unit(np.concatenate([np.insert(unit(outline) * up, 2, -out, axis=1) for up, out in slopes]))
        heights = (rows[:, 0] - rows[:, 0].min()) / max(np.ptp(rows[:, 0]), 1e-9)
        places = np.column_stack([np.tile(np.linspace(0, 1, count), len(rows)), heights.repeat(count)])
        here = (np.arange(len(rows) - 1)[:, None] * count + np.arange(count - 1)).reshape(-1, 1)
        triangles = (here + np.array([0, 1, count + 1, 0, count + 1, count])).reshape(-1, 3)
        self._add(points, normals, places[:, ::-1] if stuff.picture == "grain" else places, triangles, stuff)

    def _add(self, points: F64, normals: F64, places: F64, triangles: I64, stuff: Stuff) -> None:
        turn, shift = self.matrix[:3, :3], self.matrix[:3, 3]
        self.patches.append(Patch(points @ turn.T + shift, normals @ turn.T, places, triangles, stuff))
