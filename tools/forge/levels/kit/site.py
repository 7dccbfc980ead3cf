"""A place to build at: a frame of reference in one layer of a level."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, product

import numpy as np
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation

from forge.levels.kit.document import UNITS_PER_METRE, Brush, Document, Face, Layer, Vector, numbers

Point = Sequence[float] | Vector
Span = tuple[float, float]

UP = np.array([0.0, 0.0, 1.0])
SIDES = {"front": (0, -1, 0), "back": (0, 1, 0), "top": (0, 0, 1), "bottom": (0, 0, -1)}


def around(middle: float, width: float) -> Span:
    return middle - width / 2, middle + width / 2


@dataclass(frozen=True)
class Site:
    """Whatever has a front shows it to -Y, and runs along X."""

    layer: Layer
    origin: Vector = field(default_factory=lambda: np.zeros(3))
    axes: Vector = field(default_factory=lambda: np.eye(3))
    solid: bool = True
    is_night: bool = False

    @classmethod
    def new_layer(cls, document: Document, name: str) -> "Site":
        document.layers.append(Layer(name))
        return cls(document.layers[-1], is_night=document.world.get("sun") == "off")

    def at(self, x: float = 0, y: float = 0, z: float = 0, turn: float = 0, lean: float = 0) -> "Site":
        """Moved, turned to the left, and then leant backwards. Angles are in degrees."""
        rotation = Rotation.from_euler("xz", (-lean, turn), degrees=True).as_matrix()
        return replace(self, origin=self.place((x, y, z)), axes=self.axes @ rotation)

    def sides(self, length: float, width: float) -> tuple["Site", "Site", "Site", "Site"]:
        """The south, east, north and west sides of a plot, each with its front outward."""
        return (
            self,
            self.at(length, 0, turn=90),
            self.at(length, width, turn=180),
            self.at(0, width, turn=270),
        )

    @property
    def illusion(self) -> "Site":
        """The same place, for what is seen but stops nothing."""
        return replace(self, solid=False)

    def place(self, point: Point) -> Vector:
        return self.origin + self.axes @ np.asarray(point, float)

    def hull(self, points: Iterable[Point], texture: str, **sides: str) -> Brush:
        """The convex brush round the points. `front`, `back`, `top` and `bottom` take other textures."""
        brush = []
        for normal, corners in _planes(np.array([self.place(point) for point in points])):
            facing = (name for side, name in sides.items() if normal @ self.axes @ SIDES[side] > 0.72)
            u = self.axes[:, 0] if abs(normal[2]) > 0.999 else _unit(np.cross(UP, normal))
            brush.append(Face(corners, next(facing, texture), u, np.cross(u, normal), np.zeros(3)))
        (self.layer.solid if self.solid else self.layer.illusionary).append(brush)
        return brush

    def box(self, x: Span, y: Span, z: Span, texture: str, **sides: str) -> Brush:
        return self.hull(product(x, y, z), texture, **sides)

    def slab(self, outline: Iterable[Span], y: Span, texture: str, **sides: str) -> Brush:
        """An outline in X and Z, given a thickness."""
        return self.hull([(x, depth, z) for (x, z), depth in product(outline, y)], texture, **sides)

    def moulding(self, x: Span, profile: Iterable[Span], texture: str, **sides: str) -> Brush:
        """A profile in Y and Z, drawn out along X."""
        return self.hull([(end, y, z) for (y, z), end in product(profile, x)], texture, **sides)

    def beam(self, start: Point, end: Point, width: float, depth: float, texture: str) -> Brush:
        across, up = _square_to(start, end)
        section = [across * a * width + up * b * depth for a, b in product((-0.5, 0.5), repeat=2)]
        return self.hull([corner + tip for corner in section for tip in (start, end)], texture)

    def tube(self, start: Point, end: Point, radii: float | Span, texture: str, sides: int = 8) -> Brush:
        """A cylinder, or with two radii a cone."""
        across, up = _square_to(start, end)
        angles = (np.arange(sides) + 0.5) * 2 * np.pi / sides
        ring = np.outer(np.cos(angles), across) + np.outer(np.sin(angles), up)
        near, far = np.broadcast_to(radii, 2)
        return self.hull([*(ring * near + start), *(ring * far + end)], texture)

    def drum(self, z: Span, radii: float | Span, texture: str, sides: int = 16) -> Brush:
        """An upright tube at the origin."""
        return self.tube((0, 0, z[0]), (0, 0, z[1]), radii, texture, sides)

    def pin(self, brush: Brush, corner: Point, right: Point, down: Point) -> None:
        """Puts the texture's top left at a corner, on the faces that `right` and `down` lie in.

        Their lengths are the metres of texture shown on each metre.
        """
        u, v = self.axes @ np.asarray(right, float), self.axes @ np.asarray(down, float)
        for face in brush:
            if abs(np.cross(face.u, face.v) @ _unit(np.cross(u, v))) > 0.99:
                face.u, face.v, face.anchor = u, v, self.place(corner)

    def entity(self, kind: str, point: Point, turn: float | None = None, **keys: str | float) -> None:
        """`turn` is a compass: 0 is this frame's +X, and 90 its +Y."""
        self.layer.entities.append({"classname": kind, "origin": self.units(point)} | self._keys(turn, keys))

    def brush_entity(self, kind: str, turn: float | None = None, **keys: str | float) -> "Site":
        """The same place, for the brushes of a new door, trigger or the like."""
        own = Layer(kind)
        self.layer.brush_entities.append(({"classname": kind} | self._keys(turn, keys), own.solid))
        return replace(self, layer=own, solid=True)

    def units(self, point: Point) -> str:
        """A point as an entity's key."""
        return numbers(self.place(point) * UNITS_PER_METRE, 2)

    def _keys(self, turn: float | None, keys: dict[str, str | float]) -> dict[str, str]:
        if turn is not None:
            keys["angle"] = round(turn + np.degrees(np.arctan2(self.axes[1, 0], self.axes[0, 0]))) % 360
        return {key: str(value) for key, value in keys.items()}

    def prop(self, name: str, x: float, y: float, z: float = 0, turn: float = 0, **keys: float) -> None:
        """A model that faces this frame's +Y until it is turned to the left."""
        self.entity("misc_model", (x, y, z), turn + 90, model=f"models/props/{name}.bam", **keys)

    def props(self, *placed: tuple[str, float, float, float]) -> None:
        """On level ground. Each is a name, a place and a turn."""
        for name, x, y, turn in placed:
            self.prop(name, x, y, turn=turn)


def grain_upright(brush: Brush) -> None:
    """Turns the texture a quarter on every face, as a wooden post needs."""
    for face in brush:
        face.u, face.v = face.v, -face.u


def _unit(vector: Vector) -> Vector:
    return vector / np.linalg.norm(vector)


def _square_to(start: Point, end: Point) -> tuple[Vector, Vector]:
    along = _unit(np.subtract(end, start, dtype=float))
    across = np.array([1.0, 0.0, 0.0]) if abs(along[2]) > 0.9999 else _unit(np.cross(along, UP))
    return across, np.cross(across, along)


def _planes(points: Vector) -> Iterator[tuple[Vector, Vector]]:
    """Each face's outward normal and the three of its corners that fix it best, clockwise."""
    hull = ConvexHull(points)
    corners = points[np.sort(hull.vertices)]
    faces = {
        tuple(np.flatnonzero(np.abs(corners @ plane[:3] + plane[3]) < 1e-6)): plane[:3]
        for plane in hull.equations
    }
    for members, normal in sorted(faces.items()):
        triples = corners[list(combinations(members, 3))]
        areas = np.cross(triples[:, 2] - triples[:, 0], triples[:, 1] - triples[:, 0]) @ normal
        best = np.abs(areas).round(9).argmax()
        yield normal, triples[best] if areas[best] > 0 else triples[best, ::-1]
