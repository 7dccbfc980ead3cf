"""The trees, rocks and huts on a field. Each has a kind, and its place in the list is its identity."""

from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F64, I64, U8
from mozu.core.content.files import File
from mozu.core.content.mounts import content
from mozu.core.errors import ContentError
from mozu.core.linalg import norm
from mozu.core.strictmath import cos, elementwise, sin
from mozu.formats.model import Mesh
from mozu.formats.model_loader import load_model
from mozu.level.entities import Entity
from mozu.level.simplify import load_rough
from mozu.level.terrain.height_field import HIDDEN, HeightField
from mozu.level.terrain.legend import Legend, ObjectKind

MOST_OBJECTS = 150_000  # on one layer


@dataclass(slots=True)
class Scatter:
    """All the objects of one kind on one field."""

    kind: ObjectKind
    model: File
    entity: int
    placings: F64  # (objects, 5): x, y, z, heading, scale

    def rough_meshes(self) -> list[Mesh]:
        return load_rough(self.model)

    def placed(self, corners: F64) -> F64:
        """(objects × triangles, 3, 3), from the model's (triangles, 3, 3)."""
        return posed(corners.reshape(-1, 3), self.placings).reshape(-1, 3, 3)

    def boxes(self) -> F64:
        """(objects, 2, 3), whichever way each is turned."""
        bounds = load_model(self.model).bounds()
        radius = norm(np.abs(bounds[:, :2]).max(axis=0))
        own = np.array([(-radius, -radius, bounds[0, 2]), (radius, radius, bounds[1, 2])])
        return self.placings[:, None, :3] + own * self.placings[:, 4, None, None]


def posed(points: F64, placings: F64) -> F64:
    """(objects, points, 3): a model's points, on each object."""
    turns, scales = np.radians(placings[:, 3:4]), placings[:, 4:]
    cosines, sines, (x, y, z) = elementwise(cos, turns) * scales, elementwise(sin, turns) * scales, points.T
    return np.dstack([x * cosines - y * sines, x * sines + y * cosines, z * scales]) + placings[:, None, :3]


def cone(radius: float, base: float, tip: float, sides: int) -> F64:
    """(sides, 3, 3): upright, open below and facing outward. It hangs if the tip is the lower."""
    turns = np.arange(sides + 1) * np.copysign(2 * np.pi / sides, tip - base)
    rim = np.column_stack(
        [radius * elementwise(cos, turns), radius * elementwise(sin, turns), np.full(sides + 1, base)]
    )
    return np.stack([rim[:-1], rim[1:], np.tile((0.0, 0.0, tip), (sides, 1))], axis=1)


def find_scatters(
    field: HeightField, pixels: U8, entity: Entity, legend: Legend, warnings: list[str]
) -> list[Scatter]:
    """pixels: of `objects`. A kind that is unknown or has no model is one warning. Raises ContentError."""
    kinds = np.where((pixels[..., 3] < 128) | (field.states == HIDDEN), 0, pixels[..., 0])
    stands: list[Scatter] = []
    for number in np.unique(kinds[kinds > 0]).tolist():
        try:
            if (kind := legend.objects.get(str(number))) is None:
                raise ContentError("config/terrain.toml", None, f"there is no object {number}")
            remarks = load_model(model := content(kind.model)).warnings
        except ContentError as error:
            warnings.append(entity.remark(f"some objects are left out: {error}", "objects"))
            continue
        warnings += [each for each in remarks if each not in warnings]
        cells = np.argwhere(kinds == number)
        if len(cells) + sum(len(stand.placings) for stand in stands) > MOST_OBJECTS:
            cause = f"a layer holds at most {MOST_OBJECTS:,} objects; a cell without one is black"
            raise ContentError(entity.file, entity.key_lines.get("objects", entity.line), cause)
        stands.append(Scatter(kind, model, field.entity, _placings(field, cells, pixels, kind)))
    return stands


def _placings(field: HeightField, cells: I64, pixels: U8, kind: ObjectKind) -> F64:
    luck = _luck(cells)
    within = 0.1 + 0.8 * luck[:, :2] if kind.scattered else 0.5
    places = field.origin[:2] + (cells[:, ::-1] + within) * field.cell
    turns = luck[:, 2] if kind.scattered else pixels[cells[:, 0], cells[:, 1], 1] / 256
    scales = kind.scale[0] + (kind.scale[1] - kind.scale[0]) * luck[:, 3]
    return np.column_stack([places, field.heights_at(places) - kind.sink, turns * 360, scales])


def _luck(cells: I64) -> F64:
    """(cells, 4) from 0 to 1, by the cell alone, so that planting one tree moves no other."""
    bits = ((cells[:, :1] << 20) + (cells[:, 1:] << 2) + np.arange(4)).astype(np.uint64)
    for _ in range(3):
        bits = (bits ^ bits >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15)
    return (bits >> np.uint64(40)) / 2**24
