"""The level as light meets it: what a ray sees there, and how much sun and lamplight reach a point."""

import math
from typing import NamedTuple

import numpy as np

from mozu.core.arrays import F32, F64, I32, Vec
from mozu.core.jit.kernel import kernel
from mozu.geometry.bvh import BVH
from mozu.geometry.raycast import first_hit
from mozu.geometry.vectors import ZERO, add, along, dot, length, put, row, scale, sub, unit
from mozu.level.lighting import Sky
from mozu.level.scenery.lamps import LampGrid, lamp_strength, lamps_near
from mozu.level.scenery.lightmap import Charts, sample_at

SURFACES, PROPS, SKY_FACES = 1, 2, 4  # the kinds of triangle in the light scene's BVH
EVERYTHING = SURFACES | PROPS | SKY_FACES
SKY, PROP, BACK = -1, -2, -3  # what a ray can see besides a sample
FAR = 2000.0  # metres

TOWARDS_SUN, SUNLIGHT, ZENITH, HORIZON, GLOOM = range(5)


class LightScene(NamedTuple):
    bvh: BVH
    owners: I32  # (triangles,): a chart, or ~sample for a triangle that is lit at its corners
    charts: Charts
    sky: F64  # (5, 3), by the names above
    lamps: LampGrid


def sky_rows(sky: Sky) -> F64:
    """The sky as a light. An eye sees shade as far less blue and dark than a camera does."""
    rows = np.array([sky.towards_sun, sky.sunlight, sky.zenith, sky.horizon, sky.gloom])
    grey = rows[ZENITH : HORIZON + 1].mean(axis=1, keepdims=True)
    strength = 2.2 if sky.is_night else 1.05
    rows[ZENITH : HORIZON + 1] = (rows[ZENITH : HORIZON + 1] * 0.65 + grey * 0.35) * strength
    return rows


def spiral(count: int) -> F64:
    """(count, 3) unit vectors spread evenly over a sphere, from the top down."""
    z, turn = 1 - (2 * np.arange(count) + 1) / count, np.arange(count) * math.pi * (3 - math.sqrt(5))
    return np.column_stack([np.cos(turn) * np.sqrt(1 - z * z), np.sin(turn) * np.sqrt(1 - z * z), z])


@kernel(inline=True)
def skylight(light_scene: LightScene, way: Vec) -> Vec:
    if way[2] < 0.0:  # past the level's edge, ground is taken for granted
        return scale(row(light_scene.sky, HORIZON), 0.4)
    return along(
        row(light_scene.sky, HORIZON),
        sub(row(light_scene.sky, ZENITH), row(light_scene.sky, HORIZON)),
        math.sqrt(way[2]),
    )


@kernel(internal=True)
def look(light_scene: LightScene, start: Vec, way: Vec, mask: int) -> tuple[int, float]:
    """The sample seen along a unit vector, or SKY, PROP or BACK; and how far off it is."""
    distance, slot, normal = first_hit(light_scene.bvh, start, way, FAR, mask)
    if slot < 0 or light_scene.bvh.kinds[slot] == SKY_FACES:
        return SKY, FAR
    if dot(normal, way) > 0.0:
        return BACK, distance
    if light_scene.bvh.kinds[slot] == PROPS:
        return PROP, distance
    owner = light_scene.owners[light_scene.bvh.triangles[slot]]
    return ~owner if owner < 0 else sample_at(
        light_scene.charts, owner, along(start, way, distance)
    ), distance


@kernel(internal=True)
def lamplight(light_scene: LightScene, point: Vec, normal: Vec, mask: int) -> tuple[Vec, Vec]:
    """What the lamps give a surface, or with a zero normal a speck; and towards where most of it is from."""
    light, source, lamps = ZERO, ZERO, light_scene.lamps.lamps
    first, end = lamps_near(light_scene.lamps, point)
    for index in range(first, end):
        lamp = light_scene.lamps.lists[index]
        way = sub(row(lamps, 3 * lamp), point)
        towards, distance = unit(way), length(way)
        strength = lamp_strength(lamps, lamp, towards, distance) * (
            dot(normal, towards) if length(normal) else 1.0
        )
        if strength > 1e-3 and reaches(
            light_scene.bvh, row(lamps, 3 * lamp), scale(towards, -1.0), distance, mask
        ):
            color = scale(row(lamps, 3 * lamp + 1), strength)
            light, source = add(light, color), along(source, towards, length(color))
    return light, source


@kernel(internal=True)
def reaches(bvh: BVH, lamp: Vec, way: Vec, distance: float, mask: int) -> bool:
    first, slot, normal = first_hit(bvh, along(lamp, way, 1e-3), way, distance - 2e-3, mask)
    if slot >= 0 and first < 0.5 and dot(normal, way) > 0.0:  # out of its own fitting
        slot = first_hit(bvh, along(lamp, way, first + 2e-3), way, distance - first - 3e-3, mask)[1]
    return slot < 0


def sunlight_on(light_scene: LightScene, normals: F32, seen: F32) -> F32:
    """(points, 3), from normals (points, 3) and the share of the sun that each point sees."""
    facing = np.maximum(normals @ light_scene.sky[TOWARDS_SUN], 0)
    return ((facing * seen)[:, None] * light_scene.sky[SUNLIGHT]).astype(np.float32)


@kernel
def shine_on(light_scene: LightScene, points: F64, normals: F32, direct: F32, start: int, end: int) -> None:
    """Fills rows of `direct` (points, 4) with the lamps' light on each point, and 1 if it sees the sun."""
    towards = row(light_scene.sky, TOWARDS_SUN)
    for index in range(start, end):
        point, normal = row(points, index), row(normals, index)
        put(direct, index, lamplight(light_scene, point, normal, EVERYTHING)[0])
        may_be_sunny = dot(normal, towards) > 0.0 and light_scene.sky[SUNLIGHT, 1] > 0.0
        direct[index, 3] = may_be_sunny and look(light_scene, point, towards, EVERYTHING)[0] == SKY
