"""Lamps in front of the faces that give light in another game: Quake II's flagged ones, and `_surface`."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from mozu.core.arrays import F64, I64
from mozu.level.brush_surfaces import BrushSurfaces
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.lighting import Lamp, is_lamp, quake_lamp
from mozu.level.materials import file_name_of
from mozu.level.polygons import area_normals
from mozu.level.quake_lights import INVERSE_SQUARE, fitted

MAX_SURFACE_LAMPS = 256
_SPACING = 4.0  # metres
_LIFT = 0.3  # metres
_MOST_STEPS = 12  # along a triangle's edge
_PER_VALUE = 2.5e-5  # the level at 128 units, for a value of 1 on a square unit


def surface_lamps(entities: list[Entity], work: BrushSurfaces, collision: CollisionWorld) -> list[Lamp]:
    """Where there would be too many, they are spread more widely."""
    templates = {
        file_name_of(each.keys["_surface"]): each
        for each in entities
        if is_lamp(each) and each.keys.get("_surface")
    }
    shines = np.array([bool(each.light) or each.texture in templates for each in work.surfaces], np.bool_)
    polygons = work.polygons.where(shines[work.face_surfaces[work.polygons.faces]])
    if not len(polygons.faces):
        return []
    triangles, owners = polygons.fans()
    spots = np.concatenate(list(_spots(polygons.points[triangles], polygons.faces[owners])))
    faces, spacing = spots[:, 4].astype(np.int64), _SPACING
    normals, kinds = work.brushes.planes[faces, :3], work.face_surfaces[faces]
    places = spots[:, :3] + normals * _LIFT
    while True:
        cells = np.column_stack([kinds, np.round(normals / 1.4), places // spacing])
        _, firsts, groups = np.unique(cells, axis=0, return_index=True, return_inverse=True)
        if len(firsts) <= 4 * MAX_SURFACE_LAMPS or spacing > 64.0:
            break
        spacing *= 1.5
    lamps = []
    for group in range(min(len(firsts), 4 * MAX_SURFACE_LAMPS)):
        own = np.flatnonzero(groups.ravel() == group)
        nearest = own[np.square(places[own] - places[own].mean(axis=0)).sum(axis=1).argmin()]
        (x, y, z), surface = places[nearest].tolist(), work.surfaces[kinds[nearest]]
        if collision.is_inside((x, y, z), CollisionMask.SIGHT) or (
            surface.liquid and normals[nearest, 2] < 0.7
        ):
            continue
        if surface.texture in templates:
            lamp = quake_lamp(templates[surface.texture], {})
        else:
            lamp = _panel(surface.light * math.fsum(spots[own, 3]), surface.liquid)
        lamps += [replace(lamp, position=(x, y, z))] if lamp else []
    return sorted(lamps, key=lambda lamp: -max(lamp.color))[:MAX_SURFACE_LAMPS]


def _spots(corners: F64, faces: I64) -> Iterator[F64]:
    """Each (spots, 5): a place on a triangle, the area that it stands for, and its face."""
    areas = np.sqrt(np.square(area_normals(corners)).sum(axis=1))
    longest = np.abs(corners - np.roll(corners, 1, axis=1)).max(axis=(1, 2))
    steps = np.ceil(longest / (_SPACING / 2)).clip(1, _MOST_STEPS).astype(np.int64)
    for count in np.unique(steps).tolist():
        a, b, c = corners[steps == count].swapaxes(0, 1)
        shares = [(across + 1 / 3, up + 1 / 3) for across in range(count) for up in range(count - across)]
        for across, up in shares:
            places = a + (b - a) * (across / count) + (c - a) * (up / count)
            yield np.column_stack([places, areas[steps == count] / len(shares), faces[steps == count]])


def _panel(power: float, liquid: str) -> Lamp | None:
    """power: a face's value times its area in m²."""
    falloff = fitted(min(power * UNITS_PER_METRE * UNITS_PER_METRE * _PER_VALUE, 400.0), INVERSE_SQUARE)
    if falloff is None or falloff.reach < 1.5:
        return None
    tint = {"lava": (1.0, 0.3, 0.08), "slime": (0.4, 1.0, 0.25)}.get(liquid, (1.0, 0.95, 0.85))
    red, green, blue = (each * falloff.strength for each in tint)
    return Lamp((0.0, 0.0, 0.0), (red, green, blue), falloff.reach, softness=falloff.softness)
