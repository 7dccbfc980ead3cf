"""A game's loose things as they begin, and room in its collision world for the large ones' hulls."""

import math
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from mozu.core.arrays import F64, I32, Bools, Vec
from mozu.core.content.mounts import content
from mozu.geometry.bvh import with_added_part
from mozu.geometry.convex import BOX, CYLINDER, SPHERE
from mozu.geometry.quaternions import Quat, from_angles, inverse, rotate
from mozu.geometry.raycast import all_ray_hits
from mozu.geometry.simd import LANES
from mozu.geometry.vectors import UP
from mozu.level import barrels
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.entities import Entity
from mozu.level.level import Level
from mozu.level.materials import Materials
from mozu.level.props import LOOSE_CLASSES
from mozu.sim.angles import ahead
from mozu.sim.layout.loose_forms import BARREL, Form, form_of, usable_figure
from mozu.sim.state.entities import MAX_SPAWNED
from mozu.sim.state.loose import BARS_THE_WAY, DRY, HEAVY, HULL_SLOTS, KNEE_HIGH, LOOSE, Rows, no_loose
from mozu.sim.state.mind import NOBODY

_WATER = 1000.0  # kg/m³
_MOST_BUOYANT = 4.0
_IN_THE_WAY = 8.0  # kg
_SUNK = 0.3  # metres by which an editor may leave an origin in the floor
_SOLID = CollisionMask.CREATURES | CollisionMask.BULLETS


class HullRoom(NamedTuple):
    """Where in the collision world's BVH they are."""

    part: int
    first_slot: int
    first_node: int  # each hull has one
    first_spare: int  # of the nodes that lie between those and the part's root


@dataclass(slots=True)
class Workshop:
    """What the games that follow one another on a level can use again. None of it is state."""

    work: Any = None  # the kernels' scratch
    hulls_of: object = None  # the state whose hulls are in the collision world


@dataclass(frozen=True, slots=True)
class LooseLayout:
    start: Rows = field(default_factory=no_loose)  # a row for each, in the order of the level's entities
    forms: tuple[Form | None, ...] = ()  # None where the model is missing
    rows: dict[int, int] = field(default_factory=dict)  # by their places in the level
    barrels: tuple[int, ...] = ()  # those places
    hulls: I32 = field(default_factory=lambda: np.zeros((0, 2), np.int32))  # a row, and what it stops
    has_hull: Bools = field(default_factory=lambda: np.zeros(0, np.bool_))
    room: HullRoom | None = None
    own_parts: I32 = field(default_factory=lambda: np.zeros(0, np.int32))  # the hulls', and the barrels'
    frictions: F64 = field(default_factory=lambda: np.zeros(0))  # of the collision world's materials
    waters: F64 = field(default_factory=lambda: np.zeros((0, 2, 3)))  # boxes round all the level's water
    workshop: Workshop = field(default_factory=Workshop)


def with_loose(
    layout: LooseLayout, level: Level, materials: Materials, numbers: Iterable[int], built: int
) -> tuple[LooseLayout, Level]:
    """With those of these entities that are loose. The first `built` entities are the level file's."""
    entities = {
        each: level.entities[each] for each in numbers if level.entities[each].classname in LOOSE_CLASSES
    }
    if not entities:
        return layout, level
    collision, first = level.collision, len(layout.forms)
    forms = _forms(level, materials, entities, built)
    start = np.array(
        [_row(level, materials, *each, form) for each, form in zip(entities.items(), forms, strict=True)],
        LOOSE,
    )
    hulls = [(row, stops) for row, form in enumerate(forms, first) if form and (stops := _stops_of(form))]
    room, drums = layout.room, [number for number, each in entities.items() if barrels.is_barrel(each)]
    parts = [entities[each].part for each in drums]
    if hulls and room is None:
        collision, room = _with_room(collision, len(hulls) + MAX_SPAWNED)
        parts.append(room.part)
    for hull, (row, _) in enumerate(hulls, len(layout.hulls)):
        form = forms[row - first]
        assert room and form
        slots = slice(room.first_slot + hull * HULL_SLOTS, room.first_slot + (hull + 1) * HULL_SLOTS)
        names = collision.material_names
        collision.entities[slots] = start["entity"][row - first]
        collision.materials[slots] = names.index(form.material) if form.material in names else 0
    return LooseLayout(
        np.concatenate([layout.start, start]),
        (*layout.forms, *forms),
        layout.rows | {number: row for row, number in enumerate(entities, first)},
        (*layout.barrels, *drums),
        np.concatenate([layout.hulls, np.array(hulls, np.int32).reshape(-1, 2)]),
        np.append(layout.has_hull, [bool(form and _stops_of(form)) for form in forms]),
        room,
        np.append(layout.own_parts, np.array(parts, np.int32)),
        np.array([materials[name].friction for name in collision.material_names], np.float64),
        _waters(level),
        layout.workshop,
    ), replace(level, collision=collision)


def _forms(level: Level, materials: Materials, entities: dict[int, Entity], built: int) -> list[Form | None]:
    names = {number: (each.keys.get("model", ""), number < built) for number, each in entities.items()}
    figures = {
        (name, is_built): usable_figure(level.loose_models.get(name) if is_built else content(name))
        for name, is_built in {names[each] for each in entities if not barrels.is_barrel(entities[each])}
    }
    return [
        BARREL
        if barrels.is_barrel(entity)
        else (form_of(entity, figure, materials) if (figure := figures[names[number]]) else None)
        for number, entity in entities.items()
    ]


def _waters(level: Level) -> F64:
    lakes = [
        ((*each.origin[:2], -math.inf), np.add(each.origin, (*each.extent, each.heights.max())))
        for each in level.landscape.waters
    ]
    pools = level.brush_surfaces.brushes.boxes[level.brush_surfaces.liquids]
    return np.concatenate([pools, np.array(lakes, np.float64).reshape(-1, 2, 3)])


def reach_up(shape: int, half: Vec, turn: Quat) -> float:
    """From its centre to its lowest point."""
    x, y, z = rotate(inverse(turn), UP)
    if shape == BOX:
        return half[0] * abs(x) + half[1] * abs(y) + half[2] * abs(z)
    return half[0] if shape == SPHERE else half[0] * math.hypot(x, y) + half[2] * abs(z)


def _row(level: Level, materials: Materials, number: int, entity: Entity, form: Form | None) -> Any:
    """In the order of LOOSE."""
    is_barrel, is_gone, form = barrels.is_barrel(entity), form is None, form or BARREL
    turn, material, carrier = from_angles(entity.heading, *entity.tilt), materials[form.material], 0
    if is_barrel:
        centre = ahead(entity.position, rotate(turn, UP), barrels.HEIGHT / 2)
        carrier = _part_under(level, number)
    else:
        centre = ahead(
            _out_of_the_floor(level.collision, entity.position), UP, reach_up(form.shape, form.half, turn)
        )
    buoyancy = min(_WATER / max(material.density, form.mass / form.volume), _MOST_BUOYANT)
    is_fixed = not is_barrel and bool(entity.number("fixed", 0.0))
    is_brittle = not is_barrel and entity.number("health", 0.0) > 0.0
    return (
        *(centre, turn, (0.0, 0.0, 0.0), (0.0, 0.0, 0.0), form.half, form.mass),
        *(material.friction, material.bounce, buoyancy, DRY, 0.0, number, form.shape, carrier, NOBODY, 0, 0),
        *(not (is_barrel or is_fixed or is_gone), is_fixed, is_barrel, is_brittle, is_gone),
    )


def _part_under(level: Level, number: int) -> int:
    """A barrel begins asleep, and so has not felt what it stands on."""
    start = ahead(level.entities[number].position, UP, 0.01)
    met = all_ray_hits(level.collision.bvh, start, (0.0, 0.0, -1.0), barrels.HEIGHT, int(_SOLID))
    others = [level.entities[level.collision.entities[each.triangle]] for each in met]
    return next((each.part for each in others if not barrels.is_barrel(each)), 0)


def _out_of_the_floor(collision: CollisionWorld, origin: Vec) -> Vec:
    """An origin that is a little way under a floor is raised to it. One under a shelf is not."""
    above = ahead(origin, UP, 0.002)
    if collision.cast(above, ahead(origin, UP, -0.02), _SOLID)[1] >= 0:
        return origin
    distance, triangle, _, _, upward = collision.cast(above, ahead(origin, UP, _SUNK), _SOLID)
    return ahead(above, UP, distance) if triangle >= 0 and upward > 0.5 else origin


def _stops_of(form: Form) -> int:
    """Bullets meet a model itself, and not its hull."""
    if form.figure is None:
        return BARS_THE_WAY | int(CollisionMask.SIGHT | CollisionMask.BULLETS)
    _, wide, long = sorted(2 * each for each in form.half)
    is_in_the_way = form.mass >= _IN_THE_WAY and long >= (KNEE_HIGH if form.mass < HEAVY else KNEE_HIGH / 2)
    hides = form.figure.is_opaque and wide >= KNEE_HIGH
    return BARS_THE_WAY * is_in_the_way | int(CollisionMask.SIGHT) * hides


def _with_room(collision: CollisionWorld, hulls: int) -> tuple[CollisionWorld, HullRoom]:
    bvh = with_added_part(collision.bvh, np.zeros((0, 3, 3)), np.zeros(0, np.uint8))
    slots, nodes, first = hulls * HULL_SLOTS, 2 * hulls, len(bvh.corners)
    room = HullRoom(len(collision.bvh.roots), first, len(bvh.boxes), len(bvh.boxes) + hulls)
    bvh = bvh._replace(
        boxes=np.concatenate([bvh.boxes, np.full((nodes, 6, LANES), np.inf, np.float32)]),
        children=np.concatenate([bvh.children, np.full((nodes, LANES), -1, np.int32)]),
        corners=np.concatenate([bvh.corners, np.zeros((slots, 3, 3))]),
        kinds=np.append(bvh.kinds, np.zeros(slots, np.uint8)),
        triangles=np.append(bvh.triangles, np.arange(first, first + slots, dtype=np.int32)),
    )
    none = np.zeros(slots, np.int32)
    return replace(
        collision,
        bvh=bvh,
        materials=np.append(collision.materials, none),
        entities=np.append(collision.entities, none),
        brush_of=np.append(collision.brush_of, none - 1),
    ), room


def _unit_hulls() -> tuple[F64, I32]:
    """(shapes, HULL_SLOTS, 3, 3), facing out, and how many triangles each has."""

    def prism(ring: list[tuple[float, float]]) -> list[Any]:
        low, high = ([(x, y, z) for x, y in ring] for z in (-1.0, 1.0))
        sides = [
            ((low[at - 1], low[at], high[at]), (low[at - 1], high[at], high[at - 1]))
            for at in range(len(ring))
        ]
        ends = [
            ((high[0], high[at - 1], high[at]), (low[0], low[at], low[at - 1])) for at in range(2, len(ring))
        ]
        return [triangle for pair in sides + ends for triangle in pair]

    slant, ball = math.sqrt(0.5), []
    for signs in product((1.0, -1.0), repeat=3):
        a, b, c = (np.eye(3) * signs)[:: round(math.prod(signs))]
        ab, bc, ca = (a + b) * slant, (b + c) * slant, (c + a) * slant
        ball += [(a, ab, ca), (b, bc, ab), (c, ca, bc), (ab, bc, ca)]
    quarter = [(1.0, 0.0), (slant, slant), (0.0, 1.0), (-slant, slant)]
    shapes = {
        BOX: prism([(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]),
        SPHERE: ball,
        CYLINDER: prism(quarter + [(-x, -y) for x, y in quarter]),
    }
    corners = np.zeros((len(shapes), HULL_SLOTS, 3, 3))
    for shape, triangles in shapes.items():
        corners[shape, : len(triangles)] = triangles
    return corners, np.array([len(shapes[each]) for each in sorted(shapes)], np.int32)


UNIT_HULLS = _unit_hulls()
