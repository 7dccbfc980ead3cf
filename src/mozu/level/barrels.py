"""The body of a `misc_barrel`: a part of the collision world, so that it can be taken away."""

import numpy as np

from mozu.core.arrays import F64
from mozu.core.linalg import matmul
from mozu.core.strictmath import cos, elementwise, sin
from mozu.formats.transforms import compose
from mozu.geometry.quaternions import from_angles
from mozu.level.collision import CollisionMask, CollisionWorld
from mozu.level.entities import UNITS_PER_METRE, Entity
from mozu.level.props import uniform_solid, with_part

RADIUS, HEIGHT = 0.3, 0.88  # metres
MATERIAL = "metal"
_SIDES = 10
_SUNK = 0.3  # metres by which an editor may leave an origin in the floor


def is_barrel(entity: Entity) -> bool:
    return entity.classname == "misc_barrel"


def with_barrels(collision: CollisionWorld, entities: list[Entity]) -> CollisionWorld:
    for number, entity in enumerate(entities):
        if is_barrel(entity):
            set_down(collision, entity)
            collision = with_barrel(collision, entity, number)
    return collision


def set_down(collision: CollisionWorld, entity: Entity) -> None:
    """Moves its origin so that it rests on whatever is beneath it."""
    x, y, z = entity.position
    if floor := collision.trace((x, y, z + _SUNK), (x, y, z - 1e4), CollisionMask.CREATURES):
        z = round(floor.position[2] - float(_shape(entity)[..., 2].min()), 6)
    entity.keys = entity.keys | {"origin": " ".join(repr(each * UNITS_PER_METRE) for each in (x, y, z))}


def with_barrel(collision: CollisionWorld, entity: Entity, number: int) -> CollisionWorld:
    """Gives the entity its part and its bounds. `number` is its place in the level."""
    (x, y, z), corners, names = entity.position, _shape(entity) + entity.position, collision.material_names
    entity.bounds = (x - RADIUS, y - RADIUS, z), (x + RADIUS, y + RADIUS, z + HEIGHT)
    if any(entity.tilt):
        entity.bounds = tuple(corners.min(axis=(0, 1)).tolist()), tuple(corners.max(axis=(0, 1)).tolist())
    entity.part, material = len(collision.bvh.roots), names.index(MATERIAL) if MATERIAL in names else 0
    return with_part(collision, [uniform_solid(corners, CollisionMask.ALL, material, number)])


def _shape(entity: Entity) -> F64:
    """Upright, it is much the same whichever way it faces."""
    if not any(entity.tilt):
        return _drum()
    return matmul(_drum(), compose((0, 0, 0), from_angles(entity.heading, *entity.tilt))[:3, :3].T)


def _drum() -> F64:
    """(triangles, 3, 3), standing on the origin."""
    angles, up = np.linspace(0.0, 2 * np.pi, _SIDES, endpoint=False), np.array([0.0, 0.0, HEIGHT])
    a = np.round(
        np.column_stack([elementwise(cos, angles), elementwise(sin, angles), 0 * angles]) * RADIUS, 6
    )
    b, middle = np.roll(a, -1, axis=0), np.zeros_like(a)
    triangles = (a, b, b + up), (a, b + up, a + up), (middle, b, a), (middle + up, a + up, b + up)
    return np.concatenate([np.stack(corners, axis=1) for corners in triangles])
