"""How well a point can be seen: the light that falls on it, and the fog and smoke before it. 1 is best."""

import math

import numpy as np

from mozu.core.arrays import F64, Bools, Vec
from mozu.core.strictmath import cos, exp, power
from mozu.geometry.raycast import cast_rays
from mozu.level.collision import CollisionMask
from mozu.level.lighting import Fog, Lamp
from mozu.level.materials import SKY_MATERIAL
from mozu.sim.angles import ahead, towards
from mozu.sim.physics.objects import burning_flares
from mozu.sim.physics.smoke import transmittance
from mozu.sim.simulation import Simulation

OUTDOORS, INDOORS, NIGHT = 1.0, 0.55, 0.15  # before lamps and flares are added
_SKY_HEIGHT = 200.0  # metres
_LAMP_FITTING = 0.4  # metres round a lamp within which nothing shades it
_MOST_LAMPS = 6
_SIGHT = int(CollisionMask.SIGHT)


def is_in_view(sim: Simulation, start: Vec, end: Vec) -> bool:
    return sim.level.collision.cast(start, end, _SIGHT)[1] < 0


def are_in_view(sim: Simulation, starts: F64 | Vec, ends: F64 | Vec) -> Bools:
    """For each pair of points. Either may be one point for all."""
    pairs = np.empty((2, _count(ends) if isinstance(starts, tuple) else len(starts), 3))
    pairs[0], pairs[1] = starts, ends
    return cast_rays(sim.level.collision.bvh, pairs[0], pairs[1], _SIGHT).triangles < 0


def light_on(sim: Simulation, point: Vec) -> float:
    sky = sim.level.sky
    if not sky.is_night and any(_sees_sky(sim, point, way) for way in ((0.0, 0.0, 1.0), sky.towards_sun)):
        return OUTDOORS
    flares = [Lamp(ahead(at, (0.0, 0.0, 1.0), 0.2), (2.0, 2.0, 2.0), far) for at, far in burning_flares(sim)]
    near = [lamp for lamp in (*sim.level.lamps, *flares) if math.dist(lamp.position, point) < lamp.reach]
    light = NIGHT if sky.is_night else INDOORS
    if strongest := sorted(((_shine(lamp, point), lamp.position) for lamp in near), reverse=True)[
        :_MOST_LAMPS
    ]:
        ends = [ahead(place, towards(place, point), _LAMP_FITTING) for _, place in strongest]
        are_seen = np.array([is_in_view(sim, point, end) for end in ends])
        light += float(np.array([shine for shine, _ in strongest]).sum(where=are_seen))
    return min(light, OUTDOORS)


def clearness(sim: Simulation, eye: Vec, point: Vec) -> float:
    """Of the air between two points."""
    return _through_fog(sim.level.sky.fog, math.dist(eye, point)) * transmittance(sim, eye, point)


def distance_from_segment(point: Vec, start: Vec, end: Vec) -> float:
    x, y, z = way = towards(start, end)
    along = (point[0] - start[0]) * x + (point[1] - start[1]) * y + (point[2] - start[2]) * z
    return math.dist(point, ahead(start, way, min(max(along, 0.0), math.dist(start, end))))


def _count(points: F64 | Vec) -> int:
    return 1 if isinstance(points, tuple) else len(points)


def _sees_sky(sim: Simulation, point: Vec, way: Vec) -> bool:
    roof = sim.level.collision.trace(point, ahead(point, way, _SKY_HEIGHT), CollisionMask.SIGHT)
    return roof is None or roof.material == SKY_MATERIAL


def _shine(lamp: Lamp, point: Vec) -> float:
    """As it seems to an eye that is used to the dark: it fades more slowly than the light itself."""
    x, y, z = towards(lamp.position, point)
    cosine = x * lamp.direction[0] + y * lamp.direction[1] + z * lamp.direction[2]
    if cosine < cos(math.radians(lamp.cone / 2)):
        return 0.0
    return math.sqrt(max(lamp.color)) * (1.0 - math.dist(lamp.position, point) / lamp.reach)


def _through_fog(fog: Fog, distance: float) -> float:
    if fog.mode == "linear":
        return min(max((fog.end - distance) / (fog.end - fog.start), 0.0), 1.0)
    return exp(-power(fog.density * distance, 2 if fog.mode == "exp2" else 1))
