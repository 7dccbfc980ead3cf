"""Origin brushes, with which Half-Life and the later Quakes mark the point that a thing turns about."""

from dataclasses import replace

import numpy as np

from mozu.formats.map import Brush, MapEntity
from mozu.level.brushes import shape_brushes
from mozu.level.foreign_surfaces import is_origin
from mozu.level.key_ranges import UNITS_PER_METRE


def with_origins(entities: list[MapEntity]) -> list[MapEntity]:
    """Each but the world has such a brush taken out, and its middle for an `origin`."""
    return [entities[0], *map(_with_origin, entities[1:])]


def _with_origin(entity: MapEntity) -> MapEntity:
    marker = next(
        (brush for brush in entity.brushes if brush.faces and all(map(is_origin, brush.faces))), None
    )
    if marker is None or not (origin := _middle_of(marker)):
        return entity
    return replace(
        entity,
        keys=entity.keys | {"origin": origin},
        key_lines=entity.key_lines | {"origin": marker.line},
        brushes=[brush for brush in entity.brushes if brush is not marker],
    )


def _middle_of(brush: Brush) -> str:
    planes = np.array([face.plane for face in brush.faces]) / (1, 1, 1, UNITS_PER_METRE)
    shaped, _, _ = shape_brushes(planes, [len(planes)])
    if not shaped.has_volume[0]:
        return ""
    return " ".join(f"{each:.12g}" for each in shaped.boxes[0].mean(axis=0) * UNITS_PER_METRE)
