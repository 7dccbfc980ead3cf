"""Signed-distance fields: the clay that people are sculpted from.

Points are (3, n) arrays in metres, so that `x, y, z = points`. A field is negative inside. Cloth, straps
and padding need fields because they follow other surfaces: a strap is the body, grown and clipped.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import pairwise, product

import numpy as np
from numpy.typing import ArrayLike
from scipy.interpolate import PchipInterpolator
from scipy.spatial.transform import Rotation

from mozu.core.arrays import F32, F64, Vec

Measure = Callable[[F32], F32]  # a number for each point

_ENDLESS = 9.0
_LOFT_STEPS = 2048


def column(vector: ArrayLike) -> F32:
    return np.asarray(vector, np.float32)[:, None]


def length(vectors: F32) -> F32:
    return np.sqrt(np.einsum("in,in->n", vectors, vectors))


def _soft_min(a: F32, b: F32, radius: float) -> F32:
    overlap = np.maximum(radius - np.abs(a - b), 0)
    return np.minimum(a, b) - overlap * overlap * (0.25 / radius)


@dataclass(frozen=True, slots=True)
class Field:
    distance: Measure
    bounds: F64  # (2, 3): the least and the greatest corner

    def nearby(self, points: F32, reach: float) -> F32:
        """The distance, but never more than `reach`, which spares measuring far points."""
        low, high = self.grown(reach).bounds
        near = np.flatnonzero(((points > column(low)) & (points < column(high))).all(0))
        distances = np.full(points.shape[1], reach, np.float32)
        distances[near] = np.minimum(self.distance(points.take(near, 1)), reach)
        return distances

    def grown(self, metres: float) -> "Field":
        return Field(lambda p: self.distance(p) - metres, self.bounds + np.array([[-metres], [metres]]))

    def shell(self, thickness: float) -> "Field":
        """A sheet centred on the surface."""
        return Field(lambda p: np.abs(self.distance(p)), self.bounds).grown(thickness / 2)

    def raised(self, height: Measure) -> "Field":
        """The surface moved outward by a centimetre or so."""
        return Field(lambda p: self.distance(p) - height(p), self.grown(0.01).bounds)

    def within(self, other: "Field", soft: float = 0.003) -> "Field":
        ends = np.array([self.bounds, other.bounds])
        bounds = np.array([ends[:, 0].max(0), ends[:, 1].min(0)])
        return Field(lambda p: -_soft_min(-self.distance(p), -other.distance(p), soft), bounds)

    def without(self, other: "Field", soft: float = 0.003) -> "Field":
        return Field(lambda p: -_soft_min(-self.distance(p), other.distance(p), soft), self.bounds)

    def along(self, origin: ArrayLike, axes: F64) -> "Field":
        """Placed so that its own x, y and z lie along the rows of `axes`."""
        start, turn = column(origin), axes.astype(np.float32)
        corners = np.array(list(product(*self.bounds.T))) @ axes + start.T
        return Field(lambda p: self.distance(turn @ (p - start)), np.array([corners.min(0), corners.max(0)]))

    def at(self, place: ArrayLike, turn_deg: Vec = (0, 0, 0)) -> "Field":
        """Turned about x, then y, then z, and moved."""
        return self.along(place, Rotation.from_euler("xyz", turn_deg, degrees=True).as_matrix().T)

    def bowed(self, radius: float) -> "Field":
        """Its sides bent back towards -y, as if wrapped round a post of this radius."""
        bounds = self.bounds.copy()
        bounds[0, 1] -= np.abs(bounds[:, 0]).max() ** 2 / (2 * radius)
        return Field(lambda p: self.distance(np.stack([p[0], p[1] + p[0] ** 2 / (2 * radius), p[2]])), bounds)

    def flipped(self) -> "Field":
        return self.along((0, 0, 0), np.diag([-1.0, 1.0, 1.0]))

    def paired(self) -> "Field":
        """The right half and its mirror image."""
        bounds = self.bounds.copy()
        bounds[0, 0] = -bounds[1, 0]
        return Field(lambda p: self.distance(np.stack([np.abs(p[0]), p[1], p[2]])), bounds)


def _joined(fields: Sequence[Field], join: Callable[[F32, F32], F32]) -> Field:
    ends = np.array([field.bounds for field in fields])
    bounds = np.array([ends[:, 0].min(0), ends[:, 1].max(0)])
    return Field(lambda p: reduce(join, (field.distance(p) for field in fields)), bounds)


def union(*fields: Field) -> Field:
    return _joined(fields, np.minimum)


def blend(radius: float, *fields: Field) -> Field:
    """A union with fillets where the fields meet."""
    return _joined(fields, lambda a, b: _soft_min(a, b, radius))


def _centred(half: ArrayLike) -> F64:
    return np.outer([-1.0, 1.0], np.asarray(half))


def _corner_distance(beyond: F32) -> F32:
    return length(np.maximum(beyond, 0)) + np.minimum(beyond.max(0), 0)


def box(size: Vec, rounding: float = 0.003) -> Field:
    half = np.array(size) / 2
    core = column(half - rounding)
    return Field(lambda p: _corner_distance(np.abs(p) - core) - rounding, _centred(half))


def cylinder(radius: float, height: float, rounding: float = 0.002) -> Field:
    """Upright, and centred on the origin."""
    core = column((radius - rounding, height / 2 - rounding))
    return Field(
        lambda p: _corner_distance(np.stack([length(p[:2]), np.abs(p[2])]) - core) - rounding,
        _centred((radius, radius, height / 2)),
    )


def ellipsoid(radii: Vec) -> Field:
    scale = column(radii)

    def distance(p: F32) -> F32:
        reach = length(p / scale) + 1e-6
        return (reach - 1) * reach / (length(p / scale**2) + 1e-6 / min(radii))

    return Field(distance, _centred(radii))


def capsule(start: ArrayLike, end: ArrayLike, radius: float, end_radius: float | None = None) -> Field:
    first, way = column(start), column(end) - column(start)
    taper = 0.0 if end_radius is None else end_radius - radius

    def distance(p: F32) -> F32:
        offset = p - first
        t = np.clip(way[:, 0] @ offset / (way**2).sum(), 0, 1)
        return length(offset - way * t) - radius - taper * t

    return Field(distance, np.sort(np.array([start, end]), 0) + _centred([radius + max(taper, 0)] * 3))


def cord(radius: float, *points: ArrayLike) -> Field:
    return union(*(capsule(start, end, radius) for start, end in pairwise(points)))


def between(axis: str, low: float = -_ENDLESS, high: float = _ENDLESS) -> Field:
    """All of space from one plane to another."""
    row = "xyz".index(axis)
    bounds = _centred([_ENDLESS] * 3)
    bounds[:, row] = low, high
    return Field(lambda p: np.maximum(low - p[row], p[row] - high), bounds)


def stripes(axis: str, pitch: float, width: float, centre: float = 0.0) -> Field:
    """Endlessly repeated slabs, one of them at `centre`."""
    row = "xyz".index(axis)
    return Field(
        lambda p: np.abs((p[row] - centre + pitch / 2) % pitch - pitch / 2) - width / 2,
        _centred([_ENDLESS] * 3),
    )


def outline(plane: str, *corners: tuple[float, float]) -> Field:
    """A polygon drawn in a plane such as "xz", and endless along the third axis."""
    rows = ["xyz".index(axis) for axis in plane]
    bounds = _centred([_ENDLESS] * 3)
    bounds[:, rows] = np.min(corners, 0), np.max(corners, 0)

    def distance(p: F32) -> F32:
        u, v = p[rows]
        nearest, inside = np.full_like(u, _ENDLESS), np.zeros(len(u), bool)
        for (u0, v0), (u1, v1) in pairwise([*corners, corners[0]]):
            du, dv, eu, ev = u - u0, v - v0, u1 - u0, v1 - v0
            t = np.clip((du * eu + dv * ev) / (eu * eu + ev * ev), 0, 1)
            nearest = np.minimum(nearest, (du - eu * t) ** 2 + (dv - ev * t) ** 2)
            inside ^= ((v >= v0) != (v >= v1)) & ((eu * dv > ev * du) == (ev > 0))
        return np.where(inside, -np.sqrt(nearest), np.sqrt(nearest))

    return Field(distance, bounds)


class Loft:
    """A smooth tube along z, through sections of (z, centre x, centre y, radius x, radius y)."""

    def __init__(self, *sections: tuple[float, float, float, float, float], squareness: float = 2.0) -> None:
        table = np.array(sections)
        self.bottom, self.top = sections[0][0], sections[-1][0]
        self._squareness = squareness
        curve = PchipInterpolator(table[:, 0], table[:, 1:])
        heights = np.linspace(self.bottom, self.top, _LOFT_STEPS + 1)
        self._sections = curve(heights).T.astype(np.float32)
        self._steps = np.diff(self._sections, append=self._sections[:, -1:])
        flare = curve(heights, 1)[:, 2:].mean(1)
        self._slant = (1 / np.hypot(1, flare)).astype(np.float32)
        low, high = (table[:, 1:3] - table[:, 3:]).min(0), (table[:, 1:3] + table[:, 3:]).max(0)
        self.field = Field(self._distance, np.array([[*low, self.bottom], [*high, self.top]]))

    def _section(self, z: F32) -> tuple[F32, F32]:
        """The centres and radii at these heights, and the cosine of the wall's slant."""
        place = np.clip((z - self.bottom) / (self.top - self.bottom), 0, 1) * _LOFT_STEPS
        step = place.astype(np.intp)
        return self._sections.take(step, 1) + self._steps.take(step, 1) * (place % 1), self._slant[step]

    def _distance(self, p: F32) -> F32:
        section, slant = self._section(p[2])
        offset = np.abs(p[:2] - section[:2]) + 1e-6
        reach = ((offset / section[2:]) ** self._squareness).sum(0) ** (1 / self._squareness)
        wall = length(offset) * (1 - 1 / reach) * slant
        return -_soft_min(-wall, np.minimum(p[2] - self.bottom, self.top - p[2]), 0.004)

    def bearing(self, p: F32) -> F32:
        """Turns round the tube, from 0 to 1: 0 is +x, and 0.25 is +y."""
        x, y = p[:2] - self._section(p[2])[0][:2]
        return np.arctan2(y, x) / np.float32(2 * np.pi) % 1
