"""The lamps that can go out, and the glowing things round each that go out with it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from mozu.core.arrays import F64
from mozu.core.content.files import File
from mozu.formats.model import Model
from mozu.level.brush_surfaces import BrushSurfaces
from mozu.level.entities import Entity
from mozu.level.light_styles import pattern_of
from mozu.level.lighting import is_lamp, lamps_of
from mozu.level.props import Prop

BULB_RADIUS = 0.2  # metres round a lamp's origin within which it is hit
FITTING_REACH = 1.25  # metres from its origin within which all of a fitting's glow lies
_MARGIN = 0.04  # metres, so that a round meets a solid fitting's box before the fitting
_QUAKE_STARTS_OFF = 1


@dataclass(slots=True)
class Fitting:
    entity: int  # into Level.entities
    lamp: int  # into Level.lamps
    boxes: F64  # (boxes, 2, 3): round its origin, and then round each thing that glows
    props: list[int]  # the entities of the models among those


def starts_off(entity: Entity) -> bool:
    """Quake's flag is for a lamp that has a name. In Quake III it means something else."""
    is_flagged = entity.rules not in ("mozu", "quake3") and entity.name and _has_quakes_flag(entity)
    return bool(is_flagged or entity.number("off", 0.0))


def can_go_out(entity: Entity) -> bool:
    """Under Mozu's rules one with Quake's flag always shines: firing it must not do the opposite of that."""
    is_switched = entity.name and not _has_quakes_flag(entity)
    flickers = not entity.name and pattern_of(entity)
    is_live = is_switched or flickers or entity.keys.get("parent")
    return entity.number("health", 0.0) > 0.0 or starts_off(entity) or bool(is_live)


def _has_quakes_flag(entity: Entity) -> bool:
    return bool(int(entity.number("spawnflags", 0.0)) & _QUAKE_STARTS_OFF) and "off" not in entity.keys


def bare_fitting(entity: Entity, number: int, lamp: int) -> Fitting:
    return Fitting(number, lamp, np.add(entity.position, [[[-BULB_RADIUS], [BULB_RADIUS]]]), [])


def find_fittings(
    entities: list[Entity], work: BrushSurfaces, props: list[Prop], models: dict[File, Model]
) -> list[Fitting]:
    """What glows belongs to the nearest lamp."""
    lamps = [(number, each) for number, each in enumerate(entities) if is_lamp(each) and lamps_of([each])]
    fittings = {
        lamp: bare_fitting(entity, number, lamp)
        for lamp, (number, entity) in enumerate(lamps)
        if can_go_out(entity)
    }
    places = [entity.position for _, entity in lamps]
    for points, prop in _glowing(work, props, models) if fittings else ():
        box = np.array([points.min(axis=0) - _MARGIN, points.max(axis=0) + _MARGIN])
        middle = box.mean(axis=0).tolist()
        _, lamp = min((math.dist(middle, place), lamp) for lamp, place in enumerate(places))
        if lamp in fittings and np.abs(box - places[lamp]).max() <= FITTING_REACH:
            fittings[lamp].boxes = np.concatenate([fittings[lamp].boxes, box[None]])
            fittings[lamp].props += [prop.entity] if prop else []
    return list(fittings.values())


def _glowing(
    work: BrushSurfaces, props: list[Prop], models: dict[File, Model]
) -> Iterator[tuple[F64, Prop | None]]:
    """The corners of each luminous face, and of each model's luminous meshes."""
    polygons = work.polygons
    glows = np.array([each.pbr.is_luminous for each in work.surfaces], np.bool_)
    for polygon in np.flatnonzero(glows[work.face_surfaces[polygons.faces]]).tolist():
        yield polygons.points[polygons.starts[polygon] : polygons.starts[polygon + 1]], None
    for prop in props:
        if bulbs := [
            m.positions for m in models[prop.model].meshes if m.pbr.is_luminous and len(m.positions)
        ]:
            yield prop.placed(np.concatenate(bulbs).astype(np.float64)), prop
