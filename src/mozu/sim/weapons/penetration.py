"""What lies along a bullet's line, and how thick it truly is."""

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from mozu.core.arrays import Vec
from mozu.geometry.raycast import RayCrossing, all_ray_hits
from mozu.level.collision import CollisionWorld
from mozu.level.materials import Materials
from mozu.sim.layout.moved import STOPS_BULLETS

TOUCHING = 1e-4  # metres; layers that are closer than this are one wall
HOLLOW_BEYOND = 1.5  # metres; a model that is any deeper is taken for a shell, like a container
_GRAZING = 0.05  # the least cosine at which a sheet is met


class Layer(NamedTuple):
    """The stretch of the line that is within one brush, or one piece of a model."""

    start: float  # metres along the line
    end: float
    material: str
    entity: int
    front: Vec  # the normals where it goes in and comes out
    back: Vec


@dataclass(slots=True)
class Wall:
    """Layers that overlap or adjoin."""

    layers: list[Layer]
    last: Layer  # the one that ends furthest on

    @property
    def first(self) -> Layer:
        return self.layers[0]

    def resistance(self, materials: Materials, up_to: float = math.inf) -> float:
        """In the penetration that it uses up. Where layers overlap, only the toughest counts."""
        edges = sorted({min(edge, up_to) for layer in self.layers for edge in (layer.start, layer.end)})
        total = 0.0
        for near, far in pairwise(edges):
            depths = [materials[each.material].depth for each in self.layers if each.start <= near < each.end]
            total += (far - near) / min(depths, default=math.inf)
        return total


def walls_along(
    collision: CollisionWorld, materials: Materials, start: Vec, way: Vec, reach: float
) -> list[Wall]:
    """Nearest first, along a unit direction."""
    brushes: dict[int, list[RayCrossing]] = defaultdict(list)
    models: dict[tuple[int, int], list[RayCrossing]] = defaultdict(list)
    for crossing in all_ray_hits(collision.bvh, start, way, reach, int(STOPS_BULLETS)):
        triangle = crossing.triangle
        if (brush := collision.brush_of[triangle]) >= 0:
            brushes[brush].append(crossing)
        else:
            models[collision.entities[triangle], collision.materials[triangle]].append(crossing)

    layers = [layer for met in brushes.values() for layer in _through_brush(collision, met)]
    layers += [layer for met in models.values() for layer in _through_model(collision, materials, met)]
    walls: list[Wall] = []
    for layer in sorted(layers):
        if walls and layer.start <= walls[-1].last.end + TOUCHING:
            walls[-1].layers.append(layer)
            walls[-1].last = max(walls[-1].last, layer, key=lambda each: each.end)
        else:
            walls.append(Wall([layer], layer))
    return walls


def _through_brush(collision: CollisionWorld, met: list[RayCrossing]) -> Iterator[Layer]:
    """A brush is convex, so a line goes in once. One that the line starts within is no obstacle."""
    if going_in := next((crossing for crossing in met if crossing.is_front), None):
        coming_out = next((crossing for crossing in met if not crossing.is_front), None)
        yield _layer(collision, going_in, coming_out or going_in._replace(distance=math.inf))


def _through_model(
    collision: CollisionWorld, materials: Materials, met: list[RayCrossing]
) -> Iterator[Layer]:
    """Solid from a front face to the back face behind it. A face that has no partner is a sheet."""
    entered: list[RayCrossing] = []
    sheets: list[RayCrossing] = []
    for crossing in _distinct(met):
        if crossing.is_front:
            entered.append(crossing)
        elif entered and TOUCHING < crossing.distance - entered[-1].distance <= HOLLOW_BEYOND:
            yield _layer(collision, entered.pop(), crossing)
        else:
            sheets.append(crossing)
    for sheet in sheets + entered:
        x, y, z = sheet.normal
        thickness = materials[_material(collision, sheet)].sheet / max(abs(sheet.cosine), _GRAZING)
        reverse = sheet._replace(normal=(-x, -y, -z))
        front, back = (sheet, reverse) if sheet.is_front else (reverse, sheet)
        yield _layer(collision, front, back._replace(distance=sheet.distance + thickness))


def _distinct(met: list[RayCrossing]) -> list[RayCrossing]:
    """A line through an edge meets both of its triangles."""
    return met[:1] + [
        crossing
        for before, crossing in pairwise(met)
        if crossing.distance - before.distance > TOUCHING or crossing.is_front != before.is_front
    ]


def _material(collision: CollisionWorld, crossing: RayCrossing) -> str:
    return collision.material_names[collision.materials[crossing.triangle]]


def _layer(collision: CollisionWorld, front: RayCrossing, back: RayCrossing) -> Layer:
    material, entity = _material(collision, front), int(collision.entities[front.triangle])
    return Layer(
        front.distance, max(back.distance, front.distance), material, entity, front.normal, back.normal
    )
